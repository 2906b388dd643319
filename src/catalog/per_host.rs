//! Room in a catalog for what is worked out about each host, once and only if it is asked for.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use crate::hosts::{Host, HostId, hosts};

/// One value for each host, which is made on first use.
#[derive(Debug)]
pub struct PerHost<T>(BTreeMap<HostId, OnceLock<T>>);

impl<T> Default for PerHost<T> {
    fn default() -> Self {
        let empty = hosts().iter().map(|host| (host.id, OnceLock::new()));
        Self(empty.collect())
    }
}

impl<T> PerHost<T> {
    pub fn get_or_init(&self, host: &Host, make: impl FnOnce() -> T) -> &T {
        self.0[&host.id].get_or_init(make)
    }
}

/// One route of one entry, by their positions in the catalog and in the entry.
#[derive(Clone, Copy, Debug)]
pub struct RoutePosition {
    pub entry: usize,
    pub route: usize,
}
