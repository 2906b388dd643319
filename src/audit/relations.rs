//! The second stage: the rules and criteria that compare a skill with the others.

use super::index::{AuditIndex, LibraryProfile, Rival};
use super::instructions::Instructions;
use super::{Mark, Scores};
use super::{Triggers, language::is_english};
use crate::catalog::Entry;
use crate::finding::Convention;
use crate::finding::{Family, Finding, Rule, Severity};
use crate::markdown::Document;
use crate::text::{self, Excerpt, Pattern, Span, WordList};

/// The little that the second stage needs of a skill's text.
#[derive(Clone, Debug)]
pub struct SkillDigest {
    file: Box<str>,
    description: Box<str>,
    description_at: Option<Place>,
    category: Option<Box<str>>,
    /// Names that may be other skills, with the line of each.
    named: Vec<(Box<str>, u32)>,
    /// Names that the text says are skills to call.
    called: Vec<(Box<str>, Place)>,
}

/// Another skill whose description is much like the audited one's.
#[derive(Clone, Debug)]
pub struct TriggerRival {
    pub name: String,
    /// The words and phrases that the two share, as a list to show.
    pub shared: String,
}

type Place = Box<(Span, Excerpt)>;

impl SkillDigest {
    pub fn of(reading: &Instructions) -> Self {
        let (main, source) = (reading.main, &reading.main.source);
        let place =
            |range: &std::ops::Range<usize>| Box::new((source.span(range), source.excerpt(range)));
        let is_name = |name: &str| {
            (3..=64).contains(&name.len())
                && name.starts_with(|c: char| c.is_ascii_lowercase())
                && name
                    .bytes()
                    .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b':'))
        };
        let code = main
            .outline
            .code
            .iter()
            .map(|code| code.start + 1..code.end - 1)
            .filter(|inner| is_name(&source.text[inner.clone()]));
        let commands = slashed_names(&source.text).filter(|range| {
            is_name(&source.text[range.clone()])
                && main.kind_at(range.start) == crate::markdown::LineKind::Prose
        });
        let mut seen = rustc_hash::FxHashSet::default();
        let (mut named, mut called) = (Vec::new(), Vec::<(Box<str>, Place)>::new());
        for range in code.chain(commands).take(2000) {
            let name = &source.text[range.clone()];
            if is_call(main, &range)
                && called.len() < 50
                && called.iter().all(|(known, _)| **known != *name)
            {
                called.push((name.into(), place(&range)));
            }
            named.extend(
                (named.len() < 100 && seen.insert(name))
                    .then(|| (name.into(), source.line_at(range.start) as u32 + 1)),
            );
        }
        Self {
            file: main.name().into(),
            description: text::mask(&text::composed(text::first_chars(
                reading.description,
                4000,
            )))
            .into(),
            description_at: reading
                .skill
                .frontmatter
                .field("description")
                .map(|field| place(&field.key_range)),
            category: reading
                .skill
                .frontmatter
                .metadata("category")
                .map(Into::into),
            named,
            called,
        }
    }

    fn finding(
        &self,
        rule: Rule,
        place: Option<&Place>,
        message: String,
        repair: impl Into<String>,
    ) -> Finding {
        let mut finding = Finding::new(rule, &self.file, message, repair);
        (finding.span, finding.evidence) = place.map_or((None, Excerpt::default()), |place| {
            (Some(place.0), place.1.clone())
        });
        finding
    }
}

/// The names in `/name`, `/plugin:name` and `../name/`.
fn slashed_names(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    memchr::memchr_iter(b'/', text.as_bytes()).filter_map(|slash| {
        let is_sibling = text[..slash].ends_with("..");
        let stands_alone = text[..slash].ends_with([' ', '\n', '(', '`']);
        let run = text.as_bytes()[slash + 1..]
            .iter()
            .take(if is_sibling || stands_alone { 65 } else { 0 });
        let name = text[slash + 1..][..run
            .take_while(|byte| byte.is_ascii_alphanumeric() || b"-_:".contains(byte))
            .count()]
            .trim_end_matches(':');
        let end = slash + 1 + name.len();
        (!name.is_empty()
            && text[end..].starts_with('/') == is_sibling
            && name.matches(':').count() < 2)
            .then_some(slash + 1..end)
    })
}

