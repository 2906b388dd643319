//! The row of one entry: its status, its name, its marks and its columns.

use unicode_segmentation::UnicodeSegmentation;

use super::columns::{ColumnLayout, LEAD_WIDTH};
use crate::catalog::{Entry, Kind, Scope};
use crate::inspect::LoadStatus;
use crate::report::cells::{EntryCells, ListColumn, best_status};
use crate::report::{Badge, Line, Tone, card};
use crate::text;
use crate::tui::context::AppContext;

/// An entry, and all that is needed to write its row.
pub struct EntryRow<'a> {
    pub entry: &'a Entry,
    pub layout: &'a ColumnLayout,
    pub context: &'a AppContext,
}

impl EntryRow<'_> {
    /// Writes the row. `find_matches` gives the indices of the letters of a name that match.
    pub fn line(&self, find_matches: &mut impl FnMut(&str) -> Vec<u32>) -> Line {
        let mut line = self
            .status()
            .join(self.name(find_matches))
            .join(self.marks());
        let mut start = LEAD_WIDTH + self.layout.name_width;
        if self.layout.has_sort_column {
            line = line.fit(start);
        }
        for sized in &self.layout.columns {
            // A column that a long name has run into is left out.
            if let Some(gap) = start.checked_sub(line.width()) {
                let cell = sized.cell(self.cells().content(sized.column));
                line = line.then(" ".repeat(gap), Tone::Plain).join(cell);
            }
            start += sized.width + 1;
        }
        line
    }

    pub fn cells(&self) -> EntryCells<'_> {
        EntryCells {
            entry: self.entry,
            context: self.context.scan.for_filters(),
        }
    }

    fn has_just_changed(&self) -> bool {
        self.context.recent_changes.contains(&self.entry.path)
    }

    fn status(&self) -> Line {
        let is_audited_kind = self.entry.kind() == Kind::Skill;
        if is_audited_kind && let Some(tally) = self.cells().tally() {
            let badge = Badge::of_counts(tally.counts);
            return Line::plain(" ").join(badge.bullet());
        }
        let glyph = if !self.entry.enabled {
            "○"
        } else if is_audited_kind {
            "·"
        } else {
            "•"
        };
        Line::plain(" ").then(format!("{glyph} "), Tone::Dim)
    }

    fn name(&self, find_matches: &mut impl FnMut(&str) -> Vec<u32>) -> Line {
        let prefix = self.plugin_prefix();
        let name = format!("{prefix}{}", text::visible(&self.entry.name));
        let matches = find_matches(&name);
        let name_tone = self.name_tone();
        let mut line = Line::default();
        for (index, (offset, letter)) in (0..).zip(name.grapheme_indices(true)) {
            let tone = if matches.contains(&index) {
                Tone::Match
            } else if offset < prefix.len() {
                Tone::Dim
            } else {
                name_tone
            };
            line = line.then(letter, tone);
        }
        line
    }

    /// The `plugin:` before a name. In a narrow row it is cut before the name is.
    fn plugin_prefix(&self) -> String {
        let name_and_colon = text::width(&self.entry.name) + 1;
        let room = self.layout.total_width().saturating_sub(name_and_colon);
        match self.entry.plugin() {
            Some(plugin) if room > 1 => {
                format!("{}:", text::truncate(&text::visible(&plugin.name), room))
            }
            _ => String::new(),
        }
    }

    fn name_tone(&self) -> Tone {
        if self.has_just_changed() {
            Tone::Heading
        } else if self.entry.enabled && !self.entry.is_archived() {
            Tone::Plain
        } else {
            Tone::Dim
        }
    }

    /// The glyphs after the name.
    fn marks(&self) -> Line {
        let mut marks = Line::default();
        if self.context.has_draft(self.entry) {
            marks = marks.then(" ✎", Tone::Accent);
        } else if self.has_just_changed() {
            marks = marks.then(" ↻", Tone::Accent);
        }
        // Without the column that says so, a skill that no host loads would look healthy.
        let is_installed_skill = self.entry.has_skill_file() && self.entry.scope != Scope::Path;
        if is_installed_skill
            && !self.layout.has(ListColumn::LoadsIn)
            && let Some(status) = best_status(&self.cells().host_statuses())
            && status != LoadStatus::Loads
        {
            marks = marks.then(format!(" {}", status.glyph()), card::status_tone(status));
        }
        marks
    }
}
