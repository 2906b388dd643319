//! The two arrangements of a card, and the sections that end both.

use super::availability::HostChoice;
use super::fields::Blanks;
use super::view::CardView;
use super::{availability, fields};
use crate::report::line::Line;
use crate::report::markdown::write_markdown;
use crate::report::page::Page;
use crate::report::summary;
use crate::report::tone::Tone;
use crate::text;

/// The browser shows no more of a description than this.
const MAX_DESCRIPTION_CHARS: usize = 20_000;

/// Writes the card for the `show` command, where every value has a label.
pub fn render_for_show(page: &mut Page, view: &CardView) {
    page.heading(&view.entry.full_name());
    page.field("Type", Line::plain(view.card.label));

    let mut description = view.entry.summary.description.lines();
    let first_line = description.next().unwrap_or(fields::NO_VALUE);
    page.field("Description", Line::plain(first_line));
    for line in description {
        page.field("", Line::plain(line));
    }

    fields::render(page, view, Blanks::Dashed);
    fields::render_change(page, view, "`skilltop changes` says how");
    fields::render_behaviour(page, view);
    availability::render_section(page, view, HostChoice::All);
    render_copies(page, view);
    render_capabilities(page, view);
}

/// Writes the card for the browser's Overview tab, where the scores are near the top.
pub fn render_for_browser(page: &mut Page, view: &CardView, history_key: &str) {
    render_title(page, view);

    let description = &view.entry.summary.description;
    write_markdown(page, text::first_chars(description, MAX_DESCRIPTION_CHARS));
    page.gap();

    fields::render_change(page, view, &format!("{history_key} shows how"));
    if let Some(audit) = view.audit {
        availability::render_hosts_field(page, view);
        summary::render(page, audit);
        page.gap();
    }
    fields::render_behaviour(page, view);
    page.gap();
    fields::render(page, view, Blanks::Omitted);
    availability::render_section(page, view, HostChoice::Installed);
    render_copies(page, view);
    if view.card.capabilities.is_some() {
        render_capabilities(page, view);
    }
}

/// Writes the name at the left and the type at the right, or below if there is no room.
fn render_title(page: &mut Page, view: &CardView) {
    const MIN_GAP: usize = 2;

    let name = Line::new(view.entry.full_name(), Tone::Strong);
    let label = Line::new(view.card.label, Tone::Accent);
    let gap = page.width.saturating_sub(name.width() + label.width());
    if gap >= MIN_GAP {
        page.push(name.join(Line::indent(gap)).join(label));
    } else {
        page.wrapped(name);
        page.wrapped(label);
    }
}

fn render_copies(page: &mut Page, view: &CardView) {
    if view.card.copies.is_empty() {
        return;
    }
    page.heading("Other copies");
    for copy in &view.card.copies {
        let comparison = if copy.identical {
            Line::new(" = identical  ", Tone::Good)
        } else {
            Line::new(" ≠ differs    ", Tone::Warning)
        };
        // A skill is known by its folder, and any other entry by its file.
        let path = match copy.path.parent() {
            Some(folder) if view.entry.has_skill_file() => folder,
            _ => &copy.path,
        };
        let remark = if copy.remark.is_empty() {
            String::new()
        } else {
            format!(" ({})", copy.remark)
        };
        let place = Line::plain(view.catalog.environment().shorten(path));
        page.hang(comparison, place.then(remark, Tone::Dim));
    }
}

fn render_capabilities(page: &mut Page, view: &CardView) {
    if !view.entry.has_source() {
        return;
    }
    let capabilities = view.card.capabilities.as_deref();
    page.heading("Capabilities");
    page.paragraph(1, capabilities.unwrap_or(fields::NO_VALUE), Tone::Plain);
}
