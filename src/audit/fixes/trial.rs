//! Applies fixes to a copy of a skill, and audits the copy.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::candidate::{Candidate, FixedText};
use super::unchanged;
use crate::audit::instructions::Instructions;
use crate::audit::purpose::FilePurposes;
use crate::audit::{rules, security};
use crate::catalog::Entry;
use crate::finding::{Finding, FindingCollector, Rule, RuleSet, Severity};
use crate::markdown::Document;
use crate::skill::{FileContent, Skill};
use crate::text::Decoded;

/// How many errors each rule has in each file.
type ErrorCounts = FxHashMap<(Rule, String), usize>;

/// The skill, or the part of it, on which fixes are tried.
pub struct Trial<'a> {
    entry: &'a Entry,
    original: &'a Skill,
    scope: TrialScope,
    /// The rules that need not run, as in the audit that proposed the fixes.
    idle_rules: RuleSet,
    /// Counted on first use, since most trials end with no error at all.
    errors_before: OnceCell<ErrorCounts>,
}

#[derive(Clone, Copy)]
enum TrialScope {
    Whole,
    /// SKILL.md up to this offset. The bundle is left out unless that is all of SKILL.md.
    Opening {
        end: usize,
    },
}

/// What came of applying some fixes together.
pub enum TrialResult {
    Passed,
    /// The fixes of the findings with these indices are at fault.
    FailedAt(FxHashSet<usize>),
    /// Something went wrong that lies at the place of none of them.
    Failed,
}

/// The fixes of one file, and where the place of each is once they are applied.
struct AppliedFixes<'a> {
    fixes: &'a [&'a Candidate<'a>],
    places: Vec<Range<usize>>,
}

impl<'a> Trial<'a> {
    /// For fixes anywhere in `skill`, whose findings are `findings`.
    pub fn on_whole(
        entry: &'a Entry,
        skill: &'a Skill,
        findings: &[Finding],
        idle_rules: RuleSet,
    ) -> Self {
        Self {
            entry,
            original: skill,
            scope: TrialScope::Whole,
            idle_rules,
            errors_before: count_errors(findings).into(),
        }
    }

    /// For fixes in SKILL.md that reach no further than its frontmatter or the offset `end`.
    pub fn on_opening(entry: &'a Entry, skill: &'a Skill, end: usize, idle_rules: RuleSet) -> Self {
        let end = end.max(skill.frontmatter.body_start);
        Self {
            entry,
            original: skill,
            scope: TrialScope::Opening { end },
            idle_rules,
            errors_before: OnceCell::new(),
        }
    }

    /// Tries `batch`, whose fixes are sorted by file and place, and apart from each other.
    pub fn run(&self, batch: &[&Candidate]) -> TrialResult {
        let mut copy = self.copy();
        let mut applied = FxHashMap::default();
        for fixes in batch.chunk_by(|one, next| one.source.name == next.source.name) {
            let source = fixes[0].source;
            let old_text = match self.scope {
                TrialScope::Whole => &source.text,
                TrialScope::Opening { end } => &source.text[..end],
            };
            let fixed = FixedText::new(old_text, fixes);
            replace_text(&mut copy, &source.name, fixed.text);
            let is_rest_unchanged = match self.scope {
                TrialScope::Whole => {
                    unchanged::markdown(self.original, &copy, &source.name, &fixed.edited)
                }
                TrialScope::Opening { end } => {
                    unchanged::opening(self.original, end, &copy, fixes, &fixed.edited)
                }
            };
            if !is_rest_unchanged {
                return TrialResult::Failed;
            }
            let places = fixed.places;
            applied.insert(source.name.as_str(), AppliedFixes { fixes, places });
        }
        self.judge(&copy, batch, &applied)
    }

