//! Makes a table fit: by wrapping its cells, or else by giving each cell a row of its own.

use std::ops::Range;
use std::sync::Arc;

use crate::report::line::Line;
use crate::report::tone::Tone;

const DIVIDER: &str = " │ ";
const DIVIDER_CELLS: usize = 3;

/// A column is not wrapped to less than this.
const NARROWEST_COLUMN: usize = 12;

#[derive(Clone, Debug)]
pub struct TableColumn {
    pub heading: Line,
    /// The width of its widest cell.
    pub width: usize,
}

#[derive(Clone, Debug)]
pub struct TableRow {
    pub(super) columns: Arc<[TableColumn]>,
    /// The bytes of the row's text that each cell has.
    pub(super) cells: Vec<Range<usize>>,
    pub(super) is_head: bool,
}

impl TableRow {
    pub(super) fn lay_out(&self, text: &Line, room: usize) -> Vec<Line> {
        let cells: Vec<Line> = self
            .cells
            .iter()
            .map(|cell| text.slice(cell.clone()))
            .collect();
        match self.widths_within(room) {
            Some(widths) => self.side_by_side(&cells, &widths),
            None => self.one_below_another(cells, room),
        }
    }

    /// Narrows the widest columns first. Returns `None` if they would become too narrow.
    fn widths_within(&self, room: usize) -> Option<Vec<usize>> {
        let room = room.checked_sub(self.columns.len().saturating_sub(1) * DIVIDER_CELLS)?;
        let widths = |limit: usize| {
            self.columns
                .iter()
                .map(move |column| column.width.min(limit))
        };
        let limit =
            (NARROWEST_COLUMN..=room).rfind(|limit| widths(*limit).sum::<usize>() <= room)?;
        Some(widths(limit).collect())
    }

    fn side_by_side(&self, cells: &[Line], widths: &[usize]) -> Vec<Line> {
        let wrapped: Vec<_> = cells
            .iter()
            .zip(widths)
            .map(|(cell, width)| cell.wrap(*width))
            .collect();
        let mut rows = Vec::new();
        for index in 0..wrapped.iter().map(Vec::len).max().unwrap_or(1) {
            let mut row = Line::default();
            for (column, (cell, width)) in wrapped.iter().zip(widths).enumerate() {
                let part = cell.get(index).cloned().unwrap_or_default();
                let padding = Line::indent(width.saturating_sub(part.width()));
                let divider = if column == 0 { "" } else { DIVIDER };
                row = row.then(divider, Tone::Dim).join(part).join(padding);
            }
            rows.push(row);
        }
        let is_wrapped = self
            .columns
            .iter()
            .zip(widths)
            .any(|(column, width)| column.width > *width);
        if self.is_head || is_wrapped {
            let (stroke, crossing) = if self.is_head {
                ("─", "─┼─")
            } else {
                ("┈", "┈┼┈")
            };
            let strokes: Vec<_> = widths.iter().map(|width| stroke.repeat(*width)).collect();
            rows.push(Line::new(strokes.join(crossing), Tone::Dim));
        }
        rows
    }

    fn one_below_another(&self, cells: Vec<Line>, room: usize) -> Vec<Line> {
        let mut rows = Vec::new();
        for (column, cell) in self.columns.iter().zip(cells) {
            let mut label = Line::default();
            if !self.is_head {
                label = column
                    .heading
                    .clone()
                    .then(": ", Tone::Dim)
                    .toned(Tone::Dim);
            }
            rows.extend(label.join(cell).wrap(room));
        }
        rows.push(Line::new("┈".repeat(room), Tone::Dim));
        rows
    }
}
