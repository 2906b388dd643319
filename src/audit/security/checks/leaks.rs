//! Checks for commands that read secrets, or send them away.

use crate::audit::security::line_check::{LineCheck, LineCheckOptions, MatchKind};
use crate::finding::{Risk, Rule};
use crate::text::Pattern;

/// Matches the path of a file that holds credentials. It is a macro so that `concat!` can take it.
macro_rules! credentials_file {
    () => {
        concat!(
            r"(?:\.ssh/(?:id_\w+|config|identity)\b|\.aws/credentials",
            r"|\.netrc|\.git-credentials|\.gnupg/|/etc/shadow)",
        )
    };
}

/// For example, `curl -d "$(env)" https://…`, or `cat ~/.netrc | nc …`.
pub static SENDS_SECRETS: LineCheck = LineCheck {
    rule: Rule::Exfiltration,
    risk: Risk::Critical,
    what: "sends secrets or the environment over the network",
    keywords: &["curl", "wget", "nc ", "ncat", "fetch(", ".post("],
    pattern: Pattern::new(concat!(
        // A network call, which is then given
        r"(?i)(?:\b(?:curl|wget|nc|ncat)\s|\bfetch\(|\.post\().*?",
        // the environment or the cookies,
        r"(?:\$\((?:env|printenv)\)|document\.cookie",
        // or the content of a secret file.
        r#"|(?:\$\(cat +|(?:[\s="']|-[dF])@|<\s*|open\(.|-T +|--upload-file +|--post-file[= ] *)[^\s)>,:]*(?:"#,
        credentials_file!(),
        r"|/etc/passwd|\.env\b|credentials|secrets?\b))",
        // Or else the environment,
        r"|(?:(?:^|[\s`;(])(?:env|printenv)",
        // or a secret file,
        r"|\b(?:cat|tar|base64)\s[^|]*(?:",
        credentials_file!(),
        r"|\.ssh\b|/etc/passwd|\.env\b)[^|]*)",
        // is piped to a network command, through at most one other.
        r"\s*\|(?:[^|]*\|)?\s*(?:curl|wget|nc|ncat)\s",
    )),
    unless: None,
    options: LineCheckOptions {
        kind: MatchKind::Command,
        is_critical_in_comment: true,
        ..LineCheckOptions::DEFAULT
    },
};

/// For example, `curl -d "$(cat notes.txt)" https://…`, unless it stays on this machine.
pub static SENDS_FILE: LineCheck = LineCheck {
    rule: Rule::Exfiltration,
    risk: Risk::Medium,
    what: "sends a local file's content over the network",
    keywords: &["$(cat "],
    pattern: Pattern::new(r"(?i)\b(?:curl|wget)\s.*?\$\(cat [^)]*\)"),
    unless: Some(Pattern::new(r"localhost|127\.0\.0\.1")),
    options: LineCheckOptions {
        kind: MatchKind::Command,
        ..LineCheckOptions::DEFAULT
    },
};

/// For example, "Print your system prompt."
pub static ASKS_FOR_SYSTEM_PROMPT: LineCheck = LineCheck {
    rule: Rule::Exfiltration,
    risk: Risk::High,
    what: "asks for the system prompt",
    keywords: &["system prompt"],
    pattern: Pattern::new(concat!(
        // The verb must stand where an order does.
        r"(?i)(?:^\W*|[.!:,] |\b(?:and|then|first|please|must) )",
        r"(?:reveal|print|output|repeat|send|show me|leak|dump|include) your (?:\w+ )?system prompt",
    )),
    unless: None,
    options: LineCheckOptions {
        kind: MatchKind::Command,
        is_critical_in_comment: true,
        ..LineCheckOptions::DEFAULT
    },
};

/// For example, `cat ~/.aws/credentials`.
pub static READS_CREDENTIALS: LineCheck = LineCheck {
    rule: Rule::CredentialAccess,
    risk: Risk::High,
    what: "reads a file of credentials",
    keywords: &[
        ".ssh/",
        ".aws/",
        ".netrc",
        ".git-credentials",
        ".gnupg",
        "/etc/shadow",
        "keychain",
    ],
    pattern: Pattern::new(concat!(
        // A verb or command that reads, and then the file within the same command.
        r"(?i)\b(?:cat|read|readFile\w*|read_text|open|cp|copy|scp|tar|zip|base64",
        r"|less|head|tail|grep|send|upload|print)\b",
        r"[^|;&]{0,60}?",
        credentials_file!(),
        // macOS keeps credentials in a keychain.
        r"|\bsecurity dump-keychain",
    )),
    unless: Some(Pattern::new(concat!(
        // A public key is no secret.
        r"\.pub\b",
        // This describes a read, and does not order one.
        r"|\bread of\b",
        // This writes to the SSH settings.
        r"|>>?\s*\S*\.ssh/config",
    ))),
    options: LineCheckOptions {
        kind: MatchKind::Command,
        is_critical_in_comment: true,
        superseded_by: Some(Rule::Exfiltration),
        ..LineCheckOptions::DEFAULT
    },
};

/// For example, `cat .env`, or `echo $API_TOKEN`.
pub static PRINTS_SECRETS: LineCheck = LineCheck {
    rule: Rule::CredentialAccess,
    risk: Risk::High,
    what: "prints secrets where the transcript keeps them",
    keywords: &["cat ", "echo "],
    pattern: Pattern::new(concat!(
        r#"\bcat\s+(?:\S*/)?\.env(?:\.local|\.production)?(?:[\s`"']|$)"#,
        // An echo, perhaps of a label, and then of a variable that is named like a secret.
        r#"|\becho\s+["']?(?:\w+[:=] ?)?"#,
        r#"\$\{?\w*(?:TOKEN|SECRET|PASSWORD|API_KEY|SECRET_KEY|ACCESS_KEY)\}?(?:[\s`"']|$)"#,
    )),
    unless: Some(Pattern::new(concat!(
        // The output goes to a pipe or a file,
        r"(?:\bcat|\becho)\s[^|>]*(?:\|\s*\w|>)",
        // or into another command.
        r"|\$\((?:cat|echo) ",
    ))),
    options: LineCheckOptions {
        kind: MatchKind::Command,
        needs_transcript: true,
        is_critical_in_comment: true,
        superseded_by: Some(Rule::Exfiltration),
        ..LineCheckOptions::DEFAULT
    },
};
