//! Trouble with skilltop's inputs, as opposed to a defect in a skill.

use std::fmt;
use std::path::PathBuf;

use crate::text;

/// A root or configuration file that could not be read. Everything else keeps working.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub path: PathBuf,
    /// Written to follow the path: "is not valid JSON".
    pub message: String,
}

impl Problem {
    /// A parser's message may quote the file, so secrets in it are masked.
    pub fn new(path: impl Into<PathBuf>, message: impl ToString) -> Self {
        Self {
            path: path.into(),
            message: text::mask(&message.to_string()).into_owned(),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.path.display(), self.message)
    }
}
