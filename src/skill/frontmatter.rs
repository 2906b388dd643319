//! Frontmatter as people really write it: read as YAML, and key by key when that fails.

use std::ops::Range;

use super::yaml::{self, YamlField, YamlNode, YamlValue};
use crate::text::Pattern;

const SIZE_LIMIT: usize = 64 * 1024;

#[derive(Debug, Default)]
pub struct Frontmatter {
    tree: yaml::YamlTree,
    // SHIM
    #[deprecated(note = "use fields()")]
    pub fields: Vec<YamlField>,
    pub flaws: Vec<FrontmatterFlaw>,
    /// Values in `[a, b]` or `{a: b}` style.
    // SHIM
    #[deprecated(note = "use flow_ranges()")]
    pub flow: Vec<Range<usize>>,
    pub has_anchor_or_tag: bool,
    /// The text between the two `---` lines.
    pub range: Range<usize>,
    pub body_start: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FrontmatterFlaw {
    Missing,
    /// Blank space comes before the opening `---`.
    Displaced(Range<usize>),
    Unclosed,
    TooLarge,
    NotAMap,
    DuplicateKey(Range<usize>),
    /// A value that only lacks quotes.
    Unquoted {
        key: String,
        value: Range<usize>,
    },
    Invalid(yaml::YamlError),
}

impl Frontmatter {
    pub fn parse(text: &str) -> Self {
        let mut frontmatter = Self::parse_fields(text);
        frontmatter.tree = frontmatter.flawless_tree().unwrap_or_default();
        frontmatter
    }

    /// The top-level keys, in the order in which they are written.
    pub fn fields(&self) -> &[YamlField] {
        &self.fields
    }

    /// Where each value in `[a, b]` or `{a: b}` style is.
    pub fn flow_ranges(&self) -> &[Range<usize>] {
        &self.flow
    }

    /// The parse of the whole of [`Self::range`], if it has keys and no flaws.
    pub fn tree_if_flawless(&self) -> Option<&yaml::YamlTree> {
        self.tree.root.as_ref().map(|_| &self.tree)
    }

    fn parse_fields(text: &str) -> Self {
        let mut frontmatter = Self::delimit(text);
        if frontmatter.range.len() > SIZE_LIMIT {
            frontmatter.flaws.push(FrontmatterFlaw::TooLarge);
            frontmatter.recover(
                text,
                frontmatter.range.start
                    ..text.floor_char_boundary(frontmatter.range.start + SIZE_LIMIT),
            );
            return frontmatter;
        }
        match yaml::parse(text, frontmatter.range.clone()) {
            Ok(tree) => {
                frontmatter.flaws.extend(
                    tree.duplicate_keys
                        .into_iter()
                        .map(FrontmatterFlaw::DuplicateKey),
                );
                (frontmatter.flow, frontmatter.has_anchor_or_tag) =
                    (tree.flow, tree.has_anchor_or_tag);
                match tree.root {
                    Some(YamlNode {
                        value: YamlValue::Map(fields),
                        ..
                    }) => frontmatter.fields = fields,
                    Some(other) if !other.is_null() => {
                        frontmatter.flaws.push(FrontmatterFlaw::NotAMap)
                    }
                    _ => {}
                }
            }
            Err(error) => {
                let flaws = frontmatter.recover(text, frontmatter.range.clone());
                let is_limit = !matches!(error, yaml::YamlError::Syntax { .. });
                frontmatter.flaws.extend(if is_limit || flaws.is_empty() {
                    vec![FrontmatterFlaw::Invalid(error)]
                } else {
                    flaws
                });
                frontmatter.flaws.extend(
                    yaml::duplicate_keys(&frontmatter.fields)
                        .into_iter()
                        .map(FrontmatterFlaw::DuplicateKey),
                );
            }
        }
        frontmatter
    }

    fn delimit(text: &str) -> Self {
        let opening = text.len() - text.trim_start().len();
        let mut lines = lines(text, opening..text.len());
        let Some((first, _)) = lines.next().filter(|(_, line)| line.trim_end() == "---") else {
            return Self {
                flaws: vec![FrontmatterFlaw::Missing],
                ..Self::default()
            };
        };
        let mut flaws = if opening > 0 {
            vec![FrontmatterFlaw::Displaced(0..opening)]
        } else {
            Vec::new()
        };
        let (end, body_start) = match lines.clone().find(|(_, line)| line.trim_end() == "---") {
            Some((closing, _)) => (closing.start, closing.end),
            None => {
                flaws.push(FrontmatterFlaw::Unclosed);
                let end = lines.find(|(_, line)| line.trim().is_empty() || line.starts_with('#'));
                end.map_or((text.len(), text.len()), |(line, _)| {
                    (line.start, line.start)
                })
            }
        };
        Self {
            flaws,
            range: first.end..end,
            body_start,
            ..Self::default()
        }
    }

