//! Chooses the few watches that cover any number of folders, for the recursive strategy.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use notify::RecursiveMode;
use rustc_hash::FxHashSet;

use crate::config::Environment;

/// On macOS, notify allows a process a twelfth as many paths as it may open files, which is 21 by
/// default. This leaves a few for a second catalog, such as that of the samples.
const MAX_ROOTS: usize = 16;

/// The folders that are given to the system, and whether each is watched with all below it.
pub type WatchRoots = BTreeMap<PathBuf, RecursiveMode>;

/// Knows which folders are too large to be watched recursively without need.
pub struct RootPlanner {
    /// Home and the project's folders, and all above them.
    large_folders: FxHashSet<PathBuf>,
}

impl RootPlanner {
    pub fn new(environment: &Environment) -> Self {
        let folders = environment.project_folders.iter();
        let folders = folders.chain([&environment.home]);
        let large_folders = folders.flat_map(|folder| folder.ancestors());
        Self {
            large_folders: large_folders.map(Path::to_owned).collect(),
        }
    }

    /// At most [`MAX_ROOTS`] watches that report every change directly in one of the `wanted`.
    pub fn plan(&self, wanted: &FxHashSet<&OsStr>) -> WatchRoots {
        let mut roots = WatchRoots::new();
        for folder in wanted.iter().map(Path::new) {
            let outermost = folder
                .ancestors()
                .skip(1)
                .take_while(|above| !self.is_large(above))
                .filter(|above| wanted.contains(above.as_os_str()))
                .last();
            if let Some(outermost) = outermost {
                roots.insert(outermost.to_owned(), RecursiveMode::Recursive);
            } else {
                let root = roots.entry(folder.to_owned());
                root.or_insert(RecursiveMode::NonRecursive);
            }
        }
        for folder in self.places_to_merge(&roots) {
            if roots.len() <= MAX_ROOTS {
                break;
            }
            merge_into(&mut roots, folder);
        }
        roots
    }

    /// The folders at or above `roots`. The deepest come first, and the large ones last of all.
    fn places_to_merge(&self, roots: &WatchRoots) -> Vec<PathBuf> {
        let places: BTreeSet<&Path> = roots.keys().flat_map(|root| root.ancestors()).collect();
        let mut places: Vec<PathBuf> = places.into_iter().map(Path::to_owned).collect();
        places.sort_by_cached_key(|place| (self.is_large(place), Reverse(place.iter().count())));
        places
    }

    /// A folder at the top of a disk, such as `/Volumes`, counts as large too.
    fn is_large(&self, folder: &Path) -> bool {
        let is_at_top = folder.ancestors().nth(2).is_none();
        is_at_top || self.large_folders.contains(folder)
    }
}

/// Whether one of the `roots` reports the changes directly in `folder`.
pub fn covers(roots: &WatchRoots, folder: &Path) -> bool {
    let is_recursive = |above| roots.get(above) == Some(&RecursiveMode::Recursive);
    roots.contains_key(folder) || folder.ancestors().any(is_recursive)
}

/// Replaces the roots at or below `folder` by that folder, if there are several.
fn merge_into(roots: &mut WatchRoots, folder: PathBuf) {
    let inside: Vec<PathBuf> = roots
        .range(folder.clone()..)
        .map(|(root, _)| root.clone())
        .take_while(|root| root.starts_with(&folder))
        .collect();
    if inside.len() > 1 {
        for root in &inside {
            roots.remove(root);
        }
        roots.insert(folder, RecursiveMode::Recursive);
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    const ORDINARY_FOLDERS: [&str; 8] = [
        "/etc",
        "/Users/ann",
        "/Users/ann/.claude",
        "/Users/ann/.claude/skills",
        "/Users/ann/.claude/skills/a",
        "/Users/ann/shop",
        "/Users/ann/shop/.claude",
        "/Users/ann/shop/.claude/skills",
    ];

    /// The plan for an ordinary machine that has these further folders to watch.
    fn plan_with(further: impl IntoIterator<Item = String>) -> WatchRoots {
        let environment = Environment {
            home: "/Users/ann".into(),
            start: "/Users/ann/shop".into(),
            project_folders: vec!["/Users/ann/shop".into()],
            isolated: false,
        };
        let mut folders = ORDINARY_FOLDERS.map(str::to_owned).to_vec();
        folders.extend(further);
        let roots = RootPlanner::new(&environment).plan(&folders.iter().map(OsStr::new).collect());
        assert!(roots.len() <= MAX_ROOTS, "{roots:#?}");
        for folder in &folders {
            assert!(covers(&roots, Path::new(folder)), "{folder}: {roots:#?}");
        }
        roots
    }

    fn recursive(roots: &WatchRoots) -> Vec<&str> {
        roots
            .iter()
            .filter(|(_, mode)| **mode == RecursiveMode::Recursive)
            .map(|(root, _)| root.to_str().unwrap())
            .collect()
    }

    #[test]
    fn skills_and_plugins_add_no_watches() {
        let skills = (0..500).map(|n| format!("/Users/ann/.claude/skills/s{n}/scripts"));
        let plugins = (0..500).map(|n| format!("/Users/ann/.claude/plugins/cache/p{n}"));
        let roots = plan_with(skills.chain(plugins));
        assert_eq!(roots, plan_with([]));
        let expected = ["/Users/ann/.claude", "/Users/ann/shop/.claude"];
        assert_eq!(recursive(&roots), expected);
    }

    #[test]
    fn the_targets_of_links_share_a_watch_that_is_not_home() {
        let roots = plan_with((0..500).map(|n| format!("/Users/ann/code/r{n}/skills")));
        let expected = [
            "/Users/ann/.claude",
            "/Users/ann/code",
            "/Users/ann/shop/.claude",
        ];
        assert_eq!(recursive(&roots), expected);
    }

    #[test]
    fn home_is_watched_whole_when_nothing_less_will_do() {
        let roots = plan_with((0..30).map(|n| format!("/Users/ann/.host{n}")));
        assert_eq!(recursive(&roots), ["/Users/ann"]);
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn any_folders_are_covered_within_the_limit(
            folders in vec("(/Users/ann)?(/[a-z]){1,4}", 0..80),
        ) {
            plan_with(folders);
        }
    }
}
