//! Input that is too large, too deep, or not a file at all.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Output, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, io, thread};

use crate::home::{Home, KETTLE, PROGRAM, assert_has, skill};

const MEMORY_CAP_KIB: usize = 512 * 1024;
/// The id of the user `nobody`.
const UNPRIVILEGED_USER: u32 = 65534;

/// The text of a full audit, which must end with exit code 0 or 1. Its memory is capped where the
/// system allows that.
fn audit_with_capped_memory(home: &Home) -> String {
    home.shell(&format!(
        "ulimit -d {MEMORY_CAP_KIB} || true
         '{PROGRAM}' --home . audit --all || test $? = 1"
    ))
}

/// Checks that the audit of `layout` names a limit, and that the skill kettle keeps its row.
#[track_caller]
fn assert_limit_is_named(layout: &str, limit: &str) {
    let home = Home::new(layout);
    assert_has(audit_with_capped_memory(&home), limit);
    assert!(home.names(&["list"]).contains(&"kettle".to_owned()));
}

fn kettle(body: &str) -> String {
    skill(".claude/skills/kettle", body)
}

fn kettle_with_frontmatter(yaml: &str) -> String {
    format!("==> {KETTLE} <==\n---\nname: kettle\ndescription: d\n{yaml}\n---")
}

#[test]
fn a_huge_skill_file_meets_a_limit() {
    assert_limit_is_named(&kettle("⟨0123456789 × 220000⟩"), "limit of 2 MiB");
}

#[test]
fn huge_frontmatter_meets_a_limit() {
    let layout = kettle_with_frontmatter("license: ⟨x × 70000⟩");
    assert_limit_is_named(&layout, "limit of 64 KiB");
}

#[test]
fn deeply_nested_frontmatter_meets_a_limit() {
    let layout = kettle_with_frontmatter("a: ⟨[ × 20000⟩");
    assert_limit_is_named(&layout, "limit of 32 levels");
}

#[test]
fn aliases_that_multiply_meet_a_limit() {
    let yaml = "a: &a [⟨x, × 50⟩]\nb: &b [⟨*a, × 50⟩]\nc: [⟨*b, × 50⟩]";
    assert_limit_is_named(&kettle_with_frontmatter(yaml), "limit of 1,000 nodes");
}

#[test]
fn thousands_of_bundled_files_meet_a_limit() {
    let mut layout = kettle("");
    for number in 0..5100 {
        layout += &format!("==> .claude/skills/kettle/f/{number} <==\n");
    }
    assert_limit_is_named(&layout, "more than 5,000 files");
}

#[test]
fn a_deeply_buried_skill_meets_a_limit() {
    let buried = skill(&format!(".claude/skills/{}deep", "a/".repeat(13)), "");
    assert_limit_is_named(&(kettle("") + &buried), "more than 12 levels below");
}

#[test]
fn a_huge_settings_file_meets_a_limit() {
    const GIB: u64 = 1024 * 1024 * 1024;
    let home = Home::with_body("");
    let settings = fs::File::create(home.path(".claude.json")).unwrap();
    settings.set_len(GIB).unwrap();

    assert_has(&home.json(&["list"])["problems"], "limit of 64 MiB");
}

#[test]
fn below_the_limits_large_input_is_audited_to_its_end() {
    for bulk in [
        "⟨word  × 200000⟩",
        "⟨[a](a.md)  × 20000⟩",
        "⟨## Step 1: x\\n × 10000⟩",
        "⟨> × 50000⟩ a",
        "⟨-  × 50000⟩a",
        "⟨[ × 50000⟩",
        "⟨`a`` × 30000⟩",
    ] {
        let body = format!("{bulk}\n\nThe [end](end.png) is ![here](last.png).");
        let audit = audit_with_capped_memory(&Home::with_body(&body));
        assert_has(audit, "last.png does not exist");
    }
}

#[test]
fn thousands_of_missing_paths_stay_under_the_memory_cap() {
    let mut body = String::new();
    for number in 0..20_000 {
        body += &format!("See references/part{number}.md and ");
    }
    let audit = audit_with_capped_memory(&Home::with_body(&body));
    assert_has(audit, "references/part0.md is not in the skill");
}

