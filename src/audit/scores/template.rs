//! The template audit: how closely a skill follows the shape of a procedure.

use super::Basis::{Estimate, Fact};
use super::Mark::{Met, Missing, NotApplicable, Partial};
use super::{
    Criterion,
    library::{Answer, criterion, not_english},
};
use crate::audit::instructions::{Instructions, OUTPUT_VERB, RULE_WORD};
use crate::audit::{language::is_english, triggers::WHEN_CUE};
use crate::markdown::LineKind;
use crate::text::{self, Pattern, WordList};

pub const STUB_LINES: usize = 50;

pub fn counted_lines(reading: &Instructions) -> usize {
    (0..reading.main.source.line_count())
        .filter(|line| reading.main.outline.kind(*line) != LineKind::Comment)
        .count()
}

/// T08 and T12 depend on the other skills, so the second stage settles them.
pub fn criteria(reading: &Instructions, lines: usize) -> Vec<Criterion> {
    let in_english = |answer: Answer| {
        if reading.is_english || answer.0 == Met {
            answer
        } else {
            not_english()
        }
    };
    let is_bootstrap = reading.skill.frontmatter.text("name") == Some("bootstrap");
    let only_bootstrap = |answer: fn(&Instructions) -> Answer| {
        if is_bootstrap {
            answer(reading)
        } else {
            (
                NotApplicable,
                "only for a skill named bootstrap".into(),
                None,
            )
        }
    };
    let answers = [
        (Fact, line_count(lines)),
        (Estimate, description(reading)),
        (Estimate, in_english(self_contained(reading))),
        (Estimate, in_english(steps(reading))),
        (Estimate, in_english(step_outputs(reading))),
        (Estimate, in_english(rules(reading))),
        (Estimate, in_english(output_format(reading))),
        (
            Estimate,
            (NotApplicable, "names no other skill".into(), None),
        ),
        (Estimate, generic_examples(reading)),
        (Estimate, tool_links(reading)),
        (Fact, argument_hint(reading)),
        (Estimate, (Missing, "no description".into(), None)),
        (Fact, only_bootstrap(bootstrap_phase)),
        (Estimate, only_bootstrap(domain_fragment)),
    ];
    (1..=14)
        .map(|n| format!("T{n:02}"))
        .zip(answers)
        .filter_map(|(question, (basis, answer))| criterion(&question, basis, answer))
        .collect()
}

fn key_line(reading: &Instructions, key: &str) -> Option<usize> {
    reading
        .skill
        .frontmatter
        .field(key)
        .map(|field| reading.main.source.line_at(field.key_range.start))
}

fn line_count(lines: usize) -> Answer {
    let (mark, remark) = match lines {
        0..50 => (Missing, ": a stub"),
        50..100 => (Partial, ": short"),
        100..=500 => (Met, ""),
        _ => (Partial, ": long, split it"),
    };
    (
        mark,
        format!("{}{remark}", text::count(lines, "line")),
        None,
    )
}

fn description(reading: &Instructions) -> Answer {
    static VAGUE: Pattern =
        Pattern::new(r"(?i)^(?:helps?|assists?) with|\b(?:various|stuff|things)\b");
    let (text, line) = (reading.description, key_line(reading, "description"));
    let words = text.split_whitespace().count();
    match WHEN_CUE.find(text) {
        Some(cue) if words >= 6 => (
            Met,
            format!(
                "says when: \"{}\"",
                text::truncate(
                    &text::one_line(text::first_chars(&text::mask(text)[cue.start..], 80)),
                    60
                )
            ),
            line,
        ),
        _ if !is_english(text) => not_english(),
        _ if words < 6 => (
            Missing,
            format!("only {}", text::count(words, "word")),
            line,
        ),
        _ if VAGUE.is_match(text) => (
            Missing,
            "vague, and does not say when to use it".into(),
            line,
        ),
        _ => (
            Partial,
            format!("{words} words, but none say when to use it"),
            line,
        ),
    }
}

fn self_contained(reading: &Instructions) -> Answer {
    static NAMES_AGENT: Pattern = Pattern::new("nt agent|he agent|gent definition|gent's process");
    static DEFERS: Pattern = Pattern::new(
        r"(?i)\b(?:follow|see|refer to|per)\b[^\n]{0,40}(?:parent agent|in the agent|agent definition|agent's process)",
    );
    let (main, words) = (reading.main, text::count_words(reading.skill.body()));
    let deferral = main
        .find_in_prose(
            NAMES_AGENT
                .find_all(&main.outline.bare)
                .map(|found| found.start),
            &DEFERS,
        )
        .next();
    match (words, deferral) {
        (0..100, _) => (
            Missing,
            format!("the body has only {}", text::count(words, "word")),
            None,
        ),
        (100..200, _) => (Partial, format!("the body has only {words} words"), None),
        (_, Some(range)) => (
            Partial,
            format!("defers: \"{}\"", &main.text()[range.clone()]),
            Some(main.source.line_at(range.start)),
        ),
        _ => (Met, format!("{words} words of its own"), None),
    }
}

