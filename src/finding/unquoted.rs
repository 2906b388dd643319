//! The content that a finding is about, where its evidence does not show it.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::text;

/// How many bytes of a file are hashed at a time.
const CHUNK_SIZE: u64 = 64 * 1024;

/// What must stay the same, besides its fingerprint, for a finding to stay accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UnquotedContent {
    /// The hash of text that the evidence masks or cuts off.
    TextHash(Box<str>),
    /// Files that were not read as text, or links. Only [`Self::hash`] opens them.
    Files(Box<[PathBuf]>),
}

impl UnquotedContent {
    /// `text` must hold no secret that could be guessed, since its hash would confirm the guess.
    pub fn of_text(text: &str) -> Self {
        Self::TextHash(text::fingerprint([&*text::one_line(text)]).into())
    }

    /// A hash that is the same in every checkout. Users store it, so it must never change.
    pub fn hash(&self) -> String {
        match self {
            Self::TextHash(hash) => hash.to_string(),
            Self::Files(paths) => {
                // A file that cannot be read has an empty hash, unlike any that can.
                let hashes = paths.iter().map(|path| hash_file(path).unwrap_or_default());
                let hashes: Vec<String> = hashes.collect();
                text::fingerprint(hashes.iter().map(String::as_str))
            }
        }
    }
}

/// A link is known by its target and is not followed, since it may lead to the user's own secrets.
fn hash_file(path: &Path) -> Result<String, text::ReadError> {
    if let Ok(target) = path.read_link() {
        let target = target.to_string_lossy().replace('\\', "/");
        return Ok(text::fingerprint(["link", &target]));
    }
    Ok(hash_stream(text::open_file(path)?)?)
}

fn hash_stream(mut stream: impl Read) -> io::Result<String> {
    let mut hash = Sha256::new();
    let mut chunk = Vec::new();
    while stream.by_ref().take(CHUNK_SIZE).read_to_end(&mut chunk)? > 0 {
        hash.update(&chunk);
        chunk.clear();
    }
    Ok(hex::encode(hash.finalize()))
}
