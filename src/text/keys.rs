//! Finds text that is shaped like a real key: a vendor's token, or the body of a private key.

use std::ops::Range;

use super::pattern::Pattern;

/// No vendor's token is shorter than this.
pub(super) const MIN_TOKEN_LENGTH: usize = 20;
/// A real private key has at least one row of base64 this long. A placeholder has none.
const PRIVATE_KEY_ROW: usize = 40;
/// How many bytes before a token are searched for the start of an escape.
const ESCAPE_REACH: usize = 16;
/// A part of a token needs this many characters to show that it is random.
const MIN_RANDOM_LENGTH: usize = 8;

/// The start of OpenAI's and Anthropic's keys. It also ends words such as `task-`.
const SHORT_PREFIX: &str = "sk-";

/// Matches every token but those with [`SHORT_PREFIX`]. It is a macro so that `concat!` can take it.
macro_rules! vendor_token {
    () => {
        concat!(
            r"(?:AKIA|ASIA)[0-9A-Z]{16}", // AWS
            // GitHub. A Markdown formatter may have escaped the underscore.
            r"|gh[pousr]\\?_[0-9A-Za-z]{36,}|github_pat_\w{40,}",
            r"|glpat-[\w-]{20,}",                  // GitLab
            r"|[sr]k\\?_live\\?_[0-9A-Za-z]{20,}", // Stripe
            r"|xox[baprs]-[0-9A-Za-z-]{20,}",      // Slack
            r"|AIza[\w-]{35}",                     // Google
        )
    };
}

static VENDOR_TOKEN: Pattern = Pattern::new(vendor_token!());
static ANY_TOKEN: Pattern = Pattern::new(concat!(vendor_token!(), r"|sk-[\w-]{32,}"));

/// Text that has the shape of a key.
struct KeyShape {
    range: Range<usize>,
    /// Whether it stands apart from its neighbours. If not, it may be a chance part of a longer
    /// word or of base64.
    is_apart: bool,
}

/// Where `text` holds keys, surely enough to report them.
pub fn find_keys(text: &str) -> Vec<Range<usize>> {
    let shapes = find_shapes(text).into_iter();
    shapes
        .filter(|shape| shape.is_apart)
        .map(|shape| shape.range)
        .collect()
}

/// Where `text` may hold keys, whatever stands next to them.
pub(super) fn find_possible_keys(text: &str) -> impl Iterator<Item = Range<usize>> {
    find_shapes(text).into_iter().map(|shape| shape.range)
}

fn find_shapes(text: &str) -> Vec<KeyShape> {
    let mut shapes = Vec::new();
    for found in ANY_TOKEN.find_all(text) {
        if !text[found.clone()].starts_with(SHORT_PREFIX) {
            shapes.extend(vendor_shape(text, found));
            continue;
        }
        let own_shape = short_prefix_shape(text, found.clone());
        let is_whole_key = own_shape.as_ref().is_some_and(|shape| shape.is_apart);
        shapes.extend(own_shape);
        if !is_whole_key {
            // In `task-ghp_…`, the match has swallowed another vendor's token.
            for inner in VENDOR_TOKEN.find_all(&text[found.clone()]) {
                let range = found.start + inner.start..found.start + inner.end;
                shapes.extend(vendor_shape(text, range));
            }
        }
    }
    for range in find_private_keys(text) {
        shapes.push(KeyShape {
            range,
            is_apart: true,
        });
    }
    shapes
}

fn vendor_shape(text: &str, range: Range<usize>) -> Option<KeyShape> {
    let token = &text[range.clone()];
    let (before, after) = (&text[..range.start], &text[range.end..]);
    let is_aws = token.starts_with("AKIA") || token.starts_with("ASIA");
    let runs_on = is_aws && after.starts_with(|c: char| c.is_ascii_alphanumeric());
    let is_apart = is_gap(before) && !runs_on;

    // Names such as `REGION_ASIAPACIFICSOUTHEAST` and `network_live_…` have the shape of a key.
    let is_in_name = !is_apart || before.ends_with('_') || after.starts_with('_');
    let reads_as_words = if token.starts_with("ASIA") {
        !token.contains(|c: char| c.is_ascii_digit())
    } else {
        token.contains("_live") && !looks_random(token)
    };
    if is_in_name && reads_as_words {
        return None;
    }
    Some(KeyShape { range, is_apart })
}

/// The key in a match that starts with [`SHORT_PREFIX`], if there is one.
fn short_prefix_shape(text: &str, found: Range<usize>) -> Option<KeyShape> {
    let matched = &text[found.clone()];
    let start_apart = matched
        .match_indices(SHORT_PREFIX)
        .map(|(offset, _)| found.start + offset)
        .find(|&start| is_gap(&text[..start]));
    if let Some(start) = start_apart
        && ANY_TOKEN.is_match(&text[start..found.end])
        && !is_hyphenated_phrase(&text[start..found.end])
    {
        return Some(KeyShape {
            range: start..found.end,
            is_apart: true,
        });
    }
    looks_random(matched).then_some(KeyShape {
        range: found,
        is_apart: false,
    })
}

