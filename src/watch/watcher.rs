//! Watches a set of folders, each by itself. A recursive watch would follow links anywhere and descend into node_modules.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::time::Duration;

use notify::{
    Config, ErrorKind, Event, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode,
    Watcher as _,
};
use rustc_hash::FxHashSet;

use super::keeper::Command;
use crate::config::WatchMode;

const POLL_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WatchState {
    Watching,
    /// And why.
    Polling(&'static str),
    /// Only a rescan by hand will show changes.
    Off(String),
}

pub struct Watcher {
    backend: Option<Box<dyn notify::Watcher>>,
    folders: FxHashSet<PathBuf>,
    events: Sender<Command>,
    pub state: WatchState,
}

impl Watcher {
    pub fn new(mode: WatchMode, events: Sender<Command>) -> Self {
        let mut watcher = Self {
            backend: None,
            folders: FxHashSet::default(),
            events,
            state: WatchState::Watching,
        };
        // Without the mask, our own reads would count as events.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        match (mode == WatchMode::Native)
            .then(|| RecommendedWatcher::new(watcher.handler(), config))
        {
            Some(Ok(native)) => watcher.backend = Some(Box::new(native)),
            Some(Err(_)) => watcher.poll("the system is out of watchers"),
            None => watcher.poll("set in config.toml"),
        }
        watcher
    }

    fn handler(&self) -> impl Fn(notify::Result<Event>) + Send + 'static {
        let events = self.events.clone();
        move |event| {
            let command = match event {
                // An overflow has no paths.
                Ok(event) if event.need_rescan() => Command::Rescan,
                Ok(event) if !event.kind.is_access() => Command::Changed(event.paths),
                _ => return,
            };
            events.send(command).ok();
        }
    }

    fn poll(&mut self, why: &'static str) {
        // The native watches are given back first.
        self.backend = None;
        match PollWatcher::new(
            self.handler(),
            Config::default()
                .with_poll_interval(POLL_INTERVAL)
                .with_follow_symlinks(false),
        ) {
            Ok(poller) => {
                self.backend = Some(Box::new(poller));
                self.state = WatchState::Polling(why);
            }
            Err(error) => self.state = WatchState::Off(error.to_string()),
        }
        let folders = std::mem::take(&mut self.folders);
        self.add(folders.iter().map(PathBuf::as_path));
    }

    /// Watches these folders, and returns those that are new. One that is known is watched afresh: it may have been
    /// deleted and made again.
    pub fn add<'a>(&mut self, folders: impl Iterator<Item = &'a Path>) -> Vec<PathBuf> {
        let mut new = Vec::new();
        for folder in folders {
            let is_new = self.folders.insert(folder.to_owned());
            new.extend(is_new.then(|| folder.to_owned()));
            let is_native = self.state == WatchState::Watching;
            let outcome = self
                .backend
                .as_mut()
                .filter(|_| is_new || is_native)
                .map(|it| it.watch(folder, RecursiveMode::NonRecursive));
            // Other failures are folders that have just gone, or that cannot be read.
            if is_native
                && outcome.is_some_and(|outcome| {
                    outcome.is_err_and(|error| matches!(error.kind, ErrorKind::MaxFilesWatch))
                })
            {
                self.poll("the system is out of watches");
            }
        }
        new
    }

    pub fn keep_only(&mut self, wanted: &FxHashSet<&std::ffi::OsStr>) {
        for folder in self
            .folders
            .extract_if(|folder| !wanted.contains(folder.as_os_str()))
        {
            // A deleted folder has lost its watch already.
            self.backend
                .as_mut()
                .map(|backend| backend.unwatch(&folder));
        }
    }

    /// Forgets folders at or below paths that changed, since a watch stays with the folder that was moved away.
    pub fn forget_moved(&mut self, changed: &FxHashSet<PathBuf>) {
        if self.state != WatchState::Watching
            || !changed
                .iter()
                .any(|path| self.folders.contains(path) || !path.is_file())
        {
            return;
        }
        let moved: FxHashSet<_> = changed
            .iter()
            .filter(|path| !path.is_file())
            .map(|path| path.as_os_str())
            .collect();
        for folder in self.folders.extract_if(|folder| {
            folder
                .ancestors()
                .any(|path| moved.contains(path.as_os_str()))
        }) {
            self.backend
                .as_mut()
                .map(|backend| backend.unwatch(&folder));
        }
    }

    pub fn has(&self, folder: &Path) -> bool {
        self.folders.contains(folder)
    }
}
