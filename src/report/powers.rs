//! What a skill may do and what it needs, in words.

use std::path::Path;

use super::line::Line;
use super::page::Page;
use super::tone::Tone;
use crate::catalog::Entry;
use crate::powers::{Breadth, Need, NeedKind, Place, Power, PowerKind, Powers, Presence, Remark};
use crate::text;

/// How many powers of one kind a card names.
const MAX_ON_CARD: usize = 3;

/// The same when the card goes to a file or a pipe.
const MAX_ON_UNLIMITED_CARD: usize = 12;
/// How many kinds of power, and how many of each kind, a brief names.
const MAX_IN_BRIEF: usize = 4;
const MAX_OF_KIND_IN_BRIEF: usize = 2;
const MAX_NEEDS: usize = 12;
/// A narrower card has no room for files and lines.
const MIN_WIDTH_WITH_PLACES: usize = 56;
/// A longer subject is cut on a card.
const CARD_SUBJECT_CELLS: usize = 120;

/// Writes the lines of a card: one for each kind of power, and the needs.
pub(super) fn write_fields(page: &mut Page, powers: &Powers, entry: &Entry) {
    for group in powers.by_kind() {
        let mut line = Line::default();
        let shown = if !page.is_limited() {
            MAX_ON_UNLIMITED_CARD
        } else if group[0].subject.len() > CARD_SUBJECT_CELLS / 2 {
            1
        } else {
            MAX_ON_CARD
        };
        for (index, power) in group.iter().take(shown).enumerate() {
            if index > 0 {
                line = line.then(", ", Tone::Dim);
            }
            line = line.join(subject_line(power, CARD_SUBJECT_CELLS));
        }
        if group.len() > shown {
            line = line.then(format!(" and {} more", group.len() - shown), Tone::Dim);
        }
        if let Some(place) = place_on_card(&group[0], entry, page.width >= MIN_WIDTH_WITH_PLACES) {
            line = line.then(format!("  {place}"), Tone::Dim);
        }
        page.field(group[0].kind.title(), line);
    }
    write_needs(page, &powers.needs, MAX_NEEDS);
}

/// Where the first of a line's powers is written, unless its subject says so.
fn place_on_card(power: &Power, entry: &Entry, has_room: bool) -> Option<String> {
    let place = &power.place;
    let has_line = has_room && place.line.is_some();
    if place.file.starts_with(entry.folder()) {
        return has_line.then(|| place_from(place, entry.folder()));
    }
    let folder = entry.plugin_folder()?;
    Some(if has_line {
        format!("(plugin) {}", place_from(place, folder))
    } else {
        "(plugin)".to_owned()
    })
}

/// Writes the needs that are met or were not looked for, and then those that are missing.
pub(super) fn write_needs(page: &mut Page, needs: &[Need], most: usize) {
    for (label, is_missing, tone) in [
        ("Needs", false, Tone::Plain),
        ("Missing here", true, Tone::Warning),
    ] {
        let wanted = needs
            .iter()
            .filter(|need| (need.presence == Presence::Missing) == is_missing);
        let names: Vec<String> = wanted.map(need_in_words).collect();
        if !names.is_empty() {
            page.field(label, Line::new(text::abridged_list(&names, most), tone));
        }
    }
}

fn need_in_words(need: &Need) -> String {
    match need.kind {
        NeedKind::Program => need.name.clone(),
        NeedKind::Variable => format!("${}", need.name),
        NeedKind::McpServer => format!("MCP server {}", need.name),
    }
}

/// The subject, cut to `cells`, and the remark.
pub(super) fn subject_line(power: &Power, cells: usize) -> Line {
    let line = Line::new(&power.subject, tone_of(power)).fit(cells);
    match power.remark {
        Some(remark) => line.then(format!(" ({remark})"), Tone::Dim),
        None => line,
    }
}

fn tone_of(power: &Power) -> Tone {
    match power.breadth {
        Breadth::Unlimited | Breadth::Broad => Tone::Warning,
        Breadth::Usual | Breadth::Narrow => Tone::Plain,
    }
}

/// The file's path from `folder`, and the line.
pub(super) fn place_from(place: &Place, folder: &Path) -> String {
    let file = place
        .file
        .strip_prefix(folder)
        .unwrap_or(&place.file)
        .display();
    match place.line {
        Some(line) => format!("{file}:{line}"),
        None => file.to_string(),
    }
}

/// The broadest powers as the end of the sentence "It may …", or `None` if there are none.
pub(super) fn in_brief(powers: &Powers) -> Option<Line> {
    let mut groups: Vec<&[Power]> = powers.by_kind().collect();
    if groups.first()?[0].breadth < Breadth::Narrow {
        groups.retain(|group| group[0].breadth < Breadth::Narrow);
    }
    let mut line = Line::default();
    for (index, group) in groups.iter().take(MAX_IN_BRIEF).enumerate() {
        if index > 0 {
            line = line.then("; ", Tone::Dim);
        }
        line = line.then(phrase(group), tone_of(&group[0]));
    }
    if groups.len() > MAX_IN_BRIEF {
        line = line.then("; and more", Tone::Dim);
    }
    Some(line)
}

/// Says what a group of powers of one kind lets a skill do.
fn phrase(group: &[Power]) -> String {
    const SUBJECT_CELLS: usize = 48;
    let first = &group[0];
    let mut subjects = Vec::new();
    let is_like_first = |power: &&Power| {
        power.breadth == first.breadth
            && (first.remark != Some(Remark::SendsData) || power.remark == first.remark)
    };
    for power in group.iter().filter(is_like_first) {
        let subject = text::truncate(&power.subject, SUBJECT_CELLS).into_owned();
        if !subjects.contains(&subject) {
            subjects.push(subject);
        }
    }
    let list = text::abridged_list(&subjects, MAX_OF_KIND_IN_BRIEF);
    match (first.kind, first.breadth) {
        (PowerKind::PreApproves, Breadth::Unlimited) => "run any command without asking".to_owned(),
        (PowerKind::PreApproves, _) => format!("use {list} without asking"),
        (PowerKind::Hooks, Breadth::Unlimited) => "run a hook on every tool call".to_owned(),
        (PowerKind::Hooks, _) => format!("run {}", text::count(group.len(), "hook")),
        (PowerKind::RunsOnLoad, _) => {
            format!("run {} as it loads", text::count(group.len(), "command"))
        }
        (PowerKind::Servers, _) => format!("start {}", text::count(group.len(), "server")),
        (PowerKind::Executables, _) => format!("put {list} on the PATH"),
        (PowerKind::Credentials | PowerKind::Variables, _) => format!("read {list}"),
        (PowerKind::Reaches, _) if first.remark == Some(Remark::SendsData) => {
            format!("send data to {list}")
        }
        (PowerKind::Reaches, _) => format!("reach {list}"),
        (PowerKind::Installs, _) => format!("install {list}"),
        (PowerKind::Writes, _) => format!("write {list}"),
        (PowerKind::Scripts, _) => format!("run {list}"),
        (PowerKind::Agents, _) => format!("start {}", text::count(group.len(), "agent")),
        (PowerKind::Unread, _) => "do more through files that were not read".to_owned(),
    }
}
