//! Keeps code compiling that still treats a host's id as a string.

use super::id::HostId;

// SHIM: use `HostId::as_str`.
impl std::ops::Deref for HostId {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

// SHIM: use `HostId::as_str`.
impl PartialEq<String> for HostId {
    fn eq(&self, other: &String) -> bool {
        self.as_str() == other
    }
}
