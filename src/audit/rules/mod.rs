//! The rules that read one skill, by family.

mod anchors;
mod fields;
mod house;
mod links;
mod mentions;
mod prose;
mod reach;
mod references;
mod resolve;
mod scripts;
mod structure;
mod validation;

pub use prose::ProseCounts;
pub use resolve::{Resolver, linked_files};
pub use validation::unread_finding;

use super::Reach;
use super::reading::Reading;
use crate::catalog::Entry;
use crate::finding::FindingCollector;

/// Returns how each bundled file is reached, and what was counted on the way.
pub fn run(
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
