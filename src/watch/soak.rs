//! The soak test: after thousands of random changes, a live catalog and its audits still equal
//! those of a fresh scan.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use proptest::collection::vec;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::folder_watcher::WatchState;
use super::subscriber::{Subscriber, rows_of_fresh_scan};
use crate::config::{Environment, WatchMode, real_path};
use crate::seeded;
use crate::text::write_file_tree;

const BURSTS: u32 = 150;
const MAX_BURST_SIZE: usize = 40;
const BURSTS_BETWEEN_RESCANS: u32 = 50;
/// An update that was caused by reading would arrive within this time.
const ECHO: Duration = Duration::from_millis(500);

/// Where skills are put: in roots, in another skill, in a group, and outside every root.
/// The first is listed twice to make it likelier.
const PARENTS: [&str; 6] = [
    ".claude/skills",
    ".claude/skills",
    ".agents/skills",
    ".claude/skills/s0",
    ".agents/skills/group",
    "far",
];
const NAMES_PER_PARENT: usize = 5;

/// One of the few folders that changes are made to, so that they often meet.
#[derive(Clone, Copy, Debug)]
struct SoakFolder(usize);

impl SoakFolder {
    fn any() -> impl Strategy<Value = Self> {
        (0..PARENTS.len() * NAMES_PER_PARENT).prop_map(Self)
    }

    fn parent(self) -> &'static str {
        PARENTS[self.0 % PARENTS.len()]
    }

    fn name(self) -> String {
        format!("s{}", self.0 / PARENTS.len())
    }

    fn path(self) -> String {
        format!("{}/{}", self.parent(), self.name())
    }

    /// Tells two versions of a text apart.
    fn variant(self) -> usize {
        self.0 % 2
    }
}

/// A random change to `subject`. The `other` folder is its target, or gives it a name to use.
#[derive(Clone, Copy, Debug)]
struct DiskChange {
    /// Picks the kind of change. The width of a range in [`Self::make`] is its percentage.
    roll: u8,
    subject: SoakFolder,
    other: SoakFolder,
}

impl DiskChange {
    fn any() -> impl Strategy<Value = Self> {
        let parts = (0..100u8, SoakFolder::any(), SoakFolder::any());
        parts.prop_map(|(roll, subject, other)| Self {
            roll,
            subject,
            other,
        })
    }

    fn make(self, home: &Path) -> io::Result<()> {
        let subject = self.subject.path();
        let other = self.other.path();
        let folder = home.join(&subject);
        match self.roll {
            0..30 => write(home, &format!("{subject}/SKILL.md"), &self.skill_text()),
            30..38 => save_by_renaming(home, &folder.join("SKILL.md"), &self.skill_text()),
            38..48 => write(home, &format!("{subject}/ref/a.md"), &self.reference_text()),
            48..54 => fs::remove_dir_all(folder.join("ref")),
            54..60 => fs::remove_file(folder.join("SKILL.md")),
            60..74 => fs::remove_dir_all(folder),
            74..84 => fs::rename(folder, home.join(other)),
            84..92 => link(home, &subject, &other),
            92..97 => link(
                home,
                &format!("{subject}/SKILL.md"),
                &format!("{other}/SKILL.md"),
            ),
            97..99 => write(home, ".agents/.skill-lock.json", &self.lock_text()),
            _ => fs::remove_dir_all(home.join(self.subject.parent())),
        }
    }

    /// A skill that links to a file of its own and to a sibling, either of which may be missing.
    fn skill_text(self) -> String {
        let name = self.other.name();
        let variant = self.other.variant();
        format!(
            "---\n\
             name: {name}\n\
             description: Sorts red, green, blue and {variant} things by size.\n\
             ---\n\
             [a](ref/a.md) [b](../{name}/SKILL.md)"
        )
    }

    fn reference_text(self) -> String {
        format!("[c](c{}.md)", self.other.variant())
    }

    fn lock_text(self) -> String {
        serde_json::json!({ "skills": { self.other.name(): { "source": "a/b" } } }).to_string()
    }
}

fn write(home: &Path, file: &str, text: &str) -> io::Result<()> {
    write_file_tree(home, &format!("==> {file} <==\n{text}"))
}

fn link(home: &Path, link: &str, target: &str) -> io::Result<()> {
    write_file_tree(home, &format!("==> {link} -> ⟨ROOT⟩/{target} <=="))
}

/// Saves as most editors do.
fn save_by_renaming(home: &Path, file: &Path, text: &str) -> io::Result<()> {
    let copy = home.join("new");
    fs::write(&copy, text)?;
    fs::rename(copy, file)
}

#[test]
fn watched_by_folder_the_live_catalog_equals_a_fresh_scan_and_then_rests() {
    soak(WatchMode::PerFolder);
}

#[test]
fn watched_recursively_the_live_catalog_equals_a_fresh_scan_and_then_rests() {
    let subscriber = soak(WatchMode::Recursive);
    assert_eq!(subscriber.watch_state, Some(WatchState::Watching));
}

fn soak(mode: WatchMode) -> Subscriber {
    let folder = tempfile::tempdir().unwrap();
    let home = real_path(folder.path()).unwrap();
    let environment = Environment::new(Some(&home), Some(&home)).unwrap();
    let mut subscriber = Subscriber::start(&environment, mode);

    let mut runner = TestRunner::new(seeded(BURSTS));
    let bursts = vec(DiskChange::any(), 1..MAX_BURST_SIZE);
    for number in 1..=runner.config().cases {
        for change in bursts.new_tree(&mut runner).unwrap().current() {
            // Many changes fail, as when the path is not there. That is part of the randomness.
            change.make(&home).ok();
        }
        if number % BURSTS_BETWEEN_RESCANS == 0 {
            // This is what an overflow of the system's event queue leads to.
            subscriber.live_catalog.rescan();
        }
        subscriber.wait_for(&rows_of_fresh_scan(&environment));
    }

    subscriber.wait_for_rest();
    assert_eq!(subscriber.rows(), rows_of_fresh_scan(&environment));
    assert!(
        subscriber.updates.recv_timeout(ECHO).is_err(),
        "reading the skills caused a rescan"
    );
    subscriber
}
