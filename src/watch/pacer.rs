//! Holds back the changes to a file that never rests, such as a log, and lets all others pass.
//!
//! Changes that follow closely on each other form a streak. The first few of a streak pass at once.
//! The rest are held until the streak ends, or until a pause is over that is long enough to make
//! reading them cheap. So nothing is dropped, and the last state is always read.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rustc_hash::{FxHashMap, FxHashSet};

use super::command::{ChangeKind, DiskEvent};
use crate::skill::is_skill_file;

/// Events closer together than this are parts of one change, such as a save.
const ONE_CHANGE: Duration = Duration::from_millis(40);
/// The silence that ends a streak is this many times as long as its last reading took, so that a
/// file that is costly to read counts as busy at a slower pace.
const GAP_PER_COST: u32 = 40;
const MIN_GAP: Duration = Duration::from_millis(400);
const MAX_GAP: Duration = Duration::from_secs(2);
/// How many changes of a streak pass at once.
pub const FREE_CHANGES: usize = 4;
/// How often the streaks are looked at, while there are any.
const REVIEW_INTERVAL: Duration = Duration::from_millis(100);
/// The pause is this many times as long as the last reading took. That leaves room for the work
/// that each reading causes on other threads.
const PAUSE_PER_COST: u32 = 200;
const MIN_PAUSE: Duration = Duration::from_secs(2);
const MAX_PAUSE: Duration = Duration::from_secs(30);

/// The changes that are to be read together.
#[derive(Debug, Default, PartialEq)]
pub struct PendingChanges {
    pub paths: FxHashSet<PathBuf>,
    pub needs_rescan: bool,
}

impl PendingChanges {
    pub fn is_empty(&self) -> bool {
        self.paths.is_empty() && !self.needs_rescan
    }
}

/// Something that may keep changing.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Source {
    Path(PathBuf),
    /// The files that come and go in this folder under ever new names, as temporary ones do.
    NewNamesIn(PathBuf),
    Rescans,
}

impl Source {
    /// Whether a person is likely to be waiting for the last change of its streak.
    fn is_awaited(&self) -> bool {
        match self {
            Self::Path(path) => is_skill_path(path),
            Self::NewNamesIn(_) => false,
            Self::Rescans => true,
        }
    }
}

struct Streak {
    changes: usize,
    last_change: Instant,
    last_event: Instant,
    /// This much silence ends it.
    gap: Duration,
    /// While it lasts, its changes are held for this long.
    pause: Duration,
}

impl Streak {
    fn starting(at: Instant) -> Self {
        Self {
            changes: 1,
            last_change: at,
            last_event: at,
            gap: MIN_GAP,
            pause: MIN_PAUSE,
        }
    }

    fn is_over(&self, now: Instant) -> bool {
        now.duration_since(self.last_event) >= self.gap
    }

    fn is_busy(&self) -> bool {
        self.changes > FREE_CHANGES
    }

    fn add_event(&mut self, at: Instant) {
        if self.is_over(at) {
            *self = Self::starting(at);
        } else if at.duration_since(self.last_change) >= ONE_CHANGE {
            self.changes += 1;
            self.last_change = at;
        }
        self.last_event = at;
    }
}

/// Decides when each change is read. It never looks at the clock, but is told the time.
#[derive(Default)]
pub struct ChangePacer {
    streaks: FxHashMap<Source, Streak>,
    /// Each path that is held, with the source whose streak holds it.
    held_paths: FxHashMap<PathBuf, Source>,
    holds_rescan: bool,
    held_since: Option<Instant>,
    next_review: Option<Instant>,
}

impl ChangePacer {
    /// Whether `event` is to be read at once. If not, [`Self::review`] will return its path.
    pub fn lets_pass(&mut self, event: &DiskEvent) -> bool {
        match self.busy_source(event) {
            Some(source) => {
                self.held_paths.insert(event.path.clone(), source);
                self.held_since.get_or_insert(event.at);
                false
            }
            None => !self.held_paths.contains_key(&event.path),
        }
    }

    /// Whether a rescan that was asked for at this time is to be made at once.
    pub fn lets_rescan_pass(&mut self, at: Instant) -> bool {
        if self.record(&Source::Rescans, at) {
            self.holds_rescan = true;
            self.held_since.get_or_insert(at);
        }
        !self.holds_rescan
    }

    /// When [`Self::review`] is next due. It is `None` once everything has come to rest.
    pub fn next_review(&self) -> Option<Instant> {
        self.next_review
    }

    /// Returns the held changes whose time has come. Every event up to `now` must have been given.
    pub fn review(&mut self, now: Instant) -> PendingChanges {
        self.streaks.retain(|_, streak| !streak.is_over(now));
        let busy = self.streaks.values().filter(|streak| streak.is_busy());
        let pause = busy.map(|streak| streak.pause).max().unwrap_or_default();
        let is_pause_over = self.held_since.is_some_and(|since| now >= since + pause);
        let is_due = |source: &Source| is_pause_over || !self.streaks.contains_key(source);

        let released = self.held_paths.extract_if(|_, source| is_due(source));
        let due = PendingChanges {
            paths: released.map(|(path, _)| path).collect(),
            needs_rescan: self.holds_rescan && is_due(&Source::Rescans),
        };
        if due.needs_rescan {
            self.holds_rescan = false;
        }
        if self.held_paths.is_empty() && !self.holds_rescan {
            self.held_since = None;
        }
        self.next_review = (!self.streaks.is_empty()).then_some(now + REVIEW_INTERVAL);
        due
    }

    /// Takes note of how long it took to read `changes`.
    pub fn note_cost(&mut self, changes: &PendingChanges, cost: Duration) {
        if changes.needs_rescan {
            self.charge(&Source::Rescans, cost);
        }
        for path in &changes.paths {
            self.charge(&Source::Path(path.clone()), cost);
            if let Some(folder) = path.parent()
                && !is_skill_path(path)
            {
                self.charge(&Source::NewNamesIn(folder.to_owned()), cost);
            }
        }
    }

    fn charge(&mut self, source: &Source, cost: Duration) {
        let Some(streak) = self.streaks.get_mut(source) else {
            return;
        };
        streak.pause = (cost * PAUSE_PER_COST).clamp(MIN_PAUSE, MAX_PAUSE);
        if !source.is_awaited() {
            streak.gap = (cost * GAP_PER_COST).clamp(MIN_GAP, MAX_GAP);
        }
    }

    /// Records `event`, and returns the source that it belongs to if that one is busy.
    fn busy_source(&mut self, event: &DiskEvent) -> Option<Source> {
        let own = Source::Path(event.path.clone());
        let is_new_name = !self.streaks.contains_key(&own);
        if self.record(&own, event.at) {
            return Some(own);
        }
        // Some editors save by making the file anew, and a skill's text must not wait for that.
        if event.kind != ChangeKind::CameOrWent || !is_new_name || is_skill_path(&event.path) {
            return None;
        }
        let folder = Source::NewNamesIn(event.path.parent()?.to_owned());
        self.record(&folder, event.at).then_some(folder)
    }

    /// Adds an event to the streak of `source`, and returns whether the source is busy.
    fn record(&mut self, source: &Source, at: Instant) -> bool {
        self.next_review.get_or_insert(at + MIN_GAP);
        let streak = self.streaks.entry(source.clone());
        let streak = streak.or_insert_with(|| Streak::starting(at));
        streak.add_event(at);
        streak.is_busy()
    }
}

fn is_skill_path(path: &Path) -> bool {
    path.file_name().is_some_and(is_skill_file)
}
