//! The limits of a listing: the names and descriptions of skills that a host puts into every
//! conversation.

use serde::Deserialize;

/// The limits of a listing, in characters. A limit is `None` where it is not set or not known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub struct ListingLimits {
    /// The room for the whole listing.
    pub budget: Option<usize>,
    /// The room for one description.
    pub description: Option<usize>,
}

impl ListingLimits {
    /// These limits, with those of `defaults` in place of any that are not set.
    pub fn or(self, defaults: Self) -> Self {
        Self {
            budget: self.budget.or(defaults.budget),
            description: self.description.or(defaults.description),
        }
    }
}
