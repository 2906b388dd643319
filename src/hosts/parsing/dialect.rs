//! Where the YAML libraries that hosts use differ from skilltop's own, and so from each other.

use std::borrow::Cow;

use super::flaw::ReadFlaw;
use crate::skill::FileHead;
use crate::skill::yaml::{self, YamlError, YamlTree};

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
    pub(super) fn parse<'a>(
        self,
        text: &str,
        head: &'a FileHead,
    ) -> Result<Cow<'a, YamlTree>, ReadFlaw> {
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
        let tree = match head.parse_of(text) {
            Some(tree) => Cow::Borrowed(tree),
            None => Cow::Owned(self.parse_anew(text)?),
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

/// Indents the lines that go on with a value in quotes or brackets. The standard wants them
/// indented, and the older libraries do not mind.
fn indent_open_values(text: &str) -> String {
    let mut indented = String::new();
    let mut open: Option<(char, usize)> = None;
    for line in text.split_inclusive('\n') {
        if let Some((closer, indent)) = open {
            indented += &" ".repeat(indent + 1);
            if line.trim_end().ends_with(closer) {
                open = None;
            }
        } else if let Some(closer) = awaited_closer(line) {
            open = Some((closer, line.len() - line.trim_start().len()));
        }
        indented += line;
    }
    indented
}

/// The quote or bracket that the value on this line opens, and does not close.
fn awaited_closer(line: &str) -> Option<char> {
    let (_, value) = line.split_once(": ")?;
    let mut characters = value.trim().chars();
    let closer = match characters.next()? {
        '[' => ']',
        '{' => '}',
        quote @ ('"' | '\'') => quote,
        _ => return None,
    };
    (!characters.as_str().contains(closer)).then_some(closer)
}
