//! Q7: whether a skill spends its tokens on things to do, and not on background.

use crate::audit::instructions::Instructions;
use crate::audit::scores::assessment::{Assessment, Mark};
use crate::audit::sections;
use crate::finding::{Finding, Rule};
use crate::skill::spec::LIBRARY_AUDIT_LINES;
use crate::text::{self, WordList, words};

/// From this share of background on, a skill is not efficient.
const BACKGROUND_PERCENT_PARTIAL: usize = 40;

/// From this share on, it is mostly background.
const BACKGROUND_PERCENT_MISSING: usize = 60;

/// A skill is efficient if it is short, has little background, and says when to read each reference.
pub fn assess(instructions: &Instructions, findings: &[Finding]) -> Assessment {
    let percent = background_percent(instructions);
    let lines = instructions.main.source.line_count();
    let lacks_load_trigger = findings
        .iter()
        .any(|finding| finding.rule == Rule::LoadTriggerMissing);

    let mark = if percent >= BACKGROUND_PERCENT_MISSING {
        Mark::Missing
    } else if percent >= BACKGROUND_PERCENT_PARTIAL
        || lines > LIBRARY_AUDIT_LINES
        || lacks_load_trigger
    {
        Mark::Partial
    } else {
        Mark::Met
    };
    let mut evidence = format!("{}, {percent}% background", text::count(lines, "line"));
    if lacks_load_trigger {
        evidence.push_str(", and a reference without a load trigger");
    }
    Assessment::new(mark, evidence)
}

/// The share of the body that is in sections of background. An empty body has nothing else.
fn background_percent(instructions: &Instructions) -> usize {
    let body = instructions.skill.body().trim();
    if body.is_empty() {
        return 100;
    }
    let background = sections::outermost(instructions.main, is_background_title);
    let bytes: usize = background
        .iter()
        .map(|heading| instructions.text(&heading.section).trim().len())
        .sum();
    bytes * 100 / body.len()
}

/// Whether a title opens with a word such as "Overview" or "Why".
fn is_background_title(title: &str) -> bool {
    static BACKGROUND_TITLES: WordList = WordList::whole(words!("scores/background-titles"));
    BACKGROUND_TITLES
        .find_all(title)
        .any(|(found, _)| found.start == 0)
}
