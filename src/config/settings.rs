//! Everything that can be configured. docs/configuration.md describes the file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use globset::GlobSet;
use strum::{Display, EnumString, VariantNames};

use crate::finding::{Convention, Problem, Rule};

/// The user's settings, with those of every project that has been looked at.
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// Folders to search for skills besides the hosts' own.
    pub roots: Vec<PathBuf>,
    /// Whether `--no-ignore` was given. No file can set this.
    pub no_ignore: bool,
    pub theme: ThemeName,
    pub watch: WatchMode,
    pub keys: Vec<Binding>,
    pub review: ReviewSettings,
    pub history: HistorySettings,
    pub user_rules: RuleSettings,
    /// Outer folders come first.
    pub project_rules: Vec<ProjectRules>,
    /// The user's file, whether or not it exists.
    pub path: PathBuf,
    /// Files that could not be read, and settings that were refused.
    pub problems: Vec<Problem>,
}

/// The settings that shape an audit. They are all that a project's file may hold.
#[derive(Clone, Debug, Default)]
pub struct RuleSettings {
    pub levels: BTreeMap<Rule, Level>,
    /// Conventions that are switched on or off, whatever was detected.
    pub conventions: BTreeMap<Convention, bool>,
    /// Files and folders whose findings are dropped.
    pub ignored: GlobSet,
}

/// The settings of one `.skilltop.toml`.
#[derive(Clone, Debug)]
pub struct ProjectRules {
    /// The folder that holds the file. The settings govern everything below it.
    pub folder: PathBuf,
    pub rules: RuleSettings,
}

/// The keys for one action. They are still text, because only the browser knows its actions.
#[derive(Clone, Debug)]
pub struct Binding {
    pub action: String,
    pub keys: Vec<String>,
    /// Its line in the settings file, for a message about it.
    pub line: usize,
}

/// The `[review]` section. Flags on the command line override it.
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

/// The `[history]` section.
#[derive(Clone, Debug)]
pub struct HistorySettings {
    pub enabled: bool,
    pub max_mib: u64,
}

impl Default for HistorySettings {
    fn default() -> Self {
        Self {
            enabled: true,
            max_mib: 256,
        }
    }
}

/// The program or service that a model review is sent to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames, clap::ValueEnum)]
#[strum(serialize_all = "lowercase")]
pub enum Backend {
    Claude,
    Codex,
    Anthropic,
    Openai,
    Command,
}

/// What the user has set a rule to: a severity, or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    Note,
    Off,
}

/// The browser's colour scheme.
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

/// How changes on the disk are noticed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum WatchMode {
    /// By the operating system's notifications, in whichever of the next two ways suits it.
    #[default]
    Native,
    /// With one watch for each folder.
    PerFolder,
    /// With a few recursive watches, whose events are filtered.
    Recursive,
    /// By looking again at intervals, for file systems that send no notifications.
    Poll,
}

impl Config {
    /// The settings that govern `path`, weakest first.
    pub fn rules_for<'a>(
        &'a self,
        path: &'a Path,
    ) -> impl DoubleEndedIterator<Item = &'a RuleSettings> {
        let of_projects = self
            .project_rules
            .iter()
            .filter(move |project| path.starts_with(&project.folder))
            .map(|project| &project.rules);
        std::iter::once(&self.user_rules).chain(of_projects)
    }

    /// Whether an `ignore` setting covers `path`.
    pub fn is_ignored(&self, path: &Path) -> bool {
        self.user_rules.ignores(path)
            || self
                .project_rules
                .iter()
                .any(|project| project.ignores(path))
    }
}

impl RuleSettings {
    /// Whether a pattern matches `path` or a folder above it.
    fn ignores(&self, path: &Path) -> bool {
        !self.ignored.is_empty() && path.ancestors().any(|part| self.ignored.is_match(part))
    }
}

impl ProjectRules {
    fn ignores(&self, path: &Path) -> bool {
        path.strip_prefix(&self.folder)
            .is_ok_and(|relative| self.rules.ignores(relative))
    }
}
