//! The ranking of `skilltop search`, and near names for when nothing matches.

use schemars::JsonSchema;
use serde::Serialize;

use crate::catalog::Entry;
use crate::text;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Relevance {
    Exact,
    Partial,
    None,
}

pub fn relevance(entry: &Entry, query: &str) -> Relevance {
    let query = text::composed(query.trim()).to_lowercase();
    let (name, description) = (
        entry.name.to_lowercase(),
        entry.summary.description.to_lowercase(),
    );
    let names_plugin = query.contains(':') && entry.full_name().to_lowercase().contains(&query);
    if name.contains(&query)
        || names_plugin
        || description
            .lines()
            .next()
            .is_some_and(|line| line.contains(&query))
    {
        return Relevance::Exact;
    }
    let texts = [name, description, entry.summary.opening.to_lowercase()];
    let is_partial = query
        .split_whitespace()
        .any(|word| texts.iter().any(|text| text.contains(word)));
    if is_partial {
        Relevance::Partial
    } else {
        Relevance::None
    }
}

/// Up to five names, those that hold the query first.
pub fn suggest<'a>(entries: impl IntoIterator<Item = &'a Entry>, query: &str) -> Vec<String> {
    let query = text::first_chars(query, 100).to_lowercase();
    let rank = |entry: &Entry| {
        let name = entry.name.to_lowercase();
        let likeness = |name: &str| strsim::normalized_damerau_levenshtein(name, &query);
        let likeness = name
            .split(['-', ':'])
            .map(|part| likeness(part) * 0.9)
            .fold(likeness(&name), f64::max);
        let holds = name.contains(&query) || name.len() >= 4 && query.contains(&name);
        let mut letters = name.chars();
        let is_abbreviated = query.len() >= 4
            && query.starts_with(crate::text::first_chars(&name, 1))
            && query
                .chars()
                .all(|wanted| letters.any(|letter| letter == wanted));
        (holds || likeness >= 0.6 || is_abbreviated).then(|| {
            (
                !holds,
                (1000.0 - likeness * 1000.0) as u32,
                entry.full_name().into_owned(),
            )
        })
    };
    let mut ranked: Vec<_> = entries.into_iter().filter_map(rank).collect();
    ranked.sort();
    ranked.dedup();
    ranked.into_iter().take(5).map(|(.., name)| name).collect()
}
