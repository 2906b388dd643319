//! What one host's configuration says about skills, and how that bears on an entry.

use super::entry::Entry;
use super::route::Route;
use crate::hosts::{
    ConfigReader, HostAdapter, ListingLimits, Switch, SwitchEffect, SwitchSubject, UseCounters,
};

/// The parts of a host's configuration that are kept after a scan.
#[derive(Debug, PartialEq)]
pub struct HostSettings {
    /// Weakest first.
    switches: Vec<Switch>,
    pub listing: ListingLimits,
    pub use_counters: UseCounters,
}

impl HostSettings {
    pub(super) fn read(adapter: &dyn HostAdapter, reader: &mut ConfigReader) -> Self {
        Self {
            switches: adapter.read_switches(reader),
            listing: adapter.read_listing_overrides(reader),
            use_counters: adapter.read_use_counters(reader),
        }
    }

    /// The switch that disables or narrows `entry`, which if it is a skill is reached by `route`.
    pub(super) fn switch_for(&self, entry: &Entry, route: Option<&Route>) -> Option<&Switch> {
        if self.switches.is_empty() {
            return None;
        }
        let subject = SwitchSubject {
            full_name: &entry.full_name(),
            is_in_plugin: entry.plugin().is_some(),
            file: &entry.path,
            folder: entry.folder(),
            scope: route.map_or(entry.scope, |route| route.root.scope),
            root: route.map(|route| route.root.path.as_path()),
            folder_name: route.map(|route| route.folder_name.as_str()),
        };
        let strongest = self
            .switches
            .iter()
            .rfind(|switch| switch.applies_to(&subject))?;
        match strongest.effect {
            SwitchEffect::On => None,
            _ => Some(strongest),
        }
    }
}
