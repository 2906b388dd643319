//! Old names, for code that has not moved to the new ones yet.

use super::card::{Card, Power};
use super::doctor::{Diagnosis, RootCount};

// SHIM
#[deprecated(note = "use LoadStatus")]
pub type Status = super::verdict::LoadStatus;

impl Card {
    // SHIM
    #[deprecated(note = "use the field")]
    pub fn powers(&self) -> &[Power] {
        &self.powers
    }
}

impl Diagnosis {
    // SHIM
    #[deprecated(note = "use the field")]
    pub fn roots(&self) -> &[RootCount] {
        &self.roots
    }
}
