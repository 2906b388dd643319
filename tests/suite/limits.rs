//! Input that is too large, too deep or not a file at all.

use std::os::unix::ffi::OsStrExt;
use std::process::Stdio;

use crate::home::{Home, KETTLE, PROGRAM, assert_has, skill};

/// The audit's text, under a cap of 512 MiB where the system has one.
fn capped(home: &Home) -> String {
    home.shell(&format!(
        "ulimit -d 524288 || true; '{PROGRAM}' --home . audit --all || test $? = 1"
    ))
}

#[test]
fn past_each_limit_there_is_a_finding_that_names_it() {
    let with_yaml =
        |yaml: &str| format!("==> {KETTLE} <==\n---\nname: kettle\ndescription: d\n{yaml}\n---");
    let many: String = (0..5100)
        .map(|number| format!("==> .claude/skills/kettle/f/{number} <==\n"))
        .collect();
    for (layout, expected) in [
        (
            skill(".claude/skills/kettle", "⟨0123456789 × 220000⟩"),
            "limit of 2 MiB",
        ),
        (with_yaml("license: ⟨x × 70000⟩"), "limit of 64 KiB"),
        (with_yaml("a: ⟨[ × 20000⟩"), "limit of 32 levels"),
        (
            with_yaml("a: &a [⟨x, × 50⟩]\nb: &b [⟨*a, × 50⟩]\nc: [⟨*b, × 50⟩]"),
            "limit of 1,000 nodes",
        ),
        (
            skill(".claude/skills/kettle", "") + &many,
            "more than 5,000 files",
        ),
        (
            skill(".claude/skills/kettle", "")
                + &skill(&format!(".claude/skills/{}deep", "a/".repeat(13)), ""),
            "more than 12 levels below",
        ),
    ] {
        let home = Home::new(&layout);
        assert_has(capped(&home), expected);
        assert!(
            home.names(&["list"]).contains(&"kettle".to_owned()),
            "{expected}"
        );
    }
    let home = Home::with_body("");
    std::fs::File::create(home.path(".claude.json"))
        .unwrap()
        .set_len(1 << 30)
        .unwrap();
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
        let home = Home::with_body(&format!(
            "{bulk}\n\nThe [end](end.png) is ![here](last.png)."
        ));
        assert_has(capped(&home), "last.png does not exist");
    }
}

#[test]
fn thousands_of_missing_paths_stay_under_the_memory_cap() {
    let paths: String = (0..20_000)
        .map(|number| format!("See references/part{number}.md and "))
        .collect();
    assert_has(
        capped(&Home::with_body(&paths)),
        "references/part0.md is not in the skill",
    );
}

#[test]
fn odd_files_cost_only_their_own_row() {
    let home = Home::with_body("");
    home.shell("cd .claude/skills && mkdir pipe && mkfifo pipe/SKILL.md kettle/pipe ../settings.json && ln -s b a && ln -s a b && ln -s .. up");
    // Some file systems refuse such a name.
    let odd = home
        .path(".claude/skills")
        .join(std::ffi::OsStr::from_bytes(b"caf\xe9"));
    let has_odd = std::fs::create_dir(&odd)
        .and_then(|()| std::fs::write(odd.join("SKILL.md"), "---\ndescription: d\n---\n"))
        .is_ok();
    assert_eq!(home.names(&["list"]).len(), 5 + usize::from(has_odd));
    let defects = home.defects();
    assert_eq!(
        ["symlink-loop", "file-unreadable"]
            .map(|rule| defects.iter().filter(|it| *it == rule).count()),
        [3, 2]
    );
}

#[test]
fn an_unreadable_folder_is_a_row() {
    let home = Home::new(
        &[
            skill(".claude/skills/kettle", ""),
            skill(".claude/skills/shut", ""),
        ]
        .concat(),
    );
    home.shell(&format!(
        "cp '{PROGRAM}' skilltop && chmod -R a+rX . && chmod 0 .claude/skills/shut"
    ));
    let mut command = std::process::Command::new(home.path("skilltop"));
    // Root can read anything.
    if rustix::process::getuid().is_root() {
        std::os::unix::process::CommandExt::uid(&mut command, 65534);
    }
    let output = command
        .args(["--home", ".", "audit", "--all"])
        .current_dir(&home.root)
        .env_clear()
        .output()
        .unwrap();
    home.shell("chmod 755 .claude/skills/shut");
    assert_has(
        String::from_utf8_lossy(&output.stdout),
        "error[file-unreadable]: the folder cannot be read",
    );
    assert_has(String::from_utf8_lossy(&output.stdout), "2 skills");
}

#[test]
fn huge_trees_are_neither_walked_nor_watched() {
    let home = Home::with_body("");
    for number in 0..2500 {
        home.plant(&format!(
            "==> huge/{number}/ <==\n==> .claude/skills/kettle/node_modules/{number}/a.js <==\nsudo x"
        ));
    }
    home.plant("==> .codex/skills/out -> ../../huge <==");
    assert_has(capped(&home), "more than 2,000 folders");
    assert_eq!(
        home.json(&["audit", "kettle"])["skills"][0]["files"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    let terminal = home.browse();
    if cfg!(target_os = "linux") {
        let watches = home.shell(&format!(
            "cat /proc/{}/fdinfo/* 2>/dev/null | grep -c '^inotify'",
            terminal.child.process_id().unwrap()
        ));
        assert!(watches.trim().parse::<usize>().unwrap() < 30, "{watches}");
    }
}

#[test]
fn files_may_vanish_during_a_scan() {
    let home = Home::with_body("");
    let is_done = std::sync::atomic::AtomicBool::new(false);
    let outputs = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(std::sync::atomic::Ordering::Relaxed) {
                home.plant(
                    &(skill(".claude/skills/brief", "")
                        + "==> .claude/skills/brief/a/b.md <==\nText."),
                );
                std::fs::remove_dir_all(home.path(".claude/skills/brief")).unwrap();
            }
        });
        let outputs: Vec<_> = (0..15)
            .map(|_| home.command(&["audit", "--all"]).output())
            .collect();
        is_done.store(true, std::sync::atomic::Ordering::Relaxed);
        outputs
    });
    assert!(
        outputs
            .into_iter()
            .map(Result::unwrap)
            .all(|output| output.status.code() < Some(2) && output.stderr.is_empty())
    );
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_code() {
    let home = Home::with_body("[a](a.md)");
    for (arguments, code) in [
        (&["audit", "--all"][..], 1),
        (&["list", "--json"], 0),
        (&["rules"], 0),
        (&["completions", "zsh"], 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = home
            .command(arguments)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), output.stderr.len()),
            (Some(code), 0),
            "{arguments:?}"
        );
    }
}
