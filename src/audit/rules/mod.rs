//! The rules that read one skill, by family.

mod anchors;
mod fields;
mod house;
mod links;
mod mentions;
mod prose;
mod reach;
mod references;
mod resolve;
mod run;
mod scripts;
mod shims;
mod structure;
mod validation;

pub use prose::ProseCounts;
pub use reach::Reach;
pub use resolve::{Resolver, linked_files};
pub use run::check_skill;
#[allow(deprecated)]
pub use shims::run; // SHIM
pub use validation::unread_finding;
