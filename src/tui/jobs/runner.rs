//! Does each kind of job, on whichever thread asks.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::audit::AuditInput;
use super::detail::EntryDetail;
use super::drafts::DraftJob;
use super::editing::{EditMode, FileToEdit, OpenedFile};
use super::history::RecordingRequest;
use super::job::{BackgroundJob, JobError, JobOutput};
use super::preview::FilePreview;
use super::review::PlannedReview;
use crate::audit::{AcknowledgementChange, Acknowledgements, Baseline, Policy};
use crate::catalog::Catalog;
use crate::config::Environment;
use crate::edit::{DraftStore, Location, TextFile};
use crate::finding::Problem;
use crate::history::{History, VersionId};
use crate::inspect::{self, Card, Diagnosis, Planner, Usage};
use crate::review::{CancelFlag, ReviewModel};
use crate::search::triggers::SkillTrial;
use crate::skill::Skill;
use crate::text;

/// What every job may need, and the way back to the app.
#[derive(Clone)]
pub struct JobRunner {
    pub environment: Environment,
    pub send: Arc<dyn Fn(JobOutput) + Send + Sync>,
}

impl JobRunner {
    /// Does a job, and sends what it has to tell.
    pub fn run(&self, job: BackgroundJob) {
        if let Some(output) = self.output_of(job) {
            (self.send)(output);
        }
    }

    fn output_of(&self, job: BackgroundJob) -> Option<JobOutput> {
        let output = match job {
            BackgroundJob::LoadDetail(input) => {
                JobOutput::Detail(Box::new(EntryDetail::load(&input)))
            }
            BackgroundJob::FindCommitDate(entry) => {
                JobOutput::CommitDate(entry.id(), Card::commit_date(&entry)?)
            }
            BackgroundJob::FindRivals(listings, entry) => JobOutput::Rivals(
                entry.id(),
                SkillTrial::in_first_host(&listings, &entry)?.rivals,
            ),
            BackgroundJob::FindMatchLines(wanted) => JobOutput::MatchLines(wanted.find()),
            BackgroundJob::TestTriggers(question) => {
                JobOutput::Triggers(Box::new(question.answer()?))
            }
            BackgroundJob::Preview { id, skill, name } => {
                JobOutput::Preview(FilePreview::new(id, &skill, name))
            }
            BackgroundJob::Read(file) => {
                // It sends its outputs itself, since there are two.
                file.read(|text| (self.send)(JobOutput::Reading(Box::new(text))));
                return None;
            }
            BackgroundJob::Diagnose { catalog, policy } => diagnose(&catalog, &policy),
            BackgroundJob::PlanBudgets { catalog, usage } => plan_budgets(&catalog, &usage),
            BackgroundJob::Compare {
                catalog,
                own,
                others,
            } => compare(&catalog, &own, &others),
            BackgroundJob::RecordHistory(request) => record(&request),
            BackgroundJob::ReadHistory(question) => JobOutput::HistoryRead(question.answer()),
            BackgroundJob::AcceptChanges(history, versions) => accept(&history, &versions),
            BackgroundJob::OpenFile(request) => self.open_file(request),
            BackgroundJob::RereadFile(location) => reread(location)?,
            BackgroundJob::AuditBuffer(buffer) => {
                JobOutput::BufferAudited(Box::new(buffer.audit()))
            }
            BackgroundJob::Save(buffer) => {
                JobOutput::Saved(buffer.save(&self.drafts()).map(Box::new))
            }
            BackgroundJob::Draft(job) => self.run_draft_job(job)?,
            BackgroundJob::ToggleAcknowledged(change) => self.toggle_acknowledged(&change),
            BackgroundJob::RereadPolicy { old, named_folders } => {
                self.reread_policy(&old, &named_folders)
            }
            BackgroundJob::PlanReview {
                input,
                neighbours,
                skill,
            } => self.plan_review(&input, neighbours.as_deref(), skill)?,
            BackgroundJob::RunReview { planned, cancel } => self.run_review(planned, &cancel),
        };
        Some(output)
    }

    fn drafts(&self) -> DraftStore {
        DraftStore::of(&self.environment)
    }

    fn run_draft_job(&self, job: DraftJob) -> Option<JobOutput> {
        match job.run(&self.drafts()) {
            Ok(waiting) => Some(JobOutput::WaitingDrafts(waiting?)),
            Err(error) => Some(JobOutput::Failed(JobError::KeepDraft(error))),
        }
    }

