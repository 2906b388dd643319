//! Old names, kept until their users have moved.

use super::Options;
use super::runtime::browse;
use crate::audit::Policy;
use crate::catalog::Sources;
use crate::config::Environment;

// SHIM
#[deprecated(note = "use tui::browse, whose error is typed")]
pub fn run(
    environment: &Environment,
    sources: Sources,
    policy: Policy,
    options: Options,
) -> Result<(), String> {
    browse(environment, sources, policy, options).map_err(|error| error.to_string())
}
