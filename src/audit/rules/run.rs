//! Runs every family of rules on one skill.

use std::path::PathBuf;

use super::checker::Checker;
use super::paths::resolver::{PathLookup, PathResolver};
use super::prose::ProseCounts;
use super::reach::Reach;
use super::{frontmatter, house, links, prose, reach, scripts, structure, validation};
use crate::audit::instructions::Instructions;
use crate::catalog::Entry;
use crate::finding::FindingCollector;

/// What the rules learn about a skill besides their findings.
pub struct RuleObservations {
    /// How each bundled file is reached, in the order of the bundle.
    pub reach: Vec<Reach>,
    pub prose_counts: ProseCounts,
    /// The paths that were looked for on the disk, and whether each was there.
    pub lookups: Vec<PathLookup>,
    /// The targets of links that leave the skill.
    pub outside_links: Vec<PathBuf>,
}

/// Runs every rule that needs only this one skill, and reports to `findings`.
pub fn check_skill(
    entry: &Entry,
    instructions: &Instructions,
    findings: &mut FindingCollector,
) -> RuleObservations {
    let skill = instructions.skill;
    let reach = reach::trace(skill);
    let mut checker = Checker {
        entry,
        skill,
        instructions,
        reach: &reach,
        resolver: PathResolver::new(entry, skill),
        findings,
    };
    let prose_counts = check_families(&mut checker);
    RuleObservations {
        prose_counts,
        lookups: checker.resolver.lookups,
        outside_links: checker.resolver.outside_links,
        reach,
    }
}

fn check_families(checker: &mut Checker) -> ProseCounts {
    validation::check_storage(checker);
    // In garbled text, every other rule would only find the same defect again.
    if checker.skill.storage.is_unmarked_utf16 {
        return ProseCounts::default();
    }
    validation::check(checker);
    frontmatter::check(checker);
    links::check(checker);
    structure::check(checker);
    scripts::check(checker);
    house::check(checker);
    prose::check(checker)
}
