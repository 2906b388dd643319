//! Masks what an MCP server's command line, URL or settings may give away. When in doubt, it masks.

use std::ops::Range;

use crate::text::{self, Pattern, WordList, words};

/// What stands in place of a secret.
pub const MASK: &str = "****";

/// A word with one dash that is longer than this is taken as a short flag with its value attached.
const MAX_SHORT_FLAG_LENGTH: usize = 4;
/// A segment of a URL's path that is at least this long is taken as a token.
const MIN_URL_TOKEN_LENGTH: usize = 16;
/// A run of characters that is at least this long looks random.
const MIN_RANDOM_LENGTH: usize = 24;
/// So does a run of this length that has [`MIN_RANDOM_DIGITS`] digits.
const MIN_RANDOM_LENGTH_WITH_DIGITS: usize = 12;
const MIN_RANDOM_DIGITS: usize = 2;

static HARMLESS_FLAGS: WordList = WordList::whole(words!("hosts/harmless-flags"));
static SECRET_NAMES: WordList = WordList::anywhere(words!("hosts/secret-names"));

/// Masks a value whole, unless it only refers to a variable, as `${NAME}` and `$NAME` do.
pub fn mask_value(value: &str) -> &str {
    static VARIABLE: Pattern = Pattern::new(concat!(
        r"^(?:Bearer )?\$(?:",
        // $NAME
        r"\w+",
        // ${NAME}, perhaps with one of the prefixes that hosts put before the name
        r"|\{(?:env:|input:|user_config\.)?[\w-]*[A-Za-z_]\w*\}",
        r")$",
    ));
    // Without braces, `$ecret` is more likely a password than a variable.
    let is_written_as_variable = value.contains('{') || value == value.to_uppercase();
    if is_written_as_variable && VARIABLE.is_match(value) {
        value
    } else {
        MASK
    }
}

/// Joins a command and its arguments into one line, with all that may be secret masked.
pub fn mask_command<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let mut masked = Vec::new();
    let mut previous = None;
    for word in words {
        masked.push(mask_argument(word, previous));
        previous = Some(word);
    }
    masked.join(" ")
}

/// Masks a URL's user, query and fragment, and each segment of its path that may be a token.
pub fn mask_url(url: &str) -> String {
    let url = mask_variable_defaults(url);
    let (scheme, rest) = match url.find("://") {
        Some(at) => url.split_at(at + "://".len()),
        None => ("", url.as_str()),
    };
    // An `@` after a `?` may end a password or lie in the query, so neither side can be shown.
    let (_, query_and_fragment) = split_before(rest, &['?', '#']);
    if query_and_fragment.contains('@') {
        return format!("{scheme}{MASK}");
    }

    let mut masked = scheme.to_owned();
    let rest = match rest.rsplit_once('@') {
        Some((user, rest)) if user.contains(':') || !user.contains('/') => {
            masked += &format!("{MASK}@");
            rest
        }
        _ => rest,
    };
    let (location, parameters) = split_before(rest, &['?', '#', ';']);
    let (host, path) = split_before(location, &['/']);
    masked += host;
    masked += &mask_segments(path, may_be_url_token);
    if let Some(separator) = parameters.chars().next() {
        masked += &format!("{separator}{MASK}");
    }
    masked
}

/// Masks the user and the query of an address, but keeps its path, which for a repository says
/// which one it is.
pub fn mask_credentials(address: &str) -> String {
    static USER_OR_QUERY: Pattern = Pattern::new(r"://([^/]+)@|\?(.+)");
    mask_ranges(address, USER_OR_QUERY.groups(address))
}

/// Masks one word of a command line, given the word before it.
fn mask_argument(word: &str, previous: Option<&str>) -> String {
    let is_first = previous.is_none();
    let previous = previous.unwrap_or_default();
    if announces_secret(previous) {
        return mask_value(word).to_owned();
    }
    if word.contains(char::is_whitespace) && (is_first || previous == "-c") {
        return mask_shell_line(word);
    }
    if is_unknown_flag(previous) && may_be_secret_value_of(previous, word) {
        return mask_value(word).to_owned();
    }
    if is_short_flag_with_value(word) {
        return format!("{}{MASK}", text::first_chars(word, 2));
    }
    mask_word(word)
}

