//! The catalog's parse of a frontmatter, kept so that an audit need not parse it again.

use std::sync::Arc;

use super::parsed::Frontmatter;
use crate::text;

/// A flawless parse, and what tells whether a file still begins with the text that was parsed.
#[derive(Clone, Debug)]
pub struct KeptFrontmatter {
    parsed: Arc<Frontmatter>,
    fingerprint: String,
}

impl KeptFrontmatter {
    /// Keeps `parsed`, the frontmatter of `file_text`, unless later text could change how it reads.
    /// That is so if it has flaws, or if the file ends on its closing line.
    pub fn new(parsed: Frontmatter, file_text: &str) -> Option<Self> {
        let head = &file_text[..parsed.body_start];
        if !parsed.flaws.is_empty() || !head.ends_with('\n') {
            return None;
        }
        Some(Self {
            parsed: Arc::new(parsed),
            fingerprint: text::fingerprint([head]),
        })
    }

    /// The parse, if `file_text` has the same frontmatter. The file may have changed since.
    pub fn valid_for(&self, file_text: &str) -> Option<Arc<Frontmatter>> {
        let head = file_text.get(..self.parsed.body_start)?;
        let is_unchanged = text::fingerprint([head]) == self.fingerprint;
        is_unchanged.then(|| self.parsed.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keep(text: &str) -> Option<KeptFrontmatter> {
        KeptFrontmatter::new(Frontmatter::parse(text), text)
    }

    #[test]
    fn a_parse_is_used_again_only_for_the_same_frontmatter() {
        let kept = keep("---\nname: tea\n---\nOld.").unwrap();
        assert!(kept.valid_for("---\nname: tea\n---\nA new body.").is_some());
        assert!(kept.valid_for("---\nname: pot\n---\nOld.").is_none());
        assert!(kept.valid_for("---\n").is_none());
    }

    #[test]
    fn a_parse_that_later_text_could_change_is_not_kept() {
        assert!(keep("---\nname: tea\n\nNever closed.\n").is_none());
        assert!(keep("---\nname: tea\n---").is_none());
    }
}
