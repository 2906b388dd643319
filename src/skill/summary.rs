//! The little that the catalog keeps of each file. It is cheap to make: no Markdown is parsed.

use std::path::Path;
use std::sync::LazyLock;
use std::time::SystemTime;

use memchr::memmem::Finder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Frontmatter, FrontmatterFlaw, TEXT_LIMIT};
use crate::text::{self, Decoded, Encoding, Pattern, ReadError};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    JsonSchema,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[schemars(rename = "Format")]
pub enum BodyFormat {
    Tpmn,
    Prose,
    #[default]
    Unknown,
    Directory,
}

/// What can make a host refuse a skill.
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
    pub fn describe(self) -> &'static str {
        match self {
            Self::FileNameCase => "the file is not named exactly SKILL.md",
            Self::NotUtf8 => "the file is not UTF-8",
            Self::ByteOrderMark => "the file starts with a byte-order mark",
            Self::NoFrontmatter => "it has no frontmatter",
            Self::BadYaml => "its frontmatter is not valid YAML",
            Self::UnquotedValue => "a frontmatter value lacks quotes",
            Self::NoName => "it has no name",
            Self::LongName => "its name is over 64 characters",
            Self::NameMismatch => "its name differs from its folder",
            Self::NoDescription => "it has no description",
            Self::LongDescription => "its description is over 1,024 characters",
        }
    }
}

/// Signs of a library's house conventions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ConventionSigns {
    pub category: Option<String>,
    pub bootstrap_phase: bool,
    pub impact_report: bool,
    pub prune_log: bool,
    pub output_log: bool,
    /// How many keys it has, if they are all of [`ConventionSigns::ORDERED_KEYS`] and in that order.
    pub ordered_keys: Option<usize>,
}

impl ConventionSigns {
    pub const ORDERED_KEYS: [&str; 4] = ["name", "description", "allowed-tools", "argument-hint"];

