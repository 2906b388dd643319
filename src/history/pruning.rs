//! Keeps the store within its cap, by dropping what is least missed.

use std::cmp::Reverse;
use std::fs;
use std::path::PathBuf;

use jiff::Timestamp;
use rustc_hash::FxHashMap;

use super::store::Store;
use super::version::{Cause, ContentHash, Version};
use super::versions::Versions;

/// A subject keeps at most this many versions, so that one busy file cannot crowd out the others.
pub const MAX_VERSIONS: usize = 100;
/// Pruning goes this far below each limit, in percent, so that it is seldom needed.
const TARGET_PERCENT: usize = 90;

/// How much a version would be missed, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    /// It is accepted, and so is a later one.
    Old,
    /// It lies between the accepted version and the newest.
    Intermediate,
    /// Only its contents can go from here on. It is the newest, so they are still on the disk.
    Current,
    /// It is the last text of a removed skill or of a replaced edit, or a pending change is
    /// measured from it.
    Irreplaceable,
}

struct Candidate {
    worth: Worth,
    seen: Timestamp,
    /// Whether its subject has too many versions.
    is_surplus: bool,
    path: PathBuf,
    contents: Vec<ContentHash>,
}

pub struct Pruned {
    pub used_bytes: u64,
    /// Whether more had to go than old accepted versions.
    pub has_dropped_wanted: bool,
}

pub fn prune(store: &Store, cap_bytes: u64) -> Pruned {
    let mut sizes: FxHashMap<PathBuf, u64> = store.sizes_in("").into_iter().collect();
    let mut used_bytes: u64 = sizes.values().sum();
    let Some(mut candidates) = candidates(store) else {
        return Pruned {
            used_bytes,
            has_dropped_wanted: false,
        };
    };
    candidates.sort_by_key(|candidate| {
        (
            Reverse(candidate.is_surplus),
            candidate.worth,
            candidate.seen,
        )
    });
    let mut users = count_users(store, &candidates);
    let mut delete = |path: &PathBuf| match fs::remove_file(path) {
        Ok(()) => sizes.remove(path).unwrap_or_default(),
        Err(_) => 0,
    };
    for (unused, _) in users.iter().filter(|(_, count)| **count == 0) {
        used_bytes -= delete(unused);
    }

    let target = cap_bytes / 100 * TARGET_PERCENT as u64;
    let mut has_dropped_wanted = false;
    for candidate in candidates {
        let limit = if candidate.worth == Worth::Old {
            target
        } else {
            cap_bytes
        };
        if used_bytes <= limit && !candidate.is_surplus {
            break;
        }
        has_dropped_wanted |= candidate.worth > Worth::Old && !candidate.is_surplus;
        if candidate.worth <= Worth::Intermediate {
            used_bytes -= delete(&candidate.path);
        }
        for path in candidate
            .contents
            .iter()
            .map(|hash| store.content_path(*hash))
        {
            let count = users.entry(path.clone()).or_insert(1);
            *count -= 1;
            if *count == 0 {
                used_bytes -= delete(&path);
            }
        }
    }
    Pruned {
        used_bytes,
        has_dropped_wanted,
    }
}

/// How many versions use each file of contents.
fn count_users(store: &Store, candidates: &[Candidate]) -> FxHashMap<PathBuf, usize> {
    let kept = store.sizes_in(Store::CONTENTS).into_iter();
    let mut users: FxHashMap<PathBuf, usize> = kept.map(|(path, _)| (path, 0)).collect();
    for hash in candidates.iter().flat_map(|candidate| &candidate.contents) {
        *users.entry(store.content_path(*hash)).or_default() += 1;
    }
    users
}

/// Returns `None` if a version cannot be read, since its contents would pass for unused.
fn candidates(store: &Store) -> Option<Vec<Candidate>> {
    let mut candidates = Vec::new();
    let ids = store.version_ids();
    for own in ids.chunk_by(|one, other| one.subject_id == other.subject_id) {
        let versions = Versions::read(store, own, &own[0].subject_id).ok()?;
        let mut surplus = versions
            .list
            .len()
            .saturating_sub(MAX_VERSIONS * TARGET_PERCENT / 100);
        for (position, (id, version)) in versions.list.iter().enumerate() {
            let worth = worth_of(&versions, position);
            let is_surplus = surplus > 0 && worth <= Worth::Intermediate;
            surplus -= usize::from(is_surplus);
            candidates.push(Candidate {
                worth,
                seen: version.seen,
                is_surplus,
                path: store.version_path(id),
                contents: kept_contents(version),
            });
        }
    }
    Some(candidates)
}

fn worth_of(versions: &Versions, position: usize) -> Worth {
    let baseline = versions.baseline_position();
    let Some((_, next)) = versions.list.get(position + 1) else {
        return Worth::Current;
    };
    let is_replaced_edit =
        [versions.list[position].1.cause, next.cause].contains(&Cause::ReplacedEdit);
    if Some(position) < baseline {
        Worth::Old
    } else if Some(position) == baseline || is_replaced_edit || next.is_gone() {
        Worth::Irreplaceable
    } else {
        Worth::Intermediate
    }
}

fn kept_contents(version: &Version) -> Vec<ContentHash> {
    let kept = version.files.values().filter(|file| file.kind.is_kept());
    kept.map(|file| file.hash).collect()
}
