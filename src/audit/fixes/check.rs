//! Decides which fixes are tried together, and drops those that do not pass.
//!
//! The work is bounded. Most fixes change the opening of SKILL.md, and are tried on a copy that
//! ends there. The fixes of links need the whole skill, so they are all tried at once.

use std::collections::VecDeque;

use super::candidate::Candidate;
use super::trial::{Trial, TrialResult};
use crate::catalog::Entry;
use crate::finding::{Change, Family, Finding, Rule, RuleSet};
use crate::skill::Skill;

/// Up to this many fixes of the opening are tried one by one. More are tried in as many batches.
const MAX_OPENING_BATCHES: usize = 16;

/// How many trials one batch may take, which is enough to find one bad fix among a thousand by
/// halving. A fix that has not passed by then is dropped.
const MAX_TRIALS_PER_BATCH: usize = 24;

/// Takes its fix from each finding, unless the fix removes the finding, brings no new error and
/// leaves everything else as it is. `findings` are those of `skill`.
pub fn drop_unsafe_fixes(
    entry: &Entry,
    skill: &Skill,
    findings: &mut [Finding],
    idle_rules: RuleSet,
) {
    if findings.iter().all(|finding| finding.fix.is_none()) {
        return;
    }
    let candidates = candidates(skill, findings);
    let (of_links, of_opening): (Vec<_>, Vec<_>) = candidates
        .iter()
        .partition(|candidate| candidate.rule.family() == Family::Links);

    let mut passed = Vec::new();
    if !of_links.is_empty() {
        passed.extend(sift(
            &Trial::on_whole(entry, skill, findings, idle_rules),
            of_links,
        ));
    }
    if let Some(end) = of_opening.iter().map(|fix| end_of_effect(fix)).max() {
        let trial = Trial::on_opening(entry, skill, end, idle_rules);
        for batch in of_opening.chunks(of_opening.len().div_ceil(MAX_OPENING_BATCHES)) {
            passed.extend(sift(&trial, batch.to_vec()));
        }
    }

    passed.sort_unstable();
    for (index, finding) in findings.iter_mut().enumerate() {
        finding.fix.take_if(|fix| match fix.change {
            Change::Edits(_) => passed.binary_search(&index).is_err(),
            Change::PlainUtf8 => !is_plain_text(skill.main.text()),
        });
    }
}

/// How much of SKILL.md may read differently after a fix of its opening.
fn end_of_effect(fix: &Candidate) -> usize {
    // These fixes change where the body starts.
    if fix.rule == Rule::FrontmatterMissing {
        fix.source.text.len()
    } else {
        fix.place.end
    }
}

/// Whether saving `text` as UTF-8 leaves nothing wrong with its encoding.
fn is_plain_text(text: &str) -> bool {
    !text.starts_with('\u{feff}') && !text.contains('\0')
}

/// The fixes that edit text, by file and place.
fn candidates<'a>(skill: &'a Skill, findings: &'a [Finding]) -> Vec<Candidate<'a>> {
    let mut candidates = Vec::new();
    for (index, finding) in findings.iter().enumerate() {
        if let Some(fix) = &finding.fix
            && let Change::Edits(edits) = &fix.change
            && let Some(document) = skill.document(&finding.file)
        {
            candidates.extend(Candidate::new(index, finding, edits, &document.source));
        }
    }
    candidates.sort_by_key(|candidate| (&candidate.source.name, candidate.place.start));
    candidates
}

/// The indices of the findings whose fixes pass.
fn sift(trial: &Trial, batch: Vec<&Candidate>) -> Vec<usize> {
    let mut passed = Vec::new();
    let mut waiting = VecDeque::from([batch]);
    for _ in 0..MAX_TRIALS_PER_BATCH {
        let Some(batch) = waiting.pop_front() else {
            break;
        };
        let (mut batch, overlapping) = set_apart(batch);
        match trial.run(&batch) {
            TrialResult::Passed => passed.extend(batch.iter().map(|fix| fix.index)),
            TrialResult::FailedAt(culprits) => {
                batch.retain(|fix| !culprits.contains(&fix.index));
                waiting.push_back(batch);
            }
            TrialResult::Failed if batch.len() > 1 => {
                let second_half = batch.split_off(batch.len() / 2);
                waiting.extend([batch, second_half]);
            }
            TrialResult::Failed => {}
        }
        waiting.push_back(overlapping);
        waiting.retain(|batch| !batch.is_empty());
    }
    passed
}

/// Splits a batch into the fixes that can be applied together, and those that overlap them.
fn set_apart<'a, 'b>(
    batch: Vec<&'a Candidate<'b>>,
) -> (Vec<&'a Candidate<'b>>, Vec<&'a Candidate<'b>>) {
    let mut apart: Vec<&Candidate> = Vec::new();
    let mut overlapping = Vec::new();
    for fix in batch {
        if apart.last().is_none_or(|last| fix.is_apart_from(last)) {
            apart.push(fix);
        } else {
            overlapping.push(fix);
        }
    }
    (apart, overlapping)
}
