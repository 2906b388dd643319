//! Turns what the system reports into commands for the worker.

use std::sync::mpsc::Sender;
use std::time::Instant;

use notify::event::{MetadataKind, ModifyKind};
use notify::{ErrorKind, Event, EventHandler, EventKind};

use super::command::{ChangeKind, DiskEvent, ScanCommand};

/// A handler that sends every change on. It is the worker that filters them, because an event that
/// arrives while it reads must be judged by what that reading finds.
pub fn forward_to(commands: Sender<ScanCommand>) -> impl EventHandler {
    move |event: notify::Result<Event>| {
        for command in commands_for(event) {
            // The worker may be stopping, and then has no use for it.
            commands.send(command).ok();
        }
    }
}

fn commands_for(event: notify::Result<Event>) -> Vec<ScanCommand> {
    let at = Instant::now();
    match event {
        // The system's queue overflowed, so there is no telling which paths changed.
        Ok(event) if event.need_rescan() => vec![ScanCommand::Rescan(at)],
        Ok(event) if event.kind.is_access() => Vec::new(),
        Ok(event) => {
            let kind = change_kind(event.kind);
            let paths = event.paths.into_iter();
            paths
                .map(|path| ScanCommand::Event(DiskEvent { path, kind, at }))
                .collect()
        }
        Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) => {
            vec![ScanCommand::OutOfWatches, ScanCommand::Rescan(at)]
        }
        Err(_) => Vec::new(),
    }
}

fn change_kind(kind: EventKind) -> ChangeKind {
    match kind {
        // Windows reports a write as `Any`, and polling as a new time.
        EventKind::Modify(
            ModifyKind::Data(_) | ModifyKind::Any | ModifyKind::Metadata(MetadataKind::WriteTime),
        ) => ChangeKind::Written,
        EventKind::Create(_) | EventKind::Remove(_) => ChangeKind::CameOrWent,
        _ => ChangeKind::Other,
    }
}
