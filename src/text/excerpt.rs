//! Quotes the part of a line that a finding is about.

use std::ops::Range;

use super::mask::{MASKING_MARGIN, mask};

/// How many bytes of a line are shown.
const WINDOW: usize = 240;
/// How many of them come before the marked text, if the line is too long to show whole.
const LEAD: usize = 100;

/// Part of one line, with secrets masked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt {
    pub text: String,
    /// The bytes of `text` that the finding is about.
    pub mark: Range<usize>,
}

impl Excerpt {
    /// The part of the text that the finding is about.
    pub fn marked(&self) -> &str {
        &self.text[self.mark.clone()]
    }

    /// Whether an excerpt may show only a part of the text that it marks.
    pub fn may_cut(marked: &str) -> bool {
        marked.len() > WINDOW - LEAD || marked.contains('\n')
    }

    /// A window on `line` around the bytes `marked`, which may run past the line's end.
    pub(super) fn of_line(line: &str, marked: Range<usize>) -> Self {
        let start = if line.len() <= WINDOW {
            0
        } else {
            line.floor_char_boundary(marked.start.saturating_sub(LEAD))
        };
        let end = line.floor_char_boundary(start + WINDOW);
        let opening = if start > 0 { "…" } else { "" };
        let closing = if end < line.len() { "…" } else { "" };
        let window = masked_window(line, start..end);
        let text = format!("{opening}{}{closing}", window.trim_end());

        let offset_in_text = |offset: usize| {
            text.floor_char_boundary(offset.clamp(start, end) - start + opening.len())
        };
        let mark = offset_in_text(marked.start)..offset_in_text(marked.end);
        Self { text, mark }
    }
}

fn masked_window(line: &str, window: Range<usize>) -> String {
    let start = line.floor_char_boundary(window.start.saturating_sub(MASKING_MARGIN));
    let end = line.floor_char_boundary(window.end + MASKING_MARGIN);
    mask(&line[start..end])[window.start - start..window.end - start].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_that_cuts_a_key_still_masks_it() {
        let line = format!(
            "ghp_{} {} here {}",
            "k7".repeat(18),
            "x".repeat(80),
            "y ".repeat(200)
        );
        let start = line.find("here").unwrap();
        let excerpt = Excerpt::of_line(&line, start..start + 4);
        assert_eq!(&excerpt.text[excerpt.mark], "here");
        assert!(excerpt.text.starts_with("…***"), "{}", excerpt.text);
    }
}
