//! What a command starts from: the folders, the settings, and the meaning of a path argument.

use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use color_eyre::Result;
use color_eyre::eyre::bail;

use super::args::GlobalArguments;
use super::printer;
use crate::audit::{Baseline, Policy};
use crate::catalog::{Catalog, Samples, Sources};
use crate::config::{self, Config, Environment};
use crate::finding::Problem;
use crate::history::{History, HistoryStatus};
use crate::{skill, text};

/// The surroundings that the global flags describe.
pub struct CommandContext {
    pub environment: Environment,
    pub config: Config,
    /// The findings that the user has acknowledged in the browser.
    acknowledged: Baseline,
    /// The library that `--demo` unpacked. Dropping it deletes its files.
    samples: Option<Samples>,
}

impl CommandContext {
    pub fn load(arguments: &GlobalArguments) -> Result<Self> {
        let mut environment =
            Environment::new(arguments.home.as_deref(), arguments.project.as_deref())?;
        let mut config = Config::load(&environment, arguments.config.as_deref())?;
        config.no_ignore = arguments.no_ignore;

        // The demo keeps the user's theme and keys, and shows none of the user's skills.
        let mut samples = None;
        if arguments.demo {
            let unpacked = Samples::unpack()?;
            environment = unpacked.environment.clone();
            config.roots.clear();
            samples = Some(unpacked);
        }

        let path = Baseline::acknowledgements_path(&environment);
        let acknowledged = match Baseline::load(&path) {
            Ok(baseline) => baseline.unwrap_or_default(),
            Err(error) => {
                config.problems.push(Problem::new(path, error));
                Baseline::default()
            }
        };
        Ok(Self {
            environment,
            config,
            acknowledged,
            samples,
        })
    }

    pub fn is_demo(&self) -> bool {
        self.samples.is_some()
    }

    /// How the user's settings change an audit.
    pub fn policy(&self) -> Policy {
        Policy {
            config: Arc::new(self.config.clone()),
            acknowledged: Arc::new(self.acknowledged.clone()),
            ..Policy::default()
        }
    }

    /// Returns `None` if the history is turned off, or the skills are the samples.
    pub fn history(&self) -> Option<History> {
        if self.is_demo() {
            return None;
        }
        History::of(&self.environment, &self.config)
    }

    /// What has changed in `catalog`. This writes nothing.
    pub fn peek_at_history(&self, catalog: &Catalog) -> HistoryStatus {
        self.history()
            .map(|history| history.peek(catalog))
            .unwrap_or_default()
    }

    /// Where the installed skills are.
    pub fn installed_sources(&self) -> Sources {
        Sources::Installed(self.config.roots.clone())
    }

    pub fn scan_installed(&self) -> Catalog {
        Catalog::scan(&self.environment, &self.installed_sources())
    }

    /// Finds the skills at or below `folder`, whether or not they are installed.
    pub fn scan_folder(&self, folder: PathBuf) -> Catalog {
        Catalog::scan(
            &self.environment,
            &Sources::of_paths(vec![folder], &self.config),
        )
    }

    /// Returns the sources that PATH arguments stand for, and loads the settings of their
    /// projects. No paths stand for the installed skills.
    pub fn open_paths(&mut self, paths: &[PathBuf]) -> Result<Sources> {
        if paths.is_empty() {
            return Ok(self.installed_sources());
        }
        let mut folders = Vec::new();
        for path in paths {
            let folder = self.folder_for(path)?;
            self.config.add_project(&self.environment, &folder);
            folders.push(folder);
        }
        Ok(Sources::of_paths(folders, &self.config))
    }

    /// Makes a path absolute. It is taken from `--project`, unless it exists only from the
    /// working folder.
    pub fn locate(&self, path: &Path) -> PathBuf {
        let from_project = self.environment.expand(path);
        if from_project.symlink_metadata().is_ok() {
            return from_project;
        }
        match path::absolute(path) {
            Ok(absolute) if absolute.exists() => config::normalize(&absolute),
            _ => from_project,
        }
    }

    /// The folder that a PATH argument stands for. A file stands for the skill that holds it.
    pub fn folder_for(&self, path: &Path) -> Result<PathBuf> {
        let located = self.locate(path);
        if let Err(error) = located.symlink_metadata() {
            bail!("{}: {error}", path.display());
        }
        if located.is_dir() || is_broken_folder_link(&located) {
            return Ok(resolve_parent(&located));
        }
        match skill::folder_holding(&located) {
            Some(folder) => Ok(resolve_parent(folder)),
            None => bail!("{} is not a SKILL.md, nor part of a skill", path.display()),
        }
    }

    /// Says on stderr what git's ignore rules kept out of `catalog`, if anything.
    pub fn notify_of_ignored(&self, catalog: &Catalog) {
        if let Some(notice) = catalog.ignored_notice() {
            // A line break in a file's name must not start a line of its own.
            printer::notify(&text::visible(&notice));
        }
    }

    /// All that could not be read, of the settings and of `catalog`.
    pub fn problems(&self, catalog: &Catalog) -> Vec<Problem> {
        let mut problems = self.config.problems.clone();
        problems.extend_from_slice(&catalog.problems);
        problems
    }
}

/// Whether an argument is written as a path. A bare word may be a name instead.
pub fn looks_like_path(argument: &Path) -> bool {
    argument.to_string_lossy().contains(path::is_separator)
        || argument == Path::new(".")
        || argument == Path::new("..")
}

/// Whether `path` is a link to nothing. Unless it is named SKILL.md, it was meant for a folder.
fn is_broken_folder_link(path: &Path) -> bool {
    let is_broken_link = path.is_symlink() && !path.exists();
    is_broken_link && !path.file_name().is_some_and(skill::is_skill_file)
}

/// Resolves the links above `folder`. If it is a link itself it keeps its name, which is the one
/// that hosts see.
fn resolve_parent(folder: &Path) -> PathBuf {
    if let Some(parent) = folder.parent()
        && let Some(name) = folder.file_name()
        && let Ok(real_parent) = config::real_path(parent)
    {
        return real_parent.join(name);
    }
    folder.to_owned()
}
