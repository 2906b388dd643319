//! The craft audit's report, with its proposed edits. None is ever applied from here.

use super::markup::{code_block, escape, heading};
use super::{AuditRun, AuditedSkill, Page, findings};
use crate::finding::{Counts, Family, Finding, Origin};
use crate::review::{Probe, Review};
use crate::skill::Skill;

pub fn render(page: &mut Page, run: &AuditRun) {
    for skill in &run.skills {
        if run.skills.len() > 1 {
            heading(page, &format!("# {}", escape(&skill.entry.full_name())));
        }
        one(page, skill);
    }
}

fn one(page: &mut Page, skill: &AuditedSkill) {
    let current = skill
        .audit
        .findings
        .iter()
        .filter(|finding| !finding.acknowledged);
    let (swept, probed): (Vec<_>, Vec<_>) = current
        .clone()
        .partition(|finding| finding.origin == Origin::Rule);
    let (all, sweep) = (
        Counts::of(current.clone()),
        Counts::of(swept.iter().copied()),
    );
    let verdict = match sweep {
        _ if swept.is_empty() => "✓ nothing mechanical to fix".to_owned(),
        Counts {
            errors,
            warnings,
            notes,
        } => format!("{errors} error(s), {warnings} warning(s), {notes} note(s)"),
    };
    if all.worst().is_none()
        && probed.is_empty()
        && skill.review.as_ref().is_some_and(Review::found_nothing)
    {
        return page.plain(format!(
            "✓ {} is clean: the sweep has no errors or warnings, and all four probes found nothing.",
            escape(&skill.entry.name)
        ));
    }
    page.plain(format!(
        "{} errors, {} warnings, {} polish — \"{verdict}\"",
        all.errors, all.warnings, all.notes
    ));
    heading(page, "## What the script found");
    sweep_text(page, skill, &swept);
    page.plain(verdict);
    heading(page, "## What the probes found");
    probes(page, skill.review.as_ref(), &probed);
    heading(page, "## Proposed edits");
    proposed_edits(page, skill, current);
    heading(page, "## Not checked here");
    page.plain("- How well the description routes real requests.");
    page.plain("- Whether the skill is registered in its repository.");
    page.plain("- Whether it is safe: the security check is a pattern scan.");
    match &skill.review {
        Some(review) => super::review_coverage::not_checked(review)
            .iter()
            .for_each(|line| page.plain(format!("- {}", escape(line)))),
        None => page.plain("- Probes P1 to P4 did not run; add --review."),
    }
}

fn scope(finding: &Finding) -> &'static str {
    match finding.rule.family() {
        Family::Validation | Family::Frontmatter => "frontmatter",
        Family::Structure => "budget",
        Family::Links => "links",
        Family::Prose => "prose",
        Family::Scripts => "scripts",
        Family::Security => "security",
        Family::Library | Family::House | Family::Installation | Family::Review => "library",
    }
}

fn sweep_text(page: &mut Page, skill: &AuditedSkill, swept: &[&Finding]) {
    let mut text = String::new();
    for name in [
        "frontmatter",
        "budget",
        "links",
        "prose",
        "scripts",
        "library",
        "security",
    ] {
        for (index, finding) in swept
            .iter()
            .filter(|finding| scope(finding) == name)
            .enumerate()
        {
            text += &if index == 0 {
                format!("{name}\n")
            } else {
                String::new()
            };
            let [message, place, repair] = [&finding.message, &finding.place(), &finding.repair]
                .map(|part| crate::text::one_line(part));
            text += &format!(
                "  {} {message}\n      {place}\n      → {repair}\n",
                finding.severity.glyph()
            );
        }
    }
    if !text.is_empty() {
        code_block(page, "", "text", &text);
        page.gap();
    }
    let (files, metrics) = (&skill.audit.inventory.files, &skill.audit.inventory.metrics);
    let (lines, tokens, references) = (
        metrics.body_lines,
        metrics.body_tokens_approx,
        metrics.reference_files.len(),
    );
    page.plain(format!(
        "{} files · {lines} body lines · {tokens} ≈tokens · {references} references",
        files.len()
    ));
}

fn probes(page: &mut Page, review: Option<&Review>, probed: &[&Finding]) {
    let Some(review) = review.filter(|review| !review.model.is_empty()) else {
        return page.plain("Not checked.");
    };
    for finding in probed {
        let probe = Probe::of_rule(finding.rule).map_or("", Probe::title);
        page.plain(format!(
            "- {} {}: {} ({}, {probe})",
            finding.severity.glyph(),
            escape(&finding.place()),
            escape(&finding.message),
            finding.code.unwrap_or_default()
        ));
        page.plain(format!(
            "  > {}",
            escape(&finding.evidence.text[finding.evidence.mark.clone()])
        ));
        page.gap();
        page.plain(format!("  → {}", escape(&finding.repair)));
    }
    page.gap();
    page.plain(escape(&super::review_coverage::tally(review)));
}

fn proposed_edits<'a>(
    page: &mut Page,
    skill: &AuditedSkill,
    findings: impl Iterator<Item = &'a Finding>,
) {
    const MOST: usize = 100;
    let loaded = Skill::load(&skill.entry.path).ok();
    let mut count = 0;
    for finding in findings
        .filter(|finding| finding.fix.is_some() || finding.origin == Origin::Model)
        .take(MOST)
    {
        count += 1;
        let reason = finding
            .fix
            .as_ref()
            .filter(|_| finding.origin == Origin::Rule)
            .map_or(&finding.message, |fix| &fix.title);
        page.plain(format!(
            "{count}. {} — {}",
            escape(&finding.place()),
            escape(reason)
        ));
        match finding.fix.as_ref().zip(
            loaded
                .as_ref()
                .and_then(|skill| skill.document(&finding.file)),
        ) {
            Some((fix, document)) => code_block(page, "   ", "diff", &fix.diff(&document.source)),
            None => page.plain(format!("   {}", escape(&finding.repair))),
        }
    }
    page.gap();
    if count == 0 {
        return page.plain("None.");
    }
    page.plain("Not applied. To apply some or all, pick them in the browser's editor; only your save writes the file.");
    if skill.entry.plugin().is_some()
        || skill
            .entry
            .routes
            .iter()
            .any(|route| route.plugin_folder.is_some())
        || skill
            .entry
            .folder()
            .join("../../.claude-plugin/plugin.json")
            .exists()
    {
        page.plain("Applying them calls for a new version in the plugin's plugin.json.");
    }
}
