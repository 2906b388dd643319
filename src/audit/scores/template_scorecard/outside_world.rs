//! T09 and T10: how a skill refers to machines, people and tools outside itself.

use crate::audit::instructions::Instructions;
use crate::audit::scores::assessment::Assessment;
use crate::markdown::Document;
use crate::text::{self, Pattern, WordList, words};

/// How many links are searched for the names of tools.
const MAX_LINKS: usize = 500;

/// The first place where the prose names a tool.
struct ToolMention {
    tool: &'static str,
    offset: usize,
}

/// T09: the examples hold no private host and nobody's home folder.
pub fn examples(instructions: &Instructions) -> Assessment {
    static PRIVATE_PLACE: Pattern = Pattern::new(concat!(
        // A URL with an internal domain, or with an address in a private IPv4 range.
        r"://(?:[\w.-]+\.(?:internal|corp|intranet|lan)\b",
        r"|10\.\d+\.\d+\.\d+|192\.168\.\d+\.\d+|172\.(?:1[6-9]|2\d|3[01])\.\d+\.\d+)",
        // A home folder.
        r"|/(?:Users|home)/[A-Za-z][\w.-]*/",
    ));
    let source = &instructions.main.source;
    for found in PRIVATE_PLACE.find_all(&source.text) {
        let place = &source.text[found.clone()];
        if !is_generic_home(place) {
            let evidence = format!("private: {}", place.trim_start_matches("://"));
            return Assessment::partial(evidence).at_line(source.line_at(found.start));
        }
    }
    Assessment::met("no private hosts or home folders")
}

/// Whether `place` is a home folder such as `/home/user/` or `/Users/your_name/`.
fn is_generic_home(place: &str) -> bool {
    static GENERIC_ACCOUNTS: WordList = WordList::whole(words!("rules/generic-accounts"));
    static YOUR_NAME: Pattern = Pattern::new(r"^your\w*$");

    let Some(home) = place.strip_suffix('/') else {
        return false;
    };
    let account = home.rsplit('/').next().unwrap_or_default().to_lowercase();
    GENERIC_ACCOUNTS.contains(&account) || YOUR_NAME.is_match(&account)
}

/// T10: each well-known tool that the skill names is also linked.
pub fn tool_links(instructions: &Instructions) -> Assessment {
    let main = instructions.main;
    let links = external_links(main);
    let (linked, unlinked): (Vec<_>, Vec<_>) = tool_mentions(main)
        .into_iter()
        .partition(|mention| is_linked(mention.tool, &links));

    if let Some(first) = unlinked.first() {
        Assessment::partial(format!("not linked: {}", list_tools(&unlinked)))
            .at_line(main.source.line_at(first.offset))
    } else if !linked.is_empty() {
        Assessment::met(format!("linked: {}", list_tools(&linked)))
    } else if !links.is_empty() {
        Assessment::met(text::count(links.len(), "external link"))
    } else {
        Assessment::not_applicable("names no known tool")
    }
}

/// Each link to the web as it is written, in lower case.
fn external_links(main: &Document) -> Vec<String> {
    main.outline
        .links
        .iter()
        .filter(|link| link.target.starts_with("http"))
        .take(MAX_LINKS)
        .map(|link| main.text()[link.range.clone()].to_lowercase())
        .collect()
}

fn tool_mentions(main: &Document) -> Vec<ToolMention> {
    static TOOLS: WordList = WordList::whole(words!("scores/external-tools"));

    let prose = &main.outline.bare;
    let mut mentions: Vec<ToolMention> = Vec::new();
    // The case matters, because a "lighthouse" or a "jest" is no tool.
    for (found, tool) in TOOLS.find_exact_case(prose) {
        let offset = found.start;
        let is_first_mention = mentions.iter().all(|mention| mention.tool != tool);
        if is_first_mention {
            mentions.push(ToolMention { tool, offset });
        }
    }
    mentions
}

fn is_linked(tool: &str, links: &[String]) -> bool {
    let tool = tool.to_lowercase();
    links.iter().any(|link| link.contains(&tool))
}

fn list_tools(mentions: &[ToolMention]) -> String {
    let tools: Vec<_> = mentions.iter().map(|mention| mention.tool).collect();
    tools.join(", ")
}
