//! The main loop: drain the messages, update, draw if something changed, then sleep.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use crossterm::clipboard::CopyToClipboard;
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};
use crossterm::{execute, queue};

use super::input::{self, Wake};
use super::jobs::{Worker, Workers};
use super::message::{Effect, Message};
use super::state::App;
use super::terminal::{self, Terminal};
use super::{Options, view};
use crate::audit::Policy;
use crate::catalog::{Kind, Samples, Sources};
use crate::config::Environment;
use crate::edit::Drafts;
use crate::inspect::Usage;
use crate::watch::{self, Coverage, Live, Update};

/// Progress in the background is drawn no more often than this.
const BACKGROUND_FRAME: Duration = Duration::from_millis(80);

/// One library, with its state and all that works for it.
struct Session {
    app: App,
    live: Live,
    workers: Workers,
    _samples: Option<Samples>,
}

struct Runtime {
    terminal: Terminal,
    /// The user's own, and above it the samples for as long as the user has no skills.
    sessions: Vec<Session>,
    wake: Sender<Wake>,
    is_lent: Arc<AtomicBool>,
    options: Options,
    is_done: bool,
}

/// The terminal could not be taken over, read or drawn on.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the terminal: {0}")]
pub struct TerminalError(io::Error);

/// Runs the browser until the user quits.
pub fn browse(
    environment: &Environment,
    sources: Sources,
    policy: Policy,
    options: Options,
) -> Result<(), TerminalError> {
    // It is only an optimisation, and fails only if a pool exists already.
    rayon::ThreadPoolBuilder::new()
        .start_handler(|_| watch::yield_to_the_user())
        .build_global()
        .ok();
    crossterm::style::force_color_output(options.in_colour);
    let (wake, wakes) = mpsc::channel();
    let is_lent = Arc::new(AtomicBool::new(false));
    let own = Session::start(
        0,
        App::new(environment.clone(), policy, options.clone()),
        sources,
        &wake,
        None,
    );
    terminal::restore_on_panic();
    let outcome = input::watch_signals(wake.clone(), is_lent.clone())
        .and_then(|()| terminal::enter())
        .and_then(|terminal| {
            let mut runtime = Runtime {
                terminal,
                sessions: vec![own],
                wake: wake.clone(),
                is_lent,
                options,
                is_done: false,
            };
            let outcome = runtime.serve(&wakes, &input::read_keys(wake));
            runtime.sessions.drain(..).for_each(Session::finish);
            // Its own drop would complain to a terminal that may be gone.
            std::mem::forget(runtime.terminal);
            outcome
        });
    terminal::leave();
    outcome.map_err(TerminalError)
}

impl Session {
    fn start(
        number: usize,
        app: App,
        sources: Sources,
        wake: &Sender<Wake>,
        samples: Option<Samples>,
    ) -> Self {
        let wake = wake.clone();
        let send: Arc<dyn Fn(Message) + Send + Sync> =
            Arc::new(move |message| drop(wake.send(Wake::Message(number, message))));
        let (environment, publish) = (app.environment.clone(), send.clone());
        let live = Live::start(
            environment.clone(),
            sources,
            app.policy.clone(),
            Coverage::Everything,
            move |update| publish(Message::Live(update)),
        );
        let worker = Worker {
            environment,
            review: app.policy.config.review.clone(),
            send,
        };
        read_records(worker.clone());
        Self {
            app,
            live,
            workers: Workers::new(worker),
            _samples: samples,
        }
    }

    /// Keeps unsaved text and stops reviews, however the program is ending.
    fn finish(mut self) {
        self.app.shut_down();
        for effect in self.app.take_effects() {
            if let Effect::Job(job) = effect {
                self.workers.start(*job);
            }
        }
        self.workers.finish();
        // Freeing ten thousand rows one by one would only delay the prompt.
        std::mem::forget(self.app);
    }
}

/// Drafts, and then transcripts, of which there may be gigabytes.
fn read_records(
    Worker {
        environment, send, ..
    }: Worker,
) {
    std::thread::spawn(move || {
        watch::yield_to_the_user();
        send(Message::Drafts(Drafts::of(&environment).files()));
        send(Message::Usage(Arc::new(Usage::read(&environment))));
    });
}

