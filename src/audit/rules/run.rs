//! Runs every family of rules on one skill.

use std::path::PathBuf;

use super::checker::Checker;
use super::prose::ProseCounts;
use super::{evals, frontmatter, house, links, prose, rewriting, scripts, structure, validation};
use crate::audit::instructions::Instructions;
use crate::audit::paths::resolver::{PathLookup, PathResolver};
use crate::audit::purpose::FilePurposes;
use crate::catalog::Entry;
use crate::finding::{FindingCollector, RuleSet};

/// What the rules learn about a skill besides their findings.
pub struct RuleObservations {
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
    purposes: &FilePurposes,
    idle_rules: RuleSet,
    findings: &mut FindingCollector,
) -> RuleObservations {
    let skill = instructions.skill;
    let mut checker = Checker {
        entry,
        skill,
        instructions,
        purposes,
        idle_rules,
        resolver: PathResolver::new(entry, skill),
        findings,
    };
    let prose_counts = check_families(&mut checker);
    RuleObservations {
        prose_counts,
        lookups: checker.resolver.lookups,
        outside_links: checker.resolver.outside_links,
    }
}

fn check_families(checker: &mut Checker) -> ProseCounts {
    validation::check_storage(checker);
    // In garbled text or a mere path, every other rule would only find the same defect again.
    if checker.skill.storage.is_unmarked_utf16 || validation::is_link_as_text(checker) {
        return ProseCounts::default();
    }
    validation::check(checker);
    frontmatter::check(checker);
    links::check(checker);
    structure::check(checker);
    rewriting::check(checker);
    scripts::check(checker);
    evals::check(checker);
    house::check(checker);
    prose::check(checker)
}
