//! Keeps only what a model can prove by quoting the skill.

use std::ops::Range;

use super::Probe;
use super::reply::Block;
use crate::finding::{Finding, Fix, Origin, Severity};
use crate::markdown::Document;
use crate::skill::{Frontmatter, Skill};
use crate::text::{self, Pattern};

const MOST_PER_PROBE: usize = 12;

#[derive(Default)]
pub struct Verified {
    /// In the probe's own order, costliest first.
    pub findings: Vec<Finding>,
    pub judgements: Vec<Judgement>,
    pub dropped: usize,
    /// How many of the dropped quoted text that is not there.
    pub invented: usize,
}

#[derive(Clone, Debug)]
pub struct Judgement {
    /// A criterion's id, or `F10` and a rival's name.
    pub id: String,
    pub verdict: String,
    /// The claim and its quotation.
    pub finding: Finding,
}

pub fn verify(probe: Probe, blocks: &[Block], skill: &Skill) -> Verified {
    let mut verified = Verified::default();
    let most = if probe == Probe::Judge {
        40
    } else {
        MOST_PER_PROBE
    };
    for block in blocks.iter().take(most) {
        let document = block
            .field("file")
            .and_then(|name| skill.document(name.trim_matches('`').trim_start_matches("./")));
        let (Some(document), Some(claim)) = (document, block.field("claim")) else {
            continue;
        };
        let line = block.field("line").and_then(|line| {
            line.split(|c: char| !c.is_ascii_digit())
                .next()?
                .parse()
                .ok()
        });
        let Some(range) = block
            .field("evidence")
            .and_then(|evidence| locate(document, evidence, line))
        else {
            verified.invented += 1;
            continue;
        };
        let claim = text::one_line(text::first_chars(claim, 600));
        let mut finding = Finding {
            origin: Origin::Model,
            ..Finding::new(probe.rule(), document.name(), claim, "").at(&document.source, &range)
        };
        finding.mask_secrets();
        let code = probe.codes().find(|code| block.field("rule") == Some(code));
        match (
            block.field("verdict"),
            code,
            block.field("severity"),
            block.field("repair"),
        ) {
            (Some(verdict), ..) if probe == Probe::Judge => {
                verified.judgements.push(Judgement {
                    id: block.title.replace(':', " ").trim().to_owned(),
                    verdict: verdict.to_lowercase(),
                    finding,
                });
            }
            (
                _,
                Some(code),
                Some(severity @ ("error" | "warn" | "warning" | "polish")),
                Some(repair),
            ) => {
                finding.code = Some(code);
                finding.severity = if severity == "polish" && code != "R4.prerequisites" {
                    Severity::Note
                } else {
                    Severity::Warning
                };
                (finding.repair, finding.fix) = read_repair(document, range, &text::mask(repair));
                verified.findings.push(finding);
            }
            _ => {}
        }
    }
    verified.dropped = blocks.len() - verified.findings.len() - verified.judgements.len();
    verified
}

/// Where `evidence` occurs, white space aside: the occurrence nearest to the line that the model gave.
fn locate(document: &Document, evidence: &str, line: Option<usize>) -> Option<Range<usize>> {
    static LINE_NUMBER: Pattern = Pattern::new(r"^\s*\d+\| ?");
    // The model saw the masked text, whose offsets are the file's.
    let masked = text::mask(document.text());
    let (mut collapsed, mut offsets) = (String::new(), Vec::new());
    for (at, c) in masked.char_indices() {
        if !(c.is_whitespace() && collapsed.ends_with(' ')) {
            collapsed.push(if c.is_whitespace() { ' ' } else { c });
            offsets.resize(collapsed.len(), at);
        }
    }
    offsets.push(masked.len());
    let unnumbered: Vec<_> = evidence
        .lines()
        .map(|line| &line[LINE_NUMBER.find(line).map_or(0, |number| number.end)..])
        .collect();
    let unquoted = ['"', '`']
        .iter()
        .find_map(|quote| evidence.strip_prefix(*quote)?.strip_suffix(*quote))
        .unwrap_or_default();
    // A letter or two occurs anywhere, and proves nothing.
    let readings = [evidence, &unnumbered.join(" "), unquoted]
        .map(text::one_line)
        .into_iter()
        .filter(|quote| quote.chars().count() >= 3);
    readings.into_iter().find_map(|quote| {
        let found = collapsed
            .match_indices(&quote)
            .take(1000)
            .map(|(at, _)| offsets[at]..offsets[at + quote.len()]);
        found.min_by_key(|range| {
            (document.source.line_at(range.start) + 1).abs_diff(line.unwrap_or(0))
        })
    })
}

/// The repair in words, and as an edit if it is replacement text rather than advice.
fn read_repair(document: &Document, range: Range<usize>, repair: &str) -> (String, Option<Fix>) {
    static DELETES: Pattern =
        Pattern::new(r"(?i)^(?:delete|remove)(?: (?:it|this|that|the)(?: \w+)?)?\.?$");
    static ADVISES: Pattern = Pattern::new(
        r"(?i)^(?:advice:|(?:add|move|split|rewrite|reword|consider|replace|explain|merge|rename|remove|delete|say|shorten|name|give|state|drop)\b)",
    );
    let source = &document.source;
    let (range, replacement) = match repair.strip_prefix("text:") {
        Some(text) => (range, text.trim()),
        None if DELETES.is_match(repair) => {
            let (before, after) = source.context(&range, usize::MAX / 2);
            let whole_lines =
                before.trim().trim_start_matches(['-', '*']).is_empty() && after.trim().is_empty();
            let blank = usize::from(after.starts_with(' '));
            (
                if whole_lines {
                    range.start - before.len()..(range.end + after.len() + 1).min(source.text.len())
                } else {
                    range.start..range.end + blank
                },
                "",
            )
        }
        None if ADVISES.is_match(repair) => {
            return (text::one_line(repair.trim_start_matches("advice:")), None);
        }
        None => (range, repair),
    };
    let words = if replacement.is_empty() {
        "Delete it.".to_owned()
    } else {
        format!("Write: {}", text::one_line(replacement))
    };
    let fix = Fix::replace(
        if replacement.is_empty() {
            "Delete the passage"
        } else {
            "Use the model's wording"
        },
        source,
        range.clone(),
        replacement,
    );
    // An edit must not paste stars over a secret, smuggle in hidden characters, or break the frontmatter.
    let is_clean = text::mask(&source.text)[range.clone()] == source.text[range]
        && !replacement.chars().any(|c| c != '\n' && text::is_hidden(c));
    let soundness = |text: &str| {
        let frontmatter = Frontmatter::parse(text);
        (
            std::cmp::Reverse(frontmatter.flaws.len()),
            frontmatter.text("description").is_some(),
        )
    };
    let keeps_frontmatter = soundness(&fix.apply(source)) >= soundness(&source.text);
    (words, (is_clean && keeps_frontmatter).then_some(fix))
}
