//! What one host's configuration says about skills, and how that bears on an entry.

use super::entry::Entry;
use super::route::Route;
use crate::hosts::{
    ConfigReader, HostId, ListingSettings, Switch, SwitchSubject, UseCounters, adapter_of,
};

/// The parts of a host's configuration that are kept after a scan.
#[derive(Debug, PartialEq)]
pub struct HostSettings {
    host: HostId,
    /// Weakest first.
    pub switches: Vec<Switch>,
    pub listing: ListingSettings,
    pub use_counters: UseCounters,
}

impl HostSettings {
    pub(super) fn read(host: HostId, reader: &mut ConfigReader) -> Self {
        let adapter = adapter_of(host);
        let listing = adapter.lister().map(|lister| lister.read_settings(reader));
        Self {
            host,
            switches: adapter.read_switches(reader),
            listing: listing.unwrap_or_default(),
            use_counters: adapter.read_use_counters(reader),
        }
    }

    /// The switch that disables or narrows `entry`, which if it is a skill is reached by `route`.
    pub(super) fn switch_for(&self, entry: &Entry, route: Option<&Route>) -> Option<&Switch> {
        if self.switches.is_empty() {
            return None;
        }
        self.with_subject(entry, route, |subject| {
            Switch::deciding(&self.switches, subject)
        })
    }

    /// The strongest switch that applies to `entry`, even if it only switches it on.
    pub fn last_switch_for(&self, entry: &Entry, route: Option<&Route>) -> Option<&Switch> {
        self.with_subject(entry, route, |subject| {
            self.switches
                .iter()
                .rfind(|switch| switch.applies_to(subject))
        })
    }

    /// The switches that name `entry` and have no effect on it, each with the reason.
    pub fn ineffective_switches(
        &self,
        entry: &Entry,
        route: Option<&Route>,
    ) -> Vec<(&Switch, &'static str)> {
        self.with_subject(entry, route, |subject| {
            let switches = self.switches.iter();
            switches
                .filter_map(|switch| Some((switch, switch.why_ineffective(subject)?)))
                .collect()
        })
    }

    fn with_subject<T>(
        &self,
        entry: &Entry,
        route: Option<&Route>,
        ask: impl FnOnce(&SwitchSubject) -> T,
    ) -> T {
        // Reading the file as the host does costs more than all the rest, so it is done only if
        // some switch goes by name.
        let goes_by_name = self
            .switches
            .iter()
            .any(|switch| switch.target.pattern().is_some());
        let call_name = goes_by_name.then(|| entry.call_name(self.host, route));
        ask(&SwitchSubject {
            call_name: call_name.flatten().as_deref().unwrap_or(&entry.name),
            own_name: &entry.name,
            folder_name: route.map_or(&entry.name, |route| &route.folder_name),
            plugin: entry.plugin_on(route).map(|plugin| plugin.name.as_str()),
            file: &entry.path,
            scope: route.map_or(entry.scope, |route| route.root.scope),
            root: route.map(|route| route.root.path.as_path()),
        })
    }
}
