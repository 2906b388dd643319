//! Findings as a SARIF 2.1.0 log, which code scanning services read.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};
use url::Url;

use super::audit_run::LocatedFinding;
use crate::finding::{Finding, Problem, Rule, explain};

/// The name under which the log declares the folder that relative paths start from.
const ROOT_ID: &str = "ROOT";

/// Everything but the slash and the unreserved characters of RFC 3986.
const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~');

/// Builds the log. Paths below `root` are given relative to it, as code scanning wants them.
pub fn log(findings: &[LocatedFinding], root: &Path, problems: &[Problem]) -> Value {
    let mut rules: Vec<Rule> = findings
        .iter()
        .map(|located| located.finding.rule)
        .collect();
    rules.sort();
    rules.dedup();

    let descriptors: Vec<Value> = rules.iter().copied().map(rule_descriptor).collect();
    let notifications: Vec<Value> = problems.iter().map(notification).collect();
    let results: Vec<Value> = findings
        .iter()
        .map(|located| result(located, &rules, root))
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
                "toolExecutionNotifications": notifications,
            }],
            "columnKind": "unicodeCodePoints",
            "results": results,
        }],
    })
}

fn rule_descriptor(rule: Rule) -> Value {
    let explanation = explain(rule);
    json!({
        "id": rule.id(),
        "shortDescription": { "text": explanation.finds },
        "fullDescription": { "text": explanation.why },
        "defaultConfiguration": { "level": rule.severity() },
    })
}

fn notification(problem: &Problem) -> Value {
    let text = format!("{}: {}", problem.path.display(), problem.message);
    json!({ "level": "warning", "message": { "text": text } })
}

/// One finding. `rules` are those that the log describes, sorted.
fn result(located: &LocatedFinding, rules: &[Rule], root: &Path) -> Value {
    let finding = located.finding;
    let path_from_root = located.path.strip_prefix(root).unwrap_or(&located.path);
    let fingerprint = finding.fingerprint(&escape_path(path_from_root));
    let suppressions = if finding.acknowledged {
        json!([{ "kind": "external" }])
    } else {
        json!([])
    };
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
        "partialFingerprints": { "skilltop/v1": fingerprint },
        "suppressions": suppressions,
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

/// The finding's span. One about a whole file stands on its first line.
fn region(finding: &Finding) -> Value {
    let Some(span) = finding.span else {
        return json!({ "startLine": 1 });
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
