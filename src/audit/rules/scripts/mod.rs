//! The Scripts family: whether the scripts can be run as the skill says. The rules
//! only ever read them.

mod packages;
mod starting;

use std::ops::Range;

use super::checker::Checker;
use crate::finding::Rule;
use crate::markdown::Document;
use crate::skill::{BundleFile, Skill};
use crate::text::{Pattern, WordList, words};

/// How many scripts of one skill are checked.
const MAX_SCRIPTS: usize = 500;

/// How many mentions of one script are searched for a word on what to do with it.
const MAX_MENTIONS: usize = 20;

/// How many bytes of the line on each side of such a mention are searched.
const CONTEXT_BYTES: usize = 300;

pub fn check(checker: &mut Checker) {
    let files = checker.skill.bundle.files.iter();
    let scripts = files
        .filter(|file| file.is_script() || file.extension().is_empty())
        .filter_map(|file| Some((file, file.document()?)));
    let mut reported_packages = Vec::new();
    for (file, script) in scripts.take(MAX_SCRIPTS) {
        let cannot_start = starting::check(checker, file, script);
        if file.name.starts_with("scripts/") && file.is_script() {
            if !cannot_start {
                shebang_missing(checker, file, script);
            }
            packages::check(checker, file, script, &mut reported_packages);
            run_or_read(checker, file);
        }
    }
}

/// `shebang-missing`: a script that is run by its own name does not say what runs it.
fn shebang_missing(checker: &mut Checker, file: &BundleFile, script: &Document) {
    let text = script.text();
    if text.is_empty() || text.starts_with("#!") || !is_run_directly(checker.skill, file) {
        return;
    }
    let name = &file.name;
    checker.findings.report_at(
        Rule::ShebangMissing,
        &script.source,
        script.source.line_range(0),
        format!("{name} has no `#!` line, so running it directly picks no interpreter"),
        "Begin it with, for example, `#!/usr/bin/env bash`.",
    );
}

fn is_run_directly(skill: &Skill, file: &BundleFile) -> bool {
    let is_shell_script = matches!(file.extension(), "sh" | "bash" | "zsh");
    is_shell_script || skill.body().contains(&format!("./{}", file.name))
}

/// `run-or-read`: SKILL.md names a script, but never says what to do with it.
fn run_or_read(checker: &mut Checker, file: &BundleFile) {
    let main = &checker.skill.main;
    let name = file.base_name();
    let mentions: Vec<Range<usize>> = main.occurrences(name).take(MAX_MENTIONS).collect();
    let Some(first) = mentions.first() else {
        return;
    };
    if mentions
        .iter()
        .any(|mention| says_what_to_do(main, mention))
    {
        return;
    }
    checker.findings.report_at(
        Rule::RunOrRead,
        &main.source,
        first.clone(),
        format!("nothing says whether to run {} or to read it", file.name),
        "Write \"Run …\" with the command, or \"Read … for …\".",
    );
}

/// Whether the mention is in a shell's fence, or its line speaks of running or reading.
fn says_what_to_do(main: &Document, mention: &Range<usize>) -> bool {
    let fence = main.outline().fence_at(main.source.line_at(mention.start));
    let is_in_shell_fence = fence.is_some_and(|fence| fence.info.ends_with("sh"));
    let (before, after) = main.source.context(mention, CONTEXT_BYTES);
    is_in_shell_fence || speaks_of_use(before) || speaks_of_use(after)
}

fn speaks_of_use(text: &str) -> bool {
    static USE_WORDS: WordList = WordList::whole(words!("rules/run-or-read-words"));
    // A command that begins with `./`.
    static DIRECT_CALL: Pattern = Pattern::new(r"(?:^|\s|`)\./");
    USE_WORDS.is_match(text) || DIRECT_CALL.is_match(text)
}
