//! How Copilot CLI reads a SKILL.md. It is the strictest host: it repairs nothing, and checks types.

use std::borrow::Cow;

use crate::hosts::parsing::{
    FieldValue, Fields, FrontmatterBlock, NameParts, ReadFlaw, Reading, Restriction, SkillFiles,
    SkillParser, YamlDialect, is_delimiter,
};
use crate::skill::spec::{MAX_DESCRIPTION_CHARS, MAX_NAME_CHARS};
use crate::text;

/// How many lines of the body stand in for a missing description.
const FALLBACK_LINES: usize = 3;

pub struct CopilotParser;

impl SkillParser for CopilotParser {
    fn read(&self, files: SkillFiles) -> Result<Reading, ReadFlaw> {
        let text = files.head.as_utf8();
        let block = match FrontmatterBlock::find(&text, is_delimiter, 0) {
            Err(ReadFlaw::NoFrontmatter) if files.is_command => FrontmatterBlock {
                yaml: "",
                body: &text,
            },
            found => found?,
        };
        let fields = Fields::parse(block.yaml, files.head, YamlDialect::SerdeYaml)?;
        let fields = fields.without_duplicates()?;

        let name = limited_text(&fields, "name", MAX_NAME_CHARS)?.map(str::trim);
        if name.is_some_and(|name| !is_valid_name(name)) {
            return Err(ReadFlaw::NameCharacters);
        }
        let description = limited_text(&fields, "description", MAX_DESCRIPTION_CHARS)?;
        check_other_types(&fields)?;
        let is_user_only = flag(&fields, "disable-model-invocation")?;
        Ok(Reading {
            name: name.map(str::to_owned),
            description: description.map_or_else(|| first_lines(block.body).into(), Into::into),
            is_described_by_body: description.is_none(),
            restriction: is_user_only.then_some(Restriction::MODEL_INVOCATION_DISABLED),
            ..Reading::default()
        })
    }

    fn call_name<'a>(&self, parts: NameParts<'a>) -> Option<Cow<'a, str>> {
        let name = parts.declared.unwrap_or(parts.folder);
        if !is_valid_name(name) {
            return None;
        }
        if name.contains(' ') {
            return Some(Cow::Owned(text::one_line(name).replace(' ', "-")));
        }
        Some(Cow::Borrowed(name))
    }
}

/// It measures text in UTF-16, in which an emoji counts twice.
fn limited_text<'a>(
    fields: &'a Fields,
    key: &'static str,
    limit: usize,
) -> Result<Option<&'a str>, ReadFlaw> {
    let Some(value) = fields.get(key) else {
        return Ok(None);
    };
    let text = value.require_text(key)?;
    let text = text.strip_suffix('\n').unwrap_or(text);
    if text.len() > limit && text.encode_utf16().count() > limit {
        return Err(ReadFlaw::TooLong { key, limit });
    }
    Ok(Some(text))
}

fn is_valid_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.: ".contains(c);
    name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.chars().all(is_allowed)
}

fn check_other_types(fields: &Fields) -> Result<(), ReadFlaw> {
    flag(fields, "user-invocable")?;
    match fields.get("argument-hint") {
        None | Some(FieldValue::Null | FieldValue::Text(_)) => {}
        Some(other) => return Err(other.wrong_type("argument-hint", "text, in quotes")),
    }
    let is_text = |item| matches!(fields.value_of(item), FieldValue::Text(_));
    match fields.get("allowed-tools") {
        None | Some(FieldValue::Text(_)) => Ok(()),
        Some(FieldValue::List(items)) if items.iter().all(is_text) => Ok(()),
        Some(other) => Err(other.wrong_type("allowed-tools", "text, or a list of only text")),
    }
}

fn flag(fields: &Fields, key: &'static str) -> Result<bool, ReadFlaw> {
    fields
        .get(key)
        .map_or(Ok(false), |value| value.require_flag(key))
}

fn first_lines(body: &str) -> String {
    let lines: Vec<&str> = body
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .take(FALLBACK_LINES)
        .collect();
    text::first_chars(&lines.join(" "), MAX_DESCRIPTION_CHARS).to_owned()
}
