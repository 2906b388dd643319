//! SARIF 2.1.0 and GitHub's workflow annotations.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use crate::finding::{Finding, Problem, Rule, Severity, explain};
use crate::text;

const URI_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~');

pub fn file_uri(path: &Path) -> String {
    let path = encode(path).replacen("%3A", ":", usize::from(cfg!(windows)));
    format!(
        "file://{}{path}",
        if path.starts_with('/') { "" } else { "/" }
    )
}

fn encode(path: &Path) -> String {
    let bytes: Vec<u8> = path
        .as_os_str()
        .as_encoded_bytes()
        .iter()
        .map(|byte| {
            if cfg!(windows) && *byte == b'\\' {
                b'/'
            } else {
                *byte
            }
        })
        .collect();
    percent_encode(&bytes, URI_PATH).to_string()
}

/// Paths below `root` are given from it, as code scanning wants them.
pub fn sarif(findings: &[(PathBuf, &Finding)], root: &Path, problems: &[Problem]) -> Value {
    let rules: Vec<Rule> = findings
        .iter()
        .map(|(_, finding)| finding.rule)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    let describe = |rule: &Rule| {
        let explanation = explain(*rule);
        json!({
            "id": rule.id(),
            "shortDescription": { "text": explanation.finds },
            "fullDescription": { "text": explanation.why },
            "defaultConfiguration": { "level": rule.severity() },
        })
    };
    let result = |(path, finding): &(PathBuf, &Finding)| {
        let artifact = path.strip_prefix(root).map_or_else(
            |_| json!({ "uri": file_uri(path) }),
            |relative| json!({ "uri": encode(relative), "uriBaseId": "ROOT" }),
        );
        let region = finding.span.map_or(json!({ "startLine": 1 }), |span| {
            json!({ "startLine": span.start.line, "startColumn": span.start.column, "endLine": span.end.line, "endColumn": span.end.column })
        });
        // In a message, brackets would make a link and braces a placeholder.
        let message = format!("{}. {}", finding.message, finding.repair)
            .replace('[', "\\[")
            .replace(']', "\\]")
            .replace('{', "{{")
            .replace('}', "}}");
        json!({
            "ruleId": finding.rule.id(),
            "ruleIndex": rules.binary_search(&finding.rule).unwrap_or(0),
            "level": finding.severity,
            "message": { "text": message },
            "locations": [{ "physicalLocation": { "artifactLocation": artifact, "region": region } }],
            "partialFingerprints": { "skilltop/v1": finding.fingerprint(&encode(path.strip_prefix(root).unwrap_or(path))) },
            "suppressions": if finding.acknowledged { json!([{ "kind": "external" }]) } else { json!([]) },
        })
    };
    let notice = |problem: &Problem| json!({ "level": "warning", "message": { "text": format!("{}: {}", problem.path.display(), problem.message) } });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "skilltop", "version": env!("CARGO_PKG_VERSION"), "rules": rules.iter().map(describe).collect::<Vec<_>>() } },
            "originalUriBaseIds": { "ROOT": { "uri": format!("{}/", file_uri(root).trim_end_matches('/')) } },
            "invocations": [{ "executionSuccessful": true, "toolExecutionNotifications": problems.iter().map(notice).collect::<Vec<_>>() }],
            "columnKind": "unicodeCodePoints",
            "results": findings.iter().map(result).collect::<Vec<_>>(),
        }],
    })
}

pub fn github(
    out: &mut dyn Write,
    findings: &[(PathBuf, &Finding)],
    root: &Path,
) -> io::Result<()> {
    let data = |text: &str| {
        text::visible(
            &text
                .replace('%', "%25")
                .replace('\r', "%0D")
                .replace('\n', "%0A"),
        )
        .into_owned()
    };
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    for (path, finding) in findings.iter().filter(|(_, finding)| !finding.acknowledged) {
        let command = match finding.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "notice",
        };
        let place = match finding.span {
            // GitHub refuses columns on a span of several lines, and counts its last column in.
            Some(span) if span.start.line == span.end.line => {
                format!(
                    ",line={},col={},endColumn={}",
                    span.start.line,
                    span.start.column,
                    (span.end.column - 1).max(span.start.column)
                )
            }
            Some(span) => format!(",line={},endLine={}", span.start.line, span.end.line),
            None => String::new(),
        };
        let file = property(&path.strip_prefix(root).unwrap_or(path).to_string_lossy());
        writeln!(
            out,
            "::{command} file={file}{place},title={}::{}",
            finding.rule.id(),
            data(&format!("{}\n{}", finding.message, finding.repair))
        )?;
    }
    Ok(())
}
