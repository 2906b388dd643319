//! Which rows the list shows, in which order, and which one is selected.

use std::collections::BTreeSet;

use crossterm::event::KeyEvent;
use strum::VariantArray;

use super::kind::{kind_after, kind_before};
use super::match_lines::MatchLines;
use super::rows::{ListRow, grouped_rows};
use super::search_box::{SearchBox, SearchResponse};
use crate::catalog::{Catalog, Entry, EntryId, Kind};
use crate::search::{self, FilterNeeds, Ranking, SortOrder, Sorting};
use crate::tui::context::ScanResults;
use crate::tui::jobs::{BackgroundJob, FilePlace, MatchLinesFound};
use crate::tui::keys::BrowserAction;

/// What sort of row the cursor is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListSelection {
    Entry,
    Group,
    /// There are no rows.
    Nothing,
}

/// Which row to select when the rows are worked out again, since its index may have changed.
#[derive(Clone, Debug, PartialEq)]
enum PinnedRow {
    /// The user has not moved yet, so the best match is selected, whatever that becomes.
    FirstEntry,
    Entry(EntryId),
    Group(String),
}

/// Matches of the query among another kind than the one that is shown.
#[derive(Clone, Copy)]
pub(super) struct MatchesElsewhere {
    pub kind: Kind,
    pub count: usize,
}

/// The left-hand pane.
///
/// A change only marks the rows as stale, and [`Self::refresh`] works them out again. A burst of
/// keys or audits therefore costs one search.
pub struct EntryList {
    pub(super) kind: Kind,
    pub(super) sorting: Sorting,
    pub(super) search: SearchBox,
    pub(super) rows: Vec<ListRow>,
    /// How many entries match, including those in folded groups.
    pub(super) match_count: usize,
    /// The width of the longest name of the kind, so that no query moves the columns.
    pub(super) widest_name: usize,
    /// This is looked for only when nothing of the shown kind matches.
    pub(super) elsewhere: Option<MatchesElsewhere>,
    /// The names nearest to a query that nothing matches.
    pub(super) nearest_names: Vec<String>,
    pub(super) match_lines: MatchLines,
    /// The index of the selected row.
    pub(super) cursor: usize,
    /// The index of the first row in view.
    pub(super) scroll: usize,
    folded_groups: BTreeSet<String>,
    pinned: PinnedRow,
    is_stale: bool,
}

impl EntryList {
    /// The actions for the hint bar, most useful first.
    pub const HINTS: &[BrowserAction] = &[
        BrowserAction::Search,
        BrowserAction::Read,
        BrowserAction::Edit,
        BrowserAction::Actions,
        BrowserAction::StepFinding,
        BrowserAction::SwitchPane,
        BrowserAction::Triggers,
        BrowserAction::Compare,
        BrowserAction::Sort,
        BrowserAction::Doctor,
        BrowserAction::Review,
        BrowserAction::NextKind,
        BrowserAction::CopyPath,
        BrowserAction::Help,
        BrowserAction::Quit,
    ];

    pub fn new(query: &str) -> Self {
        Self {
            kind: Kind::Skill,
            sorting: Sorting::default(),
            search: SearchBox::new(query),
            rows: Vec::new(),
            match_count: 0,
            widest_name: 0,
            elsewhere: None,
            nearest_names: Vec::new(),
            match_lines: MatchLines::default(),
            cursor: 0,
            scroll: 0,
            folded_groups: BTreeSet::new(),
            pinned: PinnedRow::FirstEntry,
            is_stale: true,
        }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn search_box(&self) -> &SearchBox {
        &self.search
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn selection(&self) -> ListSelection {
        match self.rows.get(self.cursor) {
            Some(ListRow::Entry(_)) => ListSelection::Entry,
            Some(ListRow::Group { .. }) => ListSelection::Group,
            None => ListSelection::Nothing,
        }
    }

    pub fn selected_entry<'a>(&self, catalog: &'a Catalog) -> Option<&'a Entry> {
        self.rows.get(self.cursor)?.entry(catalog)
    }

