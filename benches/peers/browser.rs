//! Times what a user of the browser waits for: the first frame, a search, and a save made elsewhere.

use std::thread::sleep;
use std::time::Duration;

use crate::memory;
use crate::setup::{Bench, PROBE, Program, builds, missing_file, peer};
use crate::terminal::{Shown, Terminal};
use crate::timing::{Race, median, report, timed};

const QUERY: &str = "review";
/// It is short enough to stay whole in the search box.
pub const SENTENCE: &str = "check my pull request for leaked secrets";
const TYPING_PACE: Duration = Duration::from_millis(60);
/// Long enough for a program to finish what the last step began.
const PAUSE: Duration = Duration::from_millis(800);
/// The escape that ends a synchronized update.
const END_OF_FRAME: &[u8] = b"\x1b[?2026l";
/// Ctrl-U.
const CLEAR_QUERY: &str = "\x15";

/// The time from starting a browser to its first frame with rows.
pub fn first_frame(bench: &Bench) {
    let mut race = Race::default();
    for program in builds().into_iter().chain(peer("skls")) {
        race.enter(program.name, move || {
            timed(|| {
                let terminal = bench.open(&program, &[]);
                terminal.see(PROBE);
                terminal
            })
        });
    }
    race.run("first frame", bench.short_runs());
}

/// Measures one running browser: its search, its watcher and its memory.
pub fn session(bench: &Bench, build: &Program) {
    let name = build.name;
    bench.save_probe(0);
    let terminal = bench.open(build, &[]);
    terminal.see(PROBE).lose("scanning").press("/");
    report(
        "search, each key",
        &format!("{name} {}", median(key_times(&terminal, QUERY))),
    );
    terminal.see("● watching");
    let mut times = key_times(&terminal, SENTENCE);
    times.sort();
    let slow = times[times.len() * 95 / 100];
    report(
        "sentence, 95% of keys",
        &format!("{name} {}", median(vec![slow])),
    );

    terminal
        .press(&format!("{PROBE}\r"))
        .see("Measures.")
        .see("● watching");
    report(
        "save to screen",
        &format!("{name} {}", median(save_times(bench, &terminal))),
    );

    sleep(PAUSE);
    memory::at_rest(&terminal, name);
    memory::under_churn(bench, &terminal, name);
}

/// Types the query three times, and times each key until its frame is drawn.
fn key_times(terminal: &Terminal, query: &str) -> Vec<Duration> {
    let mut times = Vec::new();
    for _ in 0..3 {
        for typed in 1..=query.len() {
            let search_box = format!("/ {} ─", &query[..typed]);
            let is_drawn = |shown: &Shown| {
                shown.raw.ends_with(END_OF_FRAME)
                    && shown.parser.screen().contents().contains(&search_box)
            };
            sleep(TYPING_PACE);
            let key = &query[typed - 1..typed];
            times.push(timed(|| {
                terminal.press(key).wait("the query's frame", is_drawn)
            }));
        }
        terminal.press(CLEAR_QUERY);
    }
    times
}

/// Saves the probe skill seven times, and times each save until its finding is on the screen.
fn save_times(bench: &Bench, terminal: &Terminal) -> Vec<Duration> {
    let mut times = Vec::new();
    for round in 1..=7 {
        sleep(PAUSE);
        times.push(timed(|| {
            bench.save_probe(round);
            terminal.see(&missing_file(round))
        }));
    }
    times
}

/// skls searches when Enter is pressed, so its time is for a whole query.
pub fn skls_search(bench: &Bench) {
    let Some(skls) = peer("skls") else {
        return;
    };
    let mut times = Vec::new();
    for _ in 0..5 {
        let terminal = bench.open(&skls, &[]);
        terminal.see(PROBE).press("/").press(QUERY).see(QUERY);
        sleep(PAUSE);
        times.push(timed(|| terminal.press("\r").lose(PROBE)));
    }
    report("search, each query", &format!("skls {}", median(times)));
}

/// agnix audits everything again on each save, so it watches the probe skill alone.
pub fn agnix_watch(bench: &Bench) {
    let Some(agnix) = peer("agnix") else {
        return;
    };
    bench.save_probe(0);
    let terminal = bench.open(&agnix, &["--watch", "."]);
    terminal.see(&missing_file(0));
    let time = median(save_times(bench, &terminal));
    report(
        "save to screen",
        &format!("agnix --watch {time}, on one skill"),
    );
}
