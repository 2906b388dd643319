//! The page of `vet`: one target's powers, security findings, cost and overlaps.

use rustc_hash::{FxHashMap, FxHashSet};

use super::badge::Badge;
use super::line::Line;
use super::page::Page;
use super::tone::Tone;
use super::vetting::{Namesake, TargetKind, Vetting};
use super::{powers, summary};
use crate::audit::SecurityVerdict;
use crate::catalog::Kind;
use crate::config::Environment;
use crate::finding::{CatalogFinding, Risk};
use crate::powers::{Breadth, Place, Power, PowerKind};
use crate::text;

/// How many rows a part of the page has, unless all are asked for. One that is broad or risky gets
/// more than the others.
const MAX_ROWS_OF_MAJOR_PART: usize = 6;
const MAX_ROWS: usize = 3;
const MAX_NEEDS: usize = 12;
/// How much of a command is shown, unless all are asked for.
const MAX_SUBJECT_CELLS: usize = 200;

/// How much of a long list is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VetDetail {
    Summary,
    Everything,
}

pub fn render(page: &mut Page, vetting: &Vetting, detail: VetDetail, environment: &Environment) {
    let mut writer = VetWriter {
        page,
        vetting,
        detail,
        environment,
        is_abridged: false,
    };
    writer.write_summary();
    writer.write_powers();
    writer.write_findings();
    writer.write_overlaps();
    if writer.is_abridged {
        page.gap();
        page.wrapped(Line::new("`--all` lists everything.", Tone::Dim));
    }
}

struct VetWriter<'a> {
    page: &'a mut Page,
    vetting: &'a Vetting,
    detail: VetDetail,
    environment: &'a Environment,
    is_abridged: bool,
}

