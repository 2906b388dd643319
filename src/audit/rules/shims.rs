//! Old names that the rest of the audit still uses.

use super::prose::ProseCounts;
use super::reach::Reach;
use super::resolve::Resolver;
use crate::audit::Reach as AuditReach;
use crate::audit::reading::Reading;
use crate::catalog::Entry;
use crate::finding::FindingCollector;

// SHIM
#[deprecated(note = "use rules::check_skill and rules::Reach")]
pub fn run(
    entry: &Entry,
    reading: &Reading,
    resolver: &mut Resolver,
    out: &mut FindingCollector,
) -> (Vec<AuditReach>, ProseCounts) {
    let (reach, counts) = super::run::run(entry, reading, resolver, out);
    let convert = |reach| match reach {
        Reach::Main => AuditReach::Main,
        Reach::Named => AuditReach::Named,
        Reach::Through(position) => AuditReach::Through(position),
        Reach::Convention => AuditReach::Convention,
        Reach::Orphan => AuditReach::Orphan,
    };
    (reach.into_iter().map(convert).collect(), counts)
}
