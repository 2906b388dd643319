//! The rule about paths into the author's own home folder.

use std::iter;
use std::ops::Range;

use crate::audit::paths::home::personal_homes;
use crate::audit::purpose::{FilePurpose, is_about_attacks};
use crate::audit::rules::checker::Checker;
use crate::audit::rules::fences;
use crate::catalog::Scope;
use crate::finding::{Finding, Rule, Severity};
use crate::markdown::{Document, LineKind};
use crate::text::Pattern;

/// How many bytes of the line before a path are read.
const CONTEXT_BYTES: usize = 160;

/// How many such paths of one file are looked at.
const MAX_PATHS: usize = 50;

/// `author-home-path`: one finding for the skill, at the first path that it relies on. In a
/// guide to attacks it is a note, since the home is most likely the target's.
pub fn check(checker: &mut Checker) {
    let scripts = checker
        .files_for(FilePurpose::Script)
        .map(|(_, script)| script);
    for document in iter::once(&*checker.skill.main).chain(scripts) {
        let mut homes = personal_homes(document.text()).take(MAX_PATHS);
        let Some(range) = homes.find(|home| is_relied_on(document, home)) else {
            continue;
        };
        let home = &document.text()[range.clone()];
        // On the author's own machine, an installed skill works as it is.
        if checker.entry.scope != Scope::Path && checker.entry.path.starts_with(home) {
            return;
        }
        let finding = Finding::new(
            Rule::AuthorHomePath,
            document.name(),
            format!(
                "{home} is one person's home folder, so this works only on its author's machine"
            ),
            "Start the path from `~`, the skill's folder or the project, or ask the user for it.",
        );
        let mut finding = finding.caused_by([home.to_owned()]);
        if is_about_attacks(checker.skill) || is_own_configuration(checker) {
            finding.severity = Severity::Note;
        }
        checker
            .findings
            .report_finding_at(finding, &document.source, range);
        return;
    }
}

/// Whether the skill lies among a person's own settings, which are not meant for anyone else.
fn is_own_configuration(checker: &Checker) -> bool {
    let mut folders = checker.entry.path.iter().map(|part| part.to_string_lossy());
    checker.entry.scope == Scope::Path && folders.any(|folder| folder.ends_with("dotfiles"))
}

/// Whether the path is part of an order or a command, and not of an example or some output.
fn is_relied_on(document: &Document, home: &Range<usize>) -> bool {
    static SHOWS_EXAMPLE: Pattern = Pattern::new(concat!(
        r"(?i)e\.g\.|\b(?:example|such as|like|never|not|don't|avoid|instead of|wrong|bad)\b",
        // A comment, a quotation or a table's row.
        r"|^\s*(?:#|//|\*\s|>|\|)",
    ));

    let (before, _) = document.source.context(home, CONTEXT_BYTES);
    if SHOWS_EXAMPLE.is_match(before) {
        return false;
    }
    if !document.is_markdown() {
        return true;
    }
    let line = document.source.line_at(home.start);
    let heading = document.outline().heading_above(line);
    if heading.is_some_and(|heading| heading.title.to_lowercase().contains("example")) {
        return false;
    }
    match document.outline().fence_at(line) {
        Some(fence) => fences::is_shell(fence),
        None => document.outline().kind(line) == LineKind::Prose,
    }
}
