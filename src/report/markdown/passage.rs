//! One paragraph, heading, line of code or row of a table, and its rows at some width.

use std::ops::Range;

use super::table::TableRow;
use crate::report::line::Line;
use crate::report::tone::Tone;

const MIN_ROOM_FOR_ARROWS: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Passage {
    /// The index of the line of the file on which it begins.
    pub line: usize,
    /// What stands before its first row, and before each later one. They are equally wide.
    pub(super) lead: Line,
    pub(super) hanging: Line,
    pub text: Line,
    pub shape: Shape,
    pub links: Vec<PassageLink>,
}

#[derive(Clone, Debug, Default)]
pub enum Shape {
    #[default]
    Text,
    /// One line of a block of code.
    Code,
    /// With its level, from 1.
    Heading(usize),
    Rule,
    TableRow(TableRow),
}

/// A link, or a code span, which may name a file or a skill.
#[derive(Clone, Debug)]
pub struct PassageLink {
    /// The bytes of the passage's text.
    pub range: Range<usize>,
    pub target: String,
}

impl Passage {
    /// Lays out `text`, which is its own with any marks added. There is at least one row.
    pub fn rows(&self, text: &Line, width: usize) -> Vec<Line> {
        let indent = self.lead.width();
        if indent * 2 > width {
            return self.lead.clone().join(text.clone()).wrap(width);
        }
        let room = width - indent;
        let rule = |glyph: &str, cells: usize| Line::new(glyph.repeat(cells), Tone::Dim);
        let rows = match &self.shape {
            Shape::Heading(1) => {
                [text.wrap(room), vec![rule("━", text.width().min(room))]].concat()
            }
            Shape::Code if text.width() > room && room >= MIN_ROOM_FOR_ARROWS => {
                continued(text, room)
            }
            Shape::Text | Shape::Code | Shape::Heading(_) => text.wrap(room),
            Shape::Rule => vec![rule("─", room)],
            Shape::TableRow(row) => row.lay_out(text, room),
        };
        let leads = std::iter::once(&self.lead).chain(std::iter::repeat(&self.hanging));
        leads
            .zip(rows)
            .map(|(lead, row)| lead.clone().join(row))
            .collect()
    }
}

/// In code, the rest of a line must not pass for a line of its own.
fn continued(text: &Line, room: usize) -> Vec<Line> {
    let arrow = Line::new("↳ ", Tone::Dim);
    let mut rows = text.wrap(room - arrow.width());
    for row in rows.iter_mut().skip(1) {
        *row = arrow.clone().join(std::mem::take(row));
    }
    rows
}