fn is_call(main: &Document, name: &std::ops::Range<usize>) -> bool {
    static CALLS: Pattern = Pattern::new(
        r"(?i)\b(?:invokes?|delegates? to|hands? off to|route to|called by)(?: the)?[\s*]*`$",
    );
    static SKILL: Pattern = Pattern::new(r"^`\**\s+skill\b");
    static SENDS: WordList = WordList::whole(crate::text::words!("audit/referral-words"));
    static HEDGED: Pattern = Pattern::new(
        r"(?i)\bif (?:\w+ ){0,3}(?:available|installed|present|exists)|e\.g\.|example|such as|^#|\ban? `$|\b(?:create|install|future|planned|proposed|new|former|old|deprecated|separate|external|optional|agent|bundled|built-in)\b",
    );
    static OPTIONAL: Pattern =
        Pattern::new(r"(?i)\b(?:is|if|when|not) (?:available|installed|required)\b|\boptional");
    let text = &main.text()[name.clone()];
    if !text.contains(['-', ':']) || text.ends_with('-') {
        return false;
    }
    let (before, after) = main.source.context(name, 160);
    // One mention that makes it optional speaks for the others.
    let is_hedged = || {
        let places = memchr::memmem::find_iter(main.text().as_bytes(), text).take(20);
        let mut others = places.map(|at| main.source.context(&(at..at + text.len()), 160));
        HEDGED.is_match(before)
            || HEDGED.is_match(after)
            || others.any(|(before, after)| OPTIONAL.is_match(before) || OPTIONAL.is_match(after))
    };
    (before.ends_with('/') && text.contains(':')
        || CALLS.is_match(before)
        || SKILL.is_match(after) && SENDS.is_match(before))
        && !is_hedged()
}

/// Completes the findings and scores, and returns each rival with what it shares.
pub fn relate(
    index: &AuditIndex,
    entry: &Entry,
    facts: &SkillDigest,
    findings: &mut Vec<Finding>,
    scores: &mut Scores,
) -> Vec<TriggerRival> {
    let alone = LibraryProfile::default();
    let library = index.library(entry).unwrap_or(&alone);
    findings.retain(|finding| {
        finding.rule.family() != Family::House || keeps(library, facts, finding.rule)
    });
    for id in ["T13", "T14"]
        .into_iter()
        .filter(|_| !library.conventions.contains(&Convention::Bootstrap))
    {
        settle(
            scores,
            id,
            Mark::NotApplicable,
            "this library has no bootstrap convention".into(),
            None,
        );
    }
    let bare = |name: &'_ str| name.rsplit(':').next().unwrap_or_default().to_owned();
    if let Some((name, line)) = facts
        .named
        .iter()
        .find(|(name, _)| bare(name) != entry.name && index.is_skill(&bare(name)))
    {
        settle(
            scores,
            "T08",
            Mark::Met,
            format!("names {name}"),
            Some(*line),
        );
    }
    for (name, place) in &facts.called {
        let is_checkable = name
            .split_once(':')
            .is_none_or(|(plugin, _)| index.is_plugin(plugin));
        // A skill on its own says nothing of what is installed beside it.
        if is_checkable
            && library.size > 1
            && !index.is_callable(name)
            && !index.is_callable(&bare(name))
        {
            let message = format!("no skill, agent, command or plugin is named {name}");
            let finding = facts.finding(
                Rule::UnknownSkill,
                Some(place),
                message,
                "Correct the name, install that skill, or drop the reference.",
            );
            // A plugin also offers commands that no file here declares, such as its workflows.
            findings.push(Finding {
                severity: if name.contains(':') {
                    Severity::Note
                } else {
                    finding.severity
                },
                ..finding
            });
        }
    }
    if let Some(twin) = library
        .namesakes(&entry.name)
        .iter()
        .find(|path| entry.clashes_with(path))
    {
        let message = format!(
            "{} and {} are both named {}",
            entry.path.display(),
            twin.display(),
            entry.name
        );
        findings.push(facts.finding(
            Rule::NameClash,
            None,
            message,
            "Give each skill the name of its own folder.",
        ));
    }
    triggers(library, entry, facts, findings, scores)
}

fn keeps(library: &LibraryProfile, facts: &SkillDigest, rule: Rule) -> bool {
    let convention = match rule {
        Rule::OverHouseLimit => Convention::Limit200,
        Rule::CategoryMissing
            if facts
                .category
                .as_ref()
                .is_some_and(|category| library.accepts_category(category)) =>
        {
            return false;
        }
        Rule::CategoryMissing => Convention::Category,
        Rule::ImpactReportMissing => Convention::Impact,
        Rule::OutputLogMissing => Convention::OutputLog,
        Rule::PruneLogMissing => Convention::Prune,
        Rule::ExtraKey | Rule::KeyOrder => Convention::FourKeys,
        Rule::PolishText => Convention::Polish,
        _ => Convention::Secure,
    };
    library.conventions.contains(&convention)
}

fn settle(scores: &mut Scores, id: &str, mark: Mark, evidence: String, line: Option<u32>) {
    if let Ok(id) = id.parse() {
        scores.reassess(
            id,
            super::scores::Assessment::new(mark, evidence)
                .at_line(line.map(|line| line as usize - 1)),
        );
    }
}

