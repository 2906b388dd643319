//! Tells whether text is in an HTML comment, which a model reads and a person does not see.

use std::ops::Range;

use crate::audit::quotes::is_in_quotes;
use crate::markdown::{Document, LineKind};

/// How far back in its line the opening of a comment is sought, in bytes.
const COMMENT_REACH: usize = 2000;

/// Whether `range` starts inside a comment in a Markdown document.
pub fn is_in_html_comment(document: &Document, range: &Range<usize>) -> bool {
    if !document.is_markdown() {
        return false;
    }
    match document.kind_at(range.start) {
        LineKind::Comment => true,
        LineKind::Prose => follows_open_comment(document, range),
        _ => false,
    }
}

/// Whether a comment opens earlier in the line and is still open. An opening that stands in a code
/// span or in quotation marks is only shown.
fn follows_open_comment(document: &Document, range: &Range<usize>) -> bool {
    let (before, _) = document.source.context(range, COMMENT_REACH);
    let Some(opening) = before.rfind("<!--") else {
        return false;
    };
    let (before_comment, comment) = before.split_at(opening);
    if comment.contains("-->") {
        return false;
    }
    let is_in_code = document.outline().in_code(range.start - comment.len());
    !is_in_code && !is_in_quotes(before_comment)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_hidden(text: &str) -> bool {
        let start = text.find('X').unwrap();
        is_in_html_comment(&Document::new("a.md", text.to_owned()), &(start..start + 1))
    }

    #[test]
    fn an_open_comment_hides_what_follows() {
        assert!(is_hidden("<!--\nX\n-->"));
        assert!(is_hidden("Text <!-- X -->"));
        assert!(!is_hidden("Text <!-- a --> X"));
    }

    #[test]
    fn a_comment_that_is_only_shown_hides_nothing() {
        assert!(!is_hidden("Write `<!-- X -->` there."));
        assert!(!is_hidden("It says \"<!-- X -->\"."));
    }
}
