//! What a key means wherever text is typed: in the editor, the find bar and the search box.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui_textarea::CursorMove;

/// What the keys go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyTarget {
    /// The panes, where each letter is a command.
    Commands,
    /// A dialog, with the letters of those answers that give up text.
    Dialog(&'static [char]),
    SearchBox,
    /// The editor's text or its find bar.
    Editor,
}

/// The move along a line that `key` makes, if it makes one.
///
/// macOS terminals send Ctrl-A and Ctrl-E for Cmd with the arrows, and Alt-B and Alt-F for Option.
pub fn move_in_line(key: KeyEvent) -> Option<CursorMove> {
    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    let alt = key.modifiers.contains(KeyModifiers::ALT);
    match key.code {
        KeyCode::Left if control || alt => Some(CursorMove::WordBack),
        KeyCode::Right if control || alt => Some(CursorMove::WordForward),
        KeyCode::Left => Some(CursorMove::Back),
        KeyCode::Right => Some(CursorMove::Forward),
        KeyCode::Home => Some(CursorMove::Head),
        KeyCode::End => Some(CursorMove::End),
        KeyCode::Char('a' | 'A') if control && !alt => Some(CursorMove::Head),
        KeyCode::Char('e' | 'E') if control != alt => Some(CursorMove::End),
        KeyCode::Char('b' | 'B') if alt && !control => Some(CursorMove::WordBack),
        KeyCode::Char('f' | 'F') if alt && !control => Some(CursorMove::WordForward),
        _ => None,
    }
}
