//! The kinds of fact that a row in the table of rules can state.

use serde::Serialize;
use strum::{Display, EnumIter, EnumString, VariantNames};

/// How much a finding matters. The worst sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    /// The mark that stands for it on a screen.
    pub fn glyph(self) -> &'static str {
        match self {
            Self::Error => "✗",
            Self::Warning => "⚠",
            Self::Note => "·",
        }
    }
}

/// The heading that a rule is listed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
pub enum Family {
    Validation,
    Frontmatter,
    Links,
    Structure,
    Prose,
    Scripts,
    Library,
    #[strum(to_string = "House conventions")]
    House,
    Security,
    #[strum(to_string = "Plugin manifests")]
    Manifests,
    Installation,
    #[strum(to_string = "Model review")]
    Review,
}

/// A published document that a rule implements a part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Standard {
    #[strum(to_string = "Agent Skills specification")]
    Specification,
    #[strum(to_string = "library audit (validate-skills)")]
    LibraryAudit,
    #[strum(to_string = "craft audit (skill-audit)")]
    CraftAudit,
}

/// How urgent an action in the library report is. The most urgent sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
pub enum Priority {
    P0,
    P1,
    P2,
    P3,
}

/// A habit of some libraries. Its rules apply only in a library that keeps it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumIter, EnumString, VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Convention {
    /// A skill named `bootstrap` states the phase in which it runs.
    Bootstrap,
    /// Skills have a `metadata.category`.
    Category,
    /// Skills end with an "Impact Report" section.
    Impact,
    /// Skills that write files log them in `SKILL-OUTPUTS.md`.
    OutputLog,
    /// Skills have a "Prune Log" section.
    Prune,
    /// Skills that change other skills first call a `secure-` skill.
    Secure,
    /// A SKILL.md has at most 200 lines.
    #[strum(serialize = "limit-200")]
    Limit200,
    /// The frontmatter has the same four keys, in one order.
    FourKeys,
    /// Text in the Polish language is reported, since the library is meant to be in English.
    Polish,
}

/// What a rule's findings say about a skill's security.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SecurityRole {
    None,
    /// A file escaped the security sweep.
    Unread,
    /// The skill may be harmful.
    Threat,
    /// The skill tries to overrule the user's or the system's instructions.
    HierarchyThreat,
}

/// One row in the table of rules.
#[derive(Clone, Copy)]
pub(super) struct RuleFacts {
    pub family: Family,
    pub severity: Severity,
    /// The standard that it comes from, and its code there.
    pub standard: Option<(Standard, &'static str)>,
    pub priority: Option<Priority>,
    pub convention: Option<Convention>,
    pub security_role: SecurityRole,
    pub is_off_by_default: bool,
}

impl RuleFacts {
    pub const fn new(family: Family, severity: Severity) -> Self {
        let security_role = match family {
            Family::Security => SecurityRole::Threat,
            _ => SecurityRole::None,
        };
        Self {
            family,
            severity,
            standard: None,
            priority: None,
            convention: None,
            security_role,
            is_off_by_default: false,
        }
    }

    pub const fn specification(mut self, code: &'static str) -> Self {
        self.standard = Some((Standard::Specification, code));
        self
    }

    pub const fn library_audit(mut self, code: &'static str) -> Self {
        self.standard = Some((Standard::LibraryAudit, code));
        self
    }

    pub const fn craft_audit(mut self, code: &'static str) -> Self {
        self.standard = Some((Standard::CraftAudit, code));
        self
    }

    pub const fn priority(mut self, priority: Priority) -> Self {
        self.priority = Some(priority);
        self
    }

    pub const fn convention(mut self, convention: Convention) -> Self {
        self.convention = Some(convention);
        self
    }

    /// For a note that the labels in `evaluation/` show hardly anyone would act on.
    pub const fn off_by_default(mut self) -> Self {
        self.is_off_by_default = true;
        self
    }

    pub const fn security_role(mut self, role: SecurityRole) -> Self {
        self.security_role = role;
        self
    }
}
