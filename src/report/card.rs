//! The info card, for `show` and the Overview tab.

use super::{Line, Page, Tone, findings};
use crate::audit::Audit;
use crate::catalog::{Body, Catalog, Entry, Kind, host};
use crate::inspect::{Card, Status, Use};
use crate::text::{self, short_count};

const LABEL: usize = 13;
const ABSENT: &str = "—";

pub struct View<'a> {
    pub catalog: &'a Catalog,
    pub entry: &'a Entry,
    pub card: &'a Card,
    pub used: Option<Use>,
    pub audit: Option<&'a Audit>,
}

fn field(page: &mut Page, label: &str, value: impl AsRef<str>) {
    field_line(page, label, Line::plain(value));
}

pub fn field_line(page: &mut Page, label: &str, value: Line) {
    page.hang(Line::default().column(label, LABEL, Tone::Dim), value);
}

pub fn status_tone(status: Status) -> Tone {
    match status {
        Status::Loads => Tone::Good,
        Status::Shadowed | Status::Disabled => Tone::Warning,
        Status::Refused => Tone::Error,
        Status::Absent => Tone::Dim,
    }
}

impl View<'_> {
    /// With every field labelled, for the command line.
    pub fn render_labelled(&self, page: &mut Page) {
        page.gap();
        page.push(Line::new(self.entry.full_name(), Tone::Heading));
        field(page, "Type", self.card.label);
        let description = &self.entry.summary.description;
        for (index, line) in description
            .lines()
            .chain(description.is_empty().then_some(ABSENT))
            .enumerate()
        {
            field(page, if index == 0 { "Description" } else { "" }, line);
        }
        self.facts(page);
        self.rest(page);
    }

    /// With the scores near the top, for the browser.
    pub fn render(&self, page: &mut Page) {
        let (name, label) = (
            Line::new(self.entry.full_name(), Tone::Strong),
            Line::new(self.card.label, Tone::Accent),
        );
        match page
            .width
            .checked_sub(name.width() + label.width())
            .filter(|gap| *gap >= 2)
        {
            Some(gap) => page.push(name.then(" ".repeat(gap), Tone::Plain).join(label)),
            None => [name, label]
                .into_iter()
                .for_each(|line| page.hang(Line::default(), line)),
        }
        // A long description would push the scores off a small screen, so it continues further down.
        let mut description = Page::new(page.width);
        description.paragraph(
            0,
            text::first_chars(&self.entry.summary.description, 4000),
            Tone::Plain,
        );
        let is_long = description.lines.len() > 4 && self.audit.is_some();
        match is_long {
            true => page.lines.extend(
                Line::plain(text::one_line(&self.entry.summary.description))
                    .fit(page.width.saturating_sub(8) * 3)
                    .wrap(page.width),
            ),
            false => page.lines.append(&mut description.lines),
        }
        page.gap();
        if let Some(audit) = self.audit {
            self.loads_in(page);
            findings::summary(page, audit);
            page.gap();
        }
        self.facts(page);
        self.rest(page);
        if is_long {
            page.heading("Description");
            page.lines.append(&mut description.lines);
        }
    }

    /// The verdicts in one line, since their list may be off the screen.
    fn loads_in(&self, page: &mut Page) {
        let installed = self
            .card
            .available_in
            .iter()
            .filter(|verdict| verdict.installed && !verdict.host.shared);
        let mut rows: Vec<Line> = Vec::new();
        for it in installed {
            // Wrapping at any blank could part a host from its mark.
            let host = Line::new(
                format!("{} {}", it.status.glyph(), it.host.short_name()),
                status_tone(it.status),
            );
            let row = rows.pop_if(|row| LABEL + row.width() + 2 + host.width() <= page.width);
            rows.push(
                row.map_or(Line::default(), |row| row.then("  ", Tone::Plain))
                    .join(host),
            );
        }
        for (number, row) in rows.into_iter().enumerate() {
            field_line(page, if number == 0 { "Hosts" } else { "" }, row);
        }
    }

    fn facts(&self, page: &mut Page) {
        let (entry, card, environment) = (self.entry, self.card, self.catalog.environment());
        let or_absent = |value: Option<String>| value.unwrap_or(ABSENT.to_owned());
        if entry.kind() != Kind::Builtin {
            field(
                page,
                "Location",
                environment.shorten(if entry.kind() == Kind::Skill {
                    entry.folder()
                } else {
                    &entry.path
                }),
            );
        }
        for route in entry
            .routes
            .iter()
            .filter(|route| route.is_linked() && entry.is_skill())
            .take(5)
        {
            field(
                page,
                "Linked as",
                environment.shorten(route.path.parent().unwrap_or(&route.path)),
            );
        }
        if entry.kind() == Kind::Skill {
            let version = card
                .version
                .as_ref()
                .map(|version| format!(" {version}"))
                .unwrap_or_default();
            field(page, "Source", or_absent(card.source.clone()) + &version);
            let [installed, updated] = [card.installed, card.updated]
                .map(|date| or_absent(date.map(|date| date.to_string())));
            if (LABEL + 32..Page::UNLIMITED).contains(&page.width) {
                field_line(
                    page,
                    "Installed",
                    Line::default()
                        .column(installed, 13, Tone::Plain)
                        .then("Updated  ", Tone::Dim)
                        .then(updated, Tone::Plain),
                );
            } else {
                field(page, "Installed", installed);
                field(page, "Updated", updated);
            }
        }
        match &entry.body {
            Body::Skill | Body::Command => field(
                page,
                "Arguments",
                or_absent(entry.summary.arguments.as_deref().map(text::one_line)),
            ),
            Body::Agent => field(
                page,
                "Model",
                entry.summary.model.as_deref().unwrap_or("inherit"),
            ),
            Body::Mcp(server) => {
                field(
                    page,
                    "Host",
                    host(server.host).map_or(server.host, |host| &host.name),
                );
                field(page, "Transport", &server.transport);
                field(
                    page,
                    if server.transport == "stdio" {
                        "Command"
                    } else {
                        "URL"
                    },
                    &server.target,
                );
                if !server.settings.is_empty() {
                    field(page, "Settings", server.settings.join("  "));
                }
            }
            Body::Builtin { aliases, .. } if !aliases.is_empty() => {
                field(page, "Aliases", aliases.replace(' ', ", "))
            }
            Body::Builtin { .. } | Body::Broken(_) => {}
        }
        if entry.has_source() {
            let tokens = format!(
                "~{} always, ~{} on use",
                short_count(entry.tokens_always()),
                short_count(entry.tokens_on_use())
            );
            field_line(
                page,
                "Tokens",
                Line::plain(tokens).then(" (estimates)", Tone::Dim),
            );
            let in_words = |used: Use| {
                text::count(used.count, "use")
                    + &used
                        .last_date()
                        .map(|date| format!(", last on {date}"))
                        .unwrap_or_default()
            };
            field_line(
                page,
                "Usage",
                self.used
                    .map_or(Line::new("no use recorded", Tone::Dim), |used| {
                        Line::plain(in_words(used))
                    }),
            );
        }
        for (power, details) in &card.powers {
            field(page, power, details);
        }
        for note in &card.notes {
            field(page, "Note", note);
        }
    }

    fn rest(&self, page: &mut Page) {
        let card = self.card;
        if !card.available_in.is_empty() {
            page.heading("Available In");
        }
        let name_width = card
            .available_in
            .iter()
            .map(|it| text::width(&it.host.name))
            .max()
            .unwrap_or(0)
            + 2;
        // Hosts that are not installed come last, so that a small screen shows those that matter.
        let (present, missing): (Vec<_>, Vec<_>) = card
            .available_in
            .iter()
            .partition(|verdict| verdict.installed);
        for verdict in present.into_iter().chain(missing) {
            let tone = |tone: Tone| {
                if verdict.installed || self.catalog.installation.is_of_paths() {
                    tone
                } else {
                    Tone::Dim
                }
            };
            let lead = Line::new(
                format!(" {} ", verdict.status.glyph()),
                tone(status_tone(verdict.status)),
            )
            .column(&verdict.host.name, name_width, tone(Tone::Strong));
            let says_status = verdict.reason.contains(&verdict.status.to_string());
            let status = Line::new(
                if says_status {
                    String::new()
                } else {
                    format!("{}: ", verdict.status)
                },
                tone(status_tone(verdict.status)),
            );
            let is_missing = tone(Tone::Plain) == Tone::Dim;
            let line = status.then(&verdict.reason, tone(Tone::Plain));
            match is_missing && page.width < Page::UNLIMITED {
                true => page.push(
                    lead.then(
                        format!("{}, but not installed", verdict.status)
                            .replace("absent, but ", ""),
                        Tone::Dim,
                    )
                    .fit(page.width),
                ),
                false => page.hang(
                    lead,
                    line.then(if is_missing { " (not installed)" } else { "" }, Tone::Dim),
                ),
            }
            if let Some(command) = verdict
                .command
                .as_ref()
                .filter(|_| verdict.installed && !verdict.host.shared)
            {
                page.hang(
                    Line::new("   $ ", Tone::Dim),
                    Line::new(command, Tone::Code),
                );
            }
        }
        if !card.copies.is_empty() {
            page.heading("Other copies");
        }
        for copy in &card.copies {
            let (word, tone) = if copy.identical {
                (" = identical  ", Tone::Good)
            } else {
                (" ≠ differs    ", Tone::Warning)
            };
            let place = self
                .catalog
                .environment()
                .shorten(if self.entry.is_skill() {
                    copy.path.parent().unwrap_or(&copy.path)
                } else {
                    &copy.path
                });
            page.hang(
                Line::new(word, tone),
                Line::plain(place).then(
                    if copy.remark.is_empty() {
                        String::new()
                    } else {
                        format!(" ({})", copy.remark)
                    },
                    Tone::Dim,
                ),
            );
        }
        if self.entry.has_source() {
            page.heading("Capabilities");
            page.paragraph(
                1,
                card.capabilities.as_deref().unwrap_or(ABSENT),
                Tone::Plain,
            );
        }
    }
}
