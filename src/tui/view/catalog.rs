//! The catalog pane: the search box and the rows.

use ratatui::layout::Rect;
use unicode_segmentation::UnicodeSegmentation;

use super::bars::kind_name;
use super::canvas::{Canvas, padded, row_of, scrolled};
use crate::catalog::{Body, Entry, Kind, Scope, host};
use crate::inspect::{Status, verdict};
use crate::report::{Line, Page, Tone, card, findings};
use crate::text::{self, short_count};
use crate::tui::action::Action;
use crate::tui::state::{App, Focus, Row, Sort, Target};

/// The cursor's bar and the status glyph.
const LEAD: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    From,
    LoadsIn,
    Tokens,
    Score,
    Description,
}

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let list = &app.list;
    let (inside, title) = canvas.frame(area, app.focus != Focus::Detail);
    canvas.target(area, Target::List);
    search_box(canvas, title, app);
    if list.sort != Sort::Name {
        canvas.title_right(
            padded(row_of(area, usize::from(area.height).saturating_sub(1))),
            &Line::new(format!(" by {} ", list.sort), Tone::Accent),
        );
    }
    let body = Rect {
        y: inside.y + 1,
        height: inside.height.saturating_sub(1),
        ..inside
    }
    .intersection(inside);
    let height = usize::from(body.height);
    let offset = scrolled(
        list.offset,
        Some(&(list.selected..list.selected + 1)),
        list.rows.len(),
        height,
    );
    (canvas.layout.page, canvas.layout.list_offset) = (height, Some(offset));
    if list.rows.is_empty() {
        return canvas.lines(padded(body), &nothing(app, padded(body).width.into()).lines);
    }
    let (name_width, columns) = columns(app, usize::from(inside.width).saturating_sub(LEAD + 1));
    let heading = columns.iter().fold(
        Line::plain(" ".repeat(LEAD)).column("NAME", name_width, Tone::Dim),
        |line, (column, width)| {
            cell(
                line,
                *column,
                *width,
                Line::new(label(*column, app), Tone::Dim),
            )
        },
    );
    canvas.line(inside, &heading);
    let mut matched = list.query.name_highlighter();
    for (index, row) in list.rows.iter().enumerate().skip(offset).take(height) {
        let line = match row {
            Row::Group {
                title,
                count,
                is_folded,
            } => Line::new(
                format!(" {} {title}", if *is_folded { "▸" } else { "▾" }),
                Tone::Heading,
            )
            .then(format!("  {count}"), Tone::Dim),
            Row::Entry(position) => entry_line(
                app,
                &app.catalog.entries[*position],
                name_width,
                &columns,
                &mut matched,
            ),
        };
        let area = row_of(body, index - offset);
        canvas.line(area, &line.fit(area.width.into()));
        canvas.target(area, Target::Row(index));
        if index == list.selected {
            canvas.select(area, app.focus != Focus::Detail);
        }
    }
    canvas.scrollbar(body, offset, list.rows.len());
}

fn search_box(canvas: &mut Canvas, area: Rect, app: &App) {
    let (list, total) = (&app.list, app.catalog.of_kind(app.list.kind).len());
    let count = Line::new(
        if list.matches == total {
            format!(" {total} ")
        } else {
            format!(" {} of {total} ", list.matches)
        },
        Tone::Dim,
    );
    canvas.title_right(area, &count);
    canvas.target(area, Target::Search);
    let query = list.query_text();
    if query.is_empty() && app.focus != Focus::Search {
        return canvas.title(
            area,
            &Line::new(
                format!(" {} ", app.keymap.label(Action::Search)),
                Tone::Heading,
            )
            .then("search ", Tone::Dim),
        );
    }
    // The start scrolls out of view when the cursor would.
    let room = usize::from(area.width).saturating_sub(count.width() + 5);
    let cursor = text::first_chars(query, list.search.cursor().1).len();
    let start = query
        .char_indices()
        .map(|(at, _)| at)
        .find(|at| *at >= cursor || text::width(&query[*at..cursor]) <= room)
        .unwrap_or(cursor);
    canvas.title(
        area,
        &Line::new(" / ", Tone::Heading)
            .join(Line::new(&query[start..], Tone::Strong).fit(room + 1))
            .then(" ", Tone::Plain),
    );
    if app.focus == Focus::Search && app.overlay.is_none() && !area.is_empty() {
        canvas.frame.set_cursor_position((
            (area.x + 3 + text::width(&query[start..cursor]) as u16).min(area.right()),
            area.y,
        ));
    }
}

