//! Whose a skill, command or server is.

use serde::Serialize;

/// The level at which something is installed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, clap::ValueEnum)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
// The variants have plain comments because clap would print doc comments in `--help`.
pub enum Scope {
    User,
    Project,
    Plugin,
    // Put in place by an administrator.
    Managed,
    // Not installed, but given as a path on the command line.
    Path,
    // Part of a host itself.
    Builtin,
}
