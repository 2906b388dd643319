//! The identifier of a library.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::config::Environment;
use crate::skill;

/// Names a library: the skills of one origin, which the audit compares only with each other.
///
/// Reports list libraries in the order of this type.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LibraryId {
    /// A skills root, a pack or a repository. An entry that lies in none of these is a library
    /// of its own, and this is the entry's path.
    Folder(Arc<Path>),
    /// The id of an installed plugin.
    Plugin(Arc<str>),
    /// The repository that an installer copied the skills from, such as `owner/name` or a URL.
    /// It is held as a `Path` so that two addresses are compared segment by segment.
    Source(Arc<Path>),
}

impl LibraryId {
    /// The library of the skills that were installed from `address`.
    pub(super) fn source(address: &str) -> Self {
        Self::Source(Path::new(address).into())
    }

    /// The folder at the top of the library, if it is one on this machine.
    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::Folder(folder) => Some(folder),
            Self::Plugin(_) | Self::Source(_) => None,
        }
    }

    /// The library's title in a report, with a folder shortened as people write it.
    pub fn title(&self, environment: &Environment) -> String {
        match self.folder() {
            Some(folder) => environment.shorten(folder),
            None => self.to_string(),
        }
    }

    /// The part of the title after its last slash, for a narrow column.
    pub fn short_title(&self) -> String {
        skill::file_name(Path::new(&self.to_string()))
    }
}

impl fmt::Display for LibraryId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Folder(folder) => write!(formatter, "{}", folder.display()),
            Self::Plugin(id) => write!(formatter, "plugin {id}"),
            Self::Source(address) => write!(formatter, "source {}", address.display()),
        }
    }
}
