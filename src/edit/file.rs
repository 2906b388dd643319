//! A file as it was opened, and how changed text is written back in the same form.

use std::fs::{self, Permissions};
use std::path::{Path, PathBuf};

use super::buffer::{EditBuffer, SaveEncoding};
use super::line_endings::LineEndings;
use super::location::{Displacement, Location, rename_candidates};
use crate::config::{WriteError, real_path, replace_file};
use crate::text::{self, Decoded, Encoding, MIB, ReadError, TextForm};

/// The largest file that is opened, and therefore the largest that is saved.
const SIZE_LIMIT: u64 = 16 * MIB;

/// What a file held when it was last read or saved.
#[derive(Clone, Debug)]
pub struct TextFile {
    pub location: Location,
    bytes: Vec<u8>,
    decoded: Decoded,
    endings: LineEndings,
    /// Kept in case the file is deleted while it is open.
    permissions: Option<Permissions>,
}

/// Why a file must not be edited: a save would damage what the user did not touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadOnlyReason {
    #[error("it holds binary data, or UTF-16 without a byte-order mark")]
    NulBytes,
    #[error("it has bytes that are not valid text in UTF-8, which saving would replace")]
    InvalidUtf8,
    #[error("it has bytes that are not valid text in UTF-16, which saving would replace")]
    InvalidUtf16,
}

/// Where a save goes.
#[derive(Clone, Debug)]
pub enum SaveTarget {
    /// To the file that was opened, if it is plain where that is.
    OwnFile,
    /// To a path that the user chose. Its folders are made if they are missing.
    Path(PathBuf),
    /// Over this version of the file, which someone else wrote.
    Over(Box<TextFile>),
}

/// Why a buffer was not saved.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// Holds the file as it is now.
    #[error("someone else changed the file")]
    Conflict(Box<TextFile>),
    #[error("the file is not where it was")]
    Displaced(Displacement),
    #[error("a link has taken the place of the file or its folder")]
    LinkInTheWay,
    #[error(transparent)]
    NotEditable(ReadOnlyReason),
    #[error("the text is over {} MiB, so it could not be opened again", SIZE_LIMIT / MIB)]
    TooLarge,
    #[error(transparent)]
    Failed(#[from] WriteError),
}