fn steps(reading: &Instructions) -> Answer {
    static OPTIONAL: Pattern =
        Pattern::new(r"(?i)^\W*(?:consider|optional(?:ly)?|maybe|you may)\b");
    let Some(first) = reading.steps.first() else {
        return (Missing, "no numbered steps".into(), None);
    };
    let (count, optional) = (
        reading.steps.len(),
        reading
            .steps
            .iter()
            .filter(|step| OPTIONAL.is_match(step.title))
            .count(),
    );
    (
        if count >= 3 && optional * 3 < count {
            Met
        } else {
            Partial
        },
        format!("{count} steps, {optional} optional"),
        Some(first.lines.start),
    )
}

fn step_outputs(reading: &Instructions) -> Answer {
    static ARTEFACT: Pattern = Pattern::new(r"```|\n\||- \[ \]");
    let leaves_something = |text: &str| ARTEFACT.is_match(text) || OUTPUT_VERB.is_match(text);
    let mut without = reading
        .steps
        .iter()
        .filter(|step| !leaves_something(reading.text(&step.lines)))
        .peekable();
    let line = without.peek().map(|step| step.lines.start);
    let (count, with) = (reading.steps.len(), reading.steps.len() - without.count());
    match (with * 100).checked_div(count) {
        None => (Missing, "no steps".into(), None),
        Some(share) => (
            if share >= 70 {
                Met
            } else if share < 30 {
                Missing
            } else {
                Partial
            },
            format!("{with} of {count} steps leave something to check"),
            line,
        ),
    }
}

fn rules(reading: &Instructions) -> Answer {
    static TITLE: WordList = WordList::whole(crate::text::words!("scores/rule-titles"));
    static NEGATIVE: WordList =
        WordList::anywhere(crate::text::words!("scores/prohibition-titles"));
    let sections: Vec<_> = reading.sections(&TITLE).collect();
    let items: Vec<_> = sections
        .iter()
        .flat_map(|heading| reading.items(heading.section.clone()))
        .collect();
    let forbids = sections
        .iter()
        .any(|heading| NEGATIVE.is_match(&heading.title))
        || items.iter().any(|(_, item)| RULE_WORD.is_match(item));
    match sections.first() {
        Some(first) if items.len() >= 2 && forbids => (
            Met,
            format!("{} items under \"{}\"", items.len(), first.title),
            Some(first.line),
        ),
        Some(first) if forbids => (
            Partial,
            format!("\"{}\" has fewer than two items", first.title),
            Some(first.line),
        ),
        Some(first) => (
            Partial,
            format!("\"{}\" does not say what to avoid", first.title),
            Some(first.line),
        ),
        None => match reading
            .main
            .prose(reading.skill.body_lines())
            .filter(|(_, line)| opens_as_rule(line))
            .count()
        {
            scattered @ 3.. => (
                Partial,
                format!("{scattered} scattered rules, but no section for them"),
                None,
            ),
            _ => (Missing, "no section of rules".into(), None),
        },
    }
}

fn opens_as_rule(line: &str) -> bool {
    let text = line.trim_start_matches(|c| matches!(c, '-' | '*' | '>' | '.' | ' ' | '0'..='9'));
    let mut rests = [
        "Never", "NEVER", "Always", "ALWAYS", "Do not", "DO NOT", "Do NOT",
    ]
    .iter()
    .filter_map(|it| text.strip_prefix(it));
    text.starts_with(['N', 'A', 'D']) && rests.any(|rest| !rest.starts_with(char::is_alphanumeric))
}

fn output_format(reading: &Instructions) -> Answer {
    super::library::output_answer(reading.output_level(|_| true))
}

fn generic_examples(reading: &Instructions) -> Answer {
    static PRIVATE: Pattern = Pattern::new(
        r"://(?:[\w.-]+\.(?:internal|corp|intranet|lan)\b|10\.\d+\.\d+\.\d+|192\.168\.\d+\.\d+|172\.(?:1[6-9]|2\d|3[01])\.\d+\.\d+)|/(?:Users|home)/[A-Za-z][\w.-]*/",
    );
    static STOCK: Pattern = Pattern::new(
        r"(?i)^/\w+/(?:user(?:name)?|you|your\w*|me|name|example|runner|node|app|ubuntu|claude|shared|linuxbrew)/",
    );
    let source = &reading.main.source;
    match PRIVATE
        .find_all(&source.text)
        .find(|found| !STOCK.is_match(&source.text[found.clone()]))
    {
        Some(found) => (
            Partial,
            format!(
                "private: {}",
                source.text[found.clone()].trim_start_matches("://")
            ),
            Some(source.line_at(found.start)),
        ),
        None => (Met, "no private hosts or home folders".into(), None),
    }
}

