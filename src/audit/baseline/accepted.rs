//! The entries of a file, sorted by whom they hold for, and how findings are matched to them.

use std::collections::BTreeMap;

use super::file::AcceptedFinding;
use super::owner::FindingOwner;
use super::repository::PathInRepository;
use crate::finding::Finding;

/// The findings that are accepted for one owner.
#[derive(Clone, Debug)]
pub struct AcceptedForOwner {
    /// The owner's path, as the file spells it.
    pub path: String,
    pub repository: Option<PathInRepository>,
    by_fingerprint: BTreeMap<String, AcceptedFinding>,
}

impl AcceptedForOwner {
    pub fn new(path: String, repository: Option<PathInRepository>) -> Self {
        Self {
            path,
            repository,
            by_fingerprint: BTreeMap::new(),
        }
    }

    /// The name that goes into a fingerprint. It is taken from the stored path, because a skill
    /// that is a whole checkout or a whole plugin has a folder whose name changes.
    fn skill_name(&self, owner: &FindingOwner) -> &str {
        if owner.skill.is_none() {
            return "";
        }
        self.path.rsplit('/').next().unwrap_or_default()
    }

    fn get(&self, owner: &FindingOwner, finding: &Finding) -> Option<&AcceptedFinding> {
        let fingerprint = finding.fingerprint(self.skill_name(owner));
        self.by_fingerprint.get(&fingerprint)
    }

    /// How many findings like this one are accepted, if there is an entry for it.
    pub fn count(&self, owner: &FindingOwner, finding: &Finding) -> Option<usize> {
        Some(self.get(owner, finding)?.count)
    }

    /// The entry for findings like this one. A new entry accepts none.
    pub fn entry(&mut self, owner: &FindingOwner, finding: &Finding) -> &mut AcceptedFinding {
        let skill = self.skill_name(owner).to_owned();
        let fingerprint = finding.fingerprint(&skill);
        let entry = self.by_fingerprint.entry(fingerprint.clone());
        entry.or_insert_with(|| AcceptedFinding {
            skill,
            path: None,
            repository: None,
            rule: finding.rule.id().to_owned(),
            file: finding.file.clone(),
            fingerprint,
            count: 0,
        })
    }

    pub fn remove(&mut self, owner: &FindingOwner, finding: &Finding) {
        let fingerprint = finding.fingerprint(self.skill_name(owner));
        self.by_fingerprint.remove(&fingerprint);
    }

    /// The entries as a file stores them.
    pub fn to_stored(&self) -> impl Iterator<Item = AcceptedFinding> {
        self.by_fingerprint.values().map(|entry| AcceptedFinding {
            path: Some(self.path.clone()),
            repository: self.repository.clone(),
            ..entry.clone()
        })
    }
}

/// The entries from version 1, each of which holds for all skills of one name. Nothing tells which
/// of those was meant, so they are kept as they are.
#[derive(Clone, Debug, Default)]
pub struct AcceptedByName {
    by_fingerprint: BTreeMap<String, AcceptedFinding>,
}

impl AcceptedByName {
    pub fn is_empty(&self) -> bool {
        self.by_fingerprint.is_empty()
    }

    fn get(&self, owner: &FindingOwner, finding: &Finding) -> Option<&AcceptedFinding> {
        // Most files have no such entry, and a fingerprint costs a hash.
        if self.is_empty() {
            return None;
        }
        let skill = owner.skill.as_deref().unwrap_or_default();
        self.by_fingerprint.get(&finding.fingerprint(skill))
    }

    /// How many findings like this one are accepted.
    pub fn count(&self, owner: &FindingOwner, finding: &Finding) -> usize {
        self.get(owner, finding).map_or(0, |entry| entry.count)
    }

    /// The entries as a file stores them.
    pub fn to_stored(&self) -> impl Iterator<Item = AcceptedFinding> {
        self.by_fingerprint.values().cloned()
    }
}

/// Sorts a file's entries by whom they hold for.
pub fn group(entries: Vec<AcceptedFinding>) -> (Vec<AcceptedForOwner>, AcceptedByName) {
    let mut by_owner = BTreeMap::new();
    let mut by_name = AcceptedByName::default();
    for mut entry in entries {
        let by_fingerprint = match entry.path.take() {
            Some(path) => {
                let repository = entry.repository.take();
                let owner = by_owner.entry((path.clone(), repository.clone()));
                let accepted = owner.or_insert_with(|| AcceptedForOwner::new(path, repository));
                &mut accepted.by_fingerprint
            }
            None => &mut by_name.by_fingerprint,
        };
        // Two versions of a plugin share a path, and a merge in git can leave an entry twice.
        let known = by_fingerprint.get(&entry.fingerprint);
        if known.is_none_or(|known| known.count < entry.count) {
            by_fingerprint.insert(entry.fingerprint.clone(), entry);
        }
    }
    (by_owner.into_values().collect(), by_name)
}

/// Marks the accepted findings of `owner` as acknowledged. If there are more with one fingerprint
/// than were accepted, the later ones are new and stay unmarked.
///
/// The owner's `own` entry overrules one `by_name`, which lets one skill opt out of the latter.
pub fn mark(
    own: Option<&AcceptedForOwner>,
    by_name: &AcceptedByName,
    owner: &FindingOwner,
    findings: &mut [Finding],
) {
    let mut seen: BTreeMap<&str, usize> = BTreeMap::new();
    for finding in findings {
        let own_entry = own.and_then(|own| own.get(owner, finding));
        let Some(entry) = own_entry.or_else(|| by_name.get(owner, finding)) else {
            continue;
        };
        let occurrences = seen.entry(&entry.fingerprint).or_default();
        *occurrences += 1;
        if *occurrences <= entry.count {
            finding.acknowledged = true;
        }
    }
}
