//! Takes apart the paths that a skill's text holds, and finds out where they lead.

pub mod home;
pub mod installed;
pub mod link_target;
pub mod placeholder;
pub mod relative;
pub mod resolver;
pub mod specifier;
