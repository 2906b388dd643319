//! Old names, for code that has not moved to the new ones yet.

// SHIM
#[deprecated(note = "use LoadStatus")]
pub type Status = super::verdict::LoadStatus;

// SHIM
#[deprecated(note = "use crate::hosts::UseCount")]
pub type Use = crate::hosts::UseCount;
