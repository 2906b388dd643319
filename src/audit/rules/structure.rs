//! The size and headings of the body, and what it runs when it loads.

use rustc_hash::FxHashMap;

use crate::finding::{FindingCollector, Fix, Rule};
use crate::markdown::LineKind;
use crate::skill::Skill;
use crate::text;

pub fn check(skill: &Skill, out: &mut FindingCollector) {
    size(skill, out);
    headings(skill, out);
    let main = &skill.main;
    for command in skill.load_time_commands() {
        let is_sample = main
            .outline
            .fence_at(main.source.line_at(command.start))
            .is_some_and(|fence| fence.info != "!");
        let shown = text::one_line(text::first_chars(
            &text::mask(&main.text()[command.clone()]),
            80,
        ));
        let (runs, repair) = if is_sample {
            (
                "may run",
                "If it is only an example, break up the `!` and the backtick: a fence may not shield it.",
            )
        } else {
            ("runs", "Nothing, if you trust the command.")
        };
        out.report_at(
            Rule::LoadTimeCommand,
            &main.source,
            command,
            format!(
                "Claude Code {runs} `{shown}` when the skill is invoked, before the model sees it"
            ),
            repair,
        );
    }
}

fn size(skill: &Skill, out: &mut FindingCollector) {
    const REPAIR: &str = "Move what only some tasks need into files under references/.";
    let name = skill.main.name();
    let (lines, tokens) = (
        skill.body_lines().len(),
        text::estimate_tokens(skill.body().trim().chars().count()),
    );
    if lines > 500 {
        out.report_file(
            Rule::BodyTooLong,
            name,
            format!(
                "the body has {lines} lines, {} over the advised 500",
                lines - 500
            ),
            REPAIR,
        );
    } else if tokens > 5000 {
        out.report_file(
            Rule::BodyTooManyTokens,
            name,
            format!("the body is an estimated {tokens} tokens; after compaction only the first 5,000 are kept"),
            REPAIR,
        );
    }
}

fn headings(skill: &Skill, out: &mut FindingCollector) {
    let (main, source) = (&skill.main, &skill.main.source);
    let headings = &main.outline.headings;
    if !headings.iter().any(|heading| heading.level == 1) && !skill.body().contains("≜") {
        let start = skill.frontmatter.body_start;
        let name = skill.frontmatter.text("name").filter(|name| {
            name.len() <= 64 && !name.contains('\n') && source.text[..start].ends_with('\n')
        });
        let gap = if skill.body().starts_with('\n') {
            ""
        } else {
            "\n"
        };
        let fix = name.map(|name| {
            Fix::replace(
                "Add a title",
                source,
                start..start,
                format!("\n# {}\n{gap}", name.replace(['-', '_'], " ")),
            )
        });
        out.report_file(
            Rule::NoTitle,
            main.name(),
            "the body has no level-one heading",
            "Open it with `# ` and the skill's title.",
        )
        .fix = fix;
    }
    let mut parents: Vec<(usize, usize)> = Vec::new();
    let mut seen = FxHashMap::default();
    for heading in headings {
        let (line, title) = (
            source.line_range(heading.line),
            text::first_chars(&heading.title, 60),
        );
        let is_blank = |line: usize| {
            source.line(line).trim().is_empty()
                || main.outline.kind(line) == LineKind::Prose
                    && source.line(line).trim().bytes().all(|it| it == b'=')
        };
        if heading.section.clone().all(is_blank) {
            out.report_at(
                Rule::EmptySection,
                source,
                line.clone(),
                format!("the section \"{title}\" is empty"),
                "Fill it, or remove the heading.",
            );
        }
        parents.retain(|(level, _)| *level < heading.level);
        let first = *seen
            .entry((
                parents.last().copied(),
                heading.level,
                heading.title.to_lowercase(),
            ))
            .or_insert(heading.line);
        if first != heading.line {
            out.report_at(
                Rule::RepeatedHeading,
                source,
                line,
                format!("\"{title}\" is already a heading on line {}", first + 1),
                "Merge the two sections, or rename one.",
            );
        }
        parents.push((heading.level, heading.line));
    }
}
