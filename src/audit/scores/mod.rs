//! The two scorecards.
//!
//! The template scorecard asks how closely a skill follows the shape of a long, stepwise procedure.
//! The library scorecard rewards short skills with examples. They come from different published
//! audits and disagree by design, so they are never blended into one number.

mod assessment;
mod criterion;
mod criterion_id;
mod description;
mod filler;
mod library_scorecard;
mod marks;
mod output_format;
mod scorecards;
mod signs;
mod template_scorecard;

pub(super) use assessment::Assessment;
pub use assessment::Mark;
pub use criterion::{Basis, Criterion};
pub use criterion_id::CriterionId;
pub use marks::Marks;
pub use scorecards::{Completeness, Scores};
