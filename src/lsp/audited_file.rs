//! What a question from the editor is answered from.

use std::ops::Range;

use super::columns::ColumnUnit;
use crate::audit::Audit;
use crate::skill::Skill;
use crate::text::{Source, Span};

/// A skill with the editor's text in place of each open file, and its audit.
pub struct SkillUnderEdit {
    pub skill: Skill,
    pub audit: Audit,
}

impl SkillUnderEdit {
    /// The file called `name`, unless the skill has no such text file.
    pub fn file(&self, name: &str, unit: ColumnUnit) -> Option<AuditedFile<'_>> {
        Some(AuditedFile {
            skill: &self.skill,
            audit: &self.audit,
            source: &self.skill.document(name)?.source,
            unit,
        })
    }
}

/// One file of an audited skill, which can translate positions to and from the editor's.
pub struct AuditedFile<'a> {
    pub skill: &'a Skill,
    /// The audit of the whole skill.
    pub audit: &'a Audit,
    pub source: &'a Source,
    unit: ColumnUnit,
}

impl AuditedFile<'_> {
    /// Whether this is the SKILL.md.
    pub fn is_main(&self) -> bool {
        self.source.name == self.skill.main.name()
    }

    pub fn offset_of(&self, position: lsp_types::Position) -> usize {
        self.unit.offset(self.source, position)
    }

    pub fn range_of_span(&self, span: Span) -> lsp_types::Range {
        self.unit.range(self.source, span)
    }

    pub fn range_of_bytes(&self, bytes: &Range<usize>) -> lsp_types::Range {
        self.range_of_span(self.source.span(bytes))
    }
}
