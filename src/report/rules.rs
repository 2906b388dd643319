//! The rule reference, for `rules`, the browser and docs/rules.md.

use super::{Line, Page, Tone};
use crate::finding::{Family, Rule, explain};

pub fn level(rule: Rule) -> String {
    if matches!(rule.family(), Family::Security | Family::Review)
        && rule.severity() != crate::finding::Severity::Note
    {
        format!("up to {}", rule.severity())
    } else {
        rule.severity().to_string()
    }
}

fn families() -> Vec<Vec<Rule>> {
    Rule::all()
        .collect::<Vec<_>>()
        .chunk_by(|a, b| a.family() == b.family())
        .map(<[Rule]>::to_vec)
        .collect()
}

pub fn list(page: &mut Page) {
    for rules in families() {
        page.heading(&rules[0].family().to_string());
        for rule in rules {
            let lead = Line::plain("  ")
                .column(rule.id(), 28, Tone::Strong)
                .column(level(rule), 15, rule.severity().into());
            page.hang(lead, Line::plain(&explain(rule).finds));
        }
    }
}

pub fn one(page: &mut Page, rule: Rule) {
    let explanation = explain(rule);
    page.push(
        Line::new(rule.id(), Tone::Strong)
            .then(format!("  {}", level(rule)), rule.severity().into()),
    );
    let parts = [
        ("What it finds", &explanation.finds, Tone::Plain),
        ("Why it matters", &explanation.why, Tone::Plain),
        ("Bad", &explanation.bad, Tone::Error),
        ("Good", &explanation.good, Tone::Good),
        ("Source", &rule.source(), Tone::Plain),
    ];
    for (title, text, tone) in parts {
        page.heading(title);
        page.paragraph(2, text.trim(), tone);
    }
}

#[cfg(test)]
mod tests {
    use super::super::markdown::{fenced, heading};
    use super::*;

    #[test]
    fn the_reference_in_docs_is_current() {
        let mut page = Page::new(Page::UNLIMITED);
        heading(&mut page, "# Rule reference");
        page.plain("Generated from `assets/rules.toml`; `skilltop rules ID` prints the same text. Each bad example is a test that the rule");
        page.plain("fires, and each good one that it does not. An example is the body of a skill named `tidy` unless it has a frontmatter");
        page.plain("or names its files. `==> path <==` starts a file, `~/` is home, and `⟨text × 9⟩` repeats text.");
        for rules in families() {
            heading(&mut page, &format!("## {}", rules[0].family()));
            for rule in rules {
                let explanation = explain(rule);
                heading(&mut page, &format!("### {}", rule.id()));
                page.plain(format!(
                    "Level: {}. Source: {}.",
                    level(rule),
                    rule.source()
                ));
                page.gap();
                page.plain(format!("{} {}", explanation.finds, explanation.why));
                for (title, example) in [("Bad:", &explanation.bad), ("Good:", &explanation.good)] {
                    heading(&mut page, title);
                    fenced(&mut page, "", "text", example.trim());
                }
            }
        }
        let mut text = Vec::new();
        page.write(&mut text, false).unwrap();
        super::super::assert_generated("docs/rules.md", &String::from_utf8(text).unwrap());
    }
}
