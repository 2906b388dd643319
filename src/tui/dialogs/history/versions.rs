//! The versions of one skill and of its plugin. One is selected, and its diff or text is shown.

use crossterm::event::KeyCode;

use crate::history::{Cause, OldFile, Timeline, VersionView};
use crate::report::{Line, Page, Tone, changes};
use crate::tui::context::AppContext;
use crate::tui::dialogs::answer::{DialogAnswer, DialogResponse};
use crate::tui::dialogs::dialog::DialogInput;
use crate::tui::draw::ItemPage;
use crate::tui::jobs::{EditMode, FileToEdit};
use crate::tui::keys::{BrowserAction, KeyHint, Keymap};

/// How many versions are listed at a time above the diff.
const LISTED_VERSIONS: usize = 5;

/// What is shown of the selected version.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Body {
    #[default]
    Diff,
    Text,
    /// Its files that differ from today's, to pick the one to bring back.
    Files,
}

/// Where a listed version is found.
#[derive(Clone, Copy)]
struct VersionRow {
    /// The index of its timeline. The first is the skill's, and any other is its plugin's.
    timeline: usize,
    /// Its index in that timeline.
    version: usize,
}

/// The list of versions, and what is shown of the selected one.
#[derive(Default)]
pub struct VersionsView {
    /// The versions of one timeline after the other, each with its newest first.
    rows: Vec<VersionRow>,
    selected: usize,
    body: Body,
}

impl VersionsView {
    /// The first timeline is the skill's. Of its plugin's, only the changes are listed.
    pub fn set_timelines(&mut self, timelines: &[Timeline]) {
        self.rows.clear();
        for (index, timeline) in timelines.iter().enumerate() {
            for (position, version) in timeline.versions.iter().enumerate().rev() {
                if index == 0 || version.cause != Cause::FirstSeen {
                    self.rows.push(VersionRow {
                        timeline: index,
                        version: position,
                    });
                }
            }
        }
        self.selected = self.selected.min(self.rows.len().saturating_sub(1));
    }

