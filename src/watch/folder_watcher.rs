//! Watches a set of folders, each by itself or through a few recursive watches.
//!
//! On Linux a recursive watch costs one watch for every folder below it, `node_modules` included,
//! so each folder is watched by itself. On macOS a process may watch only about 21 paths, and on
//! Windows a watch keeps the folders above it from being renamed, so those two watch recursively.

use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::time::Duration;

use notify::{
    Config, ErrorKind, EventKindMask, PathOp, PollWatcher, RecommendedWatcher, RecursiveMode,
    WatchPathConfig, Watcher,
};
use rustc_hash::FxHashSet;

use super::command::ScanCommand;
use super::events::forward_to;
use super::root_plan::{RootPlanner, WatchRoots, covers};
use crate::config::{Environment, WatchMode, real_path};

const POLL_INTERVAL: Duration = Duration::from_secs(1);

/// How changes are being noticed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WatchState {
    /// The system reports them as they happen.
    Watching,
    /// The folders are looked at again at intervals.
    Polling(PollingCause),
    /// Only a rescan will show them. This holds the system's own words for why.
    Off(String),
}

/// Why folders are polled instead of watched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PollingCause {
    Configured,
    /// The system would not start a watcher.
    OutOfWatchers,
    /// The system would not let the watcher take on another folder.
    OutOfWatches,
}

impl fmt::Display for PollingCause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Configured => "set in config.toml",
            Self::OutOfWatchers => "the system is out of watchers",
            Self::OutOfWatches => "the system is out of watches",
        })
    }
}

/// Sends a command for each change in its folders, and perhaps for others. It falls back to polling
/// when it has to.
pub struct FolderWatcher {
    mode: WatchMode,
    environment: Environment,
    backend: Option<Box<dyn Watcher>>,
    folders: FxHashSet<PathBuf>,
    /// It is there only while the folders are watched recursively.
    planner: Option<RootPlanner>,
    /// The watches that stand for the folders while they are watched recursively.
    roots: WatchRoots,
    commands: Sender<ScanCommand>,
    state: WatchState,
}

impl FolderWatcher {
    pub fn new(mode: WatchMode, environment: &Environment, commands: Sender<ScanCommand>) -> Self {
        let is_recursive = match mode {
            WatchMode::Native => cfg!(any(target_os = "macos", windows)),
            WatchMode::Recursive => true,
            WatchMode::PerFolder | WatchMode::Poll => false,
        };
        let mut watcher = Self {
            mode,
            environment: environment.clone(),
            backend: None,
            folders: FxHashSet::default(),
            planner: is_recursive.then(|| RootPlanner::new(environment)),
            roots: WatchRoots::new(),
            commands,
            state: WatchState::Watching,
        };
        if mode == WatchMode::Poll {
            watcher.start_polling(PollingCause::Configured);
        } else {
            watcher.start_native();
        }
        watcher
    }

    /// If `mode` is another one, starts afresh with no folders.
    pub fn set_mode(&mut self, mode: WatchMode) {
        if mode != self.mode {
            *self = Self::new(mode, &self.environment, self.commands.clone());
        }
    }

    pub fn state(&self) -> &WatchState {
        &self.state
    }

    pub fn is_watching(&self, folder: &Path) -> bool {
        self.folders.contains(folder)
    }

    /// Watches the `wanted` folders. Returns those in which a change may have gone unreported,
    /// because they were not watched before or their watch was replaced.
    pub fn watch_exactly(&mut self, wanted: &FxHashSet<&OsStr>) -> Vec<PathBuf> {
        let has_shrunk = self.forget_where(|folder| !wanted.contains(folder.as_os_str()));
        let mut added = Vec::new();
        for folder in wanted.iter().map(Path::new) {
            if !self.is_watching(folder) {
                self.folders.insert(folder.to_owned());
                self.watch_alone(folder);
                added.push(folder.to_owned());
            }
        }
        if let Some(planner) = &self.planner
            && (has_shrunk || !added.is_empty())
        {
            let new_roots = self.move_roots_to(with_real_paths(planner.plan(wanted)));
            if !new_roots.is_empty() {
                let folders = self.folders.iter();
                added.extend(folders.filter(|folder| covers(&new_roots, folder)).cloned());
            }
        }
        added
    }

    /// Watches every folder afresh. After events were lost, any of them may have been deleted and
    /// made again, which ends a native watch.
    pub fn renew_watches(&mut self) {
        if self.planner.is_some() {
            let roots = self.roots.clone();
            self.move_roots_to(WatchRoots::new());
            self.move_roots_to(roots);
            return;
        }
        for folder in self.folders.clone() {
            if self.is_native() {
                self.watch_alone(&folder);
            }
        }
    }

    /// Polls from now on, because the system has refused a watch.
    pub fn give_up_watching(&mut self) {
        if self.is_native() {
            self.start_polling(PollingCause::OutOfWatches);
        }
    }

