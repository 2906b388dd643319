//! Everything that the browser knows.

mod detail;
mod editor;
mod layout;
mod list;
mod overlay;
mod stand_in;

pub use detail::{AuditItem, Detail, Preview, Tab};
pub use editor::{Draftable, Editor, Opening, Reading};
pub use layout::{Layout, Target};
pub use list::{List, Row, Sort};
pub use overlay::{Choice, Offer, Overlay, Question};
pub use stand_in::mark_for;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use rustc_hash::FxHashMap;

use super::Options;
use super::action::Keymap;
use super::message::{Effect, Job, Subject};
use super::theme::Theme;
use crate::audit::{Auditor, Policy, Tallies};
use crate::catalog::{Catalog, Entry, EntryId, Installation, Kind, Sources, Tree};
use crate::config::{Environment, ThemeName};
use crate::finding::Problem;
use crate::inspect::Usage;
use crate::report::Tone;
use crate::review::{Cancel, Probe, Progress, Review};
use crate::search::SearchIndex;
use crate::watch::WatchState;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    List,
    Search,
    Detail,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Awaited {
    /// The editor's file is being opened or saved.
    File,
    Detail,
}

pub enum ReviewState {
    Running(BTreeMap<Probe, Progress>, Cancel),
    Done(Arc<Review>),
}

/// A line at the foot of the screen.
pub struct Notice {
    pub text: String,
    pub tone: Tone,
    pub until: Instant,
}

pub struct App {
    pub environment: Environment,
    pub policy: Policy,
    pub options: Options,
    pub theme: Theme,
    pub keymap: Keymap,
    /// In the settings; the catalog has its own.
    pub problems: Vec<Problem>,

    pub catalog: Arc<Catalog>,
    pub haystack: Arc<SearchIndex>,
    pub neighbours: Option<Arc<Catalog>>,
    pub auditor: Option<Auditor>,
    pub tallies: Tallies,
    pub usage: Arc<Usage>,
    pub watch: Option<WatchState>,
    pub is_scanned: bool,
    pub has_had_skills: bool,
    /// The user's own catalog, when this one is the samples shown in its place.
    pub stands_in_for: Option<Arc<Catalog>>,
    pub reviews: FxHashMap<EntryId, ReviewState>,
    pub drafts: Vec<PathBuf>,

    pub list: List,
    pub focus: Focus,
    pub tab: Tab,
    /// Of the selected entry, or for a moment of the one before.
    pub detail: Option<Detail>,
    /// The entry whose detail was last asked for; `None` if it must be asked for again.
    pub requested: Option<EntryId>,
    pub preview: Option<Preview>,
    pub requested_preview: Option<(EntryId, String)>,
    /// For each tab: its selected item, and how far it is scrolled.
    pub cursors: [usize; 4],
    pub scrolls: [usize; 4],
    pub editor: Option<Editor>,
    /// Keys whose meaning depends on something that has not come yet.
    pub typed_ahead: Option<(Awaited, Vec<crossterm::event::Event>)>,
    pub overlay: Option<Overlay>,
    pub notice: Option<Notice>,
    /// Rows that changed on the disk, and until when they are marked.
    pub flashes: FxHashMap<Arc<Path>, Instant>,
    pub layout: Layout,
    effects: Vec<Effect>,
}

impl App {
    pub fn new(environment: Environment, policy: Policy, options: Options) -> Self {
        let (keymap, key_problems) = Keymap::new(&policy.config);
        let nothing = Arc::new(Installation::load(
            &environment,
            &Sources::Paths(Vec::new()),
        ));
        Self {
            theme: Theme(if options.in_colour {
                policy.config.theme
            } else {
                ThemeName::Mono
            }),
            keymap,
            problems: [policy.config.problems.clone(), key_problems].concat(),
            catalog: Arc::new(Catalog::assemble(nothing, &Tree::default())),
            haystack: Arc::default(),
            neighbours: None,
            auditor: None,
            tallies: Tallies::default(),
            usage: Arc::default(),
            watch: None,
            is_scanned: false,
            has_had_skills: false,
            stands_in_for: None,
            reviews: FxHashMap::default(),
            drafts: Vec::new(),
            list: List::new(&options.query),
            focus: Focus::List,
            tab: Tab::Overview,
            detail: None,
            requested: None,
            preview: None,
            requested_preview: None,
            cursors: [0; 4],
            scrolls: [0; 4],
            editor: None,
            typed_ahead: None,
            overlay: None,
            notice: None,
            flashes: FxHashMap::default(),
            layout: Layout::default(),
            effects: Vec::new(),
            environment,
            policy,
            options,
        }
    }

    pub fn selected(&self) -> Option<&Entry> {
        self.catalog.entries.get(self.list.selected_position()?)
    }

    /// The detail, once it is that of the selected entry.
    pub fn current_detail(&self) -> Option<&Detail> {
        self.detail.as_ref().filter(|detail| {
            self.selected()
                .is_some_and(|entry| entry.id() == detail.entry.id())
        })
    }

    /// Whether the selected entry's detail, or its audit, is still to come.
    pub fn lacks_detail(&self) -> bool {
        let is_whole =
            |detail: &Detail| detail.audit.is_some() || detail.entry.kind() != Kind::Skill;
        self.selected().is_some() && !self.current_detail().is_some_and(is_whole)
    }

    pub fn subject(&self, entry: &Entry) -> Subject {
        let review = if let Some(ReviewState::Done(review)) = self.reviews.get(&entry.id()) {
            Some(review.clone())
        } else {
            None
        };
        Subject {
            catalog: self.catalog.clone(),
            entry: entry.clone(),
            auditor: self.auditor.clone(),
            review,
        }
    }

    pub fn all_problems(&self) -> Vec<Problem> {
        let replaced = self.stands_in_for.iter().flat_map(|own| &own.problems);
        self.problems
            .iter()
            .chain(&self.catalog.problems)
            .chain(&self.usage.problems)
            .chain(replaced)
            .cloned()
            .collect()
    }

    pub fn ask(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn start(&mut self, job: Job) {
        self.ask(Effect::Job(Box::new(job)));
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        let draft = self.editor.as_ref().and_then(|editor| editor.draft_due);
        self.flashes
            .values()
            .copied()
            .chain(self.notice.as_ref().map(|notice| notice.until))
            .chain(draft)
            .min()
    }

    /// Takes over where things were drawn, and how far each pane had to scroll.
    pub fn keep_layout(&mut self, layout: Layout) {
        self.list.offset = layout.list_offset.unwrap_or(self.list.offset);
        self.scrolls[self.tab as usize] = layout
            .detail_scroll
            .unwrap_or(self.scrolls[self.tab as usize]);
        if let (Some(overlay), Some(scroll)) = (&mut self.overlay, layout.overlay_scroll) {
            overlay.scroll = scroll;
        }
        self.layout = layout;
    }
}
