//! Whether one host loads one skill or command, why, and what would make it.

mod alone;
mod decide;
mod outcome;
mod reason;
mod repair;

pub use decide::{loads_a_namesake, loads_in, verdict};
pub use outcome::{LoadStatus, LoadVerdict, Loading};
pub use reason::{describe_switch, explain, reason_gives_status};
pub use repair::repair_command;
