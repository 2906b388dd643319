//! Hides credentials in text. Masking keeps the length, so positions in the text stay true.

use std::borrow::Cow;
use std::ops::Range;

use super::characters::first_chars;
use super::keys::{MIN_TOKEN_LENGTH, find_possible_keys};
use super::pattern::Pattern;
use super::word_list::{WordList, words};

/// The start of a key says only whose it is, so this many characters stay readable.
const SHOWN_PREFIX: usize = 4;
/// The shortest value that is taken for a secret, apart from a password in an address.
const MIN_SECRET_LENGTH: usize = 16;
/// A line of base64 this long is taken for a secret, though nothing labels it.
const MIN_UNLABELLED_SECRET_LENGTH: usize = 60;
/// Masking sees this much beyond a cut, so that it knows a secret which the cut splits. A private
/// key fits in it.
pub(super) const MASKING_MARGIN: usize = 4096;

/// The text with every key and likely secret replaced by stars.
pub fn mask(text: &str) -> Cow<'_, str> {
    let secrets = if text.contains('\0') {
        find_secrets_between_nuls(text)
    } else {
        find_secrets(text)
    };
    let mut masked = Cow::Borrowed(text);
    for secret in secrets {
        let stars = text[secret.clone()].replace(|c: char| c.is_ascii_graphic(), "*");
        masked.to_mut().replace_range(secret, &stars);
    }
    masked
}

/// The first `count` characters, masked. A secret that is cut first would not be recognised.
pub fn masked_start(text: &str, count: usize) -> String {
    let masked = mask(first_chars(text, count + MASKING_MARGIN));
    first_chars(&masked, count).to_owned()
}

fn find_secrets(text: &str) -> Vec<Range<usize>> {
    let (mut has_dense_run, mut has_run_like_token) = (false, false);
    for run in long_runs(text) {
        has_dense_run = has_dense_run || is_dense(run);
        has_run_like_token |= run.len() >= MIN_TOKEN_LENGTH;
    }
    let mut secrets = Vec::new();
    if has_dense_run || has_address_with_user(text) {
        secrets = find_likely_secrets(text);
    }
    if has_run_like_token {
        for key in find_possible_keys(text) {
            secrets.push(key.start + SHOWN_PREFIX..key.end);
        }
    }
    secrets
}

/// In UTF-16 that lacks its mark, a NUL follows each character of a secret.
fn find_secrets_between_nuls(text: &str) -> Vec<Range<usize>> {
    let offsets: Vec<usize> = (0..text.len())
        .filter(|&offset| text.as_bytes()[offset] != 0)
        .collect();
    find_secrets(&text.replace('\0', ""))
        .into_iter()
        .map(|secret| offsets[secret.start]..offsets[secret.end - 1] + 1)
        .collect()
}

/// The runs of characters that are long enough to be a secret. Most short texts have none.
fn long_runs(text: &str) -> impl Iterator<Item = &[u8]> {
    let mut rest = text.as_bytes();
    std::iter::from_fn(move || {
        // Looking backwards from where a run would have to reach passes over most bytes unread.
        while let Some(gap) = rest
            .get(..MIN_SECRET_LENGTH)?
            .iter()
            .rposition(|byte| !is_secret_byte(*byte))
        {
            rest = &rest[gap + 1..];
        }
        let length = rest.iter().position(|byte| !is_secret_byte(*byte));
        let run;
        (run, rest) = rest.split_at(length.unwrap_or(rest.len()));
        Some(run)
    })
}

fn is_secret_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'/' | b'+' | b'.' | b'=' | b'-')
}

/// Whether the run does not read as words.
fn is_dense(run: &[u8]) -> bool {
    let mut words = run.split(|byte| !byte.is_ascii_alphabetic());
    run.iter().any(u8::is_ascii_digit) || words.any(|word| word.len() >= MIN_SECRET_LENGTH)
}

fn has_address_with_user(text: &str) -> bool {
    text.contains('@') && text.contains("://")
}

