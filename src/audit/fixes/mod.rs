//! Keeps quick fixes from doing harm.
//!
//! A rule proposes a fix, and `check` tries it on a copy of the skill before anyone is offered it.
//! `combined` joins the fixes that the user picks.

mod candidate;
mod check;
mod combined;
#[cfg(test)]
mod tests;
mod trial;
mod unchanged;

pub(super) use check::drop_unsafe_fixes;
pub use combined::CombinedFixes;
