//! Finds text that is shaped like a real key: a vendor's token, or the body of a private key.

use std::ops::Range;

use super::pattern::Pattern;

/// No vendor's token is shorter than this.
const MIN_TOKEN_LENGTH: usize = 20;
/// A real private key has at least one row of base64 this long. A placeholder has none.
const PRIVATE_KEY_ROW: usize = 40;

/// Where `text` holds keys.
pub fn find_keys(text: &str) -> Vec<Range<usize>> {
    let mut keys = find_tokens(text);
    keys.extend(find_private_keys(text));
    keys
}

fn find_tokens(text: &str) -> Vec<Range<usize>> {
    static TOKEN: Pattern = Pattern::new(concat!(
        r"\b(?:(?:AKIA|ASIA)[0-9A-Z]{16}\b",               // AWS
        r"|gh[pousr]_[0-9A-Za-z]{36,}|github_pat_\w{40,}", // GitHub
        r"|glpat-[\w-]{20,}",                              // GitLab
        r"|sk-[\w-]{32,}",                                 // OpenAI and Anthropic
        r"|[sr]k_live_[0-9A-Za-z]{20,}",                   // Stripe
        r"|xox[baprs]-[0-9A-Za-z-]{20,}",                  // Slack
        r"|AIza[\w-]{35})",                                // Google
    ));
    TOKEN
        .find_all(text)
        .filter(|token| !is_hyphenated_phrase(&text[token.clone()]))
        .collect()
}

/// `sk-` also opens phrases such as `sk-learn-style-pipelines`, in which every part is short.
fn is_hyphenated_phrase(token: &str) -> bool {
    token.starts_with("sk-") && token.split('-').all(|part| part.len() < MIN_TOKEN_LENGTH)
}

fn find_private_keys(text: &str) -> Vec<Range<usize>> {
    // Inside a JSON string, the rows are separated by the two characters `\n`.
    static BODY: Pattern = Pattern::new(concat!(
        r"PRIVATE KEY-----(?:\s|\\n)+",
        r"(?:[A-Za-z-]+: [^\n]*\s+)*", // headers, such as Proc-Type
        r"((?:[0-9A-Za-z+/=]{4,}(?:\s|\\n)*)+)", // the rows of base64
    ));
    if !text.contains("PRIVATE KEY-----") {
        return Vec::new();
    }
    BODY.groups(text)
        .filter(|body| has_full_row(&text[body.clone()]))
        .collect()
}

fn has_full_row(body: &str) -> bool {
    body.split_whitespace()
        .any(|row| row.len() >= PRIVATE_KEY_ROW)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_vendors_key_is_found_unless_it_ends_a_word() {
        let tail = "Q7".repeat(20);
        let prefixes =
            "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- sk- sk_live_ rk_live_ xoxb- AIza";
        let mut keys: Vec<_> = prefixes
            .split(' ')
            .map(|prefix| format!("{prefix}{tail}"))
            .collect();
        keys.push(format!("AKIA{}", &tail[..16]));
        keys.push(format!("ASIA{}", &tail[..16]));
        for key in keys {
            let found = find_keys(&format!("é={key} a{key}"));
            let starts: Vec<_> = found.iter().map(|key| key.start).collect();
            assert_eq!(starts, [3], "{key}");
        }
    }

    #[test]
    fn hyphenated_phrases_are_not_keys() {
        assert!(find_keys("risk-management-and-long-term-planning-for-teams").is_empty());
        assert!(find_keys("sk-learn-style-pipelines-for-very-small-teams").is_empty());
    }
}
