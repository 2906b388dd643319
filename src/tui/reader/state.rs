//! Which file the reader shows, where in it, and the way back.

use crate::catalog::Entry;
use crate::report::markdown::{Passage, Shape};
use crate::tui::context::AppContext;
use crate::tui::jobs::{BackgroundJob, FilePlace, FileToRead, ReadingText};
use crate::tui::keys::TextField;

/// A guess that suits a screen of 80 columns.
const WIDTH_BEFORE_FIRST_FRAME: usize = 76;

/// One row of one passage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot {
    pub passage: usize,
    pub row: usize,
}

/// One link of one passage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LinkIndex {
    pub passage: usize,
    pub link: usize,
}

/// A place to go to, once the text that has it is there.
#[derive(Clone)]
pub(super) enum Goal {
    /// The index of a line.
    Line(usize),
    Anchor(String),
}

/// One file on the whole screen.
pub struct Reader {
    pub(super) entry: Entry,
    /// The file's path from the entry's folder.
    pub(super) name: String,
    pub(super) text: Option<Box<ReadingText>>,
    is_requested: bool,
    pub(super) shows_source: bool,
    /// The first row in view.
    pub(super) top: Spot,
    /// The passage that was jumped to, until the user scrolls. Near the end, it is not the top one.
    pub(super) visited: Option<usize>,
    pub(super) goal: Option<Goal>,
    pub(super) selected_link: Option<LinkIndex>,
    /// Where each link was followed from.
    pub(super) trail: Vec<(Entry, FilePlace)>,
    pub(super) query: TextField,
    pub(super) is_typing: bool,
    /// The query in lower case, unless it is empty.
    pub(super) pattern: Option<String>,
    /// The size of the text in the last frame.
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Reader {
    pub fn new(entry: Entry, place: FilePlace) -> Self {
        Self {
            entry,
            name: place.name,
            text: None,
            is_requested: false,
            shows_source: false,
            top: Spot::default(),
            visited: None,
            goal: Some(Goal::Line(place.position.line.saturating_sub(1))),
            selected_link: None,
            trail: Vec::new(),
            query: TextField::default(),
            is_typing: false,
            pattern: None,
            width: WIDTH_BEFORE_FIRST_FRAME,
            height: 1,
        }
    }

    /// Shows the source, with the find bar open.
    pub fn searching_source(self) -> Self {
        Self {
            shows_source: true,
            is_typing: true,
            ..self
        }
    }

    pub fn is_typing(&self) -> bool {
        self.is_typing
    }

    pub fn is_waiting(&self) -> bool {
        self.text.is_none()
    }

    pub(super) fn passages(&self) -> &[Passage] {
        match &self.text {
            Some(text) if self.shows_source => &text.source,
            Some(text) => &text.rendered,
            None => &[],
        }
    }

    pub(super) fn current_passage(&self) -> usize {
        self.visited.unwrap_or(self.top.passage)
    }

    /// The index of the line that is being read.
    pub(super) fn current_line(&self) -> usize {
        let mut from_here = self.passages().iter().skip(self.current_passage());
        from_here
            .find(|passage| passage.text.byte_count() > 0)
            .map_or(0, |passage| passage.line)
    }

    pub(super) fn place(&self) -> FilePlace {
        FilePlace::at_line(self.name.clone(), self.current_line() + 1)
    }

    /// Makes the next frame read the file again.
    pub fn mark_stale(&mut self) {
        self.is_requested = false;
    }

    pub fn wanted_job(&mut self, context: &AppContext) -> Option<BackgroundJob> {
        if std::mem::replace(&mut self.is_requested, true) {
            return None;
        }
        let entry = context
            .scan
            .catalog
            .get(&self.entry.id())
            .unwrap_or(&self.entry);
        Some(BackgroundJob::Read(FileToRead {
            input: context.audit_input(entry),
            name: self.name.clone(),
            is_shown: self.text.is_some(),
        }))
    }

    /// Takes a newer text, and stays at the same line.
    pub fn on_text(&mut self, text: Box<ReadingText>) {
        if text.id != self.entry.id() || text.name != self.name {
            return;
        }
        let line_before = self.line_of_current_passage();
        self.text = Some(text);
        if let Some(line) = line_before
            && self.line_of_current_passage() != line_before
        {
            self.goal.get_or_insert(Goal::Line(line));
        }
        self.pursue_goal();
    }

    fn line_of_current_passage(&self) -> Option<usize> {
        Some(self.passages().get(self.current_passage())?.line)
    }

    /// Opens a file, unless it is open already, and goes to a place in it.
    pub(super) fn open(&mut self, entry: Entry, name: String, goal: Goal) {
        if entry.id() != self.entry.id() || name != self.name {
            self.entry = entry;
            self.name = name;
            self.text = None;
            self.top = Spot::default();
            self.visited = None;
            self.mark_stale();
        }
        self.go_to(goal);
    }

    /// Goes to the line with this index.
    pub fn go_to_line(&mut self, line: usize) {
        self.go_to(Goal::Line(line));
    }

    fn go_to(&mut self, goal: Goal) {
        self.selected_link = None;
        self.goal = Some(goal);
        self.pursue_goal();
    }

    fn pursue_goal(&mut self) {
        let passages = self.passages();
        let found = match &self.goal {
            Some(Goal::Line(line)) => {
                let after = passages.partition_point(|passage| passage.line <= *line);
                let start = passages[..after].last().map_or(0, |passage| passage.line);
                Some(passages.partition_point(|passage| passage.line < start))
            }
            Some(Goal::Anchor(anchor)) => passages
                .iter()
                .position(|passage| is_heading_of(passage, anchor)),
            None => None,
        };
        if let Some(passage) = found {
            self.top = Spot { passage, row: 0 };
            self.visited = Some(passage);
        }
        if self.text.as_ref().is_some_and(|text| text.is_complete) {
            self.goal = None;
        }
    }
}

/// The text in lower case, as far as that leaves every byte in its place.
pub(super) fn without_case(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let lower = |c: char| {
        c.to_lowercase()
            .next()
            .filter(|lower| lower.len_utf8() == c.len_utf8())
    };
    text.chars().map(|c| lower(c).unwrap_or(c)).collect()
}

/// Sites differ in how they make an anchor of a heading, but all keep its letters and digits.
fn is_heading_of(passage: &Passage, anchor: &str) -> bool {
    let letters = |text: &str| {
        text.to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "")
    };
    matches!(passage.shape, Shape::Heading(_))
        && letters(&passage.text.to_string()) == letters(anchor)
}
