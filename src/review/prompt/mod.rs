//! Writes the prompt of each pass: a template from `assets/prompts/`, filled with that pass's share
//! of the skill. Links are never followed, and secrets are masked.
//!
//! Replies are cached by their prompt, so changing one byte of it makes every user pay again.

mod audit_summary;
mod material;
mod selection;
mod subject;
mod template;

pub use subject::ReviewSubject;
pub use template::{ReviewPrompt, write_prompt};
