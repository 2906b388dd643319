//! Asks where to save when the file is not where it was opened.

use std::path::{Path, PathBuf};

use super::answer::{DialogResponse, EditorAnswer};
use super::choice::Choice;
use super::dialog::{Dialog, DialogInput, DialogKeys, DialogWidth};
use crate::edit::{Displacement, SaveTarget};
use crate::report::{Line, Tone};
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::keys::Keymap;

const THERE: Choice = Choice::new('T', "save there");
const ORIGINAL: Choice = Choice::new('M', "save to my file");
const RECREATE: Choice = Choice::new('C', "create it again");
const KEEP: Choice = Choice::new('K', "keep as a draft");

/// The question where the text of a moved, replaced or deleted file belongs.
pub struct DisplacedDialog {
    /// Where the file was.
    pub path: PathBuf,
    pub displacement: Displacement,
}

impl DisplacedDialog {
    /// The path to save to, if `input` picks one.
    fn picked_path(&self, input: DialogInput) -> Option<&Path> {
        match &self.displacement {
            Displacement::Moved(target) | Displacement::Replaced { target, .. }
                if THERE.is_picked_by(input.key) =>
            {
                Some(target)
            }
            Displacement::Replaced { original, .. } if ORIGINAL.is_picked_by(input.key) => {
                original.as_deref()
            }
            Displacement::Moved(_) | Displacement::Gone if RECREATE.is_picked_by(input.key) => {
                Some(&self.path)
            }
            _ => None,
        }
    }
}

impl Dialog for DisplacedDialog {
    fn title(&self) -> &'static str {
        match self.displacement {
            Displacement::Moved(_) => "The file seems to have moved",
            Displacement::Replaced { .. } => "The path leads to another file",
            Displacement::Gone => "The file is gone",
        }
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Medium
    }

    fn write(&self, content: &mut ItemPage, context: &AppContext) {
        let page = &mut content.page;
        page.paragraph(0, "Nothing was written.", Tone::Plain);
        page.gap();
        let mut write_path = |label, path: &Path| {
            page.field(label, Line::plain(context.environment.shorten(path)));
        };
        write_path("Was at", &self.path);
        match &self.displacement {
            Displacement::Moved(target) => write_path("Now at", target),
            Displacement::Replaced { target, original } => {
                write_path("Leads to", target);
                if let Some(original) = original {
                    write_path("My file", original);
                }
            }
            Displacement::Gone => {}
        }
    }

    fn item_count(&self) -> usize {
        0
    }

    fn keys(&self, _keymap: &Keymap) -> DialogKeys {
        DialogKeys::Choices(match self.displacement {
            Displacement::Moved(_) => &[THERE, RECREATE, KEEP],
            Displacement::Replaced { original: None, .. } => &[THERE, KEEP],
            Displacement::Replaced { .. } => &[THERE, ORIGINAL, KEEP],
            Displacement::Gone => &[RECREATE, KEEP],
        })
    }

    fn on_key(&mut self, input: DialogInput, _context: &AppContext) -> DialogResponse {
        if let Some(path) = self.picked_path(input) {
            DialogResponse::close_with(EditorAnswer::SaveTo(SaveTarget::Path(path.to_owned())))
        } else if KEEP.is_picked_by(input.key) {
            DialogResponse::close_with(EditorAnswer::KeepDraftAndLeave)
        } else {
            DialogResponse::Ignored
        }
    }
}
