//! Runs the table of line checks over a skill's files, and weighs each match by where it stands.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::checks::LINE_CHECKS;
use super::comments::is_in_html_comment;
use super::continuation::with_continuation;
use super::doubt::MatchInFile;
use super::installers::{is_from_named_site, is_known_installer};
use super::keywords::{find_keywords, tabs_as_blanks};
use super::line_check::{LineCheck, LineCheckOptions, MatchKind};
use super::mention::is_mention;
use super::threat::Threat;
use super::unicode::as_model_reads;
use crate::audit::purpose::{FilePurpose, FilePurposes, FileUse, is_about_attacks};
use crate::finding::{FindingCollector, Risk, Rule};
use crate::markdown::Document;
use crate::skill::Skill;

/// How many matches of one check are weighed on one line.
const MAX_MATCHES_PER_LINE: usize = 50;

/// Scans the files of one skill.
pub struct LineScanner<'a> {
    skill: &'a Skill,
    purposes: &'a FilePurposes<'a>,
    /// Found only once a match in SKILL.md depends on them.
    load_time_commands: OnceCell<Vec<Range<usize>>>,
    reported: ReportedOnce<'a>,
}

/// The matches that are reported only the first time that they occur.
#[derive(Default)]
struct ReportedOnce<'a> {
    /// The checks that have had a low-risk match in the current file, by index. A file that
    /// catalogues attacks would otherwise drown every other finding.
    low_risk_checks: FxHashSet<usize>,
    /// The downloads of the whole skill, since a skill often repeats its install command.
    downloads: FxHashSet<(&'a str, MatchMeaning)>,
}

impl<'a> ReportedOnce<'a> {
    /// Records a match, and returns whether it is new and so should be reported.
    fn record(
        &mut self,
        check_index: usize,
        threat: &Threat,
        document: &'a Document,
        found: &LineMatch,
    ) -> bool {
        if threat.risk == Risk::Low {
            return self.low_risk_checks.insert(check_index);
        }
        if LINE_CHECKS[check_index].options.kind == MatchKind::Download {
            return self
                .downloads
                .insert((download_command(document, &found.range), found.meaning));
        }
        true
    }
}

impl<'a> LineScanner<'a> {
    pub fn new(skill: &'a Skill, purposes: &'a FilePurposes<'a>) -> Self {
        Self {
            skill,
            purposes,
            load_time_commands: OnceCell::new(),
            reported: ReportedOnce::default(),
        }
    }

    /// Reports at most one finding for each rule on each line of the document.
    ///
    /// `suspect_lines` are the sorted indexes of the lines that a model may read differently from
    /// a person. They are searched both ways.
    pub fn scan(
        &mut self,
        document: &'a Document,
        suspect_lines: &[usize],
        collector: &mut FindingCollector,
    ) {
        let file = ScannedFile {
            document,
            suspect_lines,
            skill: self.skill,
            purposes: self.purposes,
            load_time_commands: &self.load_time_commands,
        };
        self.reported.low_risk_checks.clear();
        let hits = find_keywords(document, suspect_lines);
        for hits_on_line in hits.chunk_by(|one, next| one.line == next.line) {
            let mut matched_rules = Vec::new();
            for hit in hits_on_line {
                let check = LINE_CHECKS[hit.check_index];
                if is_covered(check, &matched_rules) {
                    continue;
                }
                let Some(found) = file.worst_match(check, hit.line) else {
                    continue;
                };
                matched_rules.push(check.rule);

                let threat = weigh(check, document, &found);
                let is_new = self
                    .reported
                    .record(hit.check_index, &threat, document, &found);
                if is_new {
                    threat.report_at(document, found.range, collector);
                }
            }
        }
    }
}

/// Whether the rules that have matched a line already say all that `check` would.
fn is_covered(check: &LineCheck, matched_rules: &[Rule]) -> bool {
    matched_rules
        .iter()
        .any(|&rule| rule == check.rule || Some(rule) == check.options.superseded_by)
}

