//! Answers questions about a catalog: where a skill came from, which hosts load it, what it costs,
//! whether it is used, and what is wrong with the installation as a whole.

mod card;
mod copies;
mod doctor;
mod listing;
mod lock_hash;
#[cfg(test)]
mod namesake_tests;
mod transcripts;
mod upstream;
mod usage;
mod verdict;

pub use card::{Availability, Card};
pub use copies::{are_identical, compare};
pub use doctor::{Diagnosis, RootCount};
pub use listing::{
    Budget, BudgetRow, CutUnit, HostPlan, ListingCost, ListingSource, Offer, Offered, Planner,
    offered,
};
pub use usage::Usage;
pub use verdict::{LoadStatus, verdict};
