//! The keys of a frontmatter, with the types that a host's YAML library gives their values.

use std::sync::Arc;

use super::dialect::YamlDialect;
use super::flaw::ReadFlaw;
use crate::skill::FileHead;
use crate::skill::yaml::{YamlField, YamlNode, YamlTree, YamlValue, find_field};
use crate::text::Pattern;

static NUMBER: Pattern =
    Pattern::new(r"\A[-+]?(?:0x[0-9a-fA-F]+|0o[0-7]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\z");
static DATE: Pattern = Pattern::new(r"\A\d{4}-\d\d-\d\d(?:[Tt ]\d\d?:\d\d:\d\d\S*)?\z");

/// A parsed frontmatter.
pub struct Fields {
    tree: Arc<YamlTree>,
    dialect: YamlDialect,
}

/// A value with its type. A scalar keeps the text that it was written as.
#[derive(Clone, Copy)]
pub enum FieldValue<'a> {
    Null,
    Flag(&'a str),
    Number(&'a str),
    Date(&'a str),
    Text(&'a str),
    List(&'a [YamlNode]),
    Map(&'a [YamlField]),
}

impl Fields {
    /// Parses `yaml`, which a host has taken from the file with this `head`.
    pub fn parse(yaml: &str, head: &FileHead, dialect: YamlDialect) -> Result<Self, ReadFlaw> {
        let tree = dialect.parse(yaml, head)?;
        Ok(Self { tree, dialect })
    }

    /// The value of a top-level key. Of duplicates, the last counts.
    pub fn get(&self, key: &str) -> Option<FieldValue<'_>> {
        let root = self.tree.root.as_ref()?;
        let mut node = root.get(key);
        if node.is_none() && self.dialect != YamlDialect::SerdeYaml {
            node = root.get("<<")?.get(key);
        }
        Some(self.value_of(node?))
    }

    /// The value of `key` in the map under the top-level key `outer`.
    pub fn get_nested(&self, outer: &str, key: &str) -> Option<FieldValue<'_>> {
        match self.get(outer)? {
            FieldValue::Map(fields) => Some(self.value_of(&find_field(fields, key)?.node)),
            _ => None,
        }
    }

    /// How often a top-level key is written.
    pub fn count(&self, key: &str) -> usize {
        let fields = self.tree.root.iter().flat_map(YamlNode::fields);
        fields.filter(|field| field.key == key).count()
    }

    /// Fails if any map, however deep, has a key twice.
    pub fn without_duplicates(self) -> Result<Self, ReadFlaw> {
        if self.tree.duplicate_keys.is_empty() {
            return Ok(self);
        }
        let key = self.tree.root.as_ref().and_then(duplicate_key);
        Err(ReadFlaw::DuplicateKey(key.unwrap_or_default().to_owned()))
    }

    pub fn value_of<'n>(&self, node: &'n YamlNode) -> FieldValue<'n> {
        match &node.value {
            YamlValue::Plain(_) if node.is_null() => FieldValue::Null,
            YamlValue::Plain(text) => self.plain_value(text),
            YamlValue::Text(text) => FieldValue::Text(text),
            YamlValue::List(items) => FieldValue::List(items),
            YamlValue::Map(fields) => FieldValue::Map(fields),
        }
    }

    fn plain_value<'n>(&self, text: &'n str) -> FieldValue<'n> {
        if matches!(text, "true" | "True" | "TRUE" | "false" | "False" | "FALSE") {
            FieldValue::Flag(text)
        } else if text.starts_with(char::is_alphabetic) {
            FieldValue::Text(text)
        } else if NUMBER.is_match(text) {
            FieldValue::Number(text)
        } else if self.dialect == YamlDialect::JsYaml && DATE.is_match(text) {
            FieldValue::Date(text)
        } else {
            FieldValue::Text(text)
        }
    }
}

impl<'a> FieldValue<'a> {
    /// The text of any scalar but null.
    pub fn scalar(self) -> Option<&'a str> {
        match self {
            Self::Flag(text) | Self::Number(text) | Self::Date(text) | Self::Text(text) => {
                Some(text)
            }
            Self::Null | Self::List(_) | Self::Map(_) => None,
        }
    }

    /// The text, for a host that takes no other type under `key`.
    pub fn require_text(self, key: &'static str) -> Result<&'a str, ReadFlaw> {
        match self {
            Self::Text(text) => Ok(text),
            _ => Err(self.wrong_type(key, "text")),
        }
    }

    /// The truth value, for a host that takes no other type under `key`.
    pub fn require_flag(self, key: &'static str) -> Result<bool, ReadFlaw> {
        match self {
            Self::Flag(text) => Ok(text.eq_ignore_ascii_case("true")),
            _ => Err(self.wrong_type(key, "true or false, without quotes")),
        }
    }

    pub fn wrong_type(self, key: &'static str, wanted: &'static str) -> ReadFlaw {
        let found = match self {
            Self::Null => "empty",
            Self::Flag(_) => "true or false",
            Self::Number(_) => "a number",
            Self::Date(_) => "a date",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
            Self::Map(_) => "a map",
        };
        ReadFlaw::WrongType { key, found, wanted }
    }
}

fn duplicate_key(node: &YamlNode) -> Option<&str> {
    let mut seen = rustc_hash::FxHashSet::default();
    for field in node.fields() {
        let is_new = seen.insert(&field.key);
        if !is_new {
            return Some(&field.key);
        }
    }
    node.children().find_map(duplicate_key)
}
