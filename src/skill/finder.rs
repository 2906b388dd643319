//! Recognises the files that macOS leaves in folders: `.DS_Store`, and the `._NAME` that holds the
//! attributes of NAME on a foreign disk or in an archive.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use super::storage::TEXT_LIMIT;
use crate::text;

const DS_STORE_SIGNATURE: &[u8] = b"\0\0\0\x01Bud1";
const APPLE_DOUBLE_SIGNATURE: &[u8] = b"\0\x05\x16\x07";

/// Whether `path` is one of the Finder's files. Anything can be given such a name, so it must also
/// be empty or start as they do, and be small enough for the security sweep to read.
pub fn is_finder_file(path: &Path) -> bool {
    let Some(signature) = path.file_name().and_then(signature_for) else {
        return false;
    };
    let Ok(metadata) = fs::symlink_metadata(path) else {
        return false;
    };
    let start = text::read_start(path, &metadata, signature.len() as u64);
    metadata.len() <= TEXT_LIMIT && start.is_ok_and(|start| start.is_empty() || start == signature)
}

fn signature_for(name: &OsStr) -> Option<&'static [u8]> {
    if name == ".DS_Store" {
        Some(DS_STORE_SIGNATURE)
    } else if name.as_encoded_bytes().starts_with(b"._") {
        Some(APPLE_DOUBLE_SIGNATURE)
    } else {
        None
    }
}
