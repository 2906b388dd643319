//! Old names, for code that has not moved to the new ones yet.

use crate::hosts;

// SHIM
#[deprecated(note = "use crate::hosts::Host")]
pub type Host = hosts::Host;

// SHIM
#[deprecated(note = "use crate::hosts::hosts")]
pub fn hosts() -> &'static [hosts::Host] {
    hosts::hosts()
}

// SHIM
#[deprecated(note = "use server.host(), or crate::hosts::Host::get")]
pub fn host(id: &str) -> Option<&'static hosts::Host> {
    hosts::hosts().iter().find(|host| host.id.as_str() == id)
}

// SHIM
#[deprecated(note = "use crate::hosts::McpServer")]
pub type Server = hosts::McpServer;

// SHIM
#[deprecated(note = "use crate::hosts::mask_credentials")]
pub fn mask_credentials(address: &str) -> String {
    hosts::mask_credentials(address)
}