    fn open_file(&self, request: FileToEdit) -> JobOutput {
        let folder = request.entry.folder();
        if request.mode == EditMode::NewSkill && folder.symlink_metadata().is_ok() {
            return JobOutput::Failed(JobError::AlreadyThere(folder.to_owned()));
        }
        let name = request.place.name.clone();
        let mut old_bytes = None;
        if let EditMode::OldVersion { hash, .. } = request.mode {
            old_bytes = History::kept_bytes(&self.environment, hash);
            if old_bytes.is_none() {
                return JobOutput::Failed(JobError::VersionLost);
            }
        }
        match OpenedFile::open(request, &self.drafts()) {
            Ok(opened) => JobOutput::FileOpened(Box::new(OpenedFile {
                old_bytes,
                ..opened
            })),
            Err(error) => JobOutput::Failed(JobError::OpenFile { name, error }),
        }
    }

    fn toggle_acknowledged(&self, change: &AcknowledgementChange) -> JobOutput {
        match Acknowledgements::store(&self.environment, change) {
            Ok(all) => JobOutput::Acknowledged(Arc::new(all)),
            Err(error) => JobOutput::Failed(JobError::Acknowledge(error)),
        }
    }

    fn reread_policy(&self, old: &Policy, named_folders: &[PathBuf]) -> JobOutput {
        let mut config = old.config.reread(&self.environment);
        for folder in named_folders {
            config.add_project(&self.environment, folder);
        }
        let path = Baseline::acknowledgements_path(&self.environment);
        let acknowledged = Baseline::load(&path).unwrap_or_else(|error| {
            config.problems.push(Problem::new(path, error));
            None
        });
        JobOutput::PolicyReread(Policy {
            config: Arc::new(config),
            portable: old.portable,
            asked_for: old.asked_for,
            acknowledged: Arc::new(acknowledged.unwrap_or_default()),
        })
    }

    fn plan_review(
        &self,
        input: &AuditInput,
        neighbours: Option<&Catalog>,
        skill: Skill,
    ) -> Option<JobOutput> {
        let auditor = input.auditor.as_ref()?;
        let planned = ReviewModel::from_settings(&auditor.policy.config.review)
            .map(|model| PlannedReview::new(model, input, auditor, neighbours, skill));
        Some(JobOutput::ReviewPlanned(planned))
    }

    fn run_review(&self, planned: PlannedReview, cancel: &CancelFlag) -> JobOutput {
        let review = planned.plan.send(cancel, &|pass, progress| {
            (self.send)(JobOutput::ReviewProgress(
                planned.id.clone(),
                pass,
                progress,
            ));
        });
        JobOutput::ReviewFinished(planned.id, Arc::new(review))
    }
}

/// While another editor saves, the file may be absent. The next event will tell.
fn reread(location: Location) -> Option<JobOutput> {
    let file = TextFile::reread(&location)?;
    Some(JobOutput::FileReread(location.path, Box::new(file)))
}

fn record(request: &RecordingRequest) -> JobOutput {
    let status = request.history.record(&request.catalog, &request.own_saves);
    JobOutput::HistoryRecorded(Arc::new(status))
}

fn accept(history: &History, versions: &[VersionId]) -> JobOutput {
    match history.accept(versions) {
        Ok(()) => JobOutput::ChangesAccepted,
        Err(error) => JobOutput::Failed(JobError::Accept(error)),
    }
}

fn plan_budgets(catalog: &Arc<Catalog>, usage: &Usage) -> JobOutput {
    let hosts = catalog.installation.installed_hosts.iter();
    let planners = hosts.filter_map(|host| Planner::new(catalog, usage, host, None));
    JobOutput::Budgets(planners.collect())
}

fn diagnose(catalog: &Catalog, policy: &Policy) -> JobOutput {
    let mut diagnosis = Diagnosis::of(catalog);
    diagnosis.findings = policy.apply_settings_to_all(diagnosis.findings);
    JobOutput::Diagnosis(Box::new(diagnosis))
}

fn compare(catalog: &Catalog, own: &Path, others: &[PathBuf]) -> JobOutput {
    let environment = catalog.environment();
    let own_name = text::one_line(&environment.shorten(own));
    let mut diffs = String::new();
    for other in others {
        let other_name = text::one_line(&environment.shorten(other));
        let mut diff = inspect::compare(catalog.load_skill(own), catalog.load_skill(other));
        if diff.is_empty() {
            diff.push_str(" identical\n");
        }
        diffs += &format!("- {own_name}\n+ {other_name}\n{diff}\n");
    }
    JobOutput::Comparison(diffs)
}
