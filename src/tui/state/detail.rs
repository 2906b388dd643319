//! What the detail pane shows of one entry.

use crate::audit::{Audit, Criterion};
use crate::catalog::{Entry, EntryId};
use crate::finding::Finding;
use crate::inspect::Card;
use crate::report::Line;
use crate::skill::Skill;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Tab {
    Overview,
    Audit,
    Source,
    Files,
}

pub struct Detail {
    pub entry: Entry,
    pub card: Card,
    pub skill: Option<Skill>,
    /// `None` for kinds that are not audited, and until the first scan ends.
    pub audit: Option<Audit>,
    /// There is a review, but of text that has changed since.
    pub is_review_stale: bool,
}

/// One file, coloured.
pub struct Preview {
    pub id: EntryId,
    pub name: String,
    pub lines: Vec<Line>,
}

#[derive(Clone, Copy)]
pub enum AuditItem<'a> {
    Finding(&'a Finding),
    Criterion(&'a Criterion),
}

impl Detail {
    /// The findings, then the template's criteria, then the library's.
    pub fn audit_items(&self) -> Vec<AuditItem<'_>> {
        let Some(audit) = &self.audit else {
            return Vec::new();
        };
        let template = audit
            .scores
            .template
            .iter()
            .take(if self.entry.name == "bootstrap" {
                14
            } else {
                12
            });
        audit
            .findings
            .iter()
            .map(AuditItem::Finding)
            .chain(
                template
                    .chain(&audit.scores.library)
                    .map(AuditItem::Criterion),
            )
            .collect()
    }

    /// The main file first.
    pub fn file_names(&self) -> Vec<&str> {
        self.skill
            .iter()
            .flat_map(|skill| {
                std::iter::once(skill.main.name())
                    .chain(skill.bundle.files.iter().map(|file| file.name.as_str()))
            })
            .collect()
    }

    /// How many items a tab has to select from; none if it only scrolls.
    pub fn item_count(&self, tab: Tab) -> usize {
        match tab {
            Tab::Audit => self.audit_items().len(),
            Tab::Files => self.file_names().len(),
            Tab::Overview | Tab::Source => 0,
        }
    }
}
