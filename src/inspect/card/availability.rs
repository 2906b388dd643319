//! The part of a card that says which hosts load an entry.

use crate::catalog::{Catalog, Entry, Kind};
use crate::hosts::Host;
use crate::inspect::listing::Offer;
use crate::inspect::verdict::{LoadStatus, explain, reason_gives_status, repair_command, verdict};

/// Whether one host loads an entry, in words.
#[derive(Clone, Debug)]
pub struct Availability {
    pub host: &'static Host,
    /// Whether the host is installed.
    pub installed: bool,
    pub status: LoadStatus,
    pub reason: String,
    /// Whether the reason already holds the word for the status.
    pub reason_gives_status: bool,
    /// How it reaches the model, if it loads and the host's listing is known.
    pub offer: Option<Offer>,
    /// A shell command that would make the host load it.
    pub command: Option<String>,
}

/// The availability of a skill or command in each host that is shown.
pub fn of(catalog: &Catalog, entry: &Entry) -> Vec<Availability> {
    if !matches!(entry.kind(), Kind::Skill | Kind::Command) {
        return Vec::new();
    }
    let hosts = catalog.installation.shown_hosts();
    hosts.map(|host| in_host(catalog, entry, host)).collect()
}

fn in_host(catalog: &Catalog, entry: &Entry, host: &'static Host) -> Availability {
    let environment = catalog.environment();
    let verdict = verdict(catalog, entry, host);
    let offer = verdict
        .loading()
        .and_then(|loading| Offer::of(catalog, entry, loading, host));
    let mut reason = explain(verdict, entry, host, environment);
    if let Some(limit) = offer.as_ref().and_then(|offer| offer.limit.as_ref()) {
        reason += &format!("; {limit}");
    }
    Availability {
        host,
        installed: catalog.installation.is_installed(host),
        status: verdict.status(),
        reason,
        offer,
        reason_gives_status: reason_gives_status(verdict, host),
        command: repair_command(catalog, entry, verdict, host),
    }
}
