//! Finds credentials in text and hides them. Masking keeps the length, so positions stay true.

use std::borrow::Cow;
use std::ops::Range;

use super::{Pattern, WordList};

static KEY: Pattern = Pattern::new(concat!(
    r"^(?:(?:AKIA|ASIA)[0-9A-Z]{16}\b|gh[pousr]_[0-9A-Za-z]{36,}|github_pat_\w{40,}|glpat-[\w-]{20,}",
    r"|sk-[\w-]{32,}|[sr]k_live_[0-9A-Za-z]{20,}|xox[baprs]-[0-9A-Za-z-]{20,}|AIza[\w-]{35})",
));
static PRIVATE_KEY: Pattern = Pattern::new(
    r"PRIVATE KEY-----(?:\s|\\n)+(?:[A-Za-z-]+: [^\n]*\s+)*((?:[0-9A-Za-z+/=]{4,}(?:\s|\\n)*)+)",
);
static CUE: WordList = WordList::anywhere(crate::text::words!("text/mask-cue"));
/// Values that are probably secret, though too loosely shaped to report.
static LIKELY: Pattern = Pattern::new(concat!(
    r#"(?im)(?:token|secret|passw(?:or)?d|api[_-]?key|access[_-]?key)["']?\s?[:=]\s?["']?([\w/+.=-]{16,})"#,
    r"|bearer ([\w/+.=-]{20,})|://[^\s/:@]+:([^\s/@$<{]{4,})@|^\s*([0-9a-z+/]{60,}=*)$",
));

pub fn find_keys(text: &str) -> Vec<Range<usize>> {
    static OPENING: WordList = WordList::anywhere(crate::text::words!("secrets/key-prefixes"));

    keys_among(
        text,
        OPENING.find_all(text).map(|(opening, _)| opening.start),
    )
}

/// Where text holds something shaped like a real key: a vendor's token, or the body of a private key.
/// `openings` are the places of [`KEY_OPENINGS`], in order.
fn keys_among(text: &str, openings: impl IntoIterator<Item = usize>) -> Vec<Range<usize>> {
    let is_token = |range: &Range<usize>| {
        let key = &text[range.clone()];
        // `sk-` also ends hyphenated words, and those have short parts.
        !key.starts_with("sk-") || key.split('-').any(|part| part.len() >= 20)
    };
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let mut keys: Vec<Range<usize>> = Vec::new();
    let mut next = 0;
    for start in openings {
        let (before, rest) = text.as_bytes().split_at(start);
        let is_long = rest
            .get(..20)
            .is_some_and(|run| run.iter().all(|byte| is_part(byte) || *byte == b'-'));
        if start >= next
            && is_long
            && !before.last().is_some_and(is_part)
            && let Some(key) = KEY.find(&text[start..])
        {
            next = start + key.end;
            keys.extend(Some(start..next).filter(is_token));
        }
    }
    if text.contains("PRIVATE KEY-----") {
        keys.extend(PRIVATE_KEY.groups(text).filter(|body| {
            text[body.clone()]
                .split_whitespace()
                .any(|row| row.len() >= 40)
        }));
    }
    keys
}

/// Whether it has a password in an address, or a run of characters that no word would be.
fn could_hold_secret(text: &str) -> bool {
    let is_dense = |run: &[u8]| {
        run.iter().any(u8::is_ascii_digit)
            || run
                .split(|byte| !byte.is_ascii_alphabetic())
                .any(|word| word.len() >= 16)
    };
    let is_gap = |byte: &u8| {
        !byte.is_ascii_alphanumeric() && !matches!(byte, b'_' | b'/' | b'+' | b'.' | b'=' | b'-')
    };
    let mut rest = text.as_bytes();
    // Looking back from the end of each window of 16 steps over most of the text.
    while let Some(window) = rest.first_chunk::<16>() {
        let end = match window.iter().rposition(is_gap) {
            Some(gap) => gap + 1,
            None => rest.iter().position(is_gap).unwrap_or(rest.len()),
        };
        if !is_gap(&rest[end - 1]) && is_dense(&rest[..end]) {
            return true;
        }
        rest = &rest[end..];
    }
    text.contains('@') && text.contains("://")
}

pub fn mask(text: &str) -> Cow<'_, str> {
    if !could_hold_secret(text) {
        return Cow::Borrowed(text);
    }
    let has_digit = |range: &Range<usize>| {
        text[range.clone()]
            .bytes()
            .any(|byte| byte.is_ascii_digit())
    };
    let is_password = |range: &Range<usize>| text[range.end..].starts_with('@');
    // The first four characters of a key say only whose it is.
    let keys = find_keys(text)
        .into_iter()
        .map(|key| key.start + 4..key.end);
    let has_cue = CUE.is_match(text) || text.split_ascii_whitespace().any(|word| word.len() >= 60);
    let likely = has_cue
        .then(|| LIKELY.groups(text))
        .into_iter()
        .flatten()
        .filter(|range| has_digit(range) || is_password(range));
    let mut masked = Cow::Borrowed(text);
    for range in keys.chain(likely) {
        let stars: String = text[range.clone()]
            .chars()
            .map(|c| if c.is_ascii_graphic() { '*' } else { c })
            .collect();
        masked.to_mut().replace_range(range, &stars);
    }
    masked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_hidden_in_place() {
        let token = format!("ghp_{}", "a1B2".repeat(9));
        assert_eq!(
            mask(&format!("é {token}.")),
            format!("é ghp_{}.", "*".repeat(36))
        );
        assert_eq!(
            mask("https://ann:hunter@example.com"),
            "https://ann:******@example.com"
        );
        assert_eq!(mask("API_KEY=0123456789abcdef"), "API_KEY=****************");
        let pem = format!(
            "-----BEGIN PRIVATE KEY-----\n{0}\n{0}\nQUJD\n-----END PRIVATE KEY-----",
            "QUJD".repeat(16)
        );
        assert_eq!(mask(&pem).matches("QUJD").count(), 1);
    }

    #[test]
    fn each_vendors_key_is_found() {
        let tail = "Q7".repeat(20);
        let openings = [
            "ghp_",
            "gho_",
            "ghu_",
            "ghs_",
            "ghr_",
            "github_pat_",
            "glpat-",
            "sk-",
            "sk_live_",
            "rk_live_",
            "xoxb-",
            "AIza",
        ];
        let keys = openings.map(|opening| format!("{opening}{tail}"));
        for key in keys
            .into_iter()
            .chain(["AKIA", "ASIA"].map(|opening| format!("{opening}{}", &tail[..16])))
        {
            assert_eq!(
                find_keys(&format!("é={key} a{key}"))
                    .iter()
                    .map(|it| it.start)
                    .collect::<Vec<_>>(),
                [3],
                "{key}"
            );
        }
    }

    #[test]
    fn ordinary_words_stay() {
        for text in [
            "risk-management-and-long-term-planning-for-teams",
            "sk-learn-style-pipelines-for-very-small-teams",
        ] {
            assert_eq!(mask(text), text);
        }
    }
}
