//! The work that is kept off the thread that draws.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

use super::colours;
use super::message::{Job, Message, Subject};
use super::state::{Detail, Draftable, Preview, Reading};
use crate::audit::{Audit, Baseline, SkillAnalysis};
use crate::catalog::Kind;
use crate::config::{Environment, ReviewSettings};
use crate::edit::{Drafts, TextFile};
use crate::inspect::{self, Card, Diagnosis};
use crate::report::{Line, Tone};
use crate::review::{self, Model, Plan};
use crate::skill::{Content, Skill};
use crate::text;
use crate::watch::Slot;

#[derive(Clone)]
pub struct Worker {
    pub environment: Environment,
    pub review: ReviewSettings,
    pub send: Arc<dyn Fn(Message) + Send + Sync>,
}

/// For what is shown, only the newest request matters. What is written is done in order, and never skipped.
pub struct Workers {
    pub worker: Worker,
    detail: Slot,
    git: Arc<Slot>,
    preview: Slot,
    buffer: Slot,
    dialog: Slot,
    writes: Sender<Job>,
    writer: JoinHandle<()>,
    reviews: Vec<JoinHandle<()>>,
}

impl Workers {
    pub fn new(worker: Worker) -> Self {
        let (writes, queue) = mpsc::channel();
        let own = worker.clone();
        let writer = std::thread::spawn(move || queue.into_iter().for_each(|job| own.run(job)));
        let (detail, git, preview, buffer, dialog) = (
            Slot::new(),
            Arc::new(Slot::new()),
            Slot::new(),
            Slot::new(),
            Slot::new(),
        );
        Self {
            worker,
            detail,
            git,
            preview,
            buffer,
            dialog,
            writes,
            writer,
            reviews: Vec::new(),
        }
    }

    pub fn start(&mut self, job: Job) {
        let worker = self.worker.clone();
        match &job {
            Job::Detail(subject) => {
                let (entry, git) = (subject.entry.clone(), self.git.clone());
                self.detail.run(move || {
                    worker.run(job);
                    git.run(move || {
                        Card::commit_date(&entry)
                            .into_iter()
                            .for_each(|date| (worker.send)(Message::CommitDate(entry.id(), date)))
                    });
                });
            }
            Job::Preview(..) => self.preview.run(move || worker.run(job)),
            Job::AuditBuffer { .. } => self.buffer.run(move || worker.run(job)),
            Job::Diagnosis(..) | Job::Compare(..) | Job::Plan(..) => {
                self.dialog.run(move || worker.run(job))
            }
            Job::Review(..) => self
                .reviews
                .push(std::thread::spawn(move || worker.run(job))),
            // The writer lives as long as this sender does.
            Job::Open(_)
            | Job::Reread(_)
            | Job::Save(..)
            | Job::Draft(..)
            | Job::Acknowledge(..) => drop(self.writes.send(job)),
        }
    }

    /// Waits for what is being written, and for cancelled reviews to end their programs.
    pub fn finish(self) {
        drop(self.writes);
        self.reviews
            .into_iter()
            .chain([self.writer])
            .for_each(|thread| drop(thread.join()));
    }
}

impl Worker {
    fn run(&self, job: Job) {
        self.answer(job)
            .unwrap_or_else(|why| Some(Message::Failed(why)))
            .into_iter()
            .for_each(&*self.send);
    }