    /// The entries on the first `count` rows from the top of the view.
    pub fn entries_in_view<'a>(&self, count: usize, catalog: &'a Catalog) -> Vec<&'a Entry> {
        let rows = self.rows.iter().skip(self.scroll).take(count);
        rows.filter_map(|row| row.entry(catalog)).collect()
    }

    /// Selects a row, or the last one if there are not that many.
    pub fn select(&mut self, row: usize, catalog: &Catalog) {
        self.cursor = row.min(self.rows.len().saturating_sub(1));
        self.pinned = if let Some(entry) = self.selected_entry(catalog) {
            PinnedRow::Entry(entry.id())
        } else if let Some(ListRow::Group { title, .. }) = self.rows.get(self.cursor) {
            PinnedRow::Group(title.clone())
        } else {
            PinnedRow::FirstEntry
        };
    }

    pub fn move_by(&mut self, rows: isize, catalog: &Catalog) {
        self.select(self.cursor.saturating_add_signed(rows), catalog);
    }

    /// Selects the next entry that `is_wanted`, going on from the top after the last row.
    pub fn select_next(&mut self, catalog: &Catalog, is_wanted: impl Fn(&Entry) -> bool) -> bool {
        let count = self.rows.len();
        let mut rows = (1..=count).map(|step| (self.cursor + step) % count);
        let next = rows.find(|row| self.rows[*row].entry(catalog).is_some_and(&is_wanted));
        if let Some(row) = next {
            self.select(row, catalog);
        }
        next.is_some()
    }

    /// Keeps the selected row selected, whatever changes next.
    pub fn pin_selection(&mut self, catalog: &Catalog) {
        if self.pinned == PinnedRow::FirstEntry {
            self.select(self.cursor, catalog);
        }
    }

    /// Selects an entry, whether the kind, the query or a folded group hides it now.
    pub fn reveal(&mut self, entry: &Entry) {
        self.search = SearchBox::default();
        self.kind = entry.kind();
        self.folded_groups.clear();
        self.pinned = PinnedRow::Entry(entry.id());
        self.mark_stale();
    }

    /// Folds or unfolds the group under the cursor.
    pub fn toggle_fold(&mut self, catalog: &Catalog) {
        self.pin_selection(catalog);
        let Some(ListRow::Group { title, .. }) = self.rows.get(self.cursor) else {
            return;
        };
        if self.folded_groups.contains(title) {
            self.folded_groups.remove(title);
        } else {
            self.folded_groups.insert(title.clone());
        }
        self.mark_stale();
    }

    pub fn show_kind(&mut self, kind: Kind) {
        self.kind = kind;
        self.start_over();
    }

    /// The kind that has matches when this one has none, or else the one to the right.
    pub fn next_kind(&self) -> Kind {
        match self.elsewhere {
            Some(elsewhere) => elsewhere.kind,
            None => kind_after(self.kind),
        }
    }

    pub fn previous_kind(&self) -> Kind {
        kind_before(self.kind)
    }

    pub fn sorting(&self) -> Sorting {
        self.sorting
    }

    pub fn sort(&mut self, sorting: Sorting) {
        self.sorting = sorting;
        self.start_over();
    }

    /// Passes a key to the search box.
    pub fn on_search_key(&mut self, key: KeyEvent, catalog: &Catalog) -> SearchResponse {
        let response = self.search.on_key(key, catalog);
        if response == SearchResponse::QueryChanged {
            self.start_over();
        }
        response
    }

    pub fn paste_query(&mut self, pasted: &str, catalog: &Catalog) {
        self.search.paste(pasted, catalog);
        self.start_over();
    }

    /// Empties the search box. The entry that was found stays selected among all the others.
    pub fn clear_query(&mut self, catalog: &Catalog) {
        self.pin_selection(catalog);
        self.search = SearchBox::default();
        self.mark_stale();
    }

    pub fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    /// Notes that audits or records of use have arrived, which only some filters and orders read.
    pub fn on_new_results(&mut self) {
        if self.search.query().has_filters() || self.sorting.needs() != FilterNeeds::Nothing {
            self.mark_stale();
        }
    }

    /// Notes that more of the text, or newer text, can be searched.
    pub fn on_new_text(&mut self) {
        if !self.search.text().is_empty() {
            self.match_lines.mark_outdated();
            self.mark_stale();
        }
    }

    pub fn on_match_lines(&mut self, found: MatchLinesFound) {
        self.match_lines.accept(found);
        if self.search.query().has_phrases() {
            self.mark_stale();
        }
    }

    /// Asks for the lines of the first `count` rows in view. For a phrase, every candidate is read.
    pub fn request_match_lines(
        &mut self,
        count: usize,
        scan: &ScanResults,
    ) -> Option<BackgroundJob> {
        if self.search.query().has_phrases() {
            let candidates = self.match_lines.text_matches();
            return self.match_lines.request(candidates.into_iter(), scan);
        }
        let in_view = self
            .rows
            .iter()
            .skip(self.cursor.saturating_sub(count))
            .take(2 * count);
        self.match_lines
            .request(in_view.filter_map(ListRow::position), scan)
    }

    /// Whether each row has a second line, since some entry matched outside its name.
    pub fn shows_match_lines(&self) -> bool {
        self.match_lines.are_needed()
    }

    pub fn awaits_match_line(&self, catalog: &Catalog) -> bool {
        let selected = self.rows.get(self.cursor).and_then(ListRow::position);
        selected.is_some_and(|position| self.match_lines.is_awaited(position, catalog))
    }

    /// Where the selected entry matched, if that is in one of its files.
    pub fn matched_place(&self, catalog: &Catalog) -> Option<FilePlace> {
        let position = self.rows.get(self.cursor)?.position()?;
        let (file, line) = self
            .match_lines
            .of(position, &catalog.entries[position])?
            .place
            .clone()?;
        Some(FilePlace::at_line(file, line))
    }

    /// Goes to the top of rows that have yet to be worked out.
    fn start_over(&mut self) {
        self.match_lines.mark_outdated();
        self.pinned = PinnedRow::FirstEntry;
        self.cursor = 0;
        self.scroll = 0;
        self.mark_stale();
    }

    /// Works out the rows again if they are stale.
    pub fn refresh(&mut self, scan: &ScanResults) {
        if !self.is_stale {
            return;
        }
        let query = self.search.query();
        let ranking = self.ranking(self.kind, scan);
        self.match_lines.set_ranking(query, &ranking);
        let mut positions: Vec<usize> = ranking.hits.iter().map(|hit| hit.position).collect();
        if query.has_phrases() {
            positions.retain(|&position| {
                self.match_lines
                    .of(position, &scan.catalog.entries[position])
                    .is_some()
            });
        }
        self.elsewhere = None;
        self.nearest_names.clear();
        if ranking.hits.is_empty() && query.has_words() {
            self.elsewhere = self.find_elsewhere(scan);
            self.nearest_names =
                search::suggest(scan.catalog.of_kind(self.kind), query.words.trim());
        }
        self.sorting.sort(&mut positions, scan.for_filters());
        self.match_count = positions.len();
        self.widest_name = scan.names.widest_name(scan.catalog.range_of(self.kind));
        self.rows = if self.sorting.order == SortOrder::Source {
            grouped_rows(positions, self.sorting, &self.folded_groups, &scan.catalog)
        } else {
            positions.into_iter().map(ListRow::Entry).collect()
        };
        self.return_to_pinned_row(&scan.catalog);
        self.is_stale = false;
    }

    fn ranking(&self, kind: Kind, scan: &ScanResults) -> Ranking {
        let positions = scan.catalog.range_of(kind);
        search::rank(
            self.search.query(),
            &scan.names,
            scan.for_filters(),
            positions,
        )
    }

    fn find_elsewhere(&self, scan: &ScanResults) -> Option<MatchesElsewhere> {
        for &kind in Kind::VARIANTS.iter().filter(|kind| **kind != self.kind) {
            let count = self.ranking(kind, scan).hits.len();
            if count > 0 {
                return Some(MatchesElsewhere { kind, count });
            }
        }
        None
    }

    /// Selects the pinned row among new rows, and keeps it on its line of the screen.
    fn return_to_pinned_row(&mut self, catalog: &Catalog) {
        let rows_above = self.cursor.saturating_sub(self.scroll);
        let row = self.find_pinned_row(catalog).unwrap_or(self.cursor);
        self.cursor = row.min(self.rows.len().saturating_sub(1));
        self.scroll = if self.pinned == PinnedRow::FirstEntry {
            0
        } else {
            self.cursor.saturating_sub(rows_above)
        };
    }

    fn find_pinned_row(&self, catalog: &Catalog) -> Option<usize> {
        let mut rows = self.rows.iter();
        match &self.pinned {
            PinnedRow::FirstEntry => rows.position(|row| matches!(row, ListRow::Entry(_))),
            PinnedRow::Entry(id) => {
                let pinned = ListRow::Entry(catalog.position(id)?);
                rows.position(|row| *row == pinned)
            }
            PinnedRow::Group(pinned) => {
                rows.position(|row| matches!(row, ListRow::Group { title, .. } if title == pinned))
            }
        }
    }
}