fn triggers(
    library: &LibraryProfile,
    entry: &Entry,
    facts: &SkillDigest,
    findings: &mut Vec<Finding>,
    scores: &mut Scores,
) -> Vec<TriggerRival> {
    if facts.description.is_empty() {
        return Vec::new();
    }
    let own = Triggers::of(&facts.description);
    let rivals = library.rivals(entry, &own);
    let percent = |rival: &Rival| (rival.similarity * 100.0).round();
    let line = facts
        .description_at
        .as_ref()
        .map(|place| place.0.start.line as u32);
    let (mark, evidence) = match rivals.first().filter(|rival| rival.similarity >= 0.5) {
        Some(rival) => (
            if rival.similarity >= 0.8 {
                Mark::Missing
            } else {
                Mark::Partial
            },
            format!("{}% like {}", percent(rival), rival.name),
        ),
        None if own.words.len() >= 6 => (
            Mark::Met,
            format!("{} content words, unlike its siblings", own.words.len()),
        ),
        None if !is_english(&facts.description) => (
            Mark::NotChecked,
            "not checked: the word lists are English".to_owned(),
        ),
        None => (
            Mark::Partial,
            format!("only {}", text::count(own.words.len(), "content word")),
        ),
    };
    settle(scores, "T12", mark, evidence, line);
    let share = |rival: &Rival| {
        (
            rival.name.to_owned(),
            rival.triggers.shared_with(&facts.description).join(", "),
        )
    };
    let shares: Vec<_> = rivals.iter().map(share).collect();
    if let Some((_, shared)) = shares.first().filter(|_| !entry.summary.user_only) {
        let name = |rival: &Rival| match rival.similarity {
            0.4.. => format!("{} ({}%)", rival.name, percent(rival)),
            _ => format!("{} ({} quoted phrases)", rival.name, rival.shared_phrases),
        };
        let message = format!(
            "the description overlaps with {}; shared: {shared}",
            rivals.iter().map(name).collect::<Vec<_>>().join(", ")
        );
        let mut finding = facts.finding(
            Rule::DuplicateTriggers,
            facts.description_at.as_ref(),
            message,
            "Say in each when the other is the one to use, or merge them.",
        );
        // A skill that names its rival has already said where the line runs.
        let is_told_apart = |rival: &Rival| {
            let is_named = rival.name.contains('-') && facts.description.contains(rival.name)
                || facts.named.iter().any(|(name, _)| **name == *rival.name);
            is_named && rival.similarity < 0.8
        };
        // Below 60%, shared words are more often a shared template or field than a shared job.
        // So are two phrases out of many.
        let is_faint = |rival: &Rival| {
            rival.similarity < 0.6
                && rival.shared_phrases < if own.phrases.len() > 5 { 3 } else { 2 }
        };
        if rivals.iter().all(|rival| {
            is_faint(rival) || is_told_apart(rival) || is_parallel(&entry.name, &own, rival)
        }) {
            finding.severity = Severity::Note;
        }
        findings.push(finding);
    }
    shares
        .into_iter()
        .map(|(name, shared)| TriggerRival { name, shared })
        .collect()
}

/// `review-go` and `review-php` are worded alike on purpose: a name's own subject is in one description only.
fn is_parallel(name: &str, own: &Triggers, rival: &Rival) -> bool {
    let parts = |name| str::split(name, ['-', '/']);
    let own_parts = |name, other_name| {
        parts(name).filter(move |part| parts(other_name).all(|other| other != *part))
    };
    let sets_apart = |(name, mine): (_, &Triggers), (other_name, other): (_, &Triggers)| {
        let is_too_plain_to_index = |part: &str| {
            part == "skill" || part.len() == 2 && part.bytes().all(|it| it.is_ascii_alphabetic())
        };
        own_parts(name, other_name)
            .any(|part| is_too_plain_to_index(part) || mine.has_word(part) && !other.has_word(part))
    };
    let (one, other) = ((name, own), (rival.name, rival.triggers));
    let shared_parts = parts(name).count() - own_parts(name, rival.name).count();
    let differ = match (shared_parts, sets_apart(one, other), sets_apart(other, one)) {
        (0, one, other) => one && other && rival.shared_phrases < 2,
        (1, one, other) => one || other || rival.similarity < 0.7,
        _ => true,
    };
    // Two of a series may name each other's subject, to say where the line runs.
    let names_its_subject = own_parts(name, rival.name).any(|part| own.has_word(part));
    differ && rival.similarity < 0.9
        || shared_parts >= 2 && shared_parts < parts(rival.name).count() && names_its_subject
}