/// Whether the word after this one is surely a secret, as after `--token` or `Authorization:`.
fn announces_secret(word: &str) -> bool {
    let is_secret_flag = is_unknown_flag(word) && SECRET_NAMES.is_match(word);
    let is_label = word.ends_with(':') || word.eq_ignore_ascii_case("bearer");
    is_secret_flag || is_label
}

/// Whether `word` is a flag that may take the next word as a secret value.
fn is_unknown_flag(word: &str) -> bool {
    word.starts_with('-') && !word.contains('=') && !HARMLESS_FLAGS.contains(word)
}

/// Whether `word` must be masked whole because it follows the unknown `flag`.
fn may_be_secret_value_of(flag: &str, word: &str) -> bool {
    let is_flag = word.starts_with('-');
    let is_location = word.contains("://") || word.starts_with(['/', '~', '.']);
    let sets_variable = matches!(flag, "-e" | "--env") && word.contains('=');
    !is_flag && !is_location && !sets_variable
}

/// Whether `word` has the form `-pVALUE`.
fn is_short_flag_with_value(word: &str) -> bool {
    let has_one_dash = word.starts_with('-') && !word.starts_with("--");
    has_one_dash && word.len() > MAX_SHORT_FLAG_LENGTH && !word.contains('=')
}

/// Masks a whole command line that was given as one word. Its quoted arguments are masked whole.
fn mask_shell_line(line: &str) -> String {
    let Ok(mut words) = shell_words::split(line) else {
        return MASK.to_owned();
    };
    for word in &mut words {
        if word.contains(char::is_whitespace) {
            *word = MASK.to_owned();
        }
    }
    mask_command(words.iter().map(String::as_str))
}

/// Masks a word by its own form, whatever stands before it.
fn mask_word(word: &str) -> String {
    if word.contains(char::is_whitespace) || word.starts_with(['{', '"', '\'']) {
        return MASK.to_owned();
    }
    if let Some((name, value)) = word.split_once('=')
        && !name.contains("://")
    {
        return mask_assignment(name, value);
    }
    if word.contains("://") {
        return mask_url(word);
    }
    if let Some((name, value)) = word.split_once(':')
        && is_secret_header(name)
    {
        return format!("{name}:{}", mask_value(value));
    }
    if may_hold_login(word) {
        return mask_url(word);
    }
    mask_segments(&mask_variable_defaults(word), looks_random)
}

/// Masks the two sides of `name=value`.
fn mask_assignment(name: &str, value: &str) -> String {
    // Base64 ends in `=` too, and then the secret is what stands before it.
    let is_padding = value.trim_matches('=').is_empty();
    let masked_name = if is_padding || name.contains(':') || looks_random(name) {
        MASK
    } else {
        name
    };

    let is_ordinary_url = value.contains("://") && !SECRET_NAMES.is_match(name);
    if HARMLESS_FLAGS.contains(name) || is_ordinary_url {
        format!("{masked_name}={}", mask_word(value))
    } else {
        format!("{masked_name}={}", mask_value(value))
    }
}

fn is_secret_header(name: &str) -> bool {
    SECRET_NAMES.is_match(name) && !name.contains(['/', '{'])
}

/// Whether `word` may be `user:password@host`, and is not a scoped package or an image's digest.
fn may_hold_login(word: &str) -> bool {
    let is_package_or_image = word.starts_with('@') || word.contains("@sha");
    word.contains(':') && word.contains('@') && !is_package_or_image
}

fn may_be_url_token(segment: &str) -> bool {
    if segment.starts_with('$') {
        return false;
    }
    segment.len() >= MIN_URL_TOKEN_LENGTH || segment.contains('=') || looks_random(segment)
}

