//! Checks the paths that are written in prose or in code, as opposed to those in links.
//!
//! Most such paths that lead nowhere are no defect. They belong to the user's project or to another
//! skill, or they name an output or an example. So a missing file is reported only if the text
//! promises it as part of this skill (`promised`) or lists it among files
//! that exist (`siblings`), and nothing says that it is made up
//! (`imagined`) or is kept somewhere else (`elsewhere`).

mod elsewhere;
mod imagined;
mod mention;
mod missing_files;
mod promised;
mod scan;
mod siblings;

pub use imagined::is_meant_in_earnest;
pub use missing_files::check;
