//! Collects one skill's findings, and stops itemising a rule that floods a file.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Finding, Fix, Risk, Rule};
use crate::text::Source;

const MOST_PER_FILE: usize = 500;

#[derive(Default)]
pub struct Findings {
    list: Vec<Finding>,
    seen: FxHashMap<(Rule, Option<Risk>, String), usize>,
}

/// The finding that was just added, unless its rule had flooded the file.
pub struct Added<'a>(Option<&'a mut Finding>);

impl Added<'_> {
    pub fn with_fix(self, fix: Option<Fix>) {
        self.fix_with(|| fix);
    }

    /// For rules that can fire thousands of times: the fix is made only if the finding is kept.
    pub fn fix_with(self, fix: impl FnOnce() -> Option<Fix>) {
        if let Some(finding) = self.0 {
            finding.fix = fix();
        }
    }
}

impl Findings {
    /// A finding about `range`.
    pub fn at(
        &mut self,
        rule: Rule,
        source: &Source,
        range: Range<usize>,
        message: impl Into<String>,
        repair: impl Into<String>,
    ) -> Added<'_> {
        self.place(
            Finding::new(rule, &source.name, message, repair),
            source,
            range,
        )
    }

    pub fn place(&mut self, finding: Finding, source: &Source, range: Range<usize>) -> Added<'_> {
        let seen = self
            .seen
            .entry((finding.rule, finding.risk, source.name.clone()))
            .or_default();
        *seen += 1;
        Added((*seen <= MOST_PER_FILE).then(|| self.list.push_mut(finding.at(source, &range))))
    }

    /// A finding about a whole file.
    pub fn on(
        &mut self,
        rule: Rule,
        file: &str,
        message: impl Into<String>,
        repair: impl Into<String>,
    ) -> &mut Finding {
        self.list
            .push_mut(Finding::new(rule, file, message, repair))
    }

    pub fn push(&mut self, finding: Finding) {
        self.list.push(finding);
    }

    pub fn into_list(mut self) -> Vec<Finding> {
        for ((rule, risk, file), seen) in self
            .seen
            .into_iter()
            .filter(|(_, seen)| *seen > MOST_PER_FILE)
        {
            if let Some(last) = self
                .list
                .iter_mut()
                .rfind(|it| it.rule == rule && it.risk == risk && it.file == file)
            {
                last.message +=
                    &format!(" (and {} more like it in this file)", seen - MOST_PER_FILE);
            }
        }
        self.list.iter_mut().for_each(Finding::mask_secrets);
        self.list
    }
}
