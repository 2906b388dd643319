//! The little that the catalog keeps of each file. It is cheap to make: no Markdown is parsed.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use super::body_format::BodyFormat;
use super::conventions::ConventionSigns;
use super::defect::{Defect, find_defects};
use super::frontmatter::Frontmatter;
use super::head::FileHead;
use super::storage::TEXT_LIMIT;
use crate::text::{self, Decoded, ReadError};

/// How much is read of a file that is too large. It is enough for the largest frontmatter.
const OVERSIZED_FILE_BYTES: u64 = 128 * 1024;
/// How much of a name is kept.
const KEPT_NAME_CHARS: usize = 200;
/// How much of a body is its opening.
const OPENING_CHARS: usize = 500;
/// The keys under `metadata` in which `gh skill` records a source, the most telling first.
const GH_SOURCE_KEYS: [&str; 3] = ["github-repo", "local-path", "github-owner"];

/// What lists, searches and cards need to know of a skill. Secrets in its values are masked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// The name in the frontmatter, which may differ from the folder's.
    pub name: Option<String>,
    /// For a broken or unreadable entry, which has none, this says what is wrong.
    pub description: Arc<str>,
    pub format: BodyFormat,
    /// The hint for its arguments, or else their names.
    pub arguments: Option<String>,
    pub model: Option<String>,
    pub version: Option<String>,
    /// The source that `gh skill` recorded.
    pub gh_source: Option<String>,
    pub generated_by_gstack: bool,
    /// Whether only the user can start it, and the model cannot.
    pub user_only: bool,
    /// Whether only the model can start it, and the user cannot.
    pub model_only: bool,
    /// The length of `when_to_use`, which Claude Code lists after the description.
    pub when_to_use_chars: usize,
    /// The length of the body. For a file that is too large to read, this is its size in bytes.
    pub body_chars: usize,
    pub defects: Vec<Defect>,
    pub conventions: ConventionSigns,
    pub modified: Option<SystemTime>,
    /// Why the file could not be read, if it could not.
    pub unreadable: Option<ReadError>,
    /// The text and the parse that all this came from. It is not masked.
    pub head: FileHead,
}

impl Summary {
    /// Summarises the file at `path`. If it cannot be read, the description says why.
    pub fn read(path: &Path) -> Self {
        Self::try_read(path).unwrap_or_else(|error| Self {
            description: format!("The file {error}").into(),
            unreadable: Some(error),
            ..Self::default()
        })
    }

    fn try_read(path: &Path) -> Result<Self, ReadError> {
        let metadata = fs::metadata(path)?;
        let mut summary = if metadata.len() > TEXT_LIMIT {
            let start = text::read_start(path, &metadata, OVERSIZED_FILE_BYTES)?;
            Self::of_oversized(&start, metadata.len())
        } else {
            let bytes = text::read_start(path, &metadata, TEXT_LIMIT)?;
            let decoded = text::decode(&bytes);
            let mut summary = Self::of(&decoded);
            if text::has_cr_endings(&bytes) {
                summary.head.restore_carriage_returns(&decoded.text);
            }
            summary
        };
        summary.modified = metadata.modified().ok();
        Ok(summary)
    }

    /// A file that is too large still gives its name and description, from its first bytes.
    fn of_oversized(start: &[u8], size: u64) -> Self {
        let mut decoded = text::decode(start);
        // The cut may have split a character, which is no fault of the file.
        decoded.invalid_at = None;
        Self {
            body_chars: size as usize,
            ..Self::of(&decoded)
        }
    }

    /// A summary for something that has no file of its own.
    pub fn described(description: impl Into<String>) -> Self {
        Self {
            description: for_display(&description.into()).into(),
            ..Self::default()
        }
    }

