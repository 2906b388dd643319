//! The pending changes, and the versions of one skill or plugin.

use std::path::Path;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::badge::Badge;
use super::line::Line;
use super::page::Page;
use super::powers;
use super::tone::Tone;
use crate::config::Environment;
use crate::finding::{Finding, Severity};
use crate::history::{
    Cause, ChangeNote, Difference, FileChange, FileChangeKind, PendingChange, Subject, SubjectKind,
    Timeline, VersionView,
};
use crate::text;

/// How many new powers, new errors and files a summary names.
const MAX_IN_SUMMARY: usize = 5;
const MAX_SUBJECT_CELLS: usize = 200;
/// How much of a version's diffs is shown on a screen. A pipe gets all of them.
const MAX_DIFF_CHARS: usize = 200_000;
const DIFF_CUT_NOTICE: &str =
    "The rest is left out. Pipe `skilltop changes NAME` to a pager for all of it.";

/// As wide as the sign before a name, so that the details stand under the name.
const INDENT: usize = 2;

/// When and why something changed, as in `yesterday, by an update`.
pub(super) fn note_line(note: ChangeNote) -> Line {
    let day = day_in_words(note.seen);
    match note.cause {
        Cause::FirstSeen | Cause::Changed => Line::plain(day),
        Cause::Updated => Line::plain(format!("{day}, by an update")),
        Cause::ReplacedEdit => Line::new(
            format!("{day}, by an update that replaced your edit"),
            Tone::Warning,
        ),
        Cause::Added => Line::plain(format!("added {day}")),
        Cause::Removed => Line::plain(format!("removed {day}")),
    }
}

fn day_in_words(time: Timestamp) -> String {
    let day_of = |time: Timestamp| time.to_zoned_datetime(TimeZone::system()).date();
    let (day, today) = (day_of(time), day_of(Timestamp::now()));
    if day == today {
        "today".to_owned()
    } else if today.yesterday().is_ok_and(|yesterday| yesterday == day) {
        "yesterday".to_owned()
    } else {
        format!("on {day}")
    }
}

fn cause_line(cause: Cause) -> Line {
    match cause {
        Cause::FirstSeen => Line::plain("first seen"),
        Cause::Changed => Line::plain("changed"),
        Cause::Updated => Line::plain("updated"),
        Cause::ReplacedEdit => Line::new("an update replaced your edit", Tone::Warning),
        Cause::Added => Line::plain("added"),
        Cause::Removed => Line::plain("removed"),
    }
}

pub fn name_line(subject: &Subject) -> Line {
    let name = Line::new(&subject.name, Tone::Strong);
    match subject.kind {
        SubjectKind::Skill => name,
        SubjectKind::Plugin => name.then(" (plugin)", Tone::Dim),
    }
}

/// Writes one pending change, without its diffs.
pub fn write_change(page: &mut Page, change: &PendingChange) {
    let (sign, tone) = match change.note.cause {
        Cause::Added => ("+ ", Tone::Good),
        Cause::Removed => ("- ", Tone::Error),
        _ => ("~ ", Tone::Accent),
    };
    let mut line = name_line(&change.subject)
        .join(Line::indent(2))
        .join(cause_line(change.note.cause));
    if let Some((old, new)) = &change.releases {
        line = line.then(format!(", {old} → {new}"), Tone::Plain);
    }
    line = line.then(
        format!("  seen {}", day_in_words(change.note.seen)),
        Tone::Dim,
    );
    page.hang(Line::new(sign, tone), line);
    write_highlights(page, &change.difference, &change.folder, MAX_IN_SUMMARY);
    let files: Vec<String> = change.difference.files.iter().map(file_in_words).collect();
    if !files.is_empty() && !matches!(change.note.cause, Cause::Added | Cause::Removed) {
        write_detail(
            page,
            "Files",
            Line::plain(text::abridged_list(&files, MAX_IN_SUMMARY)),
        );
    }
}

fn file_in_words(file: &FileChange) -> String {
    match file.kind {
        FileChangeKind::Changed if file.form_changes.is_empty() => file.name.clone(),
        FileChangeKind::Changed => format!("{} ({})", file.name, file.form_changes.join(", ")),
        kind => format!("{} ({kind})", file.name),
    }
}

