//! The card and the doctor: where a skill came from, who loads it, what it costs and whether it is used.

mod budget;
mod card;
mod copies;
mod doctor;
mod lock_hash;
mod transcripts;
mod usage;
mod verdict;

pub use budget::Budget;
pub use card::Card;
pub use copies::compare;
pub use doctor::Diagnosis;
pub use usage::{Usage, Use};
pub use verdict::{Status, verdict};
