//! The record of a skill's measurements, and how the simple ones are taken.

use std::collections::BTreeMap;

use serde::Serialize;

use super::magic_numbers::{self, MagicNumber};
use super::synonyms::{self, SynonymCounts};
use crate::audit::instructions::Instructions;
use crate::audit::paths::link_target::linked_files;
use crate::audit::paths::relative::is_reference;
use crate::audit::reach::Reach;
use crate::audit::rules::{ProseCounts, shouting_rate};
use crate::audit::steps;
use crate::skill::Skill;
use crate::text::{self, Pattern};

/// Measurements of a skill's size, links and wording.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Metrics {
    pub body_lines: usize,
    pub body_tokens_approx: usize,
    pub headings: usize,
    pub description_chars: usize,
    pub description_sentences: usize,
    pub links: LinkMetrics,
    pub shouting: ShoutingMetrics,
    /// How many lines seem to be in Polish.
    pub language_suspects: usize,
    /// For each group of words that may mean one thing, how often each is used.
    pub synonym_groups: SynonymCounts,
    pub magic_numbers: Vec<MagicNumber>,
    pub reference_files: Vec<ReferenceFile>,
    pub workflow: WorkflowMetrics,
}

/// The links in all of a skill's Markdown files, and the files that they lead to.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Links"))]
pub struct LinkMetrics {
    pub internal: usize,
    pub external: usize,
    /// The files that SKILL.md names.
    pub first_hop: Vec<String>,
    /// Each file that SKILL.md does not name, and the file that does.
    pub second_hop: BTreeMap<String, String>,
}

/// Words that are written in capitals for emphasis.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Shouting"))]
pub struct ShoutingMetrics {
    pub count: usize,
    pub per_50_lines: f64,
}

/// A text file under `references/`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ReferenceFile {
    pub file: String,
    pub lines: usize,
    pub linked_from_skill: bool,
    /// How many links it has to the skill's other files.
    pub links_out: usize,
}

/// The signs that a skill is a procedure.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Workflow"))]
pub struct WorkflowMetrics {
    pub step_headings: usize,
    pub numbered_items: usize,
    pub task_list_mentioned: bool,
    /// Whether only the model can invoke the skill.
    pub background_only: bool,
}

impl Metrics {
    /// Measures a skill. `reach` has an element for each bundled file.
    pub(in crate::audit) fn of(
        instructions: &Instructions,
        reach: &[Reach],
        prose_counts: ProseCounts,
    ) -> Self {
        let skill = instructions.skill;
        let description = instructions.description;
        let body_lines = skill.body_lines().len();
        Self {
            body_lines,
            body_tokens_approx: text::estimate_tokens(skill.body().trim().chars().count()),
            headings: skill.main.outline().headings.len(),
            description_chars: text::composed(description).chars().count(),
            description_sentences: count_sentences(description),
            links: LinkMetrics::of(skill, reach),
            shouting: ShoutingMetrics::new(prose_counts.shouted_words, body_lines),
            language_suspects: prose_counts.polish_lines,
            synonym_groups: synonyms::count(&skill.main),
            magic_numbers: magic_numbers::find(skill),
            reference_files: reference_files(skill, reach),
            workflow: WorkflowMetrics::of(skill),
        }
    }
}

impl LinkMetrics {
    fn of(skill: &Skill, reach: &[Reach]) -> Self {
        let mut metrics = Self::default();
        for link in skill.markdown().flat_map(|file| &file.outline().links) {
            if link.target.contains("://") {
                metrics.external += 1;
            } else {
                metrics.internal += 1;
            }
        }
        let files = &skill.bundle.files;
        for (file, reach) in files.iter().zip(reach) {
            match reach {
                Reach::Named => metrics.first_hop.push(file.name.clone()),
                Reach::Through(position) => {
                    let named_by = files[*position].name.clone();
                    metrics.second_hop.insert(file.name.clone(), named_by);
                }
                Reach::Main | Reach::Convention | Reach::Orphan => {}
            }
        }
        metrics
    }
}

impl ShoutingMetrics {
    fn new(count: usize, body_lines: usize) -> Self {
        Self {
            count,
            per_50_lines: shouting_rate(count, body_lines),
        }
    }
}

impl WorkflowMetrics {
    fn of(skill: &Skill) -> Self {
        static TASK_LIST: Pattern = Pattern::new(r"TodoWrite|TaskCreate|[Tt]ask list|[Tt]odo list");
        let main = &skill.main;
        let numbered_items = main
            .prose(skill.body_lines())
            .filter_map(|(line, _)| steps::numbered_item(main, line));
        Self {
            step_headings: steps::count_numbered_headings(skill),
            numbered_items: numbered_items.count(),
            task_list_mentioned: TASK_LIST.is_match(skill.body()),
            background_only: skill.frontmatter.flag("user-invocable") == Some(false),
        }
    }
}

fn count_sentences(text: &str) -> usize {
    text.split_ascii_whitespace()
        .filter(|word| word.ends_with(['.', '!', '?']))
        .count()
}

fn reference_files(skill: &Skill, reach: &[Reach]) -> Vec<ReferenceFile> {
    let mut references = Vec::new();
    for (file, reach) in skill.bundle.files.iter().zip(reach) {
        if is_reference(&file.name)
            && let Some(document) = file.document()
        {
            references.push(ReferenceFile {
                file: document.name().to_owned(),
                lines: document.source.line_count(),
                linked_from_skill: *reach == Reach::Named,
                links_out: linked_files(skill, document).count(),
            });
        }
    }
    references
}
