//! Reads a frontmatter that is not valid YAML as a whole, one top-level key at a time.
//!
//! The usual cause is a single value that lacks quotes, and that should cost no other key.

use std::ops::Range;

use super::flaw::FrontmatterFlaw;
use crate::skill::yaml::{self, YamlField, YamlNode, YamlTree, YamlValue};
use crate::text::{Pattern, one_line};

/// What could be read key by key.
#[derive(Default)]
pub(super) struct RecoveredFields {
    pub fields: Vec<YamlField>,
    /// The values that are written in the flow style.
    pub flow: Vec<Range<usize>>,
    /// What is wrong within single keys.
    pub flaws: Vec<FrontmatterFlaw>,
}

/// Parses each top-level key in `range` of `text` alone, and takes the raw text of those that fail.
pub(super) fn read_key_by_key(text: &str, range: Range<usize>) -> RecoveredFields {
    let keys = top_level_keys(text, &range);
    let mut recovered = RecoveredFields::default();
    for (index, key) in keys.iter().enumerate() {
        let end = keys.get(index + 1).map_or(range.end, |next| next.start);
        recovered.read_field(text, key.clone(), end);
    }
    recovered
}

fn top_level_keys(text: &str, range: &Range<usize>) -> Vec<Range<usize>> {
    // A name at the left margin, then a colon, then a blank or the end of the line.
    static KEY: Pattern = Pattern::new(r"(?m)^([A-Za-z_][\w.-]*)[ \t]*:(?:[ \t]|$)");
    KEY.groups(&text[range.clone()])
        .map(|key| range.start + key.start..range.start + key.end)
        .collect()
}

impl RecoveredFields {
    /// Reads the field whose key is at `key_range` and whose value runs up to the offset `end`.
    fn read_field(&mut self, text: &str, key_range: Range<usize>, end: usize) {
        let error = match yaml::parse(text, key_range.start..end) {
            Ok(tree) => return self.add_parsed(tree),
            Err(error) => error,
        };
        let key = text[key_range.clone()].to_owned();
        let value = RawValue::find(text, key_range.end..end);
        if error.is_syntax() && value.only_lacks_quotes() {
            self.flaws.push(FrontmatterFlaw::Unquoted {
                key: key.clone(),
                value: value.range.clone(),
            });
        } else {
            self.flaws.push(FrontmatterFlaw::Invalid(error));
        }
        let node = YamlNode {
            value: YamlValue::Text(one_line(value.meant_text())),
            range: value.range,
        };
        self.fields.push(YamlField {
            key,
            key_range,
            node,
        });
    }

    fn add_parsed(&mut self, tree: YamlTree) {
        self.flow.extend(tree.flow);
        for key in tree.duplicate_keys {
            self.flaws.push(FrontmatterFlaw::DuplicateKey(key));
        }
        if let Some(root) = tree.root {
            self.fields.extend_from_slice(root.fields());
        }
    }
}

/// The text of a value that YAML cannot read.
struct RawValue<'a> {
    written: &'a str,
    range: Range<usize>,
    /// Whether it begins with `|` or `>`, or on the line below its key.
    is_block: bool,
}

impl<'a> RawValue<'a> {
    /// Finds the value in `after_key`, which runs from the end of one key to the start of the next.
    fn find(text: &'a str, after_key: Range<usize>) -> Self {
        let after_colon = text[after_key.clone()].trim_start().trim_start_matches(':');
        let is_block = after_colon
            .trim_start_matches([' ', '\t'])
            .starts_with(['\n', '|', '>']);
        let from_value = after_colon.trim_start();
        let start = after_key.end - from_value.len();
        let written = without_trailing_comments(from_value);
        Self {
            written,
            range: start..start + written.len(),
            is_block,
        }
    }

    /// What the author most likely meant: the text without its quotes or its block's header.
    fn meant_text(&self) -> &'a str {
        if !self.written.starts_with(['|', '>']) {
            return self.inside_quotes().unwrap_or(self.written);
        }
        match self.written.split_once('\n') {
            Some((_header, block)) => block,
            None => self.written,
        }
    }

    fn inside_quotes(&self) -> Option<&'a str> {
        ['"', '\'']
            .into_iter()
            .find_map(|quote| self.written.strip_prefix(quote)?.strip_suffix(quote))
    }

    /// Whether putting it in quotes would make it valid.
    fn only_lacks_quotes(&self) -> bool {
        !self.is_block
            && self.inside_quotes().is_none()
            && self.are_later_lines_indented()
            && !self.has_control_character()
    }

    fn are_later_lines_indented(&self) -> bool {
        let mut later_lines = self.written.lines().skip(1);
        later_lines.all(|line| line.is_empty() || line.starts_with(' '))
    }

    fn has_control_character(&self) -> bool {
        self.written
            .contains(|c: char| c.is_control() && c != '\n' && c != '\t')
    }
}

/// Cuts off the blank lines and comments that stand between a value and the next key.
fn without_trailing_comments(value: &str) -> &str {
    let mut rest = value.trim_end();
    while let Some((earlier, last_line)) = rest.rsplit_once('\n')
        && last_line.starts_with('#')
    {
        rest = earlier.trim_end();
    }
    rest
}