    /// Looks for findings that have stayed, and for errors that have come.
    fn judge(
        &self,
        copy: &Skill,
        batch: &[&Candidate],
        applied: &FxHashMap<&str, AppliedFixes>,
    ) -> TrialResult {
        let findings = self.audit(copy);
        let grown = self.grown_errors(&findings, batch);
        let mut culprits = FxHashSet::default();
        for finding in &findings {
            if let Some(in_file) = applied.get(finding.file.as_str())
                && let Some(fix) = in_file.at(finding, copy)
            {
                let is_new_error = finding.severity == Severity::Error
                    && grown.contains_key(&(finding.rule, finding.file.clone()));
                if finding.rule == fix.rule || is_new_error {
                    culprits.insert(fix.index);
                }
            }
        }
        if !culprits.is_empty() {
            TrialResult::FailedAt(culprits)
        } else if grown.is_empty() {
            TrialResult::Passed
        } else {
            TrialResult::Failed
        }
    }

    /// The errors of which `findings` has more than `batch` should have left.
    fn grown_errors(&self, findings: &[Finding], batch: &[&Candidate]) -> ErrorCounts {
        let mut errors = count_errors(findings);
        if errors.is_empty() {
            return errors;
        }
        let mut mended = ErrorCounts::default();
        for fix in batch.iter().filter(|fix| fix.is_error) {
            *mended
                .entry((fix.rule, fix.source.name.clone()))
                .or_default() += 1;
        }
        errors.retain(|kind, count| {
            let before = self.errors_before().get(kind).copied().unwrap_or(0);
            // In a flood, findings that were only counted take the place of the mended ones.
            let was_flood = before >= FindingCollector::MAX_PER_FILE;
            !was_flood && *count + mended.get(kind).unwrap_or(&0) > before
        });
        errors
    }

    fn errors_before(&self) -> &ErrorCounts {
        self.errors_before.get_or_init(|| {
            let mut copy = self.copy();
            if let TrialScope::Opening { end } = self.scope {
                let main = &self.original.main;
                replace_text(&mut copy, main.name(), main.text()[..end].to_owned());
            }
            count_errors(&self.audit(&copy))
        })
    }

    fn copy(&self) -> Skill {
        let mut copy = self.original.clone();
        if let TrialScope::Opening { end } = self.scope
            && end < copy.main.text().len()
        {
            copy.bundle = Default::default();
        }
        copy
    }

    fn audit(&self, copy: &Skill) -> Vec<Finding> {
        let mut collector = FindingCollector::default();
        let purposes = FilePurposes::of(copy);
        rules::check_skill(
            self.entry,
            &Instructions::new(copy),
            &purposes,
            self.idle_rules,
            &mut collector,
        );
        security::sweep(self.entry, copy, &purposes, &mut collector);
        collector.into_list()
    }
}

impl AppliedFixes<'_> {
    /// The fix at whose place `finding` starts, or that was meant for it if it has no place.
    fn at(&self, finding: &Finding, copy: &Skill) -> Option<&Candidate<'_>> {
        let Some(span) = finding.span else {
            let mut fixes = self.fixes.iter().copied();
            return fixes.find(|fix| fix.rule == finding.rule);
        };
        let start = copy.document(&finding.file)?.source.offset(span.start);
        let index = self.places.partition_point(|place| place.end < start);
        (self.places.get(index)?.start <= start).then(|| self.fixes[index])
    }
}

/// Unlike `Skill::edited`, this copies the list of bundled files once for any number of calls.
fn replace_text(skill: &mut Skill, name: &str, text: String) {
    if name == skill.main.name() {
        let decoded = Decoded {
            text,
            ..Decoded::default()
        };
        *skill = skill.edited(name, decoded);
    } else if let Some(index) = skill.bundle.position(name) {
        let file = &mut Arc::make_mut(&mut skill.bundle.files)[index];
        file.content = FileContent::Text(Arc::new(Document::new(name, text)));
    }
}

fn count_errors(findings: &[Finding]) -> ErrorCounts {
    let mut counts = ErrorCounts::default();
    for finding in findings {
        if finding.severity == Severity::Error {
            *counts
                .entry((finding.rule, finding.file.clone()))
                .or_default() += 1;
        }
    }
    counts
}
