//! T09 and T10: how a skill refers to machines, people and tools outside itself.

use crate::audit::instructions::Instructions;
use crate::audit::paths::home::personal_homes;
use crate::audit::scores::assessment::Assessment;
use crate::markdown::Document;
use crate::text::{self, Pattern, WordList, words};

/// How many links are searched for the names of tools.
const MAX_LINKS: usize = 500;

/// How many different tools are looked at.
const MAX_TOOLS: usize = 50;

/// How many of them the evidence lists.
const MAX_TOOLS_SHOWN: usize = 5;

/// The first place where the text names or runs a tool.
struct ToolMention<'a> {
    tool: &'a str,
    line: usize,
}

/// T09: the examples hold no private host and nobody's home folder.
pub fn examples(instructions: &Instructions) -> Assessment {
    // Addresses in the private IPv4 ranges are left out, since they are what examples use.
    static PRIVATE_HOST: Pattern =
        Pattern::new(r"://([\w.-]+\.(?:internal|corp|intranet|lan))[/:\s]");
    let source = &instructions.main.source;
    let mut places = personal_homes(&source.text).chain(PRIVATE_HOST.groups(&source.text));
    match places.next() {
        Some(place) => Assessment::partial(format!("private: {}", &source.text[place.clone()]))
            .at_line(source.line_at(place.start)),
        None => Assessment::met("no private hosts or home folders"),
    }
}

/// T10: each tool that the skill runs, and each well-known one that it names, is also linked.
pub fn tool_links(instructions: &Instructions) -> Assessment {
    let main = instructions.main;
    let links = external_links(main);
    let (linked, unlinked): (Vec<_>, Vec<_>) = tool_mentions(main)
        .into_iter()
        .partition(|mention| is_linked(mention.tool, &links));

    if let Some(first) = unlinked.first() {
        Assessment::partial(format!("not linked: {}", list_tools(&unlinked))).at_line(first.line)
    } else if !linked.is_empty() {
        Assessment::met(format!("linked: {}", list_tools(&linked)))
    } else {
        Assessment::not_applicable("names no known tool, and runs none")
    }
}

/// Each link to the web as it is written, in lower case.
fn external_links(main: &Document) -> Vec<String> {
    main.outline()
        .links
        .iter()
        .filter(|link| link.target.starts_with("http"))
        .take(MAX_LINKS)
        .map(|link| main.text()[link.range.clone()].to_lowercase())
        .collect()
}

fn tool_mentions(main: &Document) -> Vec<ToolMention<'_>> {
    static TOOLS: WordList = WordList::whole(words!("scores/external-tools"));

    // The case matters, because a "lighthouse" or a "jest" is no tool.
    let named = TOOLS
        .find_all(&main.outline().bare)
        .filter(|(found, tool)| main.outline().bare[found.clone()] == **tool)
        .map(|(found, tool)| ToolMention {
            tool,
            line: main.source.line_at(found.start),
        });
    let mut mentions: Vec<ToolMention> = Vec::new();
    for mention in named
        .chain(interfaces_named(main))
        .chain(programs_run(main))
    {
        let is_known = |known: &ToolMention| known.tool.eq_ignore_ascii_case(mention.tool);
        if !mentions.iter().any(is_known) {
            mentions.push(mention);
        }
        if mentions.len() == MAX_TOOLS {
            break;
        }
    }
    mentions
}

/// The products in phrases such as "the Samovar API".
fn interfaces_named(main: &Document) -> impl Iterator<Item = ToolMention<'_>> {
    static INTERFACE: Pattern = Pattern::new(r" (?:CLI|SDK|API|MCP)\b");
    let prose = &main.outline().bare;
    INTERFACE.find_all(prose).filter_map(|found| {
        let (before, tool) = prose[..found.start].rsplit_once(' ')?;
        // At the start of a sentence, any word has a capital.
        let is_name = tool.starts_with(|c: char| c.is_ascii_uppercase())
            && tool.chars().all(|c| c.is_ascii_alphanumeric())
            && before.ends_with(|c: char| c.is_ascii_lowercase())
            && tool != "REST";
        let line = main.source.line_at(found.start);
        is_name.then_some(ToolMention { tool, line })
    })
}

/// The programs that open a line of a shell fence, or a piece of inline code with an option.
fn programs_run(main: &Document) -> Vec<ToolMention<'_>> {
    let mut programs = Vec::new();
    for fence in &main.outline().fences {
        if !matches!(fence.info.as_str(), "bash" | "sh" | "shell" | "zsh") {
            continue;
        }
        for line in fence.lines.clone() {
            if let Some(tool) = program_of(main.source.line(line)) {
                programs.push(ToolMention { tool, line });
            }
        }
    }
    for span in &main.outline().code {
        let code = main.text()[span.clone()].trim_matches('`');
        if code.contains(" -")
            && let Some(tool) = program_of(code)
        {
            let line = main.source.line_at(span.start);
            programs.push(ToolMention { tool, line });
        }
    }
    programs
}

/// The first word of a command, unless it is a path, a variable or a program that everyone has.
fn program_of(command: &str) -> Option<&str> {
    static EVERYDAY: WordList = WordList::whole(words!("scores/everyday-commands"));
    const MAX_NAME_BYTES: usize = 24;
    let (word, _) = command.split_once(' ')?;
    let is_name = word.len() <= MAX_NAME_BYTES
        && word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    (is_name && !EVERYDAY.contains(word)).then_some(word)
}

fn is_linked(tool: &str, links: &[String]) -> bool {
    let tool = tool.to_lowercase();
    links.iter().any(|link| link.contains(&tool))
}

fn list_tools(mentions: &[ToolMention]) -> String {
    let tools: Vec<&str> = mentions.iter().map(|mention| mention.tool).collect();
    text::abridged_list(&tools, MAX_TOOLS_SHOWN)
}
