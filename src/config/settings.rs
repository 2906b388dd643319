//! What can be configured.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use globset::GlobSet;
use strum::{Display, EnumString, VariantNames};

use super::Environment;
use super::file::{self, Trust};
use crate::finding::{Convention, Problem, Rule};

#[derive(Clone, Debug, Default)]
pub struct Config {
    pub roots: Vec<PathBuf>,
    pub theme: ThemeName,
    pub watch: WatchMode,
    pub keys: Vec<Binding>,
    pub review: ReviewSettings,
    pub user_rules: RuleSettings,
    /// Each `.skilltop.toml`, with the folder whose skills it governs. Outer folders come first.
    pub project_rules: Vec<(PathBuf, RuleSettings)>,
    /// The user's file, whether or not it exists.
    pub path: PathBuf,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, Default)]
pub struct RuleSettings {
    pub levels: BTreeMap<Rule, Level>,
    pub conventions: BTreeMap<Convention, bool>,
    pub ignored: GlobSet,
}

/// The keys for one action, still as text: only the browser knows its actions.
#[derive(Clone, Debug)]
pub struct Binding {
    pub action: String,
    pub keys: Vec<String>,
    pub line: usize,
}

#[derive(Clone, Debug, Default)]
pub struct ReviewSettings {
    pub backend: Option<Backend>,
    pub model: Option<String>,
    pub url: Option<String>,
    pub command: Option<String>,
    pub timeout_seconds: Option<u64>,
    pub max_input_tokens: Option<u64>,
    pub max_output_tokens: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames, clap::ValueEnum)]
#[strum(serialize_all = "lowercase")]
pub enum Backend {
    Claude,
    Codex,
    Anthropic,
    Openai,
    Command,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    Note,
    Off,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum ThemeName {
    /// The terminal's own 16 colours.
    #[default]
    Terminal,
    Dark,
    Light,
    Mono,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum WatchMode {
    #[default]
    Native,
    Poll,
}

impl Config {
    pub const PROJECT_FILE: &str = ".skilltop.toml";

    /// Reads the user's settings and those of the start folder. Only a missing `chosen` file is fatal.
    pub fn load(
        environment: &Environment,
        chosen: Option<&Path>,
    ) -> Result<Self, super::ConfigError> {
        if let Some(path) = chosen.filter(|path| !path.exists()) {
            return Err(super::ConfigError::MissingFile(path.to_owned()));
        }
        let path = match chosen {
            Some(path) => std::path::absolute(path).unwrap_or_else(|_| path.to_owned()),
            None => environment.config_home().join("skilltop/config.toml"),
        };
        let mut config = file::read(&path, environment, Trust::User);
        config.add_project(environment, &environment.start);
        Ok(config)
    }

    /// Reads every `.skilltop.toml` from `folder` up to its repository's root.
    pub fn add_project(&mut self, environment: &Environment, folder: &Path) {
        for folder in environment.up_to_repository(folder) {
            let path = folder.join(Self::PROJECT_FILE);
            if path.exists() && self.project_rules.iter().all(|(known, _)| *known != folder) {
                let project = file::read(&path, environment, Trust::Project);
                self.problems.extend(project.problems);
                self.project_rules.push((folder, project.user_rules));
            }
        }
        self.project_rules.sort_by(|a, b| a.0.cmp(&b.0));
    }

    /// The settings that govern `path`, weakest first.
    pub fn rules_for<'a>(
        &'a self,
        path: &'a Path,
    ) -> impl DoubleEndedIterator<Item = &'a RuleSettings> {
        let projects = self
            .project_rules
            .iter()
            .filter(move |(folder, _)| path.starts_with(folder));
        std::iter::once(&self.user_rules).chain(projects.map(|(_, rules)| rules))
    }

    pub fn is_ignored(&self, path: &Path) -> bool {
        let matches = |rules: &RuleSettings, path: &Path| {
            !rules.ignored.is_empty() && path.ancestors().any(|part| rules.ignored.is_match(part))
        };
        matches(&self.user_rules, path)
            || self
                .project_rules
                .iter()
                .any(|(folder, rules)| path.strip_prefix(folder).is_ok_and(|it| matches(rules, it)))
    }
}
