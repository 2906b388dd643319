//! The boxes that lie over the screen and take the keys.
//!
//! Each dialog is one module with one type that implements [`Dialog`]. To add one, write that
//! module, name it here, and open it from the action or the message that calls for it.

mod actions;
mod answer;
mod budget;
mod cached_copy;
mod choice;
mod conflict;
mod copies;
mod dialog;
mod displaced;
mod doctor;
mod drafts;
mod fixes;
mod help;
mod history;
mod new_skill;
mod no_model;
mod open_dialog;
mod outline;
mod recover_draft;
mod review_consent;
mod rule;
mod sort;
mod triggers;
mod unsaved;

pub use actions::{ActionsDialog, AnyAction, OfferedAction};
pub use answer::{DialogAnswer, DialogResponse, EditorAnswer};
pub use budget::BudgetDialog;
pub use cached_copy::CachedCopyDialog;
pub use conflict::ConflictDialog;
pub use copies::CopiesDialog;
pub use dialog::Dialog;
pub use displaced::DisplacedDialog;
pub use doctor::DoctorDialog;
pub use drafts::DraftsDialog;
pub use fixes::{FixOffer, FixesDialog};
pub use help::HelpDialog;
pub use history::HistoryDialog;
pub use new_skill::NewSkillDialog;
pub use no_model::NoModelDialog;
pub use open_dialog::OpenDialog;
pub use outline::{OutlineDialog, OutlineItem};
pub use recover_draft::RecoverDraftDialog;
pub use review_consent::ReviewConsentDialog;
pub use rule::RuleDialog;
pub use sort::SortDialog;
pub use triggers::TriggersDialog;
pub use unsaved::UnsavedDialog;