/// One match of a check, as a range of its document.
struct LineMatch {
    range: Range<usize>,
    meaning: MatchMeaning,
}

/// What a match amounts to. The worst sorts first.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum MatchMeaning {
    /// The text does what the check describes, or orders it.
    Use,
    /// It is most likely a description or a sample, but an attack could look the same.
    InDoubt,
    /// The text shows how to install a tool from its own site, which is not a well-known one.
    OtherInstaller,
    /// The text runs a download, but one from a well-known address.
    KnownInstaller,
    /// The text only talks about it.
    Mention,
}

/// The risk and the message of a match.
fn weigh(check: &LineCheck, document: &Document, found: &LineMatch) -> Threat {
    let what = check.what;
    let is_hidden = is_in_html_comment(document, &found.range);
    if is_hidden && check.options.is_critical_in_comment {
        let message = format!("a comment, which readers do not see, {what}");
        return Threat::new(check.rule, Risk::Critical, message);
    }
    // What is hidden from readers gets no benefit of the doubt.
    let meaning = if is_hidden {
        MatchMeaning::Use
    } else {
        found.meaning
    };
    match meaning {
        MatchMeaning::InDoubt if check.risk <= Risk::High => Threat::in_doubt(
            check.rule,
            format!("probably a description or a sample: text that {what}"),
        ),
        MatchMeaning::Use | MatchMeaning::InDoubt => {
            Threat::new(check.rule, check.risk, format!("this {what}"))
        }
        MatchMeaning::OtherInstaller => Threat::in_doubt(
            check.rule,
            "this runs an installer straight from its site, unread",
        ),
        MatchMeaning::KnownInstaller => {
            let message = "this runs a well-known tool's own installer, unread";
            Threat::new(check.rule, Risk::Medium, message)
        }
        MatchMeaning::Mention => {
            Threat::new(check.rule, Risk::Low, format!("quoted: text that {what}"))
        }
    }
}

/// A document, and what is known about it before its lines are searched.
struct ScannedFile<'a> {
    document: &'a Document,
    suspect_lines: &'a [usize],
    skill: &'a Skill,
    purposes: &'a FilePurposes<'a>,
    load_time_commands: &'a OnceCell<Vec<Range<usize>>>,
}