    /// Forgets the folders at or below the `changed` paths, so that they will be watched afresh.
    /// A native watch stays with a folder that is moved away, and not with its path.
    pub fn forget_moved(&mut self, changed: &FxHashSet<PathBuf>) {
        if !self.is_native() {
            return;
        }
        let moved: FxHashSet<&OsStr> = changed
            .iter()
            .filter(|path| !path.is_file())
            .map(|path| path.as_os_str())
            .collect();
        if moved.is_empty() {
            return;
        }
        let has_moved = |folder: &Path| {
            folder
                .ancestors()
                .any(|above| moved.contains(above.as_os_str()))
        };
        self.forget_where(has_moved);
        if self.roots.keys().any(|root| has_moved(root)) {
            let mut roots = self.roots.clone();
            roots.retain(|root, _| !has_moved(root));
            self.move_roots_to(roots);
        }
    }

    fn is_native(&self) -> bool {
        self.state == WatchState::Watching
    }

    fn start_native(&mut self) {
        // Without the mask, this program's own reads would count as events.
        let config = Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_follow_symlinks(false);
        match RecommendedWatcher::new(forward_to(self.commands.clone()), config) {
            Ok(backend) => self.backend = Some(Box::new(backend)),
            Err(_) => self.start_polling(PollingCause::OutOfWatchers),
        }
    }

    fn start_polling(&mut self, cause: PollingCause) {
        // Dropping the native backend gives its watches back to the system.
        self.backend = None;
        self.planner = None;
        self.roots.clear();
        let config = Config::default()
            .with_poll_interval(POLL_INTERVAL)
            .with_follow_symlinks(false);
        match PollWatcher::new(forward_to(self.commands.clone()), config) {
            Ok(mut backend) => {
                for folder in &self.folders {
                    // This fails only for a folder that has just gone, or that cannot be read.
                    backend.watch(folder, RecursiveMode::NonRecursive).ok();
                }
                self.backend = Some(Box::new(backend));
                self.state = WatchState::Polling(cause);
            }
            Err(error) => self.state = WatchState::Off(error.to_string()),
        }
    }

    /// The backend, if it has a watch for each folder.
    fn per_folder_backend(&mut self) -> Option<&mut Box<dyn Watcher>> {
        match self.planner {
            Some(_) => None,
            None => self.backend.as_mut(),
        }
    }

    fn watch_alone(&mut self, folder: &Path) {
        let Some(backend) = self.per_folder_backend() else {
            return;
        };
        let outcome = backend.watch(folder, RecursiveMode::NonRecursive);
        // Any other failure means a folder that has just gone, or that cannot be read.
        if outcome.is_err_and(|error| matches!(error.kind, ErrorKind::MaxFilesWatch)) {
            self.give_up_watching();
        }
    }

    /// Returns whether any folder was forgotten.
    fn forget_where(&mut self, is_unwanted: impl Fn(&Path) -> bool) -> bool {
        let unwanted = self.folders.extract_if(|folder| is_unwanted(folder));
        let unwanted: Vec<PathBuf> = unwanted.collect();
        if let Some(backend) = self.per_folder_backend() {
            for folder in &unwanted {
                // This fails for a deleted folder, which has lost its watch already.
                backend.unwatch(folder).ok();
            }
        }
        !unwanted.is_empty()
    }

    /// Watches these `roots` and no others. Returns those that are new.
    fn move_roots_to(&mut self, roots: WatchRoots) -> WatchRoots {
        let mut old_roots = std::mem::replace(&mut self.roots, roots.clone());
        let mut new_roots = roots;
        new_roots.retain(|root, mode| old_roots.get(root) != Some(mode));
        old_roots.retain(|root, mode| self.roots.get(root) != Some(mode));

        // The old watches go first, so that the system's limit is not passed on the way.
        let mut operations: Vec<PathOp> = old_roots.into_keys().map(PathOp::Unwatch).collect();
        for (root, mode) in &new_roots {
            operations.push(PathOp::Watch(root.clone(), WatchPathConfig::new(*mode)));
        }
        self.update_backend(operations);
        new_roots
    }

    /// Makes all the changes in one call, since on macOS each call builds the event stream anew.
    fn update_backend(&mut self, mut operations: Vec<PathOp>) {
        let Some(backend) = &mut self.backend else {
            return;
        };
        while let Err(error) = backend.update_paths(operations) {
            // A failure of no single path means that the stream did not start.
            if error.origin.is_none() || matches!(error.source.kind, ErrorKind::MaxFilesWatch) {
                self.give_up_watching();
                return;
            }
            // Any other failure means a folder that has just gone, or that cannot be read.
            operations = error.remaining;
        }
        // On Linux, notify's own thread watches a new folder only after reporting it. That thread
        // answers this call, so afterwards every folder that it has reported is being watched.
        backend.watched_paths().ok();
    }
}

/// On macOS two spellings of one folder are one watch, which reports under only one of them. The
/// real one is always among those that are wanted.
fn with_real_paths(roots: WatchRoots) -> WatchRoots {
    let mut real_roots = WatchRoots::new();
    for (root, mode) in roots {
        if let Ok(real) = real_path(&root)
            && real_roots.get(&real) != Some(&RecursiveMode::Recursive)
        {
            real_roots.insert(real, mode);
        }
    }
    real_roots
}