    fn of(frontmatter: &Frontmatter, body: &str) -> Self {
        static IMPACT_REPORT: LazyLock<Finder> = LazyLock::new(|| Finder::new("# Impact Report"));
        static PRUNE_LOG: LazyLock<Finder> = LazyLock::new(|| Finder::new("# Prune Log"));
        static OUTPUT_LOG: LazyLock<Finder> = LazyLock::new(|| Finder::new("SKILL-OUTPUTS.md"));
        let holds = |needle: &Finder| needle.find(body.as_bytes()).is_some();
        let mut expected = Self::ORDERED_KEYS.iter();
        let in_order = frontmatter
            .fields
            .iter()
            .all(|field| expected.any(|key| *key == field.key));
        Self {
            category: frontmatter.metadata("category").map(str::to_owned),
            bootstrap_phase: frontmatter.field("bootstrap-phase").is_some(),
            impact_report: holds(&IMPACT_REPORT),
            prune_log: holds(&PRUNE_LOG),
            output_log: holds(&OUTPUT_LOG),
            ordered_keys: in_order.then_some(frontmatter.fields.len()),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    pub name: Option<String>,
    /// Whole, with secrets masked.
    pub description: String,
    /// The first 500 characters of the body, for search.
    pub opening: String,
    pub format: BodyFormat,
    pub arguments: Option<String>,
    pub model: Option<String>,
    pub version: Option<String>,
    /// The source that `gh skill` recorded.
    pub gh_source: Option<String>,
    pub generated_by_gstack: bool,
    pub user_only: bool,
    pub when_to_use_chars: usize,
    pub body_chars: usize,
    pub defects: Vec<Defect>,
    pub habits: ConventionSigns,
    pub modified: Option<SystemTime>,
    pub unreadable: Option<ReadError>,
}

impl Summary {
    /// A file that is too large still gives its name and description.
    pub fn read(path: &Path) -> Self {
        let read = || -> Result<Self, ReadError> {
            let metadata = std::fs::metadata(path)?;
            let too_large = metadata.len() > TEXT_LIMIT;
            let mut decoded = text::decode(&text::read_start(
                path,
                &metadata,
                if too_large { 128 * 1024 } else { TEXT_LIMIT },
            )?);
            decoded.invalid_at.take_if(|_| too_large);
            let mut summary = Self::of(&decoded);
            summary.modified = metadata.modified().ok();
            if too_large {
                summary.body_chars = metadata.len() as usize;
            }
            Ok(summary)
        };
        read().unwrap_or_else(|error| Self {
            unreadable: Some(error.clone()),
            ..Self::described(format!("The file {error}"))
        })
    }

    /// For something that has no file of its own.
    pub fn described(description: impl Into<String>) -> Self {
        Self {
            description: description.into(),
            ..Self::default()
        }
    }

    pub fn of(decoded: &Decoded) -> Self {
        let text = &decoded.text;
        let frontmatter = Frontmatter::parse(text);
        let body = text[frontmatter.body_start..].trim();
        let shown = |value: &str| text::mask(&text::composed(value)).into_owned();
        let description = frontmatter
            .as_written("description", text)
            .map(shown)
            .unwrap_or_default();
        let gh_keys = ["github-repo", "local-path", "github-owner"];
        Self {
            name: frontmatter
                .text("name")
                .map(|name| text::first_chars(&shown(name), 200).to_owned()),
            opening: text::composed(text::first_chars(body, 500)).into_owned(),
            format: format_of(body),
            arguments: frontmatter
                .as_written("argument-hint", text)
                .or(frontmatter.as_written("arguments", text))
                .map(shown),
            model: frontmatter.text("model").map(shown),
            version: frontmatter
                .metadata("version")
                .or(frontmatter.text("version"))
                .map(shown),
            gh_source: gh_keys
                .iter()
                .find_map(|key| frontmatter.metadata(key))
                .map(shown),
            generated_by_gstack: description.ends_with("(gstack)")
                || text::first_chars(body, 200).contains("<!-- AUTO-GENERATED from SKILL.md.tmpl"),
            user_only: frontmatter.flag("disable-model-invocation") == Some(true),
            when_to_use_chars: frontmatter
                .text("when_to_use")
                .map_or(0, |text| text.chars().count()),
            body_chars: body.chars().count(),
            defects: defects_of(decoded, &frontmatter, &description),
            habits: ConventionSigns::of(&frontmatter, body),
            description,
            modified: None,
            unreadable: None,
        }
    }
}

fn format_of(body: &str) -> BodyFormat {
    static HEADING: Pattern = Pattern::new(r"(?m)^ {0,3}#{1,6}[ \t]+\S|\S[ \t]*\n={3,}[ \t]*$");
    let holds = |needle| body.contains(needle);
    let has_text = || {
        body.lines()
            .any(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'))
    };
    if holds("(* ===") || holds("≜") {
        BodyFormat::Tpmn
    } else if (body.starts_with("# ") || holds("\n## ") || HEADING.is_match(body)) && has_text() {
        BodyFormat::Prose
    } else {
        BodyFormat::Unknown
    }
}

fn defects_of(decoded: &Decoded, frontmatter: &Frontmatter, description: &str) -> Vec<Defect> {
    let mut defects: Vec<_> = (frontmatter.flaws.iter())
        .filter_map(|flaw| match flaw {
            FrontmatterFlaw::Missing
            | FrontmatterFlaw::Displaced(_)
            | FrontmatterFlaw::Unclosed => Some(Defect::NoFrontmatter),
            FrontmatterFlaw::Unquoted { .. } => Some(Defect::UnquotedValue),
            FrontmatterFlaw::NotAMap
            | FrontmatterFlaw::DuplicateKey(_)
            | FrontmatterFlaw::Invalid(_) => Some(Defect::BadYaml),
            FrontmatterFlaw::TooLarge => None,
        })
        .collect();
    let name = frontmatter.text("name");
    let checks = [
        (
            Defect::NotUtf8,
            decoded.encoding != Encoding::Utf8 || decoded.invalid_at.is_some(),
        ),
        (
            Defect::ByteOrderMark,
            decoded.encoding == Encoding::Utf8 && decoded.has_bom,
        ),
        (Defect::NoName, name.is_none()),
        (
            Defect::LongName,
            name.is_some_and(|name| name.chars().count() > 64),
        ),
        (
            Defect::NoDescription,
            frontmatter.text("description").is_none(),
        ),
        (Defect::LongDescription, description.chars().count() > 1024),
    ];
    defects.extend(
        checks
            .into_iter()
            .filter_map(|(defect, present)| present.then_some(defect)),
    );
    defects.sort();
    defects.dedup();
    defects
}
