//! The app's state, and the ways in and out of it.

use std::fmt::Display;
use std::time::Instant;

use crossterm::event::Event;

use crate::catalog::Entry;
use crate::history::OwnSave;
use crate::report::Tone;
use crate::tui::context::AppContext;
use crate::tui::dialogs::{Dialog, OpenDialog};
use crate::tui::draw::ScreenMap;
use crate::tui::editor::Editor;
use crate::tui::effect::SideEffect;
use crate::tui::focus::Focus;
use crate::tui::jobs::{BackgroundJob, EntryDetail};
use crate::tui::list::EntryList;
use crate::tui::message::Message;
use crate::tui::notice::{Notice, NoticeBoard, Occasion};
use crate::tui::reader::Reader;
use crate::tui::tabs::DetailPane;

/// What fills the screen between the header and the footer.
pub(super) enum MainView {
    /// The list and the detail pane.
    Panes,
    Editor(Box<Editor>),
}

/// Input that is held back, because what it means depends on something that has not arrived.
pub(super) struct HeldInput {
    pub awaits: Awaited,
    pub events: Vec<Event>,
}

/// What held input is waiting for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Awaited {
    /// The editor's file is being opened or saved.
    File,
    /// The detail of the selected entry.
    Detail,
    /// The start of the file in the reader.
    Reading,
}

/// The whole state of the browser for one catalog.
pub struct App {
    pub(super) context: AppContext,
    pub(super) view: MainView,
    /// It covers the panes, and waits beneath the editor.
    pub(super) reader: Option<Reader>,
    /// Whether the pane that has the focus fills the screen.
    pub(super) is_zoomed: bool,
    /// Whether to select the first wanted finding once the selected entry's detail is there.
    pub(super) is_stepping: bool,
    pub(super) list: EntryList,
    pub(super) detail_pane: DetailPane,
    pub(super) focus: Focus,
    pub(super) dialog: Option<OpenDialog>,
    pub(super) notices: NoticeBoard,
    pub(super) held_input: Option<HeldInput>,
    /// What the user has saved in this run, which the history takes as accepted.
    pub(super) own_saves: Vec<OwnSave>,
    pub(super) last_frame: ScreenMap,
    /// What the main loop has yet to do.
    pub(super) effects: Vec<SideEffect>,
}

impl App {
    pub fn new(context: AppContext) -> Self {
        Self {
            view: MainView::Panes,
            reader: None,
            is_zoomed: false,
            is_stepping: false,
            list: EntryList::new(&context.options.query),
            detail_pane: DetailPane::default(),
            focus: if context.options.picks {
                Focus::Search
            } else {
                Focus::List
            },
            dialog: None,
            notices: NoticeBoard::default(),
            held_input: None,
            own_saves: Vec::new(),
            last_frame: ScreenMap::default(),
            effects: Vec::new(),
            context,
        }
    }

    pub fn context(&self) -> &AppContext {
        &self.context
    }

    pub fn is_editing(&self) -> bool {
        matches!(self.view, MainView::Editor(_))
    }

    /// Changes the state as `message` calls for. What else it calls for is left in the effects.
    pub fn update(&mut self, message: Message) {
        match message {
            Message::Input(event) => self.on_input(event),
            Message::Scan(update) => self.on_scan_update(update),
            Message::Usage(usage) => {
                self.context.scan.usage = usage;
                self.list.on_new_results();
            }
            Message::Drafts(files) => self.on_drafts_found(files),
            Message::Job(output) => self.on_job_output(output),
            Message::Copied { text, outcome } => self.on_copied(&text, outcome),
            // The frame that follows does whatever is due.
            Message::Deadline => {}
        }
    }

    pub fn take_effects(&mut self) -> Vec<SideEffect> {
        std::mem::take(&mut self.effects)
    }

    /// Shows why something could not be done, and forgets the keys that were waiting for it.
    pub fn report_failure(&mut self, error: &impl Display) {
        self.held_input = None;
        self.notify(Tone::Error, error.to_string());
    }

    /// When the app next needs a frame, although nothing has happened.
    pub fn next_deadline(&self) -> Option<Instant> {
        let notice = self.notices.next_deadline();
        let marks = self.context.recent_changes.next_expiry();
        let view = match &self.view {
            MainView::Panes => None,
            MainView::Editor(editor) => editor.next_deadline(),
        };
        [notice, marks, view].into_iter().flatten().min()
    }

    /// Keeps unsaved text and stops the reviews. The effects must still be done afterwards.
    pub fn shut_down(&mut self) {
        self.with_editor(|editor, _| editor.update_draft());
        self.context.reviews.cancel_all();
    }

    pub(super) fn selected_entry(&self) -> Option<&Entry> {
        self.list.selected_entry(&self.context.scan.catalog)
    }

    /// The detail of the selected entry, once it has arrived.
    pub(super) fn selected_detail(&self) -> Option<&EntryDetail> {
        self.detail_pane.detail_of(self.selected_entry()?)
    }

    /// Whether the detail of the selected entry, its audit or its matching line is still to come.
    pub(super) fn is_detail_pending(&self) -> bool {
        let has_arrived = self.selected_detail().is_some_and(EntryDetail::is_complete);
        (self.selected_entry().is_some() && !has_arrived)
            || self.list.awaits_match_line(&self.context.scan.catalog)
    }

    pub(super) fn refresh_list(&mut self) {
        self.list.refresh(&self.context.scan);
    }

    /// Answers something that the user did.
    pub(super) fn notify(&mut self, tone: Tone, text: impl Into<String>) {
        self.notices.answer(Notice::new(tone, text));
    }

    /// Reports something that happened in the background.
    pub(super) fn announce(&mut self, tone: Tone, text: impl Into<String>) {
        self.notices.announce(Notice::new(tone, text));
    }

    pub(super) fn open_dialog(&mut self, dialog: impl Dialog) {
        // An answer to an earlier key would hide the dialog's own keys.
        self.notices.withdraw(Occasion::Answer);
        self.dialog = Some(OpenDialog::new(dialog));
    }

    pub(super) fn is_dialog_open<D: Dialog>(&self) -> bool {
        self.dialog.as_ref().is_some_and(OpenDialog::is::<D>)
    }

    /// The open dialog, if it is a `D`.
    pub(super) fn dialog_mut<D: Dialog>(&mut self) -> Option<&mut D> {
        self.dialog.as_mut()?.get_mut()
    }

    pub(super) fn start(&mut self, job: BackgroundJob) {
        self.effects.push(job.into());
    }
}
