//! The tree that YAML is parsed into. Every range is of bytes in the whole file.

use std::ops::Range;

use rustc_hash::FxHashSet;

/// A parsed document, and the features in it that strict parsers refuse.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct YamlTree {
    /// `None` if the document is empty.
    pub root: Option<YamlNode>,
    /// Each outermost value that is written in the flow style, as `[a, b]` or `{a: b}`.
    pub flow: Vec<Range<usize>>,
    pub has_anchor_or_tag: bool,
    /// Where the first value is whose tag is not one of YAML's own, such as `!beta`.
    pub unknown_tag: Option<usize>,
    /// Each key that repeats an earlier one of its map.
    pub duplicate_keys: Vec<Range<usize>>,
}

/// A value, and where it is written.
#[derive(Clone, Debug, PartialEq)]
pub struct YamlNode {
    pub value: YamlValue,
    pub range: Range<usize>,
}

/// A YAML value. Scalars stay text, so that the version `1.10` does not become the number 1.1.
#[derive(Clone, Debug, PartialEq)]
pub enum YamlValue {
    /// A scalar without quotes, which a host may read as a number, a boolean or null.
    Plain(String),
    /// A scalar in quotes or in a block, which is always text.
    Text(String),
    List(Vec<YamlNode>),
    Map(Vec<YamlField>),
}

/// One key of a map, with its value.
#[derive(Clone, Debug, PartialEq)]
pub struct YamlField {
    /// The key, or nothing if it is itself a list or a map.
    pub key: String,
    pub key_range: Range<usize>,
    pub node: YamlNode,
}

impl YamlNode {
    /// Its text, if it is a scalar.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            YamlValue::Plain(text) | YamlValue::Text(text) => Some(text),
            YamlValue::List(_) | YamlValue::Map(_) => None,
        }
    }

    /// Its fields. There are none unless it is a map.
    pub fn fields(&self) -> &[YamlField] {
        match &self.value {
            YamlValue::Map(fields) => fields,
            _ => &[],
        }
    }

    /// The value under `key`, if it is a map that has one.
    pub fn get(&self, key: &str) -> Option<&Self> {
        Some(&find_field(self.fields(), key)?.node)
    }

    /// The text under `key`, if that holds a scalar.
    pub fn get_text(&self, key: &str) -> Option<&str> {
        self.get(key)?.text()
    }

    /// Its items. There are none unless it is a list.
    pub fn items(&self) -> &[YamlNode] {
        match &self.value {
            YamlValue::List(items) => items,
            _ => &[],
        }
    }

    /// The items of a list, or the values of a map.
    pub fn children(&self) -> impl Iterator<Item = &YamlNode> {
        let values = self.fields().iter().map(|field| &field.node);
        self.items().iter().chain(values)
    }

    /// Whether it is absent, or one of YAML's spellings of null.
    pub fn is_null(&self) -> bool {
        match &self.value {
            YamlValue::Plain(text) => matches!(text.as_str(), "" | "~" | "null" | "Null" | "NULL"),
            _ => false,
        }
    }

    /// How many nodes it is made of, itself included.
    pub(super) fn node_count(&self) -> usize {
        1 + self.children().map(Self::node_count).sum::<usize>()
    }

    /// How many levels of nodes lie below it.
    pub(super) fn height(&self) -> usize {
        let heights = self.children().map(|child| child.height() + 1);
        heights.max().unwrap_or(0)
    }
}

/// The field called `key`. The last of duplicate keys wins, as it does in the parsers that allow
/// them.
pub fn find_field<'a>(fields: &'a [YamlField], key: &str) -> Option<&'a YamlField> {
    fields.iter().rfind(|field| field.key == key)
}

/// Where each key is that repeats an earlier one among `fields`.
pub fn duplicate_keys(fields: &[YamlField]) -> Vec<Range<usize>> {
    let mut seen = FxHashSet::default();
    let mut duplicates = Vec::new();
    for field in fields {
        let is_new = seen.insert(&field.key);
        if !is_new {
            duplicates.push(field.key_range.clone());
        }
    }
    duplicates
}
