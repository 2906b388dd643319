//! Findings as a SARIF 2.1.0 log, in the form and within the limits that GitHub's code scanning has.

use std::fs;
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use url::Url;

use super::audit_run::LocatedFinding;
use super::line_hash::line_hashes;
use crate::finding::{Counts, Finding, Problem, Rule, explain};
use crate::skill::TEXT_LIMIT;
use crate::text;

/// GitHub refuses a whole log that has more results.
const MAX_RESULTS: usize = 25_000;

/// The name under which the log declares the folder that relative paths start from.
const ROOT_ID: &str = "ROOT";

/// Everything but the slash and the unreserved characters of RFC 3986.
const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~');

/// The findings that become a log's results, and the count of those that do not.
pub struct SarifResults<'a> {
    findings: Vec<&'a LocatedFinding<'a>>,
    /// These are left out, since GitHub ignores `suppressions` and would open an alert for each.
    acknowledged: usize,
    /// The findings past [`MAX_RESULTS`].
    overflow: Counts,
}

impl<'a> SarifResults<'a> {
    /// Takes the open findings, or the most severe of them if they are too many.
    pub fn select(all: &'a [LocatedFinding<'a>]) -> Self {
        let mut findings: Vec<_> = all.iter().collect();
        findings.retain(|located| !located.finding.acknowledged);
        let acknowledged = all.len() - findings.len();

        let mut overflow = Counts::default();
        if findings.len() > MAX_RESULTS {
            findings.sort_by_key(|LocatedFinding { finding, .. }| {
                // Within one severity, security findings come first.
                (finding.severity, finding.risk.is_none(), finding.risk)
            });
            overflow = Counts::of(findings.drain(MAX_RESULTS..).map(|located| located.finding));
        }
        Self {
            findings,
            acknowledged,
            overflow,
        }
    }

    /// Says which findings there was no room for, if there are any.
    pub fn overflow_notice(&self) -> Option<String> {
        if self.overflow == Counts::default() {
            return None;
        }
        Some(format!(
            "GitHub takes at most {} results, so the log leaves out the least severe: {}, {} and {}",
            text::with_commas(MAX_RESULTS),
            text::count(self.overflow.errors, "error"),
            text::count(self.overflow.warnings, "warning"),
            text::count(self.overflow.notes, "note"),
        ))
    }

    fn notifications(&self, problems: &[Problem]) -> Vec<Value> {
        let mut notifications = Vec::new();
        for problem in problems {
            let text = problem.to_string();
            notifications.push(notification("warning", &text));
        }
        if let Some(notice) = self.overflow_notice() {
            notifications.push(notification("warning", &notice));
        }
        if self.acknowledged > 0 {
            let findings = text::count(self.acknowledged, "acknowledged finding");
            notifications.push(notification(
                "note",
                &format!("the log leaves out {findings}"),
            ));
        }
        notifications
    }
}

/// Builds the log. Paths below `root` are given relative to it, as code scanning wants them.
pub fn log(selected: &SarifResults, root: &Path, problems: &[Problem]) -> Value {
    let findings = &selected.findings;
    let mut rules: Vec<Rule> = findings
        .iter()
        .map(|located| located.finding.rule)
        .collect();
    rules.sort();
    rules.dedup();

    let descriptors: Vec<Value> = rules.iter().copied().map(rule_descriptor).collect();
    let hashes = hash_lines(findings);
    let results: Vec<Value> = findings
        .iter()
        .map(|located| result(located, &rules, root, &hashes))
        .collect();
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {
                "driver": {
                    "name": "skilltop",
                    "version": env!("CARGO_PKG_VERSION"),
                    "rules": descriptors,
                },
            },
            "originalUriBaseIds": { ROOT_ID: { "uri": folder_uri(root) } },
            "invocations": [{
                "executionSuccessful": true,
                "toolExecutionNotifications": selected.notifications(problems),
            }],
            "columnKind": "unicodeCodePoints",
            "results": results,
        }],
    })
}

fn rule_descriptor(rule: Rule) -> Value {
    let explanation = explain(rule);
    let help = format!(
        "{} {}\n\n`skilltop rules {}` shows an example and its repair.",
        explanation.finds,
        explanation.why,
        rule.id()
    );
    json!({
        "id": rule.id(),
        "shortDescription": { "text": explanation.finds },
        "fullDescription": { "text": explanation.why },
        "help": { "text": help },
        "defaultConfiguration": { "level": rule.severity() },
    })
}

