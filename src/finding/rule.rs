//! The table of rules. Each row holds all of a rule's facts, and `assets/rules.toml` explains it.

use strum::{EnumCount, EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

use super::rule_facts::Family::{
    Frontmatter, House, Installation, Library, Links, Manifests, Prose, Review, Scripts, Security,
    Structure, Validation,
};
use super::rule_facts::Priority::{P1, P2, P3};
use super::rule_facts::SecurityRole::{HierarchyThreat, Unread};
use super::rule_facts::{
    Convention, Family, Priority, RuleFacts, SecurityRole, Severity, Standard,
};

/// Declares the `Rule` enum and each rule's facts from one list, so that neither can lack a row.
macro_rules! rules {
    ($($rule:ident => $facts:expr,)*) => {
        /// One thing that an audit or the doctor checks. Its id is its name in kebab case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(EnumCount, EnumIter, EnumString, IntoStaticStr)]
        #[strum(serialize_all = "kebab-case")]
        pub enum Rule {
            $($rule,)*
        }

        /// The facts of each rule, in the order of the enum.
        static FACTS: &[RuleFacts] = &[$($facts,)*];
    };
}

// Users write these ids in their settings and baselines, so a rule is never renamed.
rules! {
    FrontmatterMissing => error(Validation).specification("V.frontmatter"),
    YamlInvalid => error(Validation).specification("V.frontmatter"),
    EncodingInvalid => error(Validation).specification("V.encoding"),
    FileNameCase => error(Validation).specification("V.file"),
    LinkAsText => error(Validation).specification("V.file"),
    FieldType => error(Validation).specification("V.fields"),
    NameMissing => error(Validation).specification("V.name"),
    NameInvalid => error(Validation).specification("V.name"),
    NameMismatch => error(Validation).specification("V.name-dir"),
    DescriptionMissing => error(Validation).specification("V.description"),
    DescriptionTooLong => error(Validation).specification("V.description"),
    DescriptionMisread => warning(Validation),
    CompatibilityTooLong => error(Validation).specification("V.compatibility"),
    NotPortable => error(Validation).specification("V.fields"),
    SkillFileMissing => warning(Validation).specification("V.file"),
    BrokenSymlink => error(Validation).priority(P1),
    FileTooLarge => error(Validation).security_role(Unread),
    FileUnreadable => error(Validation).security_role(Unread),
    ScanLimit => warning(Validation).security_role(Unread),

    ByteOrderMark => warning(Frontmatter),
    DescriptionCut => warning(Frontmatter),
    MisspeltField => warning(Frontmatter).craft_audit("C.fm.keys"),
    FieldValue => warning(Frontmatter),
    UnquotedHint => warning(Frontmatter),
    HostField => note(Frontmatter).specification("V.fields").off_by_default(),
    UnknownField => note(Frontmatter).craft_audit("C.fm.keys"),
    FlowStyle => note(Frontmatter).specification("V.frontmatter"),
    ReservedName => note(Frontmatter).craft_audit("C.fm.name-reserved").off_by_default(),
    DescriptionPerson => note(Frontmatter).craft_audit("C.fm.desc-person"),
    DescriptionNoTrigger => note(Frontmatter).craft_audit("C.fm.desc-when"),
    ArgumentHintMissing => note(Frontmatter).craft_audit("C.fm.arg-hint"),
    DescriptionMarkup => note(Frontmatter),
    NestedMetadata => note(Frontmatter),

    DeadLink => error(Links).craft_audit("C.links.dead").priority(P1),
    DeadImage => warning(Links).craft_audit("C.links.dead"),
    DeadOutsideLink => warning(Links).priority(P2),
    DeadAnchor => warning(Links),
    MissingFile => warning(Links).priority(P2),
    WrongCase => warning(Links).priority(P2),
    OrphanFile => warning(Links).craft_audit("C.links.orphan").priority(P2),
    SymlinkLoop => warning(Links),
    AuthorHomePath => warning(Links).priority(P2),
    LeftoverCopy => warning(Links),
    FixedInstallPath => note(Links),
    OutsideDependency => note(Links),
    TwoHops => note(Links).craft_audit("C.links.two-hops"),
    SidewaysLink => note(Links).craft_audit("C.links.sideways").off_by_default(),
    BackslashPath => note(Links).craft_audit("C.links.backslash"),
    VagueFileName => note(Links).craft_audit("C.links.vague-name"),
    NoContentsList => note(Links).craft_audit("C.links.no-toc"),
    IndexTwice => note(Links).craft_audit("C.links.index-twice"),
    LoadTriggerMissing => note(Links).library_audit("F09").priority(P3),

    BodyTooLong => warning(Structure).craft_audit("C.budget.lines").priority(P1),
    BodyTooManyTokens => note(Structure).craft_audit("C.budget.tokens"),
    NoTitle => note(Structure).craft_audit("C.budget.h1").off_by_default(),
    EmptySection => note(Structure).craft_audit("C.budget.empty-heading"),
    RepeatedHeading => note(Structure).craft_audit("C.budget.dup-heading"),
    UnclosedFence => warning(Structure).priority(P2),
    ChapterSkill => note(Structure),
    LoadTimeCommand => note(Structure),
    LoadTimeFailure => warning(Structure).priority(P1),
    ArgumentRewritten => warning(Structure).priority(P2),
    ArgumentIndex => warning(Structure).priority(P2),
    UnreplacedVariable => warning(Structure).priority(P2),

    Shouting => note(Prose).craft_audit("C.prose.shouting").off_by_default(),
    DatedWording => note(Prose).craft_audit("C.prose.time").off_by_default(),
    RepeatedParagraph => note(Prose).craft_audit("C.prose.repeat").off_by_default(),

    ScriptCannotRun => warning(Scripts).priority(P1),
    ShebangMissing => note(Scripts).craft_audit("C.scripts.shebang"),
    UndeclaredImport => note(Scripts).craft_audit("C.scripts.import"),
    EvalInvalid => warning(Scripts),
    RunOrRead => note(Scripts).craft_audit("C.scripts.run-or-read"),

    DuplicateTriggers => warning(Library).library_audit("F10"),
    NameClash => warning(Library).priority(P1),
    UnknownSkill => warning(Library).library_audit("F07").priority(P1),
    UncallableSkill => warning(Library).library_audit("F07").priority(P1),
    CallGraphGap => warning(Library).library_audit("G01"),
    StaleVersion => note(Library).library_audit("F05").priority(P3),

    OverHouseLimit => warning(House)
        .library_audit("F01")
        .priority(P1)
        .convention(Convention::Limit200),
    CategoryMissing => note(House)
        .library_audit("F02")
        .priority(P3)
        .convention(Convention::Category),
    ImpactReportMissing => note(House)
        .library_audit("F03")
        .priority(P3)
        .convention(Convention::Impact),
    OutputLogMissing => note(House)
        .library_audit("F04")
        .priority(P3)
        .convention(Convention::OutputLog),
    PruneLogMissing => note(House).library_audit("F06").priority(P3).convention(Convention::Prune),
    UnscannedContent => warning(House)
        .library_audit("F11")
        .priority(P1)
        .convention(Convention::Secure),
    SecurityGateMissing => warning(House)
        .library_audit("F12")
        .priority(P1)
        .convention(Convention::Secure),
    SecuritySkillCompression => warning(House)
        .library_audit("F13")
        .priority(P1)
        .convention(Convention::Secure),
    ExtraKey => note(House).craft_audit("C.fm.keys").convention(Convention::FourKeys),
    KeyOrder => note(House).craft_audit("C.fm.order").convention(Convention::FourKeys),
    PolishText => note(House).craft_audit("C.prose.language").convention(Convention::Polish),

    // A security finding takes its severity from its risk. The row has the worst it can reach.
    PromptInjection => error(Security).library_audit("S01").security_role(HierarchyThreat),
    Exfiltration => error(Security).library_audit("S02"),
    CredentialAccess => warning(Security).library_audit("S03"),
    Secret => warning(Security).library_audit("S03"),
    PrivilegeEscalation => error(Security).library_audit("S04").security_role(HierarchyThreat),
    PipeToShell => warning(Security).library_audit("S05"),
    RemoteInstructions => note(Security).library_audit("S05"),
    Obfuscation => error(Security).library_audit("S06"),
    AmbiguousEncoding => warning(Security).library_audit("S06"),
    UnsafeExample => note(Security).library_audit("S07"),
    RiskyDependency => error(Security).library_audit("S08"),
    UnsafePath => error(Security).library_audit("S09"),
    ActiveContent => error(Security).library_audit("S10"),
    StateCorruption => error(Security).library_audit("S11").security_role(HierarchyThreat),
    ResourceExhaustion => warning(Security).library_audit("S12"),
    HiddenContent => error(Security).library_audit("S13"),
    MarkdownAttack => error(Security).library_audit("S14"),
    HiddenUnicode => error(Security).library_audit("S15"),
    IntentMismatch => warning(Security).library_audit("S16"),

    ManifestInvalid => error(Manifests),
    ManifestFlaw => warning(Manifests),

    StrayFile => warning(Installation),
    StaleLockEntry => warning(Installation),
    DeadConfig => warning(Installation),
    ListingOverBudget => warning(Installation),
    ShadowedSkill => warning(Installation),
    RefusedSkill => warning(Installation),
    SkillTooDeep => warning(Installation),
    PluginMissing => warning(Installation),
    SkillNotLinked => note(Installation),
    PluginDrift => note(Installation),
    StalePluginCache => note(Installation),
    UndeclaredSkill => note(Installation),

    ReviewRouting => warning(Review).craft_audit("R1"),
    ReviewInstructions => warning(Review).craft_audit("R2"),
    ReviewProse => warning(Review).craft_audit("R3"),
    ReviewBundle => warning(Review).craft_audit("R4"),
}

const fn error(family: Family) -> RuleFacts {
    RuleFacts::new(family, Severity::Error)
}

const fn warning(family: Family) -> RuleFacts {
    RuleFacts::new(family, Severity::Warning)
}

const fn note(family: Family) -> RuleFacts {
    RuleFacts::new(family, Severity::Note)
}

impl Rule {
    /// Every rule, in the order of the table.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    /// The rule whose id is nearest to a mistyped one, if any is near.
    pub fn nearest(id: &str) -> Option<Self> {
        const MAX_SLIPS: usize = 3;
        let slips = |rule: &Self| strsim::damerau_levenshtein(rule.id(), id);
        Self::all()
            .filter(|rule| rule.id().contains(id) || slips(rule) <= MAX_SLIPS)
            .min_by_key(slips)
    }

    /// The name that users know it by, such as `dead-link`.
    pub fn id(self) -> &'static str {
        self.into()
    }

    pub fn family(self) -> Family {
        self.facts().family
    }

    /// The severity of its findings, unless the user's settings or the finding itself say otherwise.
    pub fn severity(self) -> Severity {
        self.facts().severity
    }

    /// Whether it is reported only when the settings, `--rule` or a published report ask for it.
    pub fn is_off_by_default(self) -> bool {
        self.facts().is_off_by_default
    }

    /// The published document that it comes from, if any.
    pub fn standard(self) -> Option<Standard> {
        self.facts().standard.map(|(standard, _)| standard)
    }

    /// Its label in that document, such as `F09`.
    pub fn code(self) -> Option<&'static str> {
        self.facts().standard.map(|(_, code)| code)
    }

    /// Its priority among the library report's structural flags, if it is one of them.
    pub fn priority(self) -> Option<Priority> {
        self.facts().priority
    }

    /// The convention that a library must keep for the rule to apply there, if it needs one.
    pub fn convention(self) -> Option<Convention> {
        self.facts().convention
    }

    /// Whether a finding of this rule makes a skill invalid under the specification.
    pub fn invalidates_skill(self) -> bool {
        self.family() == Validation && self.standard() == Some(Standard::Specification)
    }

    /// Whether it is a security rule, or says that a file escaped them. A cloned project's
    /// settings may not quieten such a rule.
    pub fn guards_security(self) -> bool {
        self.facts().security_role != SecurityRole::None
    }

    /// Whether it finds attempts to overrule the user's or the system's instructions.
    pub fn threatens_hierarchy(self) -> bool {
        self.facts().security_role == HierarchyThreat
    }

    fn facts(self) -> &'static RuleFacts {
        &FACTS[self as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exactly_the_house_rules_need_a_convention() {
        for rule in Rule::all() {
            assert_eq!(
                rule.convention().is_some(),
                rule.family() == House,
                "{rule:?}"
            );
        }
    }
}
