//! The Source and Files tabs.

use ratatui::layout::{Constraint, Layout, Rect};

use super::canvas::{Canvas, Items, padded, scrolled};
use crate::audit::Reach;
use crate::finding::Finding;
use crate::report::{Line, Page, Tone};
use crate::text;
use crate::tui::state::{App, Detail, Focus, Preview, Tab, Target};

fn no_file(canvas: &mut Canvas, inside: Rect, detail: &Detail) {
    let mut page = Page::new(padded(inside).width.into());
    let why = detail
        .audit
        .as_ref()
        .and_then(|audit| audit.findings.first())
        .map_or("This has no file to show.", |finding| &finding.message);
    page.paragraph(0, why, Tone::Dim);
    canvas.lines(padded(inside), &page.lines);
}

pub fn source(canvas: &mut Canvas, inside: Rect, app: &App, detail: &Detail) {
    let Some(skill) = &detail.skill else {
        return no_file(canvas, inside, detail);
    };
    if let Some(preview) = app
        .preview
        .as_ref()
        .filter(|preview| preview.name == skill.main.name())
    {
        let scroll = numbered(
            canvas,
            inside,
            preview,
            detail,
            app.scrolls[Tab::Source as usize],
        );
        canvas.scrollbar(inside, scroll, preview.lines.len());
        canvas.layout.detail_scroll = Some(scroll);
    }
}

/// Draws a file from the line `first`, or from earlier if that would leave the pane part empty. Returns the line used.
fn numbered(
    canvas: &mut Canvas,
    area: Rect,
    preview: &Preview,
    detail: &Detail,
    first: usize,
) -> usize {
    let (height, digits) = (
        usize::from(area.height),
        preview.lines.len().to_string().len(),
    );
    let room = usize::from(area.width).saturating_sub(digits + 4).max(8);
    let mut rows = 0;
    let last_page = preview.lines.iter().rposition(|line| {
        rows += line.wrap(room).len();
        rows > height
    });
    let first = first
        .min(last_page.map_or(0, |line| line + 1))
        .min(preview.lines.len().saturating_sub(1));
    let findings: Vec<&Finding> = detail
        .audit
        .iter()
        .flat_map(|audit| &audit.findings)
        .filter(|it| it.file == preview.name && !it.acknowledged && preview.id == detail.entry.id())
        .collect();
    let mut page = Page::new(room + digits + 3);
    for (index, line) in preview.lines.iter().enumerate().skip(first).take(height) {
        let mark = findings
            .iter()
            .find(|finding| finding.line() == Some(index + 1))
            .map_or(Line::plain(" "), |it| {
                Line::new(it.severity.glyph(), it.severity.into())
            });
        page.hang(
            mark.then(format!(" {:>digits$} ", index + 1), Tone::Dim),
            line.clone(),
        );
    }
    canvas.lines(area, &page.lines);
    first
}

pub fn files(canvas: &mut Canvas, inside: Rect, app: &App, detail: &Detail) {
    let Some(skill) = &detail.skill else {
        return no_file(canvas, inside, detail);
    };
    let mut items = Items::new(padded(inside).width);
    let sizes = std::iter::once(skill.main.text().len() as u64)
        .chain(skill.bundle.files.iter().map(|file| file.size));
    let mut open_folders: Vec<&str> = Vec::new();
    for (index, (name, size)) in detail.file_names().into_iter().zip(sizes).enumerate() {
        let mut folders: Vec<_> = name.split('/').collect();
        let base = folders.pop().unwrap_or_default();
        let shared = folders
            .iter()
            .zip(&open_folders)
            .take_while(|(a, b)| a == b)
            .count();
        folders
            .iter()
            .enumerate()
            .skip(shared)
            .for_each(|(depth, folder)| {
                items.page.push(Line::new(
                    format!("{}{folder}/", "  ".repeat(depth)),
                    Tone::Accent,
                ))
            });
        let is_orphan = detail
            .audit
            .as_ref()
            .and_then(|audit| audit.inventory.files.get(index))
            .is_some_and(|file| file.reach == Reach::Orphan);
        let tail = Line::new(if is_orphan { " ⚠ orphan" } else { "" }, Tone::Warning)
            .then(format!("{:>10}", text::format_size(size)), Tone::Dim);
        items.add(|page| {
            page.push(
                Line::default()
                    .column(
                        format!("{}{base}", "  ".repeat(folders.len())),
                        page.width.saturating_sub(tail.width()),
                        Tone::Plain,
                    )
                    .join(tail),
            )
        });
        open_folders = folders;
    }
    let tree_height = items
        .page
        .lines
        .len()
        .min(usize::from(inside.height) * 2 / 5)
        .max(1);
    let [tree, rule, rest] = Layout::vertical([
        Constraint::Length(tree_height as u16),
        Constraint::Length(1),
        Constraint::Fill(1),
    ])
    .areas(inside);
    let cursor = app.cursors[Tab::Files as usize];
    let scroll = scrolled(
        app.scrolls[Tab::Files as usize],
        items.ranges.get(cursor),
        items.page.lines.len(),
        tree.height.into(),
    );
    canvas.items(
        tree,
        &items,
        scroll,
        Some((cursor, app.focus == Focus::Detail)),
        Target::Item,
    );
    canvas.layout.detail_scroll = Some(scroll);
    canvas.line(rule, &Line::new("─".repeat(rule.width.into()), Tone::Dim));
    if let Some(preview) = &app.preview {
        canvas.title(
            padded(rule),
            &Line::new(format!(" {} ", preview.name), Tone::Strong),
        );
        numbered(canvas, rest, preview, detail, 0);
    }
}
