//! The little of a skill's text that the second stage needs.
//!
//! The browser keeps a digest for every installed skill, so its parts are boxed and capped.

use std::ops::Range;

use super::calls::{self, CallKind};
use super::name_mentions::NameMentions;
use super::skill_names;
use crate::audit::instructions::Instructions;
use crate::audit::triggers::DESCRIPTION_CHARS_READ;
use crate::catalog::Entry;
use crate::finding::{Finding, Rule};
use crate::skill::Skill;
use crate::text::{self, Excerpt, Source, Span};

/// How many words that look like a name are examined in one skill.
const MAX_CANDIDATES: usize = 2000;

/// How many different calls are kept.
const MAX_CALLS: usize = 50;

/// What is needed to compare a skill with the others, without reading it again.
#[derive(Clone, Debug)]
pub struct SkillDigest {
    /// The name of the main file, as it is spelt on the disk.
    file: Box<str>,
    /// Secrets in it are masked. It is `None` where it equals the entry's own, as it mostly does.
    description: Option<Box<str>>,
    description_key: Option<DescriptionKey>,
    /// The value of `metadata.category`.
    pub(super) category: Option<Box<str>>,
    pub(super) mentions: NameMentions,
    pub(super) calls: Vec<SkillCall>,
}

/// A place in the main file, with the excerpt that a finding there would show.
#[derive(Clone, Debug)]
pub struct QuotedPlace {
    span: Span,
    excerpt: Excerpt,
}

/// Where the key `description` stands. Few skills get a finding there, so it is quoted on demand.
#[derive(Clone, Debug)]
struct DescriptionKey {
    range: Range<usize>,
    /// The index of its line.
    line: usize,
    /// The frontmatter. It is `None` where it equals the entry's own, as it mostly does.
    text: Option<Box<str>>,
}

/// The first place where the text calls the skill or agent of this name in this way.
#[derive(Clone, Debug)]
pub struct SkillCall {
    pub name: Box<str>,
    pub kind: CallKind,
    pub place: Box<QuotedPlace>,
}

impl SkillDigest {
    pub fn of(entry: &Entry, instructions: &Instructions) -> Self {
        let main = instructions.main;
        let frontmatter = &instructions.skill.frontmatter;
        let description = text::masked_start(instructions.description, DESCRIPTION_CHARS_READ);
        let description = text::composed(&description);
        let top = &main.text()[..frontmatter.body_start];
        let is_as_in_entry = entry.summary.head.text().starts_with(top);
        let description_key = frontmatter
            .field("description")
            .map(|field| DescriptionKey {
                range: field.key_range.clone(),
                line: main.source.line_at(field.key_range.start),
                text: (!is_as_in_entry).then(|| top.into()),
            });
        let candidates: Vec<_> = skill_names::candidates(main).take(MAX_CANDIDATES).collect();
        Self {
            file: main.name().into(),
            description: (*description != *entry.summary.description).then(|| description.into()),
            description_key,
            category: frontmatter.metadata("category").map(Box::from),
            mentions: NameMentions::first_among(main, &candidates),
            calls: first_calls(instructions.skill, &candidates),
        }
    }

    pub(super) fn description<'a>(&'a self, entry: &'a Entry) -> &'a str {
        self.description
            .as_deref()
            .unwrap_or(&entry.summary.description)
    }

    /// Whether the text has `name` in a code span or after a slash.
    pub(super) fn mentions_name(&self, name: &str) -> bool {
        self.mentions.iter().any(|mention| mention.name == name)
    }

    /// The index of the line on which the description starts.
    pub(super) fn description_line(&self) -> Option<usize> {
        Some(self.description_key.as_ref()?.line)
    }

    pub(super) fn description_place(&self, entry: &Entry) -> Option<Box<QuotedPlace>> {
        let key = self.description_key.as_ref()?;
        let text = key.text.as_deref().unwrap_or(entry.summary.head.text());
        // For a moment after a save, the entry may be older than the digest.
        text.get(key.range.clone())?;
        let source = Source::new(&*self.file, text.to_owned());
        Some(QuotedPlace::boxed(&source, &key.range))
    }

    /// A finding in the main file. Without a `place`, it is about the whole file.
    pub(super) fn finding(
        &self,
        rule: Rule,
        place: Option<&QuotedPlace>,
        message: String,
        repair: &str,
    ) -> Finding {
        let mut finding = Finding::new(rule, &self.file, message, repair);
        finding.mask_secrets();
        if let Some(place) = place {
            finding.span = Some(place.span);
            finding.evidence = place.excerpt.clone();
        }
        finding
    }
}

impl QuotedPlace {
    fn boxed(source: &Source, range: &Range<usize>) -> Box<Self> {
        Box::new(Self {
            span: source.span(range),
            excerpt: source.excerpt(range),
        })
    }
}

fn first_calls(skill: &Skill, candidates: &[Range<usize>]) -> Vec<SkillCall> {
    let main = &skill.main;
    let mut calls: Vec<SkillCall> = Vec::new();
    for (range, kind) in calls::find(skill, candidates) {
        let name = &main.text()[range.clone()];
        let is_known = calls
            .iter()
            .any(|call| *call.name == *name && call.kind == kind);
        if !is_known && calls.len() < MAX_CALLS {
            calls.push(SkillCall {
                name: name.into(),
                kind,
                place: QuotedPlace::boxed(&main.source, &range),
            });
        }
    }
    calls.shrink_to_fit();
    calls
}
