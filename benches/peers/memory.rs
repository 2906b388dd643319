//! The browser's memory and wake-ups. They are read from Linux's /proc, and skipped elsewhere.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use crate::process::Process;
use crate::setup::{Bench, PROBE, missing_file};
use crate::terminal::Terminal;
use crate::timing::report;

/// What happens to each made-up skill, in this order.
const CHANGES: [fn(&Path); 5] = [create, edit, move_away, link_back, delete];
const SKILLS_PER_BATCH: usize = 20;
/// With the two above, this makes a round of 1,000 changes.
const BATCHES_PER_ROUND: usize = 10;

/// Prints the peak memory, and how often any thread runs in three idle seconds.
pub fn at_rest(terminal: &Terminal, name: &str) {
    let Some(process) = Process::of(terminal) else {
        return;
    };
    terminal.lose(&format!("{PROBE} changed"));
    process.wait_until_quiet();
    let before = process.context_switches();
    sleep(Duration::from_secs(3));
    let wake_ups = process.context_switches() - before;
    let peak = process.megabytes("VmHWM");
    report(
        "all audited",
        &format!("{name} {peak} MB at its peak, {wake_ups} wake-ups in 3 idle seconds"),
    );
}

/// Prints the resident memory after each of five rounds of changes. No skill's name comes twice,
/// so anything that the browser keeps by name shows as growth.
pub fn under_churn(bench: &Bench, terminal: &Terminal, name: &str) {
    let Some(process) = Process::of(terminal) else {
        return;
    };
    let mut sizes = Vec::new();
    for round in 100..105 {
        for batch in 0..BATCHES_PER_ROUND {
            change_skills(&bench.project_skills(), &format!("churn-{round}-{batch}"));
        }
        // Once this save is on the screen, the browser has seen every change before it.
        bench.save_probe(round);
        terminal
            .see(&missing_file(round))
            .see("● watching")
            .lose(&format!("{PROBE} changed"));
        sizes.push(process.megabytes("VmRSS"));
    }
    report(
        "each 1,000 changes",
        &format!("{name} {} MB", sizes.join(", ")),
    );
}

fn change_skills(root: &Path, prefix: &str) {
    for change in CHANGES {
        for number in 0..SKILLS_PER_BATCH {
            change(&root.join(format!("{prefix}-{number}")));
        }
        sleep(Duration::from_millis(40));
    }
}

fn create(folder: &Path) {
    fs::create_dir(folder).unwrap();
    write_skill(folder, "Made.");
}

fn edit(folder: &Path) {
    write_skill(folder, "[Edited](../gone/SKILL.md).");
}

fn move_away(folder: &Path) {
    fs::rename(folder, folder.with_extension("moved")).unwrap();
}

fn link_back(folder: &Path) {
    symlink(folder.with_extension("moved"), folder).unwrap();
}

fn delete(folder: &Path) {
    fs::remove_dir_all(folder.with_extension("moved")).unwrap();
    fs::remove_file(folder).unwrap();
}

fn write_skill(folder: &Path, body: &str) {
    let name = folder.file_name().unwrap().display();
    let text =
        format!("---\nname: {name}\ndescription: Churns {name}. Use when asked.\n---\n{body}\n");
    fs::write(folder.join("SKILL.md"), text).unwrap();
}
