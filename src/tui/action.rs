//! The one table of actions, which feeds the keymap, the hint bar and the help.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::config::Config;
use crate::finding::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Browser,
    Editor,
}

macro_rules! actions {
    ($($mode:ident { $($action:ident $keys:literal $hint:literal $help:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::EnumString, strum::Display)]
        #[strum(serialize_all = "kebab-case")]
        pub enum Action { $($($action,)*)* }

        impl Action {
            fn row(self) -> (Mode, &'static str, &'static str, &'static str) {
                match self { $($(Self::$action => (Mode::$mode, $keys, $hint, $help),)*)* }
            }
        }
    };
}

actions! {
    Browser {
        Search "/" "search" "Search; Enter keeps the query",
        Back "esc" "back" "Clear the search, or go back to the list",
        Down "j down" "down" "Move down",
        Up "k up" "up" "Move up",
        PageDown "pagedown ctrl-d space" "page" "Move a page down",
        PageUp "pageup ctrl-u" "page" "Move a page up",
        Top "g home" "top" "Go to the first row",
        Bottom "G end" "bottom" "Go to the last row",
        SwitchPane "tab backtab" "pane" "Switch between the list and the detail",
        Left "h left" "list" "Go to the list",
        Right "l right" "detail" "Go to the detail",
        Open "enter" "open" "Open a finding or file in the editor; fold a group",
        Overview "1" "overview" "Show the card and the scores",
        Audit "2" "audit" "Show findings and criteria",
        Source "3" "source" "Show the file",
        Files "4" "files" "Show the bundle",
        NextKind "]" "kind" "Next kind: skills, commands, agents, MCP, built-in",
        PreviousKind "[" "kind" "Previous kind",
        Sort "s" "sort" "Sort by name, status, source, tokens, a score or last use",
        Edit "e" "edit" "Edit here, beside the audit",
        EditOutside "E" "$EDITOR" "Edit in $VISUAL or $EDITOR",
        Fix "f" "fix" "Pick quick fixes and proposed edits for the editor",
        Explain "x" "explain" "Explain the selected finding's rule",
        Acknowledge "a" "acknowledge" "Acknowledge the selected finding, or take that back",
        Review "m" "model review" "Ask a model for a review, or cancel it",
        Doctor "d" "doctor" "Check the installation as a whole",
        Compare "c" "compare" "Compare with the other copies",
        CopyPath "y" "copy path" "Copy the path; in the doctor, the repair",
        CopyCommand "Y" "copy command" "Copy the command that would make a host load it",
        Rescan "r" "rescan" "Read everything again",
        Help "? f1" "help" "Show this help",
        Suspend "ctrl-z" "suspend" "Suspend",
        Quit "q ctrl-c" "quit" "Quit",
    }
    Editor {
        Save "ctrl-s" "save" "Save",
        Leave "esc ctrl-q" "leave" "Leave the editor",
        Undo "ctrl-z" "undo" "Undo a word, a paste or a fix",
        Redo "ctrl-y" "redo" "Redo",
        NextFinding "ctrl-n f8" "next finding" "Go to the next finding",
        PreviousFinding "ctrl-p f7" "previous" "Go to the previous finding",
        QuickFix "ctrl-r" "fix" "Show the quick fixes as diffs",
        Find "ctrl-f" "find" "Find; Enter goes to the next match",
        FindNext "ctrl-g f3" "find next" "Go to the next match",
        SelectAll "ctrl-a" "select all" "Select all; Shift and the arrows select too",
        Copy "ctrl-c" "copy" "Copy the selection; with none, leave",
        Cut "ctrl-x" "cut" "Cut the selection",
        Paste "ctrl-v" "paste" "Paste what was copied here",
        EditorHelp "f1" "help" "Show this help",
    }
}

impl Action {
    pub fn mode(self) -> Mode {
        self.row().0
    }

    pub fn hint(self) -> &'static str {
        self.row().2
    }

    pub fn help(self) -> &'static str {
        self.row().3
    }

    pub fn all() -> impl Iterator<Item = Self> {
        <Self as strum::IntoEnumIterator>::iter()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Key(KeyCode, KeyModifiers);

const NAMED_KEYS: [(&str, KeyCode); 16] = [
    ("Esc", KeyCode::Esc),
    ("Enter", KeyCode::Enter),
    ("Tab", KeyCode::Tab),
    ("BackTab", KeyCode::BackTab),
    ("Space", KeyCode::Char(' ')),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Insert", KeyCode::Insert),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PageUp", KeyCode::PageUp),
    ("PageDown", KeyCode::PageDown),
];
const MODIFIERS: [(&str, KeyModifiers); 3] = [
    ("Ctrl", KeyModifiers::CONTROL),
    ("Alt", KeyModifiers::ALT),
    ("Shift", KeyModifiers::SHIFT),
];

