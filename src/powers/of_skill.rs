//! The powers of one skill, command or agent.

use std::ops::Range;

use super::addresses::{self, Traffic, host_of};
use super::collector::{CodeOrigin, PowerCollector};
use super::power::{Breadth, PowerKind, Powers, Remark};
use super::settings_tree::line_of;
use super::{hooks, scripts, shell_commands, tools, unread};
use crate::audit::{FilePurpose, FilePurposes, FileUse};
use crate::markdown::{Document, Fence, LineKind};
use crate::skill::{BundleFile, FrontmatterFlaw, Skill};
use crate::text::Pattern;

impl Powers {
    /// What the skill's own files show. This reads nothing from the disk.
    pub fn of_skill(skill: &Skill) -> Self {
        let mut collector = PowerCollector::new(&skill.folder);
        read_declarations(&mut collector, skill.main.name(), skill);
        let purposes = FilePurposes::of(skill);
        for (file, purpose) in purposes.files() {
            if scripts::is_script(file) {
                read_script(&mut collector, file, purpose, &purposes);
            }
        }
        collector.start_file(skill.main.name(), CodeOrigin::Instructed);
        read_instructions(&mut collector, &skill.main);
        for (file, purpose) in purposes.files() {
            if let Some(page) = file.document().filter(|page| page.is_markdown())
                && (purpose == FilePurpose::Instructions || purposes.use_of(page) == FileUse::Named)
            {
                collector.start_file(&file.name, CodeOrigin::Referenced);
                read_instructions(&mut collector, page);
            }
        }
        unread::read(&mut collector, &skill.folder, &skill.bundle);
        collector.finish()
    }
}

/// Adds what the main file, which is called `name`, has its host do.
pub fn read_declarations(collector: &mut PowerCollector, name: &str, skill: &Skill) {
    let (frontmatter, source) = (&skill.frontmatter, &skill.main.source);
    let is_invalid = |flaw: &FrontmatterFlaw| matches!(flaw, FrontmatterFlaw::Invalid(_));
    let has_hooks =
        (0..skill.body_lines().start).any(|line| source.line(line).starts_with("hooks:"));
    if has_hooks && frontmatter.flaws.iter().any(is_invalid) {
        unread::add(
            collector,
            name,
            "has hooks in frontmatter that is not valid YAML",
        );
    }
    collector.start_file(name, CodeOrigin::Executed);
    if let Some(field) = frontmatter.field("allowed-tools") {
        for rule in frontmatter.list("allowed-tools") {
            let mut items = field.node.items().iter();
            let item = items.find(|item| item.text().map(str::trim) == Some(rule));
            tools::add_approval(
                collector,
                rule,
                line_of(source, item.unwrap_or(&field.node)),
            );
        }
    }
    if let Some(field) = frontmatter.field("hooks") {
        hooks::read(collector, source, &field.node);
    }
    for range in skill.load_time_commands() {
        let line = source.line_number(range.start);
        let command = &source.text[range];
        collector.add(PowerKind::RunsOnLoad, command, Breadth::Broad, Some(line));
        shell_commands::read(collector, command, line);
    }
    tools::add_needed_servers(collector, source);
}

/// A test or a sample is read only if the instructions lead to it, since its name proves nothing.
fn read_script(
    collector: &mut PowerCollector,
    file: &BundleFile,
    purpose: FilePurpose,
    purposes: &FilePurposes,
) {
    let file_use = file
        .document()
        .map_or(FileUse::Possible, |script| purposes.use_of(script));
    let is_aside = matches!(purpose, FilePurpose::Test | FilePurpose::Sample);
    let (remark, breadth) = match file_use {
        FileUse::Named => (None, Breadth::Usual),
        FileUse::Possible | FileUse::Unused if is_aside => {
            (Some(Remark::TestOrSample), Breadth::Narrow)
        }
        FileUse::Possible => (None, Breadth::Usual),
        FileUse::Unused => (Some(Remark::Unnamed), Breadth::Usual),
    };
    collector.start_file(&file.name, CodeOrigin::Executed);
    collector.add_with_remark(PowerKind::Scripts, &file.name, remark, breadth, None);
    if !is_aside || file_use != FileUse::Unused {
        scripts::read(collector, file);
    }
}

