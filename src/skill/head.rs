//! The start of a file, which the catalog keeps so that nothing has to read it again: each host's
//! parser takes it apart in its own way, and an audit reuses its frontmatter.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use super::frontmatter::Frontmatter;
use super::yaml::{YamlTree, unindented_continuation};
use crate::text::{Decoded, Encoding};

/// How much of the body is kept of an unusual file, in which hosts may look there for the end of
/// the frontmatter or for a description.
const UNUSUAL_BODY_BYTES: usize = 16 * 1024;

/// The frontmatter of a file and, if it is unusual, the start of the body. Nothing is masked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileHead {
    text: Box<str>,
    pub encoding: Encoding,
    pub has_bom: bool,
    pub has_invalid_bytes: bool,
    /// The parse, unless it has flaws or later text could change how it reads.
    frontmatter: KeptParse,
}

/// A parse that only saves time. Whether it is still there makes no difference between two heads.
#[derive(Debug, Default)]
struct KeptParse(Mutex<Option<Arc<Frontmatter>>>);

impl KeptParse {
    fn new(parse: Option<Arc<Frontmatter>>) -> Self {
        Self(Mutex::new(parse))
    }

    fn get(&self) -> Option<Arc<Frontmatter>> {
        self.0.lock().ok()?.clone()
    }
}

impl Clone for KeptParse {
    fn clone(&self) -> Self {
        Self::new(self.get())
    }
}

impl PartialEq for KeptParse {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl FileHead {
    /// `frontmatter` is the parse of `decoded`.
    pub fn new(decoded: &Decoded, frontmatter: Arc<Frontmatter>) -> Self {
        Self {
            encoding: decoded.encoding,
            has_bom: decoded.has_bom,
            has_invalid_bytes: decoded.invalid_at.is_some(),
            ..Self::of_text(&decoded.text, frontmatter)
        }
    }

    /// The head of a file that holds `text` as plain UTF-8.
    pub fn of_text(text: &str, frontmatter: Arc<Frontmatter>) -> Self {
        let top = &text[..frontmatter.body_start];
        let body_bytes = if Self::is_ordinary(text, &frontmatter) {
            0
        } else {
            UNUSUAL_BODY_BYTES
        };
        let end = text.floor_char_boundary(top.len() + body_bytes);
        let is_settled = frontmatter.flaws.is_empty() && top.ends_with('\n');
        Self {
            text: text[..end].into(),
            frontmatter: KeptParse::new(is_settled.then_some(frontmatter)),
            ..Self::default()
        }
    }

    /// Whether the `frontmatter` of `text` leaves hosts no room to differ on its description.
    pub fn is_ordinary(text: &str, frontmatter: &Frontmatter) -> bool {
        let tree = frontmatter.tree_if_flawless();
        let keys = &text[frontmatter.range.clone()];
        tree.is_some_and(|tree| !tree.has_anchor_or_tag)
            && frontmatter.text("description").is_some()
            && text[..frontmatter.body_start].ends_with("\n---\n")
            && !keys.contains("---")
            && unindented_continuation(keys).is_none()
    }

    /// Records that the file's lines end in a lone CR, which no host takes for the end of a line.
    pub(super) fn restore_carriage_returns(&mut self, text: &str) {
        let start = &text[..text.floor_char_boundary(UNUSUAL_BODY_BYTES)];
        self.text = start.replace('\n', "\r").into();
        self.release_parse();
    }

    /// Frees the parse. Whoever needs it after this parses the text again.
    pub fn release_parse(&self) {
        if let Ok(mut parse) = self.frontmatter.0.lock() {
            *parse = None;
        }
    }

    /// The text, decoded as its byte-order mark says, and without that mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text as a program gets it that takes every file for UTF-8.
    pub fn as_utf8(&self) -> Cow<'_, str> {
        let to_bytes = match self.encoding {
            Encoding::Utf8 => return Cow::Borrowed(&self.text),
            Encoding::Utf16Le => u16::to_le_bytes,
            Encoding::Utf16Be => u16::to_be_bytes,
        };
        let marked = format!("\u{feff}{}", self.text);
        let bytes: Vec<u8> = marked.encode_utf16().flat_map(to_bytes).collect();
        Cow::Owned(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// The parse of `yaml`, if that is this file's frontmatter and it has no flaws.
    pub fn parse_of(&self, yaml: &str) -> Option<Arc<YamlTree>> {
        let frontmatter = self.frontmatter.get()?;
        if self.text[frontmatter.range.clone()] != *yaml {
            return None;
        }
        frontmatter.tree_if_flawless().cloned()
    }

    /// The parse, if `file_text` has the same frontmatter. The file may have changed since.
    pub(super) fn frontmatter_for(&self, file_text: &str) -> Option<Arc<Frontmatter>> {
        let frontmatter = self.frontmatter.get()?;
        let is_unchanged = file_text.starts_with(&self.text[..frontmatter.body_start]);
        is_unchanged.then_some(frontmatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn head(text: &str) -> FileHead {
        FileHead::of_text(text, Arc::new(Frontmatter::parse(text)))
    }

    #[test]
    fn a_parse_is_used_again_only_for_the_same_frontmatter() {
        let head = head("---\nname: tea\n---\nOld.");
        assert!(head.frontmatter_for("---\nname: tea\n---\nNew.").is_some());
        assert!(head.frontmatter_for("---\nname: pot\n---\nOld.").is_none());
        assert!(head.frontmatter_for("---\n").is_none());
    }

    #[test]
    fn a_parse_that_later_text_could_change_is_not_kept() {
        for text in ["---\nname: tea\n\nNever closed.\n", "---\nname: tea\n---"] {
            assert!(head(text).frontmatter_for(text).is_none(), "{text:?}");
        }
    }

    #[test]
    fn only_an_unusual_file_keeps_its_body() {
        assert!(
            !head("---\ndescription: a\n---\nBody")
                .text()
                .contains("Body")
        );
        assert!(head("---\nname: a\n---\nBody").text().contains("Body"));
    }
}
