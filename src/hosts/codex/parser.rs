//! How Codex reads a SKILL.md, and the policy in the skill's `agents/openai.yaml`.

use std::borrow::Cow;

use crate::hosts::parsing::{
    FieldValue, Fields, FrontmatterBlock, NameParts, ReadFlaw, Reading, Restriction, SkillFiles,
    SkillParser, YamlDialect,
};
use crate::skill::FileHead;
use crate::skill::spec::MAX_NAME_CHARS;
use crate::text::{self, Encoding};

const NOT_IMPLICIT: Restriction =
    Restriction::UserOnly("agents/openai.yaml has `allow_implicit_invocation: false`");

pub struct CodexParser;

impl SkillParser for CodexParser {
    fn read(&self, files: SkillFiles) -> Result<Reading, ReadFlaw> {
        let head = files.head;
        if head.encoding != Encoding::Utf8 || head.has_invalid_bytes {
            return Err(ReadFlaw::NotUtf8);
        }
        if head.has_bom {
            return Err(ReadFlaw::ByteOrderMark);
        }
        let yaml = FrontmatterBlock::find(head.text(), |line| line.trim() == "---", 0)?.yaml;
        let mut reading = read_fields(yaml, head)
            .or_else(|flaw| read_fields(&repaired(yaml, head), head).map_err(|_| flaw))?;

        let name = reading.name.as_deref().unwrap_or_default();
        if name.chars().count() > MAX_NAME_CHARS {
            return Err(ReadFlaw::TooLong {
                key: "name",
                limit: MAX_NAME_CHARS,
            });
        }
        if reading.description.is_empty() {
            return Err(ReadFlaw::Missing("description"));
        }
        reading.restriction = read_policy(files)?;
        Ok(reading)
    }

    fn side_file(&self) -> Option<&'static str> {
        Some("agents/openai.yaml")
    }

    fn call_name<'a>(&self, parts: NameParts<'a>) -> Option<Cow<'a, str>> {
        let name = parts.declared.unwrap_or(parts.folder);
        Some(match parts.plugin {
            Some(plugin) => Cow::Owned(format!("{plugin}:{name}")),
            None => Cow::Borrowed(name),
        })
    }
}

fn read_fields(yaml: &str, head: &FileHead) -> Result<Reading, ReadFlaw> {
    let fields = Fields::parse(yaml, head, YamlDialect::SerdeYaml)?;
    // It passes over the keys that it does not use, and so over their duplicates.
    for key in ["name", "description", "metadata"] {
        if fields.count(key) > 1 {
            return Err(ReadFlaw::DuplicateKey(key.to_owned()));
        }
    }
    match fields.get("metadata") {
        None | Some(FieldValue::Null | FieldValue::Map(_)) => {}
        Some(other) => return Err(other.wrong_type("metadata", "a map")),
    }
    let short_description = fields.get_nested("metadata", "short-description");
    one_line(short_description, "metadata.short-description")?;
    Ok(Reading {
        name: one_line(fields.get("name"), "name")?,
        description: one_line(fields.get("description"), "description")?
            .unwrap_or_default()
            .into(),
        ..Reading::default()
    })
}

/// Any scalar counts as text, and a blank one as absent.
fn one_line(value: Option<FieldValue>, key: &'static str) -> Result<Option<String>, ReadFlaw> {
    if let Some(value @ (FieldValue::List(_) | FieldValue::Map(_))) = value {
        return Err(value.wrong_type(key, "text"));
    }
    let line = text::one_line(value.and_then(FieldValue::scalar).unwrap_or_default());
    Ok((!line.is_empty()).then_some(line))
}

/// The second try: a value with a colon, or one that only looks like a list or a map, gets quotes.
fn repaired(yaml: &str, head: &FileHead) -> String {
    let mut repaired = String::new();
    let mut block_indent = None;
    for line in yaml.lines() {
        let indent = line.len() - line.trim_start_matches(' ').len();
        let is_in_block =
            block_indent.is_some_and(|outer| indent > outer || line.trim().is_empty());
        if is_in_block {
            repaired += line;
            repaired.push('\n');
            continue;
        }
        let (key, value) = line.split_once(": ").unwrap_or_default();
        let value = without_comment(value);
        block_indent = value.starts_with(['|', '>']).then_some(indent);
        if needs_quotes(value, head) {
            repaired += &format!("{key}: '{}'", value.replace('\'', "''"));
        } else {
            repaired += line;
        }
        repaired.push('\n');
    }
    repaired
}

fn without_comment(value: &str) -> &str {
    if value.starts_with('#') {
        return "";
    }
    value.split(" #").next().unwrap_or_default().trim()
}

fn needs_quotes(value: &str, head: &FileHead) -> bool {
    if value.starts_with(['|', '>', '\'', '"']) {
        return false;
    }
    let is_false_flow = value.starts_with(['[', '{', '@', '`'])
        && Fields::parse(value, head, YamlDialect::SerdeYaml).is_err();
    value.contains(": ") || is_false_flow
}

/// A file that Codex cannot parse has no effect at all.
fn read_policy(files: SkillFiles) -> Result<Option<Restriction>, ReadFlaw> {
    let Some(text) = files.side_file else {
        return Ok(None);
    };
    let Ok(fields) = Fields::parse(text, files.head, YamlDialect::SerdeYaml) else {
        return Ok(None);
    };
    if let Some(FieldValue::List(products)) = fields.get_nested("policy", "products") {
        let mut names = products.iter().filter_map(|product| product.text());
        if !products.is_empty() && !names.any(|name| name.eq_ignore_ascii_case("codex")) {
            return Err(ReadFlaw::OtherProduct);
        }
    }
    const KEY: &str = "allow_implicit_invocation";
    let allowed = fields.get_nested("policy", KEY);
    let is_forbidden = allowed.is_some_and(|value| value.require_flag(KEY) == Ok(false));
    Ok(is_forbidden.then_some(NOT_IMPLICIT))
}
