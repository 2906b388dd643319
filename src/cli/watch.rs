//! `audit --watch`: a compact view for a narrow pane beside an editor.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, mpsc};

use super::targets::Selection;
use super::{Outcome, Output};
use crate::audit::{Audit, Auditor, Baseline, Policy};
use crate::catalog::{Catalog, Entry};
use crate::finding::{Counts, Finding};
use crate::report::{Line, Page, Tone, findings};
use crate::watch::{Coverage, Live, Update, WatchState};

enum Event {
    Live(Update),
    Resized,
    Stop,
}

struct View {
    baseline: Baseline,
    audits: BTreeMap<Arc<Path>, (String, Audit)>,
    /// What the last save did.
    news: Vec<(Line, Line)>,
    last: Option<Arc<Path>>,
    watch: WatchState,
}

pub fn run(
    output: &Output,
    first: &Catalog,
    selection: &Selection,
    policy: Policy,
    baseline: Baseline,
) -> Result<Outcome, String> {
    let (sender, events) = mpsc::channel();
    forward_signals(sender.clone());
    let publish = move |update| drop(sender.send(Event::Live(update)));
    let _live = Live::start(
        first.environment().clone(),
        first.installation.sources.clone(),
        policy,
        Coverage::Changes,
        publish,
    );
    let mut view = View {
        baseline,
        audits: BTreeMap::new(),
        news: Vec::new(),
        last: None,
        watch: WatchState::Watching,
    };
    let (mut catalog, mut auditor, mut stale, mut shown) = (None, None, Vec::new(), Vec::new());
    for event in events {
        let is_resize = matches!(event, Event::Resized);
        match event {
            Event::Stop => break,
            Event::Live(Update::Catalog(snapshot)) => catalog = Some(snapshot.catalog),
            Event::Live(Update::Auditor(new, _)) => {
                auditor = Some(new);
                stale.extend(view.audits.keys().cloned());
            }
            Event::Live(Update::Changed(changed)) => {
                stale.extend(changed.into_iter().map(|(path, _)| path))
            }
            Event::Live(Update::Watch(state)) => view.watch = state,
            Event::Live(Update::Audited(_)) => {}
            Event::Live(Update::Settled) | Event::Resized => {
                let (Some(catalog), Some(auditor)) = (&catalog, &auditor) else {
                    continue;
                };
                view.refresh(
                    &selection.entries(catalog),
                    auditor,
                    &std::mem::take(&mut stale),
                );
                let page = view.render(output);
                if page.lines != shown || is_resize {
                    // Unlike other commands, this one must notice that its reader has gone.
                    if draw(output, &page).is_err() {
                        break;
                    }
                    shown = page.lines;
                }
            }
        }
    }
    Ok(Outcome::Fine)
}

#[cfg(unix)]
fn forward_signals(sender: mpsc::Sender<Event>) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGWINCH};
    if let Ok(mut signals) =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP, SIGWINCH])
    {
        std::thread::spawn(move || {
            signals.forever().try_for_each(|signal| {
                sender
                    .send(if signal == SIGWINCH {
                        Event::Resized
                    } else {
                        Event::Stop
                    })
                    .ok()
            })
        });
    }
}

#[cfg(not(unix))]
fn forward_signals(_: mpsc::Sender<Event>) {}

fn draw(output: &Output, page: &Page) -> std::io::Result<()> {
    use std::io::Write;
    let mut frame = Vec::from(if output.is_terminal {
        "\x1b[H\x1b[J"
    } else {
        "\n"
    });
    if output.in_colour {
        page.write_coloured(&mut frame)?
    } else {
        page.write_plain(&mut frame)?
    }
    std::io::stdout().write_all(&frame)
}

impl View {
    fn refresh(&mut self, entries: &[&Entry], auditor: &Auditor, stale: &[Arc<Path>]) {
        let stale: rustc_hash::FxHashSet<_> = stale.iter().collect();
        let mut before = std::mem::take(&mut self.audits);
        let mut news = Vec::new();
        for entry in entries {
            let audit = match before.remove(&entry.path) {
                Some((_, audit)) if !stale.contains(&entry.path) => audit,
                old => {
                    let mut audit = auditor.audit(entry);
                    self.baseline
                        .hide(&Baseline::key(entry), &mut audit.findings);
                    let changes = old
                        .map(|(_, old)| changes(&old, &audit))
                        .unwrap_or_default();
                    self.last = if changes.is_empty() {
                        self.last.take()
                    } else {
                        Some(entry.path.clone())
                    };
                    news.extend(changes);
                    audit
                }
            };
            self.audits
                .insert(entry.path.clone(), (entry.full_name().into_owned(), audit));
        }
        news.extend(
            before
                .into_values()
                .map(|(name, _)| (Line::new("gone  ", Tone::Warning), Line::plain(name))),
        );
        if !news.is_empty() {
            self.news = news;
        }
    }

