//! The first stage: everything that one skill says about itself.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::reading::Reading;
use super::relations::Facts;
use super::rules::{self, Resolver};
use super::{Metrics, Scores, portable, security};
use crate::catalog::{Body, BrokenEntry, Entry, git};
use crate::finding::{Finding, FindingCollector, Rule, Severity};
use crate::skill::{self, SKILL_FILE, Skill};
use crate::text;

#[derive(Clone, Debug, Default)]
pub struct SkillAnalysis {
    /// House rules are among them; the second stage drops those that the library does not keep.
    pub(super) findings: Vec<Finding>,
    pub(super) not_portable: Option<String>,
    pub(super) scores: Scores,
    pub(super) inventory: Arc<Inventory>,
    /// `None` if there was no SKILL.md to read.
    pub(super) facts: Option<Facts>,
    /// Paths outside the bundle that were looked for, and whether each was there.
    pub probes: Vec<(PathBuf, bool)>,
    /// Those among them that links lead to. They are worth watching for.
    pub outside_links: Vec<PathBuf>,
}

#[derive(Clone, Debug, Default)]
pub struct Inventory {
    /// The lines of the whole SKILL.md.
    pub lines: usize,
    pub files: Vec<InventoryFile>,
    pub metrics: Metrics,
}

#[derive(Clone, Debug)]
pub struct InventoryFile {
    pub name: String,
    pub size: u64,
    pub reach: Reach,
}

/// How a reader of SKILL.md comes to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Main,
    Named,
    /// Through the bundled file at this position.
    Through(usize),
    /// Nothing needs to name it: a licence, a test, a manifest.
    Convention,
    Orphan,
}

impl SkillAnalysis {
    pub fn of(entry: &Entry) -> Self {
        let name = skill::file_name(&entry.path);
        let finding = match &entry.body {
            Body::Broken(husk) => husk_finding(husk),
            _ => match Skill::load(&entry.path) {
                Ok(skill) => return Self::of_loaded(entry, &skill).with_history(entry, &skill),
                Err(error) => rules::unread_finding(&name, &error),
            },
        };
        Self {
            findings: vec![finding],
            not_portable: Some("it has no readable SKILL.md".into()),
            ..Self::default()
        }
    }

    /// Looks at the disk only to see whether paths outside the bundle exist.
    pub fn of_loaded(entry: &Entry, skill: &Skill) -> Self {
        let mut out = FindingCollector::default();
        let reading = Reading::new(skill);
        let mut resolver = Resolver::new(entry, skill);
        let (reach, counts) = rules::run(entry, &reading, &mut resolver, &mut out);
        security::sweep(entry, skill, &mut out);
        let main = InventoryFile {
            name: skill.main.name().to_owned(),
            size: skill.main.text().len() as u64,
            reach: Reach::Main,
        };
        let bundled = skill
            .bundle
            .files
            .iter()
            .zip(&reach)
            .map(|(file, reach)| InventoryFile {
                name: file.name.clone(),
                size: file.size,
                reach: *reach,
            });
        let files = std::iter::once(main).chain(bundled).collect();
        let findings = out.into_list();
        let lacks_trigger = findings
            .iter()
            .any(|finding| finding.rule == Rule::LoadTriggerMissing);
        Self {
            not_portable: portable::objection(entry, skill),
            scores: Scores::of(&reading, lacks_trigger),
            inventory: Arc::new(Inventory {
                lines: skill.main.source.line_count(),
                files,
                metrics: Metrics::of(&reading, &reach, counts),
            }),
            facts: Some(Facts::of(&reading)),
            probes: resolver.probes,
            outside_links: resolver.outside_links,
            findings,
        }
    }

    /// Compiles the patterns that every skill needs, for a core that would otherwise wait for the scan.
    pub fn warm_up() {
        const SAMPLE: &str =
            "---\nname: a\ndescription: b\n---\n## Step 1\n## Step 2\n[c](#step-1) `d-e` $1\n";
        let file = Path::new("a.md");
        Self::of_loaded(
            &Entry::unsaved(file),
            &Skill::with_text(file, text::decode(SAMPLE.as_bytes())),
        );
    }

    /// Adds what only git can tell, which unsaved text goes without.
    pub fn with_history(mut self, entry: &Entry, skill: &Skill) -> Self {
        let version = skill
            .frontmatter
            .field("metadata")
            .and_then(|metadata| metadata.node.fields().iter().find(|it| it.key == "version"));
        if let Some(version) = version
            && let Some(changed) = git::lines_changed_since_version(&entry.path)
            && changed >= 20
            && changed * 5 >= skill.main.source.line_count()
        {
            let message =
                format!("{changed} lines were added or removed since the version last changed");
            let finding = Finding::new(
                Rule::StaleVersion,
                skill.main.name(),
                message,
                "Raise `metadata.version`.",
            );
            self.findings
                .push(finding.at(&skill.main.source, &version.node.range));
        }
        self
    }

    /// Only what a row's tally needs, so that ten thousand can be kept.
    pub fn slim(mut self, keeps_note: impl Fn(Rule) -> bool) -> Self {
        self.findings
            .retain(|finding| finding.severity != Severity::Note || keeps_note(finding.rule));
        for finding in &mut self.findings {
            (finding.message, finding.repair, finding.fix) = (String::new(), String::new(), None);
        }
        self.findings.shrink_to_fit();
        self.probes.shrink_to_fit();
        self.scores.drop_evidence();
        static NOTHING: LazyLock<Arc<Inventory>> = LazyLock::new(Arc::default);
        Self {
            inventory: NOTHING.clone(),
            not_portable: None,
            ..self
        }
    }
}

fn husk_finding(husk: &BrokenEntry) -> Finding {
    let (rule, message, repair) = match husk {
        BrokenEntry::Directory => (
            Rule::SkillFileMissing,
            "this folder has no SKILL.md, so no host loads it".to_owned(),
            "Add a SKILL.md, or move the folder out of the skills root.",
        ),
        BrokenEntry::Dangling(target) => (
            Rule::BrokenSymlink,
            format!("the link's target, {}, does not exist", target.display()),
            "Restore the target, or delete the link.",
        ),
        BrokenEntry::Loop(target) => (
            Rule::SymlinkLoop,
            format!("the link loops through {}", target.display()),
            "Point the link at a skill, or delete it.",
        ),
        BrokenEntry::Unreadable(cause) => (
            Rule::FileUnreadable,
            format!("the folder cannot be read: {cause}"),
            "Give yourself read access.",
        ),
    };
    Finding::new(rule, SKILL_FILE, message, repair)
}