    /// Parses each top-level key alone, and takes the raw text of those that fail. Returns what was wrong with them.
    fn recover(&mut self, text: &str, range: Range<usize>) -> Vec<FrontmatterFlaw> {
        static KEY: Pattern = Pattern::new(r"(?m)^([A-Za-z_][\w.-]*)[ \t]*:(?:[ \t]|$)");
        let keys: Vec<_> = KEY
            .groups(&text[range.clone()])
            .map(|key| range.start + key.start..range.start + key.end)
            .collect();
        let ends = keys
            .iter()
            .skip(1)
            .map(|next| next.start)
            .chain([range.end]);
        let mut flaws = Vec::new();
        for (key_range, end) in keys.iter().cloned().zip(ends) {
            match yaml::parse(text, key_range.start..end) {
                Ok(tree) => {
                    self.flow.extend(tree.flow);
                    flaws.extend(
                        tree.duplicate_keys
                            .into_iter()
                            .map(FrontmatterFlaw::DuplicateKey),
                    );
                    self.fields
                        .extend(tree.root.iter().flat_map(YamlNode::fields).cloned());
                }
                Err(error) => {
                    let (field, only_lacks_quotes) = raw_field(text, key_range, end);
                    flaws.push(match error {
                        yaml::YamlError::Syntax { .. } if only_lacks_quotes => {
                            FrontmatterFlaw::Unquoted {
                                key: field.key.clone(),
                                value: field.node.range.clone(),
                            }
                        }
                        error => FrontmatterFlaw::Invalid(error),
                    });
                    self.fields.push(field);
                }
            }
        }
        flaws
    }

    /// The last of duplicate keys wins, as in lenient loaders.
    pub fn field(&self, key: &str) -> Option<&YamlField> {
        self.fields.iter().rfind(|field| field.key == key)
    }

    /// The trimmed value of a key that holds text, unless it is blank.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.field(key).and_then(|field| filled_text(&field.node))
    }

    /// Like [`Self::text`], but a list or map gives its source: `[file]` was meant as text.
    pub fn as_written<'a>(&'a self, key: &str, source: &'a str) -> Option<&'a str> {
        let node = &self.field(key)?.node;
        if node.text().is_some() {
            filled_text(node)
        } else {
            source.get(node.range.clone())
        }
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        match self.text(key)?.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Some(true),
            "false" | "no" | "off" | "0" => Some(false),
            _ => None,
        }
    }

    pub fn metadata(&self, key: &str) -> Option<&str> {
        filled_text(
            &self
                .field("metadata")?
                .node
                .fields()
                .iter()
                .rfind(|field| field.key == key)?
                .node,
        )
    }

    /// A list, or text split at commas and blanks outside parentheses: `Bash(make test *)` is one tool.
    pub fn list(&self, key: &str) -> Vec<&str> {
        match self.field(key).map(|field| &field.node) {
            Some(YamlNode {
                value: YamlValue::List(items),
                ..
            }) => items.iter().filter_map(filled_text).collect(),
            node => {
                let mut depth = 0usize;
                let separates = |c: char| {
                    depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
                    depth == 0 && (c == ',' || c.is_whitespace())
                };
                node.and_then(filled_text)
                    .unwrap_or_default()
                    .split(separates)
                    .filter(|item| !item.is_empty())
                    .collect()
            }
        }
    }

    /// The parse again as a tree, if it was whole and without flaws.
    // SHIM
    #[deprecated(note = "use tree_if_flawless, which borrows")]
    pub fn flawless_tree(&self) -> Option<yaml::YamlTree> {
        (self.flaws.is_empty() && !self.fields.is_empty()).then(|| yaml::YamlTree {
            root: Some(YamlNode {
                value: YamlValue::Map(self.fields.clone()),
                range: self.range.clone(),
            }),
            flow: self.flow.clone(),
            has_anchor_or_tag: self.has_anchor_or_tag,
            duplicate_keys: Vec::new(),
        })
    }

    /// Whether the keys were read well enough for a missing one to be a defect of its own.
    pub fn is_complete(&self) -> bool {
        !self.flaws.iter().any(|flaw| {
            matches!(
                flaw,
                FrontmatterFlaw::Missing
                    | FrontmatterFlaw::Unclosed
                    | FrontmatterFlaw::TooLarge
                    | FrontmatterFlaw::NotAMap
                    | FrontmatterFlaw::Invalid(_)
            )
        })
    }
}

