//! The defects for which some host refuses to load a skill.

use std::sync::LazyLock;

use serde::Deserialize;

use super::frontmatter::{Frontmatter, FrontmatterFlaw};
use super::spec::{MAX_DESCRIPTION_CHARS, MAX_NAME_CHARS};
use super::storage::Storage;
use crate::text::{Decoded, Encoding, with_commas};

/// Something that can make a host refuse a skill.
///
/// `assets/hosts.toml` says what each host does about each. The catalog adds the two that depend
/// on where the file is: [`Self::FileNameCase`] and [`Self::NameMismatch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Defect {
    FileNameCase,
    NotUtf8,
    ByteOrderMark,
    NoFrontmatter,
    BadYaml,
    UnquotedValue,
    NoName,
    LongName,
    NameMismatch,
    NoDescription,
    LongDescription,
}

impl Defect {
    /// A clause that says what is wrong.
    pub fn describe(self) -> &'static str {
        match self {
            Self::FileNameCase => "the file is not named exactly SKILL.md",
            Self::NotUtf8 => "the file is not UTF-8",
            Self::ByteOrderMark => "the file starts with a byte-order mark",
            Self::NoFrontmatter => "it has no frontmatter",
            Self::BadYaml => "its frontmatter is not valid YAML",
            Self::UnquotedValue => "a frontmatter value lacks quotes",
            Self::NoName => "it has no name",
            Self::LongName => &LONG_NAME,
            Self::NameMismatch => "its name differs from its folder",
            Self::NoDescription => "it has no description",
            Self::LongDescription => &LONG_DESCRIPTION,
        }
    }

    fn of_flaw(flaw: &FrontmatterFlaw) -> Option<Self> {
        match flaw {
            FrontmatterFlaw::Missing
            | FrontmatterFlaw::Displaced(_)
            | FrontmatterFlaw::Unclosed => Some(Self::NoFrontmatter),
            FrontmatterFlaw::Unquoted { .. } => Some(Self::UnquotedValue),
            FrontmatterFlaw::NotAMap
            | FrontmatterFlaw::DuplicateKey(_)
            | FrontmatterFlaw::Invalid(_) => Some(Self::BadYaml),
            // The limit on a frontmatter's size is skilltop's own, not a host's.
            FrontmatterFlaw::TooLarge => None,
        }
    }
}

static LONG_NAME: LazyLock<String> =
    LazyLock::new(|| format!("its name is over {MAX_NAME_CHARS} characters"));
static LONG_DESCRIPTION: LazyLock<String> = LazyLock::new(|| {
    let limit = with_commas(MAX_DESCRIPTION_CHARS);
    format!("its description is over {limit} characters")
});

/// The defects of a file's content, sorted and each once. `description` is as it is shown.
pub(super) fn find_defects(
    decoded: &Decoded,
    frontmatter: &Frontmatter,
    description: &str,
) -> Vec<Defect> {
    // Its frontmatter may be sound. It only cannot be seen between the NULs.
    if Storage::of(decoded).is_unmarked_utf16 {
        return vec![Defect::NotUtf8];
    }
    let flaws = frontmatter.flaws.iter();
    let mut defects: Vec<_> = flaws.filter_map(Defect::of_flaw).collect();
    let is_utf8 = decoded.encoding == Encoding::Utf8;
    if !is_utf8 || decoded.invalid_at.is_some() {
        defects.push(Defect::NotUtf8);
    }
    if is_utf8 && decoded.has_bom {
        defects.push(Defect::ByteOrderMark);
    }
    match frontmatter.text("name") {
        None => defects.push(Defect::NoName),
        Some(name) if name.chars().count() > MAX_NAME_CHARS => defects.push(Defect::LongName),
        Some(_) => {}
    }
    if frontmatter.text("description").is_none() {
        defects.push(Defect::NoDescription);
    }
    if description.chars().count() > MAX_DESCRIPTION_CHARS {
        defects.push(Defect::LongDescription);
    }
    defects.sort();
    defects.dedup();
    defects
}
