//! The built-in editor: a text widget, and the buffer, undo history and audit that go with it.

use std::time::{Duration, Instant};

use ratatui::style::Style;
use ratatui_textarea::{CursorMove, DataCursor, TextArea, WrapMode};

use super::stand_in::{hide, reveal};
use crate::audit::{Audit, Tally};
use crate::catalog::Entry;
use crate::edit::{Buffer, Draft, History, Stroke, TextFile};
use crate::finding::{Change, Finding, Fix};
use crate::markdown::Document;
use crate::report::Tone;
use crate::skill::{Frontmatter, Skill};
use crate::text::Position;
use crate::tui::colours;

/// At most this much typing is lost when the program is killed outright.
const DRAFT_DELAY: Duration = Duration::from_millis(200);
/// The widget counts rows and columns in 16 bits.
const MOST_LINES: usize = 65_000;

/// A request to edit.
#[derive(Clone, Debug)]
pub struct Opening {
    pub entry: Entry,
    /// The file, from the skill's folder.
    pub name: String,
    pub at: Position,
    pub offers_fixes: bool,
}

pub struct Draftable {
    pub file: TextFile,
    pub draft: Result<Option<Draft>, String>,
    pub is_protected: bool,
}

/// The audit of a buffer, and the files that it was read with.
pub struct Reading {
    pub on_disk: Skill,
    pub audit: Option<Audit>,
}

pub struct Editor {
    pub entry: Entry,
    pub name: String,
    pub file: TextFile,
    pub area: TextArea<'static>,
    pub buffer: Buffer,
    history: History,
    /// Why it is read-only.
    pub locked: Option<&'static str>,
    pub document: Document,
    pub tones: Vec<Tone>,
    pub description_chars: usize,
    /// Counts changes, so that an audit of older text is known as such.
    pub revision: u64,
    pub requested: Option<u64>,
    pub audited: Option<u64>,
    pub audit: Option<Audit>,
    pub on_disk: Option<Skill>,
    pub when_opened: Option<Tally>,
    /// The finding that was last jumped to.
    pub finding: Option<usize>,
    pub find: TextArea<'static>,
    pub is_finding: bool,
    pub offers_fixes: bool,
    pub is_saving: bool,
    pub leaves_after_save: bool,
    pub differs_on_disk: bool,
    pub draft_due: Option<Instant>,
    /// A draft from an earlier run, or from another window, is not this editor's to remove.
    pub owns_draft: bool,
}

impl Editor {
    pub fn new(
        Opening {
            entry,
            name,
            at,
            offers_fixes,
        }: Opening,
        file: TextFile,
    ) -> Self {
        let buffer = file.buffer();
        let shown = hide(&buffer.text);
        let mut area = TextArea::new(shown.split('\n').map(str::to_owned).collect());
        area.set_wrap_mode(WrapMode::WordOrGlyph);
        area.set_max_histories(0);
        area.set_cursor_line_style(Style::new());
        area.set_selection_style(Style::new().reversed());
        area.set_tab_length(4);
        area.set_hard_tab_indent(
            buffer.text.contains("\n\t") && !crate::markdown::is_markdown(&name),
        );
        let is_too_long = area.lines().len() > MOST_LINES
            || area.lines().iter().any(|line| line.len() > MOST_LINES);
        let too_long = is_too_long
            .then_some("it has too many lines, or too long a line, for this editor; use $EDITOR");
        let is_confusable = (reveal(shown) != buffer.text)
            .then_some("it has private-use characters that this editor needs for itself");
        let mut editor = Self {
            locked: file.unfaithful().or(too_long).or(is_confusable),
            entry,
            name,
            file,
            area,
            buffer,
            history: History::default(),
            document: Document::default(),
            tones: Vec::new(),
            description_chars: 0,
            revision: 0,
            requested: None,
            audited: None,
            audit: None,
            on_disk: None,
            when_opened: None,
            finding: None,
            find: TextArea::default(),
            is_finding: false,
            offers_fixes,
            is_saving: false,
            leaves_after_save: false,
            differs_on_disk: false,
            draft_due: None,
            owns_draft: false,
        };
        editor.parse();
        editor.jump(at);
        editor
    }

    pub fn is_dirty(&self) -> bool {
        !self.file.holds(&self.buffer)
    }

    /// Takes `file` as what is on the disk now.
    pub fn adopt(&mut self, file: TextFile) {
        self.locked = self.locked.or(file.unfaithful());
        (self.file, self.differs_on_disk, self.requested) = (file, false, None);
    }

    /// Colours and counters, once for each frame in which the text has changed.
    pub fn parse(&mut self) {
        if self.document.text() != self.buffer.text || self.document.name() != self.name {
            self.document = Document::new(&self.name, self.buffer.text.clone());
            self.tones = colours::markdown(&self.document);
            self.description_chars = Frontmatter::parse(&self.buffer.text)
                .text("description")
                .map_or(0, |text| text.chars().count());
        }
    }

    pub fn cursor(&self) -> (usize, usize) {
        let DataCursor(row, column) = self.area.cursor();
        (row, column)
    }

    pub fn jump(&mut self, to: Position) {
        const LINES_ABOVE: usize = 4;
        let place = (to.line.saturating_sub(1), to.column.saturating_sub(1));
        self.area.cancel_selection();
        self.place(place);
        // Left to itself the widget scrolls just far enough, and hides what follows.
        let (row, top) = (
            self.area.screen_cursor().row,
            usize::from(self.area.scroll_offset().0),
        );
        if row < top || row > top + 2 * LINES_ABOVE {
            let rows = row.saturating_sub(LINES_ABOVE).cast_signed() - top.cast_signed();
            self.area.scroll((i16::try_from(rows).unwrap_or(0), 0));
            self.place(place);
        }
    }

