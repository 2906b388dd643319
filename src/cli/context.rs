//! What every command starts from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::Global;
use crate::audit::{Baseline, Policy};
use crate::catalog::{Catalog, Samples, Sources};
use crate::config::{Config, Environment, real_path};
use crate::finding::Problem;
use crate::skill::is_skill_file;

pub struct Context {
    pub environment: Environment,
    pub config: Config,
    pub acknowledged: Baseline,
    /// Under `--demo`; dropping it deletes the unpacked library.
    pub samples: Option<Samples>,
}

impl Context {
    pub fn new(global: &Global) -> Result<Self, String> {
        let mut environment = Environment::new(global.home.as_deref(), global.project.as_deref())
            .map_err(|error| error.to_string())?;
        let mut config = Config::load(&environment, global.config.as_deref())
            .map_err(|error| error.to_string())?;
        let samples = global.demo.then(Samples::unpack).transpose()?;
        if let Some(samples) = &samples {
            environment = samples.environment.clone();
            config.roots.clear();
        }
        let path = Baseline::acknowledgements_path(&environment);
        let acknowledged = Baseline::read(&path).unwrap_or_else(|message| {
            config.problems.push(Problem::new(path, message));
            None
        });
        Ok(Self {
            environment,
            config,
            acknowledged: acknowledged.unwrap_or_default(),
            samples,
        })
    }

    pub fn policy(&self) -> Policy {
        Policy {
            config: Arc::new(self.config.clone()),
            portable: false,
            acknowledged: Arc::new(self.acknowledged.clone()),
        }
    }

    pub fn installed(&self) -> Sources {
        Sources::Installed(self.config.roots.clone())
    }

    /// The installed skills, or those below `paths`, whose projects' settings are then read too.
    pub fn sources(&mut self, paths: &[PathBuf]) -> Result<Sources, String> {
        let folders = paths
            .iter()
            .map(|path| self.folder(path))
            .collect::<Result<Vec<_>, _>>()?;
        folders
            .iter()
            .for_each(|folder| self.config.add_project(&self.environment, folder));
        Ok(if folders.is_empty() {
            self.installed()
        } else {
            Sources::Paths(folders)
        })
    }

    /// A path as the user means it: from `--project` if there is one, and else from the working folder.
    pub fn locate(&self, path: &Path) -> PathBuf {
        let from_start = self.environment.expand(path);
        let from_working_folder = || {
            std::path::absolute(path)
                .ok()
                .filter(|path| path.exists())
                .map(|path| crate::config::normalize(&path))
        };
        if from_start.symlink_metadata().is_ok() {
            from_start
        } else {
            from_working_folder().unwrap_or(from_start)
        }
    }

    /// The folder that a PATH stands for. A file stands for the skill that holds it.
    pub fn folder(&self, path: &Path) -> Result<PathBuf, String> {
        let located = self.locate(path);
        let is_folder = located.is_dir()
            || located.is_symlink()
                && !located.exists()
                && !located.file_name().is_some_and(is_skill_file);
        let folder = match located.symlink_metadata() {
            Err(error) => return Err(format!("{}: {error}", path.display())),
            Ok(_) if is_folder => &*located,
            Ok(_) => crate::skill::folder_holding(&located).ok_or_else(|| {
                format!("{} is not a SKILL.md, nor part of a skill", path.display())
            })?,
        };
        // A link keeps its own name, which is the one that hosts see.
        let parent = folder
            .parent()
            .and_then(|parent| real_path(parent).ok())
            .zip(folder.file_name());
        Ok(parent.map_or(folder.to_owned(), |(parent, name)| parent.join(name)))
    }

    pub fn problems(&self, catalog: &Catalog) -> Vec<Problem> {
        self.config
            .problems
            .iter()
            .chain(&catalog.problems)
            .cloned()
            .collect()
    }
}
