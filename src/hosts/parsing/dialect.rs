//! Where the YAML libraries that hosts use differ from skilltop's own, and so from each other.

use std::sync::Arc;

use super::flaw::ReadFlaw;
use crate::skill::FileHead;
use crate::skill::yaml::{self, YamlError, YamlTree, indent_open_values};

/// YAML 1.1, and so libyaml, ends a line at these too.
const OLDER_LINE_BREAKS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

/// A YAML library.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum YamlDialect {
    /// The one in the Bun runtime.
    Bun,
    JsYaml,
    /// serde_yaml, which is built on libyaml.
    SerdeYaml,
}

impl YamlDialect {
    /// Parses `text`, which starts on the second line of the file with this `head`.
    pub(super) fn parse(self, text: &str, head: &FileHead) -> Result<Arc<YamlTree>, ReadFlaw> {
        if self != Self::Bun
            && let Some(offset) = text.find(is_unprintable)
        {
            return Err(flaw_at(text, offset, "a control character is not allowed"));
        }
        if self == Self::SerdeYaml
            && let Some(offset) = text.find("\n\t")
            && !text[offset + 1..]
                .lines()
                .all(|line| line.trim().is_empty())
        {
            return Err(flaw_at(
                text,
                offset + 1,
                "a tab is not allowed as indentation",
            ));
        }
        if self == Self::SerdeYaml && text.contains(OLDER_LINE_BREAKS) {
            self.parse_anew(&text.replace(OLDER_LINE_BREAKS, "\n"))?;
        }
        if self == Self::Bun
            && let Some(offset) = yaml::unindented_continuation(text)
        {
            return Err(flaw_at(
                text,
                offset,
                "a quote or bracket is open, and this line is not indented",
            ));
        }
        let tree = match head.parse_of(text) {
            Some(tree) => tree,
            None => Arc::new(self.parse_anew(text)?),
        };
        if self == Self::JsYaml
            && let Some(offset) = tree.unknown_tag
        {
            return Err(flaw_at(text, offset, "`!` starts a tag that is not known"));
        }
        Ok(tree)
    }

    fn parse_anew(self, text: &str) -> Result<YamlTree, ReadFlaw> {
        let error = match parse_all(text) {
            Ok(tree) => return Ok(tree),
            Err(error) => error,
        };
        let tolerated = match self {
            Self::Bun => without_control_characters(text),
            Self::JsYaml => indent_open_values(&without_leading_tabs(text)),
            Self::SerdeYaml => indent_open_values(text),
        };
        parse_all(&tolerated).map_err(|_| flaw_at(text, error.offset(), &error.to_string()))
    }
}

fn parse_all(text: &str) -> Result<YamlTree, YamlError> {
    yaml::parse(text, 0..text.len())
}

fn flaw_at(text: &str, offset: usize, message: &str) -> ReadFlaw {
    const FIRST_LINE: usize = 2;
    let before = &text[..text.floor_char_boundary(offset.min(text.trim_end().len()))];
    ReadFlaw::Yaml {
        line: FIRST_LINE + before.matches('\n').count(),
        message: message.to_owned(),
    }
}

fn is_unprintable(c: char) -> bool {
    c.is_control() && !matches!(c, '\t' | '\n' | '\r' | '\u{85}')
}

/// Bun lets them pass. A blank keeps their place.
fn without_control_characters(text: &str) -> String {
    text.replace(is_unprintable, " ")
}

/// js-yaml passes over a tab at the start of a line, and does not count it as indentation.
fn without_leading_tabs(text: &str) -> String {
    let lines = text.split_inclusive('\n');
    lines.map(|line| line.trim_start_matches('\t')).collect()
}
