//! One key with its modifiers, as it is written in the settings and shown in hints.
//!
//! crokey reads and writes the names. This file adds the spellings that the settings allow and
//! crokey does not: `+` after a modifier, a capital letter for Shift, and any single character.

use std::fmt;
use std::str::FromStr;

use crokey::{KeyCombination, KeyCombinationFormat};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// A key with its modifiers, in a form that is equal however the terminal reports it.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Keystroke {
    code: KeyCode,
    modifiers: KeyModifiers,
}

/// A name that stands for no key.
#[derive(Debug, thiserror::Error)]
#[error("has a key that is not known: `{0}`")]
pub struct UnknownKey(String);

impl Keystroke {
    /// Drops Shift where the key already implies it, since only some terminals report it there.
    fn new(code: KeyCode, modifiers: KeyModifiers) -> Self {
        let code = match code {
            KeyCode::Char(character) => KeyCode::Char(with_case(character, modifiers)),
            other => other,
        };
        let modifiers = match code {
            KeyCode::Char(_) | KeyCode::BackTab => modifiers - KeyModifiers::SHIFT,
            _ => modifiers,
        };
        Self { code, modifiers }
    }

    /// The key and modifiers that a terminal reports, which for a few keys are not those pressed.
    fn as_reported(self) -> (KeyCode, KeyModifiers) {
        let Self { code, modifiers } = self;
        match code {
            KeyCode::Tab if modifiers.contains(KeyModifiers::SHIFT) => {
                (KeyCode::BackTab, modifiers - KeyModifiers::SHIFT)
            }
            KeyCode::Char(character) if modifiers.contains(KeyModifiers::CONTROL) => {
                (KeyCode::Char(reported_with_control(character)), modifiers)
            }
            _ => (code, modifiers),
        }
    }
}

impl PartialEq for Keystroke {
    fn eq(&self, other: &Self) -> bool {
        self.as_reported() == other.as_reported()
    }
}

/// With Ctrl, each of these pairs sends one byte, which crossterm names after the second key.
fn reported_with_control(character: char) -> char {
    match character {
        '@' => ' ',
        '\\' => '4',
        ']' => '5',
        '^' => '6',
        '_' => '7',
        other => other,
    }
}

/// A letter has no case with Ctrl, and is a capital with Shift.
fn with_case(character: char, modifiers: KeyModifiers) -> char {
    if modifiers.contains(KeyModifiers::CONTROL) {
        character.to_ascii_lowercase()
    } else if modifiers.contains(KeyModifiers::SHIFT) {
        character.to_ascii_uppercase()
    } else {
        character
    }
}

impl From<KeyEvent> for Keystroke {
    fn from(event: KeyEvent) -> Self {
        Self::new(event.code, event.modifiers)
    }
}

impl FromStr for Keystroke {
    type Err = UnknownKey;

    fn from_str(name: &str) -> Result<Self, UnknownKey> {
        let (modifiers, key) = split_modifiers(name);
        let literal = literal_code(key);
        // For a literal key crokey reads only the modifiers, and any named key can follow them.
        let named = if literal.is_some() { "space" } else { key };
        match crokey::parse(&(modifiers.replace('+', "-") + named)) {
            // A terminal cannot report two keys held together, such as `a-b`.
            Ok(parsed) if parsed.is_ansi_compatible() => {
                let code = literal.unwrap_or(*parsed.codes.first());
                Ok(Self::new(code, parsed.modifiers))
            }
            _ => Err(UnknownKey(name.to_owned())),
        }
    }
}

/// Splits `ctrl+alt-x` into `ctrl+alt-` and `x`. The key itself may be `-` or `+`.
fn split_modifiers(name: &str) -> (&str, &str) {
    let before_last = name.strip_suffix(['-', '+']).unwrap_or(name);
    match before_last.rfind(['-', '+']) {
        Some(separator) => name.split_at(separator + 1),
        None => ("", name),
    }
}

/// A single character or a numbered function key. crokey would ignore the case of the first, and
/// knows only some of each.
fn literal_code(key: &str) -> Option<KeyCode> {
    if let Ok(character) = key.parse() {
        return Some(KeyCode::Char(character));
    }
    let number = key.strip_prefix(['f', 'F'])?.parse().ok()?;
    Some(KeyCode::F(number))
}

