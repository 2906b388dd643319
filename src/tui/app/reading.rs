//! Opens the reader, passes it its keys, and does what it asks.

use crossterm::event::KeyEvent;

use super::state::{App, Awaited};
use crate::report::Tone;
use crate::tui::dialogs::HelpDialog;
use crate::tui::effect::SideEffect;
use crate::tui::jobs::{EditMode, ReadingText};
use crate::tui::keys::{BrowserAction, KeyMode, Movement};
use crate::tui::reader::{Reader, ReaderRequest};

impl App {
    /// A reader on the place that the detail pane points at.
    pub(super) fn reader_of_selected(&self) -> Option<Reader> {
        Some(Reader::new(
            self.selected_entry()?.clone(),
            self.selected_place()?,
        ))
    }

    pub(super) fn open_reader(&mut self, reader: Option<Reader>) {
        if reader.is_none() {
            self.notify(Tone::Dim, "This has no file to read");
            return;
        }
        self.list.pin_selection(&self.context.scan.catalog);
        self.reader = reader;
        self.with_reader(|_| None);
    }

    pub(super) fn on_reading(&mut self, text: Box<ReadingText>) {
        let Some(reader) = &mut self.reader else {
            return;
        };
        reader.on_text(text);
        if !reader.is_waiting() && self.is_holding_input_for(Awaited::Reading) {
            self.release_input();
        }
    }

    pub(super) fn on_reader_key(&mut self, key: KeyEvent) {
        let keymap = &self.context.keymap;
        if self.reader.as_ref().is_some_and(Reader::is_typing) {
            self.with_reader(|reader| reader.on_typed(key));
        } else if let Some(action) = keymap.reader.action(key) {
            self.with_reader(|reader| reader.perform(action));
        } else if keymap.browser.action(key) == Some(BrowserAction::Quit)
            && key.modifiers.is_empty()
        {
            // As in a pager, `q` leaves only the reader.
            self.reader = None;
        } else if let Some(action) = keymap.browser.action(key) {
            self.perform_in_reader(action);
        }
    }

    pub(super) fn perform_in_reader(&mut self, action: BrowserAction) {
        let Some(reader) = &mut self.reader else {
            return;
        };
        if let Some(movement) = Movement::of(action) {
            reader.on_movement(movement);
            return;
        }
        let (entry, place) = reader.edit_place();
        match action {
            BrowserAction::Search => reader.open_find_bar(),
            BrowserAction::Back => self.with_reader(Reader::go_back),
            BrowserAction::Read => self.reader = None,
            BrowserAction::Quit => self.effects.push(SideEffect::Quit),
            BrowserAction::Edit => self.edit(entry, place, EditMode::BuiltIn),
            BrowserAction::EditOutside => self.edit(entry, place, EditMode::Outside),
            BrowserAction::Actions => self.open_actions(),
            BrowserAction::Help => self.open_dialog(HelpDialog {
                opened_in: KeyMode::Reader,
            }),
            BrowserAction::Suspend => self.effects.push(SideEffect::Suspend),
            _ => {}
        }
    }

    /// Calls `act` on the reader if it is open, and does what the reader asks in return.
    pub(super) fn with_reader(&mut self, act: impl FnOnce(&mut Reader) -> Option<ReaderRequest>) {
        let Some(reader) = &mut self.reader else {
            return;
        };
        let request = act(reader);
        let is_waiting = reader.is_waiting();
        if let Some(job) = reader.wanted_job(&self.context) {
            self.start(job);
        }
        if is_waiting && self.held_input.is_none() {
            self.hold_input(Awaited::Reading);
        }
        match request {
            Some(ReaderRequest::Notify(message)) => self.notify(Tone::Warning, message),
            Some(ReaderRequest::ShowDialog(dialog)) => self.dialog = Some(dialog),
            Some(ReaderRequest::Close) => self.reader = None,
            None => self.notices.clear(),
        }
    }
}
