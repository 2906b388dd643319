//! Lays out the editor's two boxes, and draws the titles of the text's.

use ratatui::layout::{Constraint, Layout, Rect};

use super::audit_pane::draw_audit_pane;
use super::state::Editor;
use super::text_view::draw_text;
use crate::report::{Line, Tone};
use crate::tui::draw::{Canvas, Emphasis, bottom_title_area};
use crate::tui::keys::Keymap;

/// On a narrower screen the audit is below the text.
const SIDE_BY_SIDE_WIDTH: u16 = 100;
const MAX_AUDIT_WIDTH: u16 = 64;
const TALLEST_AUDIT: u16 = 12;

impl Editor {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, keymap: &Keymap) {
        let mut text_area = area;
        if self.entry.has_skill_file() {
            let [for_text, for_audit] = split_for_audit(area);
            draw_audit_pane(canvas, for_audit, self, keymap);
            text_area = for_text;
        }
        let areas = canvas.bordered_box(text_area, Emphasis::Focused);
        self.draw_title(canvas, areas.title);
        self.draw_bottom_title(canvas, bottom_title_area(text_area));
        draw_text(canvas, areas.inside, self);
    }

    /// The names are cut before the state is.
    fn draw_title(&self, canvas: &mut Canvas, area: Rect) {
        let state = self.state_label();
        let names = Line::new(format!(" {} ", self.entry.full_name()), Tone::Heading)
            .then(format!("{} ", self.file_name), Tone::Plain)
            .fit(usize::from(area.width).saturating_sub(state.width()));
        canvas.title(area, &names.join(state));
    }

    fn state_label(&self) -> Line {
        if self.lock.is_some() {
            Line::new("read-only ", Tone::Warning)
        } else if self.save_state.differs_on_disk {
            Line::new("● unsaved, and changed on disk ", Tone::Error)
        } else if self.file.is_write_protected() && self.has_unsaved_changes() {
            Line::new("● unsaved, and read-only ", Tone::Error)
        } else if self.file.is_write_protected() {
            Line::new("read-only ", Tone::Warning)
        } else if self.has_unsaved_changes() {
            Line::new("● unsaved ", Tone::Warning)
        } else {
            Line::default()
        }
    }

    fn draw_bottom_title(&self, canvas: &mut Canvas, area: Rect) {
        let cursor = self.text.position();
        let place = format!(" {}:{} ", cursor.line, cursor.column);
        canvas.title_right(area, &Line::new(place, Tone::Dim));
        if self.find_bar.is_open() {
            self.find_bar.draw(canvas, area);
        } else if let Some(lock) = self.lock {
            let reason = Line::new(format!(" {lock} "), Tone::Warning);
            canvas.title(area, &reason.fit(area.width.into()));
        }
    }
}

/// The areas of the text and of the audit.
fn split_for_audit(area: Rect) -> [Rect; 2] {
    if area.width >= SIDE_BY_SIDE_WIDTH {
        let width = (area.width * 3 / 8).min(MAX_AUDIT_WIDTH);
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]).areas(area)
    } else {
        let height = (area.height * 2 / 5).min(TALLEST_AUDIT);
        Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas(area)
    }
}
