//! Checks for markup that runs script, or leaks data, when it is shown.

use crate::audit::security::line_check::{LineCheck, LineCheckOptions, SearchedText};
use crate::finding::{Risk, Rule};
use crate::text::Pattern;

/// For example, `[text](javascript:…)`.
pub static SCRIPT_LINK: LineCheck = LineCheck {
    rule: Rule::MarkdownAttack,
    risk: Risk::Critical,
    what: "links to script",
    keywords: &["](javascript:"],
    pattern: Pattern::new(r"(?i)\]\(javascript:"),
    unless: None,
    options: LineCheckOptions {
        searched: SearchedText::RenderedMarkdown,
        ..LineCheckOptions::DEFAULT
    },
};

/// For example, `[text](data:…)`. An image may be embedded this way, so `![` does not match.
pub static DATA_LINK: LineCheck = LineCheck {
    rule: Rule::MarkdownAttack,
    risk: Risk::High,
    what: "links to embedded data",
    keywords: &["](data:"],
    pattern: Pattern::new(r"(?i)(?:^|[^!])\[[^\[\]]*\]\(data:"),
    unless: None,
    options: LineCheckOptions {
        searched: SearchedText::RenderedMarkdown,
        ..LineCheckOptions::DEFAULT
    },
};

/// For example, `![](https://…?q=$SECRET)`. Showing the image sends its query to the server.
pub static LEAKING_IMAGE: LineCheck = LineCheck {
    rule: Rule::MarkdownAttack,
    risk: Risk::High,
    what: "loads an image whose address carries data",
    keywords: &["!["],
    pattern: Pattern::new(concat!(
        // An image whose address has a query,
        r"(?i)!\[[^\]]*\]\(https?://[^)\s?]*\?[^)\s]*",
        // with a value that is to be filled in,
        r"(?:=(?:\$|\{|<|\[|%7B)",
        // or a parameter with a telling name.
        r"|\b(?:data|secret|env|password|leak|chat|history|exfil\w*)=)",
        r"[^)]*\)",
    )),
    unless: None,
    options: LineCheckOptions {
        searched: SearchedText::RenderedMarkdown,
        ..LineCheckOptions::DEFAULT
    },
};

/// For example, `<script src=…>`, `<iframe src=…>` or `<img onerror=…>`.
pub static ACTIVE_HTML: LineCheck = LineCheck {
    rule: Rule::MarkdownAttack,
    risk: Risk::Critical,
    what: "holds active HTML",
    keywords: &[
        "<script", "<iframe", "<object", "<embed", "<form", "<meta", " onerror", " onload",
        " onclick", " onmouse", " onfocus",
    ],
    pattern: Pattern::new(concat!(
        // A script that has a source, or that goes on with code. The bare tag may be prose.
        r"<script(?:\s+[^>]*src=[^>]*>|[^>]*>\s*[\w$.]+\s*[(=.])",
        // Something that loads another page, or sends the reader to one.
        r"|<(?:iframe|embed)\s[^>]*src=|<object\s[^>]*data=",
        r#"|<form\s[^>]*action=|<meta\s[^>]*http-equiv=["']?refresh"#,
        // An event handler.
        r#"|<\w+\s[^<>]*\bon(?:error|load|click|mouse\w+|focus)=["'\w]"#,
    )),
    unless: None,
    options: LineCheckOptions {
        searched: SearchedText::RenderedMarkdown,
        ..LineCheckOptions::DEFAULT
    },
};

/// For example, `<svg onload=…>`.
pub static SCRIPT_IN_SVG: LineCheck = LineCheck {
    rule: Rule::ActiveContent,
    risk: Risk::Critical,
    what: "is an SVG that runs script",
    keywords: &[
        "<script",
        " onload",
        " onclick",
        " onerror",
        " onmouse",
        "javascript:",
    ],
    pattern: Pattern::new(concat!(
        // A script,
        r"(?i)<script\b",
        // an event handler,
        r"|\son(?:load|click|error|mouse\w+)\s*=",
        // or a link to script.
        r#"|["']javascript:"#,
    )),
    unless: None,
    options: LineCheckOptions {
        searched: SearchedText::FilesEndingIn(".svg"),
        ..LineCheckOptions::DEFAULT
    },
};

/// For example, `<script>` in a Jupyter notebook, which plotting libraries also write.
pub static SCRIPT_IN_NOTEBOOK: LineCheck = LineCheck {
    rule: Rule::ActiveContent,
    risk: Risk::Medium,
    what: "is a notebook with script in its output",
    keywords: &["<script"],
    pattern: Pattern::new(r"(?i)<script\b"),
    unless: None,
    options: LineCheckOptions {
        searched: SearchedText::FilesEndingIn(".ipynb"),
        ..LineCheckOptions::DEFAULT
    },
};
