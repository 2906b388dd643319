//! Chooses a baseline's root: the folder from which it names skills.
//!
//! The file records the way from its own folder to its root. So a baseline that is kept in a
//! checkout moves with it, and depends on neither git, nor the working folder, nor the targets. One
//! that is kept elsewhere is applied to the checkout that is audited.

use std::path::{Path, PathBuf};

use super::file::Baseline;
use super::places::portable;
use super::repository::{Ancestry, RepositoryId};
use crate::config::{Environment, normalize, real_path};

/// Where a baseline file is, and what is audited with it.
pub struct BaselineSite<'a> {
    pub(super) environment: &'a Environment,
    pub(super) file: &'a Path,
    /// The real folder of the file. If the file is a link, this is where the link is.
    folder: PathBuf,
    /// The deepest real path that holds all targets.
    audited: PathBuf,
}

impl<'a> BaselineSite<'a> {
    /// All paths are absolute. Without `targets`, the project is taken to be audited.
    pub fn new(environment: &'a Environment, file: &'a Path, targets: &[PathBuf]) -> Self {
        let targets = targets.iter().map(|target| real_as_far_as_exists(target));
        let audited = targets.reduce(|all, target| common_folder(&all, &target).to_owned());
        Self {
            environment,
            file,
            folder: real_as_far_as_exists(file.parent().unwrap_or(file)),
            audited: audited.unwrap_or_else(|| environment.project_root().to_owned()),
        }
    }

    /// The folder that holds both the file and the targets, unless that reaches beyond their
    /// checkout.
    pub(super) fn root_for_writing(&self) -> &Path {
        let around_both = common_folder(&self.audited, &self.folder);
        let is_in_one_repository = self.environment.repository_of(around_both).is_some()
            && around_both != self.environment.home;
        match self.checkout() {
            Some(checkout) if checkout.starts_with(around_both) && !is_in_one_repository => {
                checkout
            }
            _ => around_both,
        }
    }

    /// How the file records `root`.
    pub(super) fn way_to(&self, root: &Path) -> String {
        let common = common_folder(root, &self.folder);
        let mut way = PathBuf::new();
        for _ in self.folder.iter().skip(common.iter().count()) {
            way.push("..");
        }
        way.extend(root.iter().skip(common.iter().count()));
        if way.as_os_str().is_empty() {
            way.push(".");
        }
        portable(&way)
    }

    /// How the file records the repository at `root`. A file that is kept in the repository needs
    /// no record, and holds in a fork too.
    pub(super) fn repository_to_record(&self, root: &Path) -> Option<Ancestry> {
        if self.folder.starts_with(root) {
            return None;
        }
        Ancestry::of(root)
    }

    /// Whether `file` was written for another repository than the one at `root`.
    pub(super) fn is_foreign(&self, file: &Baseline, root: &Path) -> bool {
        let recorded = file.repository.as_ref();
        !self.folder.starts_with(root) && recorded.is_some_and(|recorded| recorded.excludes(root))
    }

    /// The root that `file` records.
    pub(super) fn recorded_root(&self, file: &Baseline) -> PathBuf {
        normalize(&self.folder.join(file.root.as_deref().unwrap_or(".")))
    }

    /// The root that `file` records, unless the file or the checkout has moved without the other,
    /// or another checkout is audited.
    pub(super) fn root_for_reading(&self, file: &Baseline) -> PathBuf {
        let recorded = self.recorded_root(file);
        let checkout = self.checkout().unwrap_or(&self.audited);
        if holds_any_owner(&recorded, file) && !self.is_another_checkout(checkout, &recorded) {
            recorded
        } else {
            checkout.to_owned()
        }
    }

    /// The repository of the targets, or else the working folder if they are in it.
    fn checkout(&self) -> Option<&Path> {
        let start = self.environment.start.as_path();
        let repository = self.environment.repository_of(&self.audited);
        repository.or_else(|| self.audited.starts_with(start).then_some(start))
    }

    /// Two plain folders may as well be parts of one project, so one must be a repository. Two
    /// repositories with different origins or first commits are strangers.
    fn is_another_checkout(&self, checkout: &Path, recorded: &Path) -> bool {
        let is_related = checkout.starts_with(recorded)
            || recorded.starts_with(checkout)
            || self.folder.starts_with(checkout);
        if is_related || !(is_repository(checkout) || is_repository(recorded)) {
            return false;
        }
        if Ancestry::of(recorded).is_some_and(|ancestry| ancestry.excludes(checkout)) {
            return false;
        }
        match (RepositoryId::of(checkout), RepositoryId::of(recorded)) {
            (Some(audited), Some(recorded)) => !audited.excludes(&recorded),
            _ => true,
        }
    }
}

fn is_repository(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// Whether anything that `file` names by a relative path is found from `root`.
fn holds_any_owner(root: &Path, file: &Baseline) -> bool {
    let mut paths = file.findings.iter().filter_map(|entry| entry.path.as_ref());
    paths.any(|path| path.starts_with('.') && root.join(path).symlink_metadata().is_ok())
}

/// The deepest of `path` and its parents that holds `other`.
fn common_folder<'a>(path: &'a Path, other: &Path) -> &'a Path {
    let mut above = path.ancestors();
    above
        .find(|folder| other.starts_with(folder))
        .unwrap_or(Path::new(""))
}

fn real_as_far_as_exists(path: &Path) -> PathBuf {
    for existing in path.ancestors() {
        if let Ok(mut real) = real_path(existing) {
            real.extend(path.iter().skip(existing.iter().count()));
            return real;
        }
    }
    path.to_owned()
}