fn write_detail(page: &mut Page, label: &str, value: Line) {
    page.hang(
        Line::indent(INDENT).column(label, Page::LABEL_WIDTH, Tone::Dim),
        value,
    );
}

/// Writes the new powers, the new errors and the changed description.
fn write_highlights(page: &mut Page, difference: &Difference, folder: &Path, most: usize) {
    let mut new_powers = Vec::new();
    for power in &difference.new_powers {
        let mut line = Line::plain(format!("{}: ", power.kind.title()))
            .join(powers::subject_line(power, MAX_SUBJECT_CELLS));
        if power.place.line.is_some() {
            line = line.then(
                format!("  {}", powers::place_from(&power.place, folder)),
                Tone::Dim,
            );
        }
        new_powers.push(line);
    }
    let mut new_errors = Vec::new();
    for error in &difference.new_errors {
        let line = Badge::of_severity(error.severity)
            .bullet()
            .then(&error.message, Tone::Plain);
        new_errors.push(line.then(format!("  {}", error.place()), Tone::Dim));
    }
    // A security finding that asks for a review is listed whatever its severity.
    let is_error = |finding: &Finding| finding.severity == Severity::Error;
    let errors_label = if difference.new_errors.iter().all(is_error) {
        "New errors"
    } else {
        "New findings"
    };
    for (mut label, lines) in [("New powers", new_powers), (errors_label, new_errors)] {
        let rest = lines.len().saturating_sub(most);
        for line in lines.into_iter().take(most) {
            write_detail(page, label, line);
            label = "";
        }
        if rest > 0 {
            write_detail(page, "", Line::new(format!("and {rest} more"), Tone::Dim));
        }
    }
    if let Some((old, new)) = &difference.descriptions {
        write_detail(
            page,
            "Description",
            Line::new("was: ", Tone::Dim).then(text::one_line(old), Tone::Plain),
        );
        write_detail(
            page,
            "",
            Line::new("now: ", Tone::Dim).then(text::one_line(new), Tone::Plain),
        );
    }
}

/// Writes every version with its diff, the newest first.
pub fn write_timeline(page: &mut Page, timeline: &Timeline, environment: &Environment) {
    page.gap();
    let folder = environment.shorten(&timeline.folder);
    page.wrapped(name_line(&timeline.subject).then(format!("  {folder}"), Tone::Dim));
    for version in timeline.versions.iter().rev() {
        page.gap();
        page.wrapped(Line::new("Version ", Tone::Heading).join(version_line(version, timeline)));
        write_difference(page, &version.difference, &timeline.folder);
    }
}

/// A version's number, time and cause.
pub fn version_line(version: &VersionView, timeline: &Timeline) -> Line {
    let time = version
        .seen
        .to_zoned_datetime(TimeZone::system())
        .strftime("%Y-%m-%d %H:%M");
    let mut line = Line::new(version.id.number.to_string(), Tone::Heading)
        .then(format!("  {time}  "), Tone::Dim);
    if let Some(release) = &version.release {
        line = line.then(format!("{release}, "), Tone::Plain);
    }
    line = line.join(cause_line(version.cause));
    if !version.is_accepted && timeline.is_pending {
        line = line.then("  not accepted", Tone::Accent);
    }
    line
}

/// Writes all of a difference, with the diff of each file.
pub fn write_difference(page: &mut Page, difference: &Difference, folder: &Path) {
    write_highlights(page, difference, folder, usize::MAX);
    let mut room = if page.is_limited() {
        MAX_DIFF_CHARS
    } else {
        usize::MAX
    };
    for file in &difference.files {
        page.gap();
        page.wrapped(Line::new(file_in_words(file), Tone::Strong));
        match &file.diff {
            Ok(diff) => {
                let shown = text::first_chars(diff, room);
                room = room.saturating_sub(shown.len());
                page.diff(shown);
                if shown.len() < diff.len() {
                    page.paragraph(0, DIFF_CUT_NOTICE, Tone::Dim);
                }
            }
            Err(reason) => page.paragraph(0, &format!("No diff: {reason}."), Tone::Dim),
        }
    }
}
