//! The pane that shows the selected entry, and the loading of what it shows.

use jiff::civil::Date;
use ratatui::layout::Rect;
use strum::VariantArray;

use super::tab::{DetailTab, TabContext};
use super::tab_set::{Tab, TabSet, draw_titles};
use crate::catalog::{Entry, EntryId};
use crate::finding::Finding;
use crate::report::{Line, Tone};
use crate::skill;
use crate::tui::context::AppContext;
use crate::tui::draw::{Canvas, ClickTarget, Emphasis, padded};
use crate::tui::focus::Focus;
use crate::tui::jobs::{BackgroundJob, EntryDetail, FilePlace, FilePreview};
use crate::tui::list::ListSelection;

/// The right-hand pane.
#[derive(Default)]
pub struct DetailPane {
    pub current_tab: Tab,
    tabs: TabSet,
    /// After the selection moves, this is the previous entry's for a moment.
    detail: Option<EntryDetail>,
    /// The entry whose detail was last asked for, or `None` if it must be asked for again.
    requested_detail: Option<EntryId>,
    preview: Option<FilePreview>,
    /// The entry and the file name that a preview was last asked for.
    requested_preview: Option<(EntryId, String)>,
}

impl DetailPane {
    /// The tab that is showing.
    pub fn tab(&self) -> &dyn DetailTab {
        self.tabs.get(self.current_tab)
    }

    /// The detail of `entry`, once it has arrived.
    pub fn detail_of(&self, entry: &Entry) -> Option<&EntryDetail> {
        self.detail
            .as_ref()
            .filter(|detail| detail.entry.id() == entry.id())
    }

    /// Makes the next frame load the detail again. The old one is shown until then.
    pub fn mark_stale(&mut self) {
        self.requested_detail = None;
    }

    /// The job that loads the detail of `entry`, unless that has been asked for already.
    pub fn request_detail(&mut self, entry: &Entry, context: &AppContext) -> Option<BackgroundJob> {
        if self.requested_detail == Some(entry.id()) {
            return None;
        }
        self.requested_detail = Some(entry.id());
        Some(BackgroundJob::LoadDetail(context.audit_input(entry)))
    }

    /// The job that colours the file that the tab shows, unless that has been asked for already.
    pub fn request_preview(&mut self) -> Option<BackgroundJob> {
        let detail = self.detail.as_ref()?;
        let skill = detail.skill.as_ref()?;
        let name = self.tab().previewed_file(detail)?.to_owned();
        let wanted = Some((detail.entry.id(), name.clone()));
        if self.requested_preview == wanted {
            return None;
        }
        self.requested_preview = wanted;
        Some(BackgroundJob::Preview {
            id: detail.entry.id(),
            skill: skill.clone(),
            name,
        })
    }

    pub fn set_detail(&mut self, mut detail: EntryDetail) {
        match self.detail_of(&detail.entry) {
            Some(old) => {
                detail.keep_commit_date_of(old);
                detail.rivals.clone_from(&old.rivals);
            }
            None => self.tabs = TabSet::default(),
        }
        // There may be fewer items than before.
        for &tab in Tab::VARIANTS {
            let tab = self.tabs.get_mut(tab);
            if let Some(cursor) = tab.cursor() {
                tab.set_cursor(cursor, &detail);
            }
        }
        self.detail = Some(detail);
        self.requested_preview = None;
    }

    pub fn set_commit_date(&mut self, id: &EntryId, date: Date) {
        if let Some(detail) = &mut self.detail
            && detail.entry.id() == *id
        {
            detail.card.updated = Some(date);
        }
    }

    pub fn set_rivals(&mut self, id: &EntryId, rivals: Vec<String>) {
        if let Some(detail) = &mut self.detail
            && detail.entry.id() == *id
        {
            detail.rivals = Some(rivals);
        }
    }

    pub fn set_preview(&mut self, preview: FilePreview) {
        self.preview = Some(preview);
    }

    pub fn move_by(&mut self, rows: isize) {
        if let Some(detail) = &self.detail {
            self.tabs.get_mut(self.current_tab).move_by(rows, detail);
        }
    }

    /// Like [`Self::move_by`], but in the Files tab it scrolls the preview.
    pub fn scroll_by(&mut self, rows: isize) {
        match self.current_tab {
            Tab::Files => self.tabs.files.scroll_preview(rows),
            Tab::Audit => self.move_by(rows.signum()),
            Tab::Overview | Tab::Source => self.move_by(rows),
        }
    }

    pub fn select_item(&mut self, item: usize) {
        if let Some(detail) = &self.detail {
            self.tabs.get_mut(self.current_tab).set_cursor(item, detail);
        }
    }

    /// The finding under the cursor, if the Audit tab is showing `entry`.
    pub fn selected_finding(&self, entry: &Entry) -> Option<&Finding> {
        if self.current_tab != Tab::Audit {
            return None;
        }
        self.tabs.audit.selected_finding(self.detail_of(entry)?)
    }

    /// The place in the files of `entry` that the tab points at, if the entry has a file.
    pub fn edit_place(&self, entry: &Entry) -> Option<FilePlace> {
        if !entry.has_source() {
            return None;
        }
        let main_file = skill::file_name(&entry.path);
        Some(self.tab().edit_place(main_file, self.detail_of(entry)))
    }

    /// Goes to the tab that shows `place`.
    pub fn show_place(&mut self, place: &FilePlace) {
        let skill = self
            .detail
            .as_ref()
            .and_then(|detail| detail.skill.as_ref());
        if skill.is_none_or(|skill| skill.main.name() == place.name) {
            self.current_tab = Tab::Source;
            self.tabs.source.scroll_to_line(place.position.line);
        } else {
            self.current_tab = Tab::Files;
            if let Some(detail) = &self.detail {
                self.tabs.files.select_place(place, detail);
            }
        }
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        selection: ListSelection,
        focus: Focus,
        context: &AppContext,
    ) {
        let emphasis = match focus {
            Focus::Detail => Emphasis::Focused,
            Focus::List | Focus::Search => Emphasis::Unfocused,
        };
        let areas = canvas.bordered_box(area, emphasis);
        canvas.map.add_target(area, ClickTarget::DetailPane);
        draw_titles(canvas, areas.title, self.current_tab);
        let page_rows = usize::from(areas.inside.height).saturating_sub(1);
        canvas.map.page_rows = canvas.map.page_rows.max(page_rows);

        if selection == ListSelection::Group {
            let advice = Line::new("Enter folds and unfolds this group.", Tone::Dim);
            canvas.line(padded(areas.inside), &advice);
        }
        // The previous entry stays until the next one has loaded, so the pane does not flicker.
        if selection == ListSelection::Entry
            && let Some(detail) = &self.detail
        {
            let context = TabContext {
                app: context,
                detail,
                preview: self.preview.as_ref(),
                emphasis,
            };
            self.tabs
                .get_mut(self.current_tab)
                .draw(canvas, areas.inside, &context);
        }
    }
}
