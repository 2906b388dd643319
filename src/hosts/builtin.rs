//! The commands and skills that are part of a host itself.

/// A command or skill that a host brings along. It has no file.
#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    pub name: &'static str,
    /// Its other names, separated by spaces.
    pub aliases: &'static str,
    pub kind: BuiltinKind,
    pub description: &'static str,
    /// Whether the host's switches apply to it.
    pub can_be_switched_off: bool,
}

/// The sorts of built-in. Each is displayed and parsed as the words that a card uses for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
pub enum BuiltinKind {
    #[strum(serialize = "command")]
    Command,
    #[strum(serialize = "bundled skill")]
    BundledSkill,
    #[strum(serialize = "bundled workflow")]
    BundledWorkflow,
    /// A command that only older versions of the host have.
    #[strum(serialize = "removed command")]
    RemovedCommand,
}
