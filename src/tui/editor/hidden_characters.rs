//! Makes control and bidirectional characters visible in the editor.
//!
//! The text widget draws nothing for these characters, and drops some of them. So inside the widget
//! each is replaced by a placeholder from Unicode's last private-use plane. A placeholder takes one
//! cell, which is then overdrawn with a mark.

use crate::text;

/// A placeholder is this far above the character that it stands for.
const PLACEHOLDER_PLANE: u32 = 0x10_0000;

/// The tag characters are too high for that. They are moved down to the numbers of the
/// surrogates first, which no character has.
const FIRST_TAG: u32 = 0xE_0000;
const FIRST_SURROGATE: u32 = 0xD800;

/// `text` as the widget should hold it.
pub fn with_placeholders(text: &str) -> String {
    text.chars()
        .map(|character| placeholder_for(character).unwrap_or(character))
        .collect()
}

/// The real text for what the widget holds.
pub fn without_placeholders(text: &str) -> String {
    text.chars()
        .map(|character| original_of(character).unwrap_or(character))
        .collect()
}

/// What to draw in a cell that holds a placeholder. It is `None` for any other cell.
pub fn mark_for(cell: &str) -> Option<char> {
    let hidden = original_of(cell.chars().next()?)?;
    Some(text::control_picture(hidden).unwrap_or('¤'))
}

fn placeholder_for(character: char) -> Option<char> {
    if character == '\n' || character == '\t' || !text::is_hidden(character) {
        return None;
    }
    let mut code = u32::from(character);
    if code >= FIRST_TAG {
        code = code - FIRST_TAG + FIRST_SURROGATE;
    }
    char::from_u32(PLACEHOLDER_PLANE + code)
}

fn original_of(placeholder: char) -> Option<char> {
    let code = u32::from(placeholder).checked_sub(PLACEHOLDER_PLANE)?;
    let original = match char::from_u32(code) {
        Some(character) => character,
        None => char::from_u32(code - FIRST_SURROGATE + FIRST_TAG)?,
    };
    text::is_hidden(original).then_some(original)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_characters_get_a_mark_and_come_back_unchanged() {
        let text = "a\t\x1b\u{202e}\u{e0041}\n";
        let held = with_placeholders(text);
        let marks: Vec<_> = held
            .chars()
            .map(|cell| mark_for(&cell.to_string()))
            .collect();
        assert_eq!(marks, [None, None, Some('␛'), Some('¤'), Some('¤'), None]);
        assert_eq!(without_placeholders(&held), text);
    }
}
