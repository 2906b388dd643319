//! One library on the screen: its app, and the threads that work for it.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::wakeup::{SessionId, Wakeup};
use crate::audit::{Baseline, Policy};
use crate::catalog::{Samples, Sources};
use crate::config::Environment;
use crate::edit::DraftStore;
use crate::inspect::Usage;
use crate::tui::app::App;
use crate::tui::context::AppContext;
use crate::tui::effect::SideEffect;
use crate::tui::jobs::{JobQueues, JobRunner};
use crate::tui::message::Message;
use crate::tui::options::Options;
use crate::watch::{AuditCoverage, LatestJobWorker, LiveCatalog, ScanRequest, ScanSettings};

/// The way for a thread to reach one session's app.
#[derive(Clone)]
struct Mailbox {
    session: SessionId,
    wake: Sender<Wakeup>,
}

impl Mailbox {
    fn send(&self, message: Message) {
        // This fails only once the main loop has ended.
        self.wake.send(Wakeup::Message(self.session, message)).ok();
    }
}

/// An app with its scanner and its job threads.
pub struct Session {
    pub app: App,
    pub scanner: LiveCatalog,
    pub jobs: JobQueues,
    sources: Sources,
    draft_reader: LatestJobWorker,
    /// Nothing else shares this thread, since there may be gigabytes of transcripts to read.
    usage_reader: LatestJobWorker,
    mailbox: Mailbox,
    /// The unpacked samples, which are deleted when this is dropped.
    samples: Option<Samples>,
}

impl Session {
    pub fn start(
        id: SessionId,
        context: AppContext,
        sources: Sources,
        wake: Sender<Wakeup>,
    ) -> Self {
        let mailbox = Mailbox { session: id, wake };
        let for_scanner = mailbox.clone();
        let request = ScanRequest {
            environment: context.environment.clone(),
            sources: sources.clone(),
            policy: context.policy.clone(),
            coverage: AuditCoverage::AllSkills,
        };
        let scanner = LiveCatalog::start(request, move |update| {
            for_scanner.send(Message::Scan(update))
        });
        let for_jobs = mailbox.clone();
        let jobs = JobQueues::new(JobRunner {
            environment: context.environment.clone(),
            send: Arc::new(move |output| for_jobs.send(Message::Job(output))),
        });
        let session = Self {
            app: App::new(context),
            scanner,
            jobs,
            sources,
            draft_reader: LatestJobWorker::with_low_priority(),
            usage_reader: LatestJobWorker::with_low_priority(),
            mailbox,
            samples: None,
        };
        session.read_drafts_and_usage();
        session
    }

    /// Starts a session on the samples, to be shown in place of this one.
    pub fn start_samples(&self) -> Option<Self> {
        let samples = Samples::unpack().ok()?;
        let own = self.app.context();
        let options = Options {
            is_demo: true,
            ..own.options.clone()
        };
        let mut context = AppContext::new(samples.environment.clone(), own.policy.clone(), options);
        context.replaced_catalog = Some(own.scan.catalog.clone());
        let sources = Sources::Installed(Vec::new());
        let mut session = Self::start(
            SessionId::Samples,
            context,
            sources,
            self.mailbox.wake.clone(),
        );
        session.samples = Some(samples);
        Some(session)
    }

    pub fn rescan(&mut self) {
        let context = self.app.context();
        if let Sources::Installed(roots) = &mut self.sources
            && !context.options.is_demo
        {
            roots.clone_from(&context.policy.config.roots);
        }
        self.scanner.rescan_with(ScanSettings {
            sources: self.sources.clone(),
            policy: context.policy.clone(),
        });
        self.read_drafts_and_usage();
    }

    pub fn set_acknowledged(&self, acknowledged: Arc<Baseline>) {
        let policy = self.app.context().policy.clone();
        self.scanner.set_policy(Policy {
            acknowledged,
            ..policy
        });
    }

    fn read_drafts_and_usage(&self) {
        self.read_on(&self.draft_reader, |environment| {
            Message::Drafts(DraftStore::of(environment).files())
        });
        self.read_on(&self.usage_reader, |environment| {
            Message::Usage(Arc::new(Usage::read(environment)))
        });
    }

    fn read_on(&self, worker: &LatestJobWorker, read: fn(&Environment) -> Message) {
        let environment = self.app.context().environment.clone();
        let mailbox = self.mailbox.clone();
        worker.run(move || mailbox.send(read(&environment)));
    }

    /// Keeps unsaved text and stops the reviews, however the program is ending.
    pub fn finish(mut self) {
        self.app.shut_down();
        for effect in self.app.take_effects() {
            if let SideEffect::StartJob(job) = effect {
                self.jobs.start(*job);
            }
        }
        self.jobs.finish();
    }
}
