//! One section of the health report, and the actions that follow from it.

use std::fmt;

use crate::finding::Priority;
use crate::report::page::Page;

/// A titled list of lines.
pub struct ReportSection {
    title: &'static str,
    pub lines: Vec<String>,
    /// These are not written with the section. They are gathered at the end of the report.
    pub actions: Vec<RecommendedAction>,
}

/// Something that the library's author should do.
pub struct RecommendedAction {
    pub priority: Priority,
    /// A skill's name, or words for a group of skills.
    pub subject: String,
    problem: String,
    repair: String,
}

impl ReportSection {
    pub fn new(title: &'static str) -> Self {
        Self {
            title,
            lines: Vec::new(),
            actions: Vec::new(),
        }
    }

    pub fn push(&mut self, line: String) {
        self.lines.push(line);
    }

    /// Asks for `repair`, because `subject` has `problem`.
    pub fn recommend(&mut self, priority: Priority, subject: &str, problem: &str, repair: &str) {
        self.actions.push(RecommendedAction {
            priority,
            subject: subject.to_owned(),
            problem: problem.to_owned(),
            repair: repair.to_owned(),
        });
    }

    pub fn render(&self, page: &mut Page) {
        page.heading(self.title);
        page.plain("─".repeat(self.title.len()));
        if self.lines.is_empty() {
            page.plain("None found.");
        }
        for line in &self.lines {
            page.plain(line);
        }
    }
}

impl fmt::Display for RecommendedAction {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{} {}: {} — {}",
            self.priority, self.subject, self.problem, self.repair
        )
    }
}
