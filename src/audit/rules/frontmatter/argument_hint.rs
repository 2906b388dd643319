//! Rules about `argument-hint`, whose customary brackets mean something else to YAML.

use std::ops::Range;

use super::quoting::quote_value;
use super::unquoted;
use crate::audit::purpose::is_about_extending_hosts;
use crate::audit::rules::checker::Checker;
use crate::audit::rules::rewriting::first_meant_argument;
use crate::finding::{Fix, Rule};
use crate::skill::yaml::{YamlNode, YamlValue};
use crate::skill::{FrontmatterFlaw, Skill};
use crate::text::Pattern;

const HINT_KEY: &str = "argument-hint";

pub fn check(checker: &mut Checker) {
    let frontmatter = checker.frontmatter();
    for flaw in &frontmatter.flaws {
        if let FrontmatterFlaw::Unquoted { key, value } = flaw
            && key == HINT_KEY
        {
            let repair = unquoted::repair(checker.main_source(), frontmatter, key, value);
            unquoted_hint(checker, value, repair.fix);
        }
    }
    let Some(hint) = frontmatter.field(HINT_KEY) else {
        argument_hint_missing(checker);
        return;
    };
    if !frontmatter.flow_ranges().contains(&hint.node.range) {
        return;
    }
    if is_list_of_text(&hint.node) {
        hint_read_as_list(checker, &hint.node.range);
    } else {
        let fix = quote_value(checker.main_source(), &hint.node.range);
        unquoted_hint(checker, &hint.node.range, Some(fix));
    }
}

fn is_list_of_text(node: &YamlNode) -> bool {
    match &node.value {
        YamlValue::List(items) => items.iter().all(|item| item.text().is_some()),
        _ => false,
    }
}

/// `unquoted-hint`: a hint such as `[a] [b]` or `[a: b]` is invalid YAML, or a map.
fn unquoted_hint(checker: &mut Checker, hint: &Range<usize>, fix: Option<Fix>) {
    let source = checker.main_source();
    let reported = checker.findings.report_at(
        Rule::UnquotedHint,
        source,
        hint.clone(),
        "YAML does not read this hint as text: \
         strict loaders see a map, or reject the whole frontmatter",
        "Put the hint in quotes.",
    );
    reported.with_fix(fix);
}

/// `flow-style`, for a hint such as `[file]`.
fn hint_read_as_list(checker: &mut Checker, hint: &Range<usize>) {
    let source = checker.main_source();
    let reported = checker.findings.report_at(
        Rule::FlowStyle,
        source,
        hint.clone(),
        "YAML reads this hint as a list; Claude Code turns it back into text, other tools may not",
        "Put the hint in quotes.",
    );
    reported.with_fix(Some(quote_value(source, hint)));
}

/// `argument-hint-missing`: the body takes arguments, and the user is not told which.
fn argument_hint_missing(checker: &mut Checker) {
    let skill = checker.skill;
    if !skill.frontmatter.is_complete() || !skill.body().contains('$') {
        return;
    }
    let Some(range) = use_of_all_arguments(skill).or_else(|| first_meant_argument(skill)) else {
        return;
    };
    if is_about_extending_hosts(skill) {
        return;
    }
    let variable = &skill.main.text()[range.clone()];
    checker.findings.report_at(
        Rule::ArgumentHintMissing,
        checker.main_source(),
        range,
        format!("the body reads `{variable}`, but no `argument-hint` tells the user what to pass"),
        "Add, for example, `argument-hint: \"[file]\"`.",
    );
}

/// The first `$ARGUMENTS` anywhere in the body.
fn use_of_all_arguments(skill: &Skill) -> Option<Range<usize>> {
    static ARGUMENTS: Pattern = Pattern::new(r"\$\{?ARGUMENTS");
    let found = ARGUMENTS.find(skill.body())?;
    let body_start = skill.frontmatter.body_start;
    Some(body_start + found.start..body_start + found.end)
}
