//! Prepares each frame, and lays the parts out on it.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};

use super::state::{App, Awaited, MainView};
use crate::catalog::Kind;
use crate::report::Line;
use crate::tui::bars::{draw_footer, draw_header, samples_banner};
use crate::tui::draw::{Canvas, cells};
use crate::tui::effect::SideEffect;
use crate::tui::focus::Focus;
use crate::tui::keys::{BrowserAction, KeyHint};
use crate::tui::list::EntryList;
use crate::tui::notice::Occasion;

/// On a narrower screen, only the pane that has the focus is drawn.
const TWO_PANES_WIDTH: u16 = 80;
/// Beyond this, the detail's lines would be too long to read.
const MAX_DETAIL_WIDTH: u16 = 88;
/// How many rows are taken to be in view before a frame has shown how many there are.
const MIN_ROWS_AUDITED_FIRST: usize = 40;

impl App {
    /// Works out what the messages since the last frame left open, and asks for what the next one
    /// will lack. Doing this once for each frame keeps a burst of keys cheap.
    pub fn prepare_frame(&mut self) {
        let now = Instant::now();
        self.context.recent_changes.remove_expired(now);
        self.notices.advance(now);
        self.refresh_list();

        self.finish_step();
        if self.is_holding_input_for(Awaited::Detail) && !self.is_detail_pending() {
            self.release_input();
            self.refresh_list();
        }
        self.request_detail();
        let rows = self.last_frame.page_rows.max(MIN_ROWS_AUDITED_FIRST);
        if let Some(job) = self.list.request_match_lines(rows, &self.context.scan) {
            self.start(job);
        }
        if let Some(dialog) = &mut self.dialog
            && let Some(job) = dialog.wanted_job(&self.context)
        {
            self.start(job);
        }
        if let Some(job) = self.detail_pane.request_preview() {
            self.start(job);
        }
        if let Some(reader) = &mut self.reader
            && let Some(job) = reader.wanted_job(&self.context)
        {
            self.start(job);
        }
        self.with_editor(|editor, context| editor.prepare_frame(now, context));
        if self.dialog.is_none() {
            self.with_editor(|editor, context| editor.take_wanted_step(&context.keymap));
            self.with_editor(|editor, _| editor.offer_fixes_if_ready());
        }
    }

    /// Loads a newly selected entry, and has the skills around it audited before the rest.
    fn request_detail(&mut self) {
        let scan = &self.context.scan;
        let Some(selected) = self.list.selected_entry(&scan.catalog) else {
            return;
        };
        let Some(job) = self.detail_pane.request_detail(selected, &self.context) else {
            return;
        };
        let rows = self.last_frame.page_rows.max(MIN_ROWS_AUDITED_FIRST);
        let mut entries = self.list.entries_in_view(rows, &scan.catalog);
        entries.insert(0, selected);
        let unaudited: Vec<_> = entries
            .into_iter()
            .filter(|entry| entry.kind() == Kind::Skill && !scan.tallies.contains_key(&entry.path))
            .map(|entry| entry.path.clone())
            .collect();
        self.start(job);
        if !unaudited.is_empty() {
            self.effects.push(SideEffect::AuditFirst(unaudited));
        }
    }

    /// Draws the screen. All that this changes is how far each part is scrolled.
    pub fn draw(&mut self, frame: &mut Frame) {
        let area = frame.area();
        let theme = self.context.theme();
        self.last_frame = Canvas::fill(frame, theme, |canvas| self.draw_parts(canvas, area));
    }

    fn draw_parts(&mut self, canvas: &mut Canvas, area: Rect) {
        let banner = samples_banner(&self.context, area.width.into());
        let [header, banner_area, body, footer] = Layout::vertical([
            Constraint::Length(1),
            Constraint::Length(cells(banner.len())),
            Constraint::Fill(1),
            Constraint::Length(1),
        ])
        .areas(area);
        draw_header(canvas, header, self.list.kind(), &self.context);
        canvas.lines(banner_area, &banner);
        match (&self.view, &mut self.reader) {
            (MainView::Panes, Some(reader)) => reader.draw(canvas, body),
            (MainView::Panes, None) => self.draw_panes(canvas, body),
            (MainView::Editor(editor), _) => editor.draw(canvas, body, &self.context.keymap),
        }
        if let Some(dialog) = &mut self.dialog {
            dialog.draw(canvas, body, &self.context);
        }
        draw_footer(canvas, footer, self.hints(), self.footer_message());
    }

    fn draw_panes(&mut self, canvas: &mut Canvas, area: Rect) {
        let context = &self.context;
        let selection = self.list.selection();
        if area.width >= TWO_PANES_WIDTH && !self.is_zoomed {
            let detail = Constraint::Length(detail_width(area.width));
            let [left, right] = Layout::horizontal([Constraint::Fill(1), detail]).areas(area);
            self.list.draw(canvas, left, self.focus, context);
            self.detail_pane
                .draw(canvas, right, selection, self.focus, context);
        } else if self.focus == Focus::Detail {
            self.detail_pane
                .draw(canvas, area, selection, self.focus, context);
        } else {
            self.list.draw(canvas, area, self.focus, context);
            canvas.map.shows_only_list = true;
        }
    }

    /// The hints of the part that takes the keys.
    fn hints(&self) -> Vec<KeyHint> {
        if let Some(dialog) = &self.dialog {
            return dialog.hints(&self.context.keymap);
        }
        match (&self.view, &self.reader) {
            (MainView::Panes, Some(reader)) => reader.hints(&self.context.keymap),
            (MainView::Panes, None) => self.hints_of_panes(),
            (MainView::Editor(editor), _) => editor.hints(&self.context.keymap),
        }
    }

    fn hints_of_panes(&self) -> Vec<KeyHint> {
        let mut hints = match self.focus {
            Focus::Search => self.list.search_box().hints(),
            Focus::List => self.hints_for(EntryList::HINTS),
            Focus::Detail => self.hints_for(self.detail_pane.tab().hints()),
        };
        if self.context.options.picks {
            hints.retain(|hint| hint.key != "Enter");
            hints.insert(0, KeyHint::new("Enter", "pick"));
        }
        hints
    }

    fn hints_for(&self, actions: &[BrowserAction]) -> Vec<KeyHint> {
        actions
            .iter()
            .filter(|&&action| self.is_worth_a_hint(action))
            .map(|&action| self.context.keymap.browser.hint(action))
            .collect()
    }

    /// What a half-typed filter can take, or else the notice.
    fn footer_message(&self) -> Line {
        // The answers to a question must not be pushed out of the hint bar.
        if let Some(dialog) = &self.dialog
            && dialog.is_question(&self.context.keymap)
        {
            return Line::default();
        }
        if !self.is_editing()
            && self.focus == Focus::Search
            && let Some(advice) = self.list.search_box().advice()
        {
            return advice;
        }
        let Some(shown) = self.notices.shown() else {
            return Line::default();
        };
        // On a narrow screen, news would push out the hints that say how to use the dialog.
        if self.dialog.is_some() && shown.occasion == Occasion::News {
            return Line::default();
        }
        Line::new(format!("{} ", shown.notice.text), shown.notice.tone)
    }
}

/// The detail gets a little over half of the screen, so that it stays readable on a small one.
fn detail_width(screen: u16) -> u16 {
    let on_small_screens = screen * 3 / 5 - 5;
    let on_large_screens = screen / 2 + 6;
    on_small_screens.min(on_large_screens).min(MAX_DETAIL_WIDTH)
}