    fn render(&self, output: &Output) -> Page {
        let mut page = output.page();
        let only = self
            .audits
            .values()
            .next()
            .filter(|_| self.audits.len() == 1);
        if only.is_none() {
            let counts = Counts::of(self.audits.values().flat_map(|(_, audit)| &audit.findings));
            page.hang(
                Line::new(
                    crate::text::count(self.audits.len(), "skill") + "  ",
                    Tone::Strong,
                ),
                findings::counts_line(counts),
            );
        }
        let focus = only.or_else(|| self.audits.get(self.last.as_ref()?));
        if let Some((name, audit)) = focus {
            page.gap();
            page.hang(
                Line::default(),
                Line::new(format!("{name}  "), Tone::Heading)
                    .join(findings::counts_line(audit.counts())),
            );
            let tally = audit.tally();
            page.hang(
                Line::default(),
                Line::plain(format!(
                    "template ~{}/12  library ~{}/14",
                    tally.template, tally.library
                )),
            );
        }
        page.gap();
        self.news
            .iter()
            .take(8)
            .for_each(|(lead, body)| page.hang(lead.clone(), body.clone()));
        page.gap();
        let others = self
            .audits
            .values()
            .filter(|_| focus.is_none())
            .flat_map(|(name, audit)| {
                audit
                    .findings
                    .iter()
                    .filter(|it| it.needs_attention())
                    .map(move |it| (format!("{name}/"), it))
            });
        for (prefix, finding) in focus
            .iter()
            .flat_map(|(_, audit)| &audit.findings)
            .map(|it| (String::new(), it))
            .chain(others)
        {
            page.hang(
                Line::new(
                    format!("{} ", finding.severity.glyph()),
                    finding.severity.into(),
                ),
                describe(&prefix, finding),
            );
        }
        let rows = output
            .is_terminal
            .then(crossterm::terminal::size)
            .and_then(Result::ok)
            .map_or(usize::MAX, |(_, rows)| usize::from(rows).max(6) - 3);
        if page.lines.len() > rows {
            page.lines.truncate(rows - 1);
            page.push(Line::new("…", Tone::Dim));
        }
        page.gap();
        let state = match &self.watch {
            WatchState::Watching => "watching".to_owned(),
            WatchState::Polling(why) => format!("polling: {why}"),
            WatchState::Off(why) => format!("not watching: {why}"),
        };
        page.push(Line::new(format!("{state}; Ctrl-C quits"), Tone::Dim).fit(page.width));
        page
    }
}

fn describe(prefix: &str, finding: &Finding) -> Line {
    Line::new(format!("{prefix}{} ", finding.place()), Tone::Dim)
        .then(&finding.message, Tone::Plain)
        .then(format!(" {}", finding.rule.id()), Tone::Dim)
}

/// What was fixed, what broke, and how the scores moved.
fn changes(old: &Audit, new: &Audit) -> Vec<(Line, Line)> {
    // Editing the line of a finding does not fix it, and a changed count in its message does not either.
    let marked =
        |finding: &Finding| finding.evidence.text[finding.evidence.mark.clone()].to_owned();
    let only_in = |audit: &Audit, other: &Audit, word: &str, tone: Tone| -> Vec<_> {
        let known: rustc_hash::FxHashSet<_> = other
            .findings
            .iter()
            .map(|it| (it.rule, &it.file, marked(it)))
            .collect();
        let own = audit
            .findings
            .iter()
            .filter(|it| !known.contains(&(it.rule, &it.file, marked(it))));
        own.map(|finding| (Line::new(word, tone), describe("", finding)))
            .collect()
    };
    let mut changes = [
        only_in(old, new, "fixed ", Tone::Good),
        only_in(new, old, "broke ", Tone::Error),
    ]
    .concat();
    let (old, new) = (old.tally(), new.tally());
    for (name, old, new, max) in [
        ("template", old.template, new.template, 12),
        ("library", old.library, new.library, 14),
    ] {
        changes.extend((old != new).then(|| {
            (
                Line::new("score ", Tone::Accent),
                Line::plain(format!("{name} {old}/{max} → {new}/{max}")),
            )
        }));
    }
    changes
}
