//! Reads hosts' configuration files, and remembers every path that it looked at so that the
//! watcher can follow them.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::config::Environment;
use crate::finding::Problem;
use crate::skill::is_finder_file;
use crate::text::{self, MIB, ReadError};

const SIZE_LIMIT: u64 = 64 * MIB;

/// The one way in which adapters touch the disk.
///
/// Each file and folder is read only once, so an adapter may ask for the same one in each of its
/// methods. A bad file is recorded as a problem and read as empty.
pub struct ConfigReader<'a> {
    pub environment: &'a Environment,
    pub problems: Vec<Problem>,
    pub inputs: ConfigInputs,
    parsed_files: FxHashMap<PathBuf, Rc<Value>>,
    /// The JSON files that only the lenient parser took.
    lenient_files: Vec<PathBuf>,
    listed_folders: FxHashMap<PathBuf, Vec<PathBuf>>,
}

/// What a reader's answers depend on.
#[derive(Debug, Default)]
pub struct ConfigInputs {
    /// Paths whose appearance, change or removal matters.
    pub paths: Vec<PathBuf>,
    /// Folders in which any change matters.
    pub folders: Vec<PathBuf>,
}

/// Why a configuration file was not used. Each message is written to follow the file's name.
#[derive(Debug, thiserror::Error)]
enum ConfigFileError {
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error("is not valid JSON: {0}")]
    Json(#[from] serde_json::Error),
    /// The parser's own error is not kept, because it quotes the line, which may hold a secret.
    #[error("is not valid TOML: {message} at line {line}")]
    Toml { message: String, line: usize },
    #[error("is not a JSON object")]
    NotAnObject,
}

type Parsed = Result<Value, ConfigFileError>;

impl<'a> ConfigReader<'a> {
    pub fn new(environment: &'a Environment) -> Self {
        Self {
            environment,
            problems: Vec::new(),
            inputs: ConfigInputs::default(),
            parsed_files: FxHashMap::default(),
            lenient_files: Vec::new(),
            listed_folders: FxHashMap::default(),
        }
    }

    /// Whether anything is at `path`, be it only a broken link.
    pub fn exists(&mut self, path: &Path) -> bool {
        self.watch(path);
        path.symlink_metadata().is_ok()
    }

    /// The paths in a folder, sorted. A folder that cannot be read has none.
    pub fn list(&mut self, folder: &Path) -> Vec<PathBuf> {
        if let Some(paths) = self.listed_folders.get(folder) {
            return paths.clone();
        }
        self.watch(folder);
        let mut paths = Vec::new();
        if let Ok(children) = std::fs::read_dir(folder) {
            self.watch_contents(folder);
            paths.extend(children.flatten().map(|child| child.path()));
            paths.retain(|path| !is_finder_file(path));
            paths.sort();
        }
        self.listed_folders.insert(folder.to_owned(), paths.clone());
        paths
    }

    /// The object in a JSON file, which may have comments. It is null if the file is absent or
    /// bad, so indexing it is always safe.
    pub fn json(&mut self, path: &Path) -> Rc<Value> {
        let mut is_lenient = false;
        let value = self.parsed(path, |text| parse_json(text, &mut is_lenient));
        if is_lenient {
            self.lenient_files.push(path.to_owned());
        }
        value
    }

    /// Whether a JSON file is absent, or free of comments and trailing commas.
    pub fn is_strict_json(&mut self, path: &Path) -> bool {
        self.json(path);
        !self.lenient_files.iter().any(|file| file == path)
    }

    /// Like [`Self::json`], for a TOML file.
    pub fn toml(&mut self, path: &Path) -> Rc<Value> {
        self.parsed(path, parse_toml)
    }

    /// Records a problem if `value`, which is under `key` in `file`, is there and is not of the
    /// known form. A later version of its host may have changed that.
    pub fn expect_form(
        &mut self,
        file: &Path,
        key: &str,
        value: &Value,
        is_known: fn(&Value) -> bool,
    ) {
        if !value.is_null() && !is_known(value) {
            self.report(
                file,
                format!("has `{key}` in a form that is not known, so that was not read"),
            );
        }
    }

    /// Records that the appearance, change or removal of `path` matters.
    pub fn watch(&mut self, path: &Path) {
        self.inputs.paths.push(path.to_owned());
    }

    /// Records that any change in `folder` matters.
    pub fn watch_contents(&mut self, folder: &Path) {
        self.inputs.folders.push(folder.to_owned());
    }

    /// Records a problem, unless the same one is already known.
    pub fn report(&mut self, path: &Path, message: impl ToString) {
        let problem = Problem::new(path, message);
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    fn parsed(&mut self, path: &Path, parse: impl FnOnce(&str) -> Parsed) -> Rc<Value> {
        if let Some(value) = self.parsed_files.get(path) {
            return Rc::clone(value);
        }
        self.watch(path);
        let value = match read_object(path, parse) {
            Ok(value) => Rc::new(value),
            Err(error) => {
                self.report(path, error);
                Rc::new(Value::Null)
            }
        };
        self.parsed_files.insert(path.to_owned(), Rc::clone(&value));
        value
    }
}

/// The object that a file holds, or null if the file is absent or blank.
fn read_object(path: &Path, parse: impl FnOnce(&str) -> Parsed) -> Parsed {
    let text = match text::read_file(path, SIZE_LIMIT) {
        Ok(bytes) => text::decode(&bytes).text,
        Err(ReadError::NotFound) => return Ok(Value::Null),
        Err(error) => return Err(error.into()),
    };
    if text.trim().is_empty() {
        return Ok(Value::Null);
    }
    let value = parse(&text)?;
    if !value.is_object() {
        return Err(ConfigFileError::NotAnObject);
    }
    Ok(value)
}

/// Parses strict JSON, or else JSON with comments and trailing commas.
fn parse_json(text: &str, is_lenient: &mut bool) -> Parsed {
    let strict_error = match serde_json::from_str(text) {
        Ok(value) => return Ok(value),
        Err(error) => error,
    };
    // The lenient parser recurses, so it must not get what was too deep for the strict one.
    if is_too_deep(&strict_error) {
        return Err(strict_error.into());
    }
    let options = jsonc_parser::ParseOptions {
        allow_loose_object_property_names: false,
        ..Default::default()
    };
    let value = jsonc_parser::parse_to_serde_value(text, &options).map_err(|_| strict_error)?;
    *is_lenient = true;
    Ok(value)
}

/// serde_json keeps its error codes private, so this one can be told only by its message.
fn is_too_deep(error: &serde_json::Error) -> bool {
    error.to_string().contains("recursion limit")
}

fn parse_toml(text: &str) -> Parsed {
    toml::from_str(text).map_err(|error: toml::de::Error| {
        let offset = error.span().map_or(0, |span| span.start);
        let before = text.get(..offset).unwrap_or_default();
        ConfigFileError::Toml {
            message: error.message().to_owned(),
            line: before.matches('\n').count() + 1,
        }
    })
}
