//! Finds the `---` lines that set a frontmatter apart from the Markdown below it.

use std::ops::Range;

use crate::text::Pattern;

/// Where the frontmatter of a text begins and ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FrontmatterBounds {
    /// Where the opening `---` is. Only blank space comes before it.
    pub opening: usize,
    /// The text between the two `---` lines.
    pub content: Range<usize>,
    /// Where the Markdown begins.
    pub body_start: usize,
    /// Whether there is a closing `---`. Without one, the frontmatter is taken to end at its first
    /// blank line or heading.
    pub is_closed: bool,
}

impl FrontmatterBounds {
    /// Returns `None` unless the first line of `text` that is not blank is `---`.
    pub fn find(text: &str) -> Option<Self> {
        let opening = text.len() - text.trim_start().len();
        let first_line = text[opening..].split_inclusive('\n').next()?;
        if !is_delimiter(first_line) {
            return None;
        }
        let start = opening + first_line.len();
        if let Some(closing) = find_line(text, start, is_delimiter) {
            return Some(Self {
                opening,
                content: start..closing.start,
                body_start: closing.end,
                is_closed: true,
            });
        }
        let end = find_line(text, start, looks_like_body).map_or(text.len(), |line| line.start);
        Some(Self {
            opening,
            content: start..end,
            body_start: end,
            is_closed: false,
        })
    }
}

/// Where the Markdown begins in a file that need not have a frontmatter. There an opening `---`
/// may be a horizontal rule, so only a closed block that starts with a key counts.
pub(super) fn body_start(text: &str) -> usize {
    static OPENS_WITH_KEY: Pattern = Pattern::new(r"\A---[ \t]*\n[\w-]+:");
    match FrontmatterBounds::find(text) {
        Some(bounds) if bounds.is_closed && OPENS_WITH_KEY.is_match(text) => bounds.body_start,
        _ => 0,
    }
}

fn is_delimiter(line: &str) -> bool {
    line.trim_end() == "---"
}

fn looks_like_body(line: &str) -> bool {
    line.trim().is_empty() || line.starts_with('#')
}

/// The first wanted line at or after the offset `from`, with its newline.
fn find_line(text: &str, from: usize, is_wanted: fn(&str) -> bool) -> Option<Range<usize>> {
    let mut start = from;
    for line in text[from..].split_inclusive('\n') {
        let end = start + line.len();
        if is_wanted(line) {
            return Some(start..end);
        }
        start = end;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_space_may_come_before_and_after_a_delimiter() {
        let text = "\n--- \na: b\n---\t\nbody";
        let bounds = FrontmatterBounds::find(text).unwrap();
        assert_eq!(bounds.opening, 1);
        assert_eq!(&text[bounds.content], "a: b\n");
        assert_eq!(&text[bounds.body_start..], "body");
        assert!(bounds.is_closed);
    }

    #[test]
    fn an_unclosed_frontmatter_ends_where_the_body_seems_to_begin() {
        for text in ["---\na: b\n\nbody", "---\na: b\n# Title", "---\na: b\n"] {
            let bounds = FrontmatterBounds::find(text).unwrap();
            assert_eq!(&text[bounds.content], "a: b\n");
            assert!(!bounds.is_closed);
        }
    }

    #[test]
    fn a_horizontal_rule_opens_no_optional_frontmatter() {
        assert_eq!(body_start("---\na: b\n---\nbody"), 13);
        assert_eq!(body_start("---\nSome words.\n---\nbody"), 0);
        assert_eq!(body_start("---\na: b\n\nbody"), 0);
    }
}
