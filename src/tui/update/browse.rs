//! Keys in the catalog, the search box and the detail pane.

use std::sync::atomic::Ordering;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use strum::VariantArray;

use crate::audit::Baseline;
use crate::catalog::Kind;
use crate::finding::Finding;
use crate::report::Tone;
use crate::skill;
use crate::text::{self, Position};
use crate::tui::action::{Action, Mode};
use crate::tui::message::{Effect, Job};
use crate::tui::state::{
    App, AuditItem, Awaited, Focus, Opening, Question, ReviewState, Row, Sort, Tab,
};

/// Far enough to reach either end of anything.
const ALL_THE_WAY: isize = isize::MAX / 2;

/// How far an action moves, given the rows of a page.
pub fn distance(action: Action, page: usize) -> Option<isize> {
    let page = page.max(2).cast_signed() - 1;
    match action {
        Action::Down => Some(1),
        Action::Up => Some(-1),
        Action::PageDown => Some(page),
        Action::PageUp => Some(-page),
        Action::Bottom => Some(ALL_THE_WAY),
        Action::Top => Some(-ALL_THE_WAY),
        _ => None,
    }
}

fn cycle<T: VariantArray + PartialEq + Copy>(current: T, step: isize) -> T {
    let index = T::VARIANTS
        .iter()
        .position(|variant| *variant == current)
        .unwrap_or(0);
    T::VARIANTS[(index.cast_signed() + step)
        .rem_euclid(T::VARIANTS.len().cast_signed())
        .cast_unsigned()]
}

impl App {
    pub(super) fn on_browser_key(&mut self, key: KeyEvent) {
        if self.focus == Focus::Search {
            return self.on_search_key(key);
        }
        let Some(action) = self.keymap.action(key, Mode::Browser) else {
            return;
        };
        self.rebuild_rows();
        if self.acts_on_detail(action) && self.lacks_detail() {
            self.typed_ahead = Some((Awaited::Detail, vec![Event::Key(key)]));
        } else {
            self.act(action);
        }
    }

    fn acts_on_detail(&self, action: Action) -> bool {
        match action {
            Action::Compare
            | Action::CopyCommand
            | Action::Review
            | Action::Explain
            | Action::Acknowledge => true,
            Action::Open | Action::Edit | Action::EditOutside | Action::Fix => {
                matches!(self.tab, Tab::Audit | Tab::Files)
            }
            _ => self.focus == Focus::Detail && distance(action, 0).is_some(),
        }
    }

