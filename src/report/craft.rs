//! The craft audit's report, in Markdown.
//!
//! Its titles and wording follow the published audit, `skill-audit`. There a script's *sweep* finds
//! the mechanical defects, and a model's four *probes* find the rest. Here the rules take the
//! script's place. The report proposes edits, and never applies one.

use strum::{Display, EnumIter, IntoEnumIterator};

use super::audit_run::{AuditRun, AuditedSkill};
use super::markup::{self, escape};
use super::page::Page;
use super::review_coverage;
use crate::catalog::Entry;
use crate::finding::{Counts, Family, Finding, Origin};
use crate::review::{Review, ReviewPass};
use crate::skill::Skill;
use crate::{hosts, text};

const MAX_PROPOSED_EDITS: usize = 100;

/// The headings that the sweep's findings are grouped under, in the report's order.
#[derive(Clone, Copy, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "lowercase")]
enum SweepGroup {
    Frontmatter,
    Budget,
    Links,
    Prose,
    Scripts,
    Library,
    Security,
}

impl SweepGroup {
    fn of(finding: &Finding) -> Self {
        match finding.rule.family() {
            Family::Validation | Family::Frontmatter => Self::Frontmatter,
            Family::Structure => Self::Budget,
            Family::Links => Self::Links,
            Family::Prose => Self::Prose,
            Family::Scripts => Self::Scripts,
            Family::Security => Self::Security,
            Family::Library
            | Family::House
            | Family::Manifests
            | Family::Installation
            | Family::Review => Self::Library,
        }
    }
}

/// Writes a report for each skill.
pub fn render(page: &mut Page, run: &AuditRun) {
    for skill in &run.skills {
        if run.skills.len() > 1 {
            markup::heading(page, &format!("# {}", escape(&skill.entry.full_name())));
        }
        render_skill(page, skill);
    }
}

fn render_skill(page: &mut Page, skill: &AuditedSkill) {
    if is_clean(skill) {
        page.plain(format!(
            "✓ {} is clean: the sweep has no errors or warnings, \
             and all four probes found nothing.",
            escape(&skill.entry.name)
        ));
        return;
    }
    let Counts {
        errors,
        warnings,
        notes,
    } = skill.audit.counts();
    let verdict = sweep_verdict(skill);
    page.plain(format!(
        "{}, {}, {notes} polish — \"{verdict}\"",
        text::count(errors, "error"),
        text::count(warnings, "warning")
    ));
    render_sweep(page, skill);
    render_probes(page, skill);
    render_proposed_edits(page, skill);
    render_not_checked(page, skill.review.as_ref());
}

/// Whether there is nothing to report. Without a review, no skill can be called clean.
fn is_clean(skill: &AuditedSkill) -> bool {
    skill.audit.counts().worst().is_none()
        && findings_from(skill, Origin::Model).is_empty()
        && skill.review.as_ref().is_some_and(Review::found_nothing)
}

fn findings_from<'a>(skill: &'a AuditedSkill, origin: Origin) -> Vec<&'a Finding> {
    skill
        .open_findings()
        .filter(|finding| finding.origin == origin)
        .collect()
}

/// The line that the published script ends with.
fn sweep_verdict(skill: &AuditedSkill) -> String {
    let findings = findings_from(skill, Origin::Rule);
    if findings.is_empty() {
        return "✓ nothing mechanical to fix".to_owned();
    }
    let Counts {
        errors,
        warnings,
        notes,
    } = Counts::of(findings);
    format!("{errors} error(s), {warnings} warning(s), {notes} note(s)")
}

fn render_sweep(page: &mut Page, skill: &AuditedSkill) {
    markup::heading(page, "## What the script found");
    let findings = findings_from(skill, Origin::Rule);
    if !findings.is_empty() {
        markup::code_block(page, "", "text", &sweep_listing(&findings));
        page.gap();
    }
    let inventory = &skill.audit.inventory;
    page.plain(format!(
        "{} files · {} body lines · {} ≈tokens · {} references",
        inventory.files.len(),
        inventory.metrics.body_lines,
        inventory.metrics.body_tokens_approx,
        inventory.metrics.reference_files.len()
    ));
    page.plain(sweep_verdict(skill));
}

