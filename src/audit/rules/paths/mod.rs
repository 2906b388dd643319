//! Takes apart the paths that a skill's text holds, and finds out where they lead.

pub mod link_target;
pub mod relative;
pub mod resolver;
