//! The facts about what a skill may do and what it needs.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

/// All that a skill or a plugin may do, and needs.
#[derive(Clone, Debug, Default)]
pub struct Powers {
    /// Those of one kind stand together, and the broadest come first.
    pub powers: Vec<Power>,
    pub needs: Vec<Need>,
}

/// One thing that a skill may do.
#[derive(Clone, Debug)]
pub struct Power {
    pub kind: PowerKind,
    /// The tool, command, address, path or name, on one line and with secrets masked.
    pub subject: String,
    pub remark: Option<Remark>,
    pub breadth: Breadth,
    pub place: Place,
}

/// Where a fact is written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: Arc<Path>,
    /// Counted from 1. It is `None` for a fact about a whole file.
    pub line: Option<usize>,
}

/// The kinds of power. Of two that are equally broad, the earlier one is shown first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum PowerKind {
    /// A tool that the model may use without asking.
    PreApproves,
    /// A command that the host runs by itself on some event.
    Hooks,
    /// A command that runs when the skill is started, before the model sees it.
    RunsOnLoad,
    /// An MCP server, a language server or a monitor that the host starts.
    Servers,
    /// A program that a plugin puts on the PATH.
    Executables,
    Credentials,
    /// An address on the network.
    Reaches,
    Installs,
    /// A path outside the skill.
    Writes,
    Scripts,
    Agents,
    /// An environment variable that is not named like a secret.
    Variables,
    /// Something that could not be read, and so may do anything.
    Unread,
}

/// How much a power lets a skill do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Breadth {
    /// It allows any command, or sees every tool call.
    Unlimited,
    /// It runs code by itself, sends data away, or reads a store of credentials.
    Broad,
    Usual,
    Narrow,
}

/// What is worth knowing about a power besides its subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Remark {
    #[strum(to_string = "any command")]
    AnyCommand,
    #[strum(to_string = "sends data")]
    SendsData,
    #[strum(to_string = "deletes")]
    Deletes,
    #[strum(to_string = "downloads and runs")]
    RunsPackage,
    #[strum(to_string = "no skill or hook leads to it")]
    Unnamed,
    #[strum(to_string = "a test or sample")]
    TestOrSample,
}

/// Something that must be on the machine for a skill to work.
#[derive(Clone, Debug)]
pub struct Need {
    pub kind: NeedKind,
    pub name: String,
    pub place: Place,
    pub presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum NeedKind {
    Program,
    Variable,
    McpServer,
}

/// Whether a need is met on this machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Present,
    Missing,
    NotChecked,
}

impl PowerKind {
    /// Its label on a card.
    pub fn title(self) -> &'static str {
        match self {
            Self::PreApproves => "Pre-approves",
            Self::Hooks => "Hooks",
            Self::RunsOnLoad => "Runs on load",
            Self::Servers => "Starts",
            Self::Executables => "Puts on PATH",
            Self::Credentials => "Credentials",
            Self::Reaches => "Reaches",
            Self::Installs => "Installs",
            Self::Writes => "Writes",
            Self::Scripts => "Scripts",
            Self::Agents => "Agents",
            Self::Variables => "Variables",
            Self::Unread => "Not read",
        }
    }
}

impl Power {
    /// Whether `other` allows nothing that this does not, wherever each is written.
    pub fn covers(&self, other: &Self) -> bool {
        self.kind == other.kind
            && self.subject == other.subject
            && self.deletes() == other.deletes()
            && self.breadth <= other.breadth
    }

    /// An installer often writes a file and can also delete it. These count as two powers, so that
    /// neither hides the other.
    pub fn deletes(&self) -> bool {
        self.remark == Some(Remark::Deletes)
    }

    /// Whether this is the program or the MCP server that `need` asks for.
    fn meets(&self, need: &Need) -> bool {
        match (need.kind, self.kind) {
            (NeedKind::Program, PowerKind::Executables) => self.subject == need.name,
            (NeedKind::McpServer, PowerKind::Servers) => {
                // The subject has the form `MCP server NAME: TARGET`.
                let label = self.subject.split(':').next().unwrap_or_default();
                let server = label.rsplit(' ').next().unwrap_or_default();
                need.name.ends_with(server)
            }
            _ => false,
        }
    }
}

impl Powers {
    /// The powers of each kind in turn.
    pub fn by_kind(&self) -> impl Iterator<Item = &[Power]> {
        self.powers.chunk_by(|one, other| one.kind == other.kind)
    }

    /// The facts of all `parts` together. A file that two of them read gives its facts once.
    pub fn merge(parts: Vec<Self>) -> Self {
        let mut all = Self::default();
        let mut positions = FxHashMap::default();
        for part in parts {
            for power in part.powers {
                // A plugin and the project around it call one script by different paths.
                let subject = (power.kind != PowerKind::Scripts).then(|| power.subject.clone());
                let key = (power.kind, subject, power.place.clone());
                let position = *positions.entry(key).or_insert(all.powers.len());
                match all.powers.get_mut(position) {
                    Some(known) if known.remark == Some(Remark::Unnamed) => *known = power,
                    Some(_) => {}
                    None => all.powers.push(power),
                }
            }
            all.needs.extend(part.needs);
        }
        all.sort();
        all.drop_needs_that_it_meets();
        all
    }

    /// Drops the programs and the MCP servers that come with a plugin.
    fn drop_needs_that_it_meets(&mut self) {
        self.needs
            .retain(|need| !self.powers.iter().any(|power| power.meets(need)));
    }

    /// Puts the kinds in the order of their broadest power, and keeps each need once.
    pub(super) fn sort(&mut self) {
        self.powers.sort_by_key(|power| (power.kind, power.breadth));
        let mut groups: Vec<&[Power]> = self.by_kind().collect();
        groups.sort_by_key(|group| group.first().map(|broadest| broadest.breadth));
        self.powers = groups.concat();

        self.needs
            .sort_by(|one, other| (one.kind, &one.name).cmp(&(other.kind, &other.name)));
        self.needs
            .dedup_by(|later, earlier| later.kind == earlier.kind && later.name == earlier.name);
    }
}