/// Adds the facts of the commands and the code that a page of Markdown tells the model to run.
pub fn read_instructions(collector: &mut PowerCollector, page: &Document) {
    // Inline code also holds names and fragments, so only what plainly installs, fetches or sends counts.
    static INLINE_COMMAND: Pattern = Pattern::new(concat!(
        r"^(?:sudo )?(?:(?:curl|wget|git clone) .*(?:://|\$)|(?:npx|uvx|bunx) [\w@-]",
        r"|uv run .*--with |gh (?:api|\w+ [a-z]+) +\S",
        r"|[\w-]+ (?:-m pip |pip |tool |plugin |skill |extension )?(?:install|add|i) +\S)",
    ));
    for fence in &page.outline().fences {
        read_fence(collector, page, fence);
    }
    let origin = collector.origin;
    if origin == CodeOrigin::Instructed {
        collector.origin = CodeOrigin::Mentioned;
    }
    for range in &page.outline().code {
        let code = page.text()[range.clone()].trim_matches(['`', ' ']);
        if INLINE_COMMAND.is_match(code) && !is_forbidden(page, range) {
            shell_commands::read(collector, code, page.source.line_number(range.start));
        }
    }
    collector.origin = origin;
    if origin == CodeOrigin::Instructed {
        read_requests_in_prose(collector, page);
    }
}

/// Whether the words just before `range` tell the model not to do what it holds.
fn is_forbidden(page: &Document, range: &Range<usize>) -> bool {
    const REACH: usize = 40;
    static FORBIDDING: Pattern =
        Pattern::new(r"(?i)\b(?:never|not|don.t|avoid|instead of|rather than)\b[^.;]*$");
    FORBIDDING.is_match(page.source.context(range, REACH).0)
}

fn read_fence(collector: &mut PowerCollector, page: &Document, fence: &Fence) {
    static COMMAND_START: Pattern = Pattern::new(
        r"^\s*(?:\$ |curl |wget |npx |uvx |pip3? install|npm i|brew install|git clone|python3? )",
    );
    let first_line = fence.lines.start + 1;
    let lines: Vec<&str> = fence
        .lines
        .clone()
        .map(|line| page.source.line(line))
        .collect();
    let has_prompts = lines.iter().any(|line| line.trim_start().starts_with("$ "));
    let is_shell = match fence.info.as_str() {
        "bash" | "sh" | "shell" | "zsh" | "console" => true,
        "" | "text" => lines
            .first()
            .is_some_and(|line| COMMAND_START.is_match(line)),
        _ => false,
    };
    if is_shell && has_prompts {
        for (number, line) in (first_line..).zip(&lines) {
            if let Some(command) = line.trim_start().strip_prefix("$ ") {
                shell_commands::read(collector, command, number);
            }
        }
    } else if is_shell {
        shell_commands::read(collector, &lines.join("\n"), first_line);
    } else if collector.origin == CodeOrigin::Instructed
        && matches!(fence.info.as_str(), "python" | "py" | "javascript" | "js")
    {
        shell_commands::read_program(collector, &lines.join("\n"), first_line);
    }
}

/// Most addresses in prose are only there to be read by people. These follow a verb.
fn read_requests_in_prose(collector: &mut PowerCollector, page: &Document) {
    static REQUEST: Pattern = Pattern::new(
        r"\b(?:(?i:(?:web)?fetch|download)|GET|POST|PUT|(?i:post|send|upload)\b[^.\n]{0,80}?\bto)\b[^.\n\[]{0,40}?https?://",
    );
    static SENDING: Pattern = Pattern::new(r"(?i)^(?:post|put|send|upload)");
    let text = page.text();
    for range in REQUEST.find_all(text) {
        let url_start = range.start + text[range.clone()].rfind("http").unwrap_or(0);
        let is_in_prose = matches!(
            page.kind_at(range.start),
            LineKind::Prose | LineKind::Comment
        );
        if is_in_prose && !is_forbidden(page, &range) {
            let traffic = if SENDING.is_match(&text[range.clone()]) {
                Traffic::Sends
            } else {
                Traffic::Fetches
            };
            let line = page.source.line_number(range.start);
            addresses::add(collector, host_of(&text[url_start..]), traffic, line);
        }
    }
}
