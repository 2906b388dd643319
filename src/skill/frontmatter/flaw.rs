//! The things that can be wrong with the form of a frontmatter.

use std::ops::Range;

use crate::skill::yaml::YamlError;

/// Something wrong with the form of a frontmatter, whatever its keys mean.
#[derive(Clone, Debug, PartialEq)]
pub enum FrontmatterFlaw {
    /// The file does not open with `---`.
    Missing,
    /// This blank space comes before the opening `---`.
    Displaced(Range<usize>),
    /// There is no closing `---`.
    Unclosed,
    /// It is past the limit on its size, and only its start was read.
    TooLarge,
    /// It is valid YAML, but a list or a scalar.
    NotAMap,
    /// The key in this range repeats an earlier one.
    DuplicateKey(Range<usize>),
    /// A value is not valid YAML, and would be if it were in quotes.
    Unquoted { key: String, value: Range<usize> },
    /// The YAML is wrong in some other way.
    Invalid(YamlError),
}

impl FrontmatterFlaw {
    /// Whether a key that the author wrote may not have been read because of this flaw.
    pub(super) fn may_hide_keys(&self) -> bool {
        match self {
            Self::Missing | Self::Unclosed | Self::TooLarge | Self::NotAMap | Self::Invalid(_) => {
                true
            }
            Self::Displaced(_) | Self::DuplicateKey(_) | Self::Unquoted { .. } => false,
        }
    }
}
