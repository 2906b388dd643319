//! What the user can ask for, and which keys ask for it.

mod action;
mod hint;
mod keymap;
mod keystroke;

pub use action::{BrowserAction, EditorAction, KeyAction, KeyMode, Movement};
pub use hint::KeyHint;
pub use keymap::{ActionKeys, Keymap};