    pub fn answer(&self, job: Job) -> Result<Option<Message>, String> {
        let drafts = Drafts::of(&self.environment);
        Ok(Some(match job {
            Job::Detail(subject) => Message::Detail(Box::new(detail(&subject))),
            Job::Preview(id, skill, name) => Message::Preview(Preview {
                lines: preview(&skill, &name),
                id,
                name,
            }),
            Job::Diagnosis(catalog, policy) => {
                let checkup = Diagnosis::of(&catalog);
                Message::Diagnosis(Box::new(Diagnosis {
                    findings: policy.filter(checkup.findings),
                    ..checkup
                }))
            }
            Job::Compare(catalog, own, others) => {
                let short =
                    |path: &std::path::Path| text::one_line(&catalog.environment().shorten(path));
                let diff = |other: &std::path::PathBuf| {
                    let diff = Some(inspect::compare(&own, other))
                        .filter(|diff| !diff.is_empty())
                        .unwrap_or(" identical\n".to_owned());
                    format!("- {}\n+ {}\n{diff}\n", short(&own), short(other))
                };
                Message::Diff("Copies".to_owned(), others.iter().map(diff).collect())
            }
            Job::Open(opening) => {
                let file = TextFile::open(&opening.entry.file_path(&opening.name))
                    .map_err(|error| format!("{} {error}", opening.name))?;
                let (draft, is_protected) = (
                    drafts.find(&file.path),
                    file.path
                        .metadata()
                        .is_ok_and(|it| it.permissions().readonly()),
                );
                Message::Opened(
                    opening,
                    Box::new(Draftable {
                        file,
                        draft,
                        is_protected,
                    }),
                )
            }
            // In the middle of another editor's save the file may be absent; the next event tells.
            Job::Reread(path) => {
                return Ok(TextFile::open(&path)
                    .ok()
                    .map(|file| Message::Reread(Box::new(file))));
            }
            Job::AuditBuffer {
                revision,
                subject,
                skill,
                name,
                text,
            } => {
                let on_disk = skill
                    .or_else(|| Skill::load(&subject.entry.path).ok())
                    .unwrap_or_else(|| Skill::with_text(&subject.entry.path, text.clone()));
                let edited = on_disk.edited(&name, text);
                let audit = audit(
                    &subject,
                    SkillAnalysis::of_loaded(&subject.entry, &edited),
                    Some(&edited),
                )
                .map(|(audit, _)| audit);
                Message::BufferAudited(revision, Box::new(Reading { on_disk, audit }))
            }
            Job::Save(file, buffer) => {
                let saved = file.save(&buffer).map(Box::new);
                Message::Saved(buffer, saved)
            }
            Job::Draft(_, Some(draft)) => {
                return drafts
                    .keep(&draft)
                    .map(|()| None)
                    .map_err(|error| format!("No draft is being kept: {error}"));
            }
            Job::Draft(path, None) => {
                drafts.discard(&path);
                return Ok(None);
            }
            Job::Acknowledge(skill, finding) => {
                // Read afresh: another window may have acknowledged something, and a file that cannot be read is not replaced.
                let path = Baseline::acknowledgements_path(&self.environment);
                let mut baseline = Baseline::read(&path)
                    .map_err(|why| format!("{} {why}", path.display()))?
                    .unwrap_or_default();
                baseline.toggle(&skill, &finding);
                baseline
                    .write(&path)
                    .map_err(|error| format!("Cannot write {}: {error}", path.display()))?;
                Message::Acknowledged(Arc::new(baseline))
            }
            Job::Plan(
                Subject {
                    catalog,
                    entry,
                    auditor,
                    ..
                },
                neighbours,
                skill,
            ) => {
                let Some(audit) = auditor.map(|it| {
                    it.conclude(
                        &entry,
                        SkillAnalysis::of_loaded(&entry, &skill).with_history(&entry, &skill),
                    )
                }) else {
                    return Ok(None);
                };
                let plan = Model::choose(&self.review).map(|model| {
                    Arc::new(Plan::new(
                        model,
                        &catalog,
                        neighbours.as_deref(),
                        &entry,
                        skill,
                        &audit,
                    ))
                });
                Message::Planned(entry.id(), plan.map(|plan| (plan.clone(), plan.cost())))
            }
            Job::Review(id, plan, cancel) => {
                let review = plan.run(&cancel, &|probe, progress| {
                    (self.send)(Message::ReviewProgress(id.clone(), probe, progress))
                });
                Message::Reviewed(id, Arc::new(review))
            }
        }))
    }
}

fn detail(subject: &Subject) -> Detail {
    let entry = &subject.entry;
    let skill = entry
        .has_source()
        .then(|| Skill::load(&entry.path).ok())
        .flatten();
    let examine = || {
        skill.as_ref().map_or_else(
            || SkillAnalysis::of(entry),
            |skill| SkillAnalysis::of_loaded(entry, skill).with_history(entry, skill),
        )
    };
    let (audit, is_review_stale) = (entry.kind() == Kind::Skill)
        .then(|| audit(subject, examine(), skill.as_ref()))
        .flatten()
        .unzip();
    Detail {
        entry: entry.clone(),
        card: Card::new(&subject.catalog, entry, skill.as_ref()),
        skill,
        audit,
        is_review_stale: is_review_stale == Some(true),
    }
}

/// The audit with its review, unless that was of other text; and whether it was.
fn audit(
    Subject {
        entry,
        auditor,
        review,
        ..
    }: &Subject,
    examination: SkillAnalysis,
    skill: Option<&Skill>,
) -> Option<(Audit, bool)> {
    let auditor = auditor.as_ref().filter(|_| entry.kind() == Kind::Skill)?;
    let mut audit = auditor.conclude(entry, examination);
    let current = review
        .as_ref()
        .filter(|it| skill.is_some_and(|skill| it.fingerprint == review::fingerprint(skill)));
    if let Some(review) = current {
        review.apply(&mut audit, |finding| auditor.admit(entry, finding));
        auditor
            .policy
            .acknowledged
            .mark(&Baseline::key(entry), &mut audit.findings);
    }
    Some((audit, review.is_some() && current.is_none()))
}

fn preview(skill: &Skill, name: &str) -> Vec<Line> {
    let remark = match (
        skill.document(name),
        skill.bundle.get(name).map(|file| &file.content),
    ) {
        (Some(document), _) => return colours::highlight(document),
        (_, Some(Content::Link { target, .. })) => format!("A link to {}", target.display()),
        (_, Some(Content::Unread(error))) => format!("This file {error}"),
        (_, Some(Content::Skipped)) => "Not read: the skill holds too much text".to_owned(),
        _ => "Not text".to_owned(),
    };
    vec![Line::new(remark, Tone::Dim)]
}
