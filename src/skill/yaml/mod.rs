//! Parses YAML into a small tree in which every node knows where it was written.
//!
//! The parser's API changes often, so only `builder` knows it.

mod builder;
mod error;
mod tree;

pub use builder::parse;
pub use error::YamlError;
pub(super) use tree::duplicate_keys;
pub use tree::{YamlField, YamlNode, YamlTree, YamlValue};
