//! The labelled fields of a card: where the entry is, where it came from, what it costs, how it
//! changed, and what it may do.

use super::view::CardView;
use crate::catalog::{Entry, EntryData, Kind};
use crate::hosts::{McpServer, UseCount};
use crate::inspect::Card;
use crate::report::line::Line;
use crate::report::page::Page;
use crate::report::tone::Tone;
use crate::report::{changes, powers};
use crate::text;

/// Stands for a value that the entry does not have.
pub(super) const NO_VALUE: &str = "—";

/// How many of the links to a skill are listed.
const MAX_LINKS: usize = 5;

/// How the fields that have no value are shown.
#[derive(Clone, Copy)]
pub(super) enum Blanks {
    /// Each has its own row, with a dash. `show` does this.
    Dashed,
    /// The browser gives a line only to what applies.
    Omitted,
}

impl Blanks {
    /// Writes a field that may have no value.
    fn field(self, page: &mut Page, label: &str, value: Option<String>) {
        match (value, self) {
            (Some(value), _) => page.field(label, Line::plain(value)),
            (None, Self::Dashed) => page.field(label, Line::plain(NO_VALUE)),
            (None, Self::Omitted) => {}
        }
    }
}

/// Writes the entry's location, origin, cost and use, and the fields that only its kind has.
pub(super) fn render(page: &mut Page, view: &CardView, blanks: Blanks) {
    let CardView { entry, card, .. } = view;
    render_location(page, view);
    if entry.has_skill_file() {
        render_links(page, view);
    }
    if entry.kind() == Kind::Skill {
        render_source(page, card);
        render_dates(page, card, blanks);
    }
    render_fields_of_kind(page, entry, blanks);
    if entry.has_source() {
        page.field("Tokens", token_estimates(entry));
        page.field("Usage", recorded_use(view.used));
    }
    for note in &card.notes {
        page.field("Note", Line::plain(note));
    }
}

/// Writes the entry's unaccepted change, if it has one. `history_hint` says how to see it.
pub(super) fn render_change(page: &mut Page, view: &CardView, history_hint: &str) {
    if let Some(note) = view.change {
        let hint = Line::new(format!("  {history_hint}"), Tone::Dim);
        page.field("Changed", changes::note_line(note).join(hint));
    }
}

/// Writes the entry's rivals, its powers and its needs, where it has any.
pub(super) fn render_behaviour(page: &mut Page, view: &CardView) {
    if let Some(rivals) = view.rivals.filter(|rivals| !rivals.is_empty()) {
        page.field("Rivals", Line::plain(rivals.join(", ")));
    }
    powers::write_fields(page, view.powers, view.entry);
}

fn render_location(page: &mut Page, view: &CardView) {
    let path = match view.entry.kind() {
        Kind::Builtin => return,
        Kind::Skill => view.entry.folder(),
        Kind::Command | Kind::Agent | Kind::Mcp => &view.entry.path,
    };
    let location = view.catalog.environment().shorten(path);
    page.field("Location", Line::plain(location));
}

fn render_links(page: &mut Page, view: &CardView) {
    let links = view.entry.routes.iter().filter(|route| route.is_linked());
    for link in links.take(MAX_LINKS) {
        let folder = link.path.parent().unwrap_or(&link.path);
        let folder = view.catalog.environment().shorten(folder);
        page.field("Linked as", Line::plain(folder));
    }
}

fn render_source(page: &mut Page, card: &Card) {
    let source = card.source.as_deref().unwrap_or(NO_VALUE);
    let value = match &card.version {
        Some(version) => format!("{source} {version}"),
        None => source.to_owned(),
    };
    page.field("Source", Line::plain(value));
}

/// Writes the two dates, on one row if they are bound for a screen that is wide enough.
fn render_dates(page: &mut Page, card: &Card, blanks: Blanks) {
    const FIRST_DATE_WIDTH: usize = 13;
    const BOTH_DATES_WIDTH: usize = 32;

    let installed = card.installed.map(|date| date.to_string());
    let updated = card.updated.map(|date| date.to_string());
    let has_room = page.is_limited() && page.width >= Page::LABEL_WIDTH + BOTH_DATES_WIDTH;
    match (installed, updated) {
        (Some(installed), Some(updated)) if has_room => {
            let both = Line::default()
                .column(installed, FIRST_DATE_WIDTH, Tone::Plain)
                .then("Updated  ", Tone::Dim)
                .then(updated, Tone::Plain);
            page.field("Installed", both);
        }
        (installed, updated) => {
            blanks.field(page, "Installed", installed);
            blanks.field(page, "Updated", updated);
        }
    }
}

/// Writes the fields that only this kind of entry has.
fn render_fields_of_kind(page: &mut Page, entry: &Entry, blanks: Blanks) {
    match &entry.data {
        EntryData::Skill | EntryData::Command => {
            blanks.field(
                page,
                "Arguments",
                entry.summary.arguments.as_deref().map(text::one_line),
            );
        }
        EntryData::Agent => {
            let model = entry.summary.model.as_deref().unwrap_or("inherit");
            page.field("Model", Line::plain(model));
        }
        EntryData::Mcp(server) => render_mcp_server(page, server),
        EntryData::Builtin { aliases, .. } => {
            if !aliases.is_empty() {
                page.field("Aliases", Line::plain(aliases.replace(' ', ", ")));
            }
        }
        EntryData::Broken(_) => {}
    }
}

fn render_mcp_server(page: &mut Page, server: &McpServer) {
    let transport = server.transport();
    let target_label = if transport.is_local() {
        "Command"
    } else {
        "URL"
    };
    page.field("Host", Line::plain(&server.host().name));
    page.field("Transport", Line::plain(transport.as_str()));
    page.field(target_label, Line::plain(&server.target));
    if !server.settings.is_empty() {
        page.field("Settings", Line::plain(server.settings.join("  ")));
    }
}

fn token_estimates(entry: &Entry) -> Line {
    let always = text::short_count(entry.tokens_always());
    let on_use = text::short_count(entry.tokens_on_use());
    Line::plain(format!("~{always} always, ~{on_use} on use")).then(" (estimates)", Tone::Dim)
}

fn recorded_use(used: Option<UseCount>) -> Line {
    let Some(used) = used else {
        return Line::new("no use recorded", Tone::Dim);
    };
    let count = text::count(used.count, "use");
    match used.last_date() {
        Some(date) => Line::plain(format!("{count}, last on {date}")),
        None => Line::plain(count),
    }
}
