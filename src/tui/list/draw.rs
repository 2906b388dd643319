//! Draws the list.

use ratatui::layout::Rect;

use super::columns::{ColumnLayout, LEAD_WIDTH};
use super::entry_row::EntryRow;
use super::kind::kind_title;
use super::rows::ListRow;
use super::state::{EntryList, MatchesElsewhere};
use crate::catalog::Kind;
use crate::report::{Line, Page, Tone, found};
use crate::search::{MatchLine, Sorting, name_highlighter};
use crate::tui::context::AppContext;
use crate::tui::draw::{
    Canvas, ClickTarget, Emphasis, bottom_title_area, padded, row_of, scroll_to_show,
};
use crate::tui::focus::Focus;
use crate::tui::keys::BrowserAction;

impl EntryList {
    /// Draws the pane, and remembers how far it had to scroll.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, focus: Focus, context: &AppContext) {
        let emphasis = match focus {
            Focus::List | Focus::Search => Emphasis::Focused,
            Focus::Detail => Emphasis::Unfocused,
        };
        let areas = canvas.bordered_box(area, emphasis);
        canvas.map.add_target(area, ClickTarget::ListPane);
        let count = self.count_title(context);
        self.search
            .draw(canvas, areas.title, &count, focus, &context.keymap);
        if self.sorting != Sorting::default() {
            let order = Line::new(
                format!(" by {}, {} ", self.sorting.order, self.sorting.direction()),
                Tone::Accent,
            );
            canvas.title_right(bottom_title_area(area), &order);
        }

        let rows_area = below_headings(areas.inside);
        let height = usize::from(rows_area.height) / self.row_height();
        let selected = Some(self.cursor..self.cursor + 1);
        self.scroll = scroll_to_show(selected, self.scroll, self.rows.len(), height);
        canvas.map.page_rows = height;

        if self.rows.is_empty() {
            let mut page = Page::new(padded(rows_area).width.into());
            page.paragraph(1, &self.why_empty(focus, context), Tone::Dim);
            canvas.lines(padded(rows_area), &page.lines);
            return;
        }
        // The last column of cells stays blank.
        let room = usize::from(areas.inside.width).saturating_sub(LEAD_WIDTH + 1);
        let installation = &context.scan.catalog.installation;
        let layout = ColumnLayout::new(
            room,
            self.widest_name,
            self.kind,
            self.sorting.order,
            installation,
        );
        canvas.line(areas.inside, &layout.headings());
        self.draw_rows(canvas, rows_area, &layout, emphasis, context);
    }

    fn draw_rows(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        layout: &ColumnLayout,
        emphasis: Emphasis,
        context: &AppContext,
    ) {
        let mut find_matches = name_highlighter(&self.search.query().words);
        let row_height = self.row_height();
        let rows = self.rows.iter().enumerate().skip(self.scroll);
        for (index, row) in rows.take(usize::from(area.height) / row_height) {
            let lines = match row {
                ListRow::Entry(position) => {
                    let entry = &context.scan.catalog.entries[*position];
                    let row = EntryRow {
                        entry,
                        layout,
                        context,
                    };
                    let why = match self.match_lines.of(*position, entry) {
                        Some(line) => why_it_matches(line, area),
                        None => row.cells().description(),
                    };
                    [
                        row.line(&mut find_matches),
                        Line::indent(LEAD_WIDTH + 1).join(why),
                    ]
                }
                ListRow::Group {
                    title,
                    count,
                    is_folded,
                } => {
                    let arrow = if *is_folded { "▸" } else { "▾" };
                    let heading = Line::new(format!(" {arrow} {title}"), Tone::Heading);
                    [
                        heading.then(format!("  {count}"), Tone::Dim),
                        Line::default(),
                    ]
                }
            };
            for (offset, line) in lines.into_iter().take(row_height).enumerate() {
                let row_area = row_of(area, (index - self.scroll) * row_height + offset);
                canvas.line(row_area, &line.fit(row_area.width.into()));
                canvas.map.add_target(row_area, ClickTarget::ListRow(index));
                if index == self.cursor {
                    canvas.highlight_row(row_area, emphasis);
                }
            }
        }
        canvas.scrollbar(area, self.scroll * row_height, self.rows.len() * row_height);
    }

    fn row_height(&self) -> usize {
        if self.shows_match_lines() { 2 } else { 1 }
    }

    /// How many entries there are, and how many of them match.
    fn count_title(&self, context: &AppContext) -> Line {
        let total = context.scan.catalog.of_kind(self.kind).len();
        if self.match_count == total {
            Line::new(format!(" {total} "), Tone::Dim)
        } else {
            Line::new(format!(" {} of {total} ", self.match_count), Tone::Dim)
        }
    }

    fn why_empty(&self, focus: Focus, context: &AppContext) -> String {
        if !context.scan.is_complete {
            "Looking for skills…".to_owned()
        } else if let Some(error) = &self.search.query().error {
            error.to_string()
        } else if let Some(elsewhere) = self.elsewhere {
            self.point_elsewhere(elsewhere, focus, context)
        } else if !self.search.text().is_empty() {
            self.why_nothing_matches(context)
        } else if context.scan.catalog.installation.is_of_paths() && self.kind == Kind::Skill {
            "There is no SKILL.md at or below this path.".to_owned()
        } else {
            let kind = kind_title(self.kind);
            format!("Nothing under {kind} yet. What you add shows here at once.")
        }
    }

    fn why_nothing_matches(&self, context: &AppContext) -> String {
        let scan = &context.scan;
        if scan.indexing_progress().is_some() || self.match_lines.is_any_awaited(&scan.catalog) {
            return "Still reading the bodies…".to_owned();
        }
        if !self.search.query().has_words() {
            return "Nothing matches. Esc clears the search.".to_owned();
        }
        let count = scan.catalog.of_kind(self.kind).len();
        let searched = format!("the {count} under {}", kind_title(self.kind));
        let message = found::nothing_found(self.search.text(), &searched, &self.nearest_names);
        format!(
            "{}\n\nEsc clears the search.",
            message.replace('\n', "\n\n")
        )
    }

    fn point_elsewhere(
        &self,
        elsewhere: MatchesElsewhere,
        focus: Focus,
        context: &AppContext,
    ) -> String {
        let here = kind_title(self.kind);
        let there = kind_title(elsewhere.kind);
        let count = elsewhere.count;
        let verb = if count == 1 { "does" } else { "do" };
        let mut keys = context.keymap.browser.label(BrowserAction::NextKind);
        if focus == Focus::Search {
            keys.insert_str(0, "Enter, then ");
        }
        format!(
            "Nothing in {here} matches, but {count} in {there} {verb}.\n\n\
             Press {keys} to go there."
        )
    }
}

/// The matching line, after its place if there is room for both.
fn why_it_matches(line: &MatchLine, area: Rect) -> Line {
    const MIN_WIDTH_WITH_PLACE: u16 = 60;
    let marked = found::marked(line, Tone::Dim);
    if area.width >= MIN_WIDTH_WITH_PLACE {
        found::place(line).toned(Tone::Accent).join(marked)
    } else {
        marked
    }
}

fn below_headings(inside: Rect) -> Rect {
    let below = Rect {
        y: inside.y + 1,
        height: inside.height.saturating_sub(1),
        ..inside
    };
    below.intersection(inside)
}