/// The findings as the published script prints them: by group, and in three lines each.
fn sweep_listing(findings: &[&Finding]) -> String {
    let mut lines = Vec::new();
    for group in SweepGroup::iter() {
        let members: Vec<_> = findings
            .iter()
            .filter(|finding| SweepGroup::of(finding) == group)
            .collect();
        if !members.is_empty() {
            lines.push(group.to_string());
        }
        for finding in members {
            let glyph = finding.severity.glyph();
            lines.push(format!("  {glyph} {}", text::one_line(&finding.message)));
            lines.push(format!("      {}", text::one_line(&finding.place())));
            lines.push(format!("      → {}", text::one_line(&finding.repair)));
        }
    }
    lines.join("\n")
}

fn render_probes(page: &mut Page, skill: &AuditedSkill) {
    markup::heading(page, "## What the probes found");
    let Some(totals) = skill.review.as_ref().and_then(review_coverage::totals) else {
        page.plain("Not checked.");
        return;
    };
    for finding in findings_from(skill, Origin::Model) {
        render_probe_finding(page, finding);
    }
    page.gap();
    page.plain(escape(&totals));
}

fn render_probe_finding(page: &mut Page, finding: &Finding) {
    page.plain(format!(
        "- {} {}: {} ({}, {})",
        finding.severity.glyph(),
        escape(&finding.place()),
        escape(&finding.message),
        finding.code.unwrap_or_default(),
        ReviewPass::of_rule(finding.rule).map_or("", ReviewPass::title)
    ));
    let quotation = finding.evidence.marked();
    page.plain(format!("  > {}", escape(quotation)));
    page.gap();
    page.plain(format!("  → {}", escape(&finding.repair)));
}

fn render_proposed_edits(page: &mut Page, skill: &AuditedSkill) {
    markup::heading(page, "## Proposed edits");
    let proposals: Vec<&Finding> = skill
        .open_findings()
        .filter(|finding| finding.fix.is_some() || finding.origin == Origin::Model)
        .take(MAX_PROPOSED_EDITS)
        .collect();
    if proposals.is_empty() {
        page.plain("None.");
        return;
    }

    // An audit does not keep the skill's text, and the diffs need it.
    let loaded = skill.entry.load().ok();
    for (number, finding) in (1..).zip(proposals) {
        let place = escape(&finding.place());
        page.plain(format!(
            "{number}. {place} — {}",
            escape(edit_title(finding))
        ));
        match fix_as_diff(finding, loaded.as_ref()) {
            Some(diff) => markup::code_block(page, "   ", "diff", &diff),
            None => page.plain(format!("   {}", escape(&finding.repair))),
        }
    }

    page.gap();
    page.plain(
        "Not applied. To apply some or all, pick them in the browser's editor; \
         only your save writes the file.",
    );
    if is_part_of_plugin(skill.entry) {
        page.plain("Applying them calls for a new version in the plugin's plugin.json.");
    }
}

/// What a rule's fix does, or else what the model found.
fn edit_title(finding: &Finding) -> &str {
    match &finding.fix {
        Some(fix) if finding.origin == Origin::Rule => &fix.title,
        _ => &finding.message,
    }
}

fn fix_as_diff(finding: &Finding, skill: Option<&Skill>) -> Option<String> {
    let fix = finding.fix.as_ref()?;
    let document = skill?.document(&finding.file)?;
    Some(fix.diff(&document.source))
}

/// Whether the skill belongs to a plugin, be it installed or a checkout.
fn is_part_of_plugin(entry: &Entry) -> bool {
    let mut routes = entry.routes.iter();
    let is_reached_through_plugin = routes.any(|route| route.plugin_folder.is_some());
    // A plugin keeps each skill in `skills/NAME`.
    let two_folders_up = entry.folder().join("../..");
    entry.plugin().is_some()
        || is_reached_through_plugin
        || hosts::has_plugin_manifest(&two_folders_up)
}

fn render_not_checked(page: &mut Page, review: Option<&Review>) {
    markup::heading(page, "## Not checked here");
    page.plain("- How well the description routes real requests.");
    page.plain("- Whether the skill is registered in its repository.");
    page.plain("- Whether it is safe: the security check is a pattern scan.");
    let Some(review) = review else {
        page.plain("- Probes P1 to P4 did not run; add --review.");
        return;
    };
    for gap in review_coverage::not_checked(review) {
        page.plain(format!("- {}", escape(&gap)));
    }
}
