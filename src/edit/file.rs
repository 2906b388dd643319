//! A file as it was opened, and how to write changed text back in the same form.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use similar::{Algorithm, capture_diff_slices_deadline};

use crate::config::real_path;
use crate::skill::TEXT_LIMIT;
use crate::text::{self, Decoded, Encoding, ReadError};

/// What is being edited.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Buffer {
    /// Lines end in `\n`, whatever the file uses.
    pub text: String,
    /// Save as UTF-8 without a byte-order mark, whatever the file was.
    pub plain_utf8: bool,
}

#[derive(Clone, Debug)]
pub struct TextFile {
    /// With links resolved, so that a save goes through them.
    pub path: PathBuf,
    bytes: Vec<u8>,
    decoded: Decoded,
    endings: Vec<&'static str>,
    /// For when the file is deleted while it is open.
    permissions: Option<fs::Permissions>,
}

#[derive(Debug)]
pub enum SaveError {
    /// Someone else changed the file; this is what it holds now.
    Conflict(Box<TextFile>),
    Failed(String),
}

impl From<io::Error> for SaveError {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl TextFile {
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let path = real_path(path)?;
        Ok(Self::holding(text::read_file(&path, TEXT_LIMIT)?, path))
    }

    fn holding(bytes: Vec<u8>, path: PathBuf) -> Self {
        Self {
            permissions: fs::metadata(&path).ok().map(|it| it.permissions()),
            path,
            decoded: text::decode(&bytes),
            endings: text::line_endings(&bytes),
            bytes,
        }
    }

    pub fn buffer(&self) -> Buffer {
        Buffer {
            text: self.decoded.text.clone(),
            plain_utf8: false,
        }
    }

    pub fn holds(&self, buffer: &Buffer) -> bool {
        buffer.text == self.decoded.text && !buffer.plain_utf8
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }

    pub fn fingerprint(&self) -> String {
        text::fingerprint([self.decoded.text.as_str()])
    }

    /// Why saving it would change bytes that the user did not touch.
    pub fn unfaithful(&self) -> Option<&'static str> {
        if text::is_binary(&self.bytes) {
            Some("it holds binary data")
        } else {
            (self.encode(&self.buffer()) != self.bytes)
                .then_some("it has bytes that are not valid text, which saving would replace")
        }
    }

    /// The buffer as an audit would read it after a save.
    pub fn decoded(&self, buffer: &Buffer) -> Decoded {
        let invalid_at = self
            .decoded
            .invalid_at
            .and_then(|_| buffer.text.find(char::REPLACEMENT_CHARACTER));
        let (encoding, has_bom) = self.form(buffer);
        Decoded {
            text: buffer.text.clone(),
            encoding,
            has_bom,
            invalid_at,
        }
    }

    fn form(&self, buffer: &Buffer) -> (Encoding, bool) {
        if buffer.plain_utf8 {
            (Encoding::Utf8, false)
        } else {
            (self.decoded.encoding, self.decoded.has_bom)
        }
    }

    pub fn encode(&self, buffer: &Buffer) -> Vec<u8> {
        let (encoding, has_bom) = self.form(buffer);
        let lines: Vec<_> = buffer.text.split('\n').collect();
        let mut text = String::from(if has_bom { "\u{feff}" } else { "" });
        for (index, (line, ending)) in lines.iter().zip(self.endings_for(&lines)).enumerate() {
            text.extend([*line, if index + 1 < lines.len() { ending } else { "" }]);
        }
        match encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }

    /// In a file of mixed endings, each line keeps its own, and a new one takes the commonest.
    fn endings_for(&self, lines: &[&str]) -> Vec<&'static str> {
        let uses = |ending: &&str| self.endings.iter().filter(|used| *used == ending).count();
        let common = ["\r", "\r\n", "\n"]
            .into_iter()
            .max_by_key(uses)
            .unwrap_or("\n");
        let mut endings = vec![common; lines.len()];
        if uses(&common) < self.endings.len() {
            let old: Vec<_> = self.decoded.text.split('\n').collect();
            let deadline = std::time::Instant::now() + std::time::Duration::from_secs(2);
            for change in
                capture_diff_slices_deadline(Algorithm::Myers, &old, lines, Some(deadline))
            {
                for (old, new) in change.old_range().zip(change.new_range()) {
                    endings[new] = self.endings.get(old).copied().unwrap_or(common);
                }
            }
        }
        endings
    }

    /// Writes the buffer unless the file has changed since it was read, and returns the file as it is now.
    pub fn save(&self, buffer: &Buffer) -> Result<Self, SaveError> {
        match Self::open(&self.path) {
            Ok(now) if !now.is_same_as(self) => return Err(SaveError::Conflict(Box::new(now))),
            Ok(_) | Err(ReadError::NotFound) => {}
            Err(error) => return Err(SaveError::Failed(format!("the file {error}"))),
        }
        let bytes = self.encode(buffer);
        replace(&self.path, &bytes, self.permissions.clone())?;
        Ok(Self::holding(bytes, self.path.clone()))
    }
}

