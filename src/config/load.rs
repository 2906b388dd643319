//! Finds the settings files that apply: the user's own, and those of the projects.

use std::path::Path;

use super::environment::Environment;
use super::error::ConfigError;
use super::reader::{self, SettingsOwner};
use super::settings::{Config, ProjectRules};

impl Config {
    /// The name of a project's settings file.
    pub const PROJECT_FILE: &str = ".skilltop.toml";

    /// Reads the user's settings, and those of the projects around the start folder. `chosen` is the
    /// file that `--config` named. Only its absence is an error; other trouble goes to `problems`.
    pub fn load(environment: &Environment, chosen: Option<&Path>) -> Result<Self, ConfigError> {
        let path = match chosen {
            Some(path) if !path.exists() => return Err(ConfigError::MissingFile(path.to_owned())),
            Some(path) => std::path::absolute(path).unwrap_or_else(|_| path.to_owned()),
            None => environment.config_home().join("skilltop/config.toml"),
        };
        Ok(Self::read(environment, &path))
    }

    /// Reads the user's file again, and the projects' around the start folder.
    pub fn reread(&self, environment: &Environment) -> Self {
        Self {
            no_ignore: self.no_ignore,
            ..Self::read(environment, &self.path)
        }
    }

    fn read(environment: &Environment, path: &Path) -> Self {
        let mut config = reader::read(path, environment, SettingsOwner::User);
        config.add_project(environment, &environment.start);
        config
    }

    /// Reads every project file from `folder` up to its repository's root, unless it was read before.
    pub fn add_project(&mut self, environment: &Environment, folder: &Path) {
        for folder in environment.up_to_repository(folder) {
            let path = folder.join(Self::PROJECT_FILE);
            let is_known = self
                .project_rules
                .iter()
                .any(|known| known.folder == folder);
            if is_known || !path.exists() {
                continue;
            }
            let project = reader::read(&path, environment, SettingsOwner::Project);
            self.problems.extend(project.problems);
            self.project_rules.push(ProjectRules {
                folder,
                rules: project.user_rules,
            });
        }
        self.project_rules.sort_by(|a, b| a.folder.cmp(&b.folder));
    }
}