    fn on_search_key(&mut self, key: KeyEvent) {
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Enter, _) | (KeyCode::Char('j' | 'm'), true) => self.focus = Focus::List,
            (KeyCode::Tab, _) => self.focus = Focus::Detail,
            (KeyCode::Esc, _) => self.act(Action::Back),
            (KeyCode::Down, _) | (KeyCode::Char('n'), true) => self.act(Action::Down),
            (KeyCode::Up, _) | (KeyCode::Char('p'), true) => self.act(Action::Up),
            (KeyCode::PageDown, _) => self.act(Action::PageDown),
            (KeyCode::PageUp, _) => self.act(Action::PageUp),
            (KeyCode::Char('c'), true) => self.act(Action::Quit),
            (KeyCode::Char('z'), true) => self.act(Action::Suspend),
            (code, is_control) => {
                let has_changed = if is_control && code == KeyCode::Char('u') {
                    self.list.search.delete_line_by_head()
                } else {
                    self.list.search.input(key)
                };
                if has_changed {
                    self.list.query_changed();
                }
            }
        }
    }

    pub(super) fn paste_query(&mut self, pasted: &str) {
        self.focus = Focus::Search;
        self.list
            .search
            .insert_str(text::visible(&text::one_line(text::first_chars(
                pasted, 200,
            ))));
        self.list.query_changed();
    }

    pub(super) fn act(&mut self, action: Action) {
        self.rebuild_rows();
        match distance(action, self.layout.page) {
            Some(rows) if self.focus == Focus::Detail => return self.move_in_detail(rows),
            Some(rows) => {
                return self.list.select(
                    self.list.selected.saturating_add_signed(rows),
                    &self.catalog,
                );
            }
            None => {}
        }
        let is_on_group = matches!(
            self.list.rows.get(self.list.selected),
            Some(Row::Group { .. })
        );
        match action {
            Action::Search => self.focus = Focus::Search,
            Action::Back if self.focus == Focus::Detail => self.focus = Focus::List,
            Action::Back => {
                self.list.clear_query(&self.catalog);
                self.focus = Focus::List;
            }
            Action::Open | Action::Left | Action::Right if is_on_group => {
                self.list.toggle_fold(&self.catalog)
            }
            Action::Open if self.focus == Focus::Detail => self.open_item(),
            Action::SwitchPane if self.focus == Focus::Detail => self.focus = Focus::List,
            Action::SwitchPane | Action::Right | Action::Open => self.focus = Focus::Detail,
            Action::Left => self.focus = Focus::List,
            Action::Overview => self.show_tab(Tab::Overview),
            Action::Audit => self.show_tab(Tab::Audit),
            Action::Source => self.show_tab(Tab::Source),
            Action::Files => self.show_tab(Tab::Files),
            Action::NextKind => self.show_kind(
                self.list
                    .elsewhere
                    .map_or(cycle(self.list.kind, 1), |(kind, _)| kind),
            ),
            Action::PreviousKind => self.show_kind(cycle(self.list.kind, -1)),
            Action::Sort => {
                self.list.sort = cycle::<Sort>(self.list.sort, 1);
                self.list.restart();
            }
            Action::Edit | Action::EditOutside | Action::Fix => self.edit(action),
            Action::Explain => self.with_finding(|app, finding| {
                app.overlay = Some(Question::Rule(finding.rule).into())
            }),
            Action::Acknowledge => self.with_finding(Self::acknowledge),
            Action::Review => self.review(),
            Action::Doctor => {
                self.overlay = Some(Question::Doctor(None).into());
                self.start(Job::Diagnosis(
                    self.stands_in_for.clone().unwrap_or(self.catalog.clone()),
                    self.policy.clone(),
                ));
            }
            Action::Compare => self.compare(),
            Action::CopyPath => self.copy(
                self.selected()
                    .filter(|entry| entry.kind() != Kind::Builtin)
                    .map(|entry| entry.path.display().to_string()),
            ),
            Action::CopyCommand => {
                let verdicts = self
                    .current_detail()
                    .into_iter()
                    .flat_map(|detail| &detail.card.available_in);
                self.copy(
                    verdicts
                        .filter(|verdict| verdict.installed && !verdict.host.shared)
                        .find_map(|verdict| verdict.command.clone()),
                );
            }
            Action::Rescan => {
                self.say(Tone::Accent, "Reading everything again");
                self.ask(Effect::Rescan);
            }
            Action::Help => self.overlay = Some(Question::Help.into()),
            Action::Suspend => self.ask(Effect::Suspend),
            Action::Quit => self.ask(Effect::Quit),
            _ => {}
        }
    }

    pub(super) fn show_kind(&mut self, kind: Kind) {
        (self.list.kind, self.focus) = (kind, Focus::List);
        self.list.restart();
    }

    /// With one pane on the screen, choosing a tab must also show it.
    pub(super) fn show_tab(&mut self, tab: Tab) {
        self.tab = tab;
        if self.layout.detail_scroll.is_none() && self.layout.list_offset.is_some() {
            self.focus = Focus::Detail;
        }
    }

    pub(super) fn move_in_detail(&mut self, rows: isize) {
        let tab = self.tab as usize;
        match self
            .detail
            .as_ref()
            .map_or(0, |detail| detail.item_count(self.tab))
        {
            0 => self.scrolls[tab] = self.scrolls[tab].saturating_add_signed(rows),
            items => {
                self.cursors[tab] = self.cursors[tab].saturating_add_signed(rows).min(items - 1)
            }
        }
    }

    pub(super) fn copy(&mut self, text: Option<String>) {
        match text {
            Some(text) => {
                self.say(Tone::Good, format!("Copied {text}"));
                // A newline in a name would run whatever the user pastes it into.
                self.ask(Effect::Copy(text::visible(&text).into_owned()));
            }
            None => self.say(Tone::Dim, "Nothing to copy here"),
        }
    }

    /// The item under the cursor in the Audit tab.
    fn audit_item(&self) -> Option<AuditItem<'_>> {
        self.current_detail()
            .filter(|_| self.tab == Tab::Audit)?
            .audit_items()
            .get(self.cursors[Tab::Audit as usize])
            .copied()
    }

    fn with_finding(&mut self, act: fn(&mut Self, Finding)) {
        match self.audit_item() {
            Some(AuditItem::Finding(finding)) => act(self, finding.clone()),
            _ => self.say(
                Tone::Dim,
                format!(
                    "First select a finding in the Audit tab ({})",
                    self.keymap.label(Action::Audit)
                ),
            ),
        }
    }

    fn acknowledge(&mut self, finding: Finding) {
        let Some(skill) = self.selected().map(Baseline::key) else {
            return;
        };
        self.say(
            Tone::Accent,
            format!(
                "{} {}",
                if finding.acknowledged {
                    "Counting again:"
                } else {
                    "Acknowledged:"
                },
                finding.rule.id()
            ),
        );
        self.start(Job::Acknowledge(skill, finding));
    }

    /// The file and place that the detail pane points at.
    fn place(&self) -> Option<(String, Position)> {
        let main = skill::file_name(&self.selected().filter(|entry| entry.has_source())?.path);
        let at_line = |line: usize| Position { line, column: 1 };
        let detail = self.current_detail();
        let is_text = |name: &str| {
            detail
                .and_then(|it| it.skill.as_ref()?.document(name))
                .is_some()
        };
        Some(match (self.tab, self.audit_item()) {
            (_, Some(AuditItem::Finding(finding)))
                if is_text(&finding.file) && finding.rule != crate::finding::Rule::OrphanFile =>
            {
                (
                    finding.file.clone(),
                    finding.span.map_or(at_line(1), |span| span.start),
                )
            }
            (_, Some(AuditItem::Criterion(criterion))) => {
                (main, at_line(criterion.line.unwrap_or(1) as usize))
            }
            (Tab::Files, _) => (
                detail
                    .and_then(|it| {
                        it.file_names()
                            .get(self.cursors[Tab::Files as usize])
                            .copied()
                    })
                    .map_or(main, str::to_owned),
                at_line(1),
            ),
            (Tab::Source, _) => (
                main,
                at_line(self.scrolls[Tab::Source as usize].saturating_add(1)),
            ),
            _ => (main, at_line(1)),
        })
    }

    pub(super) fn open_item(&mut self) {
        match self.place().filter(|_| self.options.read_only) {
            Some((name, at)) if skill::is_skill_file(name.as_ref()) => {
                (self.tab, self.scrolls[Tab::Source as usize]) = (Tab::Source, at.line - 1)
            }
            Some((name, _)) => {
                let index = self
                    .detail
                    .as_ref()
                    .and_then(|detail| detail.file_names().iter().position(|it| *it == name));
                (self.tab, self.cursors[Tab::Files as usize]) = (Tab::Files, index.unwrap_or(0));
            }
            None if self.tab == Tab::Overview => self.tab = Tab::Audit,
            None => self.edit(Action::Edit),
        }
    }

    fn edit(&mut self, action: Action) {
        let (Some(entry), Some((name, at))) = (self.selected(), self.place()) else {
            return self.say(Tone::Dim, "This has no file to edit");
        };
        if self.options.read_only {
            return self.say(Tone::Warning, "Started with --read-only");
        }
        // A link in a cloned skill may lead to any file of the user's.
        let bundled = self
            .current_detail()
            .and_then(|detail| detail.skill.as_ref()?.bundle.get(&name));
        if bundled.is_some_and(|file| file.document().is_none()) {
            return self.say(
                Tone::Dim,
                format!("{name} is not a text file of this skill"),
            );
        }
        let is_cached = entry.plugin().is_some_and(|plugin| plugin.cached);
        let (opening, is_outside) = (
            Opening {
                entry: entry.clone(),
                name,
                at,
                offers_fixes: action == Action::Fix,
            },
            action == Action::EditOutside,
        );
        self.list.hold(&self.catalog);
        if is_cached {
            self.overlay = Some(Question::CachedCopy(Box::new(opening), is_outside).into());
        } else {
            self.open(opening, is_outside);
        }
    }

    pub(super) fn open(&mut self, opening: Opening, is_outside: bool) {
        if is_outside {
            self.ask(Effect::EditOutside(
                opening.entry.file_path(&opening.name),
                opening.at.line,
            ));
        } else {
            self.typed_ahead = Some((Awaited::File, Vec::new()));
            self.start(Job::Open(opening));
        }
    }

    fn review(&mut self) {
        if let Some(ReviewState::Running(_, cancel)) = self
            .selected()
            .and_then(|entry| self.reviews.get(&entry.id()))
        {
            return cancel.store(true, Ordering::Relaxed);
        }
        let ready = self
            .current_detail()
            .and_then(|detail| Some((self.subject(&detail.entry), detail.skill.clone()?)));
        match ready.filter(|(subject, _)| subject.entry.is_skill() && subject.auditor.is_some()) {
            Some((subject, skill)) => {
                self.start(Job::Plan(subject, self.neighbours.clone(), skill))
            }
            None => self.say(Tone::Dim, "Only a skill can be reviewed"),
        }
    }

    fn compare(&mut self) {
        let copies = self.current_detail().map(|detail| {
            (
                detail.entry.path.clone(),
                detail
                    .card
                    .copies
                    .iter()
                    .map(|it| it.path.clone())
                    .collect::<Vec<_>>(),
            )
        });
        match copies.filter(|(_, others)| !others.is_empty()) {
            Some((own, others)) => self.start(Job::Compare(self.catalog.clone(), own, others)),
            None => self.say(Tone::Dim, "There is no other copy of this"),
        }
    }
}