/// Values that are probably secret, though their shape is too loose to report as a finding.
fn find_likely_secrets(text: &str) -> Vec<Range<usize>> {
    /// Matches what stands between a name and its value.
    macro_rules! assignment {
        () => {
            r#"(?:\\*["']|%22)?(?:\s|[ \t]*)(?:[:=]|%3[AD])(?:\s|[ \t]*)(?:\\*["']|%22)?"#
        };
    }
    static LABELS: WordList = WordList::anywhere(words!("secrets/labels"));
    static VALUE: Pattern = Pattern::new(concat!(
        // The value assigned to a telling name, perhaps inside a JSON string or an address.
        r"(?im)(?:token|secret|passw(?:or)?d|api[_-]?key|access[_-]?key)",
        assignment!(),
        r"([\w/+.=-]{16,})",
        // Code often gives these names to the result of a call, which is no secret.
        r"|(?:secret|private)[_-]?key",
        assignment!(),
        r"([\w/+=-]{16,})(?:[^\w.(]|$)",
        r"|bearer(?:[ \t]+|%20)([\w/+.=-]{20,})",
        // The argument of a telling option. A path names only the file that holds the secret.
        r#"|--[a-z-]*(?:token|secret|password|api-?key)[ \t]+["']?([\w+=-]{16,})(?:[^\w./-]|$)"#,
        r#"|[ \t](?:-u|--user)[ \t]+["']?[\w.@-]+:([\w+=-]{16,})"#,
        r"|authorization: basic ([\w/+=]{16,})",
        // The address of a webhook is all that is needed to post to it.
        r"|(?:hooks\.slack\.com/\w+|discord(?:app)?\.com/api/webhooks)/([\w/-]{30,})",
        // The password in an address.
        r"|://[^\s/:@]+:([^\s/@$<{]{4,})@",
        // A line of base64.
        r"|^\s*([0-9a-z+/]{60,}=*)$",
        // The tokens of further vendors, and a signed JSON Web Token.
        r"|(?-i:(?:npm_|hf_|gsk_|xai-|whsec_|sk_test_|dop_v1_)([0-9A-Za-z]{24,})",
        r"|(?:pypi-AgE|xapp-|ya29\.|GOCSPX-)([\w.-]{28,})",
        r"|eyJ([\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{20,}))",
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
    fn a_private_key_is_hidden_however_its_rows_are_parted() {
        let row = "QUJD".repeat(16);
        for gap in [
            r"\n",
            r"\r\n",
            r"\\n",
            "\n> ",
            "\n# ",
            "\\n\" +\n  \"",
            "',\n'",
        ] {
            for kind in ["RSA PRIVATE KEY", "PGP PRIVATE KEY BLOCK"] {
                let begin = format!("-----BEGIN {kind}-----");
                let rows = [&*begin, &row, &row, "QUJD", "-----END"];
                let pem = rows.join(gap);
                assert_eq!(mask(&pem).matches("QUJD").count(), 1, "{pem}");
            }
        }
    }

    #[test]
    fn a_secret_is_hidden_behind_escapes_and_alignment() {
        let secret = "q7Z".repeat(12);
        for lead in [
            r#"{\"token\":\""#,
            "api_key%3D",
            "%22token%22%3A%22",
            "Bearer%20",
            "Bearer\t",
            "SECRET_KEY   =  ",
            r"\nhf_",
            "_npm_",
            "GOCSPX-",
            "deploy --token ",
            "deploy --auth-token '",
            "curl -u admin:",
            "Authorization: Basic ",
            "https://hooks.slack.com/services/T01/B01/",
            "https://discord.com/api/webhooks/123/",
            "eyJq7Zq7Zq7Z.eyJq7Zq7Zq7Z.",
        ] {
            assert!(!mask(&format!("{lead}{secret}")).contains("q7Z"), "{lead}");
        }
    }

    #[test]
    fn a_key_without_a_digit_or_a_long_word_is_hidden() {
        let key = format!("glpat{}", "-QzQzQz".repeat(3));
        assert!(!mask(&key).contains("Qz"));
    }

    #[test]
    fn a_key_in_utf16_without_a_mark_is_hidden() {
        let with_nuls = |text: String| text.replace("", "\0");
        let text = with_nuls(format!("é ghp_{}.", "a1B2".repeat(9)));
        assert_eq!(mask(&text), with_nuls(format!("é ghp_{}.", "*".repeat(36))));
    }

    #[test]
    fn a_key_that_is_cut_stays_hidden() {
        let text = format!("é ghp_{}", "a1B2".repeat(9));
        assert_eq!(masked_start(&text, 9), "é ghp_***");
    }

    #[test]
    fn a_labelled_value_made_of_words_stays() {
        for text in [
            "token: read-from-the-environment, since 2026-01-01T00-00-00",
            "deploy --token-file credentials-2026-01-01",
            "deploy --secret credentials-2026-01-01.json",
            "private_key = Ed25519PrivateKey.generate()",
        ] {
            assert_eq!(mask(text), text);
        }
    }
}
