//! Masks what an MCP server's command line or URL may give away. When in doubt, it masks.

use crate::text::{self, Pattern};

pub const MASK: &str = "****";

/// Flags that take no value, or one that is never secret.
const HARMLESS_FLAGS: &[&str] = &[
    "-y",
    "--yes",
    "-m",
    "-i",
    "-it",
    "--rm",
    "--init",
    "-q",
    "--quiet",
    "--silent",
    "--from",
    "--with",
    "--package",
    "--python",
    "--directory",
    "--transport",
    "--host",
    "--port",
    "--name",
    "--network",
    "--mode",
    "--stdio",
    "--headless",
    "--browser",
    "--",
];

static SECRET_WORD: Pattern =
    Pattern::new(r"(?i)secret|token|pass|pwd|key|auth|credential|bearer|cookie");

/// Anything but a bare `${NAME}`, which holds only a name.
pub fn mask_value(value: &str) -> &str {
    static VARIABLE: Pattern = Pattern::new(
        r"^(?:Bearer )?\$(?:\w+|\{(?:env:|input:|user_config\.)?[\w-]*[A-Za-z_]\w*\})$",
    );
    if VARIABLE.is_match(value) && (value.contains('{') || value == value.to_uppercase()) {
        value
    } else {
        MASK
    }
}

pub fn mask_command<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let mut masked: Vec<String> = Vec::new();
    let mut previous = "";
    for word in words {
        let follows_flag = previous.starts_with('-')
            && !previous.contains('=')
            && !HARMLESS_FLAGS.contains(&previous);
        let follows_label = previous.ends_with(':') || previous.eq_ignore_ascii_case("bearer");
        let is_location = word.contains("://") || word.starts_with(['/', '~', '.']);
        let is_assignment = matches!(previous, "-e" | "--env") && word.contains('=');
        masked.push(
            if follows_flag && SECRET_WORD.is_match(previous) || follows_label {
                mask_value(word).to_owned()
            } else if word.contains(char::is_whitespace) && (masked.is_empty() || previous == "-c")
            {
                shell_words::split(word).map_or(MASK.to_owned(), |words| {
                    mask_command(
                        words
                            .iter()
                            .map(|word| {
                                if word.contains(char::is_whitespace) {
                                    MASK
                                } else {
                                    word
                                }
                            })
                            .collect::<Vec<_>>(),
                    )
                })
            } else if follows_flag && !word.starts_with('-') && !is_location && !is_assignment {
                mask_value(word).to_owned()
            } else if word.len() > 4
                && word.starts_with('-')
                && !word.starts_with("--")
                && !word.contains('=')
            {
                // A short flag with its value attached.
                format!("{}{MASK}", text::first_chars(word, 2))
            } else {
                mask_word(word)
            },
        );
        previous = word;
    }
    masked.join(" ")
}

fn mask_word(word: &str) -> String {
    match word.split_once('=') {
        _ if word.contains(char::is_whitespace) || word.starts_with(['{', '"', '\'']) => {
            MASK.to_owned()
        }
        Some((name, value)) if !name.contains("://") => {
            let is_plain = HARMLESS_FLAGS.contains(&name)
                || value.contains("://") && !SECRET_WORD.is_match(name);
            // Base64 ends in `=` too.
            let is_name =
                !value.trim_matches('=').is_empty() && !name.contains(':') && !looks_random(name);
            let name = if is_name { name } else { MASK };
            format!(
                "{name}={}",
                if is_plain {
                    mask_word(value)
                } else {
                    mask_value(value).to_owned()
                }
            )
        }
        _ if word.contains("://") => mask_url(word),
        _ => match word
            .split_once(':')
            .filter(|(name, _)| SECRET_WORD.is_match(name) && !name.contains(['/', '{']))
        {
            Some((name, value)) => format!("{name}:{}", mask_value(value)),
            None if word.contains(':')
                && word.contains('@')
                && !word.starts_with('@')
                && !word.contains("@sha") =>
            {
                mask_url(word)
            }
            None => mask_segments(&mask_defaults(word), looks_random),
        },
    }
}