impl VetWriter<'_> {
    fn limit(&self, in_summary: usize) -> usize {
        match self.detail {
            VetDetail::Summary => in_summary,
            VetDetail::Everything => usize::MAX,
        }
    }

    /// The line that counts the rows past the limit, if there are any.
    fn rest_line(&mut self, total: usize, limit: usize) -> Option<Line> {
        let rest = total.saturating_sub(limit);
        self.is_abridged |= rest > 0;
        (rest > 0).then(|| Line::new(format!("and {rest} more"), Tone::Dim))
    }

    fn write_summary(&mut self) {
        let vetting = self.vetting;
        self.page.heading(&self.environment.tilde(&vetting.folder));
        self.page
            .field("Holds", Line::plain(contents_in_words(vetting)));
        let security = match vetting.verdict() {
            SecurityVerdict::Safe => {
                summary::unmatched_line(vetting.findings.iter().map(|found| &found.finding))
            }
            verdict => {
                summary::verdict_line(verdict, None).then("; see the findings below", Tone::Dim)
            }
        };
        self.page.field("Security", security);
        let nothing = || Line::plain("nothing found beyond giving the model instructions");
        self.page.field(
            "May",
            powers::in_brief(&vetting.powers).unwrap_or_else(nothing),
        );
        let cost = format!(
            "~{} tokens in every conversation",
            text::short_count(vetting.tokens_always)
        );
        let has_servers = vetting
            .powers
            .powers
            .iter()
            .any(|power| power.kind == PowerKind::Servers);
        let remark = if has_servers {
            " (an estimate, without the servers' tools)"
        } else {
            " (an estimate)"
        };
        self.page
            .field("Costs", Line::plain(cost).then(remark, Tone::Dim));
        let most = self.limit(MAX_NEEDS);
        powers::write_needs(self.page, &vetting.powers.needs, most);
    }

    fn write_powers(&mut self) {
        if !self.vetting.powers.powers.is_empty() {
            self.page.heading("Powers");
        }
        for group in self.vetting.powers.by_kind() {
            let merged = merge_repeats(group);
            let broad = merged
                .iter()
                .filter(|(power, _)| power.breadth <= Breadth::Broad);
            let limit = self.limit(broad.count().clamp(MAX_ROWS, MAX_ROWS_OF_MAJOR_PART));
            let rest = self.rest_line(merged.len(), limit);
            let mut rows = Vec::new();
            for &(power, repeats) in merged.iter().take(limit) {
                rows.push(self.power_line(power, repeats));
            }
            rows.extend(rest);
            self.page.field_of_rows(group[0].kind.title(), rows);
        }
    }

    fn power_line(&self, power: &Power, repeats: usize) -> Line {
        let place = powers::place_from(&power.place, &self.vetting.folder);
        if power.kind == PowerKind::Scripts {
            let with_whole_path = Power {
                subject: place,
                ..power.clone()
            };
            return powers::subject_line(&with_whole_path, usize::MAX);
        }
        let mut line = powers::subject_line(power, self.limit(MAX_SUBJECT_CELLS));
        if !power.subject.starts_with(&place) {
            line = line.then(format!("  {place}"), Tone::Dim);
        }
        if repeats > 0 {
            line = line.then(
                format!(" and at least {}", text::count(repeats, "other place")),
                Tone::Dim,
            );
        }
        line
    }

    fn write_findings(&mut self) {
        let findings = self.vetting.findings.iter();
        let (mentions, serious): (Vec<_>, Vec<_>) =
            findings.partition(|found| found.finding.risk == Some(Risk::Low));
        for (title, findings, rows) in [
            ("Security findings", serious, MAX_ROWS_OF_MAJOR_PART),
            ("Mentions, which are probably harmless", mentions, MAX_ROWS),
        ] {
            if !findings.is_empty() {
                self.page.heading(title);
            }
            let shown = self.findings_to_show(&findings, rows);
            for found in &shown {
                self.write_finding(found);
            }
            if let Some(rest) = self.rest_line(findings.len(), shown.len()) {
                self.page.hang(Line::indent(2), rest);
            }
        }
    }

    /// If not all fit, each message is shown once, so that a frequent one hides no other.
    fn findings_to_show<'f>(
        &self,
        findings: &[&'f CatalogFinding],
        rows: usize,
    ) -> Vec<&'f CatalogFinding> {
        let mut shown = findings.to_vec();
        if shown.len() > self.limit(rows) {
            let mut messages = FxHashSet::default();
            shown.retain(|found| messages.insert(&found.finding.message));
            shown.truncate(rows);
        }
        shown
    }

    fn write_finding(&mut self, found: &CatalogFinding) {
        let finding = &found.finding;
        let place = Place {
            file: found.path.as_path().into(),
            line: finding.line(),
        };
        let line = Line::plain(&finding.message).then(
            format!("  {}", powers::place_from(&place, &self.vetting.folder)),
            Tone::Dim,
        );
        self.page
            .hang(Badge::of_severity(finding.severity).bullet(), line);
        if finding.span.is_some() && !finding.evidence.text.is_empty() {
            let quote = Line::indent(2).then(finding.evidence.text.trim(), Tone::Code);
            self.page.push(quote.fit(self.page.width));
        }
    }

    fn write_overlaps(&mut self) {
        let mut namesakes = Vec::new();
        let mut rivals = Vec::new();
        for overlap in &self.vetting.overlaps {
            let name = Line::new(&overlap.name, Tone::Strong);
            for namesake in &overlap.namesakes {
                namesakes.push((
                    !namesake.clashes,
                    name.clone().join(self.namesake_line(namesake)),
                ));
            }
            if !overlap.rivals.is_empty() {
                rivals.push(name.then(format!(" with {}", overlap.rivals.join(", ")), Tone::Plain));
            }
        }
        namesakes.sort_by_key(|(is_harmless, _)| *is_harmless);
        let namesakes = namesakes.into_iter().map(|(_, line)| line).collect();

        self.page.heading("Beside what is installed");
        if self.vetting.overlaps.is_empty() {
            self.page.wrapped(Line::plain(
                "It shares no name, and competes with no skill.",
            ));
        }
        for (label, lines) in [("Same name", namesakes), ("May compete", rivals)] {
            let limit = self.limit(MAX_ROWS_OF_MAJOR_PART);
            let rest = self.rest_line(lines.len(), limit);
            let rows = lines.into_iter().take(limit).chain(rest);
            self.page.field_of_rows(label, rows);
        }
    }

    fn namesake_line(&self, namesake: &Namesake) -> Line {
        let entry = &namesake.entry;
        let other = match entry.kind() {
            Kind::Builtin => "a built-in".to_owned(),
            _ if entry.plugin().is_some() => entry.full_name().into_owned(),
            Kind::Skill => self.environment.shorten(entry.folder()),
            _ => self.environment.shorten(&entry.path),
        };
        let (consequence, tone) = if namesake.is_identical {
            ("which is identical", Tone::Dim)
        } else if namesake.clashes {
            (
                "so one would shadow the other in a host that reads both",
                Tone::Warning,
            )
        } else {
            ("but a plugin's prefix keeps them apart", Tone::Dim)
        };
        Line::plain(format!(" as {other}, ")).then(consequence, tone)
    }
}

fn contents_in_words(vetting: &Vetting) -> String {
    let contents = &vetting.contents;
    let mut parts = Vec::new();
    for (count, noun) in [
        (contents.plugins, "plugin"),
        (contents.skills, "skill"),
        (contents.commands, "command"),
        (contents.agents, "agent"),
    ] {
        if count > 0 {
            parts.push(text::count(count, noun));
        }
    }
    if parts.is_empty() && vetting.kind == TargetKind::Folder {
        return "only settings".to_owned();
    }
    parts.join(", ")
}

/// Each power once, with the number of further places that have it. Files are never merged.
fn merge_repeats(group: &[Power]) -> Vec<(&Power, usize)> {
    let mut merged: Vec<(&Power, usize)> = Vec::new();
    let mut positions: FxHashMap<_, usize> = FxHashMap::default();
    for power in group {
        let file = power.place.line.is_none().then_some(&power.place.file);
        let position = *positions
            .entry((&power.subject, power.deletes(), power.breadth, file))
            .or_insert(merged.len());
        match merged.get_mut(position) {
            Some((_, repeats)) => *repeats += 1,
            None => merged.push((power, 0)),
        }
    }
    merged
}
