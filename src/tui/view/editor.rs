//! The editor's text. The widget has no colours or gutter marks, so its cells are restyled after it has drawn them.

use std::ops::Range;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Modifier;
use ratatui_textarea::DataCursor;

use super::canvas::{Canvas, padded, row_of};
use super::editor_audit;
use crate::finding::Finding;
use crate::report::{Line, Tone};
use crate::text::{self, Position};
use crate::tui::state::{App, Editor, Target, mark_for};

const SIDE_BY_SIDE: u16 = 100;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App, editor: &Editor) {
    let [text_area, audit_area] = match area.width {
        _ if !editor.entry.is_skill() => [area, Rect::default()],
        SIDE_BY_SIDE.. => Layout::horizontal([
            Constraint::Fill(1),
            Constraint::Length((area.width * 3 / 8).min(64)),
        ])
        .areas(area),
        _ => Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length((area.height * 2 / 5).min(12)),
        ])
        .areas(area),
    };
    editor_audit::draw(canvas, audit_area, app, editor);
    let (inside, title) = canvas.frame(text_area, true);
    titles(
        canvas,
        title,
        padded(row_of(
            text_area,
            usize::from(text_area.height).saturating_sub(1),
        )),
        app,
        editor,
    );
    let digits = editor.area.lines().len().to_string().len().max(2);
    let [gutter, text] =
        Layout::horizontal([Constraint::Length(digits as u16 + 3), Constraint::Fill(1)])
            .areas(inside);
    // One cell is kept free for the cursor at the end of a full row.
    let text = Rect {
        width: text.width.saturating_sub(1),
        ..text
    };
    if text.width < 2 || text.height == 0 {
        return;
    }
    canvas.layout.page = text.height.into();
    canvas.target(text, Target::Text);
    canvas.frame.render_widget(&editor.area, text);
    let top = usize::from(editor.area.scroll_offset().0);
    let findings: Vec<_> = editor.own_findings().map(|(_, finding)| finding).collect();
    for index in 0..usize::from(text.height) {
        let start = editor.area.screen_to_data(top + index, 0);
        // Rows past the end give the last row again.
        if index > 0 && start == editor.area.screen_to_data(top + index - 1, 0) {
            break;
        }
        let DataCursor(line, column) = start;
        let on_line: Vec<_> = findings
            .iter()
            .copied()
            .filter(|finding| finding.line() == Some(line + 1))
            .collect();
        if column == 0 {
            let mark = on_line.first().map_or(Line::plain(" "), |it| {
                Line::new(it.severity.glyph(), it.severity.into())
            });
            canvas.line(
                row_of(gutter, index),
                &mark.then(
                    format!(" {:>digits$}", line + 1),
                    if line == editor.cursor().0 {
                        Tone::Strong
                    } else {
                        Tone::Dim
                    },
                ),
            );
        }
        restyle(canvas, row_of(text, index), editor, top + index, &on_line);
    }
}

fn restyle(
    canvas: &mut Canvas,
    row: Rect,
    editor: &Editor,
    screen_row: usize,
    findings: &[&Finding],
) {
    let source = &editor.document.source;
    let DataCursor(line, first) = editor.area.screen_to_data(screen_row, 0);
    let (start, end) = (
        source.offset(Position {
            line: line + 1,
            column: first + 1,
        }),
        source.line_range(line).end,
    );
    let shown = text::first_chars(&source.text[start..end], usize::from(row.width) * 4);
    let offsets: Vec<_> = shown.char_indices().map(|(at, _)| start + at).collect();
    let needle = editor.find.lines().concat().to_ascii_lowercase();
    let lower = if editor.is_finding && !needle.is_empty() {
        shown.to_ascii_lowercase()
    } else {
        String::new()
    };
    let matches: Vec<Range<usize>> = lower
        .match_indices(&needle)
        .map(|(at, _)| start + at..start + at + needle.len())
        .collect();
    for x in 0..row.width {
        let DataCursor(_, column) = editor.area.screen_to_data(screen_row, x.into());
        let Some(cell) = canvas.frame.buffer_mut().cell_mut((row.x + x, row.y)) else {
            continue;
        };
        let Some(offset) = column
            .checked_sub(first)
            .and_then(|index| offsets.get(index))
            .filter(|_| cell.symbol() != " ")
        else {
            continue;
        };
        let here = Position {
            line: line + 1,
            column: column + 1,
        };
        let flagged = findings.iter().find(|it| {
            it.needs_attention()
                && it
                    .span
                    .is_some_and(|span| (span.start..span.end).contains(&here))
        });
        let style = match (mark_for(cell.symbol()), flagged) {
            (Some(mark), _) => {
                cell.set_char(mark);
                canvas
                    .theme
                    .style(Tone::Error)
                    .add_modifier(Modifier::REVERSED)
            }
            _ if matches.iter().any(|found| found.contains(offset)) => {
                canvas.theme.style(Tone::Match)
            }
            (_, Some(finding)) => canvas
                .theme
                .style(finding.severity.into())
                .add_modifier(Modifier::UNDERLINED),
            _ => canvas
                .theme
                .style(editor.tones.get(*offset).copied().unwrap_or_default()),
        };
        cell.set_style(style);
    }
}

fn titles(canvas: &mut Canvas, top: Rect, bottom: Rect, app: &App, editor: &Editor) {
    let state = match (editor.locked, editor.differs_on_disk, editor.is_dirty()) {
        (Some(_), ..) => Line::new("read-only ", Tone::Warning),
        (_, true, _) => Line::new("● unsaved, and changed on disk ", Tone::Error),
        (.., true) => Line::new("● unsaved ", Tone::Warning),
        _ => Line::default(),
    };
    let name = Line::new(format!(" {} ", editor.entry.full_name()), Tone::Heading)
        .then(format!("{} ", editor.name), Tone::Plain);
    canvas.title(
        top,
        &name
            .fit(usize::from(top.width).saturating_sub(state.width()))
            .join(state),
    );
    let (row, column) = editor.cursor();
    canvas.title_right(
        bottom,
        &Line::new(format!(" {}:{} ", row + 1, column + 1), Tone::Dim),
    );
    if editor.is_finding {
        let line =
            Line::new(" Find: ", Tone::Heading).then(editor.find.lines().concat(), Tone::Strong);
        if app.overlay.is_none() && !bottom.is_empty() {
            canvas.frame.set_cursor_position((
                bottom.x + line.width().min(bottom.width.into()) as u16,
                bottom.y,
            ));
        }
        canvas.title(bottom, &line.then("  ", Tone::Plain));
    } else if let Some(why) = editor.locked {
        canvas.title(
            bottom,
            &Line::new(format!(" {why} "), Tone::Warning).fit(bottom.width.into()),
        );
    }
}
