//! How OpenCode reads a SKILL.md.

use crate::hosts::parsing::{
    Fields, ReadFlaw, Reading, Restriction, SkillFiles, SkillParser, YamlDialect,
};
use crate::skill::FileHead;
use crate::text::Pattern;

const UNDESCRIBED: Restriction = Restriction::UserOnly("it has no description");

static GAP_BEFORE_SECOND_KEY: Pattern =
    Pattern::new(r#"(?m)^[\w-]+: +(?:\[[^\]\n]*\]|\{[^}\n]*\}|"[^"\n]*"|'[^'\n]*')( +)[^#\s].*: "#);

pub struct OpenCodeParser;

impl SkillParser for OpenCodeParser {
    fn read(&self, files: SkillFiles) -> Result<Reading, ReadFlaw> {
        let head = files.head;
        let text = head.as_utf8();
        let yaml = frontmatter_of(&text).ok_or_else(|| ReadFlaw::of_missing_block(&text))?;
        let fields = match parse(yaml, head) {
            Ok(fields) => fields,
            Err(_) if !text.contains("\n---") => return Err(ReadFlaw::Unclosed),
            // The repair looks for the opening at the very first byte.
            Err(flaw) if head.has_bom || !text.starts_with("---\n") => return Err(flaw),
            Err(flaw) => parse(&repaired(yaml), head).map_err(|_| flaw)?,
        };

        let name = fields.get("name").ok_or(ReadFlaw::Missing("name"))?;
        let mut reading = Reading {
            name: Some(name.require_text("name")?.to_owned()),
            ..Reading::default()
        };
        match fields.get("description") {
            Some(value) => reading.description = value.require_text("description")?.into(),
            None => reading.restriction = Some(UNDESCRIBED),
        }
        Ok(reading)
    }
}

/// The first line may name the language. Any line that starts with `---` closes the frontmatter,
/// and so does the end of the file.
fn frontmatter_of(text: &str) -> Option<&str> {
    let (language, rest) = text.strip_prefix("---")?.split_once('\n')?;
    if !matches!(language.trim(), "" | "yaml" | "yml") {
        return None;
    }
    if rest.starts_with("---") {
        return Some("");
    }
    Some(rest.find("\n---").map_or(rest, |end| &rest[..=end]))
}

fn parse(yaml: &str, head: &FileHead) -> Result<Fields, ReadFlaw> {
    let parse_as_is = |yaml: &str| Fields::parse(yaml, head, YamlDialect::JsYaml);
    parse_as_is(yaml)
        .or_else(|flaw| parse_as_is(&with_a_key_on_each_line(yaml)).map_err(|_| flaw))?
        .without_duplicates()
}

/// Its version of js-yaml lets another key follow a closed quote or bracket on the same line.
fn with_a_key_on_each_line(yaml: &str) -> String {
    let mut parted = yaml.to_owned();
    let gaps: Vec<_> = GAP_BEFORE_SECOND_KEY.groups(yaml).collect();
    for gap in gaps.into_iter().rev() {
        parted.replace_range(gap, "\n");
    }
    parted
}

/// The second try: each top-level value that holds a colon becomes a block of text.
fn repaired(yaml: &str) -> String {
    let mut repaired = String::new();
    for line in yaml.lines() {
        match value_with_colon(line) {
            Some((key, value)) => repaired += &format!("{key}: |-\n  {value}"),
            None => repaired += line,
        }
        repaired.push('\n');
    }
    repaired
}

fn value_with_colon(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let (key, value) = (key.trim_end(), value.trim());
    let is_key_character = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let is_simple_key = !key.is_empty() && key.chars().all(is_key_character);
    let is_quoted = value.starts_with(['"', '\'']);
    (is_simple_key && !is_quoted && value.contains(':')).then_some((key, value))
}
