//! A set of places, which knows the way to each and what lies in each.

use std::collections::BTreeSet;
use std::ops::Bound;
use std::path::{Path, PathBuf};

/// Files and folders, by their real paths.
#[derive(Debug, Default)]
pub struct PathSet(BTreeSet<PathBuf>);

impl PathSet {
    pub fn insert(&mut self, path: PathBuf) {
        self.0.insert(path);
    }

    /// Whether `path` is one of the places, lies in one, or is a folder on the way to one.
    pub fn touches(&self, path: &Path) -> bool {
        let from_path = (Bound::Included(path), Bound::Unbounded);
        let next = self.0.range::<Path, _>(from_path).next();
        next.is_some_and(|place| place.starts_with(path))
            || path.ancestors().any(|above| self.0.contains(above))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_touched_from_above_and_below_but_not_from_beside() {
        let mut places = PathSet::default();
        places.insert("/a/b-c".into());
        places.insert("/a/b/c".into());
        for touching in ["/a", "/a/b", "/a/b/c", "/a/b/c/d"] {
            assert!(places.touches(Path::new(touching)), "{touching}");
        }
        for beside in ["/a/b/d", "/a/b/cd", "/a/b-", "/b"] {
            assert!(!places.touches(Path::new(beside)), "{beside}");
        }
    }
}
