//! The settings by which hosts turn skills off, brought into one form.

use std::path::{Path, PathBuf};

use super::name_pattern::NamePattern;
use super::scope::Scope;
use crate::config::Environment;

/// One setting of a host that bears on whether skills load or are listed.
#[derive(Clone, Debug, PartialEq)]
pub struct Switch {
    pub target: SwitchTarget,
    pub effect: SwitchEffect,
    /// Whether a later rule about the same skill replaces it. If not, it always holds.
    pub is_replaceable: bool,
    /// The key or variable, as the user wrote it.
    pub setting: &'static str,
    /// The file that holds the key. A variable or a default has none.
    pub file: Option<PathBuf>,
    /// A clause that says how the setting must name a skill.
    naming: &'static str,
    /// A clause that says why the host never sees the setting, if it does not.
    unread_because: Option<&'static str>,
}

/// What a switch does to the skills that it applies to. The strongest sorts last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SwitchEffect {
    /// Undoes an earlier switch.
    On,
    /// The skill is listed, but a permission rule forbids the model to start it.
    Denied,
    /// The skill is listed without its description.
    NameOnly,
    /// The skill is not listed, and the user can still start it.
    UserOnly,
    /// The skill lies in a folder that the user has not trusted.
    Untrusted,
    Off,
}

/// The skills that a switch applies to.
#[derive(Clone, Debug, PartialEq)]
pub enum SwitchTarget {
    All,
    Name(NamePattern),
    /// Like `Name`, but no skill of a plugin matches.
    NameOutsidePlugins(NamePattern),
    /// Like `Name`, but the name in the frontmatter matches too.
    NameOrAlias(NamePattern),
    /// Like `Name`, but `plugin:name` matches too.
    NameInAnyPlugin(NamePattern),
    /// The skill with this real file.
    File(PathBuf),
    /// The skills of every root whose path ends in this.
    Root(&'static str),
    Scope(Scope),
}

/// What a switch needs to know about a skill, command or built-in.
pub struct SwitchSubject<'a> {
    /// The name by which the host knows it, with any prefix.
    pub call_name: &'a str,
    /// The name in its frontmatter, or else that of its folder.
    pub own_name: &'a str,
    pub folder_name: &'a str,
    pub plugin: Option<&'a str>,
    /// The real file.
    pub file: &'a Path,
    pub scope: Scope,
    /// The root in which the host finds a skill.
    pub root: Option<&'a Path>,
}

/// One key of one settings file, from which switches are made.
#[derive(Clone, Copy)]
pub struct SwitchSetting<'a> {
    pub key: &'static str,
    file: Option<&'a Path>,
    naming: &'static str,
    unread_because: Option<&'static str>,
}

impl<'a> SwitchSetting<'a> {
    pub fn new(key: &'static str, file: &'a Path) -> Self {
        Self {
            file: Some(file),
            ..Self::without_file(key)
        }
    }

    /// For a variable, or for what the host does by default.
    pub fn without_file(key: &'static str) -> Self {
        Self {
            key,
            file: None,
            naming: "",
            unread_because: None,
        }
    }

    /// Adds the clause that says how the setting must name a skill.
    pub fn naming(self, naming: &'static str) -> Self {
        Self { naming, ..self }
    }

    /// Marks the setting as one that the host never sees, if there is a `reason`.
    pub fn unread_because(self, reason: Option<&'static str>) -> Self {
        Self {
            unread_because: reason,
            ..self
        }
    }

    /// A switch that a later rule can replace.
    pub fn rule(self, target: SwitchTarget, effect: SwitchEffect) -> Switch {
        Switch {
            is_replaceable: true,
            ..self.fixed(target, effect)
        }
    }

    /// A switch that holds whatever the others say.
    pub fn fixed(self, target: SwitchTarget, effect: SwitchEffect) -> Switch {
        Switch {
            target,
            effect,
            is_replaceable: false,
            setting: self.key,
            file: self.file.map(Path::to_owned),
            naming: self.naming,
            unread_because: self.unread_because,
        }
    }

    pub fn turns_off(self, target: SwitchTarget) -> Switch {
        self.fixed(target, SwitchEffect::Off)
    }
}

