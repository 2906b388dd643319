//! Writes skilltop's own files: baselines, acknowledgements, drafts and cached replies.
//!
//! A file that exists is saved as the editor saves one: through links, and with its permissions,
//! owner, attributes and hard links kept.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::replace::{COPY_PREFIX, WriteError, replace_file};
use crate::text::ReadError;

/// Linux gives up after this many links too.
const MAX_LINKS: usize = 40;

/// Who may read a file that is new.
#[derive(Clone, Copy)]
enum Readers {
    OnlyUser,
    /// Those whom the umask allows.
    Usual,
}

/// Writes `path` in one step. If the file is new, only the user can read it.
pub fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write(path, bytes, Readers::OnlyUser).map_err(|error| match error {
        WriteError::Io(error) => error,
        other => io::Error::other(other),
    })
}

/// Writes `path` in one step. If the file is new, it gets the permissions of any other new file.
pub fn write_shared(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    write(path, bytes, Readers::Usual)
}

fn write(path: &Path, bytes: &[u8], readers: Readers) -> Result<(), WriteError> {
    let target = follow_links(path)?;
    match fs::metadata(&target) {
        Ok(metadata) if metadata.is_file() => replace_file(&target, bytes, None),
        Ok(_) => Err(WriteError::Unreadable(ReadError::NotAFile)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Ok(create(&target, bytes, readers)?)
        }
        Err(error) => Err(error.into()),
    }
}

/// The path that `path` leads to, which need not exist.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        let target = fs::read_link(&path)?;
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("it is a link that loops"))
}

fn create(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    builder.prefix(COPY_PREFIX);
    let mut file: NamedTempFile = match readers {
        Readers::OnlyUser => builder.tempfile_in(folder)?,
        Readers::Usual => builder.make_in(folder, |path| fs::File::create_new(path))?,
    };
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    file.persist(path)?;
    Ok(())
}