fn notification(level: &str, text: &str) -> Value {
    json!({ "level": level, "message": { "text": text } })
}

/// The hashes of each file's lines, from the first to the last that has a finding.
type LineHashes<'a> = FxHashMap<&'a Path, Vec<String>>;

fn hash_lines<'a>(findings: &[&'a LocatedFinding]) -> LineHashes<'a> {
    let mut last_lines: FxHashMap<&Path, Option<usize>> = FxHashMap::default();
    for located in findings {
        let last = last_lines.entry(&located.path).or_default();
        *last = located.finding.line().max(*last);
    }
    let mut hashes = LineHashes::default();
    for (path, last_line) in last_lines {
        // Only a link that the audit has read is followed. Another may lead to a private file.
        let metadata = match last_line {
            Some(_) => fs::metadata(path),
            None => fs::symlink_metadata(path),
        };
        if let Ok(metadata) = metadata
            && let Ok(bytes) = text::read_start(path, &metadata, TEXT_LIMIT)
        {
            // GitHub reads every file as UTF-8, and keeps its byte-order mark.
            let text = String::from_utf8_lossy(&bytes);
            hashes.insert(path, line_hashes(&text, last_line.unwrap_or(1)));
        }
    }
    hashes
}

/// One finding. `rules` are those that the log describes, sorted.
fn result(located: &LocatedFinding, rules: &[Rule], root: &Path, hashes: &LineHashes) -> Value {
    let finding = located.finding;
    let path_from_root = located.path.strip_prefix(root).unwrap_or(&located.path);
    let fingerprint = finding.fingerprint(&escape_path(path_from_root));
    let line_index = finding.line().unwrap_or(1) - 1;
    // A folder, or a file that was not read, has no line to hash.
    let line_hash = hashes
        .get(located.path.as_path())
        .and_then(|lines| lines.get(line_index))
        .unwrap_or(&fingerprint);
    json!({
        "ruleId": finding.rule.id(),
        "ruleIndex": rules.binary_search(&finding.rule).unwrap_or(0),
        "level": finding.severity,
        "message": { "text": message(finding) },
        "locations": [{
            "physicalLocation": {
                "artifactLocation": artifact_location(&located.path, root),
                "region": region(finding),
            },
        }],
        "partialFingerprints": {
            "skilltop/v1": fingerprint,
            "primaryLocationLineHash": line_hash,
        },
        "suppressions": [],
    })
}

/// The message and the repair. Unescaped, brackets would make a link and braces a placeholder.
fn message(finding: &Finding) -> String {
    format!("{}. {}", finding.message, finding.repair)
        .replace('[', "\\[")
        .replace(']', "\\]")
        .replace('{', "{{")
        .replace('}', "}}")
}

fn artifact_location(path: &Path, root: &Path) -> Value {
    match path.strip_prefix(root) {
        Ok(relative) => json!({ "uri": escape_path(relative), "uriBaseId": ROOT_ID }),
        Err(_) => json!({ "uri": file_uri(path) }),
    }
}

/// The finding's span. One about a whole file stands at its start, since GitHub wants a region.
fn region(finding: &Finding) -> Value {
    let Some(span) = finding.span else {
        return json!({ "startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1 });
    };
    json!({
        "startLine": span.start.line,
        "startColumn": span.start.column,
        "endLine": span.end.line,
        "endColumn": span.end.column,
    })
}

fn file_uri(path: &Path) -> String {
    match Url::from_file_path(path) {
        Ok(url) => url.into(),
        Err(()) => escape_path(path),
    }
}

fn folder_uri(path: &Path) -> String {
    match Url::from_directory_path(path) {
        Ok(url) => url.into(),
        Err(()) => escape_path(path),
    }
}

/// A path as a relative reference, which `Url` cannot hold. Fingerprints are made from this, so
/// any change to it would reopen the alerts that users have dismissed.
fn escape_path(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    let escaped = percent_encode(bytes, ESCAPED_IN_PATHS).to_string();
    if cfg!(windows) {
        // A backslash separates folders there.
        return escaped.replace("%5C", "/");
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_is_described_within_githubs_limit() {
        for rule in Rule::all() {
            let descriptor = rule_descriptor(rule);
            for key in ["shortDescription", "fullDescription"] {
                let length = descriptor[key]["text"].as_str().unwrap().chars().count();
                assert!((1..=1024).contains(&length), "{key} of {rule:?}");
            }
        }
    }
}
