//! Opens, changes and saves real files.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::buffer::{EditBuffer, SaveEncoding};
use super::draft::Draft;
use super::file::{ReadOnlyReason, SaveError, SaveTarget, TextFile};

/// A file that is alone in a scratch folder.
struct ScratchFile {
    path: PathBuf,
    folder: TempDir,
}

impl ScratchFile {
    fn holding(bytes: &[u8]) -> Self {
        Self::in_folder(tempfile::tempdir().unwrap(), bytes)
    }

    fn in_folder(folder: TempDir, bytes: &[u8]) -> Self {
        let path = folder.path().join("SKILL.md");
        fs::write(&path, bytes).unwrap();
        Self { path, folder }
    }

    fn open(&self) -> TextFile {
        TextFile::open(&self.path).unwrap()
    }

    fn bytes(&self) -> Vec<u8> {
        fs::read(&self.path).unwrap()
    }

    fn files_in_folder(&self) -> usize {
        fs::read_dir(self.folder.path()).unwrap().count()
    }
}

/// What a file of these `bytes` holds after `old` is replaced with `new` and saved.
fn after_replacing(bytes: &[u8], old: &str, new: &str) -> Vec<u8> {
    let scratch = ScratchFile::holding(bytes);
    let file = scratch.open();
    assert_eq!(file.read_only_reason(), None);
    let edited = EditBuffer::new(file.to_buffer().text.replace(old, new));
    file.save_buffer(&edited, &SaveTarget::OwnFile).unwrap();
    scratch.bytes()
}

