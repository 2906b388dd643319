//! Prompts: the single Markdown files that a host loads as commands and agents.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::sync::Arc;

use super::plugin::Plugin;
use super::scope::Scope;
use crate::skill::Summary;

/// A command or an agent.
pub struct Prompt {
    pub kind: PromptKind,
    /// Without a plugin's prefix.
    pub name: String,
    pub scope: Scope,
    /// The real file.
    pub file: PathBuf,
    pub summary: Summary,
    pub plugin: Option<Arc<Plugin>>,
}

/// What a host uses a prompt for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PromptKind {
    Command,
    Agent,
}

/// Orders the prompts of one kind that share a name. The lowest rank wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PromptRank {
    /// The place of the prompt's scope in the host's order of scopes.
    pub scope: usize,
    /// How deep its project folder lies, where the nearest project wins within a scope.
    pub project_depth: Reverse<usize>,
}

impl PromptKind {
    pub const ALL: [Self; 2] = [Self::Command, Self::Agent];

    /// The usual name of the folder that holds prompts of this kind.
    pub fn folder_name(self) -> &'static str {
        match self {
            Self::Command => "commands",
            Self::Agent => "agents",
        }
    }
}
