//! Reads files in ways that can neither hang nor exhaust memory.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::Path;

/// One mebibyte, in bytes.
pub const MIB: u64 = 1024 * 1024;

/// Why a file was not read. Each message is written to follow the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("does not exist")]
    NotFound,
    #[error("is not a regular file (a folder, FIFO, socket or device), so it is never read")]
    NotAFile,
    #[error("is {size} bytes, over the limit of {} MiB", limit / MIB)]
    TooLarge { size: u64, limit: u64 },
    /// Holds the system's own words, because an `io::Error` can be neither cloned nor compared.
    #[error("cannot be read: {0}")]
    Failed(String),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::NotFound,
            _ => Self::Failed(error.to_string()),
        }
    }
}

/// The whole of a regular file of at most `limit` bytes.
pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    let metadata = fs::metadata(path)?;
    if metadata.is_file() && metadata.len() > limit {
        return Err(ReadError::TooLarge {
            size: metadata.len(),
            limit,
        });
    }
    read_start(path, &metadata, limit)
}

/// At most `limit` bytes from the start of a regular file.
pub fn read_start(path: &Path, metadata: &Metadata, limit: u64) -> Result<Vec<u8>, ReadError> {
    if !metadata.is_file() {
        return Err(ReadError::NotAFile);
    }
    let length = metadata.len().min(limit);
    let mut bytes = Vec::with_capacity(length as usize);
    open(path)?.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Opens a regular file, for a caller that reads it a part at a time.
pub fn open_file(path: &Path) -> Result<File, ReadError> {
    if !fs::metadata(path)?.is_file() {
        return Err(ReadError::NotAFile);
    }
    Ok(open(path)?)
}

#[cfg(unix)]
fn open(path: &Path) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;
    // The file may have been swapped for a FIFO since it was looked at.
    File::options()
        .read(true)
        .custom_flags(rustix::fs::OFlags::NONBLOCK.bits().cast_signed())
        .open(path)
}

#[cfg(not(unix))]
fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}
