//! The findings that the user has acknowledged in the browser, in whichever repository.

use std::cell::LazyCell;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::accepted::{self, AcceptedByName, AcceptedForOwner};
use super::file::{Baseline, BaselineError};
use super::owner::FindingOwner;
use super::places::{Place, Places};
use super::repository::{PathInRepository, RepositoryId};
use super::site::BaselineSite;
use crate::catalog::Entry;
use crate::config::{Environment, write_private};
use crate::finding::Finding;

/// The file itself cannot be locked, because each write replaces it.
const LOCK_NAME: &str = "acknowledged.lock";

/// The user's file of acknowledgements. A skill is known by its place, and if it is in a
/// repository, also by its path in any other checkout of that.
pub struct Acknowledgements {
    environment: Environment,
    places: Places,
    /// The file's own `root`, which it has only if it was written as a baseline.
    root: Option<String>,
    owners: Vec<(Place, AcceptedForOwner)>,
    by_name: AcceptedByName,
}

/// The user's wish to acknowledge a finding, or to take that back.
pub struct AcknowledgementChange {
    owner: FindingOwner,
    finding: Finding,
    /// How many findings of the same content the user saw as acknowledged.
    seen_count: usize,
}

/// Why an acknowledgement was not stored.
#[derive(Debug, thiserror::Error)]
pub enum AcknowledgeError {
    #[error("{} {error}", path.display())]
    Read { path: PathBuf, error: BaselineError },
    #[error("Cannot write {}: {error}", path.display())]
    Write { path: PathBuf, error: io::Error },
}

impl AcknowledgementChange {
    /// Reverses the state of `finding`, which is one of the `shown` findings of `entry`.
    pub fn toggle(entry: &Entry, finding: &Finding, shown: &[Finding]) -> Self {
        let content = finding.fingerprint("");
        let alike = shown.iter().filter(|other| {
            other.acknowledged
                && other.unquoted == finding.unquoted
                && other.fingerprint("") == content
        });
        Self {
            owner: FindingOwner::of_skill(entry),
            finding: finding.clone(),
            seen_count: alike.count(),
        }
    }

    /// The count to store. If another window has made the same change, it is not made twice.
    fn new_count(&self, stored_count: usize) -> usize {
        if self.finding.acknowledged {
            stored_count.min(self.seen_count.saturating_sub(1))
        } else {
            stored_count.max(self.seen_count + 1)
        }
    }
}

impl Acknowledgements {
    /// Makes `change` to the file as it is at this moment, and returns all that it then holds.
    /// Other windows wait meanwhile. A file that cannot be read is left as it is.
    pub fn store(
        environment: &Environment,
        change: &AcknowledgementChange,
    ) -> Result<Baseline, AcknowledgeError> {
        let folder = environment.state_folder();
        let _lock = lock(&folder).map_err(|error| AcknowledgeError::Write {
            path: folder.join(LOCK_NAME),
            error,
        })?;
        let path = Baseline::acknowledgements_path(environment);
        let file = match Baseline::load(&path) {
            Ok(file) => file.unwrap_or_default(),
            Err(error) => return Err(AcknowledgeError::Read { path, error }),
        };
        let mut acknowledgements = Self::new(environment, file);
        acknowledgements.apply(change);
        match acknowledgements.write(&path) {
            Ok(written) => Ok(written),
            Err(error) => Err(AcknowledgeError::Write { path, error }),
        }
    }

    /// Marks the findings of `entry` that are acknowledged.
    pub fn mark(&self, entry: &Entry, findings: &mut [Finding]) {
        // Most users have acknowledged nothing.
        if self.owners.is_empty() && self.by_name.is_empty() {
            return;
        }
        let owner = FindingOwner::of_skill(entry);
        let position = self.position_of(&owner);
        let own = position.map(|position| &self.owners[position].1);
        accepted::mark(own, &self.by_name, &owner, findings);
    }

