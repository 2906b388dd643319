//! The text widget draws nothing for a control or bidi character, and drops some. So inside it each hidden character is
//! one from the last private-use plane, which takes a cell that the view then fills with a mark.

use crate::text;

const PLANE: u32 = 0x10_0000;
const TAGS: u32 = 0xE_0000;
/// No character has a surrogate's number, so the tags can go there.
const SURROGATES: u32 = 0xD800;

pub fn hide(text: &str) -> String {
    let stand_in = |c: char| match u32::from(c) {
        _ if c == '\n' || c == '\t' || !text::is_hidden(c) => None,
        code @ TAGS.. => char::from_u32(PLANE + SURROGATES + code - TAGS),
        code => char::from_u32(PLANE + code),
    };
    text.chars().map(|c| stand_in(c).unwrap_or(c)).collect()
}

fn original(c: char) -> Option<char> {
    let code = u32::from(c).checked_sub(PLANE)?;
    char::from_u32(code)
        .or_else(|| char::from_u32(code - SURROGATES + TAGS))
        .filter(|c| text::is_hidden(*c))
}

pub fn reveal(text: String) -> String {
    // The plane's characters are the only ones that begin with this byte.
    if text.as_bytes().contains(&0xF4) {
        text.chars().map(|c| original(c).unwrap_or(c)).collect()
    } else {
        text
    }
}

/// What to draw in a cell that holds a stand-in.
pub fn mark_for(cell: &str) -> Option<char> {
    let hidden = original(cell.chars().next()?)?;
    Some(
        char::from_u32(0x2400 + u32::from(hidden))
            .filter(|_| hidden < ' ')
            .unwrap_or('¤'),
    )
}
