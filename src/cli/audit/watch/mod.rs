//! `audit --watch`: a compact view for a narrow pane beside an editor.
//!
//! One loop takes the watcher's updates and the terminal's signals. Whenever the files have
//! settled, it audits the skills that changed and draws the view again.

mod changes;
mod events;
mod state;
mod view;

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};

use self::events::WatchEvent;
use self::state::WatchedSkills;
use crate::audit::{Policy, ProjectBaseline};
use crate::catalog::Catalog;
use crate::cli::printer::Printer;
use crate::cli::selection::SkillSelection;
use crate::finding::Narrowing;
use crate::report::Page;
use crate::watch::{AuditCoverage, LiveCatalog, ScanRequest, ScanUpdate};

/// Moves the cursor to the top left corner, and erases the screen.
const ERASE_SCREEN: &str = "\x1b[H\x1b[J";

/// Watches the sources of `catalog`, until a signal stops it or stdout is closed.
pub fn run(
    printer: &Printer,
    catalog: &Catalog,
    selection: &SkillSelection,
    policy: Policy,
    baseline: Option<ProjectBaseline>,
    narrowing: Narrowing,
) {
    let (sender, events) = mpsc::channel();
    events::forward_signals(sender.clone());
    let request = ScanRequest {
        environment: catalog.environment().clone(),
        sources: catalog.installation.sources.clone(),
        policy,
        coverage: AuditCoverage::ChangedSkills,
    };
    // The watcher stops when this handle is dropped.
    let _watcher = LiveCatalog::start(request, move |update| {
        // Sending fails only once the loop below has ended.
        let _ = sender.send(WatchEvent::Update(update));
    });

    show_events(
        printer,
        &events,
        WatchedSkills::new(selection, baseline, narrowing),
    );
}

/// Keeps the view current, until it is told to stop or cannot draw.
fn show_events(printer: &Printer, events: &Receiver<WatchEvent>, mut skills: WatchedSkills) {
    let mut lines_on_screen = Vec::new();
    for event in events {
        match event {
            WatchEvent::Stop => return,
            // The terminal has rearranged the old lines, so even the same ones are drawn again.
            WatchEvent::Resized => lines_on_screen.clear(),
            WatchEvent::Update(ScanUpdate::Settled) => {}
            WatchEvent::Update(update) => {
                skills.record(update);
                continue;
            }
        }
        if !skills.is_ready() {
            continue;
        }
        skills.refresh();
        let page = view::render(&skills, printer);
        if page.lines == lines_on_screen {
            continue;
        }
        // Other commands end by themselves. This one must notice that its reader has gone.
        let drawn = draw(printer, &page);
        if drawn.is_err() {
            return;
        }
        lines_on_screen = page.lines;
    }
}

/// Replaces the screen with `page`, or appends it if stdout is not a terminal.
fn draw(printer: &Printer, page: &Page) -> io::Result<()> {
    let separator = if printer.is_terminal {
        ERASE_SCREEN
    } else {
        "\n"
    };
    // One write keeps the screen from flickering.
    let mut frame = Vec::from(separator);
    printer.write_page(page, &mut frame)?;
    io::stdout().write_all(&frame)
}
