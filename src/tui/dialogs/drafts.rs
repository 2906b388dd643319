//! Lists the files that have a waiting draft, including those that have no row.

use std::path::PathBuf;

use super::answer::{DialogAnswer, DialogResponse};
use super::dialog::{Dialog, DialogInput, DialogKeys, DialogWidth};
use crate::report::{Line, Tone};
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::jobs::FileToEdit;
use crate::tui::keys::{BrowserAction, KeyHint, Keymap};

/// The files, each with its number of drafts.
pub struct DraftsDialog {
    files: Vec<(PathBuf, usize)>,
}

impl DraftsDialog {
    /// `drafts` names a file once for each of its drafts.
    pub fn new(drafts: &[PathBuf]) -> Self {
        let mut files: Vec<(PathBuf, usize)> = Vec::new();
        for path in drafts {
            match files.iter_mut().find(|(file, _)| file == path) {
                Some((_, count)) => *count += 1,
                None => files.push((path.clone(), 1)),
            }
        }
        Self { files }
    }
}

impl Dialog for DraftsDialog {
    fn title(&self) -> &'static str {
        "Unsaved drafts"
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Medium
    }

    fn write(&self, content: &mut ItemPage, context: &AppContext) {
        for (file, count) in &self.files {
            let mut line = Line::plain(context.environment.shorten(file));
            if *count > 1 {
                line = line.then(format!("  {count} drafts"), Tone::Dim);
            }
            content.add_item(|page| page.wrapped(line));
        }
    }

    fn item_count(&self) -> usize {
        self.files.len()
    }

    fn keys(&self, _keymap: &Keymap) -> DialogKeys {
        DialogKeys::Custom(vec![
            KeyHint::new("↑↓", "move"),
            KeyHint::new("Enter", "show the draft"),
            KeyHint::new("Esc", "close"),
        ])
    }

    fn on_key(&mut self, input: DialogInput, context: &AppContext) -> DialogResponse {
        match (input.action, self.files.get(input.cursor)) {
            // The key that opens it closes it too.
            (Some(BrowserAction::Drafts), _) => DialogResponse::Close(None),
            (Some(BrowserAction::Open), Some((file, _))) => {
                let request = FileToEdit::of_file(file, &context.scan.catalog);
                DialogResponse::close_with(DialogAnswer::Edit(Box::new(request)))
            }
            _ => DialogResponse::Ignored,
        }
    }
}
