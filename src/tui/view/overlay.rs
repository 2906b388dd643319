//! The help, the doctor, diffs and questions, in a box over the panes.

use ratatui::layout::{Constraint, Rect};

use super::canvas::{Canvas, Items, scrolled};
use crate::inspect::Diagnosis;
use crate::report::{Line, Page, Tone, doctor, rules};
use crate::review::Plan;
use crate::text::{self, short_count};
use crate::tui::action::{Action, Mode};
use crate::tui::state::{App, Offer, Overlay, Question, Target};

pub fn draw(canvas: &mut Canvas, body: Rect, app: &App, overlay: &Overlay) {
    let widest = match overlay.question {
        Question::Doctor(_)
        | Question::Diff(..)
        | Question::Conflict(..)
        | Question::Recover(..)
        | Question::Fixes(_) => 116,
        Question::Help | Question::Rule(_) => 90,
        _ => 68,
    };
    // A sliver of the panes on each side would only look like litter.
    let width = if body.width < widest + 24 {
        body.width
    } else {
        widest
    };
    let mut items = Items::new(width.saturating_sub(4));
    let title = content(&mut items, app, &overlay.question);
    if let choices @ [_, ..] = overlay.question.choices() {
        let keys = choices
            .iter()
            .fold(Line::default(), |line, (key, label, _)| {
                line.then(key.to_string(), Tone::Heading)
                    .then(format!(" {label}   "), Tone::Plain)
            });
        items.page.gap();
        items.page.hang(
            Line::default(),
            keys.then("Esc", Tone::Heading).then(" cancel", Tone::Plain),
        );
    }
    let length = items.page.lines.len();
    let area = body.centered(
        Constraint::Length(width),
        Constraint::Length(if length + 5 > body.height.into() {
            body.height
        } else {
            length as u16 + 2
        }),
    );
    canvas
        .frame
        .buffer_mut()
        .set_style(body, ratatui::style::Style::new().dim());
    let (inside, top) = canvas.frame(area, true);
    canvas.title(top, &Line::new(format!(" {title} "), Tone::Heading));
    let wanted = items
        .ranges
        .get(overlay.cursor)
        .filter(|_| overlay.follows_cursor)
        .map(|range| {
            if overlay.cursor == 0 {
                0..range.end
            } else {
                range.clone()
            }
        });
    let scroll = scrolled(
        overlay.scroll,
        wanted.as_ref(),
        length,
        inside.height.into(),
    );
    canvas.items(
        inside,
        &items,
        scroll,
        Some((overlay.cursor, true)),
        Target::Item,
    );
    (canvas.layout.overlay_scroll, canvas.layout.page) = (Some(scroll), inside.height.into());
}

/// Writes the question's text, and returns its title.
fn content<'a>(items: &mut Items, app: &App, question: &'a Question) -> &'a str {
    let (title, text, diff) = match question {
        Question::Help => return help(&mut items.page, app),
        Question::Rule(rule) => {
            rules::one(&mut items.page, *rule);
            return "Rule";
        }
        Question::Doctor(Some(checkup)) => return doctor(items, app, checkup),
        Question::Fixes(offers) => return fixes(items, offers),
        Question::Doctor(None) => ("Doctor", "Checking…".to_owned(), ""),
        Question::Diff(title, diff) => (&**title, String::new(), &**diff),
        Question::Remark(title, text) => (
            *title,
            format!(
                "{text}\n\nYour settings: {}",
                app.environment.tilde(&app.policy.config.path)
            ),
            "",
        ),
        Question::Unsaved => (
            "Unsaved changes",
            "Save them before leaving?".to_owned(),
            "",
        ),
        Question::Conflict(_, diff) => (
            "The file changed on disk",
            "Nothing was written. - is on the disk now, + is your text.".to_owned(),
            &**diff,
        ),
        Question::Recover(_, diff) => (
            "Recover an unsaved draft?",
            "- is in the file, + is in the draft.".to_owned(),
            &**diff,
        ),
        Question::CachedCopy(opening, _) => {
            let plugin = opening.entry.plugin().map_or("", |plugin| &plugin.id);
            (
                "This is a plugin's cached copy",
                format!(
                    "The next update of {plugin} will overwrite your changes. To keep them, edit the plugin's source."
                ),
                "",
            )
        }
        Question::Review(_, plan, cost) => ("Ask a model for a review?", consent(plan, *cost), ""),
    };
    items.page.paragraph(0, &text, Tone::Plain);
    items.page.gap();
    items.page.diff(text::first_chars(diff, 200_000));
    title
}

