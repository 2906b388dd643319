//! Recognises a link that only shows what a link looks like, and so need not lead anywhere.

use crate::audit::quotes::is_in_quotes;
use crate::markdown::{Document, Link};
use crate::text::Pattern;

/// How many bytes of the line before a link are read.
const CONTEXT_BYTES: usize = 200;

/// Whether `link`, which is in `document`, is not meant to be followed.
pub fn is_illustration(document: &Document, link: &Link) -> bool {
    let (before, _) = document.source.context(&link.range, CONTEXT_BYTES);
    is_stock_target(&link.target)
        || introduces_example(before)
        || is_in_quotes(before)
        || ends_in_identifier(before)
}

/// Whether the target is one that writers make up, such as `foo.md` or `YYYY-MM-DD.md`.
fn is_stock_target(target: &str) -> bool {
    static STOCK_TARGET: Pattern = Pattern::new(concat!(
        r"(?i)^(?:\./)?(?:",
        r"(?:foo|bar|url|link|file|filename|path|page|image|img|x+|name|other)\.\w+",
        r"|(?:your|some)[\w-]*\.\w+",
        r"|(?:relative/)?path/\w+(?:\.\w+)?",
        r")$",
        r"|NNN|YYYY|XXX|(?-i:\b(?:ID|NAME|SLUG)\.\w+$)",
    ));
    STOCK_TARGET.is_match(target)
}

fn introduces_example(before: &str) -> bool {
    static FOR_EXAMPLE: Pattern =
        Pattern::new(r"(?i)(?:e\.g\.|for example|such as|like|example:|syntax:?|format:)[\s,:*]*$");
    FOR_EXAMPLE.is_match(before)
}

/// Code such as `handlers[0](a.b)` has the form of a link by chance.
fn ends_in_identifier(before: &str) -> bool {
    before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == ']')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_link_is_illustration(text: &str) -> bool {
        let document = Document::new("SKILL.md", text.to_owned());
        is_illustration(&document, &document.outline().links[0])
    }

    #[test]
    fn each_sign_of_an_illustration_is_enough() {
        for text in [
            "Read [it](foo.md).",
            "Link it, for example: [it](guide.md).",
            "Write \"see [it](guide.md)\".",
            "Call handlers[0](event.data).",
        ] {
            assert!(first_link_is_illustration(text), "{text}");
        }
        assert!(!first_link_is_illustration("Read [it](guide.md)."));
    }
}
