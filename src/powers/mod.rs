//! What a skill or a plugin may do, and what it needs, as facts with a file and a line.
//!
//! Nothing is run, and nothing is judged: that is the audit's job. The facts come from the
//! frontmatter, from a plugin's settings, and from a plain reading of scripts and commands. Code
//! that hides what it does can get past that reading.

mod addresses;
mod collector;
mod constants;
mod hooks;
mod installs;
mod missing;
mod of_entry;
mod of_package;
mod of_skill;
mod package_parts;
mod paths;
mod power;
mod repositories;
mod scripts;
mod servers;
mod settings_tree;
mod shell_commands;
mod shell_syntax;
mod source_code;
mod source_paths;
#[cfg(test)]
mod tests;
mod tools;
mod unread;

pub use power::{Breadth, Need, NeedKind, Place, Power, PowerKind, Powers, Presence, Remark};
pub use servers::mask_server_settings;
