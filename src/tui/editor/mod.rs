//! The built-in editor, with an audit beside it that follows the unsaved text.

mod audit_pane;
mod draft_offers;
mod drafts;
mod draw;
mod editable_text;
mod find_bar;
mod findings;
mod hidden_characters;
mod keys;
mod live_audit;
mod parsed_text;
mod request;
mod saving;
mod skeleton;
mod state;
mod text_view;
mod typing;

pub use request::EditorRequest;
pub use state::Editor;
