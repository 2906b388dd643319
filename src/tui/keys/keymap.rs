//! The default keys, with the user's own laid over them.

use crossterm::event::KeyEvent;

use super::action::{BrowserAction, EditorAction, KeyAction, ReaderAction};
use super::hint::KeyHint;
use super::keystroke::{Keystroke, UnknownKey};
use crate::config::Config;
use crate::finding::Problem;

/// The keys of every action.
#[derive(Debug)]
pub struct Keymap {
    pub browser: ActionKeys<BrowserAction>,
    pub reader: ActionKeys<ReaderAction>,
    pub editor: ActionKeys<EditorAction>,
    /// The lines of the settings that were ignored, and why.
    pub problems: Vec<Problem>,
}

#[derive(Debug, thiserror::Error)]
enum BindingError {
    #[error("is not an action; docs/browser.md lists them")]
    UnknownAction,
    #[error(transparent)]
    UnknownKey(#[from] UnknownKey),
}

impl Keymap {
    pub fn new(config: &Config) -> Self {
        let mut keymap = Self {
            browser: ActionKeys::defaults(),
            reader: ActionKeys::defaults(),
            editor: ActionKeys::defaults(),
            problems: Vec::new(),
        };
        for binding in &config.keys {
            let outcome = keymap.bind(&binding.action, &binding.keys);
            if let Err(error) = outcome {
                let message = format!("line {}: `keys.{}` {error}", binding.line, binding.action);
                keymap.problems.push(Problem::new(&config.path, message));
            }
        }
        keymap
    }

    fn bind(&mut self, action_name: &str, keys: &[String]) -> Result<(), BindingError> {
        let name = action_name.replace('_', "-");
        if let Ok(action) = name.parse::<BrowserAction>() {
            self.browser.rebind(action, keys)?;
            // The user's own key must not be covered by one of the reader's defaults.
            if action.works_in_reader() {
                self.reader
                    .0
                    .retain(|(key, _)| !self.browser.0.contains(&(*key, action)));
            }
        } else if let Ok(action) = name.parse() {
            self.reader.rebind(action, keys)?;
        } else if let Ok(action) = name.parse() {
            self.editor.rebind(action, keys)?;
        } else {
            return Err(BindingError::UnknownAction);
        }
        Ok(())
    }
}

/// The keys of one table of actions.
#[derive(Debug)]
pub struct ActionKeys<A>(Vec<(Keystroke, A)>);

impl<A: KeyAction> ActionKeys<A> {
    fn defaults() -> Self {
        let mut bindings = Vec::new();
        for &action in A::VARIANTS {
            for name in action.default_keys() {
                // The test against docs/browser.md fails if a default is misspelt.
                if let Ok(key) = name.parse() {
                    bindings.push((key, action));
                }
            }
        }
        Self(bindings)
    }

    /// Replaces the keys of `action`, and takes the new ones away from any other action.
    fn rebind(&mut self, action: A, names: &[String]) -> Result<(), UnknownKey> {
        let keys: Vec<Keystroke> = names
            .iter()
            .map(|name| name.parse())
            .collect::<Result<_, _>>()?;
        self.0
            .retain(|(key, bound)| *bound != action && !keys.contains(key));
        self.0.extend(keys.into_iter().map(|key| (key, action)));
        Ok(())
    }

    /// The action that a pressed key is bound to.
    pub fn action(&self, event: KeyEvent) -> Option<A> {
        let pressed = Keystroke::from(event);
        let (_, action) = self.0.iter().find(|(key, _)| *key == pressed)?;
        Some(*action)
    }

    /// The names of all the keys of `action`.
    pub fn labels(&self, action: A) -> Vec<String> {
        self.0
            .iter()
            .filter(|(_, bound)| *bound == action)
            .map(|(key, _)| key.to_string())
            .collect()
    }

    /// The name of the first key of `action`. It is empty if the action has no key.
    pub fn label(&self, action: A) -> String {
        self.labels(action).into_iter().next().unwrap_or_default()
    }

    pub fn hint(&self, action: A) -> KeyHint {
        KeyHint::new(self.label(action), action.hint())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Users' settings may hold any of these.
    const RELEASED_ACTIONS: &str = "
        search back down up page-down page-up top bottom switch-pane left right open overview
        audit source files next-kind previous-kind sort edit edit-outside fix explain
        acknowledge review doctor compare copy-path copy-command rescan help suspend quit save
        leave undo redo next-finding previous-finding quick-fix find find-next select-all copy
        cut paste editor-help";

    fn keymap_with(action: &str, key: &str) -> Keymap {
        let mut keymap = Keymap::new(&Config::default());
        keymap.bind(action, &[key.to_owned()]).unwrap();
        keymap
    }

    fn assert_documented<A: KeyAction>(keys: &ActionKeys<A>) {
        let docs = include_str!("../../../docs/browser.md");
        for &action in A::VARIANTS {
            let labels = keys.labels(action);
            assert_eq!(labels.len(), action.default_keys().len(), "{action}");
            let labels = labels.join("` `");
            let row = format!("| `{labels}` | `{action}` | {} |", action.help());
            assert!(docs.contains(&row), "docs/browser.md lacks:\n{row}");
        }
    }

    #[test]
    fn the_docs_list_every_action_with_its_keys() {
        let keymap = Keymap::new(&Config::default());
        assert_documented(&keymap.browser);
        assert_documented(&keymap.reader);
        assert_documented(&keymap.editor);
    }

    #[test]
    fn every_released_action_can_be_bound_with_either_separator() {
        for name in RELEASED_ACTIONS.split_whitespace() {
            for spelling in [name.to_owned(), name.replace('-', "_")] {
                let keymap = keymap_with(&spelling, "f9");
                let key = KeyEvent::from(crossterm::event::KeyCode::F(9));
                let in_browser = keymap.browser.action(key).map(|action| action.to_string());
                let in_editor = keymap.editor.action(key).map(|action| action.to_string());
                assert_eq!(in_browser.xor(in_editor).as_deref(), Some(name));
            }
        }
    }

    #[test]
    fn a_key_is_taken_only_from_the_actions_of_its_own_table() {
        let keymap = keymap_with("doctor", "ctrl-c");
        assert_eq!(keymap.browser.labels(BrowserAction::Doctor), ["Ctrl-C"]);
        assert_eq!(keymap.browser.labels(BrowserAction::Quit), ["q"]);
        assert_eq!(keymap.editor.labels(EditorAction::Copy), ["Ctrl-C"]);
    }

    #[test]
    fn an_older_binding_wins_over_a_new_default_everywhere() {
        let keymap = keymap_with("down", "n");
        let key = KeyEvent::from(crossterm::event::KeyCode::Char('n'));
        assert_eq!(keymap.browser.action(key), Some(BrowserAction::Down));
        assert_eq!(keymap.reader.action(key), None);
    }

    #[test]
    fn one_unknown_key_leaves_the_action_as_it_was() {
        let mut keymap = Keymap::new(&Config::default());
        let keys = ["D".to_owned(), "hyper-d".to_owned()];
        let error = keymap.bind("doctor", &keys).unwrap_err();
        assert_eq!(error.to_string(), "has a key that is not known: `hyper-d`");
        assert_eq!(keymap.browser.labels(BrowserAction::Doctor), ["d"]);
    }
}
