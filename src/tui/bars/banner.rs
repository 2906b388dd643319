//! The banner that explains why the samples are shown.

use crate::hosts::example_user_root;
use crate::report::{Line, Tone};
use crate::tui::context::AppContext;

const MAX_ROWS: usize = 3;

/// The rows of the banner. There are none while the user's own skills are shown.
pub fn samples_banner(context: &AppContext, width: usize) -> Vec<Line> {
    let Some(own_catalog) = &context.replaced_catalog else {
        return Vec::new();
    };
    let environment = own_catalog.environment();
    let user_root = environment.tilde(&example_user_root(environment));
    let headline = "No skills are installed, so this is a sample library. ";
    let advice = format!(
        "Looked in {user_root}, ~/.agents/skills, ./.claude/skills, plugins and every other \
         host's folders. `skilltop .` opens a repository."
    );
    let text = Line::new(headline, Tone::Warning).then(advice, Tone::Dim);
    let rows = text
        .wrap(width.saturating_sub(2))
        .into_iter()
        .take(MAX_ROWS);
    rows.map(|row| Line::plain(" ").join(row)).collect()
}
