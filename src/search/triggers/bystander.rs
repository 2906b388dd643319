//! A skill that the user asked about, and that takes no part in a contest.

use super::listing::Contest;
use crate::catalog::{Catalog, Entry};
use crate::hosts::Host;
use crate::inspect::{Offer, Offered};

/// What is needed to say why a skill is not among the contenders.
pub struct Bystander {
    pub name: String,
    pub host: &'static Host,
    /// It is `None` if the host does not load the skill.
    pub offered: Option<Offered>,
}

impl Bystander {
    /// Returns `None` if `entry` does compete.
    pub fn of(
        contest: &Contest,
        catalog: &Catalog,
        entry: &Entry,
        host: &'static Host,
    ) -> Option<Self> {
        let mut contenders = contest.contenders.iter();
        if contenders.any(|contender| contender.path == entry.path) {
            return None;
        }
        Some(Self {
            name: entry.full_name().into_owned(),
            host,
            offered: Offer::by(catalog, entry, host).map(|offer| offer.offered),
        })
    }
}
