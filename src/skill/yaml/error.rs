//! Why YAML was not parsed, and the limits that guard against hostile YAML.

use crate::text::with_commas;

/// How deeply lists and maps may nest. Code that walks a tree can therefore recurse.
pub(super) const MAX_DEPTH: usize = 32;
/// How many nodes aliases may copy. A few lines of them could otherwise fill all memory.
pub(super) const MAX_ALIASED_NODES: usize = 1000;

/// Why YAML was not parsed. Each `offset` is where in the file the parser gave up.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum YamlError {
    #[error("{message}")]
    Syntax { offset: usize, message: String },
    #[error("it is nested deeper than the limit of {MAX_DEPTH} levels")]
    TooDeep { offset: usize },
    #[error(
        "its aliases expand past the limit of {} nodes",
        with_commas(MAX_ALIASED_NODES)
    )]
    TooManyAliases { offset: usize },
}

impl YamlError {
    /// Where in the file the parser gave up.
    pub fn offset(&self) -> usize {
        match self {
            Self::Syntax { offset, .. }
            | Self::TooDeep { offset }
            | Self::TooManyAliases { offset } => *offset,
        }
    }

    /// Whether the text is not YAML, as opposed to being past one of the limits.
    pub fn is_syntax(&self) -> bool {
        matches!(self, Self::Syntax { .. })
    }
}