    /// Summarises the text of a file.
    pub fn of(decoded: &Decoded) -> Self {
        let source = &decoded.text;
        let frontmatter = Frontmatter::parse(source);
        let body = source[frontmatter.body_start..].trim();
        let description = frontmatter.as_written("description", source);
        let description = description.map(for_display).unwrap_or_default();
        let arguments = frontmatter
            .as_written("argument-hint", source)
            .or(frontmatter.as_written("arguments", source));
        let version = frontmatter
            .metadata("version")
            .or(frontmatter.text("version"));
        let gh_source = GH_SOURCE_KEYS
            .iter()
            .find_map(|key| frontmatter.metadata(key));
        let when_to_use = frontmatter.text("when_to_use").unwrap_or_default();
        Self {
            name: frontmatter.text("name").map(name_for_display),
            format: BodyFormat::of(body),
            arguments: arguments.map(for_display),
            model: frontmatter.text("model").map(for_display),
            version: version.map(for_display),
            gh_source: gh_source.map(for_display),
            generated_by_gstack: is_generated_by_gstack(&description, body),
            user_only: frontmatter.flag("disable-model-invocation") == Some(true),
            model_only: frontmatter.flag("user-invocable") == Some(false),
            when_to_use_chars: when_to_use.chars().count(),
            body_chars: body.chars().count(),
            defects: find_defects(decoded, &frontmatter, &description),
            conventions: ConventionSigns::of(&frontmatter, body),
            description: description.into(),
            modified: None,
            unreadable: None,
            head: FileHead::new(decoded, Arc::new(frontmatter)),
        }
    }
}

/// The start of the body of the file at `path`, unmasked, or nothing if it cannot be read.
pub fn read_opening(path: &Path) -> String {
    let read = |metadata| text::read_start(path, &metadata, OVERSIZED_FILE_BYTES).ok();
    let bytes = fs::metadata(path).ok().and_then(read).unwrap_or_default();
    let source = text::decode(&bytes).text;
    let body = source[Frontmatter::parse(&source).body_start..].trim();
    text::composed(text::first_chars(body, OPENING_CHARS)).into_owned()
}

/// A value with its accents composed and its secrets masked.
fn for_display(value: &str) -> String {
    text::mask(&text::composed(value)).into_owned()
}

fn name_for_display(name: &str) -> String {
    text::first_chars(&for_display(name), KEPT_NAME_CHARS).to_owned()
}

/// gstack signs the description of a skill that it generates, or puts a notice atop the body.
fn is_generated_by_gstack(description: &str, body: &str) -> bool {
    const NOTICE: &str = "<!-- AUTO-GENERATED from SKILL.md.tmpl";
    const NOTICE_WITHIN_CHARS: usize = 200;
    description.ends_with("(gstack)")
        || text::first_chars(body, NOTICE_WITHIN_CHARS).contains(NOTICE)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOUND: &str = "---\nname: kettle\ndescription: Boils.\n---\n";

    fn defects(bytes: impl AsRef<[u8]>) -> Vec<Defect> {
        Summary::of(&text::decode(bytes.as_ref())).defects
    }

    fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    }

    #[test]
    fn utf16_is_one_defect_with_or_without_its_mark() {
        for text in [SOUND, &format!("\u{feff}{SOUND}")] {
            assert_eq!(defects(utf16(text, u16::to_le_bytes)), [Defect::NotUtf8]);
            assert_eq!(defects(utf16(text, u16::to_be_bytes)), [Defect::NotUtf8]);
        }
    }

    #[test]
    fn a_stray_nul_is_not_taken_for_utf16() {
        assert_eq!(defects(format!("{SOUND}a\0b\0")), []);
    }

    #[test]
    fn a_file_without_frontmatter_also_lacks_its_keys() {
        let expected = [Defect::NoFrontmatter, Defect::NoName, Defect::NoDescription];
        assert_eq!(defects("# Kettle\n"), expected);
    }

    #[test]
    fn lengths_are_counted_in_characters_and_may_reach_the_limit() {
        let with_lengths = |name: usize, description: usize| {
            let (name, description) = ("é".repeat(name), "é".repeat(description));
            defects(format!(
                "---\nname: {name}\ndescription: {description}\n---\n"
            ))
        };
        assert_eq!(with_lengths(64, 1024), []);
        assert_eq!(
            with_lengths(65, 1025),
            [Defect::LongName, Defect::LongDescription]
        );
    }
}
