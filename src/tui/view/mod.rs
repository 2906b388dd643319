//! Draws the state. One file for each pane; none changes anything.

mod audit_tab;
mod bars;
mod canvas;
mod catalog;
mod detail;
mod editor;
mod editor_audit;
mod file_tabs;
mod overlay;

use canvas::Canvas;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout as Split};

use super::state::{App, Focus, Layout};

/// Narrower than this, one pane shows at a time.
const TWO_PANES: u16 = 80;

pub fn draw(frame: &mut Frame, app: &App) -> Layout {
    let screen = frame.area();
    let mut canvas = Canvas {
        frame,
        theme: app.theme,
        layout: Layout::default(),
    };
    let banner = bars::banner(app, screen.width.into());
    let heights = [
        Constraint::Length(1),
        Constraint::Length(banner.len() as u16),
        Constraint::Fill(1),
        Constraint::Length(1),
    ];
    let [top, below_top, body, foot] = Split::vertical(heights).areas(screen);
    bars::header(&mut canvas, top, app);
    canvas.lines(below_top, &banner);
    match &app.editor {
        Some(open) => editor::draw(&mut canvas, body, app, open),
        None if body.width >= TWO_PANES => {
            let [left, right] = Split::horizontal([
                Constraint::Length(list_width(body.width)),
                Constraint::Fill(1),
            ])
            .areas(body);
            catalog::draw(&mut canvas, left, app);
            detail::draw(&mut canvas, right, app);
        }
        None if app.focus == Focus::Detail => detail::draw(&mut canvas, body, app),
        None => catalog::draw(&mut canvas, body, app),
    }
    if let Some(open) = &app.overlay {
        overlay::draw(&mut canvas, body, app, open);
    }
    bars::footer(&mut canvas, foot, app);
    canvas.layout
}

/// The detail gets what it needs to be readable first, and stops growing where lines would get too long.
fn list_width(screen: u16) -> u16 {
    screen - (screen * 3 / 5 - 5).min(screen / 2 + 6).min(100)
}
