//! The rows of one passage, and moving through them. Only the passages on the way are wrapped.

use super::state::{Reader, Spot, without_case};
use crate::finding::Finding;
use crate::report::{Line, Page, Tone};

/// More findings than this under one passage would bury it.
const MAX_MESSAGES: usize = 3;

/// Marking takes time for each match, and a passage of one letter can have thousands.
const MAX_MARKS: usize = 200;

impl Reader {
    /// The findings on the lines of a passage. One about the whole file belongs to the first.
    pub(super) fn findings_of(&self, index: usize) -> &[Finding] {
        let (Some(text), passages) = (&self.text, self.passages()) else {
            return &[];
        };
        // Of the passages that begin on one line, the first has its findings.
        if index > 0 && passages[index - 1].line == passages[index].line {
            return &[];
        }
        let next = passages[index..]
            .iter()
            .find(|next| next.line > passages[index].line);
        let before = |line: usize| {
            text.findings
                .partition_point(|finding| finding.line() <= Some(line))
        };
        let start = if index == 0 {
            0
        } else {
            before(passages[index].line)
        };
        &text.findings[start..next.map_or(text.findings.len(), |next| before(next.line))]
    }

    /// The rows of a passage with its marks, and below them its errors and warnings.
    pub(super) fn rows_of(&self, index: usize) -> Vec<Line> {
        let Some(passage) = self.passages().get(index) else {
            return Vec::new();
        };
        let mut text = passage.text.clone();
        if let Some(selected) = self.selected_link
            && selected.passage == index
            && let Some(link) = passage.links.get(selected.link)
        {
            text = text.marked(link.range.clone(), Tone::Match);
        }
        if let Some(pattern) = &self.pattern {
            let searched = without_case(&passage.text.to_string());
            for (start, found) in searched.match_indices(pattern).take(MAX_MARKS) {
                text = text.marked(start..start + found.len(), Tone::Match);
            }
        }
        let mut page = Page::new(self.width);
        page.lines = passage.rows(&text, self.width);
        let defects = self
            .findings_of(index)
            .iter()
            .filter(|finding| finding.needs_attention());
        for finding in defects.take(MAX_MESSAGES) {
            let tone = finding.severity.into();
            page.hang(Line::new("╰ ", tone), Line::new(&finding.message, tone));
        }
        page.lines
    }

    /// The spot so many rows below `from`, or above it for a negative number.
    pub(super) fn spot_after(&self, from: Spot, rows: isize) -> Spot {
        let Spot { mut passage, row } = from;
        let mut row = row.cast_signed() + rows;
        while row < 0 && passage > 0 {
            passage -= 1;
            row += self.rows_of(passage).len().cast_signed();
        }
        let mut row = row.max(0).cast_unsigned();
        loop {
            let count = self.rows_of(passage).len();
            if row < count || passage + 1 >= self.passages().len() {
                return Spot {
                    passage,
                    row: row.min(count.saturating_sub(1)),
                };
            }
            (passage, row) = (passage + 1, row - count);
        }
    }

    /// The top row when the end of the file is at the bottom.
    pub(super) fn last_top(&self) -> Spot {
        let passage = self.passages().len().saturating_sub(1);
        let row = self.rows_of(passage).len();
        self.spot_after(Spot { passage, row }, -self.height.max(1).cast_signed())
    }

    pub fn scroll_by(&mut self, rows: isize) {
        self.visited = None;
        self.goal = None;
        self.top = self.spot_after(self.top, rows).min(self.last_top());
    }

    pub(super) fn go_to_end(&mut self) {
        self.go_to_line(usize::MAX);
        self.top = self.last_top();
        self.visited = None;
    }

    /// Brings the first marked row of a passage into view, with some rows above it.
    pub(super) fn reveal(&mut self, passage: usize) {
        let is_marked = |row: &Line| row.pieces().iter().any(|(_, tone)| *tone == Tone::Match);
        let row = self
            .rows_of(passage)
            .iter()
            .position(is_marked)
            .unwrap_or(0);
        let spot = Spot { passage, row };
        let bottom = self.spot_after(self.top, self.height.cast_signed() - 1);
        if spot < self.top || spot > bottom {
            self.top = self.spot_after(spot, -(self.height / 3).cast_signed());
        }
        self.visited = Some(passage);
        self.goal = None;
    }
}
