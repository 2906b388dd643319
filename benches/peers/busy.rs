//! What an open browser costs while a file keeps changing, or while a key is held.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::process::Process;
use crate::setup::{Bench, PROBE, Program, builds};
use crate::terminal::Terminal;
use crate::timing::report;

const WRITES: usize = 200;
const WRITE_PACE: Duration = Duration::from_millis(50);
const KEY_REPEATS: usize = 100;
const KEY_PACE: Duration = Duration::from_millis(30);
/// About 55 MB, so that reading them outlasts many keys.
const TRANSCRIPT_LINES: usize = 500_000;
const TRANSCRIPT_LINE: &str = r#"{"type":"assistant","message":{"content":[{"type":"tool_use","name":"Skill","input":{"skill":"aaaa-probe"}}]}}"#;

/// Makes one write. It is told which of them this is.
type Writer = fn(&Bench, usize);

const WRITERS: [(&str, Writer); 4] = [
    ("unrelated writes", append_to_history),
    ("busy .claude.json", rewrite_state),
    ("busy log in a skill", append_to_log),
    ("busy SKILL.md", Bench::save_probe),
];

/// `bench` must have a home of its own, since this writes to it.
pub fn files(bench: &Bench) {
    for (work, write) in WRITERS {
        // The first write may make the file, which is not what is measured.
        write(bench, 0);
        compare_builds(bench, work, |_, process| {
            let (start, cpu_before) = (Instant::now(), process.cpu_time());
            for number in 1..=WRITES {
                write(bench, number);
                sleep(WRITE_PACE);
            }
            let share = (process.cpu_time() - cpu_before).div_duration_f64(start.elapsed());
            format!("{:.1}% of a core", share * 100.0)
        });
    }
}

/// The threads before the key for a rescan is held, and the most while it is.
pub fn held_rescan_key(bench: &Bench) {
    let folder = bench.home.join(".claude/projects/shop");
    fs::create_dir_all(&folder).unwrap();
    let transcript = format!("{TRANSCRIPT_LINE}\n").repeat(TRANSCRIPT_LINES);
    fs::write(folder.join("session.jsonl"), transcript).unwrap();

    compare_builds(bench, "holding r", |terminal, process| {
        let before = process.threads();
        let mut most = before;
        for _ in 0..KEY_REPEATS {
            terminal.press("r");
            sleep(KEY_PACE);
            most = most.max(process.threads());
        }
        format!("{before} threads, then {most}")
    });
}

/// Reports what `measure` says of each build's browser, once that has audited every skill.
fn compare_builds(bench: &Bench, work: &str, measure: impl Fn(&Terminal, &Process) -> String) {
    let mut results = Vec::new();
    for build in builds() {
        let terminal = open_and_settle(bench, &build);
        let Some(process) = Process::of(&terminal) else {
            return;
        };
        results.push(format!("{} {}", build.name, measure(&terminal, &process)));
    }
    report(work, &results.join("; "));
}

fn open_and_settle(bench: &Bench, build: &Program) -> Terminal {
    let terminal = bench.open(build, &[]);
    terminal.see(PROBE).see("● watching");
    if let Some(process) = Process::of(&terminal) {
        process.wait_until_quiet();
    }
    terminal
}

fn append_to_history(bench: &Bench, number: usize) {
    append_line(&bench.home.join(".claude/history.jsonl"), number);
}

fn append_to_log(bench: &Bench, number: usize) {
    append_line(&bench.probe_file().with_file_name("run.log"), number);
}

/// Claude Code keeps its counters in the file that also names the MCP servers.
fn rewrite_state(bench: &Bench, number: usize) {
    let copy = bench.home.join(format!(".claude.json.tmp.{number}"));
    fs::write(&copy, format!(r#"{{"numStartups":{number}}}"#)).unwrap();
    fs::rename(copy, bench.home.join(".claude.json")).unwrap();
}

fn append_line(path: &Path, number: usize) {
    let mut file = File::options()
        .create(true)
        .append(true)
        .open(path)
        .unwrap();
    writeln!(file, r#"{{"line":{number}}}"#).unwrap();
}
