//! Which entries have a namesake with the same content, and which have one that has come apart.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use crate::catalog::{Catalog, Kind};
use crate::skill::Skill;

/// With three copies, one can be both.
#[derive(Clone, Copy, Debug, Default)]
pub struct CopyState {
    pub is_duplicate: bool,
    pub has_drifted: bool,
}

/// A hash of a skill's text. A file that is not text counts by its name and its size.
pub fn content_hash(skill: &Skill) -> u64 {
    let mut hasher = FxHasher::default();
    skill.main.text().hash(&mut hasher);
    for file in skill.bundle.files.iter() {
        file.name.hash(&mut hasher);
        match file.document() {
            Some(document) => document.text().hash(&mut hasher),
            None => file.size.hash(&mut hasher),
        }
    }
    hasher.finish()
}

/// The state of the entry at each position. `hash_at` has none for an entry that was not read.
pub fn copy_states(catalog: &Catalog, hash_at: impl Fn(usize) -> Option<u64>) -> Vec<CopyState> {
    let mut states = vec![CopyState::default(); catalog.entries.len()];
    for (_, positions) in catalog.shared_names() {
        let kind_at = |position: &usize| -> Kind { catalog.entries[*position].kind() };
        for copies in positions.chunk_by(|one, next| kind_at(one) == kind_at(next)) {
            let mut by_hash: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
            for &position in copies {
                if let Some(hash) = hash_at(position) {
                    by_hash.entry(hash).or_default().push(position);
                }
            }
            for same in by_hash.values() {
                for &position in same {
                    states[position].is_duplicate |= same.len() > 1;
                    states[position].has_drifted |= by_hash.len() > 1;
                }
            }
        }
    }
    states
}
