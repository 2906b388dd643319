//! Measures whole processes side by side, in one run. A peer that is not on PATH is skipped.
//!
//! usage: cargo bench --bench peers -- [--only=GROUP]… FOLDER…
//!
//! A FOLDER is a scratch home with `.claude/skills` in it, or a folder of skills, around which a
//! home is made. One probe skill is added to a scratch project, and nothing in FOLDER is changed.
//! If `SKILLTOP_BASELINE` names another build of skilltop, that build is measured too.
#![allow(clippy::unwrap_used, reason = "a failed step ends the benchmark")]

#[cfg(unix)]
mod browser;
#[cfg(unix)]
mod busy;
#[cfg(unix)]
mod commands;
#[cfg(unix)]
mod memory;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod reader;
#[cfg(unix)]
mod setup;
#[cfg(unix)]
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/suite/terminal.rs"]
mod terminal;
#[cfg(unix)]
mod timing;

#[cfg(unix)]
fn main() {
    // Cargo adds `--bench` to the arguments.
    let (options, folders): (Vec<_>, Vec<_>) = std::env::args()
        .skip(1)
        .partition(|argument| argument.starts_with("--"));
    let groups: Vec<_> = options
        .iter()
        .filter_map(|option| option.strip_prefix("--only="))
        .collect();
    let is_wanted = |group| groups.is_empty() || groups.contains(&group);
    for folder in folders {
        let bench = setup::Bench::around(&std::fs::canonicalize(&folder).unwrap());
        println!(
            "\n{folder}: {} entries in its skills folder",
            bench.skill_count
        );
        if is_wanted("commands") {
            commands::list(&bench);
            commands::audit(&bench);
            commands::find(&bench);
            commands::changes(&bench);
            commands::buffer_audit(&bench);
        }
        if is_wanted("browser") {
            browser::first_frame(&bench);
            for build in setup::builds() {
                browser::session(&bench, &build);
            }
            reader::huge_file(&bench);
            browser::skls_search(&bench);
            browser::agnix_watch(&bench);
        }
        if is_wanted("stress") {
            commands::namesakes(bench.skill_count);
            let writable = bench.with_own_home();
            busy::files(&writable);
            busy::held_rescan_key(&writable);
        }
    }
}

#[cfg(not(unix))]
fn main() {
    eprintln!("The benchmark needs a Unix terminal.");
}
