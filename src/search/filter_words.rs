//! The words that filters are written with, for completing one and for mending a mistyped one.

use strum::{EnumString, VariantNames};

use crate::catalog::Catalog;
use crate::finding::Rule;
use crate::hosts::hosts;
use crate::text;

/// How much of a mistyped value is compared and shown.
const MAX_VALUE_CHARS: usize = 40;

/// How alike a value and its mended form must be, from 0 to 1.
const MIN_LIKENESS: f64 = 0.5;

/// With more values than this, a message does not list them.
const MAX_LISTED_VALUES: usize = 14;

/// What stands before the colon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, strum::Display)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(super) enum FilterKey {
    Is,
    In,
    From,
    Format,
    Rule,
}

/// The values of `is:`.
#[derive(Clone, Copy, Debug, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum EntryCondition {
    Error,
    Warning,
    Changed,
    NameOnly,
    Duplicate,
    Drifted,
    Unused,
    Disabled,
    Shadowed,
    Refused,
    Archived,
    UserOnly,
    Conditional,
}

impl FilterKey {
    /// The key of `word` and what follows its colon, if it is a filter.
    pub(super) fn split(word: &str) -> Option<(Self, &str)> {
        let (key, value) = word.split_once(':')?;
        Some((key.strip_prefix('-').unwrap_or(key).parse().ok()?, value))
    }

    /// The values that it takes in any catalog.
    fn values(self) -> Vec<&'static str> {
        match self {
            Self::Is => EntryCondition::VARIANTS.to_vec(),
            Self::In => hosts()
                .iter()
                .filter(|host| !host.shared)
                .map(|host| host.short_name())
                .collect(),
            Self::From => vec!["user", "project", "plugin", "npx", "gh", "gstack"],
            Self::Format => vec!["prose", "tpmn", "directory", "unknown"],
            Self::Rule => Rule::all().map(|rule| rule.id()).collect(),
        }
    }
}

/// A filter has a value that it does not take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct FilterError {
    message: String,
    /// Whether more letters could still make it right.
    pub is_unfinished: bool,
}

impl FilterError {
    pub(super) fn new(key: FilterKey, value: &str) -> Self {
        let value = text::first_chars(value, MAX_VALUE_CHARS);
        let values = key.values();
        let likeness = |known: &&str| strsim::normalized_damerau_levenshtein(known, value);
        let begun = values
            .iter()
            .copied()
            .find(|known| known.starts_with(value));
        let nearest = values
            .iter()
            .copied()
            .max_by(|one, other| likeness(one).total_cmp(&likeness(other)));
        let meant = begun.or(nearest.filter(|nearest| likeness(nearest) >= MIN_LIKENESS));
        let advice = match meant {
            Some(meant) if !value.is_empty() => format!("did you mean {key}:{meant}?"),
            _ if values.len() > MAX_LISTED_VALUES => format!("try {key}:{}", values[0]),
            _ => format!("{key}: takes {}", values.join(" ")),
        };
        Self {
            message: format!("{key}:{} is no filter; {advice}", text::visible(value)),
            is_unfinished: begun.is_some(),
        }
    }
}

/// The ways to finish `word`, if it is a filter, each as the letters that it still lacks.
pub fn completions(word: &str, catalog: &Catalog) -> Vec<String> {
    let Some((key, value)) = FilterKey::split(word) else {
        return Vec::new();
    };
    let mut values: Vec<&str> = key.values();
    if key == FilterKey::From {
        values.extend(
            catalog
                .installation
                .plugins
                .iter()
                .map(|plugin| plugin.name.as_str()),
        );
    }
    let value = value.to_lowercase();
    let mut endings: Vec<String> = Vec::new();
    for ending in values.iter().filter_map(|known| known.strip_prefix(&value)) {
        if !ending.is_empty() && endings.iter().all(|known| known != ending) {
            endings.push(ending.to_owned());
        }
    }
    endings
}
