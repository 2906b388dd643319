//! Codex's id, apart from its adapter so that the adapter's parts can import it.

use crate::hosts::id::HostId;

pub const ID: HostId = HostId::new("codex");
