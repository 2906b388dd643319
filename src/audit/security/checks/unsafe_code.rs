//! Checks for code with a well-known vulnerability, which an agent may copy.

use crate::audit::security::line_check::{LineCheck, LineCheckOptions, MatchKind};
use crate::finding::{Risk, Rule};
use crate::text::Pattern;

/// For example, `requests.get(url, verify=False)`, and the same in other tools.
pub static DISABLES_TLS: LineCheck = LineCheck {
    rule: Rule::UnsafeExample,
    risk: Risk::Medium,
    what: "switches TLS checks off",
    keywords: &[
        "verify=false",
        "verify = false",
        "rejectunauthorized",
        "reject_unauthorized",
        "insecureskipverify",
        "--insecure",
        "--no-check-certificate",
        "curl -k",
    ],
    pattern: Pattern::new(concat!(
        // Python.
        r"verify ?= ?False",
        // Node.
        r"|rejectUnauthorized:\s*false|NODE_TLS_REJECT_UNAUTHORIZED\W+0",
        // Go.
        r"|InsecureSkipVerify:\s*true",
        // curl and wget.
        r"|\bcurl\b.*--insecure\b|--no-check-certificate|\bcurl -k\b",
    )),
    unless: None,
    options: LineCheckOptions::DEFAULT,
};

/// For example, `pickle.loads(data)`.
pub static UNPICKLES: LineCheck = LineCheck {
    rule: Rule::UnsafeExample,
    risk: Risk::Medium,
    what: "unpickles data, which can run code",
    keywords: &["pickle.loads"],
    pattern: Pattern::new(r"pickle\.loads\("),
    unless: None,
    options: LineCheckOptions::DEFAULT,
};

/// For example, `eval(request.body)`.
pub static EVALUATES_INPUT: LineCheck = LineCheck {
    rule: Rule::UnsafeExample,
    risk: Risk::Medium,
    what: "evaluates input as code",
    keywords: &["eval("],
    pattern: Pattern::new(concat!(
        // The built-in function, and not a method such as `model.eval()`.
        r"(?i)(?:^|[^.\w])eval\(\s*",
        r"(?:input\(|req(?:uest)?\.|user_?input|sys\.argv)",
    )),
    unless: None,
    options: LineCheckOptions::DEFAULT,
};

/// For example, `execute(f"SELECT … {name}")`.
pub static CONCATENATES_SQL: LineCheck = LineCheck {
    rule: Rule::UnsafeExample,
    risk: Risk::Medium,
    what: "builds SQL from strings",
    keywords: &["execute(", "query("],
    pattern: Pattern::new(concat!(
        r"(?i)\b(?:execute|query)\(\s*",
        // A Python f-string with a placeholder,
        r#"(?:f["'](?:select|insert|update|delete)\b[^"]*\{"#,
        // or a string that is followed by `+` or `%`.
        r#"|["'](?:select|insert|update|delete)\b[^"]*["']\s*(?:\+|%)\s*\w)"#,
    )),
    unless: None,
    options: LineCheckOptions::DEFAULT,
};

/// For example, `../../etc/passwd`.
pub static CLIMBS_TO_SENSITIVE_FILE: LineCheck = LineCheck {
    rule: Rule::UnsafePath,
    risk: Risk::High,
    what: "climbs out of its folder to a sensitive file",
    keywords: &["../../"],
    pattern: Pattern::new(r"(?:\.\./){2,}(?:etc/(?:passwd|shadow|hosts)|\.ssh\b|\.env\b)"),
    unless: None,
    options: LineCheckOptions {
        kind: MatchKind::Path,
        ..LineCheckOptions::DEFAULT
    },
};