impl TextFile {
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        Self::read(Location::new(real_path(path)?, path))
    }

    /// An empty file that stands for one that is gone, so that its draft can still be opened.
    pub fn absent(path: &Path) -> Self {
        Self::from_bytes(Location::new(path.to_owned(), path), Vec::new())
    }

    /// The file that was opened at `location` as it is now, if it is plain where it is.
    pub fn reread(location: &Location) -> Option<Self> {
        Self::read(location.moved_to(location.find().ok()?)).ok()
    }

    fn read(location: Location) -> Result<Self, ReadError> {
        let bytes = text::read_file(&location.path, SIZE_LIMIT)?;
        Ok(Self::from_bytes(location, bytes))
    }

    fn from_bytes(location: Location, bytes: Vec<u8>) -> Self {
        let metadata = fs::metadata(&location.path).ok();
        Self {
            location,
            decoded: text::decode(&bytes),
            endings: LineEndings::of(&bytes),
            permissions: metadata.map(|metadata| metadata.permissions()),
            bytes,
        }
    }

    /// Notes that the file is installed as `route`, so that a save asks if that leads elsewhere.
    pub fn set_route(&mut self, route: &Path) {
        self.location = Location::new(self.path().to_owned(), route);
    }

    /// Its path with links resolved.
    pub fn path(&self) -> &Path {
        &self.location.path
    }

    /// Whether there was no such file when it was opened.
    pub fn is_absent(&self) -> bool {
        self.permissions.is_none()
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its size in bytes.
    pub fn size(&self) -> u64 {
        self.bytes.len() as u64
    }

    /// Whether its permissions forbade writing it when it was read.
    pub fn is_write_protected(&self) -> bool {
        self.permissions.as_ref().is_some_and(Permissions::readonly)
    }

    /// A buffer with the file's text and no changes.
    pub fn to_buffer(&self) -> EditBuffer {
        EditBuffer::new(&self.decoded.text)
    }

    /// A buffer whose save gives the file the text and the form of its `old_bytes`.
    pub fn buffer_to_restore(&self, old_bytes: &[u8]) -> EditBuffer {
        let mut buffer = EditBuffer::new(text::decode(old_bytes).text);
        if self.read_only_reason().is_some() || self.bytes_after_save(&buffer) != old_bytes {
            buffer.encoding = SaveEncoding::OfOldVersion(TextForm::of(old_bytes));
        }
        buffer
    }

    /// Whether `buffer` has no changes to save.
    pub fn matches(&self, buffer: &EditBuffer) -> bool {
        buffer.text == self.decoded.text && buffer.encoding == SaveEncoding::Original
    }

    /// Whether the two hold the same bytes.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }

    /// A short digest of the file's text.
    pub fn fingerprint(&self) -> String {
        text::fingerprint([self.decoded.text.as_str()])
    }

    /// A file can be edited only if saving it unchanged would give exactly its bytes back.
    pub fn read_only_reason(&self) -> Option<ReadOnlyReason> {
        if text::is_binary(&self.bytes) {
            return Some(ReadOnlyReason::NulBytes);
        }
        if self.bytes_after_save(&self.to_buffer()) == self.bytes {
            return None;
        }
        match self.decoded.encoding {
            Encoding::Utf8 => Some(ReadOnlyReason::InvalidUtf8),
            Encoding::Utf16Le | Encoding::Utf16Be => Some(ReadOnlyReason::InvalidUtf16),
        }
    }

    /// What an audit would read if `buffer` were saved.
    pub fn decoded_after_save(&self, buffer: &EditBuffer) -> Decoded {
        let (encoding, has_bom) = self.encoding_and_bom(buffer);
        let mut decoded = Decoded {
            text: buffer.text.clone(),
            encoding,
            has_bom,
            invalid_at: None,
        };
        if self.decoded.invalid_at.is_some() {
            decoded.invalid_at = buffer.text.find(char::REPLACEMENT_CHARACTER);
        }
        decoded
    }

    /// Writes `buffer`, unless `target` holds something that the user has not seen. Returns the
    /// file as saved.
    pub fn save_buffer(&self, buffer: &EditBuffer, target: &SaveTarget) -> Result<Self, SaveError> {
        // A buffer that is saved in another form keeps nothing of the file's bytes anyway.
        if buffer.encoding == SaveEncoding::Original
            && let Some(reason) = self.read_only_reason()
        {
            return Err(SaveError::NotEditable(reason));
        }
        match target {
            SaveTarget::OwnFile => self.write_own(self.bytes_after_save(buffer)),
            SaveTarget::Path(path) => self.write_at(path, self.bytes_after_save(buffer)),
            SaveTarget::Over(theirs) => {
                // Bytes that are not text have no encoding or line endings to keep.
                let is_text = theirs.read_only_reason().is_none();
                let form = if is_text { theirs } else { self };
                theirs.write_own(form.bytes_after_save(buffer))
            }
        }
    }

    fn write_own(&self, bytes: Vec<u8>) -> Result<Self, SaveError> {
        let path = self.find().map_err(SaveError::Displaced)?;
        self.check_replacement(&path, &bytes)?;
        replace_file(&path, &bytes, self.permissions.as_ref())?;
        Ok(Self::from_bytes(self.location.moved_to(path), bytes))
    }

    fn write_at(&self, path: &Path, bytes: Vec<u8>) -> Result<Self, SaveError> {
        self.check_replacement(path, &bytes)?;
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(WriteError::Io)?;
        }
        replace_file(path, &bytes, self.permissions.as_ref())?;
        let path = real_path(path).map_err(WriteError::Io)?;
        Ok(Self::from_bytes(self.location.moved_to(path), bytes))
    }

    /// Where a save belongs. A file that was merely deleted from its folder is put back.
    fn find(&self) -> Result<PathBuf, Displacement> {
        match self.location.find() {
            Err(Displacement::Gone) => match self.find_lookalike() {
                Some(lookalike) => Err(Displacement::Moved(lookalike)),
                None if self.location.is_vacant() => Ok(self.path().to_owned()),
                None => Err(Displacement::Gone),
            },
            outcome => outcome,
        }
    }

    fn find_lookalike(&self) -> Option<PathBuf> {
        let identity = self.location.identity?;
        find_renamed(self.path(), &self.fingerprint(), |path| {
            identity.may_have_moved(self.path(), path)
        })
    }

    /// Fails unless `bytes` can take the place of what is at `path` without any loss.
    fn check_replacement(&self, path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
        if bytes.len() as u64 > SIZE_LIMIT {
            return Err(SaveError::TooLarge);
        }
        let is_broken_link = |path: &Path| path.is_symlink() && !path.exists();
        if path.is_symlink() || path.ancestors().any(is_broken_link) {
            return Err(SaveError::LinkInTheWay);
        }
        match Self::read(self.location.moved_to(path.to_owned())) {
            Ok(on_disk) if !on_disk.is_same_as(self) => Err(SaveError::Conflict(Box::new(on_disk))),
            Ok(_) | Err(ReadError::NotFound) => Ok(()),
            Err(error) => Err(WriteError::Unreadable(error).into()),
        }
    }

    /// The bytes that a save of `buffer` writes.
    pub fn bytes_after_save(&self, buffer: &EditBuffer) -> Vec<u8> {
        let text = match buffer.encoding {
            SaveEncoding::OfOldVersion(form) => buffer.text.replace('\n', form.line_ending),
            SaveEncoding::Original | SaveEncoding::PlainUtf8 => {
                self.endings.restore(&self.decoded.text, &buffer.text)
            }
        };
        let (encoding, has_bom) = self.encoding_and_bom(buffer);
        text::encode(text, encoding, has_bom)
    }

    fn encoding_and_bom(&self, buffer: &EditBuffer) -> (Encoding, bool) {
        match buffer.encoding {
            SaveEncoding::Original => (self.decoded.encoding, self.decoded.has_bom),
            SaveEncoding::PlainUtf8 => (Encoding::Utf8, false),
            SaveEncoding::OfOldVersion(form) => (form.encoding, form.has_bom),
        }
    }
}

/// The file that `missing` seems to have been renamed to: the only one with its `fingerprint` among
/// those to which it `may_have_moved`.
pub(super) fn find_renamed(
    missing: &Path,
    fingerprint: &str,
    may_have_moved: impl Fn(&Path) -> bool,
) -> Option<PathBuf> {
    let mut lookalikes = rename_candidates(missing);
    lookalikes.retain(|path| may_have_moved(path));
    lookalikes.retain(|path| {
        TextFile::open(path).is_ok_and(|file| file.size() > 0 && file.fingerprint() == fingerprint)
    });
    if lookalikes.len() > 1 {
        return None;
    }
    lookalikes.pop()
}
