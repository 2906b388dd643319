//! Acknowledging findings in the browser: whom that holds for, and how it is stored.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::baselines::{DEAD_LINK, install_plugin, plant_namesakes, reported, set_origin};
use crate::home::{Home, assert_has, skill};
use crate::terminal::Terminal;

const STORED: &str = ".local/state/skilltop/acknowledged.json";
/// How the Audit tab shows the dead link once it is acknowledged.
const MARKED: &str = "SKILL.md:7  acknowledged";

/// Opens the Audit tab of the first skill that these arguments list.
fn open_finding(home: &Home, arguments: &[&str]) -> Terminal {
    let terminal = home.open(arguments, 130, 36);
    terminal.see("● watching").press("2").see("dead-link");
    terminal
}

fn acknowledge(home: &Home, arguments: &[&str]) {
    open_finding(home, arguments).press("a").see(MARKED);
}

fn take_back(home: &Home, folder: &str) {
    let terminal = open_finding(home, &[folder]);
    terminal.see(MARKED).press("a").lose(MARKED);
    terminal.see("▌✗ build");
}

#[test]
fn an_acknowledgement_holds_for_one_skill_only() {
    let home = Home::new("");
    plant_namesakes(&home, "project");
    plant_namesakes(&home, "other");
    acknowledge(&home, &["./one"]);
    assert_eq!(
        reported(&home, "", "./project ./other"),
        ["other/one/build", "other/two/build", "project/two/build"]
    );
    assert!(reported(&home, "project/one/build", ".").is_empty());
}

#[test]
fn it_holds_in_every_checkout_of_its_repository_and_in_no_other() {
    let home = Home::new("");
    for top in ["project", "clone", "worktree", "stranger"] {
        plant_namesakes(&home, top);
    }
    set_origin(&home, "project", "https://ann:secret@example.com/ann/tea");
    set_origin(&home, "clone", "git@example.com:ann/tea.git");
    set_origin(&home, "stranger", "https://example.com/bob/tea");
    home.plant("==> worktree/.git <==\ngitdir: ../project/.git/worktrees/w");
    home.plant("==> project/.git/worktrees/w/commondir <==\n../..");
    acknowledge(&home, &["./one"]);
    assert!(!home.read(STORED).contains("secret"));
    for top in ["project", "clone", "worktree"] {
        assert_eq!(reported(&home, top, "."), [format!("{top}/two/build")]);
    }
    assert_eq!(reported(&home, "stranger", ".").len(), 2);

    home.shell("rm -r project/.git");
    assert_eq!(reported(&home, "project", "."), ["project/two/build"]);
    home.shell("cp -r stranger/.git project");
    assert_eq!(reported(&home, "project", ".").len(), 2);

    take_back(&home, "../clone/one");
    assert!(!home.read(STORED).contains("dead-link"));
}

#[test]
fn a_repository_without_an_origin_is_known_in_its_clones() {
    let home = Home::new("==> project/.git/ <==\n==> stranger/.git/ <==");
    for top in ["project", "clone", "stranger"] {
        plant_namesakes(&home, top);
    }
    set_origin(&home, "clone", home.path("project").to_str().unwrap());
    acknowledge(&home, &["./one"]);
    assert_eq!(reported(&home, "clone", "."), ["clone/two/build"]);
    assert_eq!(reported(&home, "stranger", ".").len(), 2);
}

#[test]
fn it_holds_for_one_key_and_not_for_another_that_is_masked_alike() {
    let [first, second] = ["Q7z", "K4w"].map(|part| format!("ghp_{}", part.repeat(12)));
    let home = Home::new(&skill("project/build", &first));
    let terminal = home.open(&["."], 130, 36);
    terminal.see("● watching").press("2").see("secret");
    terminal.press("a").see(MARKED);
    home.plant(&skill("project/build", &format!("{second}\n{first}")));
    let mut acknowledged = Vec::new();
    let audit = home.json(&["audit", "."]);
    for finding in audit["skills"][0]["findings"].as_array().unwrap() {
        if finding["acknowledged"] == true {
            acknowledged.push(finding["line"].clone());
        }
    }
    assert_eq!(acknowledged, [8]);
}

#[test]
fn it_follows_a_plugin_to_its_next_version() {
    let home = Home::new("");
    install_plugin(&home, "tea", "1.0", "skills/build/");
    acknowledge(&home, &[]);
    install_plugin(&home, "tea", "2.0", "skills/build/");
    home.plant(&skill(".claude/skills/build", DEAD_LINK));
    assert_eq!(
        reported(&home, "project", "--all"),
        [".claude/skills/build"]
    );
}

/// The file was written by release 0.1.0, when `a` was pressed in `one/build`.
#[test]
fn a_version_1_entry_outlives_a_rewrite_and_is_taken_back_skill_by_skill() {
    let released = include_str!("stored/acknowledged-1.json");
    let home = Home::new(&format!("==> {STORED} <==\n{released}"));
    plant_namesakes(&home, "project");
    home.plant(&skill("project/kettle", DEAD_LINK));
    assert_eq!(reported(&home, "project", "."), ["project/kettle"]);

    acknowledge(&home, &["./kettle"]);
    assert!(reported(&home, "project", ".").is_empty());
    take_back(&home, "./two");
    assert_eq!(reported(&home, "project", "."), ["project/two/build"]);
    acknowledge(&home, &["./two"]);
    assert!(reported(&home, "project", ".").is_empty());
}

#[test]
fn windows_that_acknowledge_at_once_lose_nothing() {
    let home = Home::new("");
    let folders: Vec<String> = (0..8).map(|number| format!("./s{number}")).collect();
    let mut windows = Vec::new();
    for folder in &folders {
        home.plant(&skill(&format!("project/{}", &folder[2..]), DEAD_LINK));
        windows.push(open_finding(&home, &[folder]));
    }
    // A file that takes a while to read makes the windows' turns overlap.
    let padding = " ".repeat(4_000_000);
    home.plant(&format!(
        "==> {STORED} <==\n{{\"version\": 1, \"findings\": []{padding}}}"
    ));
    for window in &windows {
        window.press("a");
    }
    for window in &windows {
        window.see(MARKED);
    }
    assert_eq!(reported(&home, "project", "."), Vec::<String>::new());
}

#[test]
fn a_finding_that_two_windows_acknowledged_is_taken_back_by_one_key() {
    let home = Home::new(&skill("project/build", DEAD_LINK));
    let late_window = open_finding(&home, &["."]);
    acknowledge(&home, &["."]);
    late_window.press("a").see(MARKED);
    late_window.press("a").see("Counting again").press("q");
    let mut late_window = late_window;
    late_window.child.wait().unwrap();
    assert_eq!(reported(&home, "project", "."), ["project/build"]);
}

#[test]
fn the_file_is_written_through_a_link_and_keeps_its_mode() {
    let home = Home::new("==> .local/state/skilltop/ <==");
    plant_namesakes(&home, "project");
    home.shell(&format!("ln -s ~/dotfiles/seen.json {STORED}"));
    let mode = || {
        let metadata = fs::metadata(home.path("dotfiles/seen.json")).unwrap();
        metadata.permissions().mode() & 0o777
    };
    acknowledge(&home, &["./one"]);
    assert_eq!(mode(), 0o600);

    home.shell("chmod 640 dotfiles/seen.json");
    acknowledge(&home, &["./two"]);
    assert_eq!(mode(), 0o640);
    assert_has(home.read("dotfiles/seen.json"), "~/project/two/build");
}
