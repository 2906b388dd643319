//! What a skill may do without the user being asked.

use strum::VariantArray;

use crate::skill::Skill;
use crate::text;

/// How many tools, commands, hooks or scripts are named before the rest are only counted.
const MAX_NAMED: usize = 12;

/// One sort of thing that a skill may do without being asked.
#[derive(Clone, Debug)]
pub struct Power {
    pub kind: PowerKind,
    /// The tools, commands, hooks or scripts, as a list in words with secrets masked.
    pub details: String,
}

/// The sorts of power, in the order in which a card shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum PowerKind {
    /// It lets the model use tools without asking for permission.
    PreApproves,
    /// It has shell commands that run when it is started, before the model sees it.
    RunsOnLoad,
    Hooks,
    Scripts,
}

impl PowerKind {
    /// Its label on a card.
    pub fn title(self) -> &'static str {
        match self {
            Self::PreApproves => "Pre-approves",
            Self::RunsOnLoad => "Runs on load",
            Self::Hooks => "Hooks",
            Self::Scripts => "Scripts",
        }
    }

    /// Its key in JSON.
    pub fn key(self) -> &'static str {
        self.into()
    }
}

/// The powers that `skill` has.
pub fn of(skill: &Skill) -> Vec<Power> {
    let mut powers = Vec::new();
    for &kind in PowerKind::VARIANTS {
        let items = match kind {
            PowerKind::PreApproves => allowed_tools(skill),
            PowerKind::RunsOnLoad => load_time_commands(skill),
            PowerKind::Hooks => hook_events(skill),
            PowerKind::Scripts => script_names(skill),
        };
        if !items.is_empty() {
            let details = text::mask(&abridged_list(&items)).into_owned();
            powers.push(Power { kind, details });
        }
    }
    powers
}

fn allowed_tools(skill: &Skill) -> Vec<String> {
    let tools = skill.frontmatter.list("allowed-tools");
    tools.into_iter().map(str::to_owned).collect()
}

fn load_time_commands(skill: &Skill) -> Vec<String> {
    let commands = skill.load_time_commands().into_iter();
    commands
        .map(|command| text::one_line(&skill.main.text()[command]))
        .collect()
}

fn hook_events(skill: &Skill) -> Vec<String> {
    let Some(hooks) = skill.frontmatter.field("hooks") else {
        return Vec::new();
    };
    let events = hooks.node.fields().iter();
    events.map(|event| event.key.clone()).collect()
}

fn script_names(skill: &Skill) -> Vec<String> {
    let scripts = skill.bundle.files.iter().filter(|file| file.is_script());
    scripts.map(|script| script.name.clone()).collect()
}

fn abridged_list(items: &[String]) -> String {
    if items.len() <= MAX_NAMED {
        return items.join(", ");
    }
    let (named, rest) = items.split_at(MAX_NAMED);
    format!("{} and {} more", named.join(", "), rest.len())
}
