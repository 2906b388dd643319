//! The rules about calls to skills and agents that do not exist, or cannot be started that way.

use super::callees::Callee;
use super::calls::CallKind;
use super::digest::{SkillCall, SkillDigest};
use super::index::AuditIndex;
use super::skill_names::without_plugin;
use crate::catalog::{Entry, Scope};
use crate::finding::{Finding, Rule, Severity};
use crate::text::Pattern;

/// A name is taken for a slip if another is at most this many edits away.
const MAX_SLIPS: usize = 2;

/// In a larger catalog, no similar name is sought.
const MAX_NAMES_COMPARED: usize = 2000;

/// The calls of one skill, and what they may reach.
pub struct CallCheck<'a> {
    pub index: &'a AuditIndex,
    pub entry: &'a Entry,
    pub digest: &'a SkillDigest,
    /// Whether its library has other skills. Without any, nothing tells what will be installed
    /// beside it.
    pub has_siblings: bool,
}

impl CallCheck<'_> {
    /// Reports each name at most once.
    pub fn run(&self, findings: &mut Vec<Finding>) {
        let mut calls: Vec<&SkillCall> = self.digest.calls.iter().collect();
        calls.sort_by_key(|call| call.kind == CallKind::Referral);
        let mut reported = Vec::new();
        for call in calls {
            let name = without_plugin(&call.name);
            // A name in a plugin that is not here cannot be checked.
            let plugin = call.name.split_once(':').map(|(plugin, _)| plugin);
            if reported.contains(&name)
                || plugin.is_some_and(|plugin| !self.index.is_plugin(plugin))
            {
                continue;
            }
            let callees = &self.index.callees;
            let finding = match callees.get(&call.name).or_else(|| callees.get(name)) {
                Some(callee) => self.uncallable_skill(call, callee),
                None => self.unknown(call),
            };
            if let Some(finding) = finding {
                reported.push(name);
                findings.push(finding.caused_by([call.name.to_string()]));
            }
        }
    }

    /// `uncallable-skill`. Each of these calls was seen to fail in Claude Code.
    fn uncallable_skill(&self, call: &SkillCall, callee: Callee) -> Option<Finding> {
        let name = &call.name;
        let is_own = self.entry.names().any(|own| own == without_plugin(name));
        let is_only_prompt = callee.is_prompt && !callee.is_agent();
        let (message, repair) = match call.kind {
            CallKind::Order if is_only_prompt && !callee.model_may_start && !is_own => (
                format!(
                    "the model cannot start {name}, which has `disable-model-invocation: true`"
                ),
                "Ask the user to run it, read its file instead, or take that key out of it.",
            ),
            CallKind::ByUser if is_only_prompt && !callee.user_may_start => (
                format!("the user cannot start {name}, which has `user-invocable: false`"),
                "Let the model start it, or take that key out of it.",
            ),
            CallKind::AsAgent if is_only_prompt && !is_own => (
                format!("{name} is a skill, and no agent has that name"),
                "Name an agent, and tell it to use the skill.",
            ),
            CallKind::AsAgent
                if callee.is_plugin_agent && !callee.is_plain_agent && !name.contains(':') =>
            {
                (
                    format!(
                        "{name} is a plugin's agent, which Claude Code finds only as `PLUGIN:{name}`"
                    ),
                    "Put the plugin's name and a colon before it.",
                )
            }
            _ => return None,
        };
        Some(
            self.digest
                .finding(Rule::UncallableSkill, Some(&call.place), message, repair),
        )
    }

    /// `unknown-skill`, or `missing-file` for a path into a skill that is not there.
    fn unknown(&self, call: &SkillCall) -> Option<Finding> {
        let name = &call.name;
        if call.kind == CallKind::FileInProject {
            let message = format!("this path leads into a skill named {name}, and there is none");
            return Some(self.digest.finding(
                Rule::MissingFile,
                Some(&call.place),
                message,
                "Correct the path, or drop it.",
            ));
        }
        let is_named_like_skill =
            name.contains(['-', ':']) && matches!(call.kind, CallKind::Order | CallKind::Referral);
        if !self.has_siblings || !is_named_like_skill || is_blank_to_fill(name) {
            return None;
        }
        let similar = self.similar_name(name);
        let repair = match similar {
            Some(similar) => format!("Write {similar}, if that is the one meant."),
            None => "Correct the name, install that skill, or drop the reference.".to_owned(),
        };
        let message = format!("no skill, agent, command or plugin is named {name}");
        let finding = self
            .digest
            .finding(Rule::UnknownSkill, Some(&call.place), message, &repair);
        // A repository may point to another collection, and a plugin may offer commands that none
        // of its files declares, such as its workflows.
        let is_needed = self.entry.scope != Scope::Path || similar.is_some();
        let is_sure = is_needed && !name.contains(':');
        let severity = if is_sure {
            Severity::Warning
        } else {
            Severity::Note
        };
        Some(finding.with_severity(severity))
    }

    fn similar_name(&self, name: &str) -> Option<&str> {
        let names = self.index.callees.names();
        if names.len() > MAX_NAMES_COMPARED {
            return None;
        }
        names
            .filter(|other| other.len().abs_diff(name.len()) <= MAX_SLIPS)
            .filter(|other| shares_an_end(other, name))
            .filter(|other| strsim::damerau_levenshtein(other, name) <= MAX_SLIPS)
            .min()
    }
}

/// As in `command-name`, `my-skill` or `skill-1`, which show the form of a call.
fn is_blank_to_fill(name: &str) -> bool {
    static BLANK: Pattern = Pattern::new(
        r"^(?:skill|command|agent)-(?:name|\d|[a-z])$|^(?:my|your|some|other|another|name|nom)-.*\b(?:skill|command|agent)$",
    );
    BLANK.is_match(name)
}

/// A slip leaves the start or the end of a name alone. This spares most of the edit distances.
fn shares_an_end(one: &str, other: &str) -> bool {
    const END_BYTES: usize = 3;
    let (one, other) = (one.bytes(), other.bytes());
    one.clone()
        .take(END_BYTES)
        .eq(other.clone().take(END_BYTES))
        || one.rev().take(END_BYTES).eq(other.rev().take(END_BYTES))
}