    pub fn place(&mut self, (row, column): (usize, usize)) {
        let narrow = |number: usize| u16::try_from(number).unwrap_or(u16::MAX);
        self.area
            .move_cursor(CursorMove::Jump(narrow(row), narrow(column)));
        self.history.pause();
    }

    pub fn move_cursor(&mut self, act: impl FnOnce(&mut TextArea<'static>)) {
        act(&mut self.area);
        self.history.pause();
    }

    /// Lets `act` change the text, as one kind of stroke for undo.
    pub fn change<T>(&mut self, stroke: Stroke, act: impl FnOnce(&mut TextArea<'static>) -> T) {
        if self.locked.is_none() {
            let cursor = self.cursor();
            if self.area.is_selecting() {
                self.history.pause();
            }
            act(&mut self.area);
            let buffer = Buffer {
                text: reveal(self.area.lines().join("\n")),
                ..self.buffer
            };
            self.commit(buffer, cursor, stroke);
        }
    }

    pub fn insert(&mut self, text: &str) {
        let text = hide(&text.replace("\r\n", "\n").replace('\r', "\n"));
        self.change(Stroke::Whole, |area| area.insert_str(text));
    }

    pub fn copied(&self) -> String {
        reveal(self.area.yank_text())
    }

    /// Puts other text in place, as one step of undo.
    pub fn replace(&mut self, buffer: Buffer) {
        let cursor = self.cursor();
        self.show(&buffer.text);
        self.commit(buffer, cursor, Stroke::Whole);
    }

    /// Applies fixes that were made for the text as it is. One that overlaps an earlier one is left out.
    pub fn apply(&mut self, fixes: &[&Fix]) -> usize {
        self.parse();
        let (mut edits, mut applied, mut plain_utf8) = (
            Vec::<crate::finding::Edit>::new(),
            0,
            self.buffer.plain_utf8,
        );
        for fix in fixes {
            match &fix.change {
                Change::PlainUtf8 => plain_utf8 = true,
                Change::Edits(new) => {
                    let (Some(first), Some(last)) = (new.first(), new.last()) else {
                        continue;
                    };
                    if edits.iter().any(|old| {
                        old.span.start <= last.span.end && first.span.start <= old.span.end
                    }) {
                        continue;
                    }
                    edits.extend(new.iter().cloned());
                }
            }
            applied += 1;
        }
        edits.sort_by_key(|edit| edit.span);
        let text = Fix {
            title: String::new(),
            change: Change::Edits(edits),
        }
        .apply(&self.document.source);
        self.replace(Buffer { text, plain_utf8 });
        applied
    }

    pub fn undo(&mut self) -> bool {
        self.history
            .undo((self.buffer.clone(), self.cursor()))
            .map(|step| self.restore(step))
            .is_some()
    }

    pub fn redo(&mut self) -> bool {
        self.history
            .redo((self.buffer.clone(), self.cursor()))
            .map(|step| self.restore(step))
            .is_some()
    }

    fn restore(&mut self, (buffer, cursor): (Buffer, (usize, usize))) {
        self.show(&buffer.text);
        self.place(cursor);
        self.buffer = buffer;
        self.touch();
    }

    fn commit(&mut self, buffer: Buffer, cursor: (usize, usize), stroke: Stroke) {
        if buffer != self.buffer {
            self.history.record(
                (std::mem::replace(&mut self.buffer, buffer), cursor),
                stroke,
            );
            self.touch();
        }
    }

    fn touch(&mut self) {
        self.revision += 1;
        self.finding = None;
        self.draft_due
            .get_or_insert_with(|| Instant::now() + DRAFT_DELAY);
    }

    /// Changes only what differs in the widget, which keeps its scroll position.
    fn show(&mut self, text: &str) {
        let (old, new): (Vec<char>, Vec<char>) = (
            self.area.lines().join("\n").chars().collect(),
            hide(text).chars().collect(),
        );
        let start = old
            .iter()
            .zip(&new)
            .take_while(|(old, new)| old == new)
            .count();
        let end = old[start..]
            .iter()
            .rev()
            .zip(new[start..].iter().rev())
            .take_while(|(old, new)| old == new)
            .count();
        let (row, column) = (
            old[..start].iter().filter(|c| **c == '\n').count(),
            old[..start]
                .iter()
                .rev()
                .take_while(|c| **c != '\n')
                .count(),
        );
        let copied = self.area.yank_text();
        self.area.cancel_selection();
        if row < MOST_LINES && column < MOST_LINES {
            self.place((row, column));
            self.area.delete_str(old.len() - start - end);
            self.area
                .insert_str(new[start..new.len() - end].iter().collect::<String>());
        } else {
            self.area.select_all();
            self.area.insert_str(hide(text));
        }
        self.area.set_yank_text(copied);
    }

    /// The audit's findings in this file, and their places in its list.
    pub fn own_findings(&self) -> impl Iterator<Item = (usize, &Finding)> {
        self.audit
            .iter()
            .flat_map(|audit| audit.findings.iter().enumerate())
            .filter(|(_, finding)| finding.file == self.name && !finding.acknowledged)
    }

    /// The finding that was jumped to, or else the worst on the cursor's line.
    pub fn current_finding(&self) -> Option<usize> {
        self.finding.or_else(|| {
            self.own_findings()
                .find(|(_, finding)| finding.line() == Some(self.cursor().0 + 1))
                .map(|(index, _)| index)
        })
    }
}
