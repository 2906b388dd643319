//! The library audit's seven criteria, of 0 to 2 points each.

use super::Mark::{Met, Missing, Partial};
use super::{Basis, Criterion};
use crate::audit::instructions::{Instructions, OUTPUT_VERB, RULE_WORD, is_item};
use crate::audit::{language::is_english, quotes::quoted_phrases, triggers::WHEN_CUE};
use crate::markdown::LineKind;
use crate::text::{self, Pattern, WordList};

pub type Answer = (super::Mark, String, Option<usize>);
pub fn not_english() -> Answer {
    (
        super::Mark::NotChecked,
        "not checked: the word lists are English".into(),
        None,
    )
}
pub fn criterion(id: &str, basis: super::Basis, answer: Answer) -> Option<Criterion> {
    let mut assessment = super::Assessment::new(answer.0, answer.1.clone()).at_line(answer.2);
    if id == "T01" && answer.1.contains("split") {
        assessment = assessment.with_advice(super::assessment::Advice::Split);
    }
    Some(Criterion::new(id.parse().ok()?, basis, assessment))
}

pub fn criteria(reading: &Instructions, findings: &[crate::finding::Finding]) -> Vec<Criterion> {
    let lacks_load_trigger = findings
        .iter()
        .any(|finding| finding.rule == crate::finding::Rule::LoadTriggerMissing);
    let in_english = |answer: Answer| {
        if reading.is_english || answer.0 == Met {
            answer
        } else {
            not_english()
        }
    };
    let answers = [
        routing(reading),
        in_english(role(reading)),
        in_english(workflow(reading)),
        in_english(gotchas(reading)),
        in_english(output(reading)),
        in_english(examples(reading)),
        in_english(efficiency(reading, lacks_load_trigger)),
    ];
    (1..=7)
        .map(|n| format!("Q{n}"))
        .zip(answers)
        .filter_map(|(question, answer)| criterion(&question, Basis::Estimate, answer))
        .collect()
}

fn routing(reading: &Instructions) -> Answer {
    let description = text::first_chars(reading.description, 4000);
    let after_cues = description
        .split(". ")
        .filter_map(|sentence| Some(&sentence[WHEN_CUE.find(sentence)?.end..]));
    let clauses = after_cues
        .flat_map(|rest| rest.split([',', ';']))
        .flat_map(|part| part.split(" or "));
    let count = quoted_phrases(description).len()
        + clauses
            .filter(|clause| {
                clause.split_whitespace().count() >= 2
                    && !clause.contains(['"', '“'])
                    && !clause.trim_start().starts_with('\'')
            })
            .count();
    let mark = match count {
        6.. if description.chars().count() <= 1024 => Met,
        _ if !is_english(description) => return not_english(),
        0..3 => Missing,
        _ => Partial,
    };
    let line = reading
        .skill
        .frontmatter
        .field("description")
        .map(|field| reading.main.source.line_at(field.key_range.start));
    (mark, text::count(count, "trigger phrase"), line)
}

fn role(reading: &Instructions) -> Answer {
    static ROLE: Pattern =
        Pattern::new(r"(?:^|[.!] |\*\*)(?:You are|You're|Act as) (?:an?|the) ([^.!]*)");
    let mut paragraphs = 0;
    let mut after_blank = true;
    for (line, text) in reading
        .main
        .prose(reading.skill.body_lines())
        .filter(|(_, text)| !text.starts_with('#'))
    {
        let is_blank = text.trim().is_empty();
        paragraphs += usize::from(std::mem::replace(&mut after_blank, is_blank) && !is_blank);
        if paragraphs > 2 {
            break;
        } else if let Some(title) = (text.contains("You") || text.contains("Act as"))
            .then(|| ROLE.groups(text).next())
            .flatten()
        {
            let goes_on = text[title.end..].trim().len() > 3
                || !reading.main.source.line(line + 1).trim().is_empty();
            let title = &text[title];
            let mark = if title.to_lowercase().contains("assistant") {
                Missing
            } else if title.split_whitespace().count() >= 3 && goes_on {
                Met
            } else {
                Partial
            };
            return (
                mark,
                format!("\"{}\"", text::truncate(text::first_chars(title, 80), 60)),
                Some(line),
            );
        }
    }
    (
        Missing,
        "no role in the opening paragraphs (a matter of style)".into(),
        None,
    )
}

fn workflow(reading: &Instructions) -> Answer {
    static VAGUE: Pattern = Pattern::new(
        r"(?i)\b(?:consider|try to|think about|maybe|handle|deal with|(?:is|are|be) \w+ed)\b",
    );
    let Some(first) = reading.steps.first() else {
        return (Missing, "no numbered steps".into(), None);
    };
    let (count, vague) = (
        reading.steps.len(),
        reading
            .steps
            .iter()
            .filter(|step| VAGUE.is_match(text::first_chars(step.title, 80)))
            .count(),
    );
    (
        if count >= 3 && vague * 4 <= count {
            Met
        } else {
            Partial
        },
        format!("{count} steps, {vague} vague or passive"),
        Some(first.lines.start),
    )
}

