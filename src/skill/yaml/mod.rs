//! Parses YAML into a small tree in which every node knows where it was written.
//!
//! The parser's API changes often, so only `builder` knows it.

mod builder;
mod error;
mod open_values;
mod tree;

pub use builder::parse;
pub use error::YamlError;
pub use open_values::{indent_open_values, unindented_continuation};
pub(super) use tree::duplicate_keys;
pub use tree::{YamlField, YamlNode, YamlTree, YamlValue, find_field};
