//! The header, the banner over the samples, and the hint bar.

use ratatui::layout::Rect;
use strum::VariantArray;

use super::canvas::Canvas;
use crate::catalog::Kind;
use crate::finding::Severity;
use crate::report::{Line, Tone};
use crate::tui::action::Action;
use crate::tui::state::{App, Focus, Question, ReviewState, Tab, Target};
use crate::watch::WatchState;

pub fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Skill => "Skills",
        Kind::Command => "Commands",
        Kind::Agent => "Agents",
        Kind::Mcp => "MCP",
        Kind::Builtin => "Built-in",
    }
}

pub fn header(canvas: &mut Canvas, area: Rect, app: &App) {
    let room = usize::from(area.width);
    let count = |kind: Kind| app.catalog.of_kind(kind).len();
    let kinds = Kind::VARIANTS
        .iter()
        .copied()
        .filter(|kind| *kind == app.list.kind || !app.catalog.installation.is_of_paths());
    let tab = |kind: Kind, has_count: bool, gap: usize| {
        let is_current = kind == app.list.kind;
        let count = if has_count || is_current {
            format!(" {}", count(kind))
        } else {
            String::new()
        };
        Line::new(
            kind_name(kind),
            if is_current { Tone::Current } else { Tone::Dim },
        )
        .then(
            count + &" ".repeat(gap),
            if is_current { Tone::Strong } else { Tone::Dim },
        )
    };
    // From the roomiest form to the tightest.
    let forms = [
        (true, true, 3, true),
        (true, true, 2, false),
        (false, true, 2, false),
        (false, false, 2, false),
    ];
    let fits = |(has_name, has_counts, gap, is_wordy): &(bool, bool, usize, bool)| {
        usize::from(*has_name) * 11
            + 1
            + kinds
                .clone()
                .map(|kind| tab(kind, *has_counts, *gap).width())
                .sum::<usize>()
            + status(app, *is_wordy).width()
            <= room
    };
    let form = forms.into_iter().find(fits);
    let (has_name, has_counts, gap, is_wordy) = form.unwrap_or(forms[3]);
    let mut line = Line::new(if has_name { " skilltop   " } else { " " }, Tone::Heading);
    for kind in kinds.filter(|kind| form.is_some() || *kind == app.list.kind) {
        let tab = tab(kind, has_counts, gap);
        canvas.target(
            Rect {
                x: area.x + line.width() as u16,
                width: tab.width() as u16,
                ..area
            },
            Target::Kind(kind),
        );
        line = line.join(tab);
    }
    canvas.line(area, &line);
    let status = status(app, is_wordy);
    if line.width() + status.width() <= room {
        canvas.right(area, &status);
    }
}

/// How many skills have errors and warnings, and what goes on in the background.
fn status(app: &App, is_wordy: bool) -> Line {
    let with = |severity: Severity| {
        app.tallies
            .values()
            .filter(|tally| tally.counts.worst() == Some(severity))
            .count()
    };
    let counts = [Severity::Error, Severity::Warning]
        .map(|severity| (severity, with(severity)))
        .into_iter()
        .filter(|(_, count)| *count > 0);
    let line = counts.fold(Line::default(), |line, (severity, count)| {
        line.then(format!("{} {count}  ", severity.glyph()), severity.into())
    });
    let problems = app.problems.len() + app.catalog.problems.len();
    let line = line.then(
        if problems > 0 {
            format!("! {problems} unread  ")
        } else {
            String::new()
        },
        Tone::Warning,
    );
    let skills = app.catalog.of_kind(Kind::Skill).len();
    match &app.watch {
        _ if !app.is_scanned => line.then("◌ scanning ", Tone::Dim),
        _ if app
            .reviews
            .values()
            .any(|review| matches!(review, ReviewState::Running(..))) =>
        {
            line.then("◌ reviewing ", Tone::Accent)
        }
        _ if app.tallies.len() < skills => line.then(
            format!(
                "◌ auditing{} ",
                if is_wordy {
                    format!(" {:>2}%", app.tallies.len() * 100 / skills)
                } else {
                    String::new()
                }
            ),
            Tone::Dim,
        ),
        None => line.then("◌ auditing ", Tone::Dim),
        Some(WatchState::Watching) => line.then("● ", Tone::Good).then("watching ", Tone::Dim),
        Some(WatchState::Polling(why)) => line.then(
            if is_wordy {
                format!("◐ polling: {why} ")
            } else {
                "◐ polling ".to_owned()
            },
            Tone::Warning,
        ),
        Some(WatchState::Off(_)) => line.then(
            format!(
                "○ not watching; {} rescans ",
                app.keymap.label(Action::Rescan)
            ),
            Tone::Error,
        ),
    }
}

