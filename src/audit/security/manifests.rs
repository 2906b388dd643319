//! Finds threats in the files that other tools load: package manifests, submodule lists and YAML.

use super::threat::Threat;
use crate::audit::paths::relative::{folder_of, join, last_part};
use crate::finding::{FindingCollector, Risk, Rule};
use crate::markdown::Document;
use crate::skill::yaml::{self, YamlError};
use crate::skill::{FrontmatterFlaw, Skill};
use crate::text::{Pattern, WordList, words};

/// How many hooks of one manifest are reported.
const MAX_HOOKS: usize = 10;

/// Matches the key of a script in `package.json` that npm runs unasked.
static INSTALL_HOOK: Pattern = Pattern::new(r#""(?:pre|post)install"\s*:"#);
/// Matches the line of `.gitmodules` that makes a submodule follow a branch.
static SUBMODULE_BRANCH: Pattern = Pattern::new(r"(?m)^\s*branch\s*=.*");
/// Matches a YAML anchor whose value holds two aliases, as in `&b [*a, *a]`. A file without one is
/// not parsed.
static ANCHOR_OF_ALIASES: Pattern = Pattern::new(r"&\w+\s[^&]{0,20}\*\w+[^&]{0,20}\*\w+");

/// Reports what the document would make a package manager, git or a YAML loader do.
pub fn check(skill: &Skill, document: &Document, collector: &mut FindingCollector) {
    match last_part(document.name()) {
        "package.json" => check_package(skill, document, collector),
        ".gitmodules" => check_submodules(document, collector),
        _ => {}
    }
    if let Some(offset) = find_alias_explosion(skill, document) {
        let message = "YAML aliases multiply here, which can exhaust a loader's memory";
        let threat = Threat::new(Rule::ActiveContent, Risk::High, message);
        threat.report_at(document, offset..offset, collector);
    }
}

fn check_package(skill: &Skill, document: &Document, collector: &mut FindingCollector) {
    // A tool's name and plain words, as in `playwright install`. It can bring in nothing of its own.
    static PLAIN_TOOL: Pattern = Pattern::new(r#"^\s*"[a-z][\w-]*(?: +[\w-]+)*""#);
    static RUNS_ANYTHING: WordList = WordList::whole(words!("security/general-programs"));
    for range in INSTALL_HOOK.find_all(document.text()).take(MAX_HOOKS) {
        let rest = &document.text()[range.end..];
        let command = PLAIN_TOOL.find(rest).map(|found| &rest[found]);
        let message = "this hook runs a command as soon as the packages are installed";
        let threat = if command.is_some_and(|command| !RUNS_ANYTHING.is_match(command)) {
            Threat::in_doubt(Rule::RiskyDependency, message)
        } else if runs_what_was_swept(skill, document, rest) {
            Threat::new(Rule::RiskyDependency, Risk::High, message)
        } else {
            Threat::new(Rule::RiskyDependency, Risk::Critical, message)
        };
        threat.report_at(document, range, collector);
    }
}

/// Whether the hook, whose value opens `rest`, only starts a bundled script or one of its manifest's.
fn runs_what_was_swept(skill: &Skill, manifest: &Document, rest: &str) -> bool {
    static OWN_SCRIPT: Pattern = Pattern::new(r#"^\s*"npm run [\w:-]+(?: \|\| true)?""#);
    static BUNDLED_SCRIPT: Pattern = Pattern::new(r#"^\s*"(?:node|bash|sh|python3?) ([\w./-]+)""#);
    let mut scripts = BUNDLED_SCRIPT.groups(rest);
    let is_bundled = scripts.next().is_some_and(|script| {
        let path = join(folder_of(manifest.name()), &rest[script]);
        skill.document(&path).is_some()
    });
    is_bundled || OWN_SCRIPT.is_match(rest)
}

fn check_submodules(document: &Document, collector: &mut FindingCollector) {
    if let Some(range) = SUBMODULE_BRANCH.find(document.text()) {
        let message = "this submodule follows a branch, so its content can change unseen";
        let threat = Threat::new(Rule::RiskyDependency, Risk::High, message);
        threat.report_at(document, range, collector);
    }
}

/// The offset at which aliases expand past the parser's limit, in the frontmatter of SKILL.md or
/// in a YAML file.
fn find_alias_explosion(skill: &Skill, document: &Document) -> Option<usize> {
    if skill.is_main(document) {
        return skill.frontmatter.flaws.iter().find_map(|flaw| match flaw {
            FrontmatterFlaw::Invalid(error) => alias_limit_offset(error),
            _ => None,
        });
    }
    let text = document.text();
    let is_yaml = document.name().ends_with(".yaml") || document.name().ends_with(".yml");
    if !is_yaml || !ANCHOR_OF_ALIASES.is_match(text) {
        return None;
    }
    let error = yaml::parse(text, 0..text.len()).err()?;
    alias_limit_offset(&error)
}

fn alias_limit_offset(error: &YamlError) -> Option<usize> {
    match error {
        YamlError::TooManyAliases { .. } => Some(error.offset()),
        _ => None,
    }
}
