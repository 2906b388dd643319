//! Replays what the real hosts said about the layouts in `conformance/`. No host is needed.
//!
//! The hosts were run on Linux, whose file names mind case, so the replay runs only there.

mod compare;
mod fixture;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use rayon::prelude::*;

use self::compare::{Aspect, Outcome, Verdicts, compare_size, compare_skills};
use self::fixture::{Fixture, suite_folder};
use crate::home::Home;

/// Starts the names of the layouts that were written after the rules. No rule was changed for them.
const HELD_OUT: &str = "unseen-";

/// Each comparison, with its host.
fn replay(fixture: &Fixture) -> Vec<(&str, Outcome)> {
    let planted = fixture.plant();
    let shown = planted.json(&["show", planted.root.to_str().unwrap()]);
    let mut outcomes = Vec::new();
    for (host, answer) in &fixture.answers {
        let mut verdicts = Verdicts::new();
        for card in shown["cards"].as_array().unwrap() {
            let path = Path::new(card["path"].as_str().unwrap());
            let file = path.strip_prefix(&planted.root).unwrap().to_str().unwrap();
            let verdict = &card["available_in"][host];
            // A command of two hosts' plugins has a card for each.
            if verdict.is_object() && (verdict["status"] == "loads" || !verdicts.contains_key(file))
            {
                let reason = verdict["reason"].as_str().unwrap();
                assert!(!reason.contains("may "), "{host} was observed: {reason}");
                verdicts.insert(file.to_owned(), verdict);
            }
        }
        let compared = compare_skills(fixture, host, &verdicts).into_iter();
        let all = compared.chain(compare_size(&planted, host, answer));
        outcomes.extend(all.map(|outcome| (host.as_str(), outcome)));
    }
    outcomes
}

/// Run with `--nocapture` to see the figures that docs/hosts.md gives.
#[test]
fn skilltop_agrees_with_the_hosts_but_for_the_known_differences() {
    let fixtures = Fixture::read_all();
    let replayed: Vec<_> = fixtures.par_iter().map(replay).collect();

    let mut differences = BTreeMap::new();
    let mut tallies: BTreeMap<(bool, &str, Aspect), (usize, usize)> = BTreeMap::new();
    for (fixture, outcomes) in fixtures.iter().zip(replayed) {
        let is_held_out = fixture.name.starts_with(HELD_OUT);
        for (
            host,
            Outcome {
                aspect,
                subject,
                difference,
            },
        ) in outcomes
        {
            let (agreed, total) = tallies.entry((is_held_out, host, aspect)).or_default();
            *agreed += usize::from(difference.is_none());
            *total += 1;
            if let Some(difference) = difference {
                differences.insert(
                    format!("{} {host} {aspect:?} {subject}", fixture.name),
                    difference,
                );
            }
        }
    }
    for ((is_held_out, host, aspect), (agreed, total)) in tallies {
        let set = if is_held_out { "held out" } else { "tuned on" };
        println!("{set}: {host} {aspect:?}: {agreed} of {total}");
    }

    let known = fs::read_to_string(suite_folder().join("known-differences.txt")).unwrap();
    let known: BTreeSet<&str> = known
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .collect();
    let mended: Vec<_> = known
        .iter()
        .filter(|line| !differences.contains_key(**line))
        .collect();
    differences.retain(|line, _| !known.contains(line.as_str()));
    let new: Vec<String> = differences
        .iter()
        .map(|(line, sides)| format!("{line}  # {sides}"))
        .collect();
    assert!(new.is_empty(), "new differences:\n{}", new.join("\n"));
    assert!(mended.is_empty(), "no longer differences: {mended:#?}");
}

#[test]
fn the_doctor_names_the_versions_that_were_recorded() {
    let doctor = Home::new("==> .copilot/ <==\n==> .config/opencode/ <==").json(&["doctor"]);
    let hosts = doctor["hosts"].as_array().unwrap().iter();
    let named: BTreeSet<(&str, &str)> = hosts
        .filter_map(|host| Some((host["id"].as_str()?, host["observed"].as_str()?)))
        .collect();
    let fixtures = Fixture::read_all();
    let answers = fixtures.iter().flat_map(|fixture| &fixture.answers);
    let recorded = answers.map(|(host, answer)| (host.as_str(), answer.version.as_str()));
    assert_eq!(named, recorded.collect());
}
