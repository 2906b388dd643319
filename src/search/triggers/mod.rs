//! The trigger test: which skills compete for a request, judged by what one host shows its model.
//!
//! The ranking is by shared words, and so only an estimate of what a model would pick.

mod bystander;
mod listing;
mod rivals;
mod trial;

pub use bystander::Bystander;
pub use listing::{Contender, Contest, HostListing, Listings};
pub use trial::{CaseResult, SkillTrial};
