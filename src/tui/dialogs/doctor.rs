//! Shows the check of the installation as a whole.

use super::answer::{DialogAnswer, DialogResponse};
use super::dialog::{Dialog, DialogInput, DialogKeys, DialogWidth};
use crate::finding::CatalogFinding;
use crate::inspect::Diagnosis;
use crate::report::{Tone, doctor};
use crate::skill::IgnoredPath;
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::keys::{BrowserAction, KeyHint, Keymap};

/// The doctor's report. It opens at once, and is filled in when the diagnosis arrives.
#[derive(Default)]
pub struct DoctorDialog {
    pub diagnosis: Option<Box<Diagnosis>>,
}

impl Dialog for DoctorDialog {
    fn title(&self) -> &'static str {
        "Doctor"
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Wide
    }

    fn write(&self, content: &mut ItemPage, context: &AppContext) {
        match &self.diagnosis {
            Some(diagnosis) => write_diagnosis(content, diagnosis, context),
            None => {
                content.page.paragraph(0, "Checking…", Tone::Plain);
                content.page.gap();
            }
        }
    }

    fn item_count(&self) -> usize {
        self.diagnosis
            .as_ref()
            .map_or(0, |diagnosis| diagnosis.findings.len())
    }

    fn keys(&self, keymap: &Keymap) -> DialogKeys {
        DialogKeys::Custom(vec![
            KeyHint::new("↑↓", "move"),
            KeyHint::new("Enter", "go to it"),
            KeyHint::new(
                keymap.browser.label(BrowserAction::CopyPath),
                "copy the repair",
            ),
            KeyHint::new("Esc", "close"),
        ])
    }

    fn on_key(&mut self, input: DialogInput, context: &AppContext) -> DialogResponse {
        // The key that opens it closes it too.
        if input.action == Some(BrowserAction::Doctor) {
            return DialogResponse::Close(None);
        }
        let Some(diagnosis) = &self.diagnosis else {
            return DialogResponse::Ignored;
        };
        let selected = diagnosis.findings.get(input.cursor);
        match input.action {
            Some(BrowserAction::Open) => go_to_row(selected, context),
            Some(BrowserAction::CopyPath | BrowserAction::CopyCommand) => {
                let repair = selected.map(|selected| selected.finding.repair.clone());
                DialogResponse::Stay(Some(DialogAnswer::Copy(repair)))
            }
            _ => DialogResponse::Ignored,
        }
    }
}

fn write_diagnosis(content: &mut ItemPage, diagnosis: &Diagnosis, context: &AppContext) {
    let catalog = context.own_catalog();
    if catalog.installation.is_of_paths() {
        let text = "This is only the folder that you opened. \
                    Start skilltop without a path to check hosts and budgets.";
        content.page.paragraph(0, text, Tone::Dim);
    } else {
        doctor::render_budgets(&mut content.page, diagnosis);
    }
    if diagnosis.findings.is_empty() {
        content.page.heading("Nothing is wrong");
    } else {
        content.page.heading("Findings");
    }
    for finding in &diagnosis.findings {
        content.add_item(|page| doctor::render_finding(page, catalog, finding));
    }
    doctor::render_problems(&mut content.page, catalog, &context.all_problems());
    if !catalog.ignored.is_empty() {
        content.page.heading("Skipped because git ignores it");
    }
    let ignored =
        IgnoredPath::describe(&catalog.ignored, |path| catalog.environment().shorten(path));
    for path in ignored {
        content.page.plain(format!("   {path}"));
    }
    doctor::render_roots(&mut content.page, catalog, diagnosis);
}

/// Selects the entry that `finding` is about.
fn go_to_row(finding: Option<&CatalogFinding>, context: &AppContext) -> DialogResponse {
    let entries = &context.scan.catalog.entries;
    if let Some(finding) = finding
        && let Some(entry) = entries.iter().find(|entry| *entry.path == *finding.path)
    {
        return DialogResponse::close_with(DialogAnswer::Reveal(Box::new(entry.clone())));
    }
    DialogResponse::refuse("This finding is about no row")
}
