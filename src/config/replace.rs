//! Replaces a file's bytes, and keeps its permissions, owner, attributes and hard links.

use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::text::ReadError;

/// How the name of a file begins while it is being written.
pub(super) const COPY_PREFIX: &str = ".skilltop-";

/// Why a file could not be written.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// It could not be checked for someone else's changes.
    #[error("the file {0}")]
    Unreadable(ReadError),
    #[error("the file is read-only")]
    ReadOnly,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Writes beside the file and then renames, so that a failure leaves the old file whole.
/// A missing file is made with `former_permissions`, or else with those of any new file. A missing
/// folder is an error.
pub fn replace_file(
    path: &Path,
    bytes: &[u8],
    former_permissions: Option<&Permissions>,
) -> Result<(), WriteError> {
    let Ok(old) = fs::metadata(path) else {
        return create_file(path, bytes, former_permissions);
    };
    check_writable(path, &old)?;
    let copy = write_copy_beside(path, bytes)?;
    if platform::has_hard_links(&File::open(path)?)? {
        // A rename would part it from its other names. The copy has shown that there is room.
        drop(copy);
        return overwrite_in_place(path, bytes);
    }
    platform::keep_owner(copy.as_file(), &old);
    platform::keep_attributes(copy.as_file(), path);
    copy.as_file().set_permissions(old.permissions())?;
    rename_over(copy, path)
}

fn create_file(
    path: &Path,
    bytes: &[u8],
    permissions: Option<&Permissions>,
) -> Result<(), WriteError> {
    let mut copy = tempfile::Builder::new()
        .prefix(COPY_PREFIX)
        .make_in(folder_of(path), |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        copy.as_file().set_permissions(permissions.clone())?;
    }
    copy.write_all(bytes)?;
    copy.as_file().sync_all()?;
    rename_over(copy, path)
}

/// A rename would succeed even on a file that the user may not write, so that is tested first.
fn check_writable(path: &Path, metadata: &Metadata) -> Result<(), WriteError> {
    if metadata.permissions().readonly() {
        return Err(WriteError::ReadOnly);
    }
    File::options().write(true).open(path)?;
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

fn write_copy_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut copy = tempfile::Builder::new()
        .prefix(COPY_PREFIX)
        .tempfile_in(folder_of(path))?;
    copy.as_file_mut().write_all(bytes)?;
    copy.as_file().sync_all()?;
    Ok(copy)
}

fn rename_over(copy: NamedTempFile, path: &Path) -> Result<(), WriteError> {
    copy.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

/// This cannot be done in one step, so after a failure the old bytes are written back.
fn overwrite_in_place(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let old = fs::read(path)?;
    if let Err(error) = write_from_start(path, bytes) {
        write_from_start(path, &old).ok();
        return Err(error.into());
    }
    Ok(())
}

/// The file is cut to length last, so that it keeps its room on the disk until then.
fn write_from_start(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

#[cfg(unix)]
mod platform {
    use std::fs::{File, Metadata};
    use std::io;
    use std::os::unix::fs::{MetadataExt, fchown};
    use std::path::Path;

    use xattr::FileExt;

    pub fn has_hard_links(file: &File) -> io::Result<bool> {
        Ok(file.metadata()?.nlink() > 1)
    }

    /// Only root may give a file away. Anyone else keeps the group if they can, and still saves.
    pub fn keep_owner(copy: &File, old: &Metadata) {
        let with_owner = fchown(copy, Some(old.uid()), Some(old.gid()));
        if with_owner.is_err() {
            fchown(copy, None, Some(old.gid())).ok();
        }
    }

    /// Copies the extended attributes: tags, security labels and access lists. One that the system
    /// will not let this user set is no reason to refuse the save.
    pub fn keep_attributes(copy: &File, old: &Path) {
        let Ok(names) = xattr::list(old) else {
            return;
        };
        for name in names {
            if let Ok(Some(value)) = xattr::get(old, &name) {
                copy.set_xattr(&name, &value).ok();
            }
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::fs::{File, Metadata};
    use std::io;
    use std::path::Path;

    pub fn has_hard_links(file: &File) -> io::Result<bool> {
        Ok(winapi_util::file::information(file)?.number_of_links() > 1)
    }

    pub fn keep_owner(_copy: &File, _old: &Metadata) {}

    pub fn keep_attributes(_copy: &File, _old: &Path) {}
}
