//! Watches a set of folders, each by itself.
//!
//! A recursive watch is not used, because it would follow links anywhere and descend into
//! `node_modules`.

use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::time::Duration;

use notify::{
    Config, ErrorKind, Event, EventHandler, EventKindMask, PollWatcher, RecommendedWatcher,
    RecursiveMode, Watcher,
};
use rustc_hash::FxHashSet;

use super::command::ScanCommand;
use crate::config::WatchMode;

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

/// Sends a command for each change in its folders. It falls back to polling when it has to.
pub struct FolderWatcher {
    backend: Option<Box<dyn Watcher>>,
    folders: FxHashSet<PathBuf>,
    commands: Sender<ScanCommand>,
    state: WatchState,
}

impl FolderWatcher {
    pub fn new(mode: WatchMode, commands: Sender<ScanCommand>) -> Self {
        let mut watcher = Self {
            backend: None,
            folders: FxHashSet::default(),
            commands,
            state: WatchState::Watching,
        };
        if mode == WatchMode::Native {
            watcher.start_native();
        } else {
            watcher.start_polling(PollingCause::Configured);
        }
        watcher
    }

    pub fn state(&self) -> &WatchState {
        &self.state
    }

    pub fn is_watching(&self, folder: &Path) -> bool {
        self.folders.contains(folder)
    }

    /// Watches the `wanted` folders and no others. Returns those that were not watched before.
    pub fn watch_exactly(&mut self, wanted: &FxHashSet<&OsStr>) -> Vec<PathBuf> {
        self.unwatch_where(|folder| !wanted.contains(folder.as_os_str()));
        let mut added = Vec::new();
        for folder in wanted.iter().map(Path::new) {
            if !self.is_watching(folder) {
                self.folders.insert(folder.to_owned());
                self.watch(folder);
                added.push(folder.to_owned());
            }
        }
        added
    }

    /// Watches every folder afresh. After events were lost, any of them may have been deleted and
    /// made again, which ends a native watch.
    pub fn renew_watches(&mut self) {
        for folder in self.folders.clone() {
            if self.is_native() {
                self.watch(&folder);
            }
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
        self.unwatch_where(|folder| {
            folder
                .ancestors()
                .any(|above| moved.contains(above.as_os_str()))
        });
    }

    fn is_native(&self) -> bool {
        self.state == WatchState::Watching
    }

    fn start_native(&mut self) {
        // Without the mask, this program's own reads would count as events.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        match RecommendedWatcher::new(self.event_handler(), config) {
            Ok(backend) => self.backend = Some(Box::new(backend)),
            Err(_) => self.start_polling(PollingCause::OutOfWatchers),
        }
    }

    fn start_polling(&mut self, cause: PollingCause) {
        // Dropping the native backend gives its watches back to the system.
        self.backend = None;
        let config = Config::default()
            .with_poll_interval(POLL_INTERVAL)
            .with_follow_symlinks(false);
        match PollWatcher::new(self.event_handler(), config) {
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

    fn watch(&mut self, folder: &Path) {
        let Some(backend) = &mut self.backend else {
            return;
        };
        let outcome = backend.watch(folder, RecursiveMode::NonRecursive);
        // Any other failure means a folder that has just gone, or that cannot be read.
        let is_full = outcome.is_err_and(|error| matches!(error.kind, ErrorKind::MaxFilesWatch));
        if is_full && self.is_native() {
            self.start_polling(PollingCause::OutOfWatches);
        }
    }

    fn unwatch_where(&mut self, is_unwanted: impl Fn(&Path) -> bool) {
        for folder in self.folders.extract_if(|folder| is_unwanted(folder)) {
            if let Some(backend) = &mut self.backend {
                // This fails for a deleted folder, which has lost its watch already.
                backend.unwatch(&folder).ok();
            }
        }
    }

    fn event_handler(&self) -> impl EventHandler + use<> {
        let commands = self.commands.clone();
        move |event: notify::Result<Event>| {
            if let Some(command) = event.ok().and_then(command_for) {
                // The worker may be stopping, and then has no use for it.
                commands.send(command).ok();
            }
        }
    }
}

fn command_for(event: Event) -> Option<ScanCommand> {
    if event.need_rescan() {
        // The system's queue overflowed, so there is no telling which paths changed.
        Some(ScanCommand::Rescan)
    } else if event.kind.is_access() {
        None
    } else {
        Some(ScanCommand::Changed(event.paths))
    }
}
