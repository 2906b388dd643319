//! The first row of the screen: the kinds of entry at the left, and the status at the right.

use ratatui::layout::Rect;
use strum::VariantArray;

use crate::catalog::Kind;
use crate::finding::Severity;
use crate::report::{Line, Tone};
use crate::tui::context::AppContext;
use crate::tui::draw::{Canvas, ClickTarget, cells};
use crate::tui::keys::BrowserAction;
use crate::tui::list::kind_title;
use crate::watch::WatchState;

/// The forms of the header, from the widest. Each leaves out more than the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
enum HeaderForm {
    Full,
    /// The gaps are narrower, and the status has no details.
    Compact,
    WithoutProgramName,
    /// Only the current kind has its count.
    WithoutCounts,
    OnlyCurrentKind,
}

/// The header in one of its forms.
struct HeaderRow {
    program_name: Line,
    kinds: Vec<(Kind, Line)>,
    status: Line,
}

impl HeaderRow {
    fn new(form: HeaderForm, current: Kind, context: &AppContext) -> Self {
        let catalog = &context.scan.catalog;
        let mut kinds = Vec::new();
        for &kind in Kind::VARIANTS {
            let count = catalog.of_kind(kind).len();
            let is_worth_naming = count > 0 || !catalog.installation.is_of_paths();
            if kind == current || (form < HeaderForm::OnlyCurrentKind && is_worth_naming) {
                kinds.push((kind, kind_label(kind, count, current, form)));
            }
        }
        let program_name = if form < HeaderForm::WithoutProgramName {
            " skilltop   "
        } else {
            " "
        };
        Self {
            program_name: Line::new(program_name, Tone::Heading),
            kinds,
            status: change_count(context)
                .join(defect_counts(context))
                .join(activity(form, context)),
        }
    }

    fn width(&self) -> usize {
        let kinds: usize = self.kinds.iter().map(|(_, label)| label.width()).sum();
        self.program_name.width() + kinds + self.status.width()
    }
}

/// Draws the widest form of the header that fits.
pub fn draw_header(canvas: &mut Canvas, area: Rect, current: Kind, context: &AppContext) {
    let room = usize::from(area.width);
    let header = HeaderForm::VARIANTS
        .iter()
        .map(|&form| HeaderRow::new(form, current, context))
        .find(|header| header.width() <= room)
        .unwrap_or_else(|| HeaderRow::new(HeaderForm::OnlyCurrentKind, current, context));
    let status_fits = header.width() <= room;

    let mut line = header.program_name;
    for (kind, label) in header.kinds {
        let place = Rect {
            x: area.x + cells(line.width()),
            width: cells(label.width()),
            ..area
        };
        canvas.map.add_target(place, ClickTarget::Kind(kind));
        line = line.join(label);
    }
    canvas.line(area, &line);
    if status_fits {
        canvas.line_right(area, &header.status);
    }
}

fn kind_label(kind: Kind, count: usize, current: Kind, form: HeaderForm) -> Line {
    let title = kind_title(kind);
    let gap = if form == HeaderForm::Full {
        "   "
    } else {
        "  "
    };
    if kind == current {
        Line::new(title, Tone::Current).then(format!(" {count}{gap}"), Tone::Strong)
    } else if form < HeaderForm::WithoutCounts {
        Line::new(format!("{title} {count}{gap}"), Tone::Dim)
    } else {
        Line::new(format!("{title}{gap}"), Tone::Dim)
    }
}

fn change_count(context: &AppContext) -> Line {
    match context.scan.history.pending.len() {
        0 => Line::default(),
        count => Line::new(format!("{count} changed  "), Tone::Dim),
    }
}

/// How many skills have errors, how many have only warnings, and how much could not be read.
fn defect_counts(context: &AppContext) -> Line {
    let mut line = Line::default();
    for severity in [Severity::Error, Severity::Warning] {
        let tallies = context.scan.tallies.values();
        let count = tallies
            .filter(|tally| tally.counts.worst() == Some(severity))
            .count();
        if count > 0 {
            line = line.then(format!("{} {count}  ", severity.glyph()), severity.into());
        }
    }
    let unread = context.scan_problems().count();
    if unread > 0 {
        line = line.then(format!("! {unread} unread  "), Tone::Warning);
    }
    line
}

/// What is going on in the background.
fn activity(form: HeaderForm, context: &AppContext) -> Line {
    let scan = &context.scan;
    if !scan.is_complete {
        return Line::new("◌ scanning ", Tone::Dim);
    }
    if context.reviews.is_any_running() {
        return Line::new("◌ reviewing ", Tone::Accent);
    }
    if let Some(percent) = scan.indexing_progress() {
        return Line::new(format!("◌ indexing {percent:>2}% "), Tone::Dim);
    }
    let skills = scan.catalog.of_kind(Kind::Skill).len();
    let is_auditing = scan.tallies.len() < skills;
    if is_auditing && form == HeaderForm::Full {
        let percent = scan.tallies.len() * 100 / skills;
        return Line::new(format!("◌ auditing {percent:>2}% "), Tone::Dim);
    }
    match &scan.watch {
        Some(watch) if !is_auditing => watch_status(watch, form, context),
        _ => Line::new("◌ auditing ", Tone::Dim),
    }
}

fn watch_status(watch: &WatchState, form: HeaderForm, context: &AppContext) -> Line {
    match watch {
        WatchState::Watching => Line::new("● ", Tone::Good).then("watching ", Tone::Dim),
        WatchState::Polling(reason) if form == HeaderForm::Full => {
            Line::new(format!("◐ polling: {reason} "), Tone::Warning)
        }
        WatchState::Polling(_) => Line::new("◐ polling ", Tone::Warning),
        WatchState::Off(_) => {
            let key = context.keymap.browser.label(BrowserAction::Rescan);
            Line::new(format!("○ not watching; {key} rescans "), Tone::Error)
        }
    }
}