fn gotchas(reading: &Instructions) -> Answer {
    static TITLE: WordList = WordList::anywhere(crate::text::words!("scores/gotcha-titles"));
    static STOCK: WordList = WordList::anywhere(crate::text::words!("scores/stock-advice"));
    let Some(first) = reading.sections(&TITLE).next() else {
        return (Missing, "no section of gotchas".into(), None);
    };
    let items = reading
        .sections(&TITLE)
        .flat_map(|heading| reading.items(heading.section.clone()));
    let specific = items
        .filter(|(_, item)| item.split_whitespace().nth(8).is_some() && !STOCK.is_match(item))
        .count();
    (
        if specific >= 2 { Met } else { Partial },
        format!(
            "{} under \"{}\"",
            text::count(specific, "specific item"),
            first.title
        ),
        Some(first.line),
    )
}

pub fn output_answer((level, line): (u8, Option<usize>)) -> Answer {
    match level {
        2 => (Met, "a literal template".into(), line),
        1 => (
            Partial,
            "the output is described, but there is no template".into(),
            line,
        ),
        _ => (Missing, "no section on the output".into(), None),
    }
}

fn output(reading: &Instructions) -> Answer {
    let impact = reading
        .main
        .outline
        .headings
        .iter()
        .find(|heading| heading.title == "Impact Report");
    match (
        reading.output_level(|heading| heading.title != "Impact Report"),
        impact,
    ) {
        ((0, _), Some(impact)) => (Partial, "only an Impact Report".into(), Some(impact.line)),
        (level, _) => output_answer(level),
    }
}

fn examples(reading: &Instructions) -> Answer {
    static TITLE: WordList =
        WordList::whole_or_plural(crate::text::words!("scores/example-titles"));
    static INPUT: Pattern = Pattern::new(r"<input>|\b(?:Input|User|Prompt|Request|Before)\**:");
    static ELISION: Pattern = Pattern::new(r"(?m)\[\.\.\.\]|^\s*\.\.\.\s*$");
    let mut found = reading.main.outline.examples.clone();
    if found.is_empty() {
        found.extend(
            reading
                .sections(&TITLE)
                .map(|heading| heading.section.clone()),
        );
    }
    let fault = |lines: &std::ops::Range<usize>| match reading.text(lines) {
        text if text.lines().filter(|line| !line.trim().is_empty()).count() < 5 => {
            Some("under five lines")
        }
        text if !INPUT.is_match(text) => Some("without a marked input"),
        text if ELISION.is_match(text) => Some("cut short"),
        _ => None,
    };
    match found
        .iter()
        .map(|lines| (fault(lines), lines.start))
        .min_by_key(|(fault, _)| fault.is_some())
    {
        None => (Missing, "no examples".into(), None),
        Some((Some(fault), line)) => (Partial, format!("an example, but {fault}"), Some(line)),
        Some((None, line)) => (Met, "an input with its whole output".into(), Some(line)),
    }
}

fn efficiency(reading: &Instructions, lacks_load_trigger: bool) -> Answer {
    static BACKGROUND: WordList = WordList::whole(crate::text::words!("scores/background-titles"));
    const OPENINGS: [&str; 9] = [
        "Use ", "Run ", "Read ", "Ask ", "Check ", "If ", "When ", "Before ", "After ",
    ];
    let main = reading.main;
    let opens_with_it = |title: &str| {
        BACKGROUND
            .find_all(title)
            .next()
            .is_some_and(|(word, _)| word.start == 0)
    };
    let mut background = reading
        .sections_where(opens_with_it)
        .map(|heading| heading.section.clone())
        .peekable();
    let (mut total, mut actionable) = (0, 0);
    for line in reading.skill.body_lines() {
        let (text, kind) = (main.source.line(line).trim_end(), main.outline.kind(line));
        if text.is_empty()
            || kind == LineKind::Comment
            || kind == LineKind::Prose && text.starts_with('#')
        {
            continue;
        }
        while background.next_if(|section| section.end <= line).is_some() {}
        let acts = || {
            kind != LineKind::Prose
                || is_item(text)
                || text.starts_with([' ', '\t'])
                || text.contains('`')
                || OPENINGS.iter().any(|it| text.starts_with(it))
                || OUTPUT_VERB.is_match(text)
                || RULE_WORD.is_match(text)
        };
        let length = if text.is_ascii() {
            text.len()
        } else {
            text.chars().count()
        };
        total += length;
        actionable += if background
            .peek()
            .is_none_or(|section| !section.contains(&line))
            && acts()
        {
            length
        } else {
            0
        };
    }
    let (share, lines) = (actionable * 100 / total.max(1), main.source.line_count());
    let mark = if share < 40 {
        Missing
    } else if share >= 60 && lines <= 200 && !lacks_load_trigger {
        Met
    } else {
        Partial
    };
    let remark = if lacks_load_trigger {
        ", and a reference without a load trigger"
    } else {
        ""
    };
    (
        mark,
        format!(
            "{share}% actionable in {}{remark}",
            text::count(lines, "line")
        ),
        None,
    )
}