impl Switch {
    /// The switch that turns `target` off, if `variable` is set to anything but `0` or `false`.
    pub(super) fn from_variable(
        variable: &'static str,
        target: SwitchTarget,
        environment: &Environment,
    ) -> Option<Self> {
        let value = environment.variable(variable)?;
        let is_set = value != "0" && value != "false";
        is_set.then(|| SwitchSetting::without_file(variable).turns_off(target))
    }

    /// The one of `switches`, which are weakest first, that disables or narrows `subject`.
    pub fn deciding<'a>(switches: &'a [Self], subject: &SwitchSubject) -> Option<&'a Self> {
        let mut last_rule = None;
        let mut strongest: Option<&Self> = None;
        for switch in switches.iter().filter(|switch| switch.applies_to(subject)) {
            if switch.is_replaceable {
                last_rule = Some(switch);
            } else if strongest.is_none_or(|other| other.effect <= switch.effect) {
                strongest = Some(switch);
            }
        }
        let candidates = last_rule.into_iter().chain(strongest);
        candidates
            .max_by_key(|switch| switch.effect)
            .filter(|switch| switch.effect != SwitchEffect::On)
    }

    /// The names that those of `switches` that are in `file` hold, as they are written.
    pub(super) fn names_in<'a>(switches: &'a [Self], file: &Path) -> Vec<&'a str> {
        let own = switches
            .iter()
            .filter(|switch| switch.file.as_deref() == Some(file));
        let patterns = own.filter_map(|switch| switch.target.pattern());
        patterns.map(|pattern| pattern.written.as_str()).collect()
    }

    pub fn applies_to(&self, subject: &SwitchSubject) -> bool {
        self.unread_because.is_none() && self.target.holds(subject)
    }

    /// If the switch seems meant for `subject` but does not apply to it, a clause that says why.
    pub fn why_ineffective(&self, subject: &SwitchSubject) -> Option<&'static str> {
        let is_about_it = self.effect != SwitchEffect::On && self.target.seems_to_name(subject);
        if !is_about_it || self.applies_to(subject) {
            return None;
        }
        Some(self.unread_because.unwrap_or(self.naming))
    }

    /// Says where the switch is set, as in "skillOverrides in ~/.claude/settings.json".
    pub fn describe(&self, environment: &Environment) -> String {
        match &self.file {
            Some(file) => format!("{} in {}", self.setting, environment.shorten(file)),
            None => self.setting.to_owned(),
        }
    }
}

impl SwitchEffect {
    /// Whether a skill counts as disabled under it.
    pub fn disables(self) -> bool {
        matches!(self, Self::Untrusted | Self::Off)
    }
}

impl SwitchTarget {
    /// The pattern of a target that goes by name.
    pub fn pattern(&self) -> Option<&NamePattern> {
        match self {
            Self::Name(pattern)
            | Self::NameOutsidePlugins(pattern)
            | Self::NameOrAlias(pattern)
            | Self::NameInAnyPlugin(pattern) => Some(pattern),
            Self::All | Self::File(_) | Self::Root(_) | Self::Scope(_) => None,
        }
    }

    fn holds(&self, subject: &SwitchSubject) -> bool {
        match self {
            Self::All => true,
            Self::Name(pattern) => pattern.matches(subject.call_name),
            Self::NameOutsidePlugins(pattern) => {
                subject.scope != Scope::Plugin && pattern.matches(subject.call_name)
            }
            Self::NameOrAlias(pattern) => {
                pattern.matches(subject.call_name) || pattern.matches(subject.own_name)
            }
            Self::NameInAnyPlugin(pattern) => {
                let name = subject.call_name;
                let matches_in = |plugin| pattern.matches(&format!("{plugin}:{name}"));
                pattern.matches(name) || subject.plugin.is_some_and(matches_in)
            }
            Self::File(file) => file == subject.file,
            Self::Root(ending) => subject.root.is_some_and(|root| root.ends_with(ending)),
            Self::Scope(scope) => subject.scope == *scope,
        }
    }

    fn seems_to_name(&self, subject: &SwitchSubject) -> bool {
        if let Self::File(path) = self {
            return path == subject.file || Some(path.as_path()) == subject.file.parent();
        }
        let names = [subject.call_name, subject.own_name, subject.folder_name];
        self.pattern()
            .is_some_and(|pattern| names.iter().any(|name| pattern.seems_to_match(name)))
    }
}
