//! Clicks, drags and the wheel.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;
use strum::VariantArray;

use super::state::{App, MainView};
use crate::tui::draw::ClickTarget;
use crate::tui::focus::Focus;
use crate::tui::keys::BrowserAction;
use crate::tui::list::ListSelection;
use crate::tui::tabs::Tab;

const ROWS_PER_NOTCH: i16 = 3;

impl App {
    pub(super) fn on_mouse(&mut self, mouse: MouseEvent) {
        self.refresh_list();
        match mouse.kind {
            MouseEventKind::ScrollDown => self.on_wheel(mouse, ROWS_PER_NOTCH),
            MouseEventKind::ScrollUp => self.on_wheel(mouse, -ROWS_PER_NOTCH),
            MouseEventKind::Down(MouseButton::Left) | MouseEventKind::Drag(MouseButton::Left) => {
                self.on_left_button(mouse);
            }
            _ => {}
        }
    }

    fn on_wheel(&mut self, mouse: MouseEvent, rows: i16) {
        if let Some(dialog) = &mut self.dialog {
            dialog.move_by(rows.into());
            return;
        }
        if !self.is_editing()
            && let Some(reader) = &mut self.reader
        {
            reader.scroll_by(rows.into());
            return;
        }
        let is_over_detail = matches!(
            self.last_frame.target_at(position_of(mouse)),
            Some((
                _,
                ClickTarget::DetailPane | ClickTarget::Item(_) | ClickTarget::TabTitle(_)
            ))
        );
        match &mut self.view {
            MainView::Panes if is_over_detail => self.detail_pane.move_by(rows.into()),
            MainView::Panes => self.list.move_by(rows.into(), &self.context.scan.catalog),
            MainView::Editor(editor) => editor.scroll_by(rows),
        }
    }

    fn on_left_button(&mut self, mouse: MouseEvent) {
        if self.dialog.is_some() {
            return;
        }
        let Some((area, target)) = self.last_frame.target_at(position_of(mouse)) else {
            return;
        };
        let is_click = matches!(mouse.kind, MouseEventKind::Down(_));
        match &mut self.view {
            MainView::Panes if is_click => self.on_pane_click(target),
            MainView::Panes => {}
            MainView::Editor(editor) => match target {
                ClickTarget::EditorText => editor.on_pointer(mouse, area),
                ClickTarget::EditorFinding(index) if is_click => editor.on_finding_clicked(index),
                _ => {}
            },
        }
    }

    fn on_pane_click(&mut self, target: ClickTarget) {
        match target {
            ClickTarget::Kind(kind) => self.show_kind(kind),
            ClickTarget::SearchBox => self.focus = Focus::Search,
            ClickTarget::ListPane => self.focus = Focus::List,
            ClickTarget::ListRow(row) => self.on_row_click(row),
            ClickTarget::DetailPane => self.focus = Focus::Detail,
            ClickTarget::TabTitle(index) => self.detail_pane.current_tab = Tab::VARIANTS[index],
            ClickTarget::Item(item) => self.on_item_click(item),
            ClickTarget::EditorText | ClickTarget::EditorFinding(_) => {}
        }
    }

    /// A second click on an entry opens it. A group folds on the first.
    fn on_row_click(&mut self, row: usize) {
        let was_selected = row == self.list.cursor();
        self.focus = Focus::List;
        self.list.select(row, &self.context.scan.catalog);
        if was_selected || self.list.selection() == ListSelection::Group {
            self.perform(BrowserAction::Open);
        }
    }

    /// A second click on an item opens it.
    fn on_item_click(&mut self, item: usize) {
        if self.focus == Focus::Detail && self.detail_pane.tab().cursor() == Some(item) {
            self.open_selected_item();
        } else {
            self.focus = Focus::Detail;
            self.detail_pane.select_item(item);
        }
    }
}

fn position_of(mouse: MouseEvent) -> Position {
    Position::new(mouse.column, mouse.row)
}
