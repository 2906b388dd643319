//! Hides credentials in text. Masking keeps the length, so positions in the text stay true.

use std::borrow::Cow;
use std::ops::Range;

use super::keys::find_keys;
use super::pattern::Pattern;
use super::word_list::{WordList, words};

/// The start of a key says only whose it is, so this many characters stay readable.
const SHOWN_PREFIX: usize = 4;
/// The shortest value that is taken for a secret, apart from a password in an address.
const MIN_SECRET_LENGTH: usize = 16;
/// A line of base64 this long is taken for a secret, though nothing labels it.
const MIN_UNLABELLED_SECRET_LENGTH: usize = 60;

/// The text with every key and likely secret replaced by stars.
pub fn mask(text: &str) -> Cow<'_, str> {
    let mut masked = Cow::Borrowed(text);
    if !has_dense_run(text) && !has_address_with_user(text) {
        return masked;
    }
    let mut secrets = find_likely_secrets(text);
    for key in find_keys(text) {
        secrets.push(key.start + SHOWN_PREFIX..key.end);
    }
    for secret in secrets {
        let stars = text[secret.clone()].replace(|c: char| c.is_ascii_graphic(), "*");
        masked.to_mut().replace_range(secret, &stars);
    }
    masked
}

/// Whether the text has a long run of characters that does not read as words. Every key does.
fn has_dense_run(text: &str) -> bool {
    text.as_bytes()
        .split(|byte| !is_secret_byte(*byte))
        .any(|run| run.len() >= MIN_SECRET_LENGTH && is_dense(run))
}

fn is_secret_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'/' | b'+' | b'.' | b'=' | b'-')
}

fn is_dense(run: &[u8]) -> bool {
    let mut words = run.split(|byte| !byte.is_ascii_alphabetic());
    run.iter().any(u8::is_ascii_digit) || words.any(|word| word.len() >= MIN_SECRET_LENGTH)
}

fn has_address_with_user(text: &str) -> bool {
    text.contains('@') && text.contains("://")
}

/// Values that are probably secret, though their shape is too loose to report as a finding.
fn find_likely_secrets(text: &str) -> Vec<Range<usize>> {
    static LABELS: WordList = WordList::anywhere(words!("secrets/labels"));
    static VALUE: Pattern = Pattern::new(concat!(
        r"(?im)(?:token|secret|passw(?:or)?d|api[_-]?key|access[_-]?key)",
        r#"["']?\s?[:=]\s?["']?([\w/+.=-]{16,})"#, // the value assigned to such a name
        r"|bearer ([\w/+.=-]{20,})",
        r"|://[^\s/:@]+:([^\s/@$<{]{4,})@", // the password in an address
        r"|^\s*([0-9a-z+/]{60,}=*)$",       // a line of base64
    ));
    if !LABELS.is_match(text) && !has_very_long_word(text) {
        return Vec::new();
    }
    let mut secrets = Vec::new();
    for value in VALUE.groups(text) {
        let has_digit = text[value.clone()].contains(|c: char| c.is_ascii_digit());
        let is_password = text[value.end..].starts_with('@');
        if has_digit || is_password {
            secrets.push(value);
        }
    }
    secrets
}

fn has_very_long_word(text: &str) -> bool {
    text.split_ascii_whitespace()
        .any(|word| word.len() >= MIN_UNLABELLED_SECRET_LENGTH)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_keeps_its_prefix_and_its_length() {
        let text = format!("é ghp_{}.", "a1B2".repeat(9));
        assert_eq!(mask(&text), format!("é ghp_{}.", "*".repeat(36)));
    }

    #[test]
    fn labelled_values_and_passwords_are_hidden() {
        assert_eq!(
            mask("https://ann:hunter@example.com"),
            "https://ann:******@example.com"
        );
        assert_eq!(mask("API_KEY=0123456789abcdef"), "API_KEY=****************");
    }

    #[test]
    fn every_row_of_a_private_key_is_hidden() {
        let row = "QUJD".repeat(16);
        let pem =
            format!("-----BEGIN PRIVATE KEY-----\n{row}\n{row}\nQUJD\n-----END PRIVATE KEY-----");
        assert_eq!(mask(&pem).matches("QUJD").count(), 1);
    }

    #[test]
    fn a_labelled_value_made_of_words_stays() {
        let text = "token: read-from-the-environment, since 2026-01-01T00-00-00";
        assert_eq!(mask(text), text);
    }
}
