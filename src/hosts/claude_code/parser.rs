//! How Claude Code reads a SKILL.md. It refuses nothing, and falls back on the body's first line.

use std::borrow::Cow;

use crate::hosts::parsing::{
    FieldValue, Fields, NameParts, ReadFlaw, Reading, Restriction, SkillFiles, SkillParser,
    YamlDialect,
};
use crate::skill::FileHead;
use crate::text;

const MAX_FALLBACK_CHARS: usize = 100;
/// A value that has one of these is put in quotes when the frontmatter does not parse.
const NEEDS_QUOTES: [char; 13] = [
    '{', '}', '[', ']', '*', '&', '#', '!', '|', '>', '%', '@', '`',
];

static UNDESCRIBED_IN_PLUGIN: Restriction =
    Restriction::UserOnly("it is in a plugin, and has no description that can be read");

pub struct ClaudeParser;

impl SkillParser for ClaudeParser {
    fn read(&self, files: SkillFiles) -> Result<Reading, ReadFlaw> {
        let text = files.head.as_utf8();
        let (mut reading, body) = match split(&text) {
            Some((yaml, body)) => (read_frontmatter(yaml, files.head), body),
            None => (flawed(ReadFlaw::of_missing_block(&text)), text.as_ref()),
        };
        if reading.description.is_empty() {
            reading.description = first_line(body).into();
            reading.is_described_by_body = true;
        }
        Ok(reading)
    }

    fn names_by_frontmatter(&self) -> bool {
        false
    }

    fn call_name<'a>(&self, parts: NameParts<'a>) -> Option<Cow<'a, str>> {
        let Some(plugin) = parts.plugin else {
            return Some(Cow::Borrowed(parts.folder));
        };
        let is_replaced = |c: char| !c.is_ascii_alphanumeric() && !matches!(c, '_' | '-' | ':');
        let folder = parts.folder.replace(is_replaced, "-");
        Some(Cow::Owned(format!("{plugin}:{folder}")))
    }

    fn restriction<'a>(&self, reading: &'a Reading, is_in_plugin: bool) -> Option<&'a Restriction> {
        let is_undescribed = reading.is_described_by_body && reading.addition.is_none();
        match &reading.restriction {
            None | Some(Restriction::Paths(_)) if is_in_plugin => {
                is_undescribed.then_some(&UNDESCRIBED_IN_PLUGIN)
            }
            restriction => restriction.as_ref(),
        }
    }

    fn restricted_skills_hide_others(&self) -> bool {
        false
    }
}

/// The frontmatter and the body. Any three dashes end the frontmatter, even within a line.
fn split(text: &str) -> Option<(&str, &str)> {
    let (first_line, rest) = text.strip_prefix("---")?.split_once('\n')?;
    if !first_line.trim().is_empty() {
        return None;
    }
    rest.split_once("---")
}

fn flawed(flaw: ReadFlaw) -> Reading {
    Reading {
        flaw: Some(flaw),
        ..Reading::default()
    }
}

fn read_frontmatter(yaml: &str, head: &FileHead) -> Reading {
    let parsed = Fields::parse(yaml, head, YamlDialect::Bun)
        .or_else(|flaw| Fields::parse(&repaired(yaml), head, YamlDialect::Bun).map_err(|_| flaw));
    let mut reading = match parsed {
        Ok(fields) => read_fields(&fields),
        Err(flaw) => flawed(flaw),
    };
    if !yaml.is_empty() && !yaml.ends_with('\n') {
        reading.flaw = Some(ReadFlaw::EndsEarly);
    }
    reading
}

fn read_fields(fields: &Fields) -> Reading {
    let description = fields.get("description");
    let flaw = match description {
        Some(value @ (FieldValue::List(_) | FieldValue::Map(_))) => {
            Some(value.wrong_type("description", "text"))
        }
        _ => None,
    };
    let description = description.and_then(scalar_text).unwrap_or_default();
    let name = fields.get("name").and_then(scalar_text);
    Reading {
        name: name.map(|name| name.trim().to_owned()),
        description: description.trim().into(),
        is_described_by_body: false,
        addition: fields.get("when_to_use").and_then(joined_text),
        restriction: restriction_in(fields),
        flaw,
    }
}

