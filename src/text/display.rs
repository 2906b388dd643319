//! Text as it may reach a terminal: nothing invisible, and measured in cells.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Whether a character steers the terminal or hides text. Joiners are left alone: emoji and many scripts need them.
pub fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(
            c,
            '\u{061C}' | '\u{180E}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2028}'
                ..='\u{202E}'
        )
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{FEFF}' | '\u{E0000}'..='\u{E007F}')
}

/// One line of text with every hidden character drawn as a mark, and tabs as four spaces.
pub fn visible(text: &str) -> Cow<'_, str> {
    if !text.chars().any(is_hidden) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        match c {
            '\t' => shown.push_str("    "),
            '\0'..='\x1f' => shown.extend(char::from_u32(0x2400 + u32::from(c))),
            _ if is_hidden(c) => shown.push_str(&format!("‹U+{:04X}›", u32::from(c))),
            _ => shown.push(c),
        }
    }
    Cow::Owned(shown)
}

pub fn width(text: &str) -> usize {
    text.width()
}

/// Cuts text to `cells`, ending in an ellipsis if something was dropped.
pub fn truncate(text: &str, cells: usize) -> Cow<'_, str> {
    if text.width() <= cells {
        return Cow::Borrowed(text);
    }
    if cells == 0 {
        return Cow::Borrowed("");
    }
    Cow::Owned(format!("{}…", &text[..bytes_within(text, cells - 1)]))
}

/// Cuts or pads text to exactly `cells`.
pub fn pad(text: &str, cells: usize) -> String {
    let text = truncate(text, cells);
    format!("{text}{}", " ".repeat(cells.saturating_sub(text.width())))
}

fn bytes_within(text: &str, cells: usize) -> usize {
    let mut used = 0;
    let overflow = text.grapheme_indices(true).find(|(_, grapheme)| {
        used += grapheme.width();
        used > cells
    });
    overflow.map_or(text.len(), |(at, _)| at)
}

/// Breaks one line after blanks or slashes, and inside a word only when it cannot fit. The pieces add up to the whole text.
pub fn wrap(mut text: &str, cells: usize) -> Vec<&str> {
    let mut rows = Vec::new();
    loop {
        let fitting = bytes_within(text, cells);
        if fitting == text.len() {
            rows.push(text);
            return rows;
        }
        let indent = text.len() - text.trim_start().len();
        let last_blank = if text[fitting..].starts_with(' ') {
            Some(fitting)
        } else {
            text[..fitting].rfind(' ')
        };
        let end = match last_blank {
            Some(blank) if blank > indent => blank + 1,
            _ => text[..fitting]
                .rfind('/')
                .filter(|slash| *slash * 2 > fitting)
                .map_or(fitting, |slash| slash + 1)
                .max(text.ceil_char_boundary(1)),
        };
        rows.push(&text[..end]);
        text = &text[end..];
        if text.is_empty() {
            return rows;
        }
    }
}

/// A path for a command that the user may copy. A leading `~/` stays outside the quotes so that it still expands.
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
        assert_eq!(wrap("one two three", 7), ["one two ", "three"]);
        assert_eq!(wrap("日本語", 1), ["日", "本", "語"]);
    }

    #[test]
    fn a_copied_path_cannot_run_anything() {
        assert_eq!(shell_quote("~/a b/$(x)"), "~/'a b/$(x)'");
    }
}
