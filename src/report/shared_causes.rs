//! Turns the findings that several skills have for one cause into a single finding.
//!
//! This is done for a whole run and not for each skill, so that a skill which is audited alone
//! still shows everything that is wrong with it.

use std::mem;

use rustc_hash::FxHashMap;

use super::audit_run::AuditRun;
use crate::catalog::LibraryId;
use crate::finding::{Finding, Rule, Severity};
use crate::text;

/// How many of the other skills a message names.
const MAX_NAMED: usize = 3;

type Cause<'a> = (&'a LibraryId, Rule, Severity, String);

/// The position of a skill in the run, and of a finding in that skill's audit.
type Place = (usize, usize);

/// Keeps a cause's findings in the first skill that has any, and notes the other skills there.
pub fn fold(run: &mut AuditRun) {
    let mut first_places: FxHashMap<Cause, Place> = FxHashMap::default();
    let mut other_skills: FxHashMap<Place, Vec<usize>> = FxHashMap::default();
    for position in 0..run.skills.len() {
        let entry = run.skills[position].entry;
        let mut kept = Vec::new();
        for finding in mem::take(&mut run.skills[position].audit.findings) {
            let causes = causes_of(&finding, &entry.library_id);
            let mut known = causes.iter().filter_map(|cause| first_places.get(cause));
            let earlier = known.find(|(skill, _)| *skill != position).copied();
            for cause in causes {
                let place = earlier.unwrap_or((position, kept.len()));
                first_places.entry(cause).or_insert(place);
            }
            let Some((skill, index)) = earlier else {
                kept.push(finding);
                continue;
            };
            let first = &mut run.skills[skill].audit.findings[index];
            let shared = first.shared.get_or_insert_default();
            shared.also_in.push(entry.file_path(&finding.file));
            other_skills
                .entry((skill, index))
                .or_default()
                .push(position);
        }
        run.skills[position].audit.findings = kept;
    }
    for ((skill, index), mut others) in other_skills {
        others.dedup();
        let remark = name_others(run, &others);
        let first = &mut run.skills[skill].audit.findings[index];
        first.message += &remark;
        first.shared.get_or_insert_default().also_in.dedup();
    }
}

fn causes_of<'a>(finding: &Finding, library: &'a LibraryId) -> Vec<Cause<'a>> {
    match &finding.shared {
        Some(shared) if !finding.acknowledged => shared
            .keys
            .iter()
            .map(|key| (library, finding.rule, finding.severity, key.clone()))
            .collect(),
        _ => Vec::new(),
    }
}

fn name_others(run: &AuditRun, others: &[usize]) -> String {
    let named = others.iter().take(MAX_NAMED);
    let names: Vec<_> = named
        .map(|other| run.skills[*other].entry.full_name())
        .collect();
    match others.len() - names.len() {
        0 => format!(" (also in {})", names.join(", ")),
        rest => format!(
            " (also in {} and {})",
            names.join(", "),
            text::count(rest, "other skill")
        ),
    }
}