fn nothing(app: &App, width: usize) -> Page {
    let mut page = Page::new(width);
    let kind = kind_name(app.list.kind);
    let text = match app.list.elsewhere {
        _ if !app.is_scanned => "Looking for skills…".to_owned(),
        Some((other, count)) => {
            let keys = format!(
                "{}{}",
                if app.focus == Focus::Search {
                    "Enter, then "
                } else {
                    ""
                },
                app.keymap.label(Action::NextKind)
            );
            format!(
                "Nothing in {kind} matches, but {count} in {} {}.\n\nPress {keys} to go there.",
                kind_name(other),
                if count == 1 { "does" } else { "do" }
            )
        }
        None if !app.list.query_text().is_empty() => {
            "Nothing matches. Esc clears the search.".to_owned()
        }
        None if app.catalog.installation.is_of_paths() => {
            "There is no SKILL.md at or below this path.".to_owned()
        }
        None => format!("Nothing under {kind} yet. What you add shows here at once."),
    };
    page.paragraph(1, &text, Tone::Dim);
    page
}

/// The name's width, and the columns that fit beside it. They drop before names are cut.
fn columns(app: &App, room: usize) -> (usize, Vec<(Column, usize)>) {
    /// A longer name runs over the columns in its own row only.
    const COMMON_NAME: usize = 30;
    let installation = &app.catalog.installation;
    let has_hosts = !installation.is_of_paths()
        && matches!(app.list.kind, Kind::Skill | Kind::Command | Kind::Mcp);
    let hosts: usize = installation
        .installed_hosts
        .iter()
        .filter(|host| !host.shared)
        .map(|host| host.short_name().len() + 1)
        .sum();
    let has_text = matches!(app.list.kind, Kind::Skill | Kind::Command | Kind::Agent);
    let wanted = [
        (
            Column::Score,
            if app.list.sort == Sort::LastUse {
                10
            } else {
                8
            },
            matches!(
                app.list.sort,
                Sort::Template | Sort::Library | Sort::LastUse
            ),
        ),
        (Column::Tokens, 6, app.list.sort == Sort::Tokens),
        (
            Column::From,
            if installation.is_of_paths() { 14 } else { 8 },
            app.list.kind != Kind::Builtin,
        ),
        (
            Column::LoadsIn,
            hosts.saturating_sub(1).clamp(8, 20),
            has_hosts,
        ),
        (Column::Tokens, 6, has_text && app.list.sort != Sort::Tokens),
    ];
    // What the rows are sorted by is always shown.
    let is_sorted = wanted[0].2 || wanted[1].2;
    let name = app
        .list
        .widest_name
        .clamp(4, COMMON_NAME)
        .min(room.saturating_sub(if is_sorted { 11 } else { 0 }));
    let mut left = room - name;
    let fits = |(_, width, is_wanted): &(Column, usize, bool)| {
        *is_wanted
            && left
                .checked_sub(width + 1)
                .map(|rest| left = rest)
                .is_some()
    };
    let mut columns: Vec<_> = wanted
        .into_iter()
        .filter(fits)
        .map(|(column, width, _)| (column, width))
        .collect();
    columns.sort_by_key(|(column, _)| *column as u8);
    let longer = app.list.widest_name.saturating_sub(name).min(left);
    if left - longer >= 18 {
        columns.push((Column::Description, left - longer - 2));
        return (name + longer, columns);
    }
    (name + left, columns)
}

