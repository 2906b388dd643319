//! The detail pane: its tabs, and the Overview.

use ratatui::layout::Rect;
use strum::VariantArray;

use super::canvas::{Canvas, Items, padded, scrolled};
use super::{audit_tab, file_tabs};
use crate::report::card::View;
use crate::report::{Line, Tone};
use crate::tui::state::{App, Detail, Focus, Row, Tab, Target};

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let (inside, title) = canvas.frame(area, app.focus == Focus::Detail);
    canvas.target(area, Target::Detail);
    tabs(canvas, title, app.tab);
    canvas.layout.detail_scroll = Some(app.scrolls[app.tab as usize]);
    canvas.layout.page = canvas
        .layout
        .page
        .max(usize::from(inside.height).saturating_sub(1));
    // Until the next entry's detail comes, which takes a moment, the last one stays rather than a blank.
    let Some(detail) = app.detail.as_ref().filter(|_| app.selected().is_some()) else {
        let is_group = matches!(
            app.list.rows.get(app.list.selected),
            Some(Row::Group { .. })
        );
        return canvas.line(
            padded(inside),
            &Line::new(
                if is_group {
                    "Enter folds and unfolds this group."
                } else {
                    ""
                },
                Tone::Dim,
            ),
        );
    };
    match app.tab {
        Tab::Overview => overview(canvas, inside, app, detail),
        Tab::Audit => audit_tab::draw(canvas, inside, app, detail),
        Tab::Source => file_tabs::source(canvas, inside, app, detail),
        Tab::Files => file_tabs::files(canvas, inside, app, detail),
    }
}

fn tabs(canvas: &mut Canvas, area: Rect, current: Tab) {
    let mut line = Line::plain(" ");
    for (tab, number) in Tab::VARIANTS.iter().zip(1..) {
        let name = if area.width >= 42 || *tab == current {
            tab.to_string()
        } else {
            String::new()
        };
        let label = Line::new(format!("{number} "), Tone::Dim).then(
            &name,
            if *tab == current {
                Tone::Current
            } else {
                Tone::Plain
            },
        );
        let label = label.then(
            if number == 4 || name.is_empty() {
                " "
            } else {
                "  "
            },
            Tone::Plain,
        );
        canvas.target(
            Rect {
                x: area.x + line.width() as u16,
                width: label.width() as u16,
                ..area
            }
            .intersection(area),
            Target::Tab(*tab),
        );
        line = line.join(label);
    }
    canvas.title(area, &line);
}

fn overview(
    canvas: &mut Canvas,
    inside: Rect,
    app: &App,
    Detail {
        entry, card, audit, ..
    }: &Detail,
) {
    let mut items = Items::new(padded(inside).width);
    View {
        catalog: &app.catalog,
        entry,
        card,
        used: app.usage.of(&app.catalog, entry),
        audit: audit.as_ref(),
    }
    .render(&mut items.page);
    let scroll = scrolled(
        app.scrolls[Tab::Overview as usize],
        None,
        items.page.lines.len(),
        inside.height.into(),
    );
    canvas.items(inside, &items, scroll, None, Target::Item);
    canvas.layout.detail_scroll = Some(scroll);
}
