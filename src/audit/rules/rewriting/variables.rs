//! The rule about variables that look like Claude Code's, and that it leaves as they are. None of
//! them is in the shell's environment either, so a path that starts with one leads nowhere.

use std::ops::Range;

use crate::audit::purpose::is_about_extending_hosts;
use crate::audit::rules::checker::Checker;
use crate::finding::{Fix, Rule};
use crate::markdown::Document;
use crate::text::Pattern;

/// How many uses of variables are looked at.
const MAX_USES: usize = 200;

/// Matches a variable for a folder, with or without braces, where a path goes on from it.
static FOLDER_VARIABLE: Pattern =
    Pattern::new(r#"(\$\{CLAUDE_PLUGIN_ROOT\}|\$CLAUDE_(?:PLUGIN_ROOT|SKILL_DIR))"?/"#);

/// `unreplaced-variable`: at most one finding for each cause.
pub fn check(checker: &mut Checker) {
    let skill = checker.skill;
    let has_variable = skill.body().contains("CLAUDE_") || skill.body().contains("${ARGUMENTS}");
    if !has_variable || is_about_extending_hosts(skill) {
        return;
    }
    let main = &skill.main;
    let found = FOLDER_VARIABLE.groups(main.text()).take(MAX_USES);
    let mut uses: Vec<_> = found.filter(|range| is_for_model(main, range)).collect();

    let of_plugin = |range: &Range<usize>| main.text()[range.clone()].contains("PLUGIN");
    if let Some(first) = uses.iter().find(|range| of_plugin(range))
        && checker.resolver.way_to_plugin().is_none()
    {
        checker.findings.report_at(
            Rule::UnreplacedVariable,
            &main.source,
            first.clone(),
            "this skill is in no plugin, so nothing fills in `CLAUDE_PLUGIN_ROOT`",
            "Write `${CLAUDE_SKILL_DIR}`, or a path from the skill's folder.",
        );
        uses.retain(|range| !of_plugin(range));
    }
    uses.retain(|range| !main.text()[range.clone()].contains('{'));
    without_braces(checker, &uses);
    arguments_in_braces(checker);
}

/// A hook's command does get the variables, as does a script that sets them itself.
fn is_for_model(main: &Document, range: &Range<usize>) -> bool {
    let line = main.source.line_at(range.start);
    let is_settings = main
        .outline()
        .fence_at(line)
        .is_some_and(|fence| fence.info.starts_with("json") || fence.info == "yaml");
    let name = main.text()[range.clone()].trim_matches(['$', '{', '}']);
    let is_set = main.text().contains(&format!("{name}="));
    main.outline().kind(line).is_prose_or_fence() && !is_settings && !is_set
}

fn without_braces(checker: &mut Checker, uses: &[Range<usize>]) {
    let Some(first) = uses.first() else {
        return;
    };
    let source = checker.main_source();
    let braced =
        |range: &Range<usize>| format!("${{{}}}", &source.text[range.start + 1..range.end]);
    let edits = uses.iter().map(|range| (range.clone(), braced(range)));
    let reported = checker.findings.report_at(
        Rule::UnreplacedVariable,
        source,
        first.clone(),
        format!(
            "Claude Code fills in `{}` only if it has braces, and in the shell it is empty",
            &source.text[first.clone()]
        ),
        format!("Write `{}`.", braced(first)),
    );
    reported.with_fix(Some(Fix::edits("Add the braces", source, edits)));
}

fn arguments_in_braces(checker: &mut Checker) {
    const BRACED: &str = "${ARGUMENTS}";
    let skill = checker.skill;
    let Some(offset) = skill.body().find(BRACED) else {
        return;
    };
    if skill.body().contains("ARGUMENTS=") {
        return;
    }
    let start = skill.frontmatter.body_start + offset;
    let range = start..start + BRACED.len();
    let source = checker.main_source();
    let reported = checker.findings.report_at(
        Rule::UnreplacedVariable,
        source,
        range.clone(),
        "Claude Code fills in `$ARGUMENTS` only if it has no braces",
        "Write `$ARGUMENTS`.",
    );
    reported.with_fix(Some(Fix::replace(
        "Remove the braces",
        source,
        range,
        "$ARGUMENTS",
    )));
}
