//! The ignore rules that hold in one folder.

use std::fs::FileType;
use std::path::Path;
use std::sync::Arc;

use super::repository::Repository;
use super::rules::{IgnoreRules, Patterns};
use crate::skill::{SKILL_FILE, is_finder_file};

/// A name that only a pattern for every name, such as `*`, is expected to match.
const ANY_NAME: &str = "\u{1}";

/// Judges the names in one folder. Outside a repository it keeps them all. A clone is cheap.
#[derive(Clone, Debug)]
pub struct IgnoreScope {
    rules: Arc<IgnoreRules>,
    repository: Option<Arc<Repository>>,
    /// The last that matches a name decides.
    patterns: Arc<[Patterns]>,
    /// Whether the folder is ignored itself, and is read only for the sake of something in it.
    is_folder_ignored: bool,
}

/// What the rules say of one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// No pattern ignores it.
    Kept,
    /// A pattern ignores it, but it must be read, or holds something that must.
    Exempt,
    Hidden,
}

impl IgnoreScope {
    /// A scope in no repository, from which [`Self::for_named`] leads to any other.
    pub fn new(rules: Arc<IgnoreRules>) -> Self {
        Self {
            rules,
            repository: None,
            patterns: Arc::default(),
            is_folder_ignored: false,
        }
    }

    /// The scope that the folders above give to `folder`, which a user, a link or a skill has named.
    /// As in ripgrep, such a folder is read even if it is ignored.
    pub fn for_named(&self, folder: &Path) -> Self {
        let mut scope = Self::new(Arc::clone(&self.rules));
        let Some(repository) = self.rules.repository_above(folder) else {
            return scope;
        };
        let top = repository.top.clone();
        scope.start_repository(repository);
        let way = folder.ancestors().take_while(|above| *above != top);
        let mut parent = top.as_path();
        for step in way.collect::<Vec<_>>().into_iter().rev() {
            scope.add_ignore_file(parent);
            scope.is_folder_ignored = scope.matches(step, true);
            parent = step;
        }
        let any_path = folder.join(ANY_NAME);
        let hides_all =
            scope.matches(&any_path, true) && scope.matches(&folder.join(SKILL_FILE), false);
        if hides_all && !scope.may_be_tracked(folder) {
            // A pattern such as `dist/**` would otherwise leave nothing of what was asked for.
            let files = scope.patterns.iter();
            let narrow = files.filter(|file| !file.matched(&any_path, false).is_ignore());
            scope.patterns = narrow.cloned().collect();
            scope.is_folder_ignored = false;
        }
        scope
    }

    /// The scope that this one gives to a subfolder with this `standing`.
    pub fn for_subfolder(&self, standing: Standing) -> Self {
        Self {
            is_folder_ignored: standing != Standing::Kept,
            ..self.clone()
        }
    }

    /// Takes note that the scope's folder, `top`, holds a `.git`. The rules from above end here.
    pub fn add_repository(&mut self, top: &Path) {
        self.start_repository(self.rules.repository_at(top));
    }

    /// Adds the patterns of the `.gitignore` in the scope's `folder`.
    pub fn add_ignore_file(&mut self, folder: &Path) {
        if self.repository.is_some()
            && let Some(added) = self.rules.patterns_in(folder)
        {
            self.patterns = self.patterns.iter().cloned().chain([added]).collect();
        }
    }

    /// The top of the repository that the folder lies in.
    pub fn repository_top(&self) -> Option<&Path> {
        Some(&self.repository.as_ref()?.top)
    }

    /// Judges `name`, which lies in the scope's `folder`.
    pub fn judge(&self, folder: &Path, name: impl AsRef<Path>, file_type: FileType) -> Standing {
        if self.patterns.is_empty() {
            return Standing::Kept;
        }
        let path = folder.join(name);
        if !self.matches(&path, file_type.is_dir()) {
            return Standing::Kept;
        }
        // The Finder's files change no result, and so do not appear among those skipped either.
        if is_finder_file(&path)
            || self.rules.installed().must_read(&path)
            || self.may_be_tracked(&path)
        {
            return Standing::Exempt;
        }
        Standing::Hidden
    }

    fn start_repository(&mut self, repository: Arc<Repository>) {
        self.patterns = self.rules.base_patterns(&repository).into();
        self.repository = Some(repository);
        self.is_folder_ignored = false;
    }

    /// As in git, no pattern can take back a name in a folder that is ignored.
    fn matches(&self, path: &Path, is_folder: bool) -> bool {
        if self.is_folder_ignored {
            return true;
        }
        for file in self.patterns.iter().rev() {
            let found = file.matched(path, is_folder);
            if !found.is_none() {
                return found.is_ignore();
            }
        }
        false
    }

    fn may_be_tracked(&self, path: &Path) -> bool {
        let repository = self.repository.as_ref();
        repository.is_some_and(|repository| repository.may_track(path, &self.rules.environment))
    }
}
