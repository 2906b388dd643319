//! The row of one entry: its status, its name, its marks and its columns.

use unicode_segmentation::UnicodeSegmentation;

use super::columns::{ColumnLayout, LEAD_WIDTH, ListColumn};
use super::rows::plugin_folder;
use crate::audit::{Scores, Tally};
use crate::catalog::{Catalog, Entry, EntryData, Kind, Scope};
use crate::inspect::{LoadStatus, verdict};
use crate::report::{Badge, Line, Tone, card, summary};
use crate::tui::context::AppContext;
use crate::{skill, text};

/// With more hosts than this, all but the first [`NAMED_OF_MANY_HOSTS`] are only counted.
const MAX_NAMED_HOSTS: usize = 3;
const NAMED_OF_MANY_HOSTS: usize = 2;

/// How much of a description could fit a row.
const SHOWN_DESCRIPTION_CHARS: usize = 200;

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
                let cell = sized.cell(self.content(sized.column));
                line = line.then(" ".repeat(gap), Tone::Plain).join(cell);
            }
            start += sized.width + 1;
        }
        line
    }

    fn catalog(&self) -> &Catalog {
        &self.context.scan.catalog
    }

    fn tally(&self) -> Option<&Tally> {
        self.context.scan.tallies.get(&self.entry.path)
    }

    fn has_just_changed(&self) -> bool {
        self.context.recent_changes.contains(&self.entry.path)
    }

    fn status(&self) -> Line {
        let is_audited_kind = self.entry.kind() == Kind::Skill;
        if is_audited_kind && let Some(tally) = self.tally() {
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
            && let Some(status) = best_status(&self.host_statuses())
            && status != LoadStatus::Loads
        {
            marks = marks.then(format!(" {}", status.glyph()), card::status_tone(status));
        }
        marks
    }

    fn content(&self, column: ListColumn) -> Line {
        match column {
            ListColumn::From => Line::new(self.source(), Tone::Dim),
            ListColumn::LoadsIn => self.loads_in(),
            ListColumn::Tokens => self.tokens(self.entry.tokens_on_use()),
            ListColumn::AlwaysOn => self.tokens(self.entry.tokens_always()),
            ListColumn::TemplateScore => {
                self.score(|tally| tally.template_score, Scores::TEMPLATE_MAX)
            }
            ListColumn::LibraryScore => {
                self.score(|tally| tally.library_score, Scores::LIBRARY_MAX)
            }
            ListColumn::LastUse => self.last_use(),
            ListColumn::Description => self.description(),
        }
    }

    fn source(&self) -> String {
        if self.entry.scope != Scope::Path {
            return self.entry.source_word().to_owned();
        }
        if let Some(pack) = self.entry.pack() {
            pack
        } else if let Some(folder) = plugin_folder(self.entry) {
            skill::file_name(folder)
        } else {
            self.entry.library_id.short_title()
        }
    }

    /// The short name of each installed host, and what that host does with the entry.
    fn host_statuses(&self) -> Vec<(&str, LoadStatus)> {
        let hosts = self.catalog().installation.installed_hosts.iter();
        hosts
            .filter(|host| !host.shared)
            .map(|host| {
                (
                    host.short_name(),
                    verdict(self.catalog(), self.entry, host).status(),
                )
            })
            .collect()
    }

    /// The installed hosts that load the entry, or else why none does.
    fn loads_in(&self) -> Line {
        if let EntryData::Mcp(server) = &self.entry.data {
            if !self.entry.enabled {
                return Line::new("not used", Tone::Warning);
            }
            return Line::plain(server.host().short_name());
        }
        let statuses = self.host_statuses();
        match best_status(&statuses) {
            Some(LoadStatus::Loads) => Line::plain(names_of_loading_hosts(&statuses)),
            Some(LoadStatus::Absent) | None => Line::new("none", Tone::Dim),
            Some(status) => Line::new(status.to_string(), card::status_tone(status)),
        }
    }

    fn tokens(&self, count: usize) -> Line {
        if !self.entry.has_source() {
            return Line::default();
        }
        Line::new(text::short_count(count), Tone::Dim)
    }

    fn score(&self, score_of: fn(&Tally) -> u8, max: u8) -> Line {
        match self.tally() {
            Some(tally) if self.entry.has_skill_file() => {
                let score = score_of(tally);
                Line::new(format!("~{score}/{max}"), summary::score_tone(score, max))
            }
            _ => Line::default(),
        }
    }

    fn last_use(&self) -> Line {
        let used = self.context.scan.usage.of(self.catalog(), self.entry);
        match used.and_then(|used| used.last_date()) {
            Some(date) => Line::plain(date.to_string()),
            None => Line::new("no record", Tone::Dim),
        }
    }

    pub fn description(&self) -> Line {
        let start = text::first_chars(&self.entry.summary.description, SHOWN_DESCRIPTION_CHARS);
        Line::new(text::one_line(start), Tone::Dim)
    }
}

/// The status that comes nearest to loading.
fn best_status(statuses: &[(&str, LoadStatus)]) -> Option<LoadStatus> {
    statuses.iter().map(|(_, status)| *status).min()
}

fn names_of_loading_hosts(statuses: &[(&str, LoadStatus)]) -> String {
    let names: Vec<&str> = statuses
        .iter()
        .filter(|(_, status)| *status == LoadStatus::Loads)
        .map(|(name, _)| *name)
        .collect();
    if names.len() <= MAX_NAMED_HOSTS {
        return names.join(" ");
    }
    let (named, others) = names.split_at(NAMED_OF_MANY_HOSTS);
    format!("{} +{}", named.join(" "), others.len())
}
