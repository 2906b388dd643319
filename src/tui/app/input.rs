//! Sends each key and paste to the part that has the focus.

use crossterm::event::{Event, KeyEvent, KeyEventKind};

use super::state::{App, Awaited, HeldInput, MainView};
use crate::report::Tone;
use crate::tui::dialogs::DialogResponse;
use crate::tui::focus::Focus;
use crate::tui::keys::{BrowserAction, KeyMode, KeyTarget, Movement};
use crate::tui::list::SearchResponse;
use crate::tui::notice::Occasion;
use crate::tui::reader::Reader;

impl App {
    /// What the next key would go to.
    pub fn key_target(&self) -> KeyTarget {
        if let Some(dialog) = &self.dialog {
            return KeyTarget::Dialog(dialog.discarding_letters());
        }
        match self.view {
            MainView::Panes if self.reader.as_ref().is_some_and(Reader::is_typing) => {
                KeyTarget::SearchBox
            }
            MainView::Panes if self.focus == Focus::Search => KeyTarget::SearchBox,
            MainView::Panes => KeyTarget::Commands,
            MainView::Editor(_) => KeyTarget::Editor,
        }
    }

    pub(super) fn on_input(&mut self, event: Event) {
        if let Some(held) = &mut self.held_input {
            held.events.push(event);
            return;
        }
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.on_key(key),
            Event::Paste(text) => self.on_paste(&text),
            Event::Mouse(mouse) => self.on_mouse(mouse),
            _ => {}
        }
    }

    /// Holds all input back until [`Self::release_input`]. Fast typing then does the same as slow.
    pub(super) fn hold_input(&mut self, awaits: Awaited) {
        let events = Vec::new();
        self.held_input = Some(HeldInput { awaits, events });
    }

    pub(super) fn is_holding_input_for(&self, awaited: Awaited) -> bool {
        self.held_input
            .as_ref()
            .is_some_and(|held| held.awaits == awaited)
    }

    /// Forgets the held keys. A paste stays, since it answers no dialog and must be reported.
    pub(super) fn drop_held_keys(&mut self) {
        if let Some(held) = &mut self.held_input {
            held.events.retain(|event| matches!(event, Event::Paste(_)));
        }
    }

    /// Handles the input that was held back. One of its keys may hold the rest back again.
    pub(super) fn release_input(&mut self) {
        let Some(held) = self.held_input.take() else {
            return;
        };
        for event in held.events {
            self.on_input(event);
        }
    }

    fn on_key(&mut self, key: KeyEvent) {
        if self.dialog.is_some() {
            self.on_dialog_key(key);
            return;
        }
        let page_rows = self.last_frame.page_rows;
        match self.view {
            MainView::Panes if self.reader.is_some() => self.on_reader_key(key),
            MainView::Panes if self.focus == Focus::Search => self.on_search_key(key),
            MainView::Panes => self.on_pane_key(key),
            MainView::Editor(_) => {
                self.with_editor(|editor, context| editor.on_key(key, page_rows, &context.keymap));
            }
        }
    }

    fn on_paste(&mut self, pasted: &str) {
        if let Some(dialog) = &mut self.dialog {
            let is_taken = dialog.paste(pasted);
            if !is_taken {
                self.notify(Tone::Warning, "Not pasted: a dialog was open");
            }
            return;
        }
        match self.view {
            MainView::Panes if self.reader.is_some() => {
                self.with_reader(|reader| reader.on_paste(pasted))
            }
            MainView::Panes => {
                self.focus = Focus::Search;
                self.list.paste_query(pasted, &self.context.scan.catalog);
            }
            MainView::Editor(_) => self.with_editor(|editor, _| editor.on_paste(pasted)),
        }
    }

    fn on_dialog_key(&mut self, key: KeyEvent) {
        let Some(dialog) = &mut self.dialog else {
            return;
        };
        let beneath = match self.view {
            MainView::Panes => KeyMode::Browser,
            MainView::Editor(_) => KeyMode::Editor,
        };
        let answer = match dialog.on_key(key, beneath, self.last_frame.page_rows, &self.context) {
            DialogResponse::Ignored | DialogResponse::StartOver => None,
            DialogResponse::Stay(answer) => answer,
            DialogResponse::Close(answer) => {
                self.dialog = None;
                self.notices.withdraw(Occasion::DialogAnswer);
                answer
            }
        };
        if let Some(answer) = answer {
            self.on_answer(answer);
        }
    }

    fn on_search_key(&mut self, key: KeyEvent) {
        match self.list.on_search_key(key, &self.context.scan.catalog) {
            SearchResponse::QueryChanged | SearchResponse::QueryUnchanged => {}
            SearchResponse::MoveFocus(Focus::List) if self.context.options.picks => {
                self.perform_when_ready(BrowserAction::Open, key)
            }
            SearchResponse::MoveFocus(focus) => self.focus = focus,
            SearchResponse::Perform(action) => self.perform(action),
        }
    }

    fn on_pane_key(&mut self, key: KeyEvent) {
        let Some(action) = self.context.keymap.browser.action(key) else {
            return;
        };
        self.perform_when_ready(action, key);
    }

    /// Holds `key` back if what its action needs has not arrived.
    fn perform_when_ready(&mut self, action: BrowserAction, key: KeyEvent) {
        self.refresh_list();
        if self.reads_detail(action) && self.is_detail_pending() {
            self.hold_input(Awaited::Detail);
            self.on_input(Event::Key(key));
        } else {
            self.perform(action);
        }
    }

    /// Whether what `action` does depends on the detail of the selected entry.
    fn reads_detail(&self, action: BrowserAction) -> bool {
        match action {
            BrowserAction::Compare
            | BrowserAction::CopyCommand
            | BrowserAction::Review
            | BrowserAction::Explain
            | BrowserAction::Actions
            | BrowserAction::StepFinding
            | BrowserAction::ScrollDown
            | BrowserAction::ScrollUp
            | BrowserAction::Acknowledge => true,
            // These act on the item under the tab's cursor, or on the line that matched.
            BrowserAction::Open
            | BrowserAction::Read
            | BrowserAction::Edit
            | BrowserAction::EditOutside
            | BrowserAction::Fix => {
                self.detail_pane.tab().cursor().is_some() || self.list.shows_match_lines()
            }
            _ => self.focus == Focus::Detail && Movement::of(action).is_some(),
        }
    }
}
