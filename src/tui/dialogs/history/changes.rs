//! The list of all pending changes, and below them the skills that were removed earlier.

use crossterm::event::KeyCode;

use crate::history::{HistoryStatus, PendingChange, Subject};
use crate::report::{Tone, changes};
use crate::tui::dialogs::answer::DialogResponse;
use crate::tui::dialogs::dialog::DialogInput;
use crate::tui::draw::ItemPage;
use crate::tui::keys::KeyHint;

pub fn write(content: &mut ItemPage, pending: &[PendingChange], status: &HistoryStatus) {
    if pending.is_empty() {
        content.page.paragraph(
            0,
            "Nothing has changed that you have not accepted.",
            Tone::Plain,
        );
    }
    for change in pending {
        content.add_item(|page| changes::write_change(page, change));
    }
    if !status.removed_earlier.is_empty() {
        content.page.heading("Removed earlier");
    }
    for subject in &status.removed_earlier {
        content.add_item(|page| page.wrapped(changes::name_line(subject)));
    }
}

pub fn subject_at(
    cursor: usize,
    pending: &[PendingChange],
    status: &HistoryStatus,
) -> Option<Subject> {
    let changed = pending.iter().map(|change| &change.subject);
    changed.chain(&status.removed_earlier).nth(cursor).cloned()
}

pub fn hints(pending: &[PendingChange], item_count: usize) -> Vec<KeyHint> {
    let mut hints = Vec::new();
    if item_count > 0 {
        hints.push(KeyHint::new("Enter", "versions"));
    }
    if !pending.is_empty() {
        hints.extend([KeyHint::new("a", "accept"), KeyHint::new("A", "accept all")]);
    }
    hints
}

pub fn on_key(input: DialogInput, pending: &[PendingChange]) -> DialogResponse {
    let chosen = match input.key.code {
        KeyCode::Char('a') => pending.get(input.cursor..=input.cursor).unwrap_or_default(),
        KeyCode::Char('A') => pending,
        _ => return DialogResponse::Ignored,
    };
    DialogResponse::accept(chosen.iter().map(|change| change.newest.clone()).collect())
}
