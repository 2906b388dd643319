//! The Links family: paths that lead nowhere, files that nothing leads to, and bundles that are
//! hard to find one's way in.

mod anchors;
mod backslashes;
mod dead_anchors;
mod dead_links;
mod followed_files;
mod home_paths;
mod illustration;
mod imports;
mod layout;
mod leftovers;
mod mentions;
mod named_nearby;
mod namesake;
mod orphans;
mod outside_paths;
mod wrong_case;

use super::checker::Checker;

pub fn check(checker: &mut Checker) {
    // A path that is both linked and mentioned is one defect, so it is reported once.
    let reported_paths = dead_links::check(checker);
    mentions::check(checker, reported_paths);
    outside_paths::check(checker);
    imports::check(checker);
    home_paths::check(checker);
    leftovers::check(checker);
    orphans::check(checker);
    layout::check(checker);
    backslashes::check(checker);
}
