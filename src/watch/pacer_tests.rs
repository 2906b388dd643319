//! Drives the pacer by a made-up clock, and counts the readings that it allows.

use std::path::Path;
use std::time::{Duration, Instant};

use super::command::{ChangeKind, DiskEvent};
use super::pacer::{ChangePacer, FREE_CHANGES, PendingChanges};

const TICK: Duration = Duration::from_millis(50);
const TICKS_IN_A_SECOND: usize = 20;
const LOG: &str = "/skill/run.log";

struct Simulation {
    pacer: ChangePacer,
    now: Instant,
    /// How long each reading is said to take.
    cost: Duration,
    readings: usize,
    last_read: PendingChanges,
}

impl Simulation {
    fn with_cost(milliseconds: u64) -> Self {
        Self {
            pacer: ChangePacer::default(),
            now: Instant::now(),
            cost: Duration::from_millis(milliseconds),
            readings: 0,
            last_read: PendingChanges::default(),
        }
    }

    fn read(&mut self, changes: PendingChanges) {
        self.pacer.note_cost(&changes, self.cost);
        self.readings += 1;
        self.last_read = changes;
    }

    /// Returns whether the change was read at once.
    fn change(&mut self, path: &str, kind: ChangeKind) -> bool {
        let (path, at) = (path.into(), self.now);
        let event = DiskEvent { path, kind, at };
        let passes = self.pacer.lets_pass(&event);
        if passes {
            let mut changes = PendingChanges::default();
            changes.paths.insert(event.path);
            self.read(changes);
        }
        passes
    }

    fn wait(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.now += TICK;
            if self.pacer.next_review().is_none_or(|time| time > self.now) {
                continue;
            }
            let due = self.pacer.review(self.now);
            if !due.is_empty() {
                self.read(due);
            }
        }
    }

    /// Writes to `path` every so many `ticks`, for ten seconds. Returns the readings so far.
    fn keep_writing(&mut self, path: &str, ticks: usize) -> usize {
        for _ in 0..10 * TICKS_IN_A_SECOND / ticks {
            self.change(path, ChangeKind::Written);
            self.wait(ticks);
        }
        self.readings
    }
}

#[test]
fn a_busy_file_is_read_seldom_and_more_seldom_if_that_is_costly() {
    let readings = |cost| Simulation::with_cost(cost).keep_writing(LOG, 1);
    assert_eq!(readings(1), FREE_CHANGES + 4);
    assert_eq!(readings(40), FREE_CHANGES + 1);
}

#[test]
fn a_write_each_second_is_busy_only_if_it_is_costly_and_is_not_to_a_skills_text() {
    let readings = |path, cost| Simulation::with_cost(cost).keep_writing(path, TICKS_IN_A_SECOND);
    assert_eq!(readings(LOG, 1), 10);
    assert_eq!(readings(LOG, 100), FREE_CHANGES);
    assert_eq!(readings("/skill/SKILL.md", 100), 10);
}

#[test]
fn its_last_state_is_read_when_it_rests_and_then_nothing_wakes_the_worker() {
    let mut simulation = Simulation::with_cost(100);
    let readings = simulation.keep_writing(LOG, 1);
    simulation.wait(3 * TICKS_IN_A_SECOND);
    assert_eq!(simulation.readings, readings + 1);
    assert_eq!(simulation.pacer.next_review(), None);
}

#[test]
fn saves_beside_a_busy_file_pass_at_once() {
    let mut simulation = Simulation::with_cost(10);
    for tick in 0..10 * TICKS_IN_A_SECOND {
        simulation.change(LOG, ChangeKind::Written);
        if tick % 10 == 0 {
            assert!(simulation.change("/skill/run.py", ChangeKind::CameOrWent));
            assert!(simulation.change("/skill/run.py", ChangeKind::Written));
            assert!(simulation.change("/skill/SKILL.md", ChangeKind::Other));
        }
        simulation.wait(1);
    }
}

#[test]
fn files_with_ever_new_names_count_as_one() {
    let mut simulation = Simulation::with_cost(100);
    for tick in 0..200 {
        let path = format!("/skill/{tick}.md");
        simulation.change(&path, ChangeKind::CameOrWent);
        simulation.change(&path, ChangeKind::Written);
        simulation.wait(1);
    }
    assert_eq!(simulation.readings, 2 * FREE_CHANGES);
    assert!(simulation.change("/skill/SKILL.md", ChangeKind::CameOrWent));
    assert!(simulation.change("/skill/run.py", ChangeKind::Other));

    simulation.wait(3 * TICKS_IN_A_SECOND);
    let last = Path::new("/skill/199.md");
    assert!(simulation.last_read.paths.contains(last));
}

#[test]
fn a_held_key_ends_in_one_more_rescan() {
    let mut simulation = Simulation::with_cost(100);
    let mut passed = 0;
    for _ in 0..TICKS_IN_A_SECOND {
        passed += usize::from(simulation.pacer.lets_rescan_pass(simulation.now));
        simulation.wait(1);
    }
    simulation.wait(10);
    assert_eq!((passed, simulation.readings), (FREE_CHANGES, 1));
    assert!(simulation.last_read.needs_rescan);
}
