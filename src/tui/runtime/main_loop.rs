//! The main loop: handle what has arrived, draw if anything did, and sleep until more arrives.

use std::io;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};
use crossterm::{execute, queue};

use super::burst::BurstPart;
use super::clipboard::Clipboard;
use super::input::InputReader;
use super::outside_editor;
use super::session::Session;
#[cfg(unix)]
use super::signals;
use super::terminal::{self, FullScreen};
use super::wakeup::{SessionId, Wakeup};
use crate::audit::Policy;
use crate::catalog::Sources;
use crate::config::Environment;
use crate::history::OwnSave;
use crate::skill::TEXT_LIMIT;
use crate::text;
use crate::tui::context::AppContext;
use crate::tui::effect::SideEffect;
use crate::tui::message::Message;
use crate::tui::options::Options;
use crate::watch::{self, ScanUpdate};

/// The progress of the audit in the background is drawn no more often than this.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(80);

/// A flood of messages must not keep the screen from being drawn.
const MAX_WAKEUPS_PER_FRAME: usize = 256;

/// The terminal could not be taken over, read or drawn on.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the terminal: {0}")]
pub struct TerminalError(io::Error);

/// Runs the browser until the user quits, and returns the file that was picked, if one was.
pub fn browse(
    environment: &Environment,
    sources: Sources,
    policy: Policy,
    options: Options,
) -> Result<Option<PathBuf>, TerminalError> {
    // This fails only if a pool exists already, and the browser works with that one too.
    rayon::ThreadPoolBuilder::new()
        .start_handler(|_| watch::lower_thread_priority())
        .build_global()
        .ok();
    crossterm::style::force_color_output(options.in_colour);

    let (wake, wakeups) = mpsc::channel();
    let context = AppContext::new(environment.clone(), policy, options);
    let session = Session::start(SessionId::Own, context, sources, wake.clone());
    terminal::restore_on_panic();
    let outcome = MainLoop::new(session, wake).and_then(|main_loop| main_loop.run(&wakeups));
    terminal::leave();
    outcome.map_err(TerminalError)
}

struct MainLoop {
    /// Dropping it writes to the terminal, and panics if that has gone away.
    screen: ManuallyDrop<FullScreen>,
    input: InputReader,
    clipboard: Clipboard,
    own: Session,
    /// This is shown instead for as long as the user has no skills.
    samples: Option<Session>,
    /// Whether another program has the terminal.
    is_terminal_lent: Arc<AtomicBool>,
    /// When to draw next, or `None` if the screen is up to date.
    frame_due: Option<Instant>,
    is_done: bool,
    picked: Option<PathBuf>,
}

impl MainLoop {
    fn new(own: Session, wake: Sender<Wakeup>) -> io::Result<Self> {
        let is_terminal_lent = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        signals::watch(wake.clone(), is_terminal_lent.clone())?;
        Ok(Self {
            screen: ManuallyDrop::new(terminal::enter()?),
            input: InputReader::start(wake.clone()),
            clipboard: Clipboard::start(wake),
            own,
            samples: None,
            is_terminal_lent,
            // The first rows usually arrive before this, which saves drawing an empty list.
            frame_due: Some(Instant::now() + PROGRESS_INTERVAL),
            is_done: false,
            picked: None,
        })
    }

    fn run(mut self, wakeups: &Receiver<Wakeup>) -> io::Result<Option<PathBuf>> {
        let outcome = self.serve(wakeups);
        self.own.finish();
        if let Some(samples) = self.samples {
            samples.finish();
        }
        self.clipboard.finish();
        outcome.map(|()| self.picked)
    }

    fn serve(&mut self, wakeups: &Receiver<Wakeup>) -> io::Result<()> {
        while !self.is_done {
            let first = self.wait(wakeups);
            self.handle(first)?;
            for wakeup in wakeups.try_iter().take(MAX_WAKEUPS_PER_FRAME) {
                self.handle(wakeup)?;
            }
            let is_frame_due = self.frame_due.is_some_and(|due| due <= Instant::now());
            if is_frame_due && !self.is_done {
                self.draw()?;
            }
        }
        Ok(())
    }

    /// Sleeps until something arrives, or until a frame or one of the app's deadlines is due.
    fn wait(&self, wakeups: &Receiver<Wakeup>) -> Wakeup {
        let shown = self.samples.as_ref().unwrap_or(&self.own);
        let deadlines = [shown.app.next_deadline(), self.frame_due];
        let received = match deadlines.into_iter().flatten().min() {
            Some(deadline) => {
                let timeout = deadline.saturating_duration_since(Instant::now());
                wakeups.recv_timeout(timeout).ok()
            }
            None => wakeups.recv().ok(),
        };
        received.unwrap_or(Wakeup::Message(self.shown_id(), Message::Deadline))
    }

    fn handle(&mut self, wakeup: Wakeup) -> io::Result<()> {
        self.schedule_frame(&wakeup);
        match wakeup {
            Wakeup::Input(parts) => {
                for part in parts {
                    self.deliver_input(part)?;
                }
                self.input.resume();
            }
            Wakeup::Message(id, message) => {
                let is_catalog = matches!(message, Message::Scan(ScanUpdate::Catalog(_)));
                self.deliver(id, message)?;
                if is_catalog && id == SessionId::Own {
                    self.show_or_hide_samples();
                }
            }
            #[cfg(unix)]
            Wakeup::Suspend => self.lend_terminal(terminal::suspend)?,
            Wakeup::Stop => self.is_done = true,
        }
        Ok(())
    }

