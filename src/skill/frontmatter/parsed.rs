//! A parsed frontmatter, and the ways to ask for its values.

use std::ops::Range;
use std::sync::Arc;

use super::flaw::FrontmatterFlaw;
use super::recovery::{RecoveredFields, read_key_by_key};
use crate::markdown::FrontmatterBounds;
use crate::skill::yaml::{self, YamlError, YamlField, YamlNode, YamlTree, YamlValue};

/// The keys of a file's frontmatter, and what is wrong with it. Ranges are of bytes in the file.
#[derive(Debug, Default, PartialEq)]
pub struct Frontmatter {
    /// The parse of the whole, or else a map of the keys that could be read one by one.
    tree: Arc<YamlTree>,
    pub flaws: Vec<FrontmatterFlaw>,
    /// The text between the two `---` lines.
    pub range: Range<usize>,
    /// Where the Markdown below it begins.
    pub body_start: usize,
}

impl Frontmatter {
    /// How many bytes of a frontmatter are read.
    pub const MAX_BYTES: usize = 64 * 1024;

    /// Parses the frontmatter at the start of `text`, which is a whole file.
    pub fn parse(text: &str) -> Self {
        let mut frontmatter = Self::default();
        let Some(bounds) = FrontmatterBounds::find(text) else {
            frontmatter.flaws.push(FrontmatterFlaw::Missing);
            return frontmatter;
        };
        frontmatter.set_bounds(bounds);
        if frontmatter.range.len() > Frontmatter::MAX_BYTES {
            frontmatter.read_oversized(text);
        } else {
            match yaml::parse(text, frontmatter.range.clone()) {
                Ok(tree) => frontmatter.set_tree(tree),
                Err(error) => frontmatter.read_invalid(text, error),
            }
        }
        frontmatter
    }

    fn set_bounds(&mut self, bounds: FrontmatterBounds) {
        if bounds.opening > 0 {
            self.flaws
                .push(FrontmatterFlaw::Displaced(0..bounds.opening));
        }
        if !bounds.is_closed {
            self.flaws.push(FrontmatterFlaw::Unclosed);
        }
        self.range = bounds.content;
        self.body_start = bounds.body_start;
    }

    fn set_tree(&mut self, tree: YamlTree) {
        self.add_duplicate_keys(&tree.duplicate_keys);
        if let Some(root) = &tree.root {
            let is_map = matches!(root.value, YamlValue::Map(_));
            if !is_map && !root.is_null() {
                self.flaws.push(FrontmatterFlaw::NotAMap);
            }
        }
        self.tree = Arc::new(tree);
    }

    /// Reads the keys up to the limit. Their flaws are dropped, since the cut may have caused them.
    fn read_oversized(&mut self, text: &str) {
        self.flaws.push(FrontmatterFlaw::TooLarge);
        let end = text.floor_char_boundary(self.range.start + Frontmatter::MAX_BYTES);
        let recovered = read_key_by_key(text, self.range.start..end);
        self.set_recovered(recovered);
    }

    /// Reads the keys of a frontmatter whose parse as a whole failed with `error`.
    fn read_invalid(&mut self, text: &str, error: YamlError) {
        let mut recovered = read_key_by_key(text, self.range.clone());
        // The flaws of single keys say more than the error of the whole, unless that is a limit.
        if error.is_syntax() && !recovered.flaws.is_empty() {
            self.flaws.append(&mut recovered.flaws);
        } else {
            self.flaws.push(FrontmatterFlaw::Invalid(error));
        }
        self.add_duplicate_keys(&yaml::duplicate_keys(&recovered.fields));
        self.set_recovered(recovered);
    }

    fn set_recovered(&mut self, recovered: RecoveredFields) {
        let tree = Arc::make_mut(&mut self.tree);
        tree.flow = recovered.flow;
        tree.root = Some(YamlNode {
            value: YamlValue::Map(recovered.fields),
            range: self.range.clone(),
        });
    }

    fn add_duplicate_keys(&mut self, keys: &[Range<usize>]) {
        let flaws = keys.iter().cloned().map(FrontmatterFlaw::DuplicateKey);
        self.flaws.extend(flaws);
    }

    /// Whether the keys were read well enough for a missing one to be a defect of its own.
    pub fn is_complete(&self) -> bool {
        !self.flaws.iter().any(FrontmatterFlaw::may_hide_keys)
    }

    /// The parse of the whole of [`Self::range`], if it has keys and no flaws.
    pub fn tree_if_flawless(&self) -> Option<&Arc<YamlTree>> {
        let is_flawless = self.flaws.is_empty() && !self.fields().is_empty();
        is_flawless.then_some(&self.tree)
    }

    /// Where each value in the style of `[a, b]` or `{a: b}` is.
    pub fn flow_ranges(&self) -> &[Range<usize>] {
        &self.tree.flow
    }

    /// The top-level keys, in the order in which they are written.
    pub fn fields(&self) -> &[YamlField] {
        match &self.tree.root {
            Some(root) => root.fields(),
            None => &[],
        }
    }

    /// The top-level key called `key`.
    pub fn field(&self, key: &str) -> Option<&YamlField> {
        yaml::find_field(self.fields(), key)
    }

    /// The trimmed value of a key that holds text, unless it is blank.
    pub fn text(&self, key: &str) -> Option<&str> {
        non_blank_text(&self.field(key)?.node)
    }

