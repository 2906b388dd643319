//! The craft audit's measurements. They are reported as they are, and never affect a verdict.

mod magic_numbers;
mod measure;
mod synonyms;

pub use measure::Metrics;
