//! How `skilltop search` ranks an entry: by plain substrings, ignoring case.

use serde::Serialize;

use crate::catalog::Entry;
use crate::{skill, text};

/// How well an entry matches a query. It is `exact` if the whole query is in its name or the first
/// line of its description, and `partial` if one word is in its name, description or opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Relevance {
    Exact,
    Partial,
    None,
}

/// How well `entry` matches `query`, as the user typed it. This may read its file.
pub fn relevance(entry: &Entry, query: &str) -> Relevance {
    let query = text::composed(query.trim()).to_lowercase();
    let name = entry.name.to_lowercase();
    let description = entry.own_description().to_lowercase();
    if name.contains(&query)
        || is_in_full_name(entry, &query)
        || is_in_first_line(&description, &query)
    {
        return Relevance::Exact;
    }
    let has_word = |text: &str| query.split_whitespace().any(|word| text.contains(word));
    if has_word(&name) || has_word(&description) {
        return Relevance::Partial;
    }
    if entry.has_source() && has_word(&skill::read_opening(&entry.path).to_lowercase()) {
        return Relevance::Partial;
    }
    Relevance::None
}

/// A plugin's prefix counts only for a query with a colon. Otherwise a plugin's name would match
/// every one of its skills.
fn is_in_full_name(entry: &Entry, query: &str) -> bool {
    query.contains(':') && entry.full_name().to_lowercase().contains(query)
}

fn is_in_first_line(description: &str, query: &str) -> bool {
    let first_line = description.lines().next();
    first_line.is_some_and(|line| line.contains(query))
}
