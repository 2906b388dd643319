//! The craft audit's measurements. They never affect a verdict.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::Reach;
use super::instructions::{Instructions, numbered_item};
use super::rules::{ProseCounts, linked_files};
use crate::markdown::Document;
use crate::skill::Skill;
use crate::text::{self, Pattern, WordList};

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Metrics {
    pub body_lines: usize,
    pub body_tokens_approx: usize,
    pub headings: usize,
    pub description_chars: usize,
    pub description_sentences: usize,
    pub links: Links,
    pub shouting: Shouting,
    pub language_suspects: usize,
    /// For each group of words that may mean one thing, how often each is used.
    pub synonym_groups: BTreeMap<&'static str, BTreeMap<&'static str, usize>>,
    pub magic_numbers: Vec<MagicNumber>,
    pub reference_files: Vec<ReferenceFile>,
    pub workflow: Workflow,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Links {
    pub internal: usize,
    pub external: usize,
    pub first_hop: Vec<String>,
    /// Each file that SKILL.md does not name, and the file that does.
    pub second_hop: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Shouting {
    pub count: usize,
    pub per_50_lines: f64,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct MagicNumber {
    pub file: String,
    pub line: usize,
    pub value: u32,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ReferenceFile {
    pub file: String,
    pub lines: usize,
    pub linked_from_skill: bool,
    pub links_out: usize,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Workflow {
    pub step_headings: usize,
    pub numbered_items: usize,
    pub task_list_mentioned: bool,
    pub background_only: bool,
}

impl Metrics {
    pub(super) fn of(reading: &Instructions, reach: &[Reach], counts: ProseCounts) -> Self {
        static TASK_LIST: Pattern = Pattern::new(r"TodoWrite|TaskCreate|[Tt]ask list|[Tt]odo list");
        let skill = reading.skill;
        let files = || skill.bundle.files.iter().zip(reach);
        let body_lines = skill.body_lines().len();
        let shouts = counts.shouted_words;
        let links = || {
            skill
                .markdown()
                .flat_map(|document| &document.outline.links)
        };
        let external = links().filter(|link| link.target.contains("://")).count();
        let second_hop = |(file, reach): (&crate::skill::BundleFile, &Reach)| match reach {
            Reach::Through(via) => Some((file.name.clone(), skill.bundle.files[*via].name.clone())),
            _ => None,
        };
        let reference = |(document, reach): (&Document, &Reach)| ReferenceFile {
            file: document.name().to_owned(),
            lines: document.source.line_count(),
            linked_from_skill: *reach == Reach::Named,
            links_out: linked_files(skill, document).count(),
        };
        let references = files().filter(|(file, _)| file.name.starts_with("references/"));
        Self {
            body_lines,
            body_tokens_approx: text::estimate_tokens(skill.body().trim().chars().count()),
            headings: reading.main.outline.headings.len(),
            description_chars: text::composed(reading.description).chars().count(),
            description_sentences: reading
                .description
                .split_ascii_whitespace()
                .filter(|word| word.ends_with(['.', '!', '?']))
                .count(),
            links: Links {
                internal: links().count() - external,
                external,
                first_hop: files()
                    .filter(|(_, reach)| **reach == Reach::Named)
                    .map(|(file, _)| file.name.clone())
                    .collect(),
                second_hop: files().filter_map(second_hop).collect(),
            },
            shouting: Shouting {
                count: shouts,
                per_50_lines: (shouts as f64 * 500.0 / body_lines.max(1) as f64).round() / 10.0,
            },
            language_suspects: counts.polish_lines,
            synonym_groups: synonyms(skill),
            magic_numbers: files()
                .filter(|(file, _)| file.is_script())
                .filter_map(|(file, _)| file.document())
                .flat_map(magic_numbers)
                .take(100)
                .collect(),
            reference_files: references
                .filter_map(|(file, reach)| Some((file.document()?, reach)))
                .map(reference)
                .collect(),
            workflow: Workflow {
                step_headings: reading.step_headings().len(),
                numbered_items: reading
                    .main
                    .prose(skill.body_lines())
                    .filter(|(_, line)| numbered_item(line).is_some())
                    .count(),
                task_list_mentioned: TASK_LIST.is_match(skill.body()),
                background_only: skill.frontmatter.flag("user-invocable") == Some(false),
            },
        }
    }
}

fn synonyms(skill: &Skill) -> BTreeMap<&'static str, BTreeMap<&'static str, usize>> {
    const GROUPS: [&str; 4] = [
        "endpoint|url|route",
        "folder|directory",
        "skill|plugin|command",
        "test|spec",
    ];
    static SYNONYMS: WordList =
        WordList::whole_or_plural(crate::text::words!("audit/metrics-synonyms"));
    let used: Vec<_> = SYNONYMS
        .find_all(&skill.main.outline.bare)
        .map(|(_, word)| word)
        .collect();
    let count = |word| (word, used.iter().filter(|it| **it == word).count());
    GROUPS
        .into_iter()
        .map(|group| (group, group.split('|').map(count).collect()))
        .collect()
}

fn magic_numbers(script: &Document) -> impl Iterator<Item = MagicNumber> {
    static NUMBER: Pattern = Pattern::new(r#"(?m)(?:^|[^\w."'-])(\d{2,9})(?:[^\w."'-]|$)"#);
    let source = &script.source;
    let is_explained = move |line: usize| {
        let (own, above) = (
            text::first_chars(source.line(line), 400),
            source.line(line.saturating_sub(1)).trim_start(),
        );
        own.contains("//")
            || own.contains('#')
            || own.trim_start().starts_with('*')
            || above.starts_with(['#', '*'])
            || above.starts_with("//")
    };
    NUMBER.groups(&source.text).filter_map(move |digits| {
        let (line, value) = (
            source.line_at(digits.start),
            source.text[digits].parse().ok()?,
        );
        (![10, 64, 100, 500, 1000, 1024].contains(&value) && !is_explained(line)).then(|| {
            MagicNumber {
                file: source.name.clone(),
                line: line + 1,
                value,
            }
        })
    })
}
