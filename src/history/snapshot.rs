//! Reads the files of a subject as they are now.

use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::installed::Installed;
use super::version::{ContentHash, FileKind, FileRecord, Files};
use crate::markdown::is_markdown;
use crate::skill::{self, BundleListing, Signature, TEXT_LIMIT};
use crate::text::{self, Pattern, ReadError};

/// The coarsest clock of a common file system. A file this young can change with no new time.
const CLOCK_TICK: Duration = Duration::from_secs(2);

/// A number that changes whenever one of the files does, and that needs none to be read. It is
/// `None` while it cannot be trusted.
pub fn stamp(installed: &Installed, listing: &BundleListing) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    (&installed.subject.name, &installed.origin).hash(&mut hasher);
    for path in &listing.files {
        if is_litter(listing, path) {
            continue;
        }
        let metadata = path.symlink_metadata().ok()?;
        let modified = metadata.modified().ok()?;
        if modified.elapsed().is_ok_and(|age| age < CLOCK_TICK) {
            return None;
        }
        (path.as_os_str(), metadata.len(), modified).hash(&mut hasher);
        // An installer may keep a file's old time, but cannot set this one.
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            (metadata.ctime(), metadata.ctime_nsec()).hash(&mut hasher);
        }
    }
    Some(hasher.finish())
}

/// Reads and hashes each file, and hands the content that is worth keeping to `keep`.
pub fn read(
    listing: &BundleListing,
    mut keep: impl FnMut(ContentHash, &[u8]) -> io::Result<()>,
) -> io::Result<Files> {
    let mut files = Files::new();
    let unentered = listing.unreadable.iter().map(|(folder, _)| folder);
    for path in listing
        .files
        .iter()
        .chain(unentered)
        .filter(|path| !is_litter(listing, path))
    {
        let name = listing.name_of(path);
        let (record, bytes) = match read_file(&name, path) {
            Ok(read) => read,
            Err(ReadError::NotFound) => continue,
            Err(_) => (record_of(FileKind::Unreadable, &[]), Vec::new()),
        };
        if record.kind.is_kept() {
            keep(record.hash, &bytes)?;
        }
        files.insert(name, record);
    }
    Ok(files)
}

/// Whether the file comes and goes as the skill is used or edited, and is no part of it.
fn is_litter(listing: &BundleListing, path: &Path) -> bool {
    static LITTER: Pattern = Pattern::new(concat!(
        r"(?:^|[/\\])(?:(?:__pycache__|\.venv|\.in_use|skilltop[/\\]history)[/\\]|\.orphaned_at$|\.skilltop-|\.#)",
        r"|(?:\.log|\.sw[op]|~)$",
    ));
    let within = path.strip_prefix(&listing.folder).unwrap_or(path);
    LITTER.is_match(&within.to_string_lossy())
}

fn read_file(name: &str, path: &Path) -> Result<(FileRecord, Vec<u8>), ReadError> {
    let metadata = path.symlink_metadata()?;
    if metadata.is_symlink() {
        let target = fs::read_link(path)?
            .to_string_lossy()
            .into_owned()
            .into_bytes();
        return Ok((record_of(FileKind::Link, &target), target));
    }
    if metadata.len() > TEXT_LIMIT {
        return Ok((record_of_huge(name, path, &metadata)?, Vec::new()));
    }
    let bytes = text::read_start(path, &metadata, TEXT_LIMIT)?;
    let record = FileRecord {
        is_executable: skill::is_executable(&metadata),
        ..record_of(kind_of(name, &bytes), &bytes)
    };
    Ok((record, bytes))
}

fn record_of(kind: FileKind, bytes: &[u8]) -> FileRecord {
    FileRecord {
        kind,
        hash: ContentHash::of(bytes),
        size: bytes.len() as u64,
        is_executable: false,
    }
}

fn record_of_huge(name: &str, path: &Path, metadata: &Metadata) -> Result<FileRecord, ReadError> {
    let mut reader = BufReader::new(text::open_file(path)?);
    let kind = match kind_of(name, reader.fill_buf()?) {
        FileKind::Text => FileKind::Huge,
        other => other,
    };
    let mut hash = Sha256::new();
    while let block @ [_, ..] = reader.fill_buf()? {
        hash.update(block);
        let length = block.len();
        reader.consume(length);
    }
    Ok(FileRecord {
        kind,
        hash: ContentHash(hash.finalize().into()),
        size: metadata.len(),
        is_executable: skill::is_executable(metadata),
    })
}

fn kind_of(name: &str, bytes: &[u8]) -> FileKind {
    if holds_credentials(name, bytes) {
        FileKind::Credentials
    } else if !skill::is_binary_file(name, bytes) {
        FileKind::Text
    } else if Signature::of(name, bytes) == Signature::Program {
        FileKind::Program
    } else {
        FileKind::Binary
    }
}

fn holds_credentials(name: &str, bytes: &[u8]) -> bool {
    static NAME: Pattern = Pattern::new(concat!(
        r"(?i)(?:^|/)(?:\.env[^/]*|\.(?:netrc|npmrc|pypirc|pgpass|git-credentials)|id_(?:rsa|dsa|ecdsa|ed25519))$",
        r"|\.(?:env|pem|key|p12|pfx)$",
        r"|(?:^|[/._-])(?:credentials?|secrets?|tokens?|cookies?|auth|api[_-]?keys?)(?:\.(?:json|ya?ml|toml|ini|txt))?$",
        r"|(?:^|/)(?:client_secret|service[_-]account)[^/]*\.json$",
    ));
    let is_text_or_code = is_markdown(name) || bytes.starts_with(b"#!");
    let is_private_key =
        bytes.starts_with(b"-----BEGIN") && memchr::memmem::find(bytes, b"PRIVATE KEY").is_some();
    !is_text_or_code && (NAME.is_match(name) || is_private_key)
}
