//! Findings that the user has accepted, known by their content rather than their line. A baseline for CI and the
//! browser's acknowledgements are the same format.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::catalog::Entry;
use crate::config::{Environment, write_private};
use crate::finding::Finding;
use crate::skill;
use crate::text::{self, MIB, ReadError};

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default)]
pub struct Baseline(BTreeMap<String, Accepted>);

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    #[serde(default)]
    findings: Vec<Accepted>,
}

/// Only the fingerprint and count are matched; the rest is for people who review the file.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Accepted {
    skill: String,
    rule: String,
    file: String,
    fingerprint: String,
    count: usize,
}

impl Baseline {
    /// A skill is known by its folder's name, which is the same in every checkout.
    pub fn key(entry: &Entry) -> String {
        skill::file_name(entry.folder())
    }

    pub fn acknowledgements_path(environment: &Environment) -> PathBuf {
        environment.state_folder().join("acknowledged.json")
    }

    /// `None` if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>, String> {
        let text = match text::read_file(path, 64 * MIB) {
            Err(ReadError::NotFound) => return Ok(None),
            other => text::decode(&other.map_err(|error| error.to_string())?).text,
        };
        let stored: Stored = serde_json::from_str(&text)
            .map_err(|error| format!("is not a skilltop baseline: {error}"))?;
        if stored.version > VERSION {
            return Err(format!(
                "has version {}, and this skilltop reads up to {VERSION}",
                stored.version
            ));
        }
        Ok(Some(Self(
            stored
                .findings
                .into_iter()
                .map(|accepted| (accepted.fingerprint.clone(), accepted))
                .collect(),
        )))
    }

    pub fn write(&self, path: &Path) -> std::io::Result<()> {
        let mut findings: Vec<_> = self.0.values().cloned().collect();
        findings.sort_by(|a, b| (&a.skill, &a.file, &a.rule).cmp(&(&b.skill, &b.file, &b.rule)));
        write_private(
            path,
            (serde_json::to_string_pretty(&Stored {
                version: VERSION,
                findings,
            })? + "\n")
                .as_bytes(),
        )
    }

    /// Accepts these findings of one skill.
    pub fn accept<'a>(&mut self, skill: &str, findings: impl IntoIterator<Item = &'a Finding>) {
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for finding in findings {
            let fingerprint = finding.fingerprint(skill);
            let count = counts.entry(fingerprint.clone()).or_default();
            *count += 1;
            let new = || Accepted {
                skill: skill.to_owned(),
                rule: finding.rule.id().to_owned(),
                file: finding.file.clone(),
                fingerprint: fingerprint.clone(),
                count: 0,
            };
            let accepted = self.0.entry(fingerprint.clone()).or_insert_with(new);
            accepted.count = accepted.count.max(*count);
        }
    }

    /// Accepts one more finding with this content, or one fewer if `finding` is accepted now.
    pub fn toggle(&mut self, skill: &str, finding: &Finding) {
        let fingerprint = finding.fingerprint(skill);
        match self.0.get_mut(&fingerprint) {
            Some(accepted) if !finding.acknowledged => accepted.count += 1,
            Some(accepted) if accepted.count > 1 => accepted.count -= 1,
            Some(_) => drop(self.0.remove(&fingerprint)),
            None => self.accept(skill, [finding]),
        }
    }

    /// Leaves only the findings that are new.
    pub fn hide(&self, skill: &str, findings: &mut Vec<Finding>) {
        self.mark(skill, findings);
        findings.retain(|finding| !finding.acknowledged);
    }

    /// Marks the accepted findings. One more of the same content than was accepted is new.
    pub fn mark(&self, skill: &str, findings: &mut [Finding]) {
        let mut used: BTreeMap<String, usize> = BTreeMap::new();
        for finding in findings.iter_mut().filter(|_| !self.0.is_empty()) {
            let fingerprint = finding.fingerprint(skill);
            let allowed = self
                .0
                .get(&fingerprint)
                .map_or(0, |accepted| accepted.count);
            let used = used.entry(fingerprint).or_default();
            *used += 1;
            finding.acknowledged |= *used <= allowed;
        }
    }
}
