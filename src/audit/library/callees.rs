//! Everything in a catalog that a skill may call, and the ways in which each can be started.

use rustc_hash::FxHashMap;

use crate::catalog::{Entry, Kind, OtherName};

/// How the things of one name can be started. If several have the name, any of them will do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Callee {
    /// It is a skill or a command.
    pub is_prompt: bool,
    pub has_skill_file: bool,
    pub declares_name: bool,
    pub model_may_start: bool,
    pub user_may_start: bool,
    /// It is an agent that answers to this name alone.
    pub is_plain_agent: bool,
    /// It is an agent that answers only to its name after its plugin's.
    pub is_plugin_agent: bool,
}

impl Callee {
    pub fn is_agent(self) -> bool {
        self.is_plain_agent || self.is_plugin_agent
    }
}

/// The callees by their names, without any plugin's prefix.
#[derive(Debug, Default)]
pub struct Callees(FxHashMap<String, Callee>);

impl Callees {
    pub fn get(&self, name: &str) -> Option<Callee> {
        self.0.get(name).copied()
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn add_entry(&mut self, entry: &Entry) {
        for name in entry.names() {
            let callee = self.add_name(name);
            match entry.kind() {
                Kind::Agent if entry.plugin().is_some() => callee.is_plugin_agent = true,
                Kind::Agent => callee.is_plain_agent = true,
                Kind::Skill | Kind::Command => {
                    callee.is_prompt = true;
                    callee.has_skill_file |= entry.has_skill_file();
                    callee.declares_name |= entry.summary.name.is_some();
                    callee.model_may_start |= !entry.summary.user_only;
                    callee.user_may_start |= !entry.summary.model_only;
                }
                Kind::Mcp | Kind::Builtin => {}
            }
        }
    }

    /// The files of a repository's commands are not read, so anyone is taken to be able to start them.
    pub fn add_other(&mut self, other: &OtherName) {
        match other {
            OtherName::Command(name) => {
                let callee = self.add_name(name);
                callee.is_prompt = true;
                callee.model_may_start = true;
                callee.user_may_start = true;
            }
            OtherName::Agent { name, is_in_plugin } => {
                let callee = self.add_name(name);
                if *is_in_plugin {
                    callee.is_plugin_agent = true;
                } else {
                    callee.is_plain_agent = true;
                }
            }
            OtherName::Plugin(name) => {
                self.add_name(name);
            }
        }
    }

    /// Records that something has this name, of which nothing more need be known.
    pub fn add_name(&mut self, name: &str) -> &mut Callee {
        self.0.entry(name.to_owned()).or_default()
    }
}
