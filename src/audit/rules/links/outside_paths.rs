//! The rules about paths in SKILL.md that do not start from the skill's folder: those through an
//! install folder, through the plugin's top, and up to a neighbour.

use std::ops::Range;

use super::mentions::is_meant_in_earnest;
use crate::audit::paths::installed::{InstallPath, install_paths};
use crate::audit::paths::relative::{first_part, is_customary_folder, normalize};
use crate::audit::paths::resolver::PathResolution;
use crate::audit::purpose::{describes_bundles, is_about_extending_hosts};
use crate::audit::rules::checker::Checker;
use crate::finding::{Finding, Rule};
use crate::skill::SKILL_FILE;
use crate::text::Pattern;

/// How many paths of each kind are checked.
const MAX_PATHS: usize = 100;

pub fn check(checker: &mut Checker) {
    let body = checker.skill.body();
    if body.contains("/skills/") && !describes_bundles(checker.skill) {
        check_install_paths(checker);
    }
    if body.contains("PLUGIN_ROOT") && !is_about_extending_hosts(checker.skill) {
        check_plugin_paths(checker);
    }
    if body.contains("../") {
        outside_dependency(checker);
    }
}

fn check_install_paths(checker: &mut Checker) {
    let mut seen = Vec::new();
    let mut has_noted_fixed_path = false;
    for path in install_paths(&checker.skill.main).take(MAX_PATHS) {
        if seen.contains(&path.written) {
            continue;
        }
        seen.push(path.written);
        let is_own = checker.entry.names().any(|name| name == path.skill);
        let is_bundled = checker.skill.bundle.get(path.file).is_some();
        if !is_own {
            check_path_of_another(checker, &path, is_bundled);
        } else if checker.resolver.resolve(path.file) == PathResolution::Missing {
            check_missing_own_file(checker, &path);
        } else if is_bundled && !has_noted_fixed_path && !is_installed_at(checker, &path) {
            has_noted_fixed_path = true;
            fixed_install_path(checker, &path);
        }
    }
}

/// `missing-file`, for a path through the skill's own install folder that leads to nothing.
fn check_missing_own_file(checker: &mut Checker, path: &InstallPath) {
    let should_be_bundled = is_shipped_kind(path.file) && path.file.contains('/');
    if should_be_bundled && is_meant_in_earnest(&checker.skill.main, &path.range) {
        let message = format!("{} is not in the skill", path.file);
        let repair = "Add the file, or stop sending the reader to it.";
        missing_file(checker, &path.range, message, repair);
    }
}

/// `missing-file`, for a path through another skill's folder to a file that this skill bundles. If
/// that other skill does not exist, this one has most likely been renamed.
fn check_path_of_another(checker: &mut Checker, path: &InstallPath, is_bundled: bool) {
    if !is_bundled
        || !is_shipped_kind(path.file)
        || checker.resolver.exists_in_sibling(path.skill, "")
    {
        return;
    }
    let message = format!(
        "{} goes through a skill named {}, but the file is this skill's own",
        path.written, path.skill
    );
    missing_file(checker, &path.range, message, &relative_path_repair(path));
}

fn relative_path_repair(path: &InstallPath) -> String {
    format!(
        "Write {}, which is taken from the skill's folder.",
        path.file
    )
}

/// Settings and data beside a skill are often made on first use. Scripts and references are not.
fn is_shipped_kind(file: &str) -> bool {
    static SHIPPED: Pattern = Pattern::new(r"\.(?:md|py|sh|js|mjs|ts|rb|ps1)$");
    let is_in_bundle_folder = is_customary_folder(first_part(file)) || !file.ends_with(".md");
    file != SKILL_FILE && is_in_bundle_folder && SHIPPED.is_match(file)
}

fn is_installed_at(checker: &Checker, path: &InstallPath) -> bool {
    let mut routes = checker.entry.routes.iter();
    routes.any(|route| {
        route
            .path
            .parent()
            .is_some_and(|folder| folder.ends_with(path.folder))
    })
}

/// `fixed-install-path`: the skill reaches its own file through one host's folder.
fn fixed_install_path(checker: &mut Checker, path: &InstallPath) {
    checker.findings.report_at(
        Rule::FixedInstallPath,
        checker.main_source(),
        path.range.clone(),
        format!(
            "this works only if the skill is installed in {}, \
             and breaks in a plugin or another host",
            path.folder
        ),
        relative_path_repair(path),
    );
}

fn check_plugin_paths(checker: &mut Checker) {
    static PLUGIN_PATH: Pattern =
        Pattern::new(r#"\$\{?CLAUDE_PLUGIN_ROOT\}?"?/([\w./-]+\.\w+)(?:[^\w/{<*$-]|$)"#);
    let Some(way_up) = checker.resolver.way_to_plugin() else {
        return;
    };
    let main = &checker.skill.main;
    let mut seen = Vec::new();
    for range in PLUGIN_PATH.groups(main.text()).take(MAX_PATHS) {
        let path = &main.text()[range.clone()];
        if seen.contains(&path) {
            continue;
        }
        seen.push(path);
        if is_shipped_kind(path)
            && !checker
                .resolver
                .exists_from_folder(&format!("{way_up}{path}"))
            && !checker.resolver.exists_above(path)
            && is_meant_in_earnest(main, &range)
        {
            let repair = match checker.skill.bundle.get(path) {
                Some(_) => {
                    "It is in the skill's own folder, so write `${CLAUDE_SKILL_DIR}` before it."
                }
                None => "Add the file, or correct the path.",
            };
            missing_file(
                checker,
                &range,
                format!("{path} is not in the plugin"),
                repair,
            );
        }
    }
}

/// `outside-dependency`: the skill reads a file beside it, which an installer does not bring along.
fn outside_dependency(checker: &mut Checker) {
    static PATH_UP: Pattern = Pattern::new(r#"(?:^|[\s`("'}]/?)((?:\.\./)+[\w./-]+\.\w+)"#);
    let main = &checker.skill.main;
    for range in PATH_UP.groups(main.text()).take(MAX_PATHS) {
        let path = normalize(&main.text()[range.clone()]);
        // Another skill is installed by itself, as its users expect.
        if path.ends_with(SKILL_FILE) || !checker.resolver.exists_from_folder(&path) {
            continue;
        }
        // A plugin is installed whole.
        let way_up = checker.resolver.way_to_plugin();
        if way_up.is_some_and(|way_up| !path.starts_with(&format!("{way_up}../"))) {
            continue;
        }
        let finding = Finding::new(
            Rule::OutsideDependency,
            main.name(),
            format!(
                "{path} is outside the skill, so it is missing wherever only the skill's folder is installed"
            ),
            "Put the file, or a copy of it, in the skill.",
        );
        checker
            .findings
            .report_finding_at(finding.caused_by([path]), &main.source, range);
        return;
    }
}

fn missing_file(checker: &mut Checker, range: &Range<usize>, message: String, repair: &str) {
    let source = checker.main_source();
    checker
        .findings
        .report_at(Rule::MissingFile, source, range.clone(), message, repair);
}
