//! How each message changes the state. Nothing here touches the disk.

mod browse;
mod editing;
mod mouse;
mod overlay;
mod saving;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyEventKind};

use super::action::Action;
use super::message::{Effect, Job, Message};
use super::state::{App, Awaited, Detail, Notice, Question, ReviewState, Row, Tab};
use crate::audit::Tally;
use crate::catalog::{EntryId, Kind};
use crate::report::{Tone, findings};
use crate::search::Facts;
use crate::text;
use crate::watch::{Snapshot, Update};

const NOTICE_TIME: Duration = Duration::from_secs(6);
const FLASH_TIME: Duration = Duration::from_secs(2);

impl App {
    pub fn update(&mut self, message: Message) {
        match message {
            Message::Input(event) => self.on_input(event),
            Message::Live(update) => self.on_live(update),
            Message::Usage(usage) => {
                self.usage = usage;
                self.list.is_stale |= self.list.depends_on_results();
            }
            Message::Drafts(files) => self.on_drafts(files),
            Message::Detail(detail) => self.on_detail(*detail),
            Message::CommitDate(id, date) => self
                .detail
                .iter_mut()
                .filter(|it| it.entry.id() == id)
                .for_each(|it| it.card.updated = Some(date)),
            Message::Preview(preview) => self.preview = Some(preview),
            Message::Diagnosis(checkup) => {
                if let Some(Question::Doctor(shown)) =
                    self.overlay.as_mut().map(|overlay| &mut overlay.question)
                {
                    *shown = Some(checkup);
                }
            }
            Message::Diff(title, diff) => self.offer(Question::Diff(title, diff)),
            Message::Opened(opening, opened) => self.on_opened(opening, *opened),
            Message::Reread(file) => self.on_reread(*file),
            Message::BufferAudited(revision, reading) => self.on_buffer_audited(revision, *reading),
            Message::Saved(buffer, outcome) => self.on_saved(&buffer, outcome),
            Message::Acknowledged(baseline) => self.ask(Effect::SetAcknowledged(baseline)),
            Message::Planned(id, Ok((plan, cost))) => self.offer(Question::Review(id, plan, cost)),
            Message::Planned(_, Err(why)) => self.offer(Question::Remark("Model review", why)),
            Message::ReviewProgress(id, probe, progress) => {
                if let Some(ReviewState::Running(probes, _)) = self.reviews.get_mut(&id) {
                    probes.insert(probe, progress);
                }
            }
            Message::Reviewed(id, review) => {
                match findings::not_checked(&review)
                    .first()
                    .filter(|_| !review.is_complete())
                {
                    Some(why) => self.say(Tone::Warning, format!("Not checked: {why}")),
                    None => self.say(Tone::Good, "The review is done"),
                }
                self.reviews.insert(id, ReviewState::Done(review));
                self.requested = None;
            }
            Message::Failed(why) => {
                self.typed_ahead = None;
                self.say(Tone::Error, why);
            }
            Message::Tick => {}
        }
    }