#[test]
fn pipes_and_link_loops_cost_only_their_own_row() {
    let home = Home::with_body("");
    home.shell(
        "cd .claude/skills
         mkdir pipe
         mkfifo pipe/SKILL.md kettle/pipe ../settings.json
         ln -s b a
         ln -s a b
         ln -s .. up",
    );

    assert_eq!(home.names(&["list"]), ["a", "b", "kettle", "pipe", "up"]);
    let defects = home.defects();
    let count = |rule: &str| defects.iter().filter(|defect| *defect == rule).count();
    assert_eq!(count("symlink-loop"), 3);
    assert_eq!(count("file-unreadable"), 2);
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "its file system refuses such a name")]
fn a_folder_whose_name_is_not_utf8_is_a_row() {
    let home = Home::with_body("");
    let name = OsStr::from_bytes(b"caf\xe9");
    let folder = home.path(".claude/skills").join(name);
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("SKILL.md"), "---\ndescription: d\n---\n").unwrap();

    assert_eq!(home.names(&["list"]), ["caf\u{fffd}", "kettle"]);
    assert!(!home.defects().contains(&"file-unreadable".to_owned()));
}

#[test]
fn an_unreadable_folder_is_a_row() {
    let home = Home::new(&(kettle("") + &skill(".claude/skills/shut", "")));
    // Another user may be unable to reach the program where it was built.
    home.shell(&format!(
        "cp '{PROGRAM}' skilltop
         chmod -R a+rX .
         chmod 0 .claude/skills/shut"
    ));
    let mut command = Command::new(home.path("skilltop"));
    command
        .args(["--home", ".", "audit", "--all"])
        .current_dir(&home.root)
        .env_clear();
    // Root can read anything.
    if rustix::process::getuid().is_root() {
        command.uid(UNPRIVILEGED_USER);
    }
    let output = command.output().unwrap();
    home.shell("chmod 755 .claude/skills/shut");

    let audit = String::from_utf8_lossy(&output.stdout);
    assert_has(&audit, "error[file-unreadable]: the folder cannot be read");
    assert_has(&audit, "2 skills");
    assert_eq!(output.status.code(), Some(1));
}

/// A home with thousands of folders behind a link, and thousands more in a skill's `node_modules`.
fn home_with_huge_trees() -> Home {
    let mut layout = kettle("");
    for number in 0..2500 {
        layout += &format!("==> huge/{number}/ <==\n");
        layout += &format!("==> .claude/skills/kettle/node_modules/{number}/a.js <==\nsudo x\n");
    }
    layout += "==> .codex/skills/out -> ../../huge <==";
    Home::new(&layout)
}

#[test]
fn huge_trees_are_not_walked() {
    let home = home_with_huge_trees();

    assert_has(audit_with_capped_memory(&home), "more than 2,000 folders");
    let audit = home.json(&["audit", "kettle"]);
    assert_eq!(audit["skills"][0]["files"].as_array().unwrap().len(), 1);
}

#[test]
fn huge_trees_are_not_watched() {
    let home = home_with_huge_trees();
    let terminal = home.browse();

    // Only Linux shows the watches of another process. Elsewhere it must be enough that it starts.
    if cfg!(target_os = "linux") {
        let process = terminal.child.process_id().unwrap();
        let count = format!("cat /proc/{process}/fdinfo/* 2>/dev/null | grep -c '^inotify'");
        let watches: usize = home.shell(&count).trim().parse().unwrap();
        assert!((1..30).contains(&watches), "{watches} watches");
    }
}

/// Makes and removes a skill over and over, until told to stop.
fn churn(home: &Home, is_done: &AtomicBool) {
    let layout = skill(".claude/skills/brief", "") + "==> .claude/skills/brief/a/b.md <==\nText.";
    while !is_done.load(Ordering::Relaxed) {
        home.plant(&layout);
        fs::remove_dir_all(home.path(".claude/skills/brief")).unwrap();
    }
}

#[test]
fn files_may_vanish_during_a_scan() {
    let home = Home::with_body("");
    let is_done = AtomicBool::new(false);
    // Nothing is checked inside the scope, where a panic would leave the other thread running.
    let mut outputs: Vec<io::Result<Output>> = Vec::new();
    thread::scope(|scope| {
        scope.spawn(|| churn(&home, &is_done));
        for _ in 0..15 {
            outputs.push(home.command(&["audit", "--all"]).output());
        }
        is_done.store(true, Ordering::Relaxed);
    });

    for output in outputs {
        let output = output.unwrap();
        // A process that a signal has killed has no code.
        assert!(
            matches!(output.status.code(), Some(0 | 1)),
            "{}",
            output.status
        );
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_code() {
    let home = Home::with_body("[a](a.md)");
    let cases: [(&[&str], i32); 4] = [
        (&["audit", "--all"], 1),
        (&["list", "--json"], 0),
        (&["rules"], 0),
        (&["completions", "zsh"], 0),
    ];
    for (arguments, code) in cases {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let mut command = home.command(arguments);
        let output = command
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();

        assert_eq!(output.status.code(), Some(code), "{arguments:?}");
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{arguments:?}");
    }
}
