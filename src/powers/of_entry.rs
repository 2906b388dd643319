//! The powers that an entry's card shows.

use super::power::Powers;
use crate::catalog::{Catalog, Entry};
use crate::hosts::Package;
use crate::skill::{Bundle, Skill};

impl Powers {
    /// The powers of `skill`, which was loaded from `entry`, and those that its plugin brings. If
    /// it is installed, its needs are checked too.
    pub fn of_entry(catalog: &Catalog, entry: &Entry, skill: &Skill) -> Self {
        let mut powers = Self::of_skill(skill);
        if let Some(folder) = entry.plugin_folder() {
            let package = Package::Plugin(folder.to_owned());
            let parts = Bundle::read(&package.list_parts());
            let mut of_plugin = Self::of_plugin_around(&package, &parts, skill);
            of_plugin
                .powers
                .retain(|power| !powers.powers.iter().any(|own| own.covers(power)));
            powers = Self::merge(vec![powers, of_plugin]);
        }
        if !catalog.installation.is_of_paths() {
            powers.check_needs(catalog);
        }
        powers
    }
}