    fn version_in<'a>(
        &self,
        row: usize,
        timelines: &'a [Timeline],
    ) -> Option<(&'a Timeline, &'a VersionView)> {
        let row = self.rows.get(row)?;
        let timeline = timelines.get(row.timeline)?;
        Some((timeline, timeline.versions.get(row.version)?))
    }

    /// The version that Enter brings back. On an update that replaced an edit, that is the edit.
    fn to_restore<'a>(&self, timelines: &'a [Timeline]) -> Option<(&'a Timeline, &'a VersionView)> {
        let (timeline, version) = self.version_in(self.selected, timelines)?;
        if version.cause == Cause::ReplacedEdit && version.old_files.is_empty() {
            let mut earlier = timeline.versions.iter().rev();
            let edit = earlier.find(|other| other.id.number < version.id.number)?;
            return Some((timeline, edit));
        }
        Some((timeline, version))
    }

    fn old_files<'a>(&self, timelines: &'a [Timeline]) -> &'a [OldFile] {
        self.to_restore(timelines)
            .map_or(&[], |(_, version)| &version.old_files)
    }

    pub fn item_count(&self, timelines: &[Timeline]) -> usize {
        match self.body {
            Body::Files => self.old_files(timelines).len(),
            Body::Diff | Body::Text => 0,
        }
    }

    pub fn write(&self, content: &mut ItemPage, timelines: &[Timeline]) {
        let Some((timeline, version)) = self.version_in(self.selected, timelines) else {
            content
                .page
                .paragraph(0, "No version of this is kept yet.", Tone::Plain);
            return;
        };
        self.write_list(&mut content.header, timelines);
        match (self.body, &version.text) {
            (Body::Files, _) => {
                content
                    .page
                    .paragraph(0, "Which file should go into the editor?", Tone::Plain);
                for file in self.old_files(timelines) {
                    content.add_item(|page| page.wrapped(Line::plain(&file.name)));
                }
            }
            (body, Some(text)) if body == Body::Text || version.difference.files.is_empty() => {
                content.page.paragraph(0, text, Tone::Plain);
            }
            _ => {
                changes::write_difference(&mut content.page, &version.difference, &timeline.folder)
            }
        }
    }

    fn write_list(&self, header: &mut Page, timelines: &[Timeline]) {
        let mut title = changes::name_line(&timelines[0].subject);
        if self.rows.len() > LISTED_VERSIONS {
            title = title.then(format!("  {} versions", self.rows.len()), Tone::Dim);
        }
        header.push(title.fit(header.width));
        let last_start = self.rows.len().saturating_sub(LISTED_VERSIONS);
        let start = self
            .selected
            .saturating_sub(LISTED_VERSIONS / 2)
            .min(last_start);
        for row in start..start + LISTED_VERSIONS {
            let Some((timeline, version)) = self.version_in(row, timelines) else {
                break;
            };
            let marker = if row == self.selected { "▸ " } else { "  " };
            let mut line = Line::new(marker, Tone::Heading);
            if self.rows[row].timeline > 0 {
                line = line.then("plugin ", Tone::Heading);
            }
            header.push(
                line.join(changes::version_line(version, timeline))
                    .fit(header.width),
            );
        }
        header.gap();
    }

    pub fn hints(&self, timelines: &[Timeline], keymap: &Keymap) -> Vec<KeyHint> {
        let key_of = |action| keymap.browser.label(action);
        let mut hints = Vec::new();
        for (action, meaning, is_possible) in [
            (
                BrowserAction::Left,
                "older",
                self.selected + 1 < self.rows.len(),
            ),
            (BrowserAction::Right, "newer", self.selected > 0),
        ] {
            // By default, the last of its keys is the arrow.
            if is_possible && let Some(key) = keymap.browser.labels(action).pop() {
                hints.push(KeyHint::new(key, meaning));
            }
        }
        if !self.old_files(timelines).is_empty() {
            let selected = self.version_in(self.selected, timelines);
            let is_own_text = selected.is_some_and(|(_, version)| !version.old_files.is_empty());
            let meaning = if is_own_text {
                "restore"
            } else {
                "restore edit"
            };
            hints.push(KeyHint::new(key_of(BrowserAction::Open), meaning));
        }
        if timelines.iter().any(|timeline| timeline.is_pending) {
            hints.push(KeyHint::new("a", "accept"));
        }
        if self.rows.len() > 1 {
            let other_body = if self.body == Body::Text {
                "diff"
            } else {
                "text"
            };
            hints.push(KeyHint::new(key_of(BrowserAction::Read), other_body));
        }
        hints
    }

    pub fn on_key(
        &mut self,
        input: DialogInput,
        timelines: &[Timeline],
        context: &AppContext,
    ) -> DialogResponse {
        if input.key.code == KeyCode::Char('a') {
            let pending = timelines.iter().filter(|timeline| timeline.is_pending);
            let newest = pending.filter_map(|timeline| Some(timeline.versions.last()?.id.clone()));
            return DialogResponse::accept(newest.collect());
        }
        match input.action {
            Some(BrowserAction::Left) => self.select(self.selected + 1),
            Some(BrowserAction::Right) => self.select(self.selected.saturating_sub(1)),
            Some(BrowserAction::Back) if self.body == Body::Files => self.body = Body::Diff,
            Some(BrowserAction::Read) if self.body == Body::Text => self.body = Body::Diff,
            Some(BrowserAction::Read) => self.body = Body::Text,
            Some(BrowserAction::Open | BrowserAction::Edit) => {
                return self.restore(input.cursor, timelines, context);
            }
            _ => return DialogResponse::Ignored,
        }
        DialogResponse::StartOver
    }

    fn select(&mut self, row: usize) {
        self.selected = row.min(self.rows.len().saturating_sub(1));
        if self.body == Body::Files {
            self.body = Body::Diff;
        }
    }

    fn restore(
        &mut self,
        cursor: usize,
        timelines: &[Timeline],
        context: &AppContext,
    ) -> DialogResponse {
        let Some((timeline, version)) = self.to_restore(timelines) else {
            return DialogResponse::Ignored;
        };
        if context.options.read_only {
            return DialogResponse::refuse("Started with --read-only");
        }
        if version.old_files.len() > 1 && self.body != Body::Files {
            self.body = Body::Files;
            return DialogResponse::StartOver;
        }
        let Some(file) = version.old_files.get(cursor) else {
            return DialogResponse::refuse(
                "Nothing to restore: this version's text files are the same today",
            );
        };
        let request = FileToEdit {
            mode: EditMode::OldVersion {
                hash: file.hash,
                other_files: version.old_files.len() - 1,
            },
            ..FileToEdit::of_file(&timeline.folder.join(&file.name), &context.scan.catalog)
        };
        DialogResponse::close_with(DialogAnswer::Edit(Box::new(request)))
    }
}