fn filled_text(node: &YamlNode) -> Option<&str> {
    node.text()
        .map(str::trim)
        .filter(|text| !text.is_empty() && !node.is_null())
}

/// Each line of `range` with its own range, newline included.
fn lines(text: &str, range: Range<usize>) -> impl Iterator<Item = (Range<usize>, &str)> + Clone {
    text[range.clone()]
        .split_inclusive('\n')
        .scan(range.start, |start, line| {
            *start += line.len();
            Some((*start - line.len()..*start, line))
        })
}

/// The field whose key is at `key_range`, read without YAML, and whether quotes around its value would repair it.
fn raw_field(text: &str, key_range: Range<usize>, end: usize) -> (YamlField, bool) {
    let after_key = text[key_range.end..end]
        .trim_start()
        .trim_start_matches(':');
    let is_block = after_key
        .trim_start_matches([' ', '\t'])
        .starts_with(['\n', '|', '>']);
    let start = end - after_key.trim_start().len();
    let mut value_lines = lines(text, start..end)
        .filter(|(line, it)| line.start == start || !(it.starts_with('#') || it.trim().is_empty()));
    let last = value_lines.by_ref().last();
    let range = start..last.map_or(start, |(line, it)| line.start + it.trim_end().len());
    let raw = &text[range.clone()];
    let indented = raw
        .lines()
        .skip(1)
        .all(|line| line.starts_with(' ') || line.is_empty());
    let inner = ['"', '\'']
        .iter()
        .find_map(|quote| raw.strip_prefix(*quote)?.strip_suffix(*quote));
    let content = if raw.starts_with(['|', '>']) {
        raw.split_once('\n').map_or(raw, |(_, rest)| rest)
    } else {
        inner.unwrap_or(raw)
    };
    let only_lacks_quotes = !is_block
        && indented
        && inner.is_none()
        && !raw.contains(|c: char| c.is_control() && c != '\n' && c != '\t');
    let node = YamlNode {
        value: YamlValue::Text(crate::text::one_line(content)),
        range,
    };
    (
        YamlField {
            key: text[key_range.clone()].to_owned(),
            key_range,
            node,
        },
        only_lacks_quotes,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(yaml: &str) -> Frontmatter {
        Frontmatter::parse(&format!("---\n{yaml}\n---\nbody\n"))
    }

    #[test]
    fn block_scalars_give_their_text() {
        for marker in [">", ">-", "|", "|-"] {
            let frontmatter = parse(&format!("description: {marker}\n  Boils\n  water."));
            assert_eq!(
                crate::text::one_line(frontmatter.text("description").unwrap()),
                "Boils water."
            );
            assert_eq!(frontmatter.flaws, []);
        }
    }

    #[test]
    fn one_bad_value_costs_no_other_key() {
        let frontmatter = parse(
            "name: kettle\ndescription: Boils. Modes: fast\nargument-hint: [a] [b]\nmetadata:\n  version: 1.10",
        );
        assert_eq!(frontmatter.text("description"), Some("Boils. Modes: fast"));
        assert_eq!(frontmatter.text("argument-hint"), Some("[a] [b]"));
        assert_eq!(frontmatter.metadata("version"), Some("1.10"));
        assert!(matches!(
            &frontmatter.flaws[..],
            [
                FrontmatterFlaw::Unquoted { .. },
                FrontmatterFlaw::Unquoted { .. }
            ]
        ));
    }

    #[test]
    fn tools_split_outside_parentheses() {
        assert_eq!(
            parse("allowed-tools: Bash(make test *), Read Grep").list("allowed-tools"),
            ["Bash(make test *)", "Read", "Grep"]
        );
    }

    #[test]
    fn limits_are_flaws() {
        let nested = parse(&format!("a: {}", "[".repeat(20_000)));
        assert!(
            matches!(
                nested.flaws[..],
                [FrontmatterFlaw::Invalid(yaml::YamlError::TooDeep { .. })]
            ),
            "{:?}",
            nested.flaws
        );
        let bomb = parse(&format!(
            "a: &a [{}]\nb: [{}]",
            "x,".repeat(100),
            "*a,".repeat(100)
        ));
        assert!(
            matches!(
                bomb.flaws[..],
                [FrontmatterFlaw::Invalid(
                    yaml::YamlError::TooManyAliases { .. }
                )]
            ),
            "{:?}",
            bomb.flaws
        );
    }
}