impl fmt::Display for Keystroke {
    /// Writes `j`, `G`, `Ctrl-S` or `PageDown`.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut key = KeyCombination::one_key(self.code, self.modifiers);
        let mut format = KeyCombinationFormat::default();
        if let KeyCode::Char(character) = self.code
            && (character.is_ascii_uppercase() || !self.modifiers.is_empty())
        {
            // This is how crokey is asked for a capital letter.
            key.modifiers |= KeyModifiers::SHIFT;
            format = format.with_implicit_shift();
        }
        out.write_str(&format.to_string(key).replace("Hyphen", "-"))
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyCode::{BackTab, Char, F, PageDown, Tab, Up};

    use super::*;

    const NONE: KeyModifiers = KeyModifiers::NONE;
    const CTRL: KeyModifiers = KeyModifiers::CONTROL;
    const ALT: KeyModifiers = KeyModifiers::ALT;
    const SHIFT: KeyModifiers = KeyModifiers::SHIFT;

    /// Release 0.1.0 accepts all of these, so users' settings may hold them.
    #[test]
    fn every_released_spelling_names_its_key_and_keeps_its_label() {
        let spellings = [
            ("j", Char('j'), NONE, "j"),
            ("G", Char('G'), SHIFT, "G"),
            ("G", Char('G'), NONE, "G"),
            ("shift-g", Char('G'), SHIFT, "G"),
            ("?", Char('?'), SHIFT, "?"),
            ("f", Char('f'), NONE, "f"),
            ("é", Char('é'), NONE, "é"),
            ("Ж", Char('Ж'), SHIFT, "Ж"),
            ("-", Char('-'), NONE, "-"),
            ("+", Char('+'), NONE, "+"),
            (" ", Char(' '), NONE, "Space"),
            ("ctrl-s", Char('s'), CTRL, "Ctrl-S"),
            ("CTRL+S", Char('s'), CTRL, "Ctrl-S"),
            ("ctrl-shift-s", Char('S'), CTRL | SHIFT, "Ctrl-S"),
            ("ctrl--", Char('-'), CTRL, "Ctrl--"),
            ("ctrl++", Char('+'), CTRL, "Ctrl-+"),
            ("ctrl-space", Char(' '), CTRL, "Ctrl-Space"),
            ("alt-x", Char('x'), ALT, "Alt-X"),
            ("alt-X", Char('X'), ALT | SHIFT, "Alt-X"),
            ("alt+é", Char('é'), ALT, "Alt-é"),
            (
                "alt+ctrl-PageDown",
                PageDown,
                CTRL | ALT,
                "Ctrl-Alt-PageDown",
            ),
            ("shift-up", Up, SHIFT, "Shift-Up"),
            ("shift+tab", Tab, SHIFT, "Shift-Tab"),
            ("backtab", BackTab, SHIFT, "BackTab"),
            ("f1", F(1), NONE, "F1"),
            ("shift-F12", F(12), SHIFT, "Shift-F12"),
            ("f35", F(35), NONE, "F35"),
        ];
        for (name, code, modifiers, label) in spellings {
            let key: Keystroke = name.parse().unwrap();
            assert_eq!(key, KeyEvent::new(code, modifiers).into(), "{name}");
            assert_eq!(key.to_string(), label, "{name}");
        }
    }

    #[test]
    fn a_named_key_is_read_in_any_case() {
        let labels = "Esc Enter Tab BackTab Space Backspace Delete Insert \
                      Up Down Left Right Home End PageUp PageDown";
        for label in labels.split(' ') {
            for name in [label.to_owned(), label.to_lowercase(), label.to_uppercase()] {
                assert_eq!(name.parse::<Keystroke>().unwrap().to_string(), label);
            }
        }
    }

    #[test]
    fn other_names_are_refused() {
        for name in ["", "ctrl-", "--", "a-b", "hyper-x", "escape", "f256"] {
            assert!(name.parse::<Keystroke>().is_err(), "{name}");
        }
    }
}
