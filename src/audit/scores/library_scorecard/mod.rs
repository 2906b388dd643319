//! The library scorecard, Q1 to Q7, which rewards short skills with examples. Each criterion earns
//! 0 to 2 points.

mod content;
mod efficiency;
mod examples;
mod role;
mod routing;
mod rows;

pub use rows::criteria;
