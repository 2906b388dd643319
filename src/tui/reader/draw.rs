//! Draws the reader.

use ratatui::layout::{Constraint, Rect};

use super::state::Reader;
use crate::finding::Finding;
use crate::report::{Line, Tone};
use crate::text;
use crate::tui::draw::{Canvas, Emphasis, bottom_title_area, gutter_mark, padded};

/// Longer lines of prose are hard to follow.
const MAX_TEXT_WIDTH: u16 = 100;

/// A finding's mark, and a blank.
const MARGIN_WIDTH: u16 = 2;

impl Reader {
    /// Draws the text, and remembers its size for scrolling.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let areas = canvas.bordered_box(area, Emphasis::Focused);
        let mut text_area = padded(areas.inside);
        if !self.shows_source {
            text_area =
                text_area.centered_horizontally(Constraint::Length(MAX_TEXT_WIDTH + MARGIN_WIDTH));
        }
        self.width = text_area.width.saturating_sub(MARGIN_WIDTH).max(1).into();
        self.height = text_area.height.into();
        canvas.map.page_rows = self.height;
        let last_top = self.last_top();
        self.top = self.spot_after(self.top, 0).min(last_top);
        canvas.lines(text_area, &self.rows_in_view());

        let title = Line::new(format!(" {}", self.entry.full_name()), Tone::Heading)
            .then(format!(" › {} ", self.name), Tone::Plain);
        canvas.title(areas.title, &title.fit(areas.title.width.into()));
        let progress = if self.top == last_top {
            100
        } else {
            self.top.passage * 100 / last_top.passage.max(1)
        };
        let form = if self.shows_source { "source  " } else { "" };
        let bottom = bottom_title_area(area);
        let place = format!(" {form}line {}  {progress}% ", self.current_line() + 1);
        canvas.title_right(bottom, &Line::new(place, Tone::Dim));
        if self.is_typing || self.pattern.is_some() {
            self.draw_find_bar(canvas, bottom);
        }
    }

    fn rows_in_view(&self) -> Vec<Line> {
        let mut rows = Vec::new();
        for index in self.top.passage..self.passages().len() {
            let worst = worst_of(self.findings_of(index));
            let skipped = if index == self.top.passage {
                self.top.row
            } else {
                0
            };
            for (number, row) in self.rows_of(index).into_iter().enumerate().skip(skipped) {
                let is_visited = self.visited == Some(index) && index > 0;
                let bar = if is_visited { "▌" } else { " " };
                let mark = gutter_mark(if number == 0 { worst } else { None });
                rows.push(mark.then(bar, Tone::Accent).join(row));
            }
            if rows.len() >= self.height {
                break;
            }
        }
        rows
    }

    fn draw_find_bar(&self, canvas: &mut Canvas, area: Rect) {
        const PROMPT: &str = " / ";
        let query = Line::new(PROMPT, Tone::Heading).then(self.query.text(), Tone::Strong);
        canvas.title(area, &query.then(" ", Tone::Plain));
        if self.is_typing {
            let column = PROMPT.len() + text::width(self.query.before_cursor());
            canvas.place_text_cursor(area, column);
        }
    }
}

fn worst_of(findings: &[Finding]) -> Option<&Finding> {
    // Errors sort first.
    findings.iter().min_by_key(|finding| finding.severity)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::finding::{Rule, Severity};

    #[test]
    fn an_error_marks_its_passage_although_a_warning_follows() {
        let findings = [Severity::Note, Severity::Error, Severity::Warning].map(|severity| {
            let mut finding = Finding::new(Rule::OrphanFile, "SKILL.md", "", "");
            finding.severity = severity;
            finding
        });
        assert_eq!(worst_of(&findings).unwrap().severity, Severity::Error);
    }
}
