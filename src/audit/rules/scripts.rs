//! The Scripts family: whether the files under `scripts/` can be run as the skill says. The rules
//! only ever read them.

use std::ops::Range;

use super::checker::Checker;
use super::paths::relative::enclosing_folders;
use crate::finding::Rule;
use crate::markdown::Document;
use crate::skill::{BundleFile, Skill};
use crate::text::{Pattern, WordList, words};

/// How many scripts of one skill are checked.
const MAX_SCRIPTS: usize = 500;

/// How many imports of one script are checked.
const MAX_IMPORTS: usize = 100;

/// How many mentions of one script are searched for a word on what to do with it.
const MAX_MENTIONS: usize = 20;

/// How many bytes of the line on each side of such a mention are searched.
const CONTEXT_BYTES: usize = 300;

pub fn check(checker: &mut Checker) {
    let files = checker.skill.bundle.files.iter();
    let scripts = files
        .filter(|file| file.name.starts_with("scripts/") && file.is_script())
        .filter_map(|file| Some((file, file.document()?)));
    for (file, script) in scripts.take(MAX_SCRIPTS) {
        shebang_missing(checker, file, script);
        undeclared_import(checker, file, script);
        run_or_read(checker, file);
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

/// `undeclared-import`: a JavaScript or TypeScript file needs a package that the skill never names.
fn undeclared_import(checker: &mut Checker, file: &BundleFile, script: &Document) {
    // `import 'a'` or `import … from 'a'`, where `a` is not a path.
    static IMPORT: Pattern =
        Pattern::new(r#"(?m)^\s*import\s(?:[^'";]*?\bfrom\s*)?['"]([^'"./][^'"]*)['"]"#);
    if !matches!(file.extension(), "js" | "mjs" | "ts") {
        return;
    }
    let skill = checker.skill;
    let manifests: Vec<&Document> = skill
        .documents()
        .filter(|document| document.name().ends_with("package.json"))
        .collect();
    for range in IMPORT.groups(script.text()).take(MAX_IMPORTS) {
        let Some(package) = package_to_install(&script.text()[range.clone()]) else {
            continue;
        };
        if skill.main.text().contains(package) || is_in_a_manifest(package, &manifests) {
            continue;
        }
        checker.findings.report_at(
            Rule::UndeclaredImport,
            &script.source,
            range,
            format!("the script imports {package}, which nothing tells the agent to install"),
            "Name it in SKILL.md, or in a bundled package.json.",
        );
    }
}

/// The package that an import needs: `a` for `a/b`, and `@a/b` for `@a/b/c`. Returns `None` for a
/// module of Node's own, and for a specifier with a scheme, which the runtime fetches by itself.
fn package_to_install(specifier: &str) -> Option<&str> {
    static NODE_MODULES: WordList = WordList::whole(words!("rules/node-built-in-modules"));
    let scope_parts = usize::from(specifier.starts_with('@'));
    let package = enclosing_folders(specifier)
        .nth(scope_parts)
        .unwrap_or(specifier);
    if specifier.contains(':') || NODE_MODULES.contains(package) {
        return None;
    }
    Some(package)
}

fn is_in_a_manifest(package: &str, manifests: &[&Document]) -> bool {
    let quoted = format!("\"{package}\"");
    manifests
        .iter()
        .any(|manifest| manifest.text().contains(&quoted))
}

/// `run-or-read`: SKILL.md names a script, but never says what to do with it.
fn run_or_read(checker: &mut Checker, file: &BundleFile) {
    let main = &checker.skill.main;
    let name = file.base_name();
    let mentions: Vec<Range<usize>> = memchr::memmem::find_iter(main.text().as_bytes(), name)
        .take(MAX_MENTIONS)
        .map(|start| start..start + name.len())
        .collect();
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
    let fence = main.outline.fence_at(main.source.line_at(mention.start));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_is_traced_to_its_package() {
        assert_eq!(package_to_install("lodash/fp"), Some("lodash"));
        assert_eq!(package_to_install("@scope/name/sub"), Some("@scope/name"));
        assert_eq!(package_to_install("fs/promises"), None);
        assert_eq!(package_to_install("npm:chalk"), None);
    }
}