fn tool_links(reading: &Instructions) -> Answer {
    static TOOL: Pattern = Pattern::new(
        r"\b(?:k6|Locust|Lighthouse|Playwright|Cypress|Terraform|Grafana|Sentry|Semgrep|Storybook|Figma|Vitest|Jest|pytest|ESLint|pandoc|ffmpeg|Prometheus|Datadog|Selenium|Puppeteer|Snyk|Trivy)\b",
    );
    let main = reading.main;
    let external: Vec<_> = main
        .outline
        .links
        .iter()
        .filter(|link| link.target.starts_with("http"))
        .take(500)
        .map(|link| main.text()[link.range.clone()].to_lowercase())
        .collect();
    let mut tools: Vec<(&str, usize)> = Vec::new();
    for found in TOOL.find_all(&main.outline.bare) {
        let tool = &main.text()[found.clone()];
        tools.extend(
            tools
                .iter()
                .all(|(known, _)| *known != tool)
                .then_some((tool, found.start)),
        );
    }
    let unlinked: Vec<_> = tools
        .iter()
        .filter(|(tool, _)| {
            !external
                .iter()
                .any(|link| link.contains(&tool.to_lowercase()))
        })
        .collect();
    let names = |tools: &mut dyn Iterator<Item = &(&str, usize)>| {
        tools.map(|(tool, _)| *tool).collect::<Vec<_>>().join(", ")
    };
    match unlinked.first() {
        Some((_, at)) => (
            Partial,
            format!("not linked: {}", names(&mut unlinked.iter().copied())),
            Some(main.source.line_at(*at)),
        ),
        None if !tools.is_empty() => (Met, format!("linked: {}", names(&mut tools.iter())), None),
        None if !external.is_empty() => (Met, text::count(external.len(), "external link"), None),
        None => (NotApplicable, "names no known tool".into(), None),
    }
}

fn argument_hint(reading: &Instructions) -> Answer {
    let line = key_line(reading, "argument-hint");
    match reading
        .skill
        .frontmatter
        .as_written("argument-hint", reading.main.text())
        .map(|hint| (hint, text::first_chars(hint, 80)))
    {
        Some((hint @ ("[args]" | "[input]" | "[text]"), _)) => {
            (Partial, format!("{hint} does not say what to pass"), line)
        }
        Some((hint, shown)) if hint.starts_with('[') && hint.ends_with(']') => {
            (Met, shown.to_owned(), line)
        }
        Some((_, shown)) => (Partial, format!("not in brackets: {shown}"), line),
        None if reading.skill.body().contains("$ARGUMENTS") => (
            Missing,
            "the body reads $ARGUMENTS, but there is no hint".into(),
            None,
        ),
        None => (NotApplicable, "takes no arguments".into(), None),
    }
}

fn bootstrap_phase(reading: &Instructions) -> Answer {
    let line = key_line(reading, "bootstrap-phase");
    match reading.skill.frontmatter.text("bootstrap-phase") {
        Some(
            phase @ ("foundations" | "delivery" | "engineering" | "stack" | "product" | "content"
            | "market" | "governance"),
        ) => (Met, phase.to_owned(), line),
        Some(other) => (
            Partial,
            format!(
                "\"{}\" is unknown, so it runs in the default slot",
                text::first_chars(other, 40)
            ),
            line,
        ),
        None => (Missing, "no bootstrap-phase".into(), None),
    }
}

fn domain_fragment(reading: &Instructions) -> Answer {
    static PATH: Pattern = Pattern::new(r"docs/[^/\s]+/CLAUDE\.md");
    static WRITES: Pattern = Pattern::new(r"(?i)\b(?:create|write|append|update)\b|>>? ?docs/");
    static EXCUSED: Pattern = Pattern::new(r"(?i)\b(?:never|not|see|assembled|coordinator)\b");
    let text = reading.main.text();
    match text
        .lines()
        .position(|line| PATH.is_match(line) && WRITES.is_match(line) && !EXCUSED.is_match(line))
    {
        Some(line) => (
            Missing,
            "writes a domain's CLAUDE.md itself".into(),
            Some(line),
        ),
        None if text.contains("_sections/") => {
            (Met, "writes a fragment under _sections/".into(), None)
        }
        None => (NotApplicable, "writes no domain documents".into(), None),
    }
}
