//! Whether bundled scripts can be run as the skill says. They are only ever read.

use crate::finding::{FindingCollector, Rule};
use crate::markdown::Document;
use crate::skill::{BundleFile, Skill};
use crate::text::Pattern;

const NODE_BUILT_INS: &str = "assert buffer child_process crypto dns events fs http https module net os path perf_hooks process \
                              querystring readline stream timers tty url util vm worker_threads zlib";

pub fn check(skill: &Skill, out: &mut FindingCollector) {
    let scripts = skill
        .bundle
        .files
        .iter()
        .filter(|file| file.name.starts_with("scripts/") && file.is_script());
    for (file, document) in scripts
        .filter_map(|file| Some((file, file.document()?)))
        .take(500)
    {
        let is_run_directly = matches!(file.extension(), "sh" | "bash" | "zsh")
            || skill.body().contains(&format!("./{}", file.name));
        if is_run_directly && !document.text().is_empty() && !document.text().starts_with("#!") {
            let message = format!(
                "{} has no `#!` line, so running it directly picks no interpreter",
                file.name
            );
            out.report_at(
                Rule::ShebangMissing,
                &document.source,
                document.source.line_range(0),
                message,
                "Begin it with, for example, `#!/usr/bin/env bash`.",
            );
        }
        if matches!(file.extension(), "js" | "mjs" | "ts") {
            imports(skill, document, out);
        }
        run_or_read(skill, file, out);
    }
}

fn imports(skill: &Skill, script: &Document, out: &mut FindingCollector) {
    static IMPORT: Pattern =
        Pattern::new(r#"(?m)^\s*import\s(?:[^'";]*?\bfrom\s*)?['"]([^'"./][^'"]*)['"]"#);
    let manifests: Vec<_> = skill
        .documents()
        .filter(|document| document.name().ends_with("package.json"))
        .collect();
    for range in IMPORT.groups(script.text()).take(100) {
        let specifier = &script.text()[range.clone()];
        let package = specifier
            .match_indices('/')
            .nth(usize::from(specifier.starts_with('@')))
            .map_or(specifier, |(end, _)| &specifier[..end]);
        let is_declared = skill.main.text().contains(package)
            || manifests
                .iter()
                .any(|it| it.text().contains(&format!("\"{package}\"")));
        if !specifier.contains(':')
            && !NODE_BUILT_INS
                .split_whitespace()
                .any(|name| name == package)
            && !is_declared
        {
            let message =
                format!("the script imports {package}, which nothing tells the agent to install");
            out.report_at(
                Rule::UndeclaredImport,
                &script.source,
                range,
                message,
                "Name it in SKILL.md, or in a bundled package.json.",
            );
        }
    }
}

fn run_or_read(skill: &Skill, file: &BundleFile, out: &mut FindingCollector) {
    static SAYS_WHICH: Pattern = Pattern::new(
        r"(?i)\b(?:node|python3?|bash|sh|npx|bunx?|deno|uv|ruby|pwsh|read|see|reference|algorithm|runs?|execute)\b|(?:^|\s|`)\./",
    );
    let (main, source) = (&skill.main, &skill.main.source);
    let places: Vec<_> = memchr::memmem::find_iter(source.text.as_bytes(), file.base_name())
        .take(20)
        .map(|at| at..at + file.base_name().len())
        .collect();
    let is_clear = |range: &std::ops::Range<usize>| {
        let (before, after) = source.context(range, 300);
        SAYS_WHICH.is_match(before)
            || SAYS_WHICH.is_match(after)
            || main
                .outline
                .fence_at(source.line_at(range.start))
                .is_some_and(|fence| fence.info.ends_with("sh"))
    };
    if let Some(first) = places.first().filter(|_| !places.iter().any(is_clear)) {
        let message = format!("nothing says whether to run {} or to read it", file.name);
        out.report_at(
            Rule::RunOrRead,
            source,
            first.clone(),
            message,
            "Write \"Run …\" with the command, or \"Read … for …\".",
        );
    }
}
