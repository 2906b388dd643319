//! Prepares text for a terminal, where nothing may be invisible and lengths are counted in cells.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Where Unicode's pictures of the ASCII control characters begin.
const CONTROL_PICTURES: u32 = 0x2400;

/// Whether a character steers the terminal or hides text. Joiners do not count, because emoji and
/// many scripts need them.
pub fn is_hidden(c: char) -> bool {
    c.is_control() || changes_direction(c) || takes_no_room(c)
}

fn changes_direction(c: char) -> bool {
    matches!(
        c,
        '\u{061C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}'
    )
}

/// Zero-width blanks, line and paragraph separators, invisible operators and tag characters.
fn takes_no_room(c: char) -> bool {
    matches!(
        c,
        '\u{180E}' | '\u{200B}' | '\u{FEFF}'
            | '\u{2028}' | '\u{2029}'
            | '\u{2060}'..='\u{2065}'
            | '\u{E0000}'..='\u{E007F}'
    )
}

/// One line of text with every hidden character drawn as a mark, and tabs as four blanks.
pub fn visible(text: &str) -> Cow<'_, str> {
    if !text.chars().any(is_hidden) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c == '\t' {
            shown.push_str("    ");
        } else if let Some(picture) = control_picture(c) {
            shown.push(picture);
        } else if is_hidden(c) {
            shown.push_str(&format!("‹U+{:04X}›", u32::from(c)));
        } else {
            shown.push(c);
        }
    }
    Cow::Owned(shown)
}

/// The picture of an ASCII control character, such as `␛`.
pub fn control_picture(c: char) -> Option<char> {
    if c < ' ' {
        char::from_u32(CONTROL_PICTURES + u32::from(c))
    } else {
        None
    }
}

/// How many terminal cells `text` takes.
pub fn width(text: &str) -> usize {
    text.width()
}

/// Cuts text to at most `cells`, ending in an ellipsis if something was dropped.
pub fn truncate(text: &str, cells: usize) -> Cow<'_, str> {
    if text.width() <= cells {
        return Cow::Borrowed(text);
    }
    if cells == 0 {
        return Cow::Borrowed("");
    }
    Cow::Owned(format!("{}…", first_cells(text, cells - 1)))
}

/// Cuts or pads text to exactly `cells`.
pub fn pad(text: &str, cells: usize) -> String {
    let text = truncate(text, cells);
    let padding = " ".repeat(cells.saturating_sub(text.width()));
    format!("{text}{padding}")
}

/// The longest start of `text` that fits in `cells` and ends on a whole grapheme.
fn first_cells(text: &str, cells: usize) -> &str {
    let mut used = 0;
    for (offset, grapheme) in text.grapheme_indices(true) {
        used += grapheme.width();
        if used > cells {
            return &text[..offset];
        }
    }
    text
}

/// Quotes a path for a command that the user may copy. A leading `~/` stays outside the quotes, so
/// that the shell still expands it.
pub fn shell_quote(path: &str) -> String {
    match path.strip_prefix("~/") {
        Some(rest) => format!("~/{}", shell_words::quote(rest)),
        None => shell_words::quote(path).into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_characters_become_marks() {
        assert_eq!(
            visible("a\x1b[2J\u{202e}\u{9b}\u{e0041}"),
            "a␛[2J‹U+202E›‹U+009B›‹U+E0041›"
        );
        assert_eq!(visible("👩\u{200d}💻"), "👩\u{200d}💻");
    }

    #[test]
    fn wide_characters_are_measured_in_cells() {
        assert_eq!(pad("日本語です", 6), "日本… ");
    }

    #[test]
    fn a_copied_path_cannot_run_anything() {
        assert_eq!(shell_quote("~/a b/$(x)"), "~/'a b/$(x)'");
    }
}
