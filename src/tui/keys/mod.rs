//! What the user can ask for, and which keys ask for it.

mod action;
mod hint;
mod keymap;
mod keystroke;
mod text_field;
mod text_key;

pub use action::{BrowserAction, EditorAction, KeyAction, KeyMode, Movement, ReaderAction};
pub use hint::KeyHint;
pub use keymap::{ActionKeys, Keymap};
pub use text_field::{TextField, is_for_typing};
pub use text_key::{KeyTarget, move_in_line};
