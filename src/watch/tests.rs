//! The soak: after thousands of random changes, the live catalog and its audits equal a fresh scan.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::{Coverage, Live, Update};
use crate::audit::{Auditor, Policy, Tallies};
use crate::catalog::{Catalog, Kind, Sources};
use crate::config::{Environment, real_path};
use crate::text::write_file_tree;

const PARENTS: [&str; 6] = [
    ".claude/skills",
    ".claude/skills",
    ".agents/skills",
    ".claude/skills/s0",
    ".agents/skills/group",
    "far",
];

/// Many of these fail, as when the path is not there. That is part of the randomness.
fn change(home: &Path, (kind, one, other): (u8, usize, usize)) -> std::io::Result<()> {
    let folder = |number: usize| {
        format!(
            "{}/s{}",
            PARENTS[number % PARENTS.len()],
            number / PARENTS.len()
        )
    };
    let (a, b, name) = (folder(one), folder(other), other / PARENTS.len());
    let text = format!(
        "---\nname: s{name}\ndescription: Sorts red, green, blue and {} things by size.\n---\n[a](ref/a.md) [b](../s{name}/SKILL.md)",
        other % 2
    );
    match kind {
        0..30 => write_file_tree(home, &format!("==> {a}/SKILL.md <==\n{text}")),
        30..38 => fs::write(home.join("new"), text)
            .and_then(|()| fs::rename(home.join("new"), home.join(a).join("SKILL.md"))),
        38..48 => write_file_tree(
            home,
            &format!("==> {a}/ref/a.md <==\n[c](c{}.md)", other % 2),
        ),
        48..54 => fs::remove_dir_all(home.join(a).join("ref")),
        54..60 => fs::remove_file(home.join(a).join("SKILL.md")),
        60..74 => fs::remove_dir_all(home.join(a)),
        74..84 => fs::rename(home.join(a), home.join(b)),
        84..92 => write_file_tree(home, &format!("==> {a} -> ⟨ROOT⟩/{b} <==")),
        92..97 => write_file_tree(
            home,
            &format!("==> {a}/SKILL.md -> ⟨ROOT⟩/{b}/SKILL.md <=="),
        ),
        97..99 => write_file_tree(
            home,
            &format!(
                "==> .agents/.skill-lock.json <==\n{{ \"skills\": {{ \"s{name}\": {{ \"source\": \"a/b\" }} }} }}"
            ),
        ),
        _ => fs::remove_dir_all(home.join(PARENTS[one % PARENTS.len()])),
    }
}

fn rows(catalog: &Catalog, tallies: &Tallies) -> BTreeMap<String, String> {
    let row = |entry: &crate::catalog::Entry| {
        let routes: Vec<_> = entry.routes.iter().map(|route| &route.path).collect();
        format!(
            "{} {} {} {routes:?} {:?}",
            entry.name,
            entry.summary.description,
            entry.source_word(),
            tallies.get(&entry.path)
        )
    };
    catalog
        .of_kind(Kind::Skill)
        .iter()
        .map(|entry| (entry.path.display().to_string(), row(entry)))
        .collect()
}

#[derive(Default)]
struct Mirror {
    catalog: Option<std::sync::Arc<Catalog>>,
    tallies: Tallies,
}

impl Mirror {
    fn catch_up(&mut self, updates: &Receiver<Update>, environment: &Environment) {
        let fresh = Catalog::scan(environment, &Sources::Installed(Vec::new()));
        let auditor = Auditor::new(&fresh, None, Policy::default());
        let wanted = rows(
            &fresh,
            &fresh
                .of_kind(Kind::Skill)
                .iter()
                .map(|entry| (entry.path.clone(), auditor.audit(entry).tally()))
                .collect(),
        );
        let shown = |mirror: &Self| {
            mirror
                .catalog
                .as_ref()
                .map(|catalog| rows(catalog, &mirror.tallies))
                .unwrap_or_default()
        };
        while shown(self) != wanted {
            match updates.recv_timeout(Duration::from_secs(20)) {
                Ok(Update::Catalog(snapshot)) => self.catalog = Some(snapshot.catalog),
                Ok(Update::Audited(tallies) | Update::Changed(tallies)) => {
                    self.tallies.extend(tallies)
                }
                Ok(_) => {}
                Err(_) => {
                    let only_in = |one: &BTreeMap<String, String>, other: &BTreeMap<_, _>| {
                        format!(
                            "{:#?}",
                            one.iter()
                                .filter(|(path, row)| other.get(*path) != Some(*row))
                                .collect::<Vec<_>>()
                        )
                    };
                    panic!(
                        "live: {}\nfresh: {}",
                        only_in(&shown(self), &wanted),
                        only_in(&wanted, &shown(self))
                    );
                }
            }
        }
    }
}

#[test]
fn the_live_catalog_equals_a_fresh_scan_and_then_rests() {
    let folder = tempfile::tempdir().unwrap();
    let home = real_path(folder.path()).unwrap();
    let environment = Environment::new(Some(&home), Some(&home)).unwrap();
    let (sender, updates) = mpsc::channel();
    let live = Live::start(
        environment.clone(),
        Sources::Installed(Vec::new()),
        Policy::default(),
        Coverage::Everything,
        move |update| drop(sender.send(update)),
    );
    let (mut runner, mut mirror) = (TestRunner::new(crate::seeded(150)), Mirror::default());
    let bursts = prop::collection::vec((0..100u8, 0..30usize, 0..30usize), 1..40);
    for round in 0..runner.config().cases {
        bursts
            .new_tree(&mut runner)
            .unwrap()
            .current()
            .into_iter()
            .for_each(|it| drop(change(&home, it)));
        if round % 50 == 49 {
            // What an overflow of the event queue leads to.
            live.rescan();
        }
        mirror.catch_up(&updates, &environment);
    }
    while updates.recv_timeout(Duration::from_secs(2)).is_ok() {}
    Catalog::scan(&environment, &Sources::Installed(Vec::new()));
    assert!(
        updates.recv_timeout(Duration::from_millis(500)).is_err(),
        "reading the skills caused a rescan"
    );
}
