//! Times the reader on a file that is as large as skilltop reads.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use crate::setup::{Bench, PROBE, builds};
use crate::timing::{median, report, timed};

const FILE_BYTES: usize = 2 * 1024 * 1024 - 1024;
const PAUSE: Duration = Duration::from_secs(2);

pub fn huge_file(bench: &Bench) {
    let mut text = format!("---\nname: {PROBE}\ndescription: Measures.\n---\n");
    let mut part = 0;
    while text.len() < FILE_BYTES {
        text += &format!(
            "## Part {part}.\n\n- Some **words**, and `code`.\n\n|a|b|\n|-|-|\n|1|2|\n\n```sh\nls -l\n```\n\n"
        );
        part += 1;
    }
    fs::write(bench.probe_file(), text).unwrap();
    let terminal = bench.open(&builds()[0], &["-q", PROBE]);
    terminal.see("Measures.").see("● watching");
    let mut openings = Vec::new();
    for _ in 0..5 {
        terminal.press("1").lose("Part 0.");
        sleep(PAUSE);
        openings.push(timed(|| terminal.press("v").see("Part 0.")));
        sleep(PAUSE);
        terminal.press("q");
    }
    report(
        "reader, first frame",
        &format!("skilltop {}", median(openings)),
    );

    terminal.press("v").see("Part 0.");
    sleep(PAUSE);
    let last = format!("Part {}.", part - 1);
    let mut scrolls = Vec::new();
    for _ in 0..15 {
        scrolls.push(timed(|| terminal.press("G").see(&last)));
        scrolls.push(timed(|| terminal.press("g").see("Part 0.")));
        scrolls.push(timed(|| terminal.press(" ").lose("Part 0.")));
    }
    report(
        "reader, each scroll",
        &format!("skilltop {}", median(scrolls)),
    );
    bench.save_probe(0);
}
