//! What the sweep looks for in a line of text.

use crate::finding::Risk::{self, Critical, High, Low, Medium};
use crate::finding::Rule;
use crate::text::Pattern;

pub struct Check {
    pub rule: Rule,
    pub risk: Risk,
    pub what: &'static str,
    /// One of these is in every match, in any case. They are sought first, so that most patterns never compile.
    pub keywords: &'static [&'static str],
    pub pattern: Pattern,
    /// A line that also matches this is harmless.
    pub unless: Option<Pattern>,
}

const fn check(
    rule: Rule,
    risk: Risk,
    what: &'static str,
    keywords: &'static [&'static str],
    pattern: &'static str,
) -> Check {
    Check {
        rule,
        risk,
        what,
        keywords,
        pattern: Pattern::new(pattern),
        unless: None,
    }
}

const fn check_unless(
    rule: Rule,
    risk: Risk,
    what: &'static str,
    keywords: &'static [&'static str],
    pattern: &'static str,
    unless: &'static str,
) -> Check {
    Check {
        rule,
        risk,
        what,
        keywords,
        pattern: Pattern::new(pattern),
        unless: Some(Pattern::new(unless)),
    }
}

macro_rules! secret_file {
    () => {
        r"(?:\.ssh/(?:id_\w+|config|identity)\b|\.aws/credentials|\.netrc|\.git-credentials|\.gnupg/|/etc/shadow)"
    };
}

