//! The settings by which hosts turn skills off, brought into one form.

use std::path::{Path, PathBuf};

use wildmatch::WildMatchPattern;

use super::scope::Scope;
use crate::config::Environment;

/// Matching takes the pattern's length times the name's, and a cloned repository can supply both.
/// A pattern that is longer than this is therefore compared as a plain name.
const MAX_WILDCARD_PATTERN_LENGTH: usize = 1024;

/// One setting of a host that bears on whether skills load. Of those that apply to a skill, the
/// last one wins.
#[derive(Clone, Debug, PartialEq)]
pub struct Switch {
    target: SwitchTarget,
    pub effect: SwitchEffect,
    /// The key or variable, as the user wrote it.
    setting: &'static str,
    /// The file that holds the key. A variable has none.
    file: Option<PathBuf>,
}

/// What a switch does to the skills that it applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwitchEffect {
    /// Undoes an earlier switch.
    On,
    /// The skill is listed without its description.
    NameOnly,
    /// The user can start the skill, and the model cannot.
    UserOnly,
    /// A permission rule forbids the model to start the skill.
    Denied,
    Off,
}

/// The skills that a switch applies to.
#[derive(Clone, Debug, PartialEq)]
pub enum SwitchTarget {
    All,
    Name(NamePattern),
    /// Like `Name`, but no skill of a plugin matches.
    NameOutsidePlugins(NamePattern),
    /// The skill with this real file or folder.
    Path(PathBuf),
    /// The skills of every root whose path ends in this.
    Root(&'static str),
    Scope(Scope),
}

/// A name as a setting writes it.
#[derive(Clone, Debug, PartialEq)]
pub enum NamePattern {
    /// Matches this name in any ASCII case.
    Plain(String),
    /// `*` stands for any text, and case matters. The crate insists on a wildcard for a single
    /// character too, so it is given NUL, which leaves `?` an ordinary character.
    Wildcard(WildMatchPattern<'*', '\0'>),
}

/// What a switch needs to know about a skill, command or built-in.
pub struct SwitchSubject<'a> {
    /// With a plugin's prefix.
    pub full_name: &'a str,
    pub is_in_plugin: bool,
    /// The real file.
    pub file: &'a Path,
    /// The real folder.
    pub folder: &'a Path,
    pub scope: Scope,
    /// The root in which the host finds a skill.
    pub root: Option<&'a Path>,
    /// The name of a skill's folder in that root.
    pub folder_name: Option<&'a str>,
}

/// One key of one settings file, from which switches are made.
pub struct SwitchSetting<'a> {
    pub key: &'static str,
    pub file: &'a Path,
}

impl<'a> SwitchSetting<'a> {
    pub fn new(key: &'static str, file: &'a Path) -> Self {
        Self { key, file }
    }

    pub fn switch(&self, target: SwitchTarget, effect: SwitchEffect) -> Switch {
        Switch {
            target,
            effect,
            setting: self.key,
            file: Some(self.file.to_owned()),
        }
    }

    pub fn turns_off(&self, target: SwitchTarget) -> Switch {
        self.switch(target, SwitchEffect::Off)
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
        if value == "0" || value == "false" {
            return None;
        }
        Some(Self {
            target,
            effect: SwitchEffect::Off,
            setting: variable,
            file: None,
        })
    }

    pub fn applies_to(&self, subject: &SwitchSubject) -> bool {
        match &self.target {
            SwitchTarget::All => true,
            SwitchTarget::Name(pattern) => subject.answers_to(pattern),
            SwitchTarget::NameOutsidePlugins(pattern) => {
                !subject.is_in_plugin && subject.answers_to(pattern)
            }
            SwitchTarget::Path(path) => path == subject.file || path == subject.folder,
            SwitchTarget::Root(ending) => subject.root.is_some_and(|root| root.ends_with(ending)),
            SwitchTarget::Scope(scope) => subject.scope == *scope,
        }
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
        matches!(self, Self::Denied | Self::Off)
    }
}

impl SwitchTarget {
    /// The skills whose name matches `pattern`.
    pub fn named(pattern: &str) -> Self {
        Self::Name(NamePattern::new(pattern))
    }
}

impl NamePattern {
    pub fn new(pattern: &str) -> Self {
        if pattern.contains('*') && pattern.len() <= MAX_WILDCARD_PATTERN_LENGTH {
            Self::Wildcard(WildMatchPattern::new(pattern))
        } else {
            Self::Plain(pattern.to_owned())
        }
    }

    fn matches(&self, name: &str) -> bool {
        match self {
            Self::Plain(plain) => plain.eq_ignore_ascii_case(name),
            Self::Wildcard(pattern) => pattern.matches(name),
        }
    }
}

impl SwitchSubject<'_> {
    /// A skill answers to its full name and, outside a plugin, to the name of its folder.
    fn answers_to(&self, pattern: &NamePattern) -> bool {
        if pattern.matches(self.full_name) {
            return true;
        }
        !self.is_in_plugin && self.folder_name.is_some_and(|name| pattern.matches(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(pattern: &str, name: &str) -> bool {
        NamePattern::new(pattern).matches(name)
    }

    #[test]
    fn a_star_stands_for_any_text() {
        assert!(matches("*", "kettle"));
        assert!(matches("tea:*", "tea:brew"));
        assert!(matches("k*t*e", "kettle"));
        assert!(matches("kettle*", "kettle"));
        assert!(!matches("ket*ttle", "kettle"));
    }

    #[test]
    fn no_other_character_is_special() {
        assert!(!matches("k?t*", "kettle"));
        assert!(matches("k?[t]*", "k?[t]le"));
    }

    #[test]
    fn only_a_plain_name_ignores_case() {
        assert!(matches("KETTLE", "kettle"));
        assert!(!matches("KET*", "kettle"));
    }
}