fn read_only_reason(bytes: &[u8]) -> ReadOnlyReason {
    let file = ScratchFile::holding(bytes).open();
    file.read_only_reason().expect("the file can be edited")
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn a_byte_order_mark_and_mixed_line_endings_are_kept() {
    let saved = after_replacing(b"\xEF\xBB\xBFa\r\n\tb\nc\r\nd", "b", "x");
    assert_eq!(saved, b"\xEF\xBB\xBFa\r\n\tx\nc\r\nd");
}

#[test]
fn a_new_line_takes_the_commonest_ending() {
    let saved = after_replacing(b"a\r\nb\nc\r\n", "a", "new\na");
    assert_eq!(saved, b"new\r\na\r\nb\nc\r\n");
}

#[test]
fn lone_carriage_returns_are_kept() {
    assert_eq!(after_replacing(b"a\rb\r", "a", "x"), b"x\rb\r");
}

#[test]
fn utf16_with_a_mark_is_saved_as_it_was() {
    for byte_order in [u16::to_le_bytes, u16::to_be_bytes] {
        let before = utf16("\u{feff}café\r\n🫖 cold\r\n", byte_order);
        let after = utf16("\u{feff}café\r\n🫖 hot\r\n", byte_order);
        assert_eq!(after_replacing(&before, "cold", "hot"), after);
    }
}

#[test]
fn utf16_without_a_mark_is_read_only() {
    for byte_order in [u16::to_le_bytes, u16::to_be_bytes] {
        let reason = read_only_reason(&utf16("---\nname: kettle\n---\n", byte_order));
        assert_eq!(
            reason.to_string(),
            "it holds binary data, or UTF-16 without a byte-order mark"
        );
    }
}

#[test]
fn latin1_is_read_only() {
    assert_eq!(
        read_only_reason(b"caf\xE9\n").to_string(),
        "it has bytes that are not valid text in UTF-8, which saving would replace"
    );
}

#[test]
fn utf16_with_half_a_character_is_read_only() {
    let lone_surrogate = b"\xFF\xFEa\0\x00\xD8\n\0";
    assert_eq!(
        read_only_reason(lone_surrogate),
        ReadOnlyReason::InvalidUtf16
    );
}

#[test]
fn the_encoding_changes_when_the_user_asks() {
    let scratch = ScratchFile::holding(&utf16("\u{feff}é\r\n", u16::to_le_bytes));
    let file = scratch.open();
    let mut buffer = file.to_buffer();
    buffer.encoding = SaveEncoding::PlainUtf8;

    assert!(!file.matches(&buffer));
    file.save_buffer(&buffer, &SaveTarget::OwnFile).unwrap();
    assert_eq!(scratch.bytes(), "é\r\n".as_bytes());
}

#[test]
fn a_draft_stores_the_chosen_encoding_as_a_flag() {
    let stored = r#"{"version":1,"path":"/a","base":"00","text":"Kept.","plain_utf8":true}"#;
    let draft: Draft = serde_json::from_str(stored).unwrap();

    assert_eq!(draft.to_buffer().encoding, SaveEncoding::PlainUtf8);
    assert_eq!(serde_json::to_string(&draft).unwrap(), stored);
}

#[test]
fn someone_elses_change_is_not_overwritten() {
    let scratch = ScratchFile::holding(b"old\n");
    let file = scratch.open();
    fs::write(&scratch.path, "theirs\n").unwrap();

    let Err(SaveError::Conflict(theirs)) =
        file.save_buffer(&EditBuffer::new("mine\n"), &SaveTarget::OwnFile)
    else {
        panic!("the conflict went unnoticed");
    };
    assert_eq!(theirs.to_buffer().text, "theirs\n");
    assert_eq!(scratch.bytes(), b"theirs\n");
    assert_eq!(scratch.files_in_folder(), 1);
}

#[test]
fn a_file_that_is_not_text_is_never_saved() {
    let scratch = ScratchFile::holding(b"caf\xE9\n");
    let file = scratch.open();

    let outcome = file.save_buffer(&file.to_buffer(), &SaveTarget::OwnFile);

    assert!(matches!(outcome, Err(SaveError::NotEditable(_))));
    assert_eq!(scratch.bytes(), b"caf\xE9\n");
}

#[test]
fn a_change_that_is_not_text_can_be_overwritten() {
    let scratch = ScratchFile::holding(b"old\r\n");
    let file = scratch.open();
    fs::write(&scratch.path, b"\0\xE9").unwrap();

    let target = SaveTarget::Over(Box::new(scratch.open()));
    file.save_buffer(&EditBuffer::new("mine\n"), &target)
        .unwrap();

    assert_eq!(scratch.bytes(), b"mine\r\n");
}

#[test]
fn text_too_long_to_open_again_is_not_saved() {
    let scratch = ScratchFile::holding(b"old\n");
    let buffer = EditBuffer::new("x".repeat(16 * 1024 * 1024 + 1));

    let outcome = scratch.open().save_buffer(&buffer, &SaveTarget::OwnFile);

    assert!(matches!(outcome, Err(SaveError::TooLarge)));
    assert_eq!(scratch.bytes(), b"old\n");
}

#[cfg(unix)]
mod unix {
    use std::env;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;
    use crate::config::WriteError;

    const UNUSUAL_MODE: u32 = 0o754;
    const ATTRIBUTE: &str = "user.tag";

    impl ScratchFile {
        fn mode(&self) -> u32 {
            fs::metadata(&self.path).unwrap().permissions().mode() & 0o777
        }

        fn set_mode(&self, mode: u32) {
            fs::set_permissions(&self.path, fs::Permissions::from_mode(mode)).unwrap();
        }
    }

    /// A file with an extended attribute. Not every file system takes one, so several are tried.
    fn file_with_attribute(value: &[u8]) -> ScratchFile {
        let build_folder = env::current_exe().unwrap().with_file_name("");
        let places = [
            env::temp_dir(),
            build_folder,
            "/var/tmp".into(),
            "/dev/shm".into(),
        ];
        for place in &places {
            let Ok(folder) = tempfile::tempdir_in(place) else {
                continue;
            };
            let scratch = ScratchFile::in_folder(folder, b"old\n");
            let tagging = xattr::set(&scratch.path, ATTRIBUTE, value);
            if tagging.is_ok() {
                return scratch;
            }
        }
        panic!("none of {places:?} takes extended attributes; set TMPDIR to a folder that does");
    }

    #[test]
    fn extended_attributes_are_kept() {
        let scratch = file_with_attribute(b"red");
        scratch
            .open()
            .save_buffer(&EditBuffer::new("new\n"), &SaveTarget::OwnFile)
            .unwrap();

        assert_eq!(scratch.bytes(), b"new\n");
        let attribute = xattr::get(&scratch.path, ATTRIBUTE).unwrap();
        assert_eq!(attribute, Some(b"red".to_vec()));
    }

    #[test]
    fn a_save_goes_through_a_link_and_keeps_the_mode() {
        let scratch = ScratchFile::holding(b"old\n");
        scratch.set_mode(UNUSUAL_MODE);
        let link = scratch.path.with_file_name("link");
        symlink(&scratch.path, &link).unwrap();

        let file = TextFile::open(&link).unwrap();
        file.save_buffer(&EditBuffer::new("new\n"), &SaveTarget::OwnFile)
            .unwrap();

        assert!(link.is_symlink());
        assert_eq!(scratch.bytes(), b"new\n");
        assert_eq!(scratch.mode(), UNUSUAL_MODE);
        assert_eq!(scratch.files_in_folder(), 2);
    }

    #[test]
    fn a_hard_link_sees_the_save() {
        let scratch = ScratchFile::holding(b"longer\n");
        let twin = scratch.path.with_file_name("twin");
        fs::hard_link(&scratch.path, &twin).unwrap();

        scratch
            .open()
            .save_buffer(&EditBuffer::new("x\n"), &SaveTarget::OwnFile)
            .unwrap();

        assert_eq!(fs::read(&twin).unwrap(), b"x\n");
        assert_eq!(scratch.files_in_folder(), 2);
    }

    #[test]
    fn a_protected_file_is_not_replaced() {
        let scratch = ScratchFile::holding(b"old\n");
        scratch.set_mode(0o444);

        let outcome = scratch
            .open()
            .save_buffer(&EditBuffer::new("lost\n"), &SaveTarget::OwnFile);

        let error = outcome.unwrap_err();
        assert!(matches!(error, SaveError::Failed(WriteError::ReadOnly)));
        assert_eq!(error.to_string(), "the file is read-only");
        assert_eq!(scratch.bytes(), b"old\n");
    }

    #[test]
    fn a_deleted_file_comes_back_with_its_mode() {
        let scratch = ScratchFile::holding(b"old\n");
        scratch.set_mode(UNUSUAL_MODE);
        let file = scratch.open();
        fs::remove_file(&scratch.path).unwrap();

        file.save_buffer(&EditBuffer::new("back\n"), &SaveTarget::OwnFile)
            .unwrap();

        assert_eq!(scratch.bytes(), b"back\n");
        assert_eq!(scratch.mode(), UNUSUAL_MODE);
    }
}
