//! Times the commands that print a result and end, and the audit of an editor's buffer.

use std::cell::Cell;
use std::fs;
use std::os::unix::fs::symlink;

use skilltop::internal::BufferAuditor;

use crate::browser::SENTENCE;
use crate::setup::{Bench, Program, builds, peer, probe_text};
use crate::timing::{Race, timed};

/// `list`, beside skls, and beside ripgrep reading the same files as the floor.
pub fn list(bench: &Bench) {
    let skills = bench.home_skills();
    let ripgrep_arguments = ["-uu", "-c", "-g", "SKILL.md", "description:", &skills];
    let mut race = Race::default();
    enter(&mut race, bench, builds(), &["list", "--json"]);
    enter(&mut race, bench, peer("skls"), &["--dump-json"]);
    enter(&mut race, bench, peer("rg"), &ripgrep_arguments);
    race.run("list --json", bench.short_runs());
}

/// A full audit, beside agnix, and beside ripgrep reading every file as the floor.
pub fn audit(bench: &Bench) {
    let skills = bench.home_skills();
    let agnix_arguments = ["--max-files", "0", "--format", "json", &skills];
    let ripgrep_arguments = ["-uu", "-c", "description:", &skills];
    let mut race = Race::default();
    enter(&mut race, bench, builds(), &["audit", "--all", "--json"]);
    if !bench.is_large() {
        enter(&mut race, bench, peer("agnix"), &agnix_arguments);
    }
    enter(&mut race, bench, peer("rg"), &ripgrep_arguments);
    // Short runs vary more, so there are more of them.
    let runs = if bench.skill_count > 500 { 15 } else { 51 };
    race.run("audit --all --json", runs);
}

/// `find` with a sentence, beside a full audit by the same build.
pub fn find(bench: &Bench) {
    let mut race = Race::default();
    for arguments in [["find", SENTENCE, "--json"], ["audit", "--all", "--json"]] {
        let program = builds().remove(0);
        race.enter(arguments[0], move || {
            timed(|| bench.run(&program, &arguments))
        });
    }
    race.run("find --json", bench.short_runs());
}

/// `changes` with nothing changed, beside `list` by the same build. It then deletes the history, so
/// that the browser is measured while it records every skill.
pub fn changes(bench: &Bench) {
    let mut first_run = Race::default();
    first_run.enter("changes", || {
        bench.delete_history();
        timed(|| bench.run(&builds()[0], &["changes", "--json"]))
    });
    first_run.run("changes, first run", 1);

    let mut race = Race::default();
    for command in ["changes", "list"] {
        let program = builds().remove(0);
        race.enter(command, move || {
            timed(|| bench.run(&program, &[command, "--json"]))
        });
    }
    race.run("changes --json", bench.short_runs());
    bench.delete_history();
}

/// `doctor` and `show`, in a home of `count` skills that all have one name.
pub fn namesakes(count: usize) {
    let skills = tempfile::tempdir().unwrap();
    for number in 0..count {
        let folder = skills.path().join(format!("copy-{number}"));
        let text = format!("---\nname: twin\ndescription: Is one of many.\n---\nCopy {number}.\n");
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("SKILL.md"), text).unwrap();
    }
    let bench = Bench::around(skills.path());
    // Gemini CLI loads only one skill of each name, so it has a winner to be found.
    fs::create_dir(bench.home.join(".gemini")).unwrap();
    symlink(skills.path(), bench.home.join(".gemini/skills")).unwrap();

    for (work, arguments) in [
        ("doctor, namesakes", ["doctor", "--json"].as_slice()),
        ("show, namesakes", &["show", "twin", "--json"]),
    ] {
        let mut race = Race::default();
        enter(&mut race, &bench, builds(), arguments);
        race.run(work, if bench.is_large() { 1 } else { 5 });
    }
}

fn enter<'a>(
    race: &mut Race<'a>,
    bench: &'a Bench,
    programs: impl IntoIterator<Item = Program>,
    arguments: &'a [&str],
) {
    for program in programs {
        race.enter(program.name, move || {
            timed(|| bench.run(&program, arguments))
        });
    }
}

/// The audit that follows a keystroke in the editor, with and without the library around it.
pub fn buffer_audit(bench: &Bench) {
    let round = &Cell::new(0);
    let mut race = Race::default();
    for (name, home) in [("in the library", &bench.home), ("alone", &bench.project)] {
        let auditor = BufferAuditor::new(home, &bench.project, &bench.probe_file()).unwrap();
        race.enter(name, move || {
            round.set(round.get() + 1);
            let buffer = probe_text(495, round.get());
            timed(|| assert!(auditor.count_findings(&buffer) > 0))
        });
    }
    race.run("500-line buffer", 201);
}
