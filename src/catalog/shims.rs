//! Old names, for code that has not moved to the new ones yet.

use crate::hosts;
use crate::skill::Defect;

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
#[deprecated(note = "use crate::hosts::host_reactions")]
pub fn host_reactions(defect: Defect) -> String {
    hosts::host_reactions(defect)
}
