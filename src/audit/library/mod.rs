//! A skill among the others: the index of a catalog, and the rules that need it.
//!
//! A library is a set of skills that are maintained together, such as those of one repository or
//! one plugin. Conventions and rivals are looked for within a library. Names are looked up across
//! the whole catalog.

mod call_graph;
mod callees;
mod calls;
mod check_calls;
mod company;
mod compare;
mod conventions;
mod digest;
mod index;
mod name_mentions;
mod profile;
mod rivals;
mod series;
mod skill_names;
mod trigger_index;

pub use call_graph::CallGraph;
pub use compare::Comparison;
pub use digest::SkillDigest;
pub use index::AuditIndex;
pub use profile::LibraryProfile;
pub use rivals::TriggerRival;
