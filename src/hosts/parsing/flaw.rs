//! What a host's parser stumbles over.

use crate::text::with_commas;

/// Why a host refuses a file, or loses its fields. Each is displayed as a clause.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ReadFlaw {
    #[error("the file is not named exactly SKILL.md")]
    FileNameCase,
    #[error("the file is not UTF-8")]
    NotUtf8,
    #[error("the file starts with a byte-order mark")]
    ByteOrderMark,
    #[error("its lines end in a lone carriage return")]
    CarriageReturns,
    #[error("it has no frontmatter")]
    NoFrontmatter,
    #[error("its frontmatter does not open with `---` alone on the first line")]
    MisplacedOpening,
    #[error("its frontmatter is never closed by `---` alone on a line")]
    Unclosed,
    #[error("`---` inside the frontmatter ends it early")]
    EndsEarly,
    #[error("its frontmatter is not valid YAML at line {line}: {message}")]
    Yaml { line: usize, message: String },
    #[error("the key `{0}` is there twice")]
    DuplicateKey(String),
    #[error("it has no {0}")]
    Missing(&'static str),
    #[error("`{key}` is {found}, and must be {wanted}")]
    WrongType {
        key: &'static str,
        found: &'static str,
        wanted: &'static str,
    },
    #[error("its {key} is over {} characters", with_commas(*limit))]
    TooLong { key: &'static str, limit: usize },
    #[error(
        "its name must start with a letter or digit, and hold only those, blanks and `-_.:`, \
         all in ASCII"
    )]
    NameCharacters,
    #[error("`policy.products` in agents/openai.yaml leaves it out")]
    OtherProduct,
}

impl ReadFlaw {
    /// Why a host finds no frontmatter in `text`.
    pub fn of_missing_block(text: &str) -> Self {
        let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let first_line = text.split('\n').next().unwrap_or_default();
        if first_line.contains('\0') {
            Self::NotUtf8
        } else if first_line.contains('\r') {
            Self::CarriageReturns
        } else if first_line.trim_end() == "---" {
            Self::Unclosed
        } else if start.starts_with("---") || text.contains("\n---\nname:") {
            Self::MisplacedOpening
        } else {
            Self::NoFrontmatter
        }
    }
}
