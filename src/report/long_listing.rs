//! The table that `--long` prints, with all the columns of the browser's list.

use strum::VariantArray;

use super::badge::Badge;
use super::cells::{EntryCells, ListColumn, SizedColumn};
use super::line::Line;
use super::listing::{ListedEntry, MAX_DESCRIPTION_CHARS, name_column_width};
use super::page::Page;
use super::tone::Tone;
use crate::search::FilterContext;

/// The width of the mark for the audit's result, with its blank.
const BADGE_WIDTH: usize = 2;

pub fn render(page: &mut Page, shown: &[ListedEntry], context: FilterContext) {
    let name_width = name_column_width(shown, page.width);
    let installation = &context.catalog.installation;
    let mut columns = Vec::new();
    for &column in ListColumn::VARIANTS {
        match column {
            ListColumn::LoadsIn if installation.is_of_paths() => {}
            ListColumn::Description => columns.push(SizedColumn {
                column,
                width: MAX_DESCRIPTION_CHARS,
            }),
            _ => columns.push(SizedColumn {
                column,
                width: column.width(installation),
            }),
        }
    }
    let mut headings = Line::indent(BADGE_WIDTH).column("NAME", name_width, Tone::Heading);
    for sized in &columns {
        headings = headings.join(sized.cell(Line::new(sized.column.heading(), Tone::Heading)));
    }
    page.push(headings.fit(page.width));
    for ListedEntry { entry, .. } in shown {
        let cells = EntryCells { entry, context };
        let badge = cells
            .tally()
            .map(|tally| Badge::of_counts(tally.counts).bullet());
        let mut row = badge.unwrap_or(Line::indent(BADGE_WIDTH)).column(
            entry.full_name(),
            name_width,
            Tone::Strong,
        );
        for sized in &columns {
            row = row.join(sized.cell(cells.content(sized.column)));
        }
        page.push(row.fit(page.width));
    }
}
