//! Which columns the list has room for, and how wide each is.

use super::sort::SortOrder;
use crate::catalog::{Installation, Kind};
use crate::report::{Line, Tone};

/// The cursor's bar, the status glyph and a blank stand before each name.
pub const LEAD_WIDTH: usize = 3;

const NARROWEST_NAME: usize = 4;
/// A longer name pushes no column out. It runs over the columns in its own row instead.
const MAX_COMMON_NAME_WIDTH: usize = 30;
/// The widest column that the rows can be sorted by, and the blank before it.
const ROOM_FOR_SORT_COLUMN: usize = 11;
const NARROWEST_DESCRIPTION: usize = 16;
const DESCRIPTION_GAP: &str = "  ";

/// The columns after the name, from left to right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ListColumn {
    From,
    LoadsIn,
    Tokens,
    AlwaysOn,
    TemplateScore,
    LibraryScore,
    LastUse,
    Description,
}

impl ListColumn {
    /// The column that shows what the rows are sorted by, for an order that has one.
    pub fn for_order(order: SortOrder) -> Option<Self> {
        match order {
            SortOrder::Name | SortOrder::Status | SortOrder::Source => None,
            SortOrder::Tokens => Some(Self::Tokens),
            SortOrder::AlwaysOn => Some(Self::AlwaysOn),
            SortOrder::Template => Some(Self::TemplateScore),
            SortOrder::Library => Some(Self::LibraryScore),
            SortOrder::LastUse => Some(Self::LastUse),
        }
    }

    fn heading(self) -> &'static str {
        match self {
            Self::From => "FROM",
            Self::LoadsIn => "LOADS IN",
            Self::Tokens => "TOKENS",
            Self::AlwaysOn => "ALWAYS",
            Self::TemplateScore => "TEMPLATE",
            Self::LibraryScore => "LIBRARY",
            Self::LastUse => "LAST USE",
            Self::Description => "DESCRIPTION",
        }
    }

    /// The width that it needs. Only the description grows beyond this.
    fn width(self, installation: &Installation) -> usize {
        match self {
            Self::From if installation.is_of_paths() => 14,
            Self::From | Self::TemplateScore | Self::LibraryScore => 8,
            Self::LoadsIn => width_of_host_names(installation).clamp(8, 20),
            Self::Tokens | Self::AlwaysOn => 6,
            Self::LastUse => 10,
            Self::Description => NARROWEST_DESCRIPTION,
        }
    }
}

/// The width of the short names of all installed hosts, with blanks between them.
fn width_of_host_names(installation: &Installation) -> usize {
    let hosts = installation
        .installed_hosts
        .iter()
        .filter(|host| !host.shared);
    let with_blanks: usize = hosts.map(|host| host.short_name().len() + 1).sum();
    with_blanks.saturating_sub(1)
}

/// A column that fits, with the width that it got.
#[derive(Clone, Copy)]
pub struct SizedColumn {
    pub column: ListColumn,
    pub width: usize,
}

impl SizedColumn {
    /// `content` cut or padded to this column, with the gap that stands before it.
    pub fn cell(self, content: Line) -> Line {
        let content = content.fit(self.width);
        let padding = " ".repeat(self.width.saturating_sub(content.width()));
        match self.column {
            ListColumn::From | ListColumn::LoadsIn => {
                Line::plain(" ").join(content).then(padding, Tone::Plain)
            }
            ListColumn::Tokens
            | ListColumn::AlwaysOn
            | ListColumn::TemplateScore
            | ListColumn::LibraryScore
            | ListColumn::LastUse => Line::plain(padding + " ").join(content),
            ListColumn::Description => Line::plain(DESCRIPTION_GAP).join(content),
        }
    }
}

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

        // What is left goes to long names first, and then to the description if that is worth it.
        let for_names = widest_name.saturating_sub(name_width).min(spare);
        let width = (spare - for_names).saturating_sub(DESCRIPTION_GAP.len());
        let column = ListColumn::Description;
        if width >= column.width(installation) {
            columns.push(SizedColumn { column, width });
            name_width += for_names;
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
