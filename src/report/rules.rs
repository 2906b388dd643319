//! The reference of rules, for the `rules` command, the browser and `docs/rules.md`.

use super::line::Line;
use super::page::Page;
use super::tone::Tone;
use crate::finding::{Family, Rule, Severity, explain};

const INDENT: usize = 2;
const ID_WIDTH: usize = 28;
const LEVEL_WIDTH: usize = 15;

/// With less room than this beside its id and level, what a rule finds goes below them.
const MIN_SUMMARY_WIDTH: usize = 20;

/// Lists each rule's id and level and what it finds, under the heading of its family.
pub fn render_index(page: &mut Page) {
    let has_room = page.width >= INDENT + ID_WIDTH + LEVEL_WIDTH + MIN_SUMMARY_WIDTH;
    for rules in rules_by_family() {
        page.heading(&rules[0].family().to_string());
        for rule in rules {
            let finds = Line::plain(&explain(rule).finds);
            if has_room {
                let columns = Line::indent(INDENT)
                    .column(rule.id(), ID_WIDTH, Tone::Strong)
                    .column(level_in_words(rule), LEVEL_WIDTH, rule.severity().into());
                page.hang(columns, finds);
            } else {
                page.side_by_side(INDENT, id_and_level(rule));
                page.hang(Line::indent(2 * INDENT), finds);
            }
        }
    }
}

fn id_and_level(rule: Rule) -> Vec<Line> {
    vec![
        Line::new(rule.id(), Tone::Strong),
        Line::new(level_in_words(rule), rule.severity().into()),
    ]
}

/// Writes all that there is to say about one rule.
pub fn render_explanation(page: &mut Page, rule: Rule) {
    page.side_by_side(0, id_and_level(rule));

    let explanation = explain(rule);
    render_section(page, "What it finds", &explanation.finds, Tone::Plain);
    render_section(page, "Why it matters", &explanation.why, Tone::Plain);
    render_section(page, "Bad", &explanation.bad, Tone::Error);
    render_section(page, "Good", &explanation.good, Tone::Good);
    render_section(page, "Source", &rule.source(), Tone::Plain);
}

fn render_section(page: &mut Page, title: &str, text: &str, tone: Tone) {
    page.heading(title);
    page.paragraph(INDENT, text.trim(), tone);
}

/// The rule's severity, or `up to error` where each finding has a severity of its own.
fn level_in_words(rule: Rule) -> String {
    let severity = rule.severity();
    let varies = matches!(rule.family(), Family::Security | Family::Review);
    if varies && severity != Severity::Note {
        format!("up to {severity}")
    } else if rule.is_off_by_default() {
        format!("{severity}, off")
    } else {
        severity.to_string()
    }
}

/// The rules of each family, in the order of their table. No list is empty.
fn rules_by_family() -> Vec<Vec<Rule>> {
    let rules: Vec<Rule> = Rule::all().collect();
    rules
        .chunk_by(|one, next| one.family() == next.family())
        .map(<[Rule]>::to_vec)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::{generated_docs, markup};

    const INTRODUCTION: &str = "\
Generated from `assets/rules.toml`; `skilltop rules ID` prints the same text. Each bad example is a test that the rule
fires, and each good one that it does not. An example is the body of a skill named `tidy` unless it has a frontmatter
or names its files. `==> path <==` starts a file, `~/` is home, and `⟨text × 9⟩` repeats text.";

    fn render_as_markdown(page: &mut Page, rule: Rule) {
        let explanation = explain(rule);
        let level = level_in_words(rule);
        markup::heading(page, &format!("### {}", rule.id()));
        page.plain(format!("Level: {level}. Source: {}.", rule.source()));
        page.gap();
        page.plain(format!("{} {}", explanation.finds, explanation.why));
        markup::heading(page, "Bad:");
        markup::code_block(page, "", "text", explanation.bad.trim());
        markup::heading(page, "Good:");
        markup::code_block(page, "", "text", explanation.good.trim());
    }

    #[test]
    fn the_index_keeps_within_a_narrow_terminal() {
        for width in [20, 44, 52, 64, 65, 80] {
            let mut page = Page::new(width);
            render_index(&mut page);
            for line in &page.lines {
                assert!(line.width() <= width, "at {width} columns: {line}");
            }
        }
    }

    #[test]
    fn the_reference_in_docs_is_current() {
        let mut page = Page::new(Page::UNLIMITED);
        markup::heading(&mut page, "# Rule reference");
        page.paragraph(0, INTRODUCTION, Tone::Plain);
        for rules in rules_by_family() {
            markup::heading(&mut page, &format!("## {}", rules[0].family()));
            for rule in rules {
                render_as_markdown(&mut page, rule);
            }
        }

        let mut reference = Vec::new();
        page.write_plain(&mut reference).unwrap();
        generated_docs::assert_current("docs/rules.md", &String::from_utf8(reference).unwrap());
    }
}
