//! The browser's memory and wake-ups. They are read from Linux's /proc, and skipped elsewhere.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use crate::terminal::Terminal;

fn process(terminal: &Terminal) -> Option<PathBuf> {
    Some(PathBuf::from(format!(
        "/proc/{}",
        terminal.child.process_id()?
    )))
    .filter(|folder| folder.exists())
}

fn status_field(folder: &Path, name: &str) -> usize {
    let status = fs::read_to_string(folder.join("status")).unwrap_or_default();
    let lines = status.lines().filter(|line| line.contains(name));
    lines
        .filter_map(|line| line.split_whitespace().nth(1)?.parse::<usize>().ok())
        .sum()
}

fn megabytes(process: &Path, name: &str) -> String {
    format!("{:.1}", status_field(process, name) as f64 * 1024.0 / 1e6)
}

/// Peak memory, and how often any thread runs in three idle seconds.
pub fn at_rest(terminal: &Terminal) {
    let Some(process) = process(terminal) else {
        return;
    };
    let switches = || {
        let threads = fs::read_dir(process.join("task"))
            .into_iter()
            .flatten()
            .flatten();
        threads
            .map(|thread| status_field(&thread.path(), "ctxt_switches"))
            .sum::<usize>()
    };
    terminal.lose("changed:");
    sleep(Duration::from_secs(1));
    let before = switches();
    sleep(Duration::from_secs(3));
    let (peak, wake_ups) = (megabytes(&process, "VmHWM"), switches() - before);
    println!(
        "all audited         skilltop {peak} MB at its peak, {wake_ups} wake-ups in 3 idle seconds"
    );
}

/// Resident memory after each thousand changes below `root`. No name comes twice, so whatever is kept by name shows.
pub fn under_churn(terminal: &Terminal, root: &Path, catch_up: impl Fn(usize)) {
    let Some(process) = process(terminal) else {
        return;
    };
    let thousand = |round: usize| {
        for batch in 0..10 {
            let names: Vec<_> = (0..20)
                .map(|number| format!("churn-{round}-{batch}-{number}"))
                .collect();
            let each = |change: &dyn Fn(&Path, &str)| {
                names.iter().for_each(|name| change(&root.join(name), name));
                sleep(Duration::from_millis(40));
            };
            let write = |folder: &Path, name: &str, body: &str| {
                let text = format!(
                    "---\nname: {name}\ndescription: Churns {name}. Use when asked.\n---\n{body}"
                );
                skilltop::internal::write_file_tree(folder, &format!("==> SKILL.md <==\n{text}"))
                    .unwrap();
            };
            each(&|folder, name| write(folder, name, "Made."));
            each(&|folder, name| write(folder, name, "[Edited](../gone/SKILL.md)."));
            each(&|folder, _| fs::rename(folder, folder.with_extension("moved")).unwrap());
            each(&|folder, _| {
                std::os::unix::fs::symlink(folder.with_extension("moved"), folder).unwrap()
            });
            each(&|folder, _| {
                fs::remove_dir_all(folder.with_extension("moved"))
                    .and(fs::remove_file(folder))
                    .unwrap()
            });
        }
        catch_up(100 + round);
        terminal.see("● watching").lose("changed:");
        megabytes(&process, "VmRSS")
    };
    println!(
        "each 1,000 changes  skilltop {} MB",
        (0..5).map(thousand).collect::<Vec<_>>().join(", ")
    );
}
