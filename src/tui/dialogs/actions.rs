//! Every action that applies now, searched by its name or by what it does.

use std::cmp::Reverse;

use crossterm::event::KeyCode;

use super::answer::{DialogAnswer, DialogResponse};
use super::dialog::{Dialog, DialogInput, DialogKeys, DialogWidth, write_prompt};
use crate::report::{Line, Tone};
use crate::search::fuzzy_score;
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::keys::{
    ActionKeys, BrowserAction, KeyAction, KeyHint, Keymap, ReaderAction, TextField,
};

const NAME_WIDTH: usize = 16;
const KEY_WIDTH: usize = 10;

#[derive(Clone, Copy)]
pub enum AnyAction {
    Browser(BrowserAction),
    Reader(ReaderAction),
}

/// One row, as the tables of actions give it.
pub struct OfferedAction {
    action: AnyAction,
    name: String,
    key: String,
    help: &'static str,
}

impl OfferedAction {
    pub fn new<A: KeyAction>(action: A, keys: &ActionKeys<A>, wrap: fn(A) -> AnyAction) -> Self {
        Self {
            action: wrap(action),
            name: action.to_string(),
            key: keys.label(action),
            help: action.help(),
        }
    }
}

pub struct ActionsDialog {
    offered: Vec<OfferedAction>,
    query: TextField,
}

impl ActionsDialog {
    pub fn new(offered: Vec<OfferedAction>) -> Self {
        Self {
            offered,
            query: TextField::default(),
        }
    }

    /// Those whose name has the letters come first, and then those whose help has the words.
    fn matches(&self) -> Vec<&OfferedAction> {
        let query = self.query.text().to_lowercase();
        let mut score = fuzzy_score(&query);
        let mut matches = Vec::new();
        for offered in &self.offered {
            let help = offered.help.to_lowercase();
            let by_name = score(&offered.name);
            if by_name.is_some() || query.split_whitespace().all(|word| help.contains(word)) {
                matches.push(((offered.name == query, by_name), offered));
            }
        }
        matches.sort_by_key(|(rank, _)| Reverse(*rank));
        matches.into_iter().map(|(_, offered)| offered).collect()
    }
}

impl Dialog for ActionsDialog {
    fn title(&self) -> &'static str {
        "Actions"
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Medium
    }

    fn write(&self, content: &mut ItemPage, _context: &AppContext) {
        write_prompt(&mut content.header, &self.query, "Type what you want to do");
        let matches = self.matches();
        if matches.is_empty() {
            content
                .page
                .paragraph(0, "No such action applies here.", Tone::Dim);
        }
        for offered in matches {
            let line = Line::default()
                .column(&offered.name, NAME_WIDTH, Tone::Strong)
                .column(&offered.key, KEY_WIDTH, Tone::Accent)
                .then(offered.help, Tone::Plain);
            content.add_item(|page| page.push(line.fit(page.width)));
        }
    }

    fn item_count(&self) -> usize {
        self.matches().len()
    }

    fn keys(&self, _keymap: &Keymap) -> DialogKeys {
        DialogKeys::Custom(vec![
            KeyHint::new("↑↓", "move"),
            KeyHint::new("Enter", "run"),
            KeyHint::new("Esc", "close"),
        ])
    }

    fn text_field(&mut self) -> Option<&mut TextField> {
        Some(&mut self.query)
    }

    fn on_key(&mut self, input: DialogInput, _context: &AppContext) -> DialogResponse {
        if input.key.code != KeyCode::Enter {
            return DialogResponse::Ignored;
        }
        match self
            .matches()
            .get(input.cursor)
            .map(|offered| offered.action)
        {
            Some(AnyAction::Browser(action)) => {
                DialogResponse::close_with(DialogAnswer::Perform(action))
            }
            Some(AnyAction::Reader(action)) => {
                DialogResponse::close_with(DialogAnswer::PerformInReader(action))
            }
            None => DialogResponse::Stay(None),
        }
    }
}
