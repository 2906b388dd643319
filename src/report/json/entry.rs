//! An entry of the catalog, as `list`, `search` and `show` print it.

use std::borrow::Cow;

use serde::Serialize;

use crate::catalog::{Catalog, Entry, Kind, Scope};
use crate::report::listing::{self, ListedEntry};
use crate::search::{MatchField, MatchLine, Relevance};
use crate::skill::BodyFormat;

/// A skill, command, agent, MCP server or built-in.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Entry"))]
pub struct JsonEntry<'a> {
    name: &'a str,
    kind: Kind,
    scope: Scope,
    plugin: Option<&'a str>,
    enabled: bool,
    /// The real path of the file, or of the folder if it has no SKILL.md.
    path: Option<Cow<'a, str>>,
    /// Each way that it is reached.
    paths: Vec<Cow<'a, str>>,
    /// In a list, the first 200 characters.
    description: &'a str,
    format: BodyFormat,
    /// `active` or `archived`.
    location: &'static str,
    has_scripts: bool,
    has_references: bool,
    relevance: Relevance,
    /// The skill whose folder holds this one.
    pack: Option<String>,
    /// Only from `find`. It is up to 1 for a match in the text, and up to 4 for one in the name.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f32>,
    /// Only from `find`.
    #[serde(skip_serializing_if = "Option::is_none")]
    r#match: Option<JsonMatch>,
}

/// The line that shows best why an entry matches.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Match"))]
struct JsonMatch {
    field: MatchField,
    /// From the entry's folder. This and `line` are null for a name or a description.
    file: Option<String>,
    line: Option<usize>,
    text: String,
    /// The words of `text` that match.
    words: Vec<String>,
}

impl JsonMatch {
    fn new(found: &MatchLine) -> Self {
        let (file, line) = found.place.clone().unzip();
        let words = found
            .marks
            .iter()
            .map(|mark| found.text[mark.clone()].to_owned());
        Self {
            field: found.field,
            file,
            line,
            text: found.text.clone(),
            words: words.collect(),
        }
    }
}

impl<'a> JsonEntry<'a> {
    /// The entry as a card has it: with its whole description, and no relevance.
    pub fn new(entry: &'a Entry) -> Self {
        Self {
            name: &entry.name,
            kind: entry.kind(),
            scope: entry.scope,
            plugin: entry.plugin().map(|plugin| plugin.name.as_str()),
            enabled: entry.enabled,
            path: own_path(entry),
            paths: paths_to(entry),
            description: &entry.summary.description,
            format: entry.format(),
            location: listing::location_label(entry),
            has_scripts: entry.has_scripts,
            has_references: entry.has_references,
            relevance: Relevance::None,
            pack: entry.pack(),
            score: None,
            r#match: None,
        }
    }

    /// The entry as a list has it.
    pub fn listed(listed: &ListedEntry<'a>) -> Self {
        Self {
            description: listing::short_description(listed.entry),
            relevance: listed.relevance,
            score: listed.found.as_ref().map(|found| found.score),
            r#match: listed
                .found
                .as_ref()
                .map(|found| JsonMatch::new(&found.line)),
            ..Self::new(listed.entry)
        }
    }
}

/// A built-in is part of its host, and has no file.
fn own_path(entry: &Entry) -> Option<Cow<'_, str>> {
    if entry.kind() == Kind::Builtin {
        return None;
    }
    Some(entry.path.to_string_lossy())
}

/// The path of each route to the entry, or its own path if it has no route.
fn paths_to(entry: &Entry) -> Vec<Cow<'_, str>> {
    if entry.routes.is_empty() {
        return own_path(entry).into_iter().collect();
    }
    let routes = entry.routes.iter();
    let mut paths: Vec<_> = routes.map(|route| route.path.to_string_lossy()).collect();
    paths.dedup();
    paths
}

/// The paths that git's ignore rules kept out of `catalog`.
pub fn ignored_paths(catalog: &Catalog) -> Vec<Cow<'_, str>> {
    let ignored = catalog.ignored.iter();
    ignored.map(|found| found.path.to_string_lossy()).collect()
}