/// Whether `word` looks like a key or a password rather than a name.
fn looks_random(word: &str) -> bool {
    static LABELLED_AS_SECRET: Pattern = Pattern::new(concat!(
        // A label inside the word, as in `my_token_abc`
        r"(?i)^[^-$].*(?:secret|passw|token)[-_]",
        // A label at its start, as in `sk-abc`
        r"|^(?:secret|sk|pk|pat|key|tok)[-_]",
    ));
    let is_in_capitals = word.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    if word.starts_with('$') || is_in_capitals {
        return false;
    }
    let holds_vendor_key = text::mask(word) != word;
    let has_random_run = word.split(['-', '_', '.', '@', ':']).any(is_random_run);
    holds_vendor_key || has_random_run || LABELLED_AS_SECRET.is_match(word)
}

fn is_random_run(run: &str) -> bool {
    let digits = run.bytes().filter(u8::is_ascii_digit).count();
    if digits >= MIN_RANDOM_DIGITS {
        run.len() >= MIN_RANDOM_LENGTH_WITH_DIGITS
    } else {
        run.len() >= MIN_RANDOM_LENGTH
    }
}

/// Masks the default in each `${NAME:-default}`.
fn mask_variable_defaults(text: &str) -> String {
    static DEFAULT: Pattern = Pattern::new(r"\$\{\w+:-([^}]+)\}");
    mask_ranges(text, DEFAULT.groups(text))
}

fn mask_segments(path: &str, is_secret: fn(&str) -> bool) -> String {
    let segments: Vec<&str> = path
        .split('/')
        .map(|segment| if is_secret(segment) { MASK } else { segment })
        .collect();
    segments.join("/")
}

/// Masks each of `ranges`, which come in order and do not overlap.
fn mask_ranges(text: &str, ranges: impl Iterator<Item = Range<usize>>) -> String {
    let mut masked = String::new();
    let mut copied_to = 0;
    for range in ranges {
        masked += &text[copied_to..range.start];
        masked += MASK;
        copied_to = range.end;
    }
    masked + &text[copied_to..]
}

/// Splits `text` before the first of `marks`. If there is none, the second part is empty.
fn split_before<'a>(text: &'a str, marks: &[char]) -> (&'a str, &'a str) {
    text.split_at(text.find(marks).unwrap_or(text.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Command lines in each of which `hunter` is the secret.
    const LEAKY_COMMANDS: &[&[&str]] = &[
        &["srv", "--token", "hunter"],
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
        &["srv", "ann:hunter@db/x"],
        &["srv", "--url=https://x.test/?a=hunter"],
        &["sh", "-c", "X=hunter srv --token hunter"],
        &["srv --token hunter"],
        &["srv", r#"{"a":"hunter"}"#],
        &["srv", "${TOKEN:-hunter}"],
        &["srv", "hunter0123456789"],
        &["srv", "https://x.test/hunter-and-its-long-tail/mcp#hunter"],
    ];

    #[test]
    fn no_form_of_argument_leaks() {
        for words in LEAKY_COMMANDS {
            let masked = mask_command(words.iter().copied());
            assert!(!masked.contains("hunter"), "{masked}");
            assert!(masked.contains(MASK), "{masked}");
        }
    }

    #[test]
    fn a_command_keeps_what_identifies_the_server() {
        let line = "npx -y @acme/server-files@1.2.0 /srv/data --token ${TOKEN}";
        assert_eq!(mask_command(line.split(' ')), line);
    }

    #[test]
    fn a_url_keeps_its_host_and_path() {
        assert_eq!(
            mask_url("https://ann:x@mcp.example.com/v1/sse?key=1"),
            "https://****@mcp.example.com/v1/sse?****"
        );
    }

    #[test]
    fn a_repository_keeps_its_whole_path() {
        assert_eq!(
            mask_credentials("https://ann:x@git.test/a-very-long-owner-name/skills?key=1"),
            "https://****@git.test/a-very-long-owner-name/skills?****"
        );
    }
}
