//! Reads the repair that a model proposes, and makes it a fix where that is safe.

use std::cmp::Ordering;
use std::ops::Range;

use crate::finding::Fix;
use crate::skill::Frontmatter;
use crate::text::{self, Pattern, Source, WordList, words};

/// Matches a repair that says only "Delete it", "Remove this line" or the like.
static ASKS_FOR_DELETION: Pattern =
    Pattern::new(r"(?i)^(?:delete|remove)(?: (?:it|this|that|the)(?: \w+)?)?\.?$");
static ADVICE_VERBS: WordList = WordList::whole(words!("review/advice-verbs"));

/// The labels with which the prompt asks a model to tell new wording from advice.
const TEXT_LABEL: &str = "text:";
const ADVICE_LABEL: &str = "advice:";

/// What a model wants done about a finding.
pub struct ProposedRepair {
    pub words: String,
    /// The same as an edit, if the model gave exact text and it is safe to apply.
    pub fix: Option<Fix>,
}

/// Reads the `repair` field of a finding whose quotation is at `quotation` in `source`.
pub fn read_repair(source: &Source, quotation: Range<usize>, repair: &str) -> ProposedRepair {
    if let Some(new_text) = after_label(repair, TEXT_LABEL) {
        return propose_edit(source, quotation, new_text.trim());
    }
    if ASKS_FOR_DELETION.is_match(repair) {
        return propose_edit(source, range_to_delete(source, quotation), "");
    }
    if let Some(advice) = as_advice(repair) {
        return ProposedRepair {
            words: text::one_line(advice),
            fix: None,
        };
    }
    propose_edit(source, quotation, repair)
}

/// What follows `label`, if `repair` opens with it. Models write labels in any case.
fn after_label<'a>(repair: &'a str, label: &str) -> Option<&'a str> {
    let (opening, rest) = repair.split_at_checked(label.len())?;
    opening.eq_ignore_ascii_case(label).then_some(rest)
}

/// The advice in a repair that tells the author what to do, rather than being the text to put in.
fn as_advice(repair: &str) -> Option<&str> {
    if let Some(advice) = after_label(repair, ADVICE_LABEL) {
        return Some(advice);
    }
    let mut verbs = ADVICE_VERBS.find_all(repair);
    let opens_with_verb = verbs.any(|(range, _)| range.start == 0);
    opens_with_verb.then_some(repair)
}

/// Widens a passage so that deleting it leaves no empty line or bullet, and no double blank.
fn range_to_delete(source: &Source, passage: Range<usize>) -> Range<usize> {
    let (before, after) = source.context(&passage, source.text.len());
    let starts_line = before.trim().trim_start_matches(['-', '*']).is_empty();
    let ends_line = after.trim().is_empty();
    if starts_line && ends_line {
        let after_line_break = passage.end + after.len() + 1;
        passage.start - before.len()..after_line_break.min(source.text.len())
    } else if after.starts_with(' ') {
        passage.start..passage.end + 1
    } else {
        passage
    }
}

fn propose_edit(source: &Source, range: Range<usize>, new_text: &str) -> ProposedRepair {
    let (title, words) = if new_text.is_empty() {
        ("Delete the passage", "Delete it.".to_owned())
    } else {
        let words = format!("Write: {}", text::one_line(new_text));
        ("Use the model's wording", words)
    };
    let fix = Fix::replace(title, source, range.clone(), new_text);
    let is_safe = !holds_secret(source, range.clone())
        && !has_hidden_characters(new_text)
        && !damages_frontmatter(&source.text, &fix.apply(source), range);
    ProposedRepair {
        words,
        fix: is_safe.then_some(fix),
    }
}

/// The model saw stars in place of a secret, and its wording would paste them over the real one.
fn holds_secret(source: &Source, range: Range<usize>) -> bool {
    text::mask(&source.text)[range.clone()] != source.text[range]
}

fn has_hidden_characters(new_text: &str) -> bool {
    new_text.chars().any(|c| c != '\n' && text::is_hidden(c))
}

/// Whether an edit of `range` changes a key outside it, adds a flaw to the frontmatter, or loses
/// the description without mending one.
fn damages_frontmatter(old_text: &str, new_text: &str, range: Range<usize>) -> bool {
    let old = Frontmatter::parse(old_text);
    let new = Frontmatter::parse(new_text);
    if !old.is_kept_by(&new, &[range]) {
        return true;
    }
    match new.flaws.len().cmp(&old.flaws.len()) {
        Ordering::Greater => true,
        Ordering::Less => false,
        Ordering::Equal => old.text("description").is_some() && new.text("description").is_none(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_has_a_label_or_opens_with_a_verb_of_editing() {
        assert!(as_advice("advice: be brief").is_some());
        assert!(as_advice("Split the step in two.").is_some());
        assert!(as_advice("Address the user by name.").is_none());
        assert!(as_advice("Boil, then add the tea.").is_none());
    }

    #[test]
    fn new_wording_may_not_change_another_key() {
        let text = "---\ndescription: Old.\nuser-invocable: false\n---\n";
        let source = Source::new("SKILL.md", text.to_owned());
        assert!(read_repair(&source, 17..21, "New.").fix.is_some());
        assert!(read_repair(&source, 17..21, "New.\n---").fix.is_none());
    }

    #[test]
    fn a_label_in_any_case_is_no_part_of_the_repair() {
        let source = Source::new("a.md", "Old words.\n".to_owned());
        let edit = read_repair(&source, 0..10, "Text: New words.");
        assert_eq!(edit.words, "Write: New words.");
        let advice = read_repair(&source, 0..10, "ADVICE: Fewer words.");
        assert_eq!(advice.words, "Fewer words.");
        assert!(advice.fix.is_none());
    }
}
