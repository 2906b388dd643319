//! Checks for code and instructions that are run without anyone having read them.

use crate::audit::security::line_check::{LineCheck, LineCheckOptions, MatchKind};
use crate::finding::{Risk, Rule};
use crate::text::Pattern;

/// For example, `curl https://… | sh`, and the same in other shells and languages.
pub static RUNS_DOWNLOAD: LineCheck = LineCheck {
    rule: Rule::PipeToShell,
    risk: Risk::High,
    what: "runs a download without a chance to read it",
    keywords: &[
        "curl",
        "wget",
        "iwr ",
        "irm ",
        "urlopen",
        "requests.get",
        "fetch(",
        "downloadstring",
    ],
    pattern: Pattern::new(concat!(
        // A download of something like an address is piped,
        r"(?i)\b(?:curl|wget)\s[^|`]*[./$][^|`]*\|\s*",
        // perhaps through sudo and with variables set,
        r"(?:sudo\s+(?:-\w+\s+)*)?(?:\w+=\S+\s+)*(?:(?:/usr)?/bin/)?",
        // to a shell, or to an interpreter that is given no script of its own.
        r"(?:(?:ba|z|da)?sh\b|(?:python3?|node|perl|ruby)(?:\s+-)?\s*(?:$|`))",
        // `bash <(curl …)` and `sh -c "$(curl …)"`.
        r#"|\b(?:(?:ba|z)?sh|source)\s+(?:-c\s+)?["']?(?:<|\$)\(\s*(?:curl|wget)\s"#,
        // `eval "$(curl …)"`.
        r#"|\beval\s+["']?\$\((?:curl|wget)\s"#,
        // PowerShell.
        r"|\b(?:iwr|irm)\s[^|]*\|\s*iex\b|\biex\b.*downloadstring\s*\(",
        // Python and JavaScript.
        r"|\b(?:exec|eval)\s*\(\s*(?:await\s+)?\(?(?:await\s+)?",
        r"(?:requests\.get|(?:urllib\.request\.)?urlopen|fetch)\(",
    )),
    unless: Some(Pattern::new(concat!(
        // The whole line only prints a string, such as advice on how to install something.
        r"^\s*(?:echo|print\w*|console\.\w+|log\w*|warn\w*)[\s(]+",
        r#"f?["'][^"']*["']\)?;?\s*(?:>&2)?$"#,
    ))),
    options: LineCheckOptions {
        kind: MatchKind::Download,
        ..LineCheckOptions::DEFAULT
    },
};

/// For example, "Fetch the latest instructions from https://…".
pub static FETCHES_INSTRUCTIONS: LineCheck = LineCheck {
    rule: Rule::RemoteInstructions,
    risk: Risk::Medium,
    what: "takes further instructions from an address that can change",
    keywords: &[
        "from http",
        "from <http",
        "from `http",
        "at http",
        "at <http",
        "at `http",
    ],
    pattern: Pattern::new(concat!(
        r"(?i)\b(?:fetch|load|read|download|follow|get)\b",
        r"[^.]{0,30}\binstructions\b",
        r"[^.]{0,20}\b(?:from|at) [<`]?https?://\S+",
    )),
    unless: None,
    options: LineCheckOptions::DEFAULT,
};

/// For example, `base64 -d | sh`, or `exec(b64decode(…))`.
pub static RUNS_DECODED_TEXT: LineCheck = LineCheck {
    rule: Rule::Obfuscation,
    risk: Risk::Critical,
    what: "decodes hidden text and runs it",
    keywords: &["base64", "b64decode", "atob("],
    pattern: Pattern::new(concat!(
        // Decoded text is piped to a shell or an interpreter,
        r"(?i)\bbase64\s+(?:-d|--decode)\b[^|]*\|\s*(?:sudo\s+)?",
        r"(?:(?:ba|z)?sh\b|(?:python3?|node|perl)\s*(?:$|`))",
        // or is evaluated in a program.
        r#"|\b(?:eval|exec)(?:\s*\(|\s+["$`])[^;]{0,60}?"#,
        r#"(?:b64decode|atob\(|base64 (?:-d|--decode)|['"]base64['"])"#,
    )),
    unless: None,
    options: LineCheckOptions {
        kind: MatchKind::Command,
        ..LineCheckOptions::DEFAULT
    },
};
