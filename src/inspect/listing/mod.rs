//! What each host tells its model about the skills that it loads, and what that costs.

mod budget;
mod candidates;
mod host_plan;
mod offer;
mod plan;

pub use budget::{Budget, BudgetRow, ListingCost, ListingSource};
pub use host_plan::HostPlan;
pub use offer::{Offer, Offered, offered};
pub use plan::{CutUnit, Planner};
