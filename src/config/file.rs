//! Reads a settings file key by key, so that one mistake costs only its own key.

use std::path::Path;
use std::str::FromStr;

use globset::{GlobBuilder, GlobSetBuilder};
use strum::VariantNames;
use toml::de::{DeTable, DeValue};

use super::settings::Binding;
use super::{Config, Environment};
use crate::finding::{Problem, Rule};
use crate::text::{self, MIB, ReadError, Source};

const VERSION: u64 = 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    User,
    /// The file arrives with a clone.
    Project,
}

pub fn read(path: &Path, environment: &Environment, trust: Trust) -> Config {
    let config = Config {
        path: path.to_owned(),
        ..Config::default()
    };
    let mut reader = Reader {
        config,
        environment,
        trust,
    };
    match text::read_file(path, 2 * MIB) {
        Ok(bytes) => reader.read(&Source::new("", text::decode(&bytes).text)),
        Err(ReadError::NotFound) => {}
        Err(error) => reader.config.problems.push(Problem::new(path, error)),
    }
    reader.config
}

struct Reader<'a> {
    config: Config,
    environment: &'a Environment,
    trust: Trust,
}

impl Reader<'_> {
    fn read(&mut self, source: &Source) {
        let line_of = |offset: usize| source.line_at(offset) + 1;
        let table = match DeTable::parse(&source.text) {
            Ok(table) => table.into_inner(),
            Err(error) => {
                return self.complain(
                    line_of(error.span().map_or(0, |span| span.start)),
                    error.message(),
                );
            }
        };
        for (key, value) in &table {
            let settings = match value.get_ref() {
                DeValue::Table(inner) => inner
                    .iter()
                    .map(|(name, value)| (&**key.get_ref(), name, value))
                    .collect(),
                _ => vec![("", key, value)],
            };
            for (section, key, value) in settings {
                let line = line_of(key.span().start);
                if let Err(message) = self.set(section, key.get_ref(), value.get_ref(), line) {
                    let dot = if section.is_empty() { "" } else { "." };
                    self.complain(
                        line,
                        &format!("`{section}{dot}{}` {message}", key.get_ref()),
                    );
                }
            }
        }
    }

    fn complain(&mut self, line: usize, message: &str) {
        self.config.problems.push(Problem::new(
            &self.config.path,
            format!("line {line}: {message}"),
        ));
    }

    fn set(
        &mut self,
        section: &str,
        key: &str,
        value: &DeValue,
        line: usize,
    ) -> Result<(), String> {
        let config = &mut self.config;
        match (section, key) {
            ("", "version") if number(value)? > VERSION => {
                return Err(format!(
                    "is newer than this skilltop, which reads version {VERSION}"
                ));
            }
            ("", "version") => {}
            ("", "ignore") => self.config.user_rules.ignored = self.globs(value)?,
            ("rules", id) => {
                let suggestion =
                    || Rule::nearest(id).map(|rule| format!("; did you mean `{}`?", rule.id()));
                let rule: Rule = id
                    .parse()
                    .map_err(|_| format!("is not a rule{}", suggestion().unwrap_or_default()))?;
                if self.trust == Trust::Project && rule.guards_security() {
                    return Err(
                        "guards security, so only your own config.toml can set its level".into(),
                    );
                }
                config
                    .user_rules
                    .levels
                    .insert(rule, choice(string(value)?)?);
            }
            ("conventions", name) => {
                config.user_rules.conventions.insert(
                    choice(name)?,
                    value.as_bool().ok_or("must be true or false")?,
                );
            }
            _ if self.trust == Trust::Project => {
                return Err(
                    "is ignored: a project's file may set only `rules`, `conventions` and `ignore`"
                        .into(),
                );
            }
            ("", "roots") => {
                config.roots = strings(value)?
                    .iter()
                    .map(|it| self.environment.expand(it.as_ref()))
                    .collect()
            }
            ("", "theme") => config.theme = choice(string(value)?)?,
            ("", "watch") => config.watch = choice(string(value)?)?,
            ("keys", action) => config.keys.push(Binding {
                action: action.to_owned(),
                keys: strings(value)?,
                line,
            }),
            ("review", "backend") => config.review.backend = Some(choice(string(value)?)?),
            ("review", "model") => config.review.model = Some(string(value)?.to_owned()),
            ("review", "url") => config.review.url = Some(string(value)?.to_owned()),
            ("review", "command") => config.review.command = Some(string(value)?.to_owned()),
            ("review", "timeout_seconds") => config.review.timeout_seconds = Some(number(value)?),
            ("review", "max_input_tokens") => config.review.max_input_tokens = Some(number(value)?),
            ("review", "max_output_tokens") => {
                config.review.max_output_tokens = Some(number(value)?)
            }
            _ => return Err("is not a setting".into()),
        }
        Ok(())
    }

    fn globs(&self, value: &DeValue) -> Result<globset::GlobSet, String> {
        let mut globs = GlobSetBuilder::new();
        for pattern in strings(value)? {
            let pattern = pattern.trim_start_matches("./").trim_end_matches('/');
            let pattern = match pattern.strip_prefix("~/") {
                Some(rest) => format!(
                    "{}/{rest}",
                    globset::escape(&self.environment.home.to_string_lossy())
                ),
                None if self.trust == Trust::User && !Path::new(pattern).is_absolute() => {
                    format!("**/{pattern}")
                }
                None => pattern.to_owned(),
            };
            globs.add(
                GlobBuilder::new(&pattern)
                    .literal_separator(true)
                    .build()
                    .map_err(|error| error.to_string())?,
            );
        }
        globs.build().map_err(|error| error.to_string())
    }
}

fn string<'a>(value: &'a DeValue) -> Result<&'a str, String> {
    value
        .as_str()
        .ok_or_else(|| "must be text in quotes".into())
}

/// A list of texts, or one text.
fn strings(value: &DeValue) -> Result<Vec<String>, String> {
    match value {
        DeValue::Array(items) => items
            .iter()
            .map(|item| string(item.get_ref()).map(str::to_owned))
            .collect(),
        other => Ok(vec![string(other)?.to_owned()]),
    }
}

fn number(value: &DeValue) -> Result<u64, String> {
    let parsed = value
        .as_integer()
        .and_then(|number| u32::from_str_radix(number.as_str(), number.radix()).ok());
    parsed
        .filter(|number| *number > 0)
        .map(u64::from)
        .ok_or_else(|| "must be a whole number above 0".into())
}

fn choice<T: FromStr + VariantNames>(name: &str) -> Result<T, String> {
    name.parse()
        .map_err(|_| format!("must be one of {}, not `{name}`", T::VARIANTS.join(", ")))
}
