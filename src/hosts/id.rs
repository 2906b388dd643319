//! The identifier of a host.

use std::fmt;

use serde::{Deserialize, Deserializer};

/// Names one row of `assets/hosts.toml`. Its text is the host's key in JSON output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HostId(&'static str);

impl HostId {
    /// The id of the row whose `id` is `text`. A test checks that each adapter's id has a row.
    pub(crate) const fn new(text: &'static str) -> Self {
        Self(text)
    }

    pub fn as_str(self) -> &'static str {
        self.0
    }
}

impl fmt::Display for HostId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0)
    }
}

impl<'de> Deserialize<'de> for HostId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // The table of hosts is parsed once and lives as long as the program does.
        Ok(Self(String::deserialize(deserializer)?.leak()))
    }
}
