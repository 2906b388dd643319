//! The security sweep, which looks for signs of attack in every file of a skill.
//!
//! It matches patterns, so it can miss an attack and never proves a skill safe. Most of what it
//! looks for is in the table in `checks`, which `line_scan` runs. Text that only talks about an
//! attack is still reported, but at a low risk; `mention` tells the two apart. Where a match
//! is probably harmless but could be an attack in disguise, `doubt` asks for a review.

mod checks;
mod comments;
mod continuation;
mod doubt;
mod encoded;
mod encodings;
mod files;
mod foreign_code;
mod installers;
mod keys;
mod keywords;
mod line_check;
mod line_scan;
mod manifests;
mod markup;
mod mention;
mod package;
mod runnable;
mod sizes;
mod sweep;
mod threat;
mod unicode;
mod verdict;

pub use files::is_cached_bytecode;
pub use package::sweep_package;
pub use sweep::sweep;
pub use verdict::SecurityVerdict;
