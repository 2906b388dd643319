//! What `find` prints, and the line under a match that says why it is one.

use super::line::Line;
use super::listing::EntryListing;
use super::page::Page;
use super::tone::Tone;
use crate::catalog::Kind;
use crate::search::{MatchField, MatchLine};
use crate::text;

/// How much of a query is repeated in a message.
const MAX_QUERY_CELLS: usize = 60;
/// How much of a description follows a name.
const MAX_DESCRIPTION_CELLS: usize = 200;

pub fn render(page: &mut Page, listing: &EntryListing) {
    if let Some(query) = listing.unmatched_query() {
        let searched = format!("{} entries", text::with_commas(listing.considered.len()));
        let message = nothing_found(query, &searched, &listing.suggestions());
        page.paragraph(0, &message, Tone::Plain);
    }
    for listed in &listing.shown {
        let entry = listed.entry;
        let mut title = Line::new(entry.full_name(), Tone::Strong);
        if entry.kind() != Kind::Skill {
            title = title.then(format!("  {}", entry.kind()), Tone::Accent);
        }
        // A match in the description is quoted on the next row, so it is not said twice.
        let field = listed.found.as_ref().map(|found| found.line.field);
        if field != Some(MatchField::Description) {
            let description = text::one_line(&entry.summary.description);
            title = title.then(
                format!("  {}", text::truncate(&description, MAX_DESCRIPTION_CELLS)),
                Tone::Dim,
            );
        }
        page.push(title.fit(page.width));
        if let Some(found) = &listed.found
            && found.line.field != MatchField::Name
        {
            page.push(
                Line::indent(4)
                    .join(place(&found.line))
                    .join(marked(&found.line, Tone::Plain))
                    .fit(page.width),
            );
        }
    }
}

/// Says what was searched for `query`, and which names are nearest to it.
pub fn nothing_found(query: &str, searched: &str, suggestions: &[String]) -> String {
    let query = text::one_line(&text::masked_start(query, MAX_QUERY_CELLS * 2));
    let mut message = format!(
        "Nothing matches \"{}\" in the names, descriptions, bodies and references of {searched}.",
        text::truncate(&query, MAX_QUERY_CELLS)
    );
    if !suggestions.is_empty() {
        message += &format!("\nNearest names: {}", suggestions.join(", "));
    }
    message
}

/// The file and the line, if the match is in a file.
pub fn place(line: &MatchLine) -> Line {
    match &line.place {
        Some((file, number)) => Line::new(format!("{file}:{number}  "), Tone::Dim),
        None => Line::default(),
    }
}

/// The text in `tone`, with the words that match set off.
pub fn marked(line: &MatchLine, tone: Tone) -> Line {
    let mut shown = Line::default();
    let mut written_to = 0;
    for mark in &line.marks {
        shown = shown
            .then(&line.text[written_to..mark.start], tone)
            .then(&line.text[mark.clone()], Tone::Match);
        written_to = mark.end;
    }
    shown.then(&line.text[written_to..], tone)
}
