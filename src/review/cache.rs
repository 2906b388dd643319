//! Keeps replies on disk, so that reviewing an unchanged skill again costs nothing.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::model::ReviewModel;
use crate::config::write_private;
use crate::text::{self, MIB};

const FORMAT_VERSION: u32 = 1;
const MAX_FILE_BYTES: u64 = 8 * MIB;

/// The content of one cache file.
#[derive(Serialize, Deserialize)]
struct StoredReply {
    version: u32,
    reply: String,
}

/// The replies of one model. Each is a file that is named by a hash of the model and the prompt.
pub struct ReplyCache {
    folder: PathBuf,
    model_identity: String,
}

/// Leaves the model's identity out, since its address may hold a password.
impl std::fmt::Debug for ReplyCache {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.folder.fmt(formatter)
    }
}

impl ReplyCache {
    /// `cache_folder` is the folder that holds all of skilltop's caches.
    pub fn new(cache_folder: &Path, model: &ReviewModel) -> Self {
        Self {
            folder: cache_folder.join("reviews"),
            model_identity: model.identity(),
        }
    }

    /// The stored reply to `prompt`. A file that cannot be read counts as missing.
    pub fn read(&self, prompt: &str) -> Option<String> {
        let bytes = text::read_file(&self.path(prompt), MAX_FILE_BYTES).ok()?;
        let stored: StoredReply = serde_json::from_slice(&bytes).ok()?;
        (stored.version == FORMAT_VERSION).then_some(stored.reply)
    }

    /// Stores a reply, with secrets masked. A failure is ignored, because it only makes the next
    /// review ask again.
    pub fn write(&self, prompt: &str, reply: &str) {
        let stored = StoredReply {
            version: FORMAT_VERSION,
            reply: text::mask(reply).into_owned(),
        };
        if let Ok(bytes) = serde_json::to_vec(&stored) {
            write_private(&self.path(prompt), &bytes).ok();
        }
    }

    fn path(&self, prompt: &str) -> PathBuf {
        let key = text::fingerprint([self.model_identity.as_str(), prompt]);
        self.folder.join(format!("{key}.json"))
    }
}
