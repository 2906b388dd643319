//! The table of rules. `assets/rules.toml` explains each one.

use super::Severity;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumIter)]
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
    Installation,
    #[strum(to_string = "Model review")]
    Review,
}

macro_rules! rules {
    ($($family:ident { $($rule:ident $severity:ident $code:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(strum::EnumIter, strum::EnumString, strum::IntoStaticStr)]
        #[strum(serialize_all = "kebab-case")]
        pub enum Rule { $($($rule,)*)* }

        impl Rule {
            fn row(self) -> (Family, Severity, &'static str) {
                match self { $($(Self::$rule => (Family::$family, Severity::$severity, $code),)*)* }
            }
        }
    };
}

rules! {
    Validation {
        FrontmatterMissing Error "V.frontmatter",
        YamlInvalid Error "V.frontmatter",
        EncodingInvalid Error "V.encoding",
        FileNameCase Error "V.file",
        FieldType Error "V.fields",
        NameMissing Error "V.name",
        NameInvalid Error "V.name",
        NameMismatch Error "V.name-dir",
        DescriptionMissing Error "V.description",
        DescriptionTooLong Error "V.description",
        CompatibilityTooLong Error "V.compatibility",
        NotPortable Error "V.fields",
        SkillFileMissing Warning "V.file",
        BrokenSymlink Error "",
        FileTooLarge Error "",
        FileUnreadable Error "",
        ScanLimit Warning "",
    }
    Frontmatter {
        ByteOrderMark Warning "",
        DescriptionCut Warning "",
        MisspeltField Warning "C.fm.keys",
        FieldValue Warning "",
        UnquotedHint Warning "",
        HostField Note "V.fields",
        UnknownField Note "C.fm.keys",
        FlowStyle Note "V.frontmatter",
        ReservedName Note "C.fm.name-reserved",
        DescriptionPerson Note "C.fm.desc-person",
        DescriptionNoTrigger Note "C.fm.desc-when",
        ArgumentHintMissing Note "C.fm.arg-hint",
    }
    Links {
        DeadLink Error "C.links.dead",
        DeadImage Warning "C.links.dead",
        DeadOutsideLink Warning "",
        DeadAnchor Warning "",
        MissingFile Warning "",
        WrongCase Warning "",
        OrphanFile Warning "C.links.orphan",
        SymlinkLoop Warning "",
        TwoHops Note "C.links.two-hops",
        SidewaysLink Note "C.links.sideways",
        BackslashPath Note "C.links.backslash",
        VagueFileName Note "C.links.vague-name",
        NoContentsList Note "C.links.no-toc",
        IndexTwice Note "C.links.index-twice",
        LoadTriggerMissing Note "F09",
    }
    Structure {
        BodyTooLong Warning "C.budget.lines",
        BodyTooManyTokens Note "C.budget.tokens",
        NoTitle Note "C.budget.h1",
        EmptySection Note "C.budget.empty-heading",
        RepeatedHeading Note "C.budget.dup-heading",
        LoadTimeCommand Note "",
    }
    Prose {
        Shouting Note "C.prose.shouting",
        DatedWording Note "C.prose.time",
        RepeatedParagraph Note "C.prose.repeat",
    }
    Scripts {
        ShebangMissing Note "C.scripts.shebang",
        UndeclaredImport Note "C.scripts.import",
        RunOrRead Note "C.scripts.run-or-read",
    }
    Library {
        DuplicateTriggers Warning "F10",
        NameClash Warning "",
        UnknownSkill Warning "F07",
        CallGraphGap Warning "G01",
        StaleVersion Note "F05",
    }
    House {
        OverHouseLimit Warning "F01",
        CategoryMissing Note "F02",
        ImpactReportMissing Note "F03",
        OutputLogMissing Note "F04",
        PruneLogMissing Note "F06",
        UnscannedContent Warning "F11",
        SecurityGateMissing Warning "F12",
        SecuritySkillCompression Warning "F13",
        ExtraKey Note "C.fm.keys",
        KeyOrder Note "C.fm.order",
        PolishText Note "C.prose.language",
    }
    // The severity here is the worst that a rule can reach; each finding takes its own from its risk.
    Security {
        PromptInjection Error "S01",
        Exfiltration Error "S02",
        CredentialAccess Warning "S03",
        Secret Warning "S03",
        PrivilegeEscalation Error "S04",
        PipeToShell Warning "S05",
        RemoteInstructions Note "S05",
        Obfuscation Error "S06",
        UnsafeExample Note "S07",
        RiskyDependency Error "S08",
        UnsafePath Error "S09",
        ActiveContent Error "S10",
        StateCorruption Error "S11",
        ResourceExhaustion Warning "S12",
        HiddenContent Error "S13",
        MarkdownAttack Error "S14",
        HiddenUnicode Error "S15",
        IntentMismatch Warning "S16",
    }
    Installation {
        StrayFile Warning "",
        StaleLockEntry Warning "",
        DeadConfig Warning "",
        ListingOverBudget Warning "",
        ShadowedSkill Warning "",
        RefusedSkill Warning "",
        SkillTooDeep Warning "",
        PluginMissing Warning "",
        SkillNotLinked Note "",
        PluginDrift Note "",
        StalePluginCache Note "",
        UndeclaredSkill Note "",
    }
    Review {
        ReviewRouting Warning "R1",
        ReviewInstructions Warning "R2",
        ReviewProse Warning "R3",
        ReviewBundle Warning "R4",
    }
}

impl Rule {
    pub fn id(self) -> &'static str {
        self.into()
    }

    pub fn family(self) -> Family {
        self.row().0
    }

    pub fn severity(self) -> Severity {
        self.row().1
    }

    pub fn code(self) -> &'static str {
        self.row().2
    }

    /// Security rules, and those that say a file escaped them. A cloned project may not quieten these.
    pub fn guards_security(self) -> bool {
        self.family() == Family::Security
            || matches!(
                self,
                Self::FileTooLarge | Self::FileUnreadable | Self::ScanLimit
            )
    }

    pub fn all() -> impl Iterator<Item = Self> {
        <Self as strum::IntoEnumIterator>::iter()
    }

    /// The rule whose id is nearest to a mistyped one.
    pub fn nearest(id: &str) -> Option<Self> {
        let near =
            |rule: &Self| rule.id().contains(id) || strsim::damerau_levenshtein(rule.id(), id) <= 3;
        Self::all()
            .filter(near)
            .min_by_key(|rule| strsim::damerau_levenshtein(rule.id(), id))
    }
}