fn label(column: Column, app: &App) -> &'static str {
    match (column, app.list.sort) {
        (Column::From, _) => "FROM",
        (Column::LoadsIn, _) => "LOADS IN",
        (Column::Tokens, _) => "TOKENS",
        (Column::Score, Sort::Template) => "TEMPLATE",
        (Column::Score, Sort::Library) => "LIBRARY",
        (Column::Score, _) => "LAST USE",
        (Column::Description, _) => "DESCRIPTION",
    }
}

fn cell(line: Line, column: Column, width: usize, content: Line) -> Line {
    let content = content.fit(width);
    let padding = " ".repeat(width.saturating_sub(content.width()));
    match column {
        Column::Tokens | Column::Score => line.then(padding + " ", Tone::Plain).join(content),
        Column::Description => line.then("  ", Tone::Plain).join(content),
        Column::From | Column::LoadsIn => line
            .then(" ", Tone::Plain)
            .join(content)
            .then(padding, Tone::Plain),
    }
}

fn entry_line(
    app: &App,
    entry: &Entry,
    name_width: usize,
    columns: &[(Column, usize)],
    matched: &mut impl FnMut(&str) -> Vec<u32>,
) -> Line {
    let (glyph, tone) = match app.tallies.get(&entry.path) {
        Some(tally) if entry.kind() == Kind::Skill => findings::status(tally.counts),
        _ if !entry.enabled => ("○", Tone::Dim),
        _ => (
            if entry.kind() == Kind::Skill {
                "·"
            } else {
                "•"
            },
            Tone::Dim,
        ),
    };
    let is_flashing = app.flashes.contains_key(&entry.path);
    let tone_of_name = if is_flashing {
        Tone::Heading
    } else if entry.enabled && !entry.is_archived() {
        Tone::Plain
    } else {
        Tone::Dim
    };
    // Where the row is too narrow, the plugin's prefix gives way before the name does.
    let room = (name_width + columns.iter().map(|(_, width)| width + 1).sum::<usize>())
        .saturating_sub(text::width(&entry.name) + 1);
    let prefix = entry
        .plugin()
        .filter(|_| room > 1)
        .map(|plugin| format!("{}:", text::truncate(&text::visible(&plugin.name), room)))
        .unwrap_or_default();
    let name = format!("{prefix}{}", text::visible(&entry.name));
    let (letters, prefix) = (matched(&name), prefix.len());
    let mut line = name.grapheme_indices(true).zip(0..).fold(
        Line::plain(" ").then(format!("{glyph} "), tone),
        |line, ((at, letter), index)| {
            line.then(
                letter,
                if letters.contains(&index) {
                    Tone::Match
                } else if at < prefix {
                    Tone::Dim
                } else {
                    tone_of_name
                },
            )
        },
    );
    let has_draft = entry.has_source()
        && app.drafts.iter().any(|file| {
            file.starts_with(entry.folder()) && (entry.is_skill() || *file == *entry.path)
        });
    line = line.then(
        if has_draft {
            " ✎"
        } else if is_flashing {
            " ↻"
        } else {
            ""
        },
        Tone::Accent,
    );
    // Without the column that says so, a skill that no host loads would look healthy.
    let lacks_column = entry.is_skill()
        && entry.scope != Scope::Path
        && columns.iter().all(|(column, _)| *column != Column::LoadsIn);
    let best = app
        .catalog
        .installation
        .installed_hosts
        .iter()
        .filter(|host| lacks_column && !host.shared)
        .map(|host| verdict(&app.catalog, entry, host).status())
        .min();
    if let Some(status) = best.filter(|status| *status != Status::Loads) {
        line = line.then(format!(" {}", status.glyph()), card::status_tone(status));
    }
    if !matches!(app.list.sort, Sort::Name | Sort::Status | Sort::Source) {
        line = line.fit(LEAD + name_width);
    }
    let mut start = LEAD + name_width;
    for (column, width) in columns {
        if let Some(gap) = start.checked_sub(line.width()) {
            line = cell(
                line.then(" ".repeat(gap), Tone::Plain),
                *column,
                *width,
                content(app, entry, *column),
            );
        }
        start += width + 1;
    }
    line
}