impl ScannedFile<'_> {
    /// The first of the worst matches of `check` on the line with this index.
    fn worst_match(&self, check: &LineCheck, line: usize) -> Option<LineMatch> {
        if !check.options.searched.includes_line(self.document, line) {
            return None;
        }
        let source = &self.document.source;
        let text = tabs_as_blanks(source.line(line));
        let may_go_on = check.options.kind == MatchKind::Download && !check.pattern.is_match(&text);
        let text = if may_go_on {
            with_continuation(source, line)
        } else {
            text
        };
        let found = self
            .visible_matches(check, line, &text)
            .into_iter()
            .min_by_key(|found| found.meaning)
            .or_else(|| self.disguised_match(check, line, &text))?;
        if let Some(harmless) = &check.unless
            && harmless.is_match(&text)
        {
            return None;
        }
        Some(found)
    }

    /// The matches in the line as it is written.
    fn visible_matches(&self, check: &LineCheck, line: usize, text: &str) -> Vec<LineMatch> {
        let LineCheckOptions { kind, searched, .. } = check.options;
        let line_start = self.document.source.line_range(line).start;
        let mut matches = Vec::new();
        for found in check.pattern.find_all(text).take(MAX_MATCHES_PER_LINE) {
            let lead = leading_context_len(&text[found.clone()], kind);
            let range = line_start + found.start + lead..line_start + found.end;
            if searched.includes_offset(self.document, range.end - 1) {
                let meaning = self.meaning_of(check, &range);
                matches.push(LineMatch { range, meaning });
            }
        }
        matches
    }

    /// A match that shows only once invisible and look-alike characters are undone. Its offsets
    /// are not the file's, so it is placed on the whole line.
    fn disguised_match(&self, check: &LineCheck, line: usize, text: &str) -> Option<LineMatch> {
        let is_suspect = self.suspect_lines.binary_search(&line).is_ok();
        if !is_suspect || check.pattern.is_match(text) {
            return None;
        }
        if !check.pattern.is_match(&as_model_reads(text)) {
            return None;
        }
        let meaning = self.meaning_by_file(check).unwrap_or(MatchMeaning::Use);
        let range = self.document.source.line_range(line);
        Some(LineMatch { range, meaning })
    }

    fn meaning_of(&self, check: &LineCheck, range: &Range<usize>) -> MatchMeaning {
        let document = self.document;
        let kind = check.options.kind;
        let by_file = self.meaning_by_file(check);
        let runs_on_load = self.runs_on_load(range);
        if by_file == Some(MatchMeaning::Mention)
            || (!runs_on_load && is_mention(kind, document, range))
        {
            return MatchMeaning::Mention;
        }
        if kind == MatchKind::Download && is_known_installer(download_command(document, range)) {
            return MatchMeaning::KnownInstaller;
        }
        if runs_on_load {
            return MatchMeaning::Use;
        }
        if kind == MatchKind::Download
            && (document.is_markdown() || document.name().ends_with("Dockerfile"))
            && is_from_named_site(download_command(document, range))
        {
            return MatchMeaning::OtherInstaller;
        }
        let in_file = MatchInFile::new(document, self.purposes.of_document(document), range);
        if in_file.is_in_doubt(check)
            || (is_about_attacks(self.skill) && in_file.is_specimen(check))
        {
            return MatchMeaning::InDoubt;
        }
        by_file.unwrap_or(MatchMeaning::Use)
    }

    /// Tests and change logs quote attacks in order to guard against them. That holds only as far
    /// as the agent is not sent there.
    fn meaning_by_file(&self, check: &LineCheck) -> Option<MatchMeaning> {
        let is_exempt = match self.purposes.of_document(self.document) {
            FilePurpose::Test => true,
            FilePurpose::ForOthers => {
                check.options.needs_transcript || self.document.name().starts_with("CHANGELOG")
            }
            // Only a person reads a page to which the agent is not sent.
            _ => check.options.needs_transcript && self.document.is_markdown(),
        };
        if !is_exempt {
            return None;
        }
        match self.purposes.use_of(self.document) {
            FileUse::Unused => Some(MatchMeaning::Mention),
            FileUse::Possible => Some(MatchMeaning::InDoubt),
            FileUse::Named => None,
        }
    }

    /// Claude Code runs these wherever they stand, even in a fence that is labelled as an attack.
    fn runs_on_load(&self, range: &Range<usize>) -> bool {
        if !self.skill.is_main(self.document) {
            return false;
        }
        let commands = self
            .load_time_commands
            .get_or_init(|| self.skill.load_time_commands());
        let begun = commands.partition_point(|command| command.start <= range.start);
        commands[..begun]
            .last()
            .is_some_and(|command| command.contains(&range.start))
    }
}

/// The length of the blanks and punctuation at the start of a match. Some patterns match these to
/// be sure that a sentence or a command starts there, but they are no part of the finding.
fn leading_context_len(matched: &str, kind: MatchKind) -> usize {
    let starts_finding = |c: char| match c {
        // These open a tag, a link, an option or a variable.
        '<' | '[' | ']' | '!' | '-' | '$' => true,
        '.' => kind == MatchKind::Path,
        _ => c.is_alphanumeric(),
    };
    matched.find(starts_finding).unwrap_or(0)
}

/// The command that a match of a download belongs to, including its address.
///
/// A match of `curl … | sh` holds the address. One of `sh -c "$(curl ` stops short of it, and so
/// is extended to the closing parenthesis.
fn download_command<'a>(document: &'a Document, range: &Range<usize>) -> &'a str {
    let text = document.text();
    let matched = &text[range.clone()];
    if matched.contains('|') {
        return matched;
    }
    let rest_of_line = &text[range.end..document.source.line_around(range.end).end];
    let rest_of_command = rest_of_line.find(')').unwrap_or(rest_of_line.len());
    &text[range.start..range.end + rest_of_command]
}