    /// Applies the user's `file` to the folders of this machine.
    pub fn new(environment: &Environment, file: Baseline) -> Self {
        let path = &Baseline::acknowledgements_path(environment);
        let places = Places::new(environment);
        let root = BaselineSite::new(environment, path, &[]).recorded_root(&file);
        let (owners, by_name) = accepted::group(file.findings);
        let owners = owners
            .into_iter()
            .map(|accepted| (places.resolve(&accepted.path, &root), accepted))
            .collect();
        Self {
            environment: environment.clone(),
            places,
            root: file.root,
            owners,
            by_name,
        }
    }

    /// The same, with `file` in place of the former one.
    pub fn with_file(&self, file: Baseline) -> Self {
        Self::new(&self.environment, file)
    }

    fn write(&self, path: &Path) -> io::Result<Baseline> {
        let mut entries: Vec<_> = self.by_name.to_stored().collect();
        for (_, accepted) in &self.owners {
            entries.extend(accepted.to_stored());
        }
        let file = Baseline::new(self.root.clone(), entries);
        write_private(path, &file.to_json()?)?;
        Ok(file)
    }

    fn apply(&mut self, change: &AcknowledgementChange) {
        let AcknowledgementChange { owner, finding, .. } = change;
        let position = self.position_of(owner).unwrap_or_else(|| self.add(owner));
        let repository = self.path_in_repository(owner);
        let (_, own) = &mut self.owners[position];
        // The skill may have come into a repository, or the repository got an origin.
        if repository.is_some() {
            own.repository = repository;
        }
        let count_by_name = self.by_name.count(owner, finding);
        let count = change.new_count(own.count(owner, finding).unwrap_or(count_by_name));
        if count == 0 && count_by_name == 0 {
            own.remove(owner, finding);
        } else {
            own.entry(owner, finding).count = count;
        }
    }

    /// Adds an owner with nothing acknowledged, and returns its position.
    fn add(&mut self, owner: &FindingOwner) -> usize {
        let place = self.places.place_of(&owner.path);
        let accepted = AcceptedForOwner::new(self.places.spell(&place, None), None);
        self.owners.push((place, accepted));
        self.owners.len() - 1
    }

    /// The position in `owners` of what was acknowledged in this place, or in another checkout.
    fn position_of(&self, owner: &FindingOwner) -> Option<usize> {
        let place = self.places.place_of(&owner.path);
        // This reads the disk, which most skills never call for.
        let current = LazyCell::new(|| self.path_in_repository(owner));
        let mut in_other_checkout = None;
        for (position, (stored_place, accepted)) in self.owners.iter().enumerate() {
            let stored = accepted.repository.as_ref();
            if *stored_place == place && !is_other_repository(stored, current.as_ref()) {
                return Some(position);
            }
            let may_match = stored.is_some_and(|stored| place.ends_with(&stored.path));
            if may_match && stored == current.as_ref() {
                in_other_checkout = Some(position);
            }
        }
        in_other_checkout
    }

    fn path_in_repository(&self, owner: &FindingOwner) -> Option<PathInRepository> {
        let checkout = self.environment.repository_of(&owner.path)?;
        let place = self.places.place_of(&owner.path);
        Some(PathInRepository {
            path: place.below(&self.places.place_of(checkout))?.to_owned(),
            id: RepositoryId::of(checkout)?,
        })
    }
}

/// Whether a different repository has been cloned to where the `stored` one was.
fn is_other_repository(
    stored: Option<&PathInRepository>,
    current: Option<&PathInRepository>,
) -> bool {
    match (stored, current) {
        (Some(stored), Some(current)) => stored.id.excludes(&current.id),
        _ => false,
    }
}

/// Waits for the sole right to change the acknowledgements. It ends when the file is dropped.
fn lock(state_folder: &Path) -> io::Result<File> {
    fs::create_dir_all(state_folder)?;
    let file = File::create(state_folder.join(LOCK_NAME))?;
    match file.lock() {
        // On a file system without locks, one window must still be able to acknowledge.
        Err(error) if error.kind() != io::ErrorKind::Unsupported => Err(error),
        _ => Ok(file),
    }
}
