//! The findings that the user has acknowledged in the browser, by the name of each skill's folder.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::catalog::Entry;
use crate::config::{Environment, write_private};
use crate::finding::Finding;
use crate::skill;
use crate::text::{self, MIB, ReadError};

const FORMAT_VERSION: u32 = 1;
const SIZE_LIMIT: u64 = 64 * MIB;

/// A set of accepted findings.
#[derive(Clone, Debug, Default)]
pub struct Baseline {
    by_fingerprint: BTreeMap<String, AcceptedFinding>,
}

/// Why a baseline file was not read. Each message is written to follow the file's name.
#[derive(Debug, thiserror::Error)]
pub enum BaselineError {
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error("is not a skilltop baseline: {0}")]
    Malformed(serde_json::Error),
    #[error("has version {0}, and this skilltop reads up to {FORMAT_VERSION}")]
    NewerVersion(u32),
}

/// The JSON document on the disk. `expecting` is what serde calls it in a message to the user.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "struct Stored")]
struct BaselineFile {
    version: u32,
    #[serde(default)]
    findings: Vec<AcceptedFinding>,
}

/// Only the fingerprint and the count are matched. The rest is for people who review the file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(expecting = "struct Accepted")]
struct AcceptedFinding {
    skill: String,
    rule: String,
    file: String,
    fingerprint: String,
    /// How many findings with this fingerprint are accepted.
    count: usize,
}

impl Baseline {
    /// The name that a baseline knows a skill by. It is the name of the skill's folder, which is
    /// the same in every checkout.
    pub fn key(entry: &Entry) -> String {
        skill::file_name(entry.folder())
    }

    /// Where the browser keeps the findings that the user has acknowledged.
    pub fn acknowledgements_path(environment: &Environment) -> PathBuf {
        environment.state_folder().join("acknowledged.json")
    }

    /// Reads the baseline at `path`. Returns `None` if there is no such file.
    pub fn load(path: &Path) -> Result<Option<Self>, BaselineError> {
        let bytes = match text::read_file(path, SIZE_LIMIT) {
            Ok(bytes) => bytes,
            Err(ReadError::NotFound) => return Ok(None),
            Err(error) => return Err(error.into()),
        };
        let json = text::decode(&bytes).text;
        let file: BaselineFile = serde_json::from_str(&json).map_err(BaselineError::Malformed)?;
        if file.version > FORMAT_VERSION {
            return Err(BaselineError::NewerVersion(file.version));
        }
        let by_fingerprint = file
            .findings
            .into_iter()
            .map(|accepted| (accepted.fingerprint.clone(), accepted))
            .collect();
        Ok(Some(Self { by_fingerprint }))
    }

    /// Writes the baseline in a fixed order, so that the file makes small diffs.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        let mut findings: Vec<_> = self.by_fingerprint.values().cloned().collect();
        findings.sort_by(|a, b| (&a.skill, &a.file, &a.rule).cmp(&(&b.skill, &b.file, &b.rule)));
        let file = BaselineFile {
            version: FORMAT_VERSION,
            findings,
        };
        let mut json = serde_json::to_string_pretty(&file)?;
        json.push('\n');
        write_private(path, json.as_bytes())
    }

    /// Accepts these findings of one skill. Accepting the same findings again changes nothing.
    pub fn accept<'a>(&mut self, skill: &str, findings: impl IntoIterator<Item = &'a Finding>) {
        let mut seen: BTreeMap<String, usize> = BTreeMap::new();
        for finding in findings {
            let fingerprint = finding.fingerprint(skill);
            let occurrences = seen.entry(fingerprint.clone()).or_default();
            *occurrences += 1;
            let accepted = self
                .by_fingerprint
                .entry(fingerprint.clone())
                .or_insert_with(|| AcceptedFinding {
                    skill: skill.to_owned(),
                    rule: finding.rule.id().to_owned(),
                    file: finding.file.clone(),
                    fingerprint,
                    count: 0,
                });
            accepted.count = accepted.count.max(*occurrences);
        }
    }

    /// Accepts one more finding like this one, or one fewer if it is acknowledged now.
    pub fn toggle(&mut self, skill: &str, finding: &Finding) {
        let fingerprint = finding.fingerprint(skill);
        let Some(accepted) = self.by_fingerprint.get_mut(&fingerprint) else {
            self.accept(skill, [finding]);
            return;
        };
        if !finding.acknowledged {
            accepted.count += 1;
        } else if accepted.count > 1 {
            accepted.count -= 1;
        } else {
            self.by_fingerprint.remove(&fingerprint);
        }
    }

    /// Marks the accepted findings as acknowledged. If there are more with one fingerprint than
    /// were accepted, the later ones are new and stay unmarked.
    pub fn mark(&self, skill: &str, findings: &mut [Finding]) {
        // Most users have no baseline, and a fingerprint costs a hash.
        if self.by_fingerprint.is_empty() {
            return;
        }
        let mut seen: BTreeMap<&str, usize> = BTreeMap::new();
        for finding in findings {
            let Some(accepted) = self.by_fingerprint.get(&finding.fingerprint(skill)) else {
                continue;
            };
            let occurrences = seen.entry(&accepted.fingerprint).or_default();
            *occurrences += 1;
            if *occurrences <= accepted.count {
                finding.acknowledged = true;
            }
        }
    }
}
