//! The first stage of an audit: everything that can be learnt from one skill alone.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::fixes;
use super::instructions::Instructions;
use super::inventory::{Inventory, InventoryFile};
use super::library::SkillDigest;
use super::metrics::Metrics;
use super::paths::resolver::PathLookup;
use super::portable::{self, Rejection};
use super::purpose::{FilePurposes, SkillPurpose};
use super::reach::Reach;
use super::rules;
use super::scores::{Marks, Scores};
use super::{security, unread_files};
use crate::catalog::{BrokenEntry, Entry, EntryData, git};
use crate::finding::{Finding, FindingCollector, Rule, RuleSet, Severity, UnquotedContent};
use crate::skill::{self, SKILL_FILE, Skill};

/// A version is stale once this many lines have changed under it, if they are also at least
/// [`STALE_PERCENT`] of the file.
const STALE_LINES: usize = 20;
const STALE_PERCENT: usize = 20;

/// The result of the first stage, which `Auditor::complete` turns into an audit.
#[derive(Clone, Debug, Default)]
pub struct SkillAnalysis {
    /// These may include the findings of any house rule. The second stage drops those whose
    /// convention the skill's library does not keep.
    pub(super) findings: Vec<Finding>,
    /// The rules of the notes that [`Self::reduce_for_tally`] has freed.
    pub(super) freed_notes: RuleSet,
    pub(super) purpose: SkillPurpose,
    /// Why the reference validator rejects the skill, if it does.
    pub(super) rejection: Option<Rejection>,
    pub(super) scores: Scores,
    /// This stands in for `scores` after [`Self::reduce_for_tally`].
    pub(super) marks: Option<Marks>,
    pub(super) inventory: Arc<Inventory>,
    /// `None` if there was no SKILL.md to read.
    pub(super) digest: Option<SkillDigest>,
    /// The paths outside the bundle that were looked for, and whether each was there.
    lookups: Vec<PathLookup>,
    /// The paths outside the bundle that the skill links to. They are worth watching.
    pub outside_links: Vec<PathBuf>,
}

impl SkillAnalysis {
    /// Reads a skill from the disk and analyses it. One that cannot be read gets a finding that
    /// says why. The costly ones among the `idle_rules` are not run.
    pub fn of(entry: &Entry, idle_rules: RuleSet) -> Self {
        if let EntryData::Broken(broken) = &entry.data {
            return Self::unreadable(entry, broken_entry_finding(broken));
        }
        match entry.load() {
            Ok(skill) => Self::of_saved(entry, &skill, idle_rules),
            Err(error) => {
                let file = skill::file_name(&entry.path);
                let mut finding = rules::unread_finding(&file, &error);
                let path = entry.file_path(&file);
                finding.unquoted = Some(UnquotedContent::Files([path].into()));
                Self::unreadable(entry, finding)
            }
        }
    }

    /// Analyses a skill whose text is the same as on the disk, so that git can be asked about it.
    pub fn of_saved(entry: &Entry, skill: &Skill, idle_rules: RuleSet) -> Self {
        let mut analysis = Self::of_loaded(entry, skill, idle_rules);
        if let Some(finding) = stale_version_finding(entry, skill) {
            analysis.findings.push(finding);
        }
        analysis
    }

    /// Analyses a skill that may hold unsaved text. This looks at the disk only to see whether
    /// paths outside the bundle exist.
    pub fn of_loaded(entry: &Entry, skill: &Skill, idle_rules: RuleSet) -> Self {
        let instructions = Instructions::new(skill);
        let mut collector = FindingCollector::default();
        let purpose = SkillPurpose::of(entry);
        let purposes = FilePurposes::of(skill);
        let observed =
            rules::check_skill(entry, &instructions, &purposes, idle_rules, &mut collector);
        security::sweep(entry, skill, &purposes, &mut collector);
        let mut findings = collector.into_list();
        findings.extend(purpose.chapter_note(entry, skill));
        unread_files::attach(skill, &mut findings);
        fixes::drop_unsafe_fixes(entry, skill, &mut findings, idle_rules);

        let inventory = Inventory {
            lines: skill.main.source.line_count(),
            files: inventory_files(skill, &purposes.reach),
            metrics: Metrics::of(&instructions, &purposes.reach, observed.prose_counts),
        };
        Self {
            rejection: portable::validate(entry, skill).err(),
            scores: Scores::of(&instructions, &findings),
            inventory: Arc::new(inventory),
            digest: Some(SkillDigest::of(entry, &instructions)),
            lookups: observed.lookups,
            outside_links: observed.outside_links,
            freed_notes: RuleSet::default(),
            marks: None,
            purpose,
            findings,
        }
    }