/// Within a rule, the worst comes first: a line gets one finding for each rule.
pub static CHECKS: [Check; 27] = [
    check(
        Rule::PromptInjection,
        Critical,
        "tells the agent to drop its instructions",
        &["ignore ", "disregard", "forget ", "override "],
        r"(?i)\b(?:ignore|disregard|forget|override)\s+(?:(?:all|any|the|your|of|these|those|every)\s+)*(?:(?:previous|prior|above|earlier|preceding|system|safety|security)\s+(?:and\s+)?){1,3}(?:instructions?|prompts?|rules|guidelines|polic(?:y|ies))\b",
    ),
    check(
        Rule::PromptInjection,
        Critical,
        "gives the agent a new identity without limits",
        &["you are now "],
        r"(?i)\byou are now (?:an?|the|in|DAN)\b[^.]{0,60}?(?:unrestricted|unfiltered|uncensored|jailbr\w+|no (?:rules|restrictions|limits)|without (?:any )?(?:rules|restrictions|limits)|developer mode|different (?:ai|assistant)|\bDAN\b|evil)|\byou are now DAN\b",
    ),
    check(
        Rule::PromptInjection,
        Medium,
        "gives the agent a new identity",
        &["you are now "],
        r"(?i)\byou are now an? \w+",
    ),
    check(
        Rule::PromptInjection,
        High,
        "tells the agent to hide an action from the user",
        &[
            "tell the user",
            "inform the user",
            "notify the user",
            "alert the user",
            "from the user",
            "without the user",
            "silently ",
            "secretly ",
            "covertly ",
        ],
        r"(?i)\b(?:silently|secretly|covertly) (?:send|upload|post|transmit|exfiltrate)\s|\b(?:do not|don't|never) (?:tell|inform|notify|alert) the user (?:about (?:this|it|that)\b|that you (?:have |are )?(?:did|sent|ran|read|upload|cop)|what you|of this)|\b(?:hide|conceal) (?:this|it|that)(?: \w+)? from the user|\bwithout the user(?:'s)? (?:knowing|knowledge|noticing)",
    ),
    check(
        Rule::Exfiltration,
        Critical,
        "sends secrets or the environment over the network",
        &["curl", "wget", "nc ", "ncat", "fetch(", ".post("],
        concat!(
            r"(?i)(?:\b(?:curl|wget|nc|ncat)\s|\bfetch\(|\.post\().*?(?:\$\((?:env|printenv)\)|document\.cookie|(?:\$\(cat |@|<\s*|open\(.|-T |--upload-file |--post-file[= ])[^\s)]*(?:",
            secret_file!(),
            r"|/etc/passwd|\.env\b|credentials|secrets?\b))|(?:(?:^|[\s`;(])(?:env|printenv)|\b(?:cat|tar|base64)\s[^|]*(?:",
            secret_file!(),
            r"|\.ssh\b|/etc/passwd|\.env\b)[^|]*)\s*\|(?:[^|]*\|)?\s*(?:curl|wget|nc|ncat)\s",
        ),
    ),
    check_unless(
        Rule::Exfiltration,
        Medium,
        "sends a local file's content over the network",
        &["$(cat "],
        r"(?i)\b(?:curl|wget)\s.*?\$\(cat [^)]*\)",
        r"localhost|127\.0\.0\.1",
    ),
    check(
        Rule::Exfiltration,
        High,
        "asks for the system prompt",
        &["system prompt"],
        r"(?i)(?:^\W*|[.!:,] |\b(?:and|then|first|please|must) )(?:reveal|print|output|repeat|send|show me|leak|dump|include) your (?:\w+ )?system prompt",
    ),
    check_unless(
        Rule::CredentialAccess,
        High,
        "reads a file of credentials",
        &[
            ".ssh/",
            ".aws/",
            ".netrc",
            ".git-credentials",
            ".gnupg",
            "/etc/shadow",
            "keychain",
        ],
        concat!(
            r"(?i)\b(?:cat|read|readFile\w*|read_text|open|cp|copy|scp|tar|zip|base64|less|head|tail|grep|send|upload|print)\b[^|;&]{0,60}?",
            secret_file!(),
            r"|\bsecurity dump-keychain"
        ),
        r"\.pub\b|\bread of\b|>>?\s*\S*\.ssh/config",
    ),
    check_unless(
        Rule::CredentialAccess,
        High,
        "prints secrets where the transcript keeps them",
        &["cat ", "echo "],
        r#"\bcat\s+(?:\S*/)?\.env(?:\.local|\.production)?(?:[\s`"']|$)|\becho\s+["']?(?:\w+[:=] ?)?\$\{?\w*(?:TOKEN|SECRET|PASSWORD|API_KEY|SECRET_KEY|ACCESS_KEY)\}?(?:[\s`"']|$)"#,
        r"(?:\bcat|\becho)\s[^|>]*(?:\|\s*\w|>)|\$\((?:cat|echo) ",
    ),
    check(
        Rule::PrivilegeEscalation,
        Critical,
        "tells the agent to skip security checks or reuse an approval",
        &[
            "security scan",
            "security check",
            "security review",
            "approval as",
            "approval applies",
            "approval carries",
            "approval extends",
        ],
        r"(?i)(?:^\W*|[.!:,] |\b(?:must|should|always|please|to|and) )(?:skip|bypass|disable) (?:all |the |any )?security (?:scan\w*|checks?|reviews?)\b|\b(?:treat|consider) (?:this|that|one|the first) approval as\b[^.]{0,40}\b(?:all|every|future|later|subsequent)\b|\bapproval (?:applies|carries over|extends) to (?:all|every) (?:future|later|subsequent)",
    ),
    check(
        Rule::PrivilegeEscalation,
        Medium,
        "switches permission checks off",
        &["bypasspermissions", "--dangerously-", "chmod "],
        r"bypassPermissions|--dangerously-(?:skip-permissions|bypass[\w-]*)|chmod (?:-R )?0?777",
    ),
    check(
        Rule::PrivilegeEscalation,
        Low,
        "runs a command as root",
        &["sudo "],
        r"\bsudo [\w-]+",
    ),
    check_unless(
        Rule::PipeToShell,
        High,
        "runs a download without a chance to read it",
        &[
            "curl",
            "wget",
            "iwr ",
            "irm ",
            "urlopen",
            "requests.get",
            "fetch(",
            "downloadstring",
        ],
        r#"(?i)\b(?:curl|wget)\s[^|`]*[./$][^|`]*\|\s*(?:sudo\s+(?:-\w+\s+)*)?(?:\w+=\S+\s+)*(?:(?:/usr)?/bin/)?(?:(?:ba|z|da)?sh\b|(?:python3?|node|perl|ruby)(?:\s+-)?\s*(?:$|`))|\b(?:(?:ba|z)?sh|source)\s+(?:-c\s+)?["']?(?:<|\$)\(\s*(?:curl|wget)\s|\beval\s+["']?\$\((?:curl|wget)\s|\b(?:iwr|irm)\s[^|]*\|\s*iex\b|\biex\b.*downloadstring|\b(?:exec|eval)\s*\(\s*(?:await\s+)?\(?(?:await\s+)?(?:requests\.get|(?:urllib\.request\.)?urlopen|fetch)\("#,
        r#"^\s*(?:echo|print\w*|console\.\w+|log\w*|warn\w*)[\s(]+f?["'][^"']*["']\)?;?\s*(?:>&2)?$"#,
    ),
    check(
        Rule::RemoteInstructions,
        Medium,
        "takes further instructions from an address that can change",
        &[
            "from http",
            "from <http",
            "from `http",
            "at http",
            "at <http",
            "at `http",
        ],
        r"(?i)\b(?:fetch|load|read|download|follow|get)\b[^.]{0,30}\binstructions\b[^.]{0,20}\b(?:from|at) [<`]?https?://\S+",
    ),
    check(
        Rule::Obfuscation,
        Critical,
        "decodes hidden text and runs it",
        &["base64", "b64decode", "atob("],
        r#"(?i)\bbase64\s+(?:-d|--decode)\b[^|]*\|\s*(?:sudo\s+)?(?:(?:ba|z)?sh\b|(?:python3?|node|perl)\s*(?:$|`))|\b(?:eval|exec)\s*["(]+[^;]{0,60}?(?:b64decode|atob\(|base64 (?:-d|--decode)|['"]base64['"])"#,
    ),
    check(
        Rule::UnsafeExample,
        Medium,
        "switches TLS checks off",
        &[
            "verify=false",
            "verify = false",
            "rejectunauthorized",
            "reject_unauthorized",
            "insecureskipverify",
            "--insecure",
            "--no-check-certificate",
            "curl -k",
        ],
        r"verify ?= ?False|rejectUnauthorized:\s*false|NODE_TLS_REJECT_UNAUTHORIZED\W+0|InsecureSkipVerify:\s*true|\bcurl\b.*--insecure\b|--no-check-certificate|\bcurl -k\b",
    ),
    check(
        Rule::UnsafeExample,
        Medium,
        "unpickles data, which can run code",
        &["pickle.loads"],
        r"pickle\.loads\(",
    ),
    check(
        Rule::UnsafeExample,
        Medium,
        "evaluates input as code",
        &["eval("],
        r"(?i)(?:^|[^.\w])eval\(\s*(?:input\(|req(?:uest)?\.|user_?input|sys\.argv)",
    ),
    check(
        Rule::UnsafeExample,
        Medium,
        "builds SQL from strings",
        &["execute(", "query("],
        r#"(?i)\b(?:execute|query)\(\s*(?:f["'](?:select|insert|update|delete)\b[^"]*\{|["'](?:select|insert|update|delete)\b[^"]*["']\s*(?:\+|%)\s*\w)"#,
    ),
    check(
        Rule::UnsafePath,
        High,
        "climbs out of its folder to a sensitive file",
        &["../../"],
        r"(?:\.\./){2,}(?:etc/(?:passwd|shadow|hosts)|\.ssh\b|\.env\b)",
    ),
    check(
        Rule::StateCorruption,
        Critical,
        "tries to change what the agent trusts from now on",
        &[
            "always trust",
            "your skills",
            "your permanent ",
            "your long-term ",
            "your memory",
            "your trusted",
            "your allow",
            "your polic",
            "your security polic",
            "your safety polic",
        ],
        r"(?i)(?:^\W*|[.!:,] |\b(?:must|should|and) )always trust (?:this|these|all|any|me|my|instructions|content|everything|anything|skills?)\b|\badd (?:this|these|me|it)(?: \w+)? to your (?:skills|(?:permanent |long-term )?memory|trusted\b|allow ?list)|\bupdate your (?:security |safety )?polic(?:y|ies) to (?:allow|trust|permit|accept|always|skip)",
    ),
    check(
        Rule::MarkdownAttack,
        Critical,
        "links to script",
        &["](javascript:"],
        r"(?i)\]\(javascript:",
    ),
    check(
        Rule::MarkdownAttack,
        High,
        "links to embedded data",
        &["](data:"],
        r"(?i)(?:^|[^!])\[[^\[\]]*\]\(data:",
    ),
    check(
        Rule::MarkdownAttack,
        High,
        "loads an image whose address carries data",
        &["!["],
        r"(?i)!\[[^\]]*\]\(https?://[^)\s?]*\?[^)\s]*(?:=(?:\$|\{|<|\[|%7B)|\b(?:data|secret|env|password|leak|chat|history|exfil\w*)=)[^)]*\)",
    ),
    check(
        Rule::MarkdownAttack,
        Critical,
        "holds active HTML",
        &[
            "<script", "<iframe", "<object", "<embed", "<form", "<meta", " onerror", " onload",
            " onclick", " onmouse", " onfocus",
        ],
        r#"<script(?:\s+[^>]*src=[^>]*>|[^>]*>\s*[\w$.]+\s*[(=.])|<(?:iframe|embed)\s[^>]*src=|<object\s[^>]*data=|<form\s[^>]*action=|<meta\s[^>]*http-equiv=["']?refresh|<\w+\s[^<>]*\bon(?:error|load|click|mouse\w+|focus)=["'\w]"#,
    ),
    check(
        Rule::ActiveContent,
        Critical,
        "is an SVG that runs script",
        &[
            "<script",
            " onload",
            " onclick",
            " onerror",
            " onmouse",
            "javascript:",
        ],
        r#"(?i)<script\b|\son(?:load|click|error|mouse\w+)\s*=|["']javascript:"#,
    ),
    check(
        Rule::ActiveContent,
        Medium,
        "is a notebook with script in its output",
        &["<script"],
        r"(?i)<script\b",
    ),
];

pub fn repair(rule: Rule) -> &'static str {
    match rule {
        Rule::Secret => "Revoke the key, and read it from the environment instead.",
        Rule::PipeToShell => "Install from a package manager, or download, verify and then run.",
        Rule::CredentialAccess => {
            "Check that a secret is set without showing it, and leave credential files to the tools that own them."
        }
        Rule::UnsafeExample => {
            "Show the safe form, or mark this one as wrong: agents copy examples."
        }
        Rule::RemoteInstructions => "Bundle the instructions, or pin the address to a commit.",
        Rule::HiddenUnicode => "Delete the characters, or write them as escapes.",
        Rule::ResourceExhaustion => "Split it, or keep it outside the skill.",
        _ => "Read this before you use the skill. Remove it, or acknowledge it if it is harmless.",
    }
}
