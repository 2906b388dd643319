//! The detail pane and its tabs.
//!
//! Each tab is one module with one type that implements `DetailTab`. To add one, write that module
//! and add a variant to [`Tab`]. The compiler then asks for its field and for its key.

mod audit;
mod file_view;
mod files;
mod overview;
mod pane;
mod review_status;
mod source;
mod tab;
mod tab_set;

pub use pane::DetailPane;
pub use tab_set::Tab;