fn consent(plan: &Plan, (requests, tokens): (usize, usize)) -> String {
    if requests == 0 {
        return "Every answer is in the cache, so nothing will be sent.".to_owned();
    }
    let mut text = format!(
        "The text of this skill, its bundled files, its findings and its siblings' descriptions will go to {}.",
        plan.model.destination()
    );
    text += &format!(
        "\n\n{}, about {} tokens in all. Secrets that are recognised are masked.",
        text::count(requests, "request"),
        short_count(tokens)
    );
    text.extend(
        plan.left_out
            .iter()
            .take(5)
            .map(|part| format!("\nLeft out of {part}")),
    );
    text
}

fn help(page: &mut Page, app: &App) -> &'static str {
    let modes = if app.editor.is_some() {
        [Mode::Editor, Mode::Browser]
    } else {
        [Mode::Browser, Mode::Editor]
    };
    for mode in modes {
        page.heading(if mode == Mode::Browser {
            "Keys"
        } else {
            "Keys in the editor"
        });
        for action in Action::all().filter(|action| action.mode() == mode) {
            let keys: Vec<_> = app.keymap.labels(action).into_iter().take(2).collect();
            page.hang(
                Line::plain(" ").column(keys.join(" "), 17, Tone::Accent),
                Line::plain(action.help()),
            );
        }
    }
    page.heading("Search");
    page.paragraph(
        1,
        "Names match fuzzily, descriptions by substring. Mix in filters, and negate one with a leading -:",
        Tone::Plain,
    );
    page.paragraph(
        1,
        "is:error is:warning is:archived is:disabled is:shadowed is:refused is:unused in:codex from:plugin format:tpmn",
        Tone::Code,
    );
    page.heading("Scores");
    page.paragraph(1, "Findings are defects. The two scores are advice, after two published checklists: Template asks for the shape of a procedure, Library for triggers, gotchas and examples. The Audit tab has each criterion.", Tone::Plain);
    page.heading("Marks");
    page.paragraph(
        1,
        "✓ clean   ⚠ warnings   ✗ errors   · not audited yet   ↻ just changed   ✎ unsaved draft   ~ an estimate\nAfter a name: ◐ shadowed   ○ disabled   ✗ refused   – read by no installed host",
        Tone::Plain,
    );
    "Help"
}

fn doctor(items: &mut Items, app: &App, checkup: &Diagnosis) -> &'static str {
    let catalog = app.stands_in_for.as_ref().unwrap_or(&app.catalog);
    if catalog.installation.is_of_paths() {
        items.page.paragraph(
            0,
            "This is only the folder that you opened. Start skilltop without a path to check hosts and budgets.",
            Tone::Dim,
        );
    } else {
        doctor::budgets(&mut items.page, checkup);
    }
    items.page.heading(if checkup.findings.is_empty() {
        "Nothing is wrong"
    } else {
        "Findings"
    });
    checkup
        .findings
        .iter()
        .for_each(|finding| items.add(|page| doctor::finding(page, catalog, finding)));
    doctor::roots(&mut items.page, catalog, checkup, &app.all_problems());
    "Doctor"
}

fn fixes(items: &mut Items, offers: &[Offer]) -> &'static str {
    for offer in offers {
        items.page.gap();
        items.add(|page| {
            let tick = Line::new(if offer.is_chosen { "[x] " } else { "[ ] " }, Tone::Accent);
            page.hang(
                tick,
                Line::new(&offer.fix.title, Tone::Strong)
                    .then(format!("  {}", offer.reason), Tone::Dim),
            );
            page.diff(&offer.diff);
        });
    }
    "Quick fixes"
}
