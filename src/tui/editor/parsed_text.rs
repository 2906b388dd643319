//! What is worked out from the editor's text on the thread that draws.

use crate::markdown::Document;
use crate::report::Tone;
use crate::skill::Frontmatter;
use crate::tui::highlight::markdown_tones;

/// The text with its parse and its colours.
pub struct ParsedText {
    pub document: Document,
    /// One tone for each byte.
    pub tones: Vec<Tone>,
    /// The length of the frontmatter's description, which is shown against its limit.
    pub description_chars: usize,
}

impl ParsedText {
    pub fn new(file_name: &str, text: &str) -> Self {
        let document = Document::new(file_name, text.to_owned());
        let frontmatter = Frontmatter::parse(text);
        let description = frontmatter.text("description").unwrap_or_default();
        Self {
            tones: markdown_tones(&document),
            description_chars: description.chars().count(),
            document,
        }
    }

    /// Parses `text` unless it is what was parsed last.
    pub fn update(&mut self, text: &str) {
        if self.document.text() != text {
            *self = Self::new(self.document.name(), text);
        }
    }
}