impl Runtime {
    fn serve(&mut self, wakes: &Receiver<Wake>, acknowledge: &Sender<()>) -> io::Result<()> {
        let mut draw_at = Some(Instant::now() + BACKGROUND_FRAME);
        while !self.is_done {
            let deadline = self
                .sessions
                .last()
                .and_then(|it| it.app.next_deadline())
                .into_iter()
                .chain(draw_at)
                .min();
            let first = match deadline {
                Some(deadline) => {
                    wakes.recv_timeout(deadline.saturating_duration_since(Instant::now()))
                }
                None => wakes.recv().map_err(RecvTimeoutError::from),
            };
            let first = first.unwrap_or(Wake::Message(self.sessions.len() - 1, Message::Tick));
            for wake in std::iter::once(first).chain(wakes.try_iter().take(256)) {
                let is_progress =
                    matches!(wake, Wake::Message(_, Message::Live(Update::Audited(_))));
                draw_at = draw_at
                    .into_iter()
                    .chain([Instant::now()
                        + if is_progress {
                            BACKGROUND_FRAME
                        } else {
                            Duration::ZERO
                        }])
                    .min();
                let is_input = matches!(wake, Wake::Input(_));
                self.handle(wake)?;
                if is_input {
                    acknowledge.send(()).ok();
                }
            }
            if !self.is_done && draw_at.take_if(|at| *at <= Instant::now()).is_some() {
                self.draw()?;
            }
        }
        Ok(())
    }

    fn handle(&mut self, wake: Wake) -> io::Result<()> {
        let top = self.sessions.len() - 1;
        match wake {
            Wake::Input(events) => events
                .into_iter()
                .try_for_each(|event| self.deliver(top, Message::Input(event))),
            Wake::Message(number, message) => {
                let is_own_catalog =
                    number == 0 && matches!(message, Message::Live(Update::Catalog(_)));
                self.deliver(number, message)?;
                if is_own_catalog {
                    self.offer_samples();
                }
                Ok(())
            }
            Wake::Suspend => self.lend(terminal::suspend),
            Wake::Stop => {
                self.is_done = true;
                Ok(())
            }
        }
    }

    fn deliver(&mut self, number: usize, message: Message) -> io::Result<()> {
        let Some(session) = self.sessions.get_mut(number).filter(|_| !self.is_done) else {
            return Ok(());
        };
        session.app.update(message);
        self.perform(number)
    }

    fn perform(&mut self, number: usize) -> io::Result<()> {
        for effect in self.sessions[number].app.take_effects() {
            let Session {
                app, live, workers, ..
            } = &mut self.sessions[number];
            match effect {
                Effect::Job(job) => workers.start(*job),
                Effect::Focus(paths) => live.focus(paths),
                Effect::Touch(path) => live.touch(&path),
                Effect::SetAcknowledged(acknowledged) => live.set_policy(Policy {
                    acknowledged,
                    ..app.policy.clone()
                }),
                Effect::Rescan => {
                    live.rescan();
                    read_records(workers.worker.clone());
                }
                Effect::Copy(text) => {
                    execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))?
                }
                Effect::EditOutside(file, line) => {
                    let outcome = self.lend(|| terminal::edit(&file, line))?;
                    self.sessions[number].live.touch(&file);
                    outcome
                        .err()
                        .into_iter()
                        .for_each(|why| self.sessions[number].app.update(Message::Failed(why)));
                }
                Effect::Suspend => self.lend(terminal::suspend)?,
                Effect::Quit => self.is_done = true,
            }
        }
        Ok(())
    }

    /// Gives the terminal back as it was, for as long as `borrow` runs.
    fn lend<T>(&mut self, borrow: impl FnOnce() -> T) -> io::Result<T> {
        self.is_lent.store(true, Ordering::Relaxed);
        terminal::leave();
        let outcome = borrow();
        self.terminal = terminal::enter()?;
        self.is_lent.store(false, Ordering::Relaxed);
        Ok(outcome)
    }

    /// Shows the samples while nothing is installed, and the user's own as soon as something is.
    fn offer_samples(&mut self) {
        let own = &self.sessions[0].app;
        let is_empty = own.is_scanned
            && !own.catalog.installation.is_of_paths()
            && own.catalog.of_kind(Kind::Skill).is_empty();
        match self.sessions.last() {
            Some(samples) if self.sessions.len() > 1 => {
                let is_busy = samples.app.editor.is_some();
                self.sessions
                    .pop_if(|_| !is_empty && !is_busy)
                    .into_iter()
                    .for_each(Session::finish);
            }
            _ if is_empty && !own.has_had_skills => {
                let Ok(samples) = Samples::unpack() else {
                    return;
                };
                let mut app = App::new(
                    samples.environment.clone(),
                    own.policy.clone(),
                    Options {
                        is_demo: true,
                        ..self.options.clone()
                    },
                );
                app.stands_in_for = Some(own.catalog.clone());
                self.sessions.push(Session::start(
                    1,
                    app,
                    Sources::Installed(Vec::new()),
                    &self.wake,
                    Some(samples),
                ));
            }
            _ => {}
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        let top = self.sessions.len() - 1;
        let app = &mut self.sessions[top].app;
        app.settle();
        queue!(self.terminal.backend_mut(), BeginSynchronizedUpdate)?;
        let mut layout = None;
        self.terminal
            .draw(|frame| layout = Some(view::draw(frame, app)))?;
        app.keep_layout(layout.unwrap_or_default());
        execute!(self.terminal.backend_mut(), EndSynchronizedUpdate)?;
        // The work that this frame asked for would have taken a core from it.
        self.perform(top)
    }
}