    /// Like [`Self::text`], but a list or a map gives what is written in `source`, the whole file.
    /// An author who writes `argument-hint: [file]` means text.
    pub fn as_written<'a>(&'a self, key: &str, source: &'a str) -> Option<&'a str> {
        let node = &self.field(key)?.node;
        match node.value {
            YamlValue::Plain(_) | YamlValue::Text(_) => non_blank_text(node),
            YamlValue::List(_) | YamlValue::Map(_) => source.get(node.range.clone()),
        }
    }

    /// The value of a key that is true or false, in any of the usual spellings.
    pub fn flag(&self, key: &str) -> Option<bool> {
        match self.text(key)?.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Some(true),
            "false" | "no" | "off" | "0" => Some(false),
            _ => None,
        }
    }

    /// Like [`Self::text`], for a key under `metadata`.
    pub fn metadata(&self, key: &str) -> Option<&str> {
        non_blank_text(self.field("metadata")?.node.get(key)?)
    }

    /// The items of a key that holds either a list or text with commas or blanks between its items.
    pub fn list(&self, key: &str) -> Vec<&str> {
        let Some(field) = self.field(key) else {
            return Vec::new();
        };
        match non_blank_text(&field.node) {
            Some(text) => split_outside_parentheses(text),
            None => field
                .node
                .items()
                .iter()
                .filter_map(non_blank_text)
                .collect(),
        }
    }
}

fn non_blank_text(node: &YamlNode) -> Option<&str> {
    let text = node.text()?.trim();
    if text.is_empty() || node.is_null() {
        return None;
    }
    Some(text)
}

/// Splits at commas and blanks, but not inside parentheses: `Bash(make test *)` is one item.
fn split_outside_parentheses(text: &str) -> Vec<&str> {
    let mut items = Vec::new();
    let mut item_start = 0;
    let mut depth = 0_usize;
    for (offset, c) in text.char_indices() {
        let is_separator = c == ',' || c.is_whitespace();
        if c == '(' {
            depth += 1;
        } else if c == ')' {
            depth = depth.saturating_sub(1);
        } else if is_separator && depth == 0 {
            items.push(&text[item_start..offset]);
            item_start = offset + c.len_utf8();
        }
    }
    items.push(&text[item_start..]);
    items.retain(|item| !item.is_empty());
    items
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::one_line;

    fn file_with(yaml: &str) -> String {
        format!("---\n{yaml}\n---\nbody\n")
    }

    fn parse(yaml: &str) -> Frontmatter {
        Frontmatter::parse(&file_with(yaml))
    }

    /// The error of a frontmatter whose only flaw is that its YAML is invalid.
    #[track_caller]
    fn sole_error(yaml: &str) -> YamlError {
        match &parse(yaml).flaws[..] {
            [FrontmatterFlaw::Invalid(error)] => error.clone(),
            flaws => panic!("unexpected flaws: {flaws:?}"),
        }
    }

    #[test]
    fn block_scalars_give_their_text() {
        for header in [">", ">-", "|", "|-"] {
            let frontmatter = parse(&format!("description: {header}\n  Boils\n  water."));
            let description = frontmatter.text("description").unwrap();
            assert_eq!(one_line(description), "Boils water.");
            assert_eq!(frontmatter.flaws, []);
        }
    }

    #[test]
    fn one_bad_value_costs_no_other_key() {
        let frontmatter = parse(concat!(
            "name: kettle\n",
            "description: Boils. Modes: fast\n",
            "argument-hint: [a] [b]\n",
            "metadata:\n",
            "  version: 1.10",
        ));
        assert_eq!(frontmatter.text("name"), Some("kettle"));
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
        assert!(frontmatter.is_complete());
        assert!(frontmatter.tree_if_flawless().is_none());
    }

    #[test]
    fn a_value_that_lacks_quotes_ends_before_the_comments_below_it() {
        let text = file_with("a: b: c\n  d \n\n# Comment\n\ne: f");
        let flaws = Frontmatter::parse(&text).flaws;
        let [FrontmatterFlaw::Unquoted { value, .. }] = &flaws[..] else {
            panic!("unexpected flaws: {flaws:?}");
        };
        assert_eq!(&text[value.clone()], "b: c\n  d");
    }

    #[test]
    fn quotes_are_not_advised_where_they_would_not_help() {
        for yaml in ["a: \"b\" \"c\"", "a: b: c\nd", "a:\n  b: c: d"] {
            assert!(sole_error(yaml).is_syntax(), "{yaml:?}");
        }
    }

    #[test]
    fn tools_split_outside_parentheses() {
        let frontmatter = parse("allowed-tools: Bash(make test *), Read Grep");
        let tools = frontmatter.list("allowed-tools");
        assert_eq!(tools, ["Bash(make test *)", "Read", "Grep"]);
    }

    #[test]
    fn deep_nesting_is_a_flaw() {
        let error = sole_error(&format!("a: {}", "[".repeat(20_000)));
        assert!(matches!(error, YamlError::TooDeep { .. }), "{error:?}");
    }

    #[test]
    fn aliases_that_multiply_are_a_flaw() {
        let (items, aliases) = ("x,".repeat(100), "*a,".repeat(100));
        let error = sole_error(&format!("a: &a [{items}]\nb: [{aliases}]"));
        assert!(
            matches!(error, YamlError::TooManyAliases { .. }),
            "{error:?}"
        );
    }

    #[test]
    fn an_oversized_frontmatter_still_gives_its_first_keys() {
        let frontmatter = parse(&format!(
            "name: kettle\na: {}",
            "x".repeat(Frontmatter::MAX_BYTES)
        ));
        assert_eq!(frontmatter.flaws, [FrontmatterFlaw::TooLarge]);
        assert_eq!(frontmatter.text("name"), Some("kettle"));
    }
}
