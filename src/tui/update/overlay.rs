//! Keys in the help, the doctor, and every question.

use std::collections::BTreeMap;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::browse::distance;
use crate::report::Tone;
use crate::review::Cancel;
use crate::tui::action::{Action, Mode};
use crate::tui::message::Job;
use crate::tui::state::{App, Choice, Offer, Question, ReviewState, Tab};

impl App {
    pub(super) fn on_overlay_key(&mut self, key: KeyEvent) {
        let action = self.keymap.action(key, Mode::Browser);
        let Some(overlay) = &mut self.overlay else {
            return;
        };
        let choices = overlay.question.choices();
        // Enter takes a lone choice; between two, it would be a guess.
        let is_chosen = |letter: char| {
            key.code == KeyCode::Char(letter)
                && !key
                    .modifiers
                    .intersects(KeyModifiers::CONTROL | KeyModifiers::ALT)
                || key.code == KeyCode::Enter && choices.len() == 1
        };
        let choice = choices
            .iter()
            .find(|(letter, ..)| is_chosen(*letter))
            .map(|(.., choice)| *choice);
        let is_interrupt = key.code == KeyCode::Char('c') && key.modifiers == KeyModifiers::CONTROL;
        match (&mut overlay.question, key.code, action) {
            _ if choice.is_some() => self
                .overlay
                .take()
                .zip(choice)
                .into_iter()
                .for_each(|(overlay, choice)| self.answer(overlay.question, choice)),
            (Question::Fixes(offers), KeyCode::Char(' '), _) => offers
                .get_mut(overlay.cursor)
                .into_iter()
                .for_each(|offer| offer.is_chosen ^= true),
            (Question::Fixes(offers), KeyCode::Enter | KeyCode::Char('a' | 'y'), _) => {
                let (offers, cursor) = (std::mem::take(offers), overlay.cursor);
                self.apply(&offers, (key.code != KeyCode::Char('a')).then_some(cursor));
            }
            (Question::Doctor(Some(checkup)), _, Some(Action::Open)) => {
                let path = checkup.findings.get(overlay.cursor).map(|it| &it.path);
                match self
                    .catalog
                    .entries
                    .iter()
                    .find(|entry| path.is_some_and(|path| **path == *entry.path))
                {
                    Some(entry) => {
                        self.list.reveal(entry);
                        self.overlay = None;
                    }
                    None => self.say(Tone::Dim, "This finding is about no row"),
                }
            }
            (Question::Doctor(Some(checkup)), _, Some(Action::CopyPath | Action::CopyCommand)) => {
                let repair = checkup
                    .findings
                    .get(overlay.cursor)
                    .map(|it| it.finding.repair.clone());
                self.copy(repair);
            }
            _ if is_interrupt && self.editor.is_none() => self.act(Action::Quit),
            (.., Some(Action::Suspend)) if self.editor.is_none() => self.act(Action::Suspend),
            (Question::Doctor(_), _, Some(Action::Doctor))
            | (Question::Diff(..), _, Some(Action::Compare))
            | (Question::Rule(_), _, Some(Action::Explain))
            | (Question::CachedCopy(..) | Question::Review(..), KeyCode::Char('n'), _)
            | (_, KeyCode::Esc, _)
            | (.., Some(Action::Quit | Action::Help | Action::Back)) => self.dismiss(),
            (.., Some(Action::Open)) if choices.is_empty() => self.dismiss(),
            _ => action
                .and_then(|action| distance(action, self.layout.page))
                .into_iter()
                .for_each(|rows| self.move_in_overlay(rows)),
        }
    }

    /// Without an answer about a draft the editor closes too, since typing would replace the draft.
    fn dismiss(&mut self) {
        if self
            .overlay
            .take()
            .is_some_and(|overlay| matches!(overlay.question, Question::Recover(..)))
        {
            self.close_editor();
        }
    }

    /// Past the last item it goes on scrolling, since text may follow.
    pub(super) fn move_in_overlay(&mut self, rows: isize) {
        let Some(overlay) = &mut self.overlay else {
            return;
        };
        let last = overlay.question.item_count().saturating_sub(1);
        let cursor = overlay.cursor.saturating_add_signed(rows).min(last);
        overlay.follows_cursor = cursor != overlay.cursor && rows.unsigned_abs() <= last;
        if !overlay.follows_cursor {
            overlay.scroll = overlay.scroll.saturating_add_signed(rows);
        }
        overlay.cursor = cursor;
    }

    /// The ticked offers, or with none ticked the one at `cursor`, or with no cursor all.
    fn apply(&mut self, offers: &[Offer], cursor: Option<usize>) {
        self.overlay = None;
        let any_ticked = offers.iter().any(|offer| offer.is_chosen);
        let is_wanted = |(index, offer): &(usize, &Offer)| {
            cursor.is_none_or(|cursor| {
                if any_ticked {
                    offer.is_chosen
                } else {
                    *index == cursor
                }
            })
        };
        let fixes: Vec<_> = offers
            .iter()
            .enumerate()
            .filter(is_wanted)
            .map(|(_, offer)| &offer.fix)
            .collect();
        let applied = self
            .editor
            .as_mut()
            .map_or(0, |editor| editor.apply(&fixes));
        let (save, undo) = (
            self.keymap.label(Action::Save),
            self.keymap.label(Action::Undo),
        );
        self.say(
            Tone::Good,
            format!(
                "Applied {applied} of {} to the buffer; {save} saves, {undo} undoes",
                fixes.len()
            ),
        );
    }

    fn answer(&mut self, question: Question, choice: Choice) {
        match (question, choice, &mut self.editor) {
            (Question::Unsaved, Choice::Save, Some(editor)) => {
                editor.leaves_after_save = true;
                self.save();
            }
            (Question::Unsaved, ..) => {
                self.keep_draft();
                self.close_editor();
            }
            (Question::Conflict(theirs, _), Choice::Overwrite, Some(editor)) => {
                (editor.file, editor.differs_on_disk) = (*theirs, false);
                self.save();
            }
            (Question::Conflict(theirs, _), ..) => {
                self.reload(*theirs);
                self.say(
                    Tone::Accent,
                    format!(
                        "Reloaded; {} brings your text back",
                        self.keymap.label(Action::Undo)
                    ),
                );
            }
            (Question::Recover(draft, _), _, Some(editor)) => {
                editor.owns_draft = true;
                if choice == Choice::Restore {
                    editor.replace(draft.buffer());
                }
                self.keep_draft();
            }
            (Question::CachedCopy(opening, is_outside), ..) => self.open(*opening, is_outside),
            (Question::Review(id, plan, _), ..) => {
                let cancel = Cancel::default();
                self.reviews.insert(
                    id.clone(),
                    ReviewState::Running(BTreeMap::new(), cancel.clone()),
                );
                self.show_tab(Tab::Audit);
                self.start(Job::Review(id, plan, cancel));
            }
            _ => {}
        }
    }
}
