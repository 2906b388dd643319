//! The card and the doctor: where a skill came from, who loads it, what it costs and whether it is used.

mod budget;
mod card;
mod copies;
mod doctor;
mod lock_hash;
mod shims;
mod transcripts;
mod usage;
mod verdict;

pub use budget::{Budget, ListingCost};
pub use card::{Card, Power, PowerKind};
pub use copies::compare;
pub use doctor::{Diagnosis, RootCount};
#[allow(deprecated)]
pub use shims::{Status, Use};
pub use usage::Usage;
pub use verdict::{LoadStatus, verdict};
