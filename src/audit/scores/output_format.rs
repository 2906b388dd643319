//! Whether a skill says what its output looks like. Both scorecards ask this.

use super::assessment::Assessment;
use super::signs::Signs;
use crate::audit::instructions::Instructions;
use crate::markdown::{Fence, Heading};
use crate::text::{Pattern, WordList, words};

/// A template has at least this many lines with a field, a blank to fill in or a heading.
const MIN_SHAPED_LINES: usize = 2;

/// A fence of Markdown is a template by itself if it has this many lines.
const MIN_MARKDOWN_LINES: usize = 7;

/// A fence of JSON or YAML is a schema only if it has this many lines.
const MIN_SCHEMA_LINES: usize = 5;

/// The words that introduce a fence stand at most this many lines above it.
const INTRODUCTION_LINES: usize = 4;

/// With so many mentions of it, the output counts as described.
const MIN_MENTIONS: usize = 2;

/// Looks for a literal template of the output, or failing that for a description of it. Sections
/// for which `is_excluded` holds do not count.
pub fn assess(
    instructions: &Instructions,
    signs: &Signs,
    is_excluded: impl Fn(&Heading) -> bool,
) -> Assessment {
    static OUTPUT_TITLES: WordList = WordList::anywhere(words!("scores/output-titles"));

    let outline = instructions.main.outline();
    let mut sections = instructions.sections(&OUTPUT_TITLES);
    sections.retain(|heading| !is_excluded(heading));

    for fence in &outline.fences {
        let opening = fence.lines.start - 1;
        if outline.heading_above(opening).is_some_and(&is_excluded) {
            continue;
        }
        let place = if sections
            .iter()
            .any(|heading| heading.section.contains(&opening))
        {
            FencePlace::InOutputSection
        } else if is_introduced_as_output(opening, signs) {
            FencePlace::AfterOutputWord
        } else {
            FencePlace::Elsewhere
        };
        if is_template(instructions, fence, place) {
            return Assessment::met("a literal template").at_line(opening);
        }
    }
    if let Some(heading) = sections
        .iter()
        .find(|heading| names_template(instructions, heading))
    {
        return Assessment::met("a bundled template").at_line(heading.line);
    }
    let mentions = &signs.output_mentions;
    let described_at = match sections.first() {
        Some(heading) => heading.line,
        None if mentions.len() >= MIN_MENTIONS => mentions[0],
        None => return Assessment::missing("nothing says what the output looks like"),
    };
    Assessment::partial("the output is described, but there is no template").at_line(described_at)
}

/// What the text around a fence says about it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FencePlace {
    InOutputSection,
    AfterOutputWord,
    Elsewhere,
}

fn is_introduced_as_output(opening: usize, signs: &Signs) -> bool {
    let mentions = &signs.output_mentions;
    let above = &mentions[..mentions.partition_point(|line| *line < opening)];
    above
        .last()
        .is_some_and(|line| opening - line <= INTRODUCTION_LINES)
}

/// Commands and program code are never a template, wherever they stand.
fn is_template(instructions: &Instructions, fence: &Fence, place: FencePlace) -> bool {
    let has_shape = || shaped_lines(instructions.text(&fence.lines)) >= MIN_SHAPED_LINES;
    match fence.info.as_str() {
        "markdown" | "md" if fence.lines.len() >= MIN_MARKDOWN_LINES => has_shape(),
        "markdown" | "md" | "text" | "txt" | "plaintext" | "" => {
            place != FencePlace::Elsewhere && has_shape()
        }
        "json" | "jsonc" | "yaml" | "yml" | "xml" | "csv" => {
            place == FencePlace::InOutputSection && fence.lines.len() >= MIN_SCHEMA_LINES
        }
        _ => false,
    }
}

fn shaped_lines(text: &str) -> usize {
    static SHAPED: Pattern = Pattern::new(concat!(
        // `{name}`, `<name>`, or a `[name]` that is not the text of a link,
        r"\{[^{}]+\}|\[[^\[\]]{2,}\](?:[^(]|$)|<[^<>]+>",
        // a heading, a table's row, or a field.
        r"|^\s*(?:#{2,} |\||[^:]{2,40}(?:: |：))",
    ));
    let shaped = text.lines().filter(|line| SHAPED.is_match(line));
    shaped.take(MIN_SHAPED_LINES).count()
}

fn names_template(instructions: &Instructions, heading: &Heading) -> bool {
    static BUNDLED_TEMPLATE: Pattern =
        Pattern::new(r"\b(?:templates/[\w-]|(?:assets|references)/[\w-]*template)");
    BUNDLED_TEMPLATE.is_match(instructions.text(&heading.section))
}
