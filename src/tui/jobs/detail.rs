//! Loads what the detail pane shows of one entry.

use super::audit::AuditInput;
use crate::audit::Audit;
use crate::catalog::{Entry, Kind};
use crate::finding::Finding;
use crate::inspect::Card;
use crate::powers::Powers;
use crate::skill::Skill;

/// One entry with its card, its files and its audit.
pub struct EntryDetail {
    pub entry: Entry,
    pub card: Card,
    pub powers: Powers,
    /// `None` if the entry has no file, or it cannot be read.
    pub skill: Option<Skill>,
    /// `None` for the kinds that are not audited, and until the first scan has ended.
    pub audit: Option<Audit>,
    /// Whether there is a model review, but of text that has changed since.
    pub is_review_stale: bool,
    /// They arrive a moment after the rest.
    pub rivals: Option<Vec<String>>,
}

impl EntryDetail {
    pub fn load(input: &AuditInput) -> Self {
        let entry = &input.entry;
        let skill = if entry.has_source() {
            entry.load().ok()
        } else {
            None
        };
        Self {
            entry: entry.clone(),
            card: Card::new(&input.catalog, entry, skill.as_ref()),
            powers: skill
                .as_ref()
                .map(|skill| Powers::of_entry(&input.catalog, entry, skill))
                .unwrap_or_default(),
            audit: input.audit_saved(skill.as_ref()),
            is_review_stale: input.is_review_stale(skill.as_ref()),
            rivals: None,
            skill,
        }
    }

    /// Whether it has its audit, or is of a kind that gets none.
    pub fn is_complete(&self) -> bool {
        self.audit.is_some() || self.entry.kind() != Kind::Skill
    }

    pub fn findings(&self) -> &[Finding] {
        self.audit.as_ref().map_or(&[], |audit| &audit.findings)
    }

    /// Takes over the date from an older detail of the same entry, if it must still be right. The
    /// date from git arrives a moment after each detail, and would flicker otherwise.
    pub fn keep_commit_date_of(&mut self, old: &Self) {
        let is_unchanged = old.entry.summary.modified == self.entry.summary.modified
            && old.card.source == self.card.source;
        let is_dated_by_installer = old.card.installed.is_some();
        if is_unchanged && !is_dated_by_installer {
            self.card.updated = old.card.updated;
        }
    }
}
