//! The columns that follow an entry's name, in the browser's list and under `--long`.

use std::path::Path;

use super::card::status_tone;
use super::line::Line;
use super::summary;
use super::tone::Tone;
use crate::audit::{Scores, Tally};
use crate::catalog::{Entry, EntryData, Installation, Scope};
use crate::inspect::{LoadStatus, verdict};
use crate::search::{FilterContext, SortOrder};
use crate::{skill, text};

const NARROWEST_DESCRIPTION: usize = 16;
pub const DESCRIPTION_GAP: &str = "  ";

/// With more hosts than this, all but the first [`NAMED_OF_MANY_HOSTS`] are only counted.
const MAX_NAMED_HOSTS: usize = 3;
const NAMED_OF_MANY_HOSTS: usize = 2;

/// How much of a description could fit a row.
const SHOWN_DESCRIPTION_CHARS: usize = 200;

/// The columns after the name, from left to right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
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

    pub fn heading(self) -> &'static str {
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
    pub fn width(self, installation: &Installation) -> usize {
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

/// An entry, and what its cells are filled from.
pub struct EntryCells<'a> {
    pub entry: &'a Entry,
    pub context: FilterContext<'a>,
}

impl EntryCells<'_> {
    pub fn tally(&self) -> Option<&Tally> {
        self.context.tallies.get(&self.entry.path)
    }

    pub fn content(&self, column: ListColumn) -> Line {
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
        } else if let Some(folder) = opened_plugin_folder(self.entry) {
            skill::file_name(folder)
        } else {
            self.entry.library_id.short_title()
        }
    }

    /// The short name of each installed host, and what that host does with the entry.
    pub fn host_statuses(&self) -> Vec<(&str, LoadStatus)> {
        let hosts = self.context.catalog.installation.installed_hosts.iter();
        hosts
            .filter(|host| !host.shared)
            .map(|host| {
                (
                    host.short_name(),
                    verdict(self.context.catalog, self.entry, host).status(),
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
            Some(status) => Line::new(status.to_string(), status_tone(status)),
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
        let used = self.context.usage.of(self.context.catalog, self.entry);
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
pub fn best_status(statuses: &[(&str, LoadStatus)]) -> Option<LoadStatus> {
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

/// The folder of the plugin that an entry was found in, when it was opened by its path.
pub fn opened_plugin_folder(entry: &Entry) -> Option<&Path> {
    entry.routes.first()?.plugin_folder.as_deref()
}