pub fn mask_url(url: &str) -> String {
    let url = mask_defaults(url);
    let (scheme, rest) = url
        .find("://")
        .map_or(("", &*url), |at| url.split_at(at + 3));
    // An `@` after a `?` may end a password or lie in the query, so neither side can be shown.
    if rest
        .find(['?', '#'])
        .is_some_and(|mark| rest[mark..].contains('@'))
    {
        return format!("{scheme}{MASK}");
    }
    let (user, rest) = rest
        .rsplit_once('@')
        .filter(|(user, _)| user.contains(':') || !user.contains('/'))
        .map_or(("", rest), |(_, rest)| ("****@", rest));
    let (location, query) = rest.split_at(rest.find(['?', '#', ';']).unwrap_or(rest.len()));
    let (host, path) = location.split_at(location.find('/').unwrap_or(location.len()));
    let is_token = |segment: &str| {
        !segment.starts_with('$')
            && (segment.len() >= 16 || segment.contains('=') || looks_random(segment))
    };
    let query = query
        .get(..1)
        .map_or(String::new(), |mark| format!("{mark}{MASK}"));
    format!(
        "{scheme}{user}{host}{}{query}",
        mask_segments(path, is_token)
    )
}

/// For the address of a repository, whose path says which one it is.
pub fn mask_credentials(source: &str) -> String {
    static CREDENTIALS: Pattern = Pattern::new(r"://([^/]+)@|\?(.+)");
    let mut masked = source.to_owned();
    for range in CREDENTIALS
        .groups(source)
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
    {
        masked.replace_range(range, MASK);
    }
    masked
}

fn mask_segments(path: &str, is_token: impl Fn(&str) -> bool) -> String {
    path.split('/')
        .map(|segment| if is_token(segment) { MASK } else { segment })
        .collect::<Vec<_>>()
        .join("/")
}

/// `${NAME:-default}`.
fn mask_defaults(text: &str) -> String {
    static DEFAULT: Pattern = Pattern::new(r"\$\{\w+:-([^}]+)\}");
    let mut masked = text.to_owned();
    for range in DEFAULT.groups(text).collect::<Vec<_>>().into_iter().rev() {
        masked.replace_range(range, MASK);
    }
    masked
}

fn looks_random(word: &str) -> bool {
    static SAYS_SO: Pattern =
        Pattern::new(r"(?i)^[^-$].*(?:secret|passw|token)[-_]|^(?:secret|sk|pk|pat|key|tok)[-_]");
    let digits = |part: &str| part.bytes().filter(u8::is_ascii_digit).count();
    let is_mixed = |part: &str| part.len() >= 12 && digits(part) >= 2 || part.len() >= 24;
    let is_name = word.starts_with('$')
        || word
            .bytes()
            .all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    !is_name
        && (word.split(['-', '_', '.', '@', ':']).any(is_mixed)
            || SAYS_SO.is_match(word)
            || text::mask(word) != word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_argument_form_leaks() {
        for words in [
            &["srv", "--token", "hunter"][..],
            &["srv", "--api-key=hunter"],
            &["srv", "-k", "hunter"],
            &["srv", "-k", "hunter=="],
            &["srv", "hunter=="],
            &["srv", "-phunter"],
            &["srv", "--password", "-hunter"],
            &["srv", "--pass", "@hunter"],
            &["sh", "-c", "srv --password 'open hunter'"],
            &["srv", "https://x.test:1/a?user=ann@x.test&token=hunter"],
            &["srv", "--password", "/hunter"],
            &["docker", "run", "-e", "ANY=hunter"],
            &["srv", "--header", "Authorization: Bearer hunter"],
            &["srv", "Authorization:hunter"],
            &["srv", "postgres://ann:hunter@db/x"],
            &["srv", "--url=https://x.test/?a=hunter"],
            &["sh", "-c", "X=hunter srv --token hunter"],
            &["srv --token hunter"],
            &["srv", r#"{"a":"hunter"}"#],
            &["srv", "${TOKEN:-hunter}"],
            &["srv", "hunter0123456789"],
            &[
                "srv",
                "https://x.test/s/hunter-and-its-long-tail/mcp#hunter",
            ],
        ] {
            let masked = mask_command(words.iter().copied());
            assert!(
                !masked.contains("hunter") && masked.contains(MASK),
                "{masked}"
            );
        }
    }

    #[test]
    fn what_identifies_a_server_stays() {
        let words = [
            "npx",
            "-y",
            "@acme/server-files@1.2.0",
            "/srv/data",
            "--token",
            "${TOKEN}",
        ];
        assert_eq!(mask_command(words), words.join(" "));
        assert_eq!(
            mask_url("https://ann:x@mcp.example.com/v1/sse?key=1"),
            "https://****@mcp.example.com/v1/sse?****"
        );
    }
}
