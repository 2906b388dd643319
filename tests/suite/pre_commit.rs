//! The hook that this repository defines for pre-commit.

use crate::home::{Home, Ran, assert_has, skill};

/// Runs the hook's `entry` as pre-commit does, with the user's `args` after it.
fn run_hook(home: &Home, args: &[&str]) -> Ran {
    let hooks = include_str!("../../.pre-commit-hooks.yaml");
    let mut lines = hooks.lines();
    let entry = lines.find_map(|line| line.strip_prefix("  entry: skilltop "));
    let mut arguments: Vec<&str> = entry.unwrap().split(' ').collect();
    arguments.extend(args);
    home.run(&arguments)
}

fn repository_without_skills() -> Home {
    Home::new("==> project/.git/ <==\n==> project/README.md <==\nHello.")
}

#[test]
fn the_hook_passes_in_a_repository_without_skills() {
    let home = repository_without_skills();
    for args in [
        &["--strict"][..],
        &["--json"],
        &["--format", "sarif"],
        &["--format", "github"],
        &["--report", "library"],
        &["--report", "template"],
        &["--report", "craft"],
    ] {
        let ran = run_hook(&home, args);
        assert_eq!(ran.code, 0, "{args:?}: {}", ran.err);
        assert_has(ran.err, "there is no SKILL.md at or below .");
    }
    let audit = home.json(&["audit", ".", "--allow-empty"]);
    assert_eq!(audit["summary"]["skills"], 0);
}

#[test]
fn dead_links_and_deep_folders_alone_do_not_fail_the_hook() {
    let home = repository_without_skills();
    home.shell(
        "cd project; ln -s build/gone result; mkdir -p a/b/c/d/e/f/g/h/i/j/k/l/m; ln -s .. a/b/up",
    );
    let ran = run_hook(&home, &["--strict"]);
    assert_eq!(ran.code, 0, "{}", ran.out);
    assert_has(ran.err, "not searched for skills");
}

#[test]
fn the_hook_fails_on_a_flawed_skill_and_on_what_was_meant_as_one() {
    for flaw in [
        skill("project/kettle", "See [it](references/gone.md)."),
        "==> project/skills/kettle -> gone <==".to_owned(),
        "==> project/kettle/SKILL.md -> gone <==".to_owned(),
    ] {
        let home = repository_without_skills();
        home.plant(&flaw);
        assert_eq!(run_hook(&home, &[]).code, 1, "{flaw}");
    }
}

#[test]
fn a_mistyped_target_still_cannot_run() {
    let home = repository_without_skills();
    for (typo, complaint) in [("skils", "skils"), ("./skils", "./skils: ")] {
        let ran = run_hook(&home, &[typo]);
        assert_eq!(ran.code, 2);
        assert_has(ran.err, complaint);
    }
    assert_eq!(home.run(&["audit", "."]).code, 2);
}