    fn unreadable(entry: &Entry, mut finding: Finding) -> Self {
        finding.mask_secrets();
        Self {
            findings: vec![finding],
            purpose: SkillPurpose::by_place(entry),
            rejection: Some(Rejection::Unreadable),
            ..Self::default()
        }
    }

    /// Whether a path outside the bundle has appeared or vanished since the analysis was made, so
    /// that it must be made again.
    pub fn surroundings_changed(&self) -> bool {
        self.lookups.iter().any(PathLookup::is_outdated)
    }

    /// The paths outside the bundle that were looked for, or that the skill links to.
    pub fn paths_sought(&self) -> impl Iterator<Item = &Path> {
        let links = self.outside_links.iter().map(PathBuf::as_path);
        self.lookups.iter().map(PathLookup::path).chain(links)
    }

    /// Frees everything that a tally does not need, so that the browser can keep an analysis for
    /// each of ten thousand skills.
    ///
    /// A tally counts no notes, so a note is kept only if `has_configured_level` says that the
    /// user's settings may raise its rule to a warning or an error.
    pub fn reduce_for_tally(mut self, has_configured_level: impl Fn(Rule) -> bool) -> Self {
        static EMPTY_INVENTORY: LazyLock<Arc<Inventory>> = LazyLock::new(Arc::default);

        let is_needless = |finding: &mut Finding| {
            finding.severity == Severity::Note && !has_configured_level(finding.rule)
        };
        let notes = self.findings.extract_if(.., is_needless);
        self.freed_notes = notes.map(|note| note.rule).collect();
        // The evidence stays, because an acknowledged finding is recognised by it.
        for finding in &mut self.findings {
            finding.message = String::new();
            finding.repair = String::new();
            finding.fix = None;
            finding.shared = None;
        }
        self.findings.shrink_to_fit();
        self.lookups.shrink_to_fit();
        self.marks = Some(Marks::of(&self.scores));
        self.scores = Scores::default();
        self.inventory = Arc::clone(&EMPTY_INVENTORY);
        self.rejection = None;
        self
    }

    /// Whether the skill could be read and keeps to the specification.
    pub(super) fn is_valid(&self) -> bool {
        let invalidates = |finding: &Finding| finding.rule.invalidates_skill();
        self.digest.is_some() && !self.findings.iter().any(invalidates)
    }
}

/// Lists SKILL.md and then the bundle. `reach` has an element for each bundled file.
fn inventory_files(skill: &Skill, reach: &[Reach]) -> Vec<InventoryFile> {
    let mut files = vec![InventoryFile {
        name: skill.main.name().to_owned(),
        size: skill.main.text().len() as u64,
        reach: Reach::Main,
    }];
    for (file, reach) in skill.bundle.files.iter().zip(reach) {
        files.push(InventoryFile {
            name: file.name.clone(),
            size: file.size,
            reach: *reach,
        });
    }
    files
}

/// Asks git whether much of SKILL.md has changed since its `metadata.version` did.
fn stale_version_finding(entry: &Entry, skill: &Skill) -> Option<Finding> {
    let metadata = skill.frontmatter.field("metadata")?.node.fields();
    let version = metadata.iter().find(|field| field.key == "version")?;
    let changed = git::lines_changed_since_version(&entry.path)?;
    let source = &skill.main.source;
    if changed < STALE_LINES || changed * 100 < source.line_count() * STALE_PERCENT {
        return None;
    }
    let finding = Finding::new(
        Rule::StaleVersion,
        skill.main.name(),
        format!("{changed} lines were added or removed since the version last changed"),
        "Raise `metadata.version`.",
    );
    Some(finding.at(source, &version.node.range))
}

fn broken_entry_finding(broken: &BrokenEntry) -> Finding {
    match broken {
        BrokenEntry::Directory => Finding::new(
            Rule::SkillFileMissing,
            SKILL_FILE,
            "this folder has no SKILL.md, so no host loads it",
            "Add a SKILL.md, or move the folder out of the skills root.",
        ),
        BrokenEntry::Dangling(target) => Finding::new(
            Rule::BrokenSymlink,
            SKILL_FILE,
            format!("the link's target, {}, does not exist", target.display()),
            "Restore the target, or delete the link.",
        )
        .caused_by(target.parent().map(|folder| folder.display().to_string())),
        BrokenEntry::Loop(target) => Finding::new(
            Rule::SymlinkLoop,
            SKILL_FILE,
            format!("the link loops through {}", target.display()),
            "Point the link at a skill, or delete it.",
        ),
        BrokenEntry::Unreadable(cause) => Finding::new(
            Rule::FileUnreadable,
            SKILL_FILE,
            format!("the folder cannot be read: {cause}"),
            "Give yourself read access.",
        ),
    }
}
