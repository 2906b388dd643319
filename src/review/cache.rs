//! Replies by model and prompt. A cached reply is verified again like a new one, so a damaged file is just a miss.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Model;
use crate::config::write_private;
use crate::text::{self, MIB};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    reply: String,
}

pub struct Cache(PathBuf);

impl Cache {
    pub fn new(folder: &Path, model: &Model, prompt: &str) -> Self {
        Self(folder.join(text::fingerprint([model.identity().as_str(), prompt]) + ".json"))
    }

    pub fn read(&self) -> Option<String> {
        let stored: Stored =
            serde_json::from_slice(&text::read_file(&self.0, 8 * MIB).ok()?).ok()?;
        (stored.version == VERSION).then_some(stored.reply)
    }

    pub fn write(&self, reply: &str) {
        // Without a cache the review is only slower next time.
        if let Ok(bytes) = serde_json::to_vec(&Stored {
            version: VERSION,
            reply: reply.to_owned(),
        }) {
            write_private(&self.0, &bytes).ok();
        }
    }
}
