//! The programs that load skills, and all that is particular to each.

mod host;
mod id;
mod reactions;
mod registry;
mod shims;
mod sync;
mod usage;

pub use host::{Aspect, Clash, Host, RootPattern, Tolerance, hosts};
pub use id::HostId;
pub use reactions::host_reactions;
pub use registry::{
    CLAUDE_AI, builtin_agent_names, example_user_root, has_plugin_manifest, is_plugin_marker,
};
pub use sync::SyncService;
pub use usage::UseCount;
