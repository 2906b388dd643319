//! Collects pieces of a document's text into passages.
//!
//! All text is taken from the file by its position, and whatever lies between two pieces is shown
//! too unless it is mere markup. So no word can be lost, however the parser reads the file.

use std::borrow::Cow;
use std::ops::Range;

use super::passage::{Passage, PassageLink, Shape};
use crate::report::line::Line;
use crate::report::tone::Tone;
use crate::text::{self, Source};

/// A longer passage is split, since a passage is wrapped whole for each frame.
const MAX_PASSAGE_BYTES: usize = 4000;

/// Lists and quotes that are nested more deeply get no further indent.
const MAX_SHOWN_DEPTH: usize = 12;

/// A list item, a quote or a block of code that is open.
pub struct Container {
    /// Its bullet or number, until that has been shown.
    pub marker: Option<Line>,
    pub indent: Line,
}

pub struct PassageWriter<'a> {
    pub source: &'a Source,
    /// Masking keeps every byte in its place.
    masked: Cow<'a, str>,
    /// The tone of each byte of code. A byte without one is plain.
    tones: &'a [Tone],
    /// All before this offset has been dealt with.
    pub written_to: usize,
    pub passages: Vec<Passage>,
    open: Option<Passage>,
    /// How many bytes the open passage has.
    pub length: usize,
    pub containers: Vec<Container>,
    pub is_in_table: bool,
}

impl<'a> PassageWriter<'a> {
    pub fn new(source: &'a Source, tones: &'a [Tone]) -> Self {
        Self {
            source,
            masked: text::mask(&source.text),
            tones,
            written_to: 0,
            passages: Vec::new(),
            open: None,
            length: 0,
            containers: Vec::new(),
            is_in_table: false,
        }
    }

    /// The passage that is being written. If there is none, one begins at the present offset.
    pub fn open(&mut self) -> &mut Passage {
        self.open.get_or_insert_with(|| {
            let mut passage = Passage {
                line: self.source.line_at(self.written_to),
                ..Passage::default()
            };
            let hidden = self.containers.len().saturating_sub(MAX_SHOWN_DEPTH);
            for container in &mut self.containers[hidden..] {
                let marker = container
                    .marker
                    .take()
                    .unwrap_or_else(|| container.indent.clone());
                passage.lead = passage.lead.join(marker);
                passage.hanging = passage.hanging.join(container.indent.clone());
            }
            passage
        })
    }

    pub fn end_passage(&mut self) {
        self.passages.extend(self.open.take());
        self.length = 0;
    }

    pub fn add_shape(&mut self, shape: Shape) {
        self.open().shape = shape;
        self.end_passage();
    }

    /// Adds an empty passage, unless there is one already or nothing at all.
    pub fn add_blank(&mut self) {
        let is_filled =
            |last: &Passage| last.text.byte_count() > 0 || !matches!(last.shape, Shape::Text);
        if let Some(last) = self.passages.last().filter(|last| is_filled(last)) {
            let line = last.line;
            self.passages.push(Passage {
                line,
                ..Passage::default()
            });
        }
    }

    /// Adds text that is not in the file.
    pub fn add(&mut self, text: &str, tone: Tone) {
        let shown = text::visible(text);
        self.length += shown.len();
        let passage = self.open();
        passage.text = std::mem::take(&mut passage.text).then(shown, tone);
    }

    /// Makes a link of all that was added since the passage had `start` bytes.
    pub fn add_link(&mut self, start: usize, target: String) {
        if start < self.length {
            let range = start..self.length;
            self.open().links.push(PassageLink { range, target });
        }
    }

    /// Adds the file's text at `range`, after whatever was passed over on the way there.
    pub fn copy(&mut self, range: Range<usize>, tone: Tone) {
        self.catch_up(range.start);
        while self.written_to < range.end {
            let rest = self
                .masked
                .get(self.written_to..range.end)
                .unwrap_or_default();
            let room = if self.is_in_table {
                usize::MAX
            } else {
                MAX_PASSAGE_BYTES.saturating_sub(self.length)
            };
            let mut piece = &rest[..rest.floor_char_boundary(room)];
            let is_cut = piece.len() < rest.len();
            if is_cut && (self.length > 0 || piece.contains(' ')) {
                piece = &piece[..piece.rfind(' ').map_or(0, |blank| blank + 1)];
            }
            let end = if is_cut {
                self.written_to + piece.len()
            } else {
                range.end
            };
            self.add_marking_hidden(&piece.replace('\n', " "), tone);
            self.written_to = end;
            if is_cut {
                self.end_passage();
            }
        }
    }

    fn add_marking_hidden(&mut self, piece: &str, tone: Tone) {
        for part in piece.split_inclusive(is_invisible) {
            let seen = part.trim_end_matches(is_invisible);
            self.add(seen, tone);
            if seen.len() < part.len() {
                self.add(&part[seen.len()..], Tone::Error);
            }
        }
    }

    /// Adds each line of `range` as a passage, in one tone or else in those of the code.
    pub fn copy_lines(&mut self, range: Range<usize>, shape: &Shape, tone: Option<Tone>) {
        self.catch_up(range.start);
        while self.written_to < range.end {
            let line_end = self
                .source
                .line_around(self.written_to)
                .end
                .max(self.written_to);
            let end = line_end.min(range.end);
            self.open().shape = shape.clone();
            match tone {
                Some(tone) => self.copy(self.written_to..end, tone),
                None => self.copy_in_tones(end),
            }
            if end < range.end {
                self.end_passage();
                self.written_to = end + 1;
            }
        }
    }

    /// Adds the text up to `end` in the tones of the code.
    pub fn copy_in_tones(&mut self, end: usize) {
        let tones = self.tones.get(self.written_to..end).unwrap_or_default();
        for run in tones.chunk_by(|one, next| one == next) {
            let run_end = self
                .source
                .text
                .ceil_char_boundary(self.written_to + run.len());
            self.copy(self.written_to..run_end.min(end), run[0]);
        }
        self.copy(self.written_to..end, Tone::Plain);
    }

    /// Moves on to `offset`, and shows any words on the way, such as a link's definition.
    pub fn catch_up(&mut self, offset: usize) {
        const MARKUP: &[char] = &['`', '~', '>', '|', ' ', '\n'];
        let source = self.source;
        let mut start = self.written_to;
        for line in source
            .text
            .get(start..offset)
            .unwrap_or_default()
            .split_inclusive('\n')
        {
            if line.contains(|c: char| c.is_alphanumeric() || is_invisible(c)) {
                let is_inline = self.open.is_some();
                if is_inline {
                    self.add(" ", Tone::Plain);
                }
                self.written_to = start + line.len() - line.trim_start_matches(MARKUP).len();
                self.copy(
                    self.written_to..start + line.trim_end_matches(MARKUP).len(),
                    Tone::Dim,
                );
                if is_inline {
                    self.add(" ", Tone::Plain);
                } else {
                    self.end_passage();
                }
            }
            start += line.len();
        }
        self.written_to = self.written_to.max(offset);
    }
}

fn is_invisible(c: char) -> bool {
    text::is_hidden(c) && c != '\t' && c != '\n'
}