pub fn banner(app: &App, width: usize) -> Vec<Line> {
    let Some(own) = &app.stands_in_for else {
        return Vec::new();
    };
    let claude = own
        .environment()
        .tilde(&own.environment().claude_folder().join("skills"));
    let text = format!(
        "Looked in {claude}, ~/.agents/skills, ./.claude/skills, plugins and every other host's folders. `skilltop .` opens a repository."
    );
    let line = Line::new(
        "No skills are installed, so this is a sample library. ",
        Tone::Warning,
    )
    .then(text, Tone::Dim);
    line.wrap(width.saturating_sub(2))
        .into_iter()
        .take(3)
        .map(|row| Line::plain(" ").join(row))
        .collect()
}

pub fn footer(canvas: &mut Canvas, area: Rect, app: &App) {
    let room = usize::from(area.width);
    let notice = app
        .notice
        .as_ref()
        .map(|notice| Line::new(format!("{} ", notice.text), notice.tone));
    let hint = app
        .list
        .query
        .hint
        .as_ref()
        .filter(|_| app.editor.is_none())
        .map(|hint| Line::new(format!("{hint} "), Tone::Accent));
    // A question's keys must stay in view.
    let notice = hint
        .or(notice)
        .filter(|_| {
            app.overlay
                .as_ref()
                .is_none_or(|it| it.question.choices().is_empty())
        })
        .unwrap_or_default()
        .fit(room.saturating_sub(1));
    let mut hints: Vec<_> = hints(app)
        .into_iter()
        .filter(|(key, _)| !key.is_empty())
        .map(|(key, label)| Line::new(key, Tone::Heading).then(format!(" {label}  "), Tone::Dim))
        .collect();
    // The last two say how to get help and how to leave, so the others go first.
    while !hints.is_empty()
        && 1 + hints.iter().map(Line::width).sum::<usize>() + notice.width() > room
    {
        hints.remove(hints.len().saturating_sub(3));
    }
    canvas.line(area, &hints.into_iter().fold(Line::plain(" "), Line::join));
    canvas.right(area, &notice);
}

fn hints(app: &App) -> Vec<(String, &'static str)> {
    use Action as A;
    let fixed = |hints: &[(&str, &'static str)]| {
        hints
            .iter()
            .map(|(key, label)| ((*key).to_owned(), *label))
            .collect::<Vec<_>>()
    };
    let has_copies = app
        .current_detail()
        .is_some_and(|detail| !detail.card.copies.is_empty());
    let actions: &[A] = match (
        app.overlay.as_ref().map(|overlay| &overlay.question),
        &app.editor,
        app.focus,
        app.tab,
    ) {
        (Some(Question::Fixes(_)), ..) => {
            return fixed(&[
                ("Enter", "apply"),
                ("a", "apply all"),
                ("Space", "tick"),
                ("↑↓", "move"),
                ("Esc", "cancel"),
            ]);
        }
        (Some(Question::Doctor(_)), ..) => {
            return [
                fixed(&[("↑↓", "move"), ("Enter", "go to it")]),
                vec![(app.keymap.label(A::CopyPath), "copy the repair")],
                fixed(&[("Esc", "close")]),
            ]
            .concat();
        }
        (Some(question), ..) if question.choices().is_empty() => {
            return fixed(&[("↑↓", "scroll"), ("Esc", "close")]);
        }
        (Some(question), ..) => {
            return question
                .choices()
                .iter()
                .map(|(key, label, _)| (key.to_string(), *label))
                .chain(fixed(&[("Esc", "cancel")]))
                .collect();
        }
        (_, Some(editor), ..) if editor.is_finding => {
            return fixed(&[("Enter", "next match"), ("Esc", "done")]);
        }
        (_, Some(_), ..) => &[
            A::Save,
            A::QuickFix,
            A::NextFinding,
            A::Undo,
            A::Find,
            A::EditorHelp,
            A::Leave,
        ],
        (.., Focus::Search, _) => {
            return fixed(&[
                ("↑↓", "move"),
                ("is:error in:codex from:plugin", "filter"),
                ("Enter", "keep"),
                ("Esc", "clear"),
            ]);
        }
        (.., Focus::Detail, Tab::Audit) => &[
            A::Open,
            A::Fix,
            A::Explain,
            A::Acknowledge,
            A::Review,
            A::EditOutside,
            A::Help,
            A::Back,
        ],
        (.., Focus::Detail, _) => &[
            A::Edit,
            A::EditOutside,
            A::Compare,
            A::CopyPath,
            A::Search,
            A::Help,
            A::Back,
        ],
        (.., Focus::List, _) => &[
            A::Search,
            A::Edit,
            A::SwitchPane,
            A::Compare,
            A::Sort,
            A::Doctor,
            A::NextKind,
            A::CopyPath,
            A::Review,
            A::Help,
            A::Quit,
        ],
    };
    let is_possible = |action: &&A| match action {
        A::Edit | A::EditOutside | A::Fix => {
            !app.options.read_only && app.selected().is_some_and(|entry| entry.has_source())
        }
        A::Compare => has_copies,
        _ => true,
    };
    actions
        .iter()
        .filter(is_possible)
        .map(|action| (app.keymap.label(*action), action.hint()))
        .collect()
}
