//! The JSON document in which accepted findings are stored.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::repository::{Ancestry, PathInRepository};
use crate::config::Environment;
use crate::text::{self, MIB, ReadError};

const FORMAT_VERSION: u32 = 2;
const SIZE_LIMIT: u64 = 64 * MIB;

/// A baseline as it is on the disk. `expecting` is what serde calls it in a message to the user.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(expecting = "an object with `version` and `findings`")]
pub struct Baseline {
    version: u32,
    /// The folder that relative paths start from, as a path from the file's own folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) root: Option<String>,
    /// The repository at `root`, if the file is kept outside it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) repository: Option<Ancestry>,
    pub(super) findings: Vec<AcceptedFinding>,
    #[serde(flatten, skip_serializing)]
    other_keys: BTreeMap<String, IgnoredAny>,
}

/// One entry of the file. Its `skill`, `rule` and `file` are only for people who review it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(expecting = "an accepted finding")]
pub(super) struct AcceptedFinding {
    pub skill: String,
    /// Where the finding's owner is. An entry from version 1 has none, and so holds for every skill
    /// whose folder has the name that went into its fingerprint.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// How an acknowledgement knows its skill in another checkout.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repository: Option<PathInRepository>,
    pub rule: String,
    pub file: String,
    pub fingerprint: String,
    /// The hash of what the finding is about but does not quote, such as a key or a binary file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub content: Option<String>,
    /// How many findings with this fingerprint and content are accepted.
    pub count: usize,
}

/// Why a baseline file was not read. Each message is written to follow the file's name.
#[derive(Debug, thiserror::Error)]
pub enum BaselineError {
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error("is not a skilltop baseline: {0}")]
    Malformed(serde_json::Error),
    #[error("is not a skilltop baseline: it has the key `{0}`")]
    ForeignKey(String),
    #[error("has version {0}, and this skilltop reads 1 to {FORMAT_VERSION}")]
    UnknownVersion(u32),
}

impl Baseline {
    /// A file with its entries in a fixed order, so that it makes small diffs.
    pub(super) fn new(root: Option<String>, mut findings: Vec<AcceptedFinding>) -> Self {
        findings.sort_by(|a, b| {
            let first = (&a.path, &a.skill, &a.file, &a.rule);
            first.cmp(&(&b.path, &b.skill, &b.file, &b.rule))
        });
        Self {
            version: FORMAT_VERSION,
            root,
            repository: None,
            findings,
            other_keys: BTreeMap::new(),
        }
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
        let file: Self = serde_json::from_str(&json).map_err(BaselineError::Malformed)?;
        // Other tools also write a version and a list of findings. If the list is empty, only
        // their further keys give them away. If it is not, a further key is a user's remark.
        if file.findings.is_empty()
            && let Some(key) = file.other_keys.keys().next()
        {
            return Err(BaselineError::ForeignKey(key.clone()));
        }
        if !(1..=FORMAT_VERSION).contains(&file.version) {
            return Err(BaselineError::UnknownVersion(file.version));
        }
        Ok(Some(file))
    }

    pub(super) fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        let mut json = serde_json::to_vec_pretty(self)?;
        json.push(b'\n');
        Ok(json)
    }
}
