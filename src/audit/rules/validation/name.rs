//! Rules about the skill's `name`, which has to be well formed and the same as its folder's.

use unicode_normalization::UnicodeNormalization;

use super::messages::with_host_reactions;
use super::required_key::MissingKey;
use crate::audit::rules::checker::Checker;
use crate::audit::rules::frontmatter::unquoted::joined_key;
use crate::catalog::Scope;
use crate::finding::{Finding, Fix, Rule, Severity};
use crate::hosts::host_reactions;
use crate::skill::Defect;
use crate::skill::spec::{self, NameFault};
use crate::skill::yaml::{YamlField, YamlValue};
use crate::text::{self, Pattern};

/// How many characters of a name a message shows.
const MAX_SHOWN_NAME_LENGTH: usize = 80;

const FIX_TITLE: &str = "Name it after its folder";

pub fn check(checker: &mut Checker) {
    name_missing(checker);

    let frontmatter = checker.frontmatter();
    let (Some(field), Some(written)) = (frontmatter.field("name"), frontmatter.text("name")) else {
        return;
    };
    // The reference validator normalises a name in this way before it judges it.
    let name: String = written.nfkc().collect();
    match spec::check_name(&name) {
        Err(fault) => name_invalid(checker, field, &name, fault),
        Ok(()) => name_mismatch(checker, field, &name),
    }
}

/// `name-missing`: the key is absent, misspelt or empty.
fn name_missing(checker: &mut Checker) {
    let Some(missing) = MissingKey::find(checker.skill, "name") else {
        return;
    };
    let fix = missing.rename.or_else(|| add_name(checker));
    let reported = checker.findings.report_at(
        Rule::NameMissing,
        checker.main_source(),
        missing.range,
        with_host_reactions(&missing.message, Defect::NoName),
        format!("Add `name: {}`.", checker.folder_name()),
    );
    reported.with_fix(fix);
}

/// `name-invalid`: the name breaks one of the specification's rules.
fn name_invalid(checker: &mut Checker, field: &YamlField, name: &str, fault: NameFault) {
    let shown = text::masked_start(name, MAX_SHOWN_NAME_LENGTH);
    let reactions = match fault {
        NameFault::TooLong { .. } => host_reactions(Defect::LongName),
        _ => "Claude Code, Codex and Gemini CLI load it all the same".to_owned(),
    };
    let repair = match name_from_folder(checker) {
        Some(folder) => format!("Use `name: {folder}`."),
        None => "Rename the skill and its folder in lower case with hyphens.".to_owned(),
    };
    let fix = replace_name(checker, field);
    let reported = checker.findings.report_at(
        Rule::NameInvalid,
        checker.main_source(),
        field.node.range.clone(),
        format!("the name `{shown}` {fault}. {reactions}"),
        repair,
    );
    reported.with_fix(fix);
}

/// `name-mismatch`: none of the folders that lead to the skill has its name.
fn name_mismatch(checker: &mut Checker, field: &YamlField, name: &str) {
    let folder = checker.folder_name();
    if checker.entry.has_folder_named(name) || folder.nfkc().eq(name.chars()) {
        return;
    }
    let shown = text::masked_start(name, MAX_SHOWN_NAME_LENGTH);
    let message = format!("the name `{shown}` differs from the folder `{folder}`");
    let fix = replace_name(checker, field);
    let source = checker.main_source();
    let mut finding = Finding::new(
        Rule::NameMismatch,
        &source.name,
        with_host_reactions(&message, Defect::NameMismatch),
        format!("Use `name: {folder}`, or rename the folder."),
    );
    // Whoever clones a repository picks its folder's name, and an installer picks it anew.
    if checker.entry.scope == Scope::Path && checker.entry.folder().join(".git").exists() {
        finding.severity = Severity::Note;
    }
    checker
        .findings
        .report_finding_at(finding, source, field.node.range.clone())
        .with_fix(fix);
}

/// The folder's name, if it would be a valid name for the skill.
fn name_from_folder(checker: &Checker) -> Option<String> {
    let folder = checker.folder_name();
    spec::check_name(&folder).is_ok().then_some(folder)
}

/// The folder's name as the value of `name`, in quotes if YAML could take it for something else.
pub(super) fn name_as_yaml(checker: &Checker) -> Option<String> {
    static NOT_TEXT: Pattern = Pattern::new(r"^(?:\d|(?:true|false|null|yes|no|on|off)$)");
    let name = name_from_folder(checker)?;
    if NOT_TEXT.is_match(&name) {
        return Some(format!("\"{name}\""));
    }
    Some(name)
}

/// The fix that fills in an empty `name`, or else adds one in the style of the first key.
fn add_name(checker: &Checker) -> Option<Fix> {
    let name = name_as_yaml(checker)?;
    let source = checker.main_source();
    let frontmatter = checker.frontmatter();
    let insert = |offset, text| Some(Fix::replace(FIX_TITLE, source, offset..offset, text));

    if let Some(field) = frontmatter.field("name") {
        if field.node.value != YamlValue::Plain(String::new()) {
            return replace_name(checker, field);
        }
        let colon = field.key_range.end + source.text[field.key_range.end..].find(':')?;
        return insert(colon + 1, format!(" {name}"));
    }
    let Some(first) = frontmatter.fields().first() else {
        return insert(frontmatter.range.start, format!("name: {name}\n"));
    };
    let key_start = first.key_range.start;
    let mut flow = frontmatter.flow_ranges().iter();
    if flow.any(|range| range.contains(&key_start)) {
        return insert(key_start, format!("name: {name}, "));
    }
    // The name goes at the very top, so that a comment above the first key stays with that key.
    let indent = &source.text[source.line_around(key_start).start..key_start];
    insert(frontmatter.range.start, format!("{indent}name: {name}\n"))
}

/// The fix that replaces the name. It is offered only for a value on the same line as its key, and
/// with no comment or other key in it, as a value that lacks quotes can have.
fn replace_name(checker: &Checker, field: &YamlField) -> Option<Fix> {
    let name = name_as_yaml(checker)?;
    let source = checker.main_source();
    let value = field.node.range.clone();
    let written = source.text.get(field.key_range.end..value.end)?;
    if written.contains('\n') || written.contains(" #") || joined_key(written).is_some() {
        return None;
    }
    Some(Fix::replace(FIX_TITLE, source, value, name))
}
