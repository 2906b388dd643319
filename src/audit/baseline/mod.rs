//! Findings that the user has accepted: a project's [`ProjectBaseline`], and the user's own
//! [`Acknowledgements`]. The two are stored in one format.
//!
//! A finding is recognised by the place of its skill and by its fingerprint. The fingerprint depends
//! on content and not on a line, so a finding stays accepted when the text around it moves.

mod accepted;
mod acknowledgements;
mod file;
mod owner;
mod places;
mod project;
mod repository;
mod site;

pub use acknowledgements::{AcknowledgeError, AcknowledgementChange, Acknowledgements};
pub use file::Baseline;
pub use owner::FindingOwner;
pub use project::ProjectBaseline;
pub use site::BaselineSite;
