//! Drives an app as the main loop would, but does every job on the spot.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::layout::Size;

use crate::audit::{Auditor, Policy};
use crate::catalog::{Catalog, Kind, Samples, Sources};
use crate::config::Environment;
use crate::search::{NameIndex, TextIndex};
use crate::tui::app::state::{App, MainView};
use crate::tui::context::AppContext;
use crate::tui::editor::Editor;
use crate::tui::effect::SideEffect;
use crate::tui::jobs::{BackgroundJob, JobOutput, JobRunner};
use crate::tui::message::Message;
use crate::tui::options::Options;
use crate::watch::{CatalogSnapshot, ScanUpdate, SkillTally, WatchState};

/// One job's output can call for another job. No chain of them is longer than this.
const MAX_JOB_CHAIN_LENGTH: usize = 4;

/// An app on a fresh copy of the samples.
pub struct AppDriver {
    pub app: App,
    pub size: Size,
    runner: JobRunner,
    outputs: Receiver<JobOutput>,
    _samples: Samples,
}

impl AppDriver {
    pub fn new(query: &str, size: Size) -> Self {
        let samples = Samples::unpack().unwrap();
        let environment = &samples.environment;
        let options = Options {
            query: query.to_owned(),
            ..Options::default()
        };
        let mut app = App::new(AppContext::new(
            environment.clone(),
            Policy::default(),
            options,
        ));
        for update in first_scan(environment) {
            app.update(Message::Scan(update));
        }
        let (sender, outputs) = mpsc::channel();
        let runner = JobRunner {
            environment: environment.clone(),
            send: Arc::new(move |output| sender.send(output).unwrap()),
        };
        let mut driver = Self {
            app,
            size,
            runner,
            outputs,
            _samples: samples,
        };
        driver.screen();
        driver
    }

    /// Finishes all jobs, draws a frame, and returns its text.
    pub fn screen(&mut self) -> String {
        for _ in 0..MAX_JOB_CHAIN_LENGTH {
            self.app.prepare_frame();
            self.run_jobs();
        }
        let backend = TestBackend::new(self.size.width, self.size.height);
        let mut terminal = Terminal::new(backend).unwrap();
        terminal.draw(|frame| self.app.draw(frame)).unwrap();
        terminal.backend().to_string()
    }

    fn run_jobs(&mut self) {
        for effect in self.app.take_effects() {
            // Whatever the machine's variables say, random keys must never reach a model.
            if let SideEffect::StartJob(job) = effect
                && !matches!(*job, BackgroundJob::RunReview { .. })
            {
                self.runner.run(*job);
            }
        }
        for output in self.outputs.try_iter() {
            self.app.update(Message::Job(output));
        }
    }

    /// Sends one event, and draws a frame.
    pub fn send(&mut self, event: Event) {
        self.app.update(Message::Input(event));
        self.screen();
    }

    /// Types `keys`, with a frame after each.
    pub fn type_keys(&mut self, keys: &str) -> &mut Self {
        for character in keys.chars() {
            self.send(typed(character));
        }
        self
    }

    pub fn editor(&self) -> Option<&Editor> {
        match &self.app.view {
            MainView::Panes => None,
            MainView::Editor(editor) => Some(editor),
        }
    }
}

/// What the scanning thread would send once it had read and audited everything.
fn first_scan(environment: &Environment) -> [ScanUpdate; 5] {
    let catalog = Arc::new(Catalog::scan(environment, &Sources::Installed(Vec::new())));
    let auditor = Auditor::new(&catalog, None, Policy::default());
    let skills = catalog.of_kind(Kind::Skill).iter();
    let tallies = skills
        .map(|entry| SkillTally {
            path: entry.path.clone(),
            tally: auditor.audit(entry).tally(),
        })
        .collect();
    let mut text_index = TextIndex::default();
    while text_index.catch_up(&catalog, &mut Default::default()) {}
    let snapshot = CatalogSnapshot {
        names: Arc::new(NameIndex::of(&catalog)),
        catalog,
        is_complete: true,
    };
    [
        ScanUpdate::Catalog(snapshot),
        ScanUpdate::Auditor {
            auditor,
            neighbours: None,
        },
        ScanUpdate::Indexed(text_index),
        ScanUpdate::Audited(tallies),
        ScanUpdate::Watch(WatchState::Watching),
    ]
}

pub fn key(code: KeyCode, modifiers: KeyModifiers) -> Event {
    Event::Key(KeyEvent::new(code, modifiers))
}

/// The key that types `character`. A carriage return stands for Enter.
pub fn typed(character: char) -> Event {
    match character {
        '\r' => key(KeyCode::Enter, KeyModifiers::NONE),
        _ => key(KeyCode::Char(character), KeyModifiers::NONE),
    }
}

pub fn control(letter: char) -> Event {
    key(KeyCode::Char(letter), KeyModifiers::CONTROL)
}
