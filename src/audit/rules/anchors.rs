//! The `#fragments` that a Markdown file offers.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::markdown::Document;
use crate::text::Pattern;

/// Renderers disagree on punctuation and blanks, so only letters and digits are compared.
pub struct Anchors(FxHashSet<String>);

impl Anchors {
    pub fn of(document: &Document) -> Self {
        static EXPLICIT: Pattern = Pattern::new(r#"\b(?:id|name)=["']([^"']+)["']|\{#([\w-]+)\}"#);
        let mut anchors: FxHashSet<String> = EXPLICIT
            .groups(document.text())
            .map(|name| essence(&document.text()[name]))
            .collect();
        let mut repeats: FxHashMap<String, usize> = FxHashMap::default();
        // A heading that a stray fence hides from the outline may still be one to the author's renderer.
        let written = document
            .text()
            .lines()
            .filter_map(|line| line.trim_start().strip_prefix('#'))
            .map(essence);
        anchors.extend(written);
        for title in document
            .outline
            .headings
            .iter()
            .map(|heading| essence(&heading.title))
        {
            let seen = repeats.entry(title.clone()).or_default();
            anchors.insert(if *seen == 0 {
                title
            } else {
                format!("{title}{seen}")
            });
            *seen += 1;
        }
        Self(anchors)
    }

    pub fn has(&self, fragment: &str) -> bool {
        static BUILT_IN: Pattern = Pattern::new(r"^(?:|top|L\d+(?:-L\d+)?|\d+)$");
        BUILT_IN.is_match(fragment)
            || self
                .0
                .contains(&essence(fragment.trim_start_matches("user-content-")))
    }
}

fn essence(text: &str) -> String {
    let mut letters = crate::text::composed(text).to_lowercase();
    letters.retain(char::is_alphanumeric);
    letters
}

/// The anchor of the one heading that begins like `fragment`, or that `fragment` begins like.
pub fn nearest(document: &Document, fragment: &str) -> Option<String> {
    let wanted = essence(fragment);
    let is_near = |title: &&String| {
        let title = essence(title);
        title.len().min(wanted.len()) >= 6
            && (title.contains(&wanted) || wanted.starts_with(&title))
    };
    let mut near = document
        .outline
        .headings
        .iter()
        .take(300)
        .map(|heading| &heading.title)
        .filter(is_near);
    let title = near.next().filter(|_| near.next().is_none())?;
    Some(
        title
            .trim()
            .to_lowercase()
            .chars()
            .filter(|c| c.is_alphanumeric() || " -_".contains(*c))
            .map(|c| if c == ' ' { '-' } else { c })
            .collect(),
    )
}
