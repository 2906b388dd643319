//! Reads one settings file key by key, so that a mistake costs only its own key.

use std::path::Path;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use toml::de::{DeTable, DeValue};

use super::environment::Environment;
use super::settings::{Binding, Config};
use super::value::{self, SettingError};
use crate::finding::Problem;
use crate::text::{self, MIB, ReadError, Source};

/// The newest version of the format that this build reads.
const VERSION: u64 = 1;
const SIZE_LIMIT: u64 = 2 * MIB;

/// Whose file is being read, which decides what it may set.
#[derive(Clone, Copy, PartialEq)]
pub enum SettingsOwner {
    User,
    /// A project's file arrives with a clone, so a stranger may have written it.
    Project,
}

/// The settings in the file at `path`. A file that does not exist gives the defaults.
pub fn read(path: &Path, environment: &Environment, owner: SettingsOwner) -> Config {
    let mut reader = SettingsReader {
        config: Config {
            path: path.to_owned(),
            ..Config::default()
        },
        environment,
        owner,
    };
    match text::read_file(path, SIZE_LIMIT) {
        Ok(bytes) => reader.read_document(&Source::new("", text::decode(&bytes).text)),
        Err(ReadError::NotFound) => {}
        Err(error) => reader.config.problems.push(Problem::new(path, error)),
    }
    reader.config
}

/// One `key = value` of a file.
struct Setting<'a> {
    /// The `[section]` that it stands in, or an empty text at the top level.
    section: &'a str,
    key: &'a str,
    value: &'a DeValue<'a>,
    line: usize,
}

impl Setting<'_> {
    fn full_name(&self) -> String {
        if self.section.is_empty() {
            self.key.to_owned()
        } else {
            format!("{}.{}", self.section, self.key)
        }
    }
}

/// Every setting of a document, at the top level and one section down.
fn settings_in<'a>(document: &'a DeTable<'a>, source: &Source) -> Vec<Setting<'a>> {
    let mut settings = Vec::new();
    for (name, item) in document {
        let DeValue::Table(section) = item.get_ref() else {
            settings.push(Setting {
                section: "",
                key: name.get_ref(),
                value: item.get_ref(),
                line: source.line_number(name.span().start),
            });
            continue;
        };
        for (key, value) in section {
            settings.push(Setting {
                section: name.get_ref(),
                key: key.get_ref(),
                value: value.get_ref(),
                line: source.line_number(key.span().start),
            });
        }
    }
    settings
}

struct SettingsReader<'a> {
    config: Config,
    environment: &'a Environment,
    owner: SettingsOwner,
}

impl SettingsReader<'_> {
    fn read_document(&mut self, source: &Source) {
        let document = match DeTable::parse(&source.text) {
            Ok(document) => document.into_inner(),
            Err(error) => {
                let offset = error.span().unwrap_or_default().start;
                self.report(source.line_number(offset), error.message());
                return;
            }
        };
        for setting in settings_in(&document, source) {
            let outcome = self.apply(&setting);
            if let Err(error) = outcome {
                self.report(setting.line, &format!("`{}` {error}", setting.full_name()));
            }
        }
    }

    fn report(&mut self, line: usize, message: &str) {
        let problem = Problem::new(&self.config.path, format!("line {line}: {message}"));
        self.config.problems.push(problem);
    }

    /// Applies a setting that any file may hold, and passes the others on if the file is the user's.
    fn apply(&mut self, setting: &Setting) -> Result<(), SettingError> {
        let value = setting.value;
        match (setting.section, setting.key) {
            ("", "version") => check_version(value)?,
            ("", "ignore") => self.config.user_rules.ignored = self.ignore_globs(value)?,
            ("rules", id) => self.set_level(id, value)?,
            ("conventions", name) => {
                let conventions = &mut self.config.user_rules.conventions;
                conventions.insert(value::choice(name)?, value::boolean(value)?);
            }
            _ => match self.owner {
                SettingsOwner::User => self.apply_personal(setting)?,
                SettingsOwner::Project => return Err(SettingError::NotForProjects),
            },
        }
        Ok(())
    }

    /// Applies a setting that only the user's own file may hold.
    fn apply_personal(&mut self, setting: &Setting) -> Result<(), SettingError> {
        let value = setting.value;
        match (setting.section, setting.key) {
            ("", "roots") => {
                self.config.roots = value::texts(value)?
                    .iter()
                    .map(|root| self.environment.expand(Path::new(root)))
                    .collect();
            }
            ("", "theme") => self.config.theme = value::choice(&value::text(value)?)?,
            ("", "watch") => self.config.watch = value::choice(&value::text(value)?)?,
            ("keys", action) => self.config.keys.push(Binding {
                action: action.to_owned(),
                keys: value::texts(value)?,
                line: setting.line,
            }),
            ("history", "enabled") => self.config.history.enabled = value::boolean(value)?,
            ("history", "max_mib") => self.config.history.max_mib = value::positive_number(value)?,
            ("review", key) => self.set_review(key, value)?,
            _ => return Err(SettingError::Unknown),
        }
        Ok(())
    }

    fn set_level(&mut self, id: &str, value: &DeValue) -> Result<(), SettingError> {
        let rule = value::rule(id)?;
        if self.owner == SettingsOwner::Project && rule.guards_security() {
            return Err(SettingError::GuardsSecurity);
        }
        let level = value::choice(&value::text(value)?)?;
        self.config.user_rules.levels.insert(rule, level);
        Ok(())
    }

    fn set_review(&mut self, key: &str, value: &DeValue) -> Result<(), SettingError> {
        let review = &mut self.config.review;
        match key {
            "backend" => review.backend = Some(value::choice(&value::text(value)?)?),
            "model" => review.model = Some(value::text(value)?),
            "url" => review.url = Some(value::text(value)?),
            "command" => review.command = Some(value::text(value)?),
            "timeout_seconds" => review.timeout_seconds = Some(value::positive_number(value)?),
            "max_input_tokens" => review.max_input_tokens = Some(value::positive_number(value)?),
            "max_output_tokens" => review.max_output_tokens = Some(value::positive_number(value)?),
            _ => return Err(SettingError::Unknown),
        }
        Ok(())
    }

    fn ignore_globs(&self, value: &DeValue) -> Result<GlobSet, SettingError> {
        let mut globs = GlobSetBuilder::new();
        for written in value::texts(value)? {
            let pattern = self.anchored_pattern(&written);
            globs.add(GlobBuilder::new(&pattern).literal_separator(true).build()?);
        }
        Ok(globs.build()?)
    }

    /// A project's relative pattern is matched from the project's folder, and the user's anywhere.
    fn anchored_pattern(&self, written: &str) -> String {
        let pattern = written.trim_start_matches("./").trim_end_matches('/');
        if let Some(rest) = pattern.strip_prefix("~/") {
            let home = globset::escape(&self.environment.home.to_string_lossy());
            format!("{home}/{rest}")
        } else if self.owner == SettingsOwner::User && !Path::new(pattern).is_absolute() {
            format!("**/{pattern}")
        } else {
            pattern.to_owned()
        }
    }
}

fn check_version(value: &DeValue) -> Result<(), SettingError> {
    if value::positive_number(value)? > VERSION {
        return Err(SettingError::NewerVersion { supported: VERSION });
    }
    Ok(())
}
