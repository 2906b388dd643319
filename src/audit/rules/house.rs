//! Rules of particular libraries. All are tried here; the second stage keeps those whose convention holds.

use crate::audit::reading::Reading;
use crate::catalog::Entry;
use crate::finding::{FindingCollector, Rule};
use crate::skill::{Habits, Skill};
use crate::text::{Pattern, WordList};

pub fn check(entry: &Entry, reading: &Reading, out: &mut FindingCollector) {
    let skill = reading.skill;
    let (name, lines) = (skill.main.name(), skill.main.source.line_count());
    if lines > 200 && skill.body_lines().len() <= 500 {
        out.report_file(
            Rule::OverHouseLimit,
            name,
            format!(
                "{lines} lines, {} over this library's limit of 200",
                lines - 200
            ),
            "Split it, or compress it.",
        );
    }
    match skill.frontmatter.metadata("category") {
        Some("meta" | "project-specific" | "domain") => {}
        other => {
            let message = other.map_or("`metadata.category` is not set".to_owned(), |it| {
                format!("the category `{it}` is not one that this library uses")
            });
            out.report_file(
                Rule::CategoryMissing,
                name,
                message,
                "Set it to meta, project-specific or domain.",
            );
        }
    }
    sections(skill, out);
    output_log(skill, out);
    security_gates(&entry.name, skill, out);
    four_keys(skill, out);
}

fn sections(skill: &Skill, out: &mut FindingCollector) {
    let source = &skill.main.source;
    let top = || {
        skill
            .main
            .outline
            .headings
            .iter()
            .filter(|heading| heading.level == 2)
    };
    let mut from_report = top().skip_while(|heading| heading.title != "Impact Report");
    if from_report.next().is_none() {
        out.report_file(
            Rule::ImpactReportMissing,
            &source.name,
            "there is no `## Impact Report`",
            "End with one that sums up what this skill produced.",
        );
    } else if let Some(later) =
        from_report.find(|heading| heading.title != "Prune Log" && heading.title != "Impact Report")
    {
        let message = format!(
            "\"{}\" follows the Impact Report, which should come last",
            later.title
        );
        out.report_at(
            Rule::ImpactReportMissing,
            source,
            source.line_range(later.line),
            message,
            "Move the Impact Report to the end.",
        );
    }
    if !top().any(|heading| heading.title == "Prune Log") {
        out.report_file(
            Rule::PruneLogMissing,
            &source.name,
            "there is no `## Prune Log`",
            "Prune the skill, and record `Last pruned: YYYY-MM-DD`.",
        );
    }
}

fn output_log(skill: &Skill, out: &mut FindingCollector) {
    static WRITES: WordList = WordList::whole(crate::text::words!("rules/house-writes"));
    let source = &skill.main.source;
    let mut paths = skill
        .main
        .outline
        .code
        .iter()
        .filter(|code| source.text[(*code).clone()].starts_with("`docs/"));
    if let Some(path) = paths
        .find(|code| WRITES.is_match(source.context(code, 46).0))
        .filter(|_| !source.text.contains("SKILL-OUTPUTS.md"))
    {
        let repair = "Log the file in docs/skill-outputs/SKILL-OUTPUTS.md, and tell the user.";
        out.report_at(
            Rule::OutputLogMissing,
            source,
            path.clone(),
            "the skill writes this file without logging it",
            repair,
        );
    }
}

fn security_gates(name: &str, skill: &Skill, out: &mut FindingCollector) {
    static TAKES_IN: Pattern = Pattern::new("etch|lone|ownload|crape|ngest");
    static FETCHES: Pattern = Pattern::new(
        r"(?:[Ff]etch|[Cc]lone|[Dd]ownload|[Ss]crape|[Ii]ngest)\b[^\n]{0,60}?(?:https?://|\bURLs?\b|\brepos?\b|\bGitHub\b)",
    );
    static FORBIDS: WordList = WordList::whole(crate::text::words!("rules/house-forbids"));
    let (source, lines) = (&skill.main.source, skill.main.source.line_count());
    let names_gate = source.text.contains("secure-");
    if !names_gate
        && let Some(range) = skill
            .main
            .find_in_prose(
                TAKES_IN
                    .find_all(&skill.main.outline.bare)
                    .map(|found| found.start),
                &FETCHES,
            )
            .next()
    {
        let message = "the skill takes in outside content, but names no `secure-` skill to scan it";
        out.report_at(
            Rule::UnscannedContent,
            source,
            range,
            message,
            "Run the library's secure- skills on the content first.",
        );
    }
    if !names_gate
        && [
            "split-skill",
            "prune-skill",
            "publish-skill",
            "deprecate-skill",
            "compress-skill",
        ]
        .contains(&name)
    {
        out.report_file(
            Rule::SecurityGateMissing,
            &source.name,
            format!("{name} changes other skills, but names no `secure-` skill"),
            "Add the security scan as a step.",
        );
    } else if name == "compress-skill"
        && !source
            .text
            .lines()
            .any(|line| line.contains("secure-") && FORBIDS.is_match(line))
    {
        let message = "compress-skill does not forbid compressing `secure-` skills";
        out.report_file(
            Rule::SecuritySkillCompression,
            &source.name,
            message,
            "Say that they are split, never compressed.",
        );
    } else if name.starts_with("secure-") && lines > 180 {
        let message = format!("{lines} lines; this library splits a security skill at 180");
        out.report_file(
            Rule::SecuritySkillCompression,
            &source.name,
            message,
            "Split it; do not compress it.",
        );
    }
}

fn four_keys(skill: &Skill, out: &mut FindingCollector) {
    let (source, fields) = (&skill.main.source, &skill.frontmatter.fields);
    let rank = |key: &str| Habits::FOUR_KEYS.iter().position(|known| *known == key);
    if let Some(extra) = fields
        .iter()
        .find(|field| rank(&field.key).is_none() && field.key != "user-invocable")
    {
        let message = format!("`{}` is not one of this library's keys", extra.key);
        out.report_at(
            Rule::ExtraKey,
            source,
            extra.key_range.clone(),
            message,
            "Keep to name, description, allowed-tools and argument-hint.",
        );
    }
    let ranked: Vec<_> = fields
        .iter()
        .filter_map(|field| Some((rank(&field.key)?, field)))
        .collect();
    if let Some([_, (_, late)]) = ranked
        .array_windows()
        .find(|[(first, _), (second, _)]| first > second)
    {
        let message = format!("`{}` is out of order", late.key);
        out.report_at(
            Rule::KeyOrder,
            source,
            late.key_range.clone(),
            message,
            "Order the keys: name, description, allowed-tools, argument-hint.",
        );
    }
}