    fn schedule_frame(&mut self, wakeup: &Wakeup) {
        let mut due = Instant::now();
        if matches!(
            wakeup,
            Wakeup::Message(_, Message::Scan(ScanUpdate::Audited(_)))
        ) {
            due += PROGRESS_INTERVAL;
        }
        if self.frame_due.is_none_or(|scheduled| due < scheduled) {
            self.frame_due = Some(due);
        }
    }

    fn shown_id(&self) -> SessionId {
        match self.samples {
            Some(_) => SessionId::Samples,
            None => SessionId::Own,
        }
    }

    /// A message from the samples can still arrive after they have been closed.
    fn session(&mut self, id: SessionId) -> Option<&mut Session> {
        match id {
            SessionId::Own => Some(&mut self.own),
            SessionId::Samples => self.samples.as_mut(),
        }
    }

    fn deliver_input(&mut self, part: BurstPart) -> io::Result<()> {
        let shown = self.samples.as_ref().unwrap_or(&self.own);
        for event in part.into_events(shown.app.key_target()) {
            self.deliver(self.shown_id(), Message::Input(event))?;
        }
        Ok(())
    }

    fn deliver(&mut self, id: SessionId, message: Message) -> io::Result<()> {
        if self.is_done {
            return Ok(());
        }
        if let Some(session) = self.session(id) {
            session.app.update(message);
        }
        self.perform_effects(id)
    }

    fn perform_effects(&mut self, id: SessionId) -> io::Result<()> {
        let Some(session) = self.session(id) else {
            return Ok(());
        };
        for effect in session.app.take_effects() {
            self.perform(id, effect)?;
        }
        Ok(())
    }

    fn perform(&mut self, id: SessionId, effect: SideEffect) -> io::Result<()> {
        let Some(session) = self.session(id) else {
            return Ok(());
        };
        match effect {
            SideEffect::StartJob(job) => session.jobs.start(*job),
            SideEffect::AuditFirst(paths) => session.scanner.audit_first(paths),
            SideEffect::Rescan => {
                session.rescan();
                // The samples give way as soon as the user's own session finds a skill.
                if id == SessionId::Samples {
                    self.own.app.rescan();
                    self.perform_effects(SessionId::Own)?;
                }
            }
            SideEffect::ReportChange(path) => session.scanner.report_change(&path),
            SideEffect::SetAcknowledged(acknowledged) => session.set_acknowledged(acknowledged),
            SideEffect::CopyToClipboard(text) => self.clipboard.copy(id, text)?,
            SideEffect::EditOutside { file, line } => self.edit_outside(id, &file, line)?,
            SideEffect::Suspend => self.lend_terminal(terminal::suspend)?,
            SideEffect::Pick(path) => {
                self.picked = Some(path);
                self.is_done = true;
            }
            SideEffect::Quit => self.is_done = true,
        }
        Ok(())
    }

    fn edit_outside(&mut self, id: SessionId, file: &Path, line: usize) -> io::Result<()> {
        let before = text::read_file(file, TEXT_LIMIT);
        let outcome = self.lend_terminal(|| outside_editor::edit(file, line))?;
        if let Some(session) = self.session(id) {
            if let Ok(after) = text::read_file(file, TEXT_LIMIT)
                && before.as_ref() != Ok(&after)
            {
                session.app.note_own_save(OwnSave::new(file, &after));
            }
            session.scanner.report_change(file);
            if let Err(error) = outcome {
                session.app.report_failure(&error);
            }
        }
        Ok(())
    }

    /// Gives the terminal back as it was, for as long as `borrower` runs.
    fn lend_terminal<T>(&mut self, borrower: impl FnOnce() -> T) -> io::Result<T> {
        self.is_terminal_lent.store(true, Ordering::Relaxed);
        terminal::leave();
        let outcome = borrower();
        *self.screen = terminal::enter()?;
        self.is_terminal_lent.store(false, Ordering::Relaxed);
        Ok(outcome)
    }

    /// Shows the samples while nothing is installed, and the user's own skills once something is.
    fn show_or_hide_samples(&mut self) {
        let scan = &self.own.app.context().scan;
        // A sample that was picked would be gone before anything could open it.
        if scan.found_nothing_installed() && !self.own.app.context().options.picks {
            // Someone who has just deleted their last skill does not need an introduction.
            if self.samples.is_none() && !scan.has_had_skills {
                self.samples = self.own.start_samples();
            }
            return;
        }
        let closed = self.samples.take_if(|samples| !samples.app.is_editing());
        if let Some(samples) = closed {
            samples.finish();
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        self.frame_due = None;
        let app = &mut self.samples.as_mut().unwrap_or(&mut self.own).app;
        app.prepare_frame();
        queue!(self.screen.backend_mut(), BeginSynchronizedUpdate)?;
        self.screen.draw(|frame| app.draw(frame))?;
        execute!(self.screen.backend_mut(), EndSynchronizedUpdate)?;
        // The jobs that this frame asked for start only now, so that they do not slow it down.
        self.perform_effects(self.shown_id())
    }
}
