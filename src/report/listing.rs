//! What `list` and `search` show.

use super::{Line, Page, Tone};
use crate::catalog::Entry;
use crate::search::{self, Relevance};
use crate::skill::Format;
use crate::text;

pub struct Listing<'a> {
    pub query: Option<&'a str>,
    /// After `--kind` and `--scope`, and before the query and `--no-tpmn`. The counts are of these.
    pub considered: Vec<&'a Entry>,
    pub shown: Vec<(&'a Entry, Relevance)>,
}

impl<'a> Listing<'a> {
    pub fn new(considered: Vec<&'a Entry>, query: Option<&'a str>, hide_tpmn: bool) -> Self {
        let query = query.filter(|query| !query.trim().is_empty());
        let kept = considered
            .iter()
            .filter(|entry| !hide_tpmn || entry.format() != Format::Tpmn);
        let rated = kept.map(|entry| {
            (
                *entry,
                query.map_or(Relevance::None, |query| search::relevance(entry, query)),
            )
        });
        let mut shown: Vec<_> = rated
            .filter(|(_, relevance)| query.is_none() || *relevance != Relevance::None)
            .collect();
        // The catalog is by name already within each kind.
        if shown
            .first()
            .zip(shown.last())
            .is_some_and(|(first, last)| first.0.kind() != last.0.kind())
        {
            shown.sort_by_cached_key(|(entry, _)| entry.name.to_lowercase());
        }
        shown.sort_by_key(|(_, relevance)| *relevance);
        Self {
            query,
            considered,
            shown,
        }
    }

    pub fn count(&self, format: Format) -> usize {
        self.considered
            .iter()
            .filter(|entry| entry.format() == format)
            .count()
    }

    pub fn archived(&self) -> usize {
        self.considered
            .iter()
            .filter(|entry| entry.is_archived())
            .count()
    }

    pub fn matches(&self) -> usize {
        self.query.map_or(0, |_| self.shown.len())
    }

    pub fn suggestions(&self) -> Vec<String> {
        self.query
            .filter(|_| self.shown.is_empty())
            .map(|query| search::suggest(self.considered.iter().copied(), query))
            .unwrap_or_default()
    }

    pub fn render(&self, page: &mut Page) {
        let widest = self
            .shown
            .iter()
            .map(|(entry, _)| text::width(&text::visible(&entry.full_name())))
            .max()
            .unwrap_or(0);
        let name_width = widest.clamp(4, (page.width / 2).max(24));
        let room = page.width.min(name_width + 34 + 200);
        let row = |cells: [&str; 5], tones: [Tone; 5]| {
            let columns = cells.into_iter().zip(tones).zip([name_width, 8, 9, 9]);
            let line = columns.fold(Line::default(), |line, ((cell, tone), width)| {
                line.column(cell, width, tone).then("  ", Tone::Plain)
            });
            line.then(cells[4], tones[4]).fit(room)
        };
        if !self.shown.is_empty() {
            page.push(row(
                ["NAME", "LOCATION", "FORMAT", "RELEVANCE", "DESCRIPTION"],
                [Tone::Heading; 5],
            ));
        }
        for (entry, relevance) in &self.shown {
            let description = text::one_line(text::first_chars(&entry.summary.description, 200));
            let cells = [
                &*entry.full_name(),
                location(entry),
                &entry.format().to_string(),
                &relevance.to_string(),
                &description,
            ];
            page.push(row(
                cells,
                [
                    if entry.enabled {
                        Tone::Strong
                    } else {
                        Tone::Dim
                    },
                    Tone::Dim,
                    Tone::Dim,
                    Tone::Dim,
                    Tone::Plain,
                ],
            ));
        }
        if let Some(query) = self.query.filter(|_| self.shown.is_empty()) {
            page.plain(no_match(query, &self.suggestions()));
            if search::Query::parse(query).has_filters() {
                page.plain(format!(
                    "Filters work in the browser: skilltop -q {}",
                    text::shell_quote(query)
                ));
            }
        }
        page.gap();
        let (tpmn, prose, directories) = (
            self.count(Format::Tpmn),
            self.count(Format::Prose),
            self.count(Format::Directory),
        );
        let (items, archived, matches) = (self.considered.len(), self.archived(), self.matches());
        page.plain(format!("{items} items ({archived} archived, {tpmn} TPMN, {prose} prose, {directories} dirs), {matches} matching query."));
    }
}

pub fn location(entry: &Entry) -> &'static str {
    if entry.is_archived() {
        "archived"
    } else {
        "active"
    }
}

pub fn no_match(query: &str, suggestions: &[String]) -> String {
    let advice = if suggestions.is_empty() {
        String::new()
    } else {
        format!(" Did you mean: {}?", suggestions.join(", "))
    };
    format!("Nothing matches \"{query}\".{advice}")
}
