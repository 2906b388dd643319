//! The last row of the screen: hints at the left, and a message at the right.

use ratatui::layout::Rect;

use crate::report::{Line, Tone};
use crate::tui::draw::Canvas;
use crate::tui::keys::KeyHint;

/// The last hints say how to get help and how to leave, so they are dropped last.
const ESSENTIAL_HINTS: usize = 2;

/// Draws `message`, and as many of `hints` as fit beside it.
pub fn draw_footer(canvas: &mut Canvas, area: Rect, hints: Vec<KeyHint>, message: Line) {
    let room = usize::from(area.width).saturating_sub(1);
    let message = message.fit(room);
    let mut hints: Vec<Line> = hints
        .into_iter()
        .filter(|hint| !hint.key.is_empty())
        .map(hint_line)
        .collect();
    while !hints.is_empty() && total_width(&hints) + message.width() > room {
        hints.remove(hints.len().saturating_sub(ESSENTIAL_HINTS + 1));
    }
    canvas.line(area, &hints.into_iter().fold(Line::plain(" "), Line::join));
    canvas.line_right(area, &message);
}

fn hint_line(hint: KeyHint) -> Line {
    Line::new(hint.key, Tone::Heading).then(format!(" {}  ", hint.meaning), Tone::Dim)
}

fn total_width(lines: &[Line]) -> usize {
    lines.iter().map(Line::width).sum()
}
