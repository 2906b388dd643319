//! The entries of a file, sorted by whom they hold for, and how findings are matched to them.

use std::collections::BTreeMap;

use super::file::AcceptedFinding;
use super::owner::FindingOwner;
use super::repository::PathInRepository;
use crate::audit::paths::relative::last_part;
use crate::finding::{Finding, UnquotedContent};

/// An entry's fingerprint and content.
type EntryKey = (String, Option<String>);

/// The findings that are accepted for one owner.
#[derive(Clone, Debug)]
pub struct AcceptedForOwner {
    /// The owner's path, as the file spells it.
    pub path: String,
    pub repository: Option<PathInRepository>,
    entries: BTreeMap<EntryKey, AcceptedFinding>,
}

impl AcceptedForOwner {
    pub fn new(path: String, repository: Option<PathInRepository>) -> Self {
        Self {
            path,
            repository,
            entries: BTreeMap::new(),
        }
    }

    /// The name that goes into a fingerprint. It is taken from the stored path, because a skill
    /// that is a whole checkout or a whole plugin has a folder whose name changes.
    fn skill_name(&self, owner: &FindingOwner) -> &str {
        if owner.skill.is_none() {
            return "";
        }
        last_part(&self.path)
    }

    fn key(&self, owner: &FindingOwner, finding: &Finding) -> EntryKey {
        let content = finding.unquoted.as_ref().map(UnquotedContent::hash);
        (finding.fingerprint(self.skill_name(owner)), content)
    }

    fn get(&self, owner: &FindingOwner, finding: &Finding) -> Option<&AcceptedFinding> {
        // The content may have to be read from the disk, so the fingerprint is looked for first.
        let first = (finding.fingerprint(self.skill_name(owner)), None);
        let (_, nearest) = self.entries.range(&first..).next()?;
        if nearest.fingerprint != first.0 {
            return None;
        }
        self.entries.get(&self.key(owner, finding))
    }

    /// How many findings like this one are accepted, if there is an entry for it.
    pub fn count(&self, owner: &FindingOwner, finding: &Finding) -> Option<usize> {
        Some(self.get(owner, finding)?.count)
    }

    /// The entry for findings like this one. A new entry accepts none.
    pub fn entry(&mut self, owner: &FindingOwner, finding: &Finding) -> &mut AcceptedFinding {
        let skill = self.skill_name(owner).to_owned();
        let (fingerprint, content) = self.key(owner, finding);
        let entry = self.entries.entry((fingerprint.clone(), content.clone()));
        entry.or_insert_with(|| AcceptedFinding {
            skill,
            path: None,
            repository: None,
            rule: finding.rule.id().to_owned(),
            file: finding.file.clone(),
            fingerprint,
            content,
            count: 0,
        })
    }

    pub fn remove(&mut self, owner: &FindingOwner, finding: &Finding) {
        self.entries.remove(&self.key(owner, finding));
    }

    /// The entries as a file stores them.
    pub fn to_stored(&self) -> impl Iterator<Item = AcceptedFinding> {
        self.entries.values().map(|entry| AcceptedFinding {
            path: Some(self.path.clone()),
            repository: self.repository.clone(),
            ..entry.clone()
        })
    }
}

/// The entries from version 1, each of which holds for all skills of one name. Nothing tells which
/// of those was meant, or what content, so they are kept as they are.
#[derive(Clone, Debug, Default)]
pub struct AcceptedByName {
    entries: BTreeMap<EntryKey, AcceptedFinding>,
}

impl AcceptedByName {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    fn get(&self, owner: &FindingOwner, finding: &Finding) -> Option<&AcceptedFinding> {
        // Most files have no such entry, and a fingerprint costs a hash.
        if self.is_empty() {
            return None;
        }
        let skill = owner.skill.as_deref().unwrap_or_default();
        self.entries.get(&(finding.fingerprint(skill), None))
    }

    /// How many findings like this one are accepted.
    pub fn count(&self, owner: &FindingOwner, finding: &Finding) -> usize {
        self.get(owner, finding).map_or(0, |entry| entry.count)
    }

    /// The entries as a file stores them.
    pub fn to_stored(&self) -> impl Iterator<Item = AcceptedFinding> {
        self.entries.values().cloned()
    }
}

/// Sorts a file's entries by whom they hold for.
pub fn group(entries: Vec<AcceptedFinding>) -> (Vec<AcceptedForOwner>, AcceptedByName) {
    let mut by_owner = BTreeMap::new();
    let mut by_name = AcceptedByName::default();
    for mut entry in entries {
        let known_entries = match entry.path.take() {
            Some(path) => {
                let repository = entry.repository.take();
                let owner = by_owner.entry((path.clone(), repository.clone()));
                let accepted = owner.or_insert_with(|| AcceptedForOwner::new(path, repository));
                &mut accepted.entries
            }
            None => &mut by_name.entries,
        };
        // Two versions of a plugin share a path, and a merge in git can leave an entry twice.
        let key = (entry.fingerprint.clone(), entry.content.clone());
        let known = known_entries.get(&key);
        if known.is_none_or(|known| known.count < entry.count) {
            known_entries.insert(key, entry);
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
    let mut seen_own = BTreeMap::new();
    let mut seen_by_name = BTreeMap::new();
    for finding in findings {
        let own_entry = own.and_then(|own| own.get(owner, finding));
        let by_own = own_entry.map(|entry| count_against(entry, &mut seen_own));
        // An overruled finding counts too, or one with other content would take its place.
        let named_entry = by_name.get(owner, finding);
        let by_named = named_entry.map(|entry| count_against(entry, &mut seen_by_name));
        if by_own.or(by_named) == Some(true) {
            finding.acknowledged = true;
        }
    }
}

/// Counts one more finding for `entry`, and returns whether the entry accepts that many.
fn count_against<'a>(
    entry: &'a AcceptedFinding,
    seen: &mut BTreeMap<(&'a str, Option<&'a str>), usize>,
) -> bool {
    let key = (entry.fingerprint.as_str(), entry.content.as_deref());
    let occurrences = seen.entry(key).or_default();
    *occurrences += 1;
    *occurrences <= entry.count
}