impl Key {
    /// A capital letter and BackTab already say Shift.
    fn new(code: KeyCode, modifiers: KeyModifiers) -> Self {
        match code {
            KeyCode::Char(c) if modifiers.contains(KeyModifiers::CONTROL) => Self(
                KeyCode::Char(c.to_ascii_lowercase()),
                modifiers - KeyModifiers::SHIFT,
            ),
            KeyCode::Char(c) if modifiers.contains(KeyModifiers::SHIFT) => Self(
                KeyCode::Char(c.to_ascii_uppercase()),
                modifiers - KeyModifiers::SHIFT,
            ),
            KeyCode::BackTab => Self(code, modifiers - KeyModifiers::SHIFT),
            _ => Self(code, modifiers),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        if let Some((name, rest)) = text
            .split_once(['-', '+'])
            .filter(|(name, rest)| !name.is_empty() && !rest.is_empty())
        {
            let (_, modifier) = MODIFIERS
                .iter()
                .find(|(known, _)| known.eq_ignore_ascii_case(name))?;
            return Self::parse(rest)
                .map(|Self(code, modifiers)| Self::new(code, modifiers | *modifier));
        }
        let named = NAMED_KEYS
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(text))
            .map(|(_, code)| *code);
        let function = || text.strip_prefix(['f', 'F'])?.parse().ok().map(KeyCode::F);
        Some(Self(
            named
                .or(text.parse().ok().map(KeyCode::Char))
                .or_else(function)?,
            KeyModifiers::NONE,
        ))
    }

    fn label(self) -> String {
        let prefix: String = MODIFIERS
            .iter()
            .filter(|(_, modifier)| self.1.contains(*modifier))
            .map(|(name, _)| format!("{name}-"))
            .collect();
        let name = NAMED_KEYS
            .iter()
            .find(|(_, code)| *code == self.0)
            .map_or(self.0.to_string(), |(name, _)| (*name).to_owned());
        if name.len() == 1 && !prefix.is_empty() {
            prefix + &name.to_uppercase()
        } else {
            prefix + &name
        }
    }
}

#[derive(Debug)]
pub struct Keymap(Vec<(Key, Action)>);

impl Keymap {
    /// The user's keys replace an action's own, and take a key from any other action of that mode.
    pub fn new(config: &Config) -> (Self, Vec<Problem>) {
        let mut keys: Vec<_> = Action::all()
            .flat_map(|action| {
                action
                    .row()
                    .1
                    .split(' ')
                    .filter_map(Key::parse)
                    .map(move |key| (key, action))
            })
            .collect();
        let mut problems = Vec::new();
        for binding in &config.keys {
            let action = binding
                .action
                .replace('_', "-")
                .parse::<Action>()
                .map_err(|_| "is not an action; docs/browser.md lists them".to_owned());
            let parsed = binding.keys.iter().map(|key| {
                Key::parse(key).ok_or_else(|| format!("has a key that is not known: `{key}`"))
            });
            match action.and_then(|action| Ok((action, parsed.collect::<Result<Vec<_>, _>>()?))) {
                Ok((action, own)) => {
                    keys.retain(|(key, other)| {
                        *other != action && !(own.contains(key) && other.mode() == action.mode())
                    });
                    keys.extend(own.into_iter().map(|key| (key, action)));
                }
                Err(why) => problems.push(Problem::new(
                    &config.path,
                    format!("line {}: `keys.{}` {why}", binding.line, binding.action),
                )),
            }
        }
        (Self(keys), problems)
    }

    pub fn action(&self, event: KeyEvent, mode: Mode) -> Option<Action> {
        let pressed = Key::new(event.code, event.modifiers);
        self.0
            .iter()
            .find(|(key, action)| *key == pressed && action.mode() == mode)
            .map(|(_, action)| *action)
    }

    pub fn labels(&self, action: Action) -> Vec<String> {
        self.0
            .iter()
            .filter(|(_, bound)| *bound == action)
            .map(|(key, _)| key.label())
            .collect()
    }

    pub fn label(&self, action: Action) -> String {
        self.labels(action).into_iter().next().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_docs_list_every_action_with_its_keys() {
        let (keymap, _) = Keymap::new(&Config::default());
        let docs = include_str!("../../docs/browser.md");
        let row = |action: Action| {
            format!(
                "| `{}` | `{action}` | {} |\n",
                keymap.labels(action).join("` `"),
                action.help()
            )
        };
        let missing: String = Action::all()
            .map(row)
            .filter(|row| !docs.contains(row.trim_end()))
            .collect();
        assert!(missing.is_empty(), "docs/browser.md lacks:\n{missing}");
    }
}