fn restriction_in(fields: &Fields) -> Option<Restriction> {
    if is_true(fields, "disable-model-invocation") {
        let is_hidden = fields.count("user-invocable") > 0 && !is_true(fields, "user-invocable");
        if is_hidden {
            return Some(Restriction::Unstartable);
        }
        return Some(Restriction::MODEL_INVOCATION_DISABLED);
    }
    let globs: Vec<&str> = match fields.get("paths")? {
        FieldValue::Text(text) => vec![text.trim()],
        FieldValue::List(items) => items.iter().filter_map(|item| item.text()).collect(),
        _ => return None,
    };
    let matches_everything = globs.iter().all(|glob| matches!(*glob, "" | "**"));
    if matches_everything {
        return None;
    }
    let globs = globs.into_iter().map(str::to_owned).collect();
    Some(Restriction::Paths(globs))
}

fn is_true(fields: &Fields, key: &str) -> bool {
    let text = fields.get(key).and_then(FieldValue::scalar);
    let text = text.unwrap_or_default().trim().to_ascii_lowercase();
    matches!(text.as_str(), "true" | "yes" | "on" | "1")
}

/// A scalar as JavaScript prints it, so that `1.50` becomes `1.5`.
fn scalar_text(value: FieldValue) -> Option<String> {
    let written = value.scalar()?;
    if !matches!(value, FieldValue::Number(_)) {
        return Some(written.to_owned());
    }
    let number = match written.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok().map(f64::from),
        None => written.parse().ok(),
    };
    Some(number.map_or(written.to_owned(), |number| number.to_string()))
}

fn joined_text(value: FieldValue) -> Option<String> {
    let FieldValue::List(items) = value else {
        return scalar_text(value).filter(|text| !text.is_empty());
    };
    let items: Vec<&str> = items.iter().filter_map(|item| item.text()).collect();
    Some(items.join(","))
}

/// The second try: top-level values with special characters get quotes, and tabs become blanks.
fn repaired(yaml: &str) -> String {
    let mut repaired = String::new();
    for line in yaml.lines() {
        let unindented = line.trim_start_matches('\t');
        repaired += &"  ".repeat(line.len() - unindented.len());
        match value_to_quote(line) {
            Some((key, value)) => {
                let escaped = value.replace('\\', r"\\").replace('"', "\\\"");
                repaired += &format!("{key}: \"{escaped}\"");
            }
            None => repaired += unindented,
        }
        repaired.push('\n');
    }
    repaired
}

fn value_to_quote(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(": ")?;
    let value = value.trim();
    let is_key_character = |c: char| c.is_ascii_alphabetic() || c == '_' || c == '-';
    let is_simple_key = !key.is_empty() && key.chars().all(is_key_character);
    let is_quoted = ['"', '\'']
        .into_iter()
        .any(|quote| value.starts_with(quote) && value.ends_with(quote));
    let is_special = value.contains(NEEDS_QUOTES) || value.contains(": ") || value.starts_with(',');
    (is_simple_key && is_special && !is_quoted).then_some((key, value))
}

fn first_line(body: &str) -> String {
    let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}';
    let mut lines = body.split('\n').map(|line| line.trim_matches(is_blank));
    let line = lines.find(|line| !line.is_empty()).unwrap_or("Skill");
    let title = line.trim_start_matches('#');
    let line = if title.starts_with(' ') {
        title.trim_start()
    } else {
        line
    };
    if line.chars().count() <= MAX_FALLBACK_CHARS {
        return line.to_owned();
    }
    format!("{}...", text::first_chars(line, MAX_FALLBACK_CHARS - 3))
}
