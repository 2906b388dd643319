//! Reads hosts' configuration. It remembers every path that it looked at, so that the watcher can follow them.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::config::Environment;
use crate::finding::Problem;
use crate::text::{self, MIB, ReadError};

const SIZE_LIMIT: u64 = 64 * MIB;

pub struct Reader<'a> {
    pub environment: &'a Environment,
    pub problems: Vec<Problem>,
    /// Paths whose appearance, change or removal matters.
    pub inputs: Vec<PathBuf>,
    /// Folders in which any change matters.
    pub listed: Vec<PathBuf>,
}

impl<'a> Reader<'a> {
    pub fn new(environment: &'a Environment) -> Self {
        Self {
            environment,
            problems: Vec::new(),
            inputs: Vec::new(),
            listed: Vec::new(),
        }
    }

    pub fn exists(&mut self, path: &Path) -> bool {
        self.inputs.push(path.to_owned());
        path.symlink_metadata().is_ok()
    }

    /// The paths in a folder, sorted.
    pub fn list(&mut self, folder: &Path) -> Vec<PathBuf> {
        self.inputs.push(folder.to_owned());
        let Ok(entries) = std::fs::read_dir(folder) else {
            return Vec::new();
        };
        self.listed.push(folder.to_owned());
        let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        paths.sort();
        paths
    }

    /// A JSON object, with or without comments. Null if the file is absent or bad, so that indexing it is safe.
    pub fn json(&mut self, path: &Path) -> Value {
        self.parse(path, |text| {
            serde_json::from_str(text).or_else(|strict| {
                let options = jsonc_parser::ParseOptions {
                    allow_loose_object_property_names: false,
                    ..Default::default()
                };
                // The lenient parser recurses, so it gets only what the strict one did not find too deep.
                let lenient = || jsonc_parser::parse_to_serde_value(text, &options).ok();
                let shallow = !strict.to_string().contains("recursion limit");
                shallow
                    .then(lenient)
                    .flatten()
                    .ok_or_else(|| format!("is not valid JSON: {strict}"))
            })
        })
    }

    pub fn toml(&mut self, path: &Path) -> Value {
        // The error's own display quotes the line, which may hold a secret.
        self.parse(path, |text| {
            toml::from_str(text).map_err(|error: toml::de::Error| {
                let before = text
                    .get(..error.span().map_or(0, |span| span.start))
                    .unwrap_or_default();
                format!(
                    "is not valid TOML: {} at line {}",
                    error.message(),
                    before.matches('\n').count() + 1
                )
            })
        })
    }

    fn parse(&mut self, path: &Path, parse: impl Fn(&str) -> Result<Value, String>) -> Value {
        self.inputs.push(path.to_owned());
        let parsed = match text::read_file(path, SIZE_LIMIT).map(|bytes| text::decode(&bytes).text)
        {
            Err(ReadError::NotFound) => return Value::Null,
            Err(error) => Err(error.to_string()),
            Ok(text) if text.trim().is_empty() => return Value::Null,
            Ok(text) => parse(&text).and_then(|it| {
                if it.is_object() {
                    Ok(it)
                } else {
                    Err("is not a JSON object".into())
                }
            }),
        };
        parsed.unwrap_or_else(|message| {
            self.complain(path, message);
            Value::Null
        })
    }

    pub fn complain(&mut self, path: &Path, message: impl ToString) {
        let problem = Problem::new(path, message);
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }
}

pub fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

pub fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        one => std::slice::from_ref(one),
    }
}

/// The texts of a list, or the one text.
pub fn texts(value: &Value) -> impl Iterator<Item = &str> {
    items(value).iter().filter_map(Value::as_str)
}

/// The `YYYY-MM-DD` of a timestamp.
pub fn date(value: &Value) -> Option<jiff::civil::Date> {
    value.as_str()?.get(..10)?.parse().ok()
}