/// Writes beside the file and renames, so that a failure leaves the old file whole.
fn replace(
    path: &Path,
    bytes: &[u8],
    when_opened: Option<fs::Permissions>,
) -> Result<(), SaveError> {
    let old = fs::metadata(path).ok();
    // A rename would succeed on a file that the user has protected.
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(SaveError::Failed("the file is read-only".into()));
    } else if old.is_some() {
        fs::File::options().write(true).open(path)?;
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut new = tempfile::Builder::new()
        .prefix(".skilltop-")
        .tempfile_in(folder)?;
    new.as_file_mut().write_all(bytes)?;
    new.as_file().sync_all()?;
    if let Some(old) = &old {
        if has_other_names(old) {
            // A rename would part it from its hard links. The copy has shown that there is room.
            let mut file = fs::File::options().write(true).open(path)?;
            file.write_all(bytes)?;
            return Ok(file
                .set_len(bytes.len() as u64)
                .and_then(|()| file.sync_all())?);
        }
        keep_owner(new.as_file(), old);
        keep_attributes(new.as_file(), path);
    }
    if let Some(permissions) = old.map(|old| old.permissions()).or(when_opened) {
        new.as_file().set_permissions(permissions)?;
    }
    new.persist(path)
        .map(drop)
        .map_err(|failure| failure.error.into())
}

#[cfg(unix)]
fn has_other_names(metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(metadata) > 1
}

#[cfg(unix)]
fn keep_owner(file: &fs::File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    // Only root may give a file away, and anyone else who can write here still wants the save.
    fchown(file, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(file, None, Some(old.gid())))
        .ok();
}

/// Tags, labels and access lists. One that the system will not let us set is no reason to refuse the save.
#[cfg(unix)]
fn keep_attributes(file: &fs::File, old: &Path) {
    for name in xattr::list(old).into_iter().flatten() {
        if let Ok(Some(value)) = xattr::get(old, &name) {
            xattr::FileExt::set_xattr(file, &name, &value).ok();
        }
    }
}

#[cfg(not(unix))]
fn keep_attributes(_: &fs::File, _: &Path) {}

#[cfg(not(unix))]
fn has_other_names(_: &fs::Metadata) -> bool {
    false
}

#[cfg(not(unix))]
fn keep_owner(_: &fs::File, _: &fs::Metadata) {}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_edit(bytes: &[u8], old: &str, new: &str) -> Vec<u8> {
        let file = TextFile::holding(bytes.to_vec(), PathBuf::new());
        assert_eq!(file.unfaithful(), None);
        file.encode(&Buffer {
            text: file.buffer().text.replace(old, new),
            plain_utf8: false,
        })
    }

    #[test]
    fn changing_a_word_changes_only_its_bytes() {
        assert_eq!(
            after_edit(b"\xEF\xBB\xBFa\r\n\tb\nc\r\nd", "b", "x"),
            b"\xEF\xBB\xBFa\r\n\tx\nc\r\nd"
        );
        assert_eq!(
            after_edit(b"a\r\nb\nc\r\n", "a", "new\na"),
            b"new\r\na\r\nb\nc\r\n"
        );
        assert_eq!(
            after_edit(b"\xFF\xFEa\0\r\0\n\0", "a", "b"),
            b"\xFF\xFEb\0\r\0\n\0"
        );
        assert_eq!(after_edit(b"a\rb\r", "a", "x"), b"x\rb\r");
    }

    #[test]
    fn bad_bytes_make_a_file_read_only() {
        assert!(
            TextFile::holding(b"caf\xE9\n".to_vec(), PathBuf::new())
                .unfaithful()
                .is_some()
        );
    }

    #[cfg(unix)]
    #[test]
    fn saving_keeps_extended_attributes() {
        let old = tempfile::NamedTempFile::new().unwrap();
        // Some file systems have none to keep.
        let kept = xattr::set(old.path(), "user.tag", b"red")
            .ok()
            .map(|()| b"red".to_vec());
        TextFile::open(old.path())
            .unwrap()
            .save(&Buffer {
                text: "new".into(),
                plain_utf8: false,
            })
            .unwrap();
        assert_eq!(xattr::get(old.path(), "user.tag").ok().flatten(), kept);
    }

    #[cfg(unix)]
    #[test]
    fn saving_keeps_links_and_mode_and_respects_others() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let [real, link, twin] = ["real", "link", "twin"].map(|name| folder.path().join(name));
        fs::write(&real, "old\n").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o754)).unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        let buffer = |text: &str| Buffer {
            text: text.into(),
            plain_utf8: false,
        };
        let file = TextFile::open(&link)
            .unwrap()
            .save(&buffer("new\n"))
            .unwrap();
        assert!(link.is_symlink());
        assert_eq!(
            fs::metadata(&real).unwrap().permissions().mode() & 0o777,
            0o754
        );

        fs::hard_link(&real, &twin).unwrap();
        let file = file.save(&buffer("x\n")).unwrap();
        assert_eq!(fs::read(&twin).unwrap(), b"x\n");

        fs::set_permissions(&real, fs::Permissions::from_mode(0o444)).unwrap();
        assert!(
            matches!(file.save(&buffer("lost\n")), Err(SaveError::Failed(why)) if why.contains("read-only"))
        );
        fs::set_permissions(&real, fs::Permissions::from_mode(0o644)).unwrap();
        fs::write(&real, "theirs\n").unwrap();
        assert!(matches!(
            file.save(&buffer("mine\n")),
            Err(SaveError::Conflict(_))
        ));
        assert_eq!(fs::read(&real).unwrap(), b"theirs\n");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
        fs::remove_dir_all(folder.path()).unwrap();
        file.save(&buffer("back\n")).unwrap();
        assert_eq!(
            fs::metadata(&real).unwrap().permissions().mode() & 0o777,
            0o754
        );
    }
}
