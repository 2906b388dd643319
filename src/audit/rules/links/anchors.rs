//! The `#fragments` that lead somewhere in a Markdown file.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::markdown::Document;
use crate::text::{self, Pattern};

/// How many headings are compared with a dead fragment to find the one that it meant.
const MAX_HEADINGS_COMPARED: usize = 300;

/// With fewer bytes than this, a title and a fragment may be alike by chance.
const MIN_LIKENESS_LENGTH: usize = 6;

/// The anchors of one file. Renderers disagree on punctuation and blanks, so only the letters and
/// digits of each are kept.
pub struct Anchors(FxHashSet<String>);

impl Anchors {
    pub fn of(document: &Document) -> Self {
        let mut anchors = Self(FxHashSet::default());
        anchors.add_explicit(document.text());
        anchors.add_headings(document);
        anchors.add_possible_headings(document.text());
        anchors
    }

    /// Whether `fragment`, which is given without its `#`, leads somewhere.
    pub fn has(&self, fragment: &str) -> bool {
        // The top of the page, GitHub's line numbers, and a number such as an issue's.
        static ALWAYS_THERE: Pattern = Pattern::new(r"^(?:|top|L\d+(?:-L\d+)?|\d+)$");
        if ALWAYS_THERE.is_match(fragment) {
            return true;
        }
        // GitHub puts this before every anchor that it makes.
        let fragment = fragment.trim_start_matches("user-content-");
        self.0.contains(&letters_and_digits(fragment))
    }

    fn add_explicit(&mut self, text: &str) {
        // `id="a"` or `name="a"` in HTML, or `{#a}` after a title.
        static EXPLICIT: Pattern = Pattern::new(r#"\b(?:id|name)=["']([^"']+)["']|\{#([\w-]+)\}"#);
        for name in EXPLICIT.groups(text) {
            self.0.insert(letters_and_digits(&text[name]));
        }
    }

    /// A title that comes again has a number after its anchor: `usage`, `usage-1`, `usage-2`.
    fn add_headings(&mut self, document: &Document) {
        let mut uses: FxHashMap<String, usize> = FxHashMap::default();
        for heading in &document.outline().headings {
            let title = letters_and_digits(&heading.title);
            let earlier_uses = uses.entry(title.clone()).or_default();
            if *earlier_uses == 0 {
                self.0.insert(title);
            } else {
                self.0.insert(format!("{title}{earlier_uses}"));
            }
            *earlier_uses += 1;
        }
    }

    /// A heading that a stray fence hides from the outline may still be one in the author's
    /// renderer.
    fn add_possible_headings(&mut self, text: &str) {
        for line in text.lines() {
            if let Some(title) = line.trim_start().strip_prefix('#') {
                self.0.insert(letters_and_digits(title));
            }
        }
    }
}

/// The anchor of the heading that is like `fragment`, if exactly one is.
pub fn intended_anchor(document: &Document, fragment: &str) -> Option<String> {
    let fragment = letters_and_digits(fragment);
    let headings = document.outline().headings.iter();
    let mut alike = headings
        .take(MAX_HEADINGS_COMPARED)
        .filter(|heading| is_alike(&letters_and_digits(&heading.title), &fragment));
    match (alike.next(), alike.next()) {
        (Some(only), None) => Some(github_anchor(&only.title)),
        _ => None,
    }
}

/// Whether the title has grown around the fragment, or has lost its end.
fn is_alike(title: &str, fragment: &str) -> bool {
    let is_long_enough = title.len().min(fragment.len()) >= MIN_LIKENESS_LENGTH;
    let has_grown = title
        .find(fragment)
        .is_some_and(|start| !is_inside_number(title, start + fragment.len()));
    let has_shrunk = fragment.starts_with(title) && !is_inside_number(fragment, title.len());
    is_long_enough && (has_grown || has_shrunk)
}

/// `Phase 1` is not the start of `Phase 12`.
fn is_inside_number(text: &str, offset: usize) -> bool {
    let (before, after) = text.split_at(offset);
    before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric)
}

fn github_anchor(title: &str) -> String {
    let mut anchor = title.trim().to_lowercase().replace(' ', "-");
    anchor.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
    anchor
}

fn letters_and_digits(text: &str) -> String {
    let mut kept = text::composed(text).to_lowercase();
    // GitHub drops raised digits and fractions.
    kept.retain(|c| c.is_alphabetic() || c.is_ascii_digit());
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn document() -> Document {
        let text = "# Q & A\n## Usage\n## Usage\n## Setting up, fast\n<a id=\"here\"></a>\n";
        Document::new("a.md", text.to_owned())
    }

    #[test]
    fn any_renderer_s_anchor_is_accepted() {
        let anchors = Anchors::of(&document());
        for fragment in ["q--a", "q-a", "usage-1", "user-content-usage", "here", "L3"] {
            assert!(anchors.has(fragment), "{fragment}");
        }
        assert!(!anchors.has("usage-2"));
    }

    #[test]
    fn only_a_clear_likeness_gives_a_suggestion() {
        let suggested = intended_anchor(&document(), "setting-up");
        assert_eq!(suggested.as_deref(), Some("setting-up-fast"));
        assert_eq!(intended_anchor(&document(), "set"), None);
    }
}
