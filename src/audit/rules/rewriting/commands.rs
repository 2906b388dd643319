//! The rules about shell commands that Claude Code runs when a skill is invoked.

use std::ops::Range;

use crate::audit::rules::checker::Checker;
use crate::finding::Rule;
use crate::markdown::Document;
use crate::skill::Skill;
use crate::text::{self, Pattern};

/// How many characters of a command a message shows.
const MAX_SHOWN_COMMAND_LENGTH: usize = 80;

pub fn check(checker: &mut Checker) {
    let main = &checker.skill.main;
    for command in checker.skill.load_time_commands() {
        let text = &main.text()[command.clone()];
        let shown = text::one_line(&text::masked_start(text, MAX_SHOWN_COMMAND_LENGTH));
        let (rule, message, repair) = if is_only_shown(main, &command) {
            (
                Rule::LoadTimeFailure,
                format!(
                    "this looks like an example, but Claude Code runs `{shown}`, and the skill does not start if that fails"
                ),
                "Put a backslash before the `!`. Neither a fence nor inline code shields it.",
            )
        } else if text.lines().any(cannot_be_approved) && !allows_every_command(checker.skill) {
            (
                Rule::LoadTimeFailure,
                format!(
                    "Claude Code cannot check the `$(…)` or `${{…}}` in `{shown}` against its permissions, so the skill does not start"
                ),
                "Move the command into a script and allow that in `allowed-tools`, or let the model run it.",
            )
        } else {
            (
                Rule::LoadTimeCommand,
                format!(
                    "Claude Code runs `{shown}` when the skill is invoked, before the model sees it"
                ),
                "Nothing, if you trust the command.",
            )
        };
        checker
            .findings
            .report_at(rule, &main.source, command, message, repair);
    }
}

/// Whether the author only shows the syntax, or wrote it by chance.
fn is_only_shown(main: &Document, command: &Range<usize>) -> bool {
    static PLACEHOLDER: Pattern =
        Pattern::new(r"^(?:\s|<[\w -]+>$|(?:\.\.\.|…)$|(?:\w+[ _-])?(?:command|cmd)$)");
    let outline = main.outline();
    let fence = outline.fence_at(main.source.line_at(command.start));
    if fence.is_some_and(|fence| fence.info == "!") {
        return false;
    }
    let is_in_longer_code = outline
        .code_at(command.start)
        .is_some_and(|code| code.start + 1 < command.start);
    let is_in_sample_file =
        fence.is_some_and(|fence| matches!(fence.info.as_str(), "markdown" | "md" | "yaml"));
    is_in_longer_code || is_in_sample_file || PLACEHOLDER.is_match(&main.text()[command.clone()])
}

/// The host's own variables are filled in before the check.
fn cannot_be_approved(command: &str) -> bool {
    let has_braces = command
        .split("${")
        .skip(1)
        .any(|rest| !rest.starts_with("CLAUDE_") && !rest.starts_with("user_config."));
    !command.trim_start().starts_with('#') && (command.contains("$(") || has_braces)
}

fn allows_every_command(skill: &Skill) -> bool {
    static ALL_OF_BASH: Pattern = Pattern::new(r"\bBash(?:\(\*\)|[^(\w]|$)");
    let field = skill.frontmatter.field("allowed-tools");
    field.is_some_and(|field| ALL_OF_BASH.is_match(&skill.main.text()[field.node.range.clone()]))
}