/// Whether a new word can start after `before`. An escape may end in a letter or a digit, and yet
/// stand for a blank or for punctuation.
fn is_gap(before: &str) -> bool {
    static ESCAPE: Pattern = Pattern::new(concat!(
        r"(?:\\(?:[a-z]|[0-7]{1,3}|x[[:xdigit:]]{2}|u[[:xdigit:]]{4})", // in a string
        r"|%(?:25)*[[:xdigit:]]{2}",                                    // in an address
        r"|=(?:3D|20|0A)",                                              // in mail
        r"|\[[0-9;]*m)$",                                               // a terminal's colour
    ));
    if !before.ends_with(|c: char| c.is_ascii_alphanumeric()) {
        return true;
    }
    let start = before.ceil_char_boundary(before.len().saturating_sub(ESCAPE_REACH));
    ESCAPE.is_match(&before[start..])
}

/// `sk-` also opens phrases such as `sk-learn-style-pipelines`, in which every part is short.
fn is_hyphenated_phrase(token: &str) -> bool {
    token.split('-').all(|part| part.len() < MIN_TOKEN_LENGTH) && !looks_random(token)
}

/// Whether a part of the token mixes digits and both cases, as neither words nor hashes do.
fn looks_random(token: &str) -> bool {
    token.split(['-', '_']).any(|part| {
        part.len() >= MIN_RANDOM_LENGTH
            && part.contains(|c: char| c.is_ascii_digit())
            && part.contains(|c: char| c.is_ascii_uppercase())
            && part.contains(|c: char| c.is_ascii_lowercase())
    })
}

fn find_private_keys(text: &str) -> Vec<Range<usize>> {
    static BODY: Pattern = Pattern::new(concat!(
        r"BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----",
        // Rows are parted by a line end or its escape, and by the marks of a string in code, of a
        // comment or of a quotation.
        r#"(?:\s|\\+[rn]|\\\n|["'`+,>#])+"#,
        // Headers, such as Proc-Type.
        r"(?:[A-Za-z-]+: [^\n]*\s+)*",
        // The rows of base64, parted in the same way.
        r#"([0-9A-Za-z+/=]{4,}(?:(?:\s|\\+[rn]|\\\n|["'`+,>#])*[0-9A-Za-z+/=]{4,})*(?:\s|\\n)*)"#,
    ));
    if !text.contains("PRIVATE KEY") {
        return Vec::new();
    }
    BODY.groups(text)
        .filter(|body| has_full_row(&text[body.clone()]))
        .collect()
}

fn has_full_row(body: &str) -> bool {
    body.split(|c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '`' | ','))
        .any(|row| row.len() >= PRIVATE_KEY_ROW)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One made-up key of each shape.
    fn keys() -> Vec<String> {
        let tail = "Q7z".repeat(14);
        let prefixes =
            r"ghp_ gho_ ghu_ ghs_ ghr_ ghp\_ github_pat_ glpat- sk- sk_live_ rk_live_ xoxb-";
        let mut keys: Vec<_> = prefixes
            .split(' ')
            .map(|prefix| format!("{prefix}{tail}"))
            .collect();
        keys.push(format!("AIza{}", &tail[..35]));
        keys.push(format!("AKIA{}", "Q7".repeat(8)));
        keys.push(format!("ASIA{}", "Q7".repeat(8)));
        keys.push(format!("sk-ant-api03{}", "-Q7zQ7zQ7z".repeat(9)));
        keys
    }

    #[test]
    fn a_key_is_found_after_punctuation_and_escapes() {
        let leads = r"é= é _ my_ task- \n \\n \t \u003d \x3d \075 %3D %253d =3D \033[1;32m";
        for key in keys() {
            for lead in leads.split(' ') {
                let text = format!("{lead}{key}\\n");
                let found: Vec<_> = find_keys(&text).into_iter().map(|at| &text[at]).collect();
                assert_eq!(found, [&key], "{text}");
            }
        }
    }

    #[test]
    fn a_key_that_ends_a_word_is_only_a_possible_one() {
        for key in keys() {
            let text = format!("a{key}");
            assert!(find_keys(&text).is_empty(), "{text}");
            assert_eq!(find_possible_keys(&text).next(), Some(1..text.len()));
        }
    }

    #[test]
    fn phrases_names_and_hashes_are_not_keys() {
        for text in [
            "risk-management-and-long-term-planning-for-teams",
            "sk-learn-style-pipelines-for-very-small-teams",
            "task-0123456789abcdef0123456789abcdef",
            "REGION_ASIAPACIFICSOUTHEAST",
            "network_live_configurationmanagers",
        ] {
            assert_eq!(find_possible_keys(text).next(), None, "{text}");
        }
    }
}
