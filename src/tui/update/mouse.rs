//! Clicks, drags and the wheel.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use ratatui_textarea::DataCursor;

use crate::tui::action::Action;
use crate::tui::state::{App, Focus, Row, Target};

const WHEEL_ROWS: i16 = 3;

impl App {
    pub(super) fn on_mouse(&mut self, mouse: MouseEvent) {
        self.rebuild_rows();
        let hit = self.layout.at(mouse.column, mouse.row);
        match (mouse.kind, hit) {
            (MouseEventKind::ScrollDown, _) => {
                self.scroll(hit.map(|(_, target)| target), WHEEL_ROWS)
            }
            (MouseEventKind::ScrollUp, _) => {
                self.scroll(hit.map(|(_, target)| target), -WHEEL_ROWS)
            }
            _ if self.overlay.is_some() => {}
            (
                MouseEventKind::Down(MouseButton::Left) | MouseEventKind::Drag(MouseButton::Left),
                Some((area, Target::Text)),
            ) => self.point(area, mouse),
            (MouseEventKind::Down(MouseButton::Left), Some((_, target))) => self.click(target),
            _ => {}
        }
    }

    fn scroll(&mut self, target: Option<Target>, rows: i16) {
        match (&mut self.editor, target) {
            _ if self.overlay.is_some() => self.move_in_overlay(rows.into()),
            (Some(editor), _) => editor.move_cursor(|area| area.scroll((rows, 0))),
            (_, Some(Target::Detail | Target::Item(_) | Target::Tab(_))) => {
                self.move_in_detail(rows.into())
            }
            _ => self.list.select(
                self.list.selected.saturating_add_signed(rows.into()),
                &self.catalog,
            ),
        }
    }

    /// A second click on what is selected opens it.
    fn click(&mut self, target: Target) {
        match (target, &mut self.editor) {
            (Target::Finding(index), Some(editor)) => {
                let place = editor
                    .own_findings()
                    .find(|(at, _)| *at == index)
                    .and_then(|(_, finding)| finding.span);
                place.into_iter().for_each(|span| editor.jump(span.start));
                editor.finding = Some(index);
            }
            (_, Some(_)) | (Target::Text | Target::Finding(_), _) => {}
            (Target::Kind(kind), _) => self.show_kind(kind),
            (Target::Tab(tab), _) => self.tab = tab,
            (Target::Search, _) => self.focus = Focus::Search,
            (Target::List, _) => self.focus = Focus::List,
            (Target::Detail, _) => self.focus = Focus::Detail,
            (Target::Row(row), _) => {
                let opens = row == self.list.selected
                    || matches!(self.list.rows.get(row), Some(Row::Group { .. }));
                self.focus = Focus::List;
                self.list.select(row, &self.catalog);
                if opens {
                    self.act(Action::Open);
                }
            }
            (Target::Item(item), _)
                if self.focus == Focus::Detail && self.cursors[self.tab as usize] == item =>
            {
                self.open_item()
            }
            (Target::Item(item), _) => {
                (self.focus, self.cursors[self.tab as usize]) = (Focus::Detail, item)
            }
        }
    }

    fn point(&mut self, area: Rect, mouse: MouseEvent) {
        let Some(editor) = &mut self.editor else {
            return;
        };
        let row = usize::from(mouse.row - area.y) + usize::from(editor.area.scroll_offset().0);
        let DataCursor(row, column) = editor
            .area
            .screen_to_data(row, (mouse.column - area.x).into());
        match mouse.kind {
            MouseEventKind::Down(_) => editor.area.cancel_selection(),
            _ if !editor.area.is_selecting() => editor.area.start_selection(),
            _ => {}
        }
        editor.place((row, column));
        editor.finding = None;
    }
}
