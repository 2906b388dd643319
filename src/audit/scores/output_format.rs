//! Whether a skill says what its output looks like. Both scorecards ask this.

use super::assessment::Assessment;
use crate::audit::instructions::Instructions;
use crate::markdown::{Fence, Heading};
use crate::text::{Pattern, WordList, words};

/// A section about the output has a template if this many of its lines are fenced or in a table.
const MIN_TEMPLATE_LINES: usize = 3;

/// Anywhere else, a Markdown fence needs this many lines to be taken for a template.
const MIN_FENCED_LINES: usize = 5;

/// That fence also needs a placeholder on this many of its lines.
const MIN_PLACEHOLDER_LINES: usize = 2;

/// Looks for a literal template of the output, or failing that for a description of it. Sections
/// for which `is_excluded` holds do not count.
pub fn assess(instructions: &Instructions, is_excluded: impl Fn(&Heading) -> bool) -> Assessment {
    static OUTPUT_TITLES: WordList = WordList::anywhere(words!("scores/output-titles"));

    let mut sections = instructions.sections(&OUTPUT_TITLES);
    sections.retain(|heading| !is_excluded(heading));

    for heading in &sections {
        if has_template(instructions, heading) {
            return template_at(heading.line);
        }
    }
    if let Some(line) = first_template_fence(instructions) {
        let heading = instructions.main.outline.heading_above(line);
        if !heading.is_some_and(is_excluded) {
            return template_at(line);
        }
    }
    for heading in &sections {
        if !instructions.text(&heading.section).trim().is_empty() {
            return Assessment::partial("the output is described, but there is no template")
                .at_line(heading.line);
        }
    }
    Assessment::missing("no section on the output")
}

fn template_at(line: usize) -> Assessment {
    Assessment::met("a literal template").at_line(line)
}

/// Whether a section holds a fenced block or a table, or names a bundled file that may be a template.
fn has_template(instructions: &Instructions, heading: &Heading) -> bool {
    static BUNDLED_FILE: Pattern = Pattern::new(r"\b(?:templates|assets|references)/[\w-]");

    let main = instructions.main;
    let lines = &heading.section;
    let fenced_lines = lines.clone().filter_map(|line| main.outline.fence_at(line));
    let table_rows = main
        .prose(lines.clone())
        .filter(|(line, _)| main.is_table_row(*line));
    fenced_lines.count() >= MIN_TEMPLATE_LINES
        || table_rows.count() >= MIN_TEMPLATE_LINES
        || BUNDLED_FILE.is_match(instructions.text(lines))
}

/// The opening line of the first fence that holds Markdown with blanks to fill in.
fn first_template_fence(instructions: &Instructions) -> Option<usize> {
    let fences = &instructions.main.outline.fences;
    let fence = fences
        .iter()
        .find(|fence| is_template_fence(instructions, fence))?;
    Some(fence.lines.start - 1)
}

fn is_template_fence(instructions: &Instructions, fence: &Fence) -> bool {
    /// Matches `{name}`, `<name>`, and a `[name]` that is not the text of a link.
    static PLACEHOLDER: Pattern = Pattern::new(r"\{[^{}]+\}|\[[^\[\]]{2,}\](?:[^(]|$)|<[^<>]+>");

    let is_markdown = matches!(fence.info.as_str(), "markdown" | "md");
    if !is_markdown || fence.lines.len() < MIN_FENCED_LINES {
        return false;
    }
    let lines = instructions.text(&fence.lines).lines();
    lines.filter(|line| PLACEHOLDER.is_match(line)).count() >= MIN_PLACEHOLDER_LINES
}