fn content(app: &App, entry: &Entry, column: Column) -> Line {
    let tally = app.tallies.get(&entry.path).filter(|_| entry.is_skill());
    let score = |score: Option<u8>, max: u8| {
        score
            .map(|score| Line::new(format!("~{score}/{max}"), findings::score_tone(score, max)))
            .unwrap_or_default()
    };
    match (column, app.list.sort) {
        (Column::From, _) if entry.scope == Scope::Path => {
            let plugin = entry
                .routes
                .first()
                .and_then(|route| route.plugin_folder.as_ref());
            Line::new(
                entry
                    .pack()
                    .unwrap_or_else(|| crate::skill::file_name(plugin.unwrap_or(&entry.library))),
                Tone::Dim,
            )
        }
        (Column::From, _) => Line::new(entry.source_word(), Tone::Dim),
        (Column::LoadsIn, _) => loads_in(app, entry),
        (Column::Tokens, _) => Line::new(
            if entry.has_source() {
                short_count(entry.tokens_on_use())
            } else {
                String::new()
            },
            Tone::Dim,
        ),
        (Column::Score, Sort::Template) => score(tally.map(|tally| tally.template), 12),
        (Column::Score, Sort::Library) => score(tally.map(|tally| tally.library), 14),
        (Column::Score, _) => app
            .usage
            .of(&app.catalog, entry)
            .and_then(|used| used.last_date())
            .map_or(Line::new("no record", Tone::Dim), |date| {
                Line::plain(date.to_string())
            }),
        (Column::Description, _) => {
            let description = text::one_line(text::first_chars(&entry.summary.description, 1200));
            let Some(found) = app.list.query.find_in(&description) else {
                return Line::new(text::first_chars(&description, 200), Tone::Dim);
            };
            let start = description[..found.start]
                .rmatch_indices(' ')
                .nth(1)
                .map_or(0, |(at, _)| at + 1);
            let lead = Line::new(if start > 0 { "…" } else { "" }, Tone::Dim)
                .then(&description[start..found.start], Tone::Dim);
            lead.then(&description[found.clone()], Tone::Match)
                .then(text::first_chars(&description[found.end..], 200), Tone::Dim)
        }
    }
}

/// The installed hosts that load it, or else why none does.
fn loads_in(app: &App, entry: &Entry) -> Line {
    if let Body::Mcp(server) = &entry.body {
        return if entry.enabled {
            Line::plain(host(server.host).map_or("", |host| host.short_name()))
        } else {
            Line::new("not used", Tone::Warning)
        };
    }
    let hosts = app
        .catalog
        .installation
        .installed_hosts
        .iter()
        .filter(|host| !host.shared);
    let verdicts: Vec<_> = hosts
        .map(|host| {
            (
                verdict(&app.catalog, entry, host).status(),
                host.short_name(),
            )
        })
        .collect();
    let loading: Vec<_> = verdicts
        .iter()
        .filter(|(status, _)| *status == Status::Loads)
        .map(|(_, name)| *name)
        .collect();
    match verdicts.iter().map(|(status, _)| *status).min() {
        Some(Status::Loads) if loading.len() > 3 => {
            Line::plain(format!("{} +{}", loading[..2].join(" "), loading.len() - 2))
        }
        Some(Status::Loads) => Line::plain(loading.join(" ")),
        Some(Status::Absent) | None => Line::new("none", Tone::Dim),
        Some(status) => Line::new(status.to_string(), card::status_tone(status)),
    }
}
