//! What the store holds, and how it stands up to trouble.

use std::process::Stdio;

use super::fixture::{NONE, STORE, pending, recorded};
use crate::home::{Home, KETTLE, assert_has, each, skill, skill_text};

fn version_numbers(home: &Home) -> Vec<String> {
    each(
        &home.json(&["changes", "kettle"])["histories"][0]["versions"],
        "number",
    )
}

#[test]
fn only_changes_and_the_browser_write_and_a_setting_stops_both() {
    let home = Home::with_body("Boil.");
    for arguments in [
        &["list", "--filter", "is:changed"][..],
        &["show", "kettle"],
        &["audit", "--all"],
        &["vet", "kettle"],
        &["changes", "--demo"],
    ] {
        home.run(arguments);
    }
    home.open(&["../.claude/skills"], 130, 36)
        .see("● watching")
        .press("H")
        .see("only of the installed skills");
    home.plant("==> .config/skilltop/config.toml <==\n[history]\nenabled = false");
    assert_has(home.run(&["changes"]).out, "turned off");
    home.browse().press("H").see("turned off");
    assert!(!home.path(STORE).exists());
}

#[test]
fn it_is_private_keeps_equal_content_once_and_keeps_no_credentials() {
    let key = format!("ghp_{}", "a1B2c3D4e5".repeat(4));
    let home = Home::new(
        &[
            skill(".claude/skills/kettle", "Boil."),
            skill(".claude/skills/pot", "Boil."),
        ]
        .concat(),
    );
    home.plant("==> .claude/skills/kettle/a.md <==\nshared words\n==> .claude/skills/pot/b.md <==\nshared words");
    home.write(".claude/skills/kettle/.env", "PASS=hunter2");
    home.write(".claude/skills/kettle/a.bin", "hunter2\0");
    home.write(".claude/skills/kettle/big.txt", "hunter2\n".repeat(300_000));
    home.run(&["changes"]);
    assert_eq!(
        home.shell(&format!(
            "grep -rl -e hunter2 -e 'shared words' {STORE} | wc -l"
        ))
        .trim(),
        "1"
    );
    assert_eq!(
        home.shell(&format!("find {STORE} -perm -004 -o -perm -040")),
        ""
    );

    home.write(".claude/skills/kettle/.env", "PASS=hunter3");
    home.write(KETTLE, skill_text("kettle", &key));
    let out = home.run(&["changes", "kettle"]).out;
    assert_has(&out, "only a hash is kept of a file of credentials");
    assert_has(&out, "+ghp_****");
    assert!(!out.contains("hunter") && !out.contains(&key));
}

#[test]
fn the_cap_drops_old_accepted_versions_first() {
    let home = Home::with_body("Boil.");
    home.plant("==> .config/skilltop/config.toml <==\n[history]\nmax_mib = 1");
    for round in 0..8 {
        home.write(
            ".claude/skills/kettle/a.txt",
            format!("round {round}\n").repeat(30_000),
        );
        let arguments = if round < 6 {
            &["changes", "--accept"][..]
        } else {
            &["changes"]
        };
        assert_eq!(home.run(arguments).err, "");
    }
    assert!(version_numbers(&home).ends_with(&["6".to_owned(), "7".to_owned(), "8".to_owned()]));
    let bytes: usize = home
        .shell(&format!("find {STORE} -type f -exec cat {{}} + | wc -c"))
        .trim()
        .parse()
        .unwrap();
    assert!(bytes <= 1 << 20, "{bytes}");
}

#[test]
fn a_damaged_version_loses_only_itself() {
    let home = recorded("One.");
    for body in ["Two.", "Three."] {
        home.write(KETTLE, skill_text("kettle", body));
        home.run(&["changes"]);
    }
    home.shell(&format!(
        "for file in {STORE}/versions/*/*.2.json; do echo junk > $file; done"
    ));
    assert_has(
        home.run(&["changes"]).err,
        "one version of kettle in the history is damaged",
    );
    assert_eq!(version_numbers(&home), ["1", "3"]);
    assert_eq!(home.run(&["changes"]).err, "");

    home.shell(&format!("echo junk > $(grep -rl One. {STORE}/contents)"));
    assert_has(home.run(&["changes"]).err, "its text is not in the history");
}

#[test]
fn a_damaged_index_loses_nothing_and_a_deleted_store_starts_over() {
    let home = recorded("One.");
    home.write(KETTLE, skill_text("kettle", "Two."));
    home.write(&format!("{STORE}/index.json"), "{");
    assert_has(home.run(&["changes"]).err, "index is damaged");
    assert_eq!(pending(&home), ["kettle changed"]);
    home.shell(&format!("rm -r {STORE}"));
    assert_eq!(pending(&home), NONE);
}

#[test]
fn a_store_from_a_newer_release_is_left_alone() {
    let home = recorded("One.");
    let index = format!("{STORE}/index.json");
    home.write(&index, r#"{"version": 2}"#);
    assert_has(home.run(&["changes"]).err, "newer skilltop");
    assert_eq!(home.read(&index), r#"{"version": 2}"#);
}

#[test]
fn a_disk_that_takes_nothing_more_is_reported_and_loses_no_earlier_version() {
    let home = recorded("One.");
    home.write(KETTLE, skill_text("kettle", "Two."));
    let program = crate::home::PROGRAM;
    let out = home.shell(&format!(
        "cd project; trap '' XFSZ; ulimit -f 0; {program} changes 2>&1"
    ));
    assert_has(&out, "the history cannot be written");
    assert_has(&out, "These have changed: kettle");
    assert_eq!(version_numbers(&home), ["1", "2"]);
}

#[test]
fn browsing_works_where_no_store_can_be_made() {
    let home = Home::with_body("Boil.");
    home.plant(&format!("==> {STORE} <==\nin the way"));
    home.browse()
        .see("the history cannot be written")
        .see("Boils kettle");
}

#[test]
fn processes_that_run_together_or_are_killed_record_each_version_once() {
    let home = recorded("One.");
    let many: String = (0..150)
        .map(|n| skill(&format!(".claude/skills/s{n}"), "New."))
        .collect();
    home.plant(&many);
    home.write(KETTLE, skill_text("kettle", "Two."));
    let start = || {
        home.command(&["changes"])
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    let mut killed = start();
    let count_versions = || {
        home.shell(&format!("find {STORE}/versions -type f | wc -l"))
            .trim()
            .to_owned()
    };
    while count_versions() == "1" {}
    killed.kill().unwrap();
    killed.wait().unwrap();
    for mut child in [start(), start(), start()] {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(count_versions(), "152");
    assert_eq!(pending(&home).len(), 151);
}
