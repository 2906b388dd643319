//! The tools that are approved in advance, and the MCP servers whose tools are named.

use super::collector::PowerCollector;
use super::power::{Breadth, NeedKind, PowerKind, Remark};
use crate::text::{Pattern, Source};

/// Adds a rule such as `Read` or `Bash(git status *)`.
pub fn add_approval(collector: &mut PowerCollector, rule: &str, line: usize) {
    // An interpreter with any arguments runs whatever it is given.
    static ANY_COMMAND: Pattern = Pattern::new(concat!(
        r"^(?:\*|(?:Bash|PowerShell|Shell)(?:\((?:(?:",
        r"(?:(?:ba|z)?sh|python3?|node|ruby|perl)(?: -[ce])?|(?:uv|bun|deno)(?: run)?|uv run python3?",
        r"|(?:npx )?(?:tsx|ts-node)|npx|uvx|bunx|p?npm (?:exec|dlx)|eval|sudo|env|xargs",
        r")[ :]?)?(?:\*:)?\*\))?)$",
    ));
    static ONLY_LOOKS: Pattern =
        Pattern::new(r"^(?:Read|Grep|Glob|LS|AskUserQuestion|TodoWrite|Task[A-Z]\w+)\b");
    let (remark, breadth) = if ANY_COMMAND.is_match(rule) {
        (Some(Remark::AnyCommand), Breadth::Unlimited)
    } else if ONLY_LOOKS.is_match(rule) {
        (None, Breadth::Narrow)
    } else {
        (None, Breadth::Usual)
    };
    collector.add_with_remark(PowerKind::PreApproves, rule, remark, breadth, Some(line));
}

/// Adds the server of each tool that is written as `mcp__SERVER__TOOL`.
pub fn add_needed_servers(collector: &mut PowerCollector, source: &Source) {
    static TOOL: Pattern = Pattern::new(r"\bmcp__([A-Za-z0-9]+(?:[_-][A-Za-z0-9]+)*)");
    static PLACEHOLDER: Pattern =
        Pattern::new(r"(?i)^(?:my.?)?(?:server|tool|name|plugin|example|x+)(?:.?name)?$");
    for name in TOOL.groups(&source.text) {
        let server = &source.text[name.clone()];
        if !PLACEHOLDER.is_match(server) {
            collector.need(NeedKind::McpServer, server, source.line_number(name.start));
        }
    }
}
