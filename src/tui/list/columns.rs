//! Which columns the list has room for, and how wide each is.

use crate::catalog::{Installation, Kind};
use crate::report::cells::{DESCRIPTION_GAP, ListColumn, SizedColumn};
use crate::report::{Line, Tone};
use crate::search::SortOrder;

/// The cursor's bar, the status glyph and a blank stand before each name.
pub const LEAD_WIDTH: usize = 3;

const NARROWEST_NAME: usize = 4;
/// A longer name pushes no column out. It runs over the columns in its own row instead.
const MAX_COMMON_NAME_WIDTH: usize = 30;
/// The widest column that the rows can be sorted by, and the blank before it.
const ROOM_FOR_SORT_COLUMN: usize = 11;

/// How the width of the list is shared out.
pub struct ColumnLayout {
    pub name_width: usize,
    pub columns: Vec<SizedColumn>,
    /// Whether one of the columns is what the rows are sorted by, which no name may cover.
    pub has_sort_column: bool,
}

impl ColumnLayout {
    /// Shares out `room` cells. Columns are dropped before names are cut.
    pub fn new(
        room: usize,
        widest_name: usize,
        kind: Kind,
        order: SortOrder,
        installation: &Installation,
    ) -> Self {
        let has_sort_column = ListColumn::for_order(order).is_some();
        let reserved = if has_sort_column {
            ROOM_FOR_SORT_COLUMN
        } else {
            0
        };
        let mut name_width = widest_name
            .clamp(NARROWEST_NAME, MAX_COMMON_NAME_WIDTH)
            .min(room.saturating_sub(reserved));

        let mut spare = room - name_width;
        let mut columns = Vec::new();
        for column in wanted_columns(kind, order, installation) {
            let width = column.width(installation);
            if spare > width {
                spare -= width + 1;
                columns.push(SizedColumn { column, width });
            }
        }
        columns.sort_by_key(|sized| sized.column);

        // What is left goes to the description if that is worth it, and else to long names.
        let width = spare.saturating_sub(DESCRIPTION_GAP.len());
        let column = ListColumn::Description;
        if width >= column.width(installation) {
            columns.push(SizedColumn { column, width });
        } else {
            name_width += spare;
        }
        Self {
            name_width,
            columns,
            has_sort_column,
        }
    }

    pub fn has(&self, column: ListColumn) -> bool {
        self.columns.iter().any(|sized| sized.column == column)
    }

    /// The width of the name and all the columns together.
    pub fn total_width(&self) -> usize {
        let columns: usize = self.columns.iter().map(|sized| sized.width + 1).sum();
        self.name_width + columns
    }

    pub fn headings(&self) -> Line {
        let mut line =
            Line::plain(" ".repeat(LEAD_WIDTH)).column("NAME", self.name_width, Tone::Dim);
        for sized in &self.columns {
            line = line.join(sized.cell(Line::new(sized.column.heading(), Tone::Dim)));
        }
        line
    }
}

/// The columns that say something about `kind`, most important first.
fn wanted_columns(kind: Kind, order: SortOrder, installation: &Installation) -> Vec<ListColumn> {
    let mut wanted = Vec::new();
    if let Some(column) = ListColumn::for_order(order) {
        wanted.push(column);
    }
    if kind != Kind::Builtin {
        wanted.push(ListColumn::From);
    }
    let depends_on_host = matches!(kind, Kind::Skill | Kind::Command | Kind::Mcp);
    if depends_on_host && !installation.is_of_paths() {
        wanted.push(ListColumn::LoadsIn);
    }
    let has_text = matches!(kind, Kind::Skill | Kind::Command | Kind::Agent);
    if has_text && order != SortOrder::Tokens {
        wanted.push(ListColumn::Tokens);
    }
    wanted
}
