//! Runs every family of rules on one skill.

use std::path::PathBuf;

use super::prose::ProseCounts;
use super::reach::Reach;
use super::resolve::Resolver;
use super::{
    fields, house, links, mentions, prose, reach, references, scripts, structure, validation,
};
use crate::audit::reading::Reading;
use crate::catalog::Entry;
use crate::finding::FindingCollector;

/// What the rules learn about a skill besides their findings.
pub struct RuleObservations {
    /// How each bundled file is reached, in the order of the bundle.
    pub reach: Vec<Reach>,
    pub prose_counts: ProseCounts,
    /// Paths outside the bundle that were looked for, and whether each was there.
    pub probes: Vec<(PathBuf, bool)>,
    /// Those among them that links lead to.
    pub outside_links: Vec<PathBuf>,
}

/// Runs every rule that needs only this one skill, and reports to `findings`.
pub fn check_skill(
    entry: &Entry,
    reading: &Reading,
    findings: &mut FindingCollector,
) -> RuleObservations {
    let mut resolver = Resolver::new(entry, reading.skill);
    let (reach, prose_counts) = run(entry, reading, &mut resolver, findings);
    RuleObservations {
        reach,
        prose_counts,
        probes: resolver.probes,
        outside_links: resolver.outside_links,
    }
}

pub(super) fn run(
    entry: &Entry,
    reading: &Reading,
    resolver: &mut Resolver,
    out: &mut FindingCollector,
) -> (Vec<Reach>, ProseCounts) {
    let skill = reading.skill;
    let reach = reach::trace(skill);
    validation::check(entry, skill, out);
    fields::check(reading, out);
    let reported = links::check(skill, &reach, resolver, out);
    mentions::check(skill, &reach, resolver, reported, out);
    references::check(reading, &reach, out);
    structure::check(skill, out);
    let counts = prose::check(skill, out);
    scripts::check(skill, out);
    house::check(entry, reading, out);
    (reach, counts)
}
