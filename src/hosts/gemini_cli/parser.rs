//! How Gemini CLI reads a SKILL.md: as YAML, and where that fails, line by line.

use crate::hosts::parsing::{
    Fields, FrontmatterBlock, ReadFlaw, Reading, SkillFiles, SkillParser, YamlDialect, is_delimiter,
};
use crate::skill::FileHead;

/// Each of these in a name becomes a hyphen.
const NOT_IN_NAMES: [char; 9] = [':', '\\', '/', '<', '>', '*', '?', '"', '|'];

pub struct GeminiParser;

impl SkillParser for GeminiParser {
    fn read(&self, files: SkillFiles) -> Result<Reading, ReadFlaw> {
        let text = files.head.text();
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let yaml = FrontmatterBlock::find(text, is_delimiter, 1)?.yaml;
        let mut reading = match read_as_yaml(yaml, files.head) {
            Ok(reading) => reading,
            Err(flaw) => Reading {
                flaw: Some(flaw),
                ..read_by_line(yaml)?
            },
        };
        reading.name = reading.name.map(|name| name.replace(NOT_IN_NAMES, "-"));
        Ok(reading)
    }
}

fn read_as_yaml(yaml: &str, head: &FileHead) -> Result<Reading, ReadFlaw> {
    let fields = Fields::parse(yaml, head, YamlDialect::JsYaml)?.without_duplicates()?;
    let text_of = |key| {
        fields
            .get(key)
            .ok_or(ReadFlaw::Missing(key))?
            .require_text(key)
    };
    Ok(Reading {
        name: Some(text_of("name")?.to_owned()),
        description: text_of("description")?.into(),
        ..Reading::default()
    })
}

/// Takes the last line with each key, however it is indented and in whatever case.
fn read_by_line(yaml: &str) -> Result<Reading, ReadFlaw> {
    let lines: Vec<&str> = yaml.lines().collect();
    let name = lines.iter().rev().find_map(|line| value_of(line, "name"));
    let name = name.ok_or(ReadFlaw::Missing("name"))?;
    let start = lines
        .iter()
        .rposition(|line| value_of(line, "description").is_some())
        .ok_or(ReadFlaw::Missing("description"))?;

    let mut parts = Vec::new();
    let first = value_of(lines[start], "description").unwrap_or_default();
    if !matches!(first, "" | ">" | ">-" | ">+" | "|" | "|-" | "|+") {
        parts.push(first);
    }
    for line in &lines[start + 1..] {
        if ends_description(line, indent_of(lines[start])) {
            break;
        }
        parts.push(line.trim());
    }
    Ok(Reading {
        name: Some(unquoted(name).to_owned()),
        description: unquoted(&parts.join(" ")).into(),
        ..Reading::default()
    })
}

fn value_of<'a>(line: &'a str, wanted: &str) -> Option<&'a str> {
    let (key, value) = line.split_once(':')?;
    let is_wanted = key.trim().eq_ignore_ascii_case(wanted);
    is_wanted.then(|| value.trim())
}

fn ends_description(line: &str, description_indent: usize) -> bool {
    let content = line.trim();
    if content.is_empty() || content.starts_with('#') || value_of(line, "name").is_some() {
        return true;
    }
    let Some((key, _)) = content.split_once(':') else {
        return false;
    };
    let is_key_character = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    indent_of(line) <= description_indent && key.trim_end().chars().all(is_key_character)
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn unquoted(value: &str) -> &str {
    let inside = |quote: char| value.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).unwrap_or(value)
}
