//! Recognises an unknown frontmatter key as a misspelling of a known one.

use crate::skill::{Frontmatter, known_key, known_keys};
use crate::text::{WordList, words};

/// A longer key, in bytes, is not compared with the known ones.
const MAX_KEY_LENGTH: usize = 40;

/// One typo turns a shorter key into some other word, so none is allowed for.
const MIN_KEY_WITH_TYPOS_LENGTH: usize = 7;

/// One typo is allowed for, and one more for each this many letters of the key.
const LETTERS_PER_EXTRA_TYPO: usize = 11;

/// Keys whose lengths differ by more bytes are not compared.
const MAX_LENGTH_DIFFERENCE: usize = 3;

/// The known key that `written` is a misspelling of. Returns `None` if `written` is a known key
/// itself, or if the frontmatter has the right key as well.
pub fn intended_key(written: &str, frontmatter: &Frontmatter) -> Option<&'static str> {
    static NEVER_SUGGESTED: WordList = WordList::whole(words!("rules/keys-never-suggested"));
    if known_key(written).is_some() || written.len() > MAX_KEY_LENGTH {
        return None;
    }
    let written = letters_of(written);
    let intended = known_keys()
        .iter()
        .map(|key| key.name.as_str())
        .filter(|key| !NEVER_SUGGESTED.contains(key))
        .find(|key| is_misspelling(&written, &letters_of(key)))?;
    frontmatter.field(intended).is_none().then_some(intended)
}

/// A key in lower case and without separators.
fn letters_of(key: &str) -> String {
    key.to_lowercase().replace(['-', '_', ' '], "")
}

/// Compares two keys as [`letters_of`] gives them.
fn is_misspelling(written: &str, known: &str) -> bool {
    if written == known {
        return true;
    }
    if known == "name" {
        return matches!(written, "nmae" | "naem");
    }
    // A plural is more likely a key of the author's own than a typo.
    let is_plural = written.strip_suffix('s') == Some(known);
    if is_plural || known.len() < MIN_KEY_WITH_TYPOS_LENGTH {
        return false;
    }
    let most_typos = 1 + known.len() / LETTERS_PER_EXTRA_TYPO;
    written.len().abs_diff(known.len()) <= MAX_LENGTH_DIFFERENCE
        && strsim::damerau_levenshtein(known, written) <= most_typos
}

#[cfg(test)]
mod tests {
    use super::*;

    fn intended(written: &str) -> Option<&'static str> {
        intended_key(written, &Frontmatter::default())
    }

    #[test]
    fn case_separators_and_typos_are_misspellings() {
        assert_eq!(intended("Allowed_Tools"), Some("allowed-tools"));
        assert_eq!(intended("descripton"), Some("description"));
        assert_eq!(intended("nmae"), Some("name"));
    }

    #[test]
    fn other_words_are_not() {
        for written in ["name", "game", "mode", "licenses", "Version"] {
            assert_eq!(intended(written), None, "{written}");
        }
    }

    #[test]
    fn a_key_beside_the_right_one_is_no_misspelling() {
        let frontmatter = Frontmatter::parse("---\nname: a\nName: A\n---\n");
        assert_eq!(intended_key("Name", &frontmatter), None);
    }
}
