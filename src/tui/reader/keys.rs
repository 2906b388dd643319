//! What keys do in the reader, and its hints.

use crossterm::event::{KeyCode, KeyEvent};

use super::state::{Goal, Reader};
use super::stepping::Step;
use crate::catalog::Entry;
use crate::report::markdown::Shape;
use crate::tui::dialogs::{OpenDialog, OutlineDialog, OutlineItem};
use crate::tui::jobs::FilePlace;
use crate::tui::keys::{
    BrowserAction, KeyHint, Keymap, Movement, ReaderAction, TextField, is_for_typing,
};

const NO_MATCH: &str = "No match";

/// Something that the reader wants done outside its own state.
pub enum ReaderRequest {
    Notify(&'static str),
    ShowDialog(OpenDialog),
    Close,
}

impl Reader {
    pub fn hints(&self, keymap: &Keymap) -> Vec<KeyHint> {
        if self.is_typing {
            return vec![KeyHint::new("Enter", "keep"), KeyHint::new("Esc", "clear")];
        }
        let own = [
            ReaderAction::FollowLink,
            ReaderAction::Retrace,
            ReaderAction::NextMatch,
            ReaderAction::Outline,
            ReaderAction::NextLink,
            ReaderAction::ToggleSource,
        ];
        let own = own.into_iter().filter(|action| self.is_possible(*action));
        let mut hints = vec![keymap.browser.hint(BrowserAction::Search)];
        hints.extend(own.map(|action| keymap.reader.hint(action)));
        let shared = [
            BrowserAction::Edit,
            BrowserAction::Actions,
            BrowserAction::Back,
        ];
        hints.extend(shared.map(|action| keymap.browser.hint(action)));
        hints
    }

    pub fn is_possible(&self, action: ReaderAction) -> bool {
        match action {
            ReaderAction::NextMatch | ReaderAction::PreviousMatch => self.pattern.is_some(),
            ReaderAction::NextLink | ReaderAction::PreviousLink => {
                !self.shows_source
                    && self
                        .text
                        .as_ref()
                        .is_some_and(|text| !text.destinations.is_empty())
            }
            ReaderAction::FollowLink => self.selected_link.is_some(),
            ReaderAction::Retrace => !self.trail.is_empty(),
            ReaderAction::Outline | ReaderAction::ToggleSource => true,
        }
    }

    /// The entry, and the line that is being read.
    pub fn edit_place(&self) -> (Entry, FilePlace) {
        (self.entry.clone(), self.place())
    }

    pub fn open_find_bar(&mut self) {
        self.clear_query();
        self.is_typing = true;
    }

    fn clear_query(&mut self) {
        self.query = TextField::default();
        self.pattern = None;
        self.is_typing = false;
    }

    /// A key in the find bar.
    pub fn on_typed(&mut self, key: KeyEvent) -> Option<ReaderRequest> {
        match key.code {
            KeyCode::Enter => self.is_typing = false,
            KeyCode::Down => return self.perform(ReaderAction::NextMatch),
            KeyCode::Up => return self.perform(ReaderAction::PreviousMatch),
            _ if is_for_typing(key) => {
                self.query.on_key(key);
                return complain_unless(self.on_query_changed(), NO_MATCH);
            }
            _ => self.clear_query(),
        }
        None
    }

    pub fn on_paste(&mut self, pasted: &str) -> Option<ReaderRequest> {
        if !self.is_typing {
            self.open_find_bar();
        }
        self.query.paste(pasted);
        complain_unless(self.on_query_changed(), NO_MATCH)
    }

    pub fn on_movement(&mut self, movement: Movement) {
        match movement {
            Movement::Top => self.go_to_line(0),
            Movement::Bottom => self.go_to_end(),
            _ => self.scroll_by(movement.rows(self.height)),
        }
    }

    /// Clears the search, or else goes back along the last link, or else closes.
    pub fn go_back(&mut self) -> Option<ReaderRequest> {
        if self.pattern.is_some() {
            self.clear_query();
            None
        } else if self.trail.is_empty() {
            Some(ReaderRequest::Close)
        } else {
            self.perform(ReaderAction::Retrace)
        }
    }

    pub fn perform(&mut self, action: ReaderAction) -> Option<ReaderRequest> {
        const NO_LINK: &str = "No link here leads to a file or a skill";
        match action {
            ReaderAction::Outline => Some(self.outline()),
            ReaderAction::NextMatch => complain_unless(self.go_to_match(Step::Forwards), NO_MATCH),
            ReaderAction::PreviousMatch => {
                complain_unless(self.go_to_match(Step::Backwards), NO_MATCH)
            }
            ReaderAction::NextLink => complain_unless(self.select_link(Step::Forwards), NO_LINK),
            ReaderAction::PreviousLink => {
                complain_unless(self.select_link(Step::Backwards), NO_LINK)
            }
            ReaderAction::FollowLink => {
                complain_unless(self.follow_link().is_some(), "First select a link")
            }
            ReaderAction::Retrace => {
                let (entry, place) = self.trail.pop()?;
                self.open(entry, place.name, Goal::Line(place.position.line - 1));
                None
            }
            ReaderAction::ToggleSource => {
                let line = self.current_line();
                self.shows_source = !self.shows_source;
                self.go_to_line(line);
                None
            }
        }
    }

    fn follow_link(&mut self) -> Option<()> {
        let selected = self.selected_link?;
        let link = self
            .passages()
            .get(selected.passage)?
            .links
            .get(selected.link)?;
        let destination = self.text.as_ref()?.destinations.get(&link.target)?.clone();
        self.trail.push(self.edit_place());
        let goal = destination.anchor.map_or(Goal::Line(0), Goal::Anchor);
        self.open(destination.entry, destination.name, goal);
        Some(())
    }

    fn outline(&self) -> ReaderRequest {
        let mut items = Vec::new();
        for passage in self.text.iter().flat_map(|text| &text.rendered) {
            if let Shape::Heading(level) = passage.shape {
                let title = passage
                    .text
                    .to_string()
                    .trim_start_matches(['#', ' '])
                    .to_owned();
                items.push(OutlineItem {
                    level,
                    title,
                    line: passage.line,
                });
            }
        }
        if items.is_empty() {
            return ReaderRequest::Notify("This file has no headings");
        }
        let line = self.current_line();
        let current = items
            .partition_point(|item| item.line <= line)
            .saturating_sub(1);
        ReaderRequest::ShowDialog(OpenDialog::new(OutlineDialog(items)).with_cursor(current))
    }
}

fn complain_unless(has_worked: bool, complaint: &'static str) -> Option<ReaderRequest> {
    (!has_worked).then_some(ReaderRequest::Notify(complaint))
}
