//! Measures whole processes side by side, in one run. A peer that is not on PATH is skipped.
//!
//! usage: cargo bench --bench peers -- FOLDER…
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
    let folders = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with("--"));
    for folder in folders {
        let bench = setup::Bench::around(&std::fs::canonicalize(&folder).unwrap());
        println!(
            "\n{folder}: {} entries in its skills folder",
            bench.skill_count
        );
        commands::list(&bench);
        commands::audit(&bench);
        browser::first_frame(&bench);
        for build in setup::builds() {
            browser::session(&bench, &build);
        }
        browser::skls_search(&bench);
        browser::agnix_watch(&bench);
        commands::buffer_audit(&bench);
        commands::namesakes(bench.skill_count);

        let writable = bench.with_own_home();
        busy::files(&writable);
        busy::held_rescan_key(&writable);
    }
}

#[cfg(not(unix))]
fn main() {
    eprintln!("The benchmark needs a Unix terminal.");
}