    pub(super) fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.notice = Some(Notice {
            text: text.into(),
            tone,
            until: Instant::now() + NOTICE_TIME,
        });
    }

    /// An answer that comes late does not take the keys from what the user has opened since.
    fn offer(&mut self, question: Question) {
        if self.overlay.is_none() && self.editor.is_none() {
            self.overlay = Some(question.into());
        }
    }

    fn on_input(&mut self, event: Event) {
        if let Some((_, waiting)) = &mut self.typed_ahead {
            return waiting.push(event);
        }
        match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => {}
            Event::Key(key) if self.overlay.is_some() => self.on_overlay_key(key),
            Event::Key(key) if self.editor.is_some() => self.on_editor_key(key),
            Event::Key(key) => self.on_browser_key(key),
            Event::Mouse(mouse) => self.on_mouse(mouse),
            Event::Paste(text) if self.overlay.is_none() && self.editor.is_some() => {
                self.paste(&text)
            }
            Event::Paste(text) if self.overlay.is_none() => self.paste_query(&text),
            _ => {}
        }
    }

    pub(super) fn replay_typed_ahead(&mut self) {
        self.typed_ahead
            .take()
            .into_iter()
            .flat_map(|(_, events)| events)
            .for_each(|event| self.on_input(event));
    }

    fn on_live(&mut self, update: Update) {
        match update {
            Update::Catalog(snapshot) => self.on_catalog(snapshot),
            Update::Auditor(auditor, neighbours) => {
                (self.auditor, self.neighbours, self.requested) = (Some(auditor), neighbours, None);
                self.editor
                    .iter_mut()
                    .for_each(|editor| editor.requested = None);
            }
            Update::Audited(tallies) => {
                self.tallies.extend(tallies);
                self.list.is_stale |= self.list.depends_on_results();
            }
            Update::Changed(tallies) => self.on_changed(tallies),
            Update::Watch(state) => self.watch = Some(state),
            Update::Settled => {}
        }
    }

    fn on_catalog(
        &mut self,
        Snapshot {
            catalog,
            haystack,
            is_complete,
        }: Snapshot,
    ) {
        if self.is_scanned {
            self.rebuild_rows();
            self.list.hold(&self.catalog);
        }
        let before = std::mem::replace(&mut self.catalog, catalog);
        let (old, new) = (
            before.of_kind(Kind::Skill),
            self.catalog.of_kind(Kind::Skill),
        );
        self.has_had_skills |= !new.is_empty();
        if self.is_scanned && (old.len() != new.len() || self.tallies.len() > new.len()) {
            let gone = old
                .iter()
                .find(|entry| self.catalog.get(&entry.id()).is_none())
                .map(|entry| format!("{} is gone", entry.full_name()));
            self.tallies.retain(|path, _| {
                self.catalog
                    .get(&EntryId::File(Kind::Skill, path.clone()))
                    .is_some()
            });
            gone.into_iter()
                .for_each(|text| self.say(Tone::Accent, text));
        }
        if let Some(problem) = self.all_problems().first().filter(|_| {
            is_complete && (!self.is_scanned || before.problems != self.catalog.problems)
        }) {
            self.say(
                Tone::Warning,
                format!(
                    "{}: {}",
                    self.environment.shorten(&problem.path),
                    problem.message
                ),
            );
        }
        // Freeing ten thousand rows would hold up the next frame.
        let replaced = std::mem::replace(&mut self.haystack, haystack);
        rayon::spawn(move || drop((before, replaced)));
        (self.is_scanned, self.requested, self.list.is_stale) = (is_complete, None, true);
        self.rebuild_rows();
        self.recheck_disk();
        if matches!(
            self.overlay.as_ref().map(|overlay| &overlay.question),
            Some(Question::Doctor(_))
        ) {
            self.start(Job::Diagnosis(self.catalog.clone(), self.policy.clone()));
        }
    }

    fn on_changed(&mut self, changed: Vec<(Arc<Path>, Tally)>) {
        self.list.hold(&self.catalog);
        for (path, tally) in changed {
            let before = self.tallies.insert(path.clone(), tally);
            let name = self
                .catalog
                .get(&EntryId::File(Kind::Skill, path.clone()))
                .map(|entry| entry.full_name().into_owned());
            // A save is often reported twice; the second report must not replace the news of the first.
            let is_repeat = self
                .flashes
                .insert(path, Instant::now() + FLASH_TIME)
                .is_some()
                && before == Some(tally);
            if let Some(name) = name.filter(|_| !is_repeat && self.editor.is_none()) {
                self.say(
                    findings::status(tally.counts).1,
                    describe_change(&name, before, tally),
                );
            }
        }
        self.list.is_stale |= self.list.depends_on_results();
        self.requested = None;
        self.recheck_disk();
    }

    fn on_detail(&mut self, mut detail: Detail) {
        match self
            .detail
            .as_ref()
            .filter(|old| old.entry.id() == detail.entry.id())
        {
            // The commit's date follows in a moment, and must not flicker meanwhile.
            Some(old)
                if old.entry.summary.modified == detail.entry.summary.modified
                    && old.card.source == detail.card.source
                    && old.card.installed.is_none() =>
            {
                detail.card.updated = old.card.updated;
            }
            Some(_) => {}
            None => (self.cursors, self.scrolls) = ([0; 4], [0; 4]),
        }
        for tab in [Tab::Audit, Tab::Files] {
            self.cursors[tab as usize] =
                self.cursors[tab as usize].min(detail.item_count(tab).saturating_sub(1));
        }
        (self.detail, self.requested_preview) = (Some(detail), None);
    }

    fn on_drafts(&mut self, files: Vec<std::path::PathBuf>) {
        if let Some(file) = files
            .first()
            .filter(|_| self.editor.is_none() && !self.options.read_only)
        {
            let key = self.keymap.label(Action::Edit);
            self.say(
                Tone::Warning,
                format!(
                    "An unsaved draft waits ({key} on the row marked ✎): {}",
                    self.environment.shorten(file)
                ),
            );
        }
        self.drafts = files;
    }

    pub(super) fn rebuild_rows(&mut self) {
        if self.list.is_stale {
            self.list.rebuild(
                &self.haystack,
                Facts {
                    catalog: &self.catalog,
                    tallies: &self.tallies,
                    usage: &self.usage,
                },
            );
        }
    }

    /// Once before each frame: works out what the messages left open, and asks for what the frame will lack.
    pub fn settle(&mut self) {
        let now = Instant::now();
        self.flashes.retain(|_, until| *until > now);
        self.notice.take_if(|notice| notice.until <= now);
        self.rebuild_rows();
        if matches!(self.typed_ahead, Some((Awaited::Detail, _))) && !self.lacks_detail() {
            self.replay_typed_ahead();
            self.rebuild_rows();
        }
        if let Some(entry) = self
            .selected()
            .filter(|entry| Some(entry.id()) != self.requested)
        {
            let subject = self.subject(entry);
            let shown = self
                .list
                .rows
                .iter()
                .skip(self.list.offset)
                .take(self.layout.page.max(40));
            let entries = shown.filter_map(|row| {
                if let Row::Entry(position) = row {
                    self.catalog.entries.get(*position)
                } else {
                    None
                }
            });
            let waiting = std::iter::once(entry).chain(entries).filter(|entry| {
                entry.kind() == Kind::Skill && !self.tallies.contains_key(&entry.path)
            });
            let waiting: Vec<_> = waiting.map(|entry| entry.path.clone()).collect();
            self.requested = Some(subject.entry.id());
            self.start(Job::Detail(subject));
            if !waiting.is_empty() {
                self.ask(Effect::Focus(waiting));
            }
        }
        self.request_preview();
        self.settle_editor(now);
    }

    fn request_preview(&mut self) {
        let Some((detail, skill)) = self
            .detail
            .as_ref()
            .and_then(|detail| Some((detail, detail.skill.as_ref()?)))
        else {
            return;
        };
        let name = match self.tab {
            Tab::Source => skill.main.name(),
            Tab::Files => detail
                .file_names()
                .get(self.cursors[Tab::Files as usize])
                .copied()
                .unwrap_or_default(),
            Tab::Overview | Tab::Audit => return,
        };
        let wanted = (detail.entry.id(), name.to_owned());
        if self.requested_preview.as_ref() != Some(&wanted) {
            self.start(Job::Preview(
                wanted.0.clone(),
                skill.clone(),
                wanted.1.clone(),
            ));
            self.requested_preview = Some(wanted);
        }
    }

    pub fn shut_down(&mut self) {
        self.keep_draft();
        for review in self.reviews.values() {
            if let ReviewState::Running(_, cancel) = review {
                cancel.store(true, Ordering::Relaxed);
            }
        }
    }
}

fn describe_change(name: &str, before: Option<Tally>, now: Tally) -> String {
    let Some(before) = before else {
        return format!("{name} is new");
    };
    let counts = [
        ("error", before.counts.errors, now.counts.errors),
        ("warning", before.counts.warnings, now.counts.warnings),
    ];
    let counts = counts
        .into_iter()
        .filter(|(_, old, new)| old != new)
        .map(|(noun, old, new)| format!("{} → {new}", text::count(old, noun)));
    let scores = [
        ("template", before.template, now.template),
        ("library", before.library, now.library),
    ];
    let scores = scores
        .into_iter()
        .filter(|(_, old, new)| old != new)
        .map(|(noun, old, new)| format!("{noun} {old} → {new}"));
    let changes: Vec<_> = counts.chain(scores).collect();
    format!(
        "{name} changed: {}",
        if changes.is_empty() {
            "same audit".to_owned()
        } else {
            changes.join(", ")
        }
    )
}
