//! File names with a blank that the reader fills in, such as `stepN.md` or `<language>-rules.md`.

use wildmatch::WildMatch;

use crate::text::Pattern;

/// How many such names are read in one text. Each is tried on every file.
const MAX_PATTERNS: usize = 20;

/// A pattern with fewer letters than this before its extension would fit nearly any file.
const MIN_FIXED_LETTERS: usize = 4;

/// Matches a blank: a word in brackets, a star, or the capital N or X that stands for a number.
static BLANK: Pattern = Pattern::new(r"<[^<>]*>|\{[^{}]*\}|\[[^\[\]]*\]|\*+|[NX]+\b");

/// Whether the last part of `path` has a capital N or X in place of a number.
pub fn has_number_blank(path: &str) -> bool {
    static NUMBER_BLANK: Pattern = Pattern::new(r"[a-z_-][NX]+\.\w+$|[/_-][NX]+[_-][^/]*$");
    NUMBER_BLANK.is_match(path)
}

/// A pattern for each file name in `text` that has a blank.
pub fn patterns_in(text: &str) -> Vec<WildMatch> {
    let words = text
        .split_ascii_whitespace()
        .filter(|word| word.as_bytes().contains(&b'.'));
    let tokens = words.flat_map(|word| word.split(['`', '/', '"', '\'', '(', ')', ',']));
    let names = tokens.map(|token| {
        let name = token.trim_end_matches(['.', ':']);
        let name = name.strip_prefix("**").unwrap_or(name);
        name.strip_suffix("**").unwrap_or(name)
    });
    names.filter_map(as_pattern).take(MAX_PATTERNS).collect()
}

fn as_pattern(name: &str) -> Option<WildMatch> {
    let (stem, extension) = name.rsplit_once('.')?;
    if !stem.contains(['<', '{', '[', '*']) && !has_number_blank(name) {
        return None;
    }
    let mut pattern = String::new();
    let mut copied_to = 0;
    for blank in BLANK.find_all(stem) {
        pattern += &stem[copied_to..blank.start];
        pattern.push('*');
        copied_to = blank.end;
    }
    pattern += &stem[copied_to..];
    let fixed_letters = pattern.chars().filter(|c| c.is_alphabetic()).count();
    (fixed_letters >= MIN_FIXED_LETTERS).then(|| WildMatch::new(&format!("{pattern}.{extension}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blank_stands_for_any_text() {
        let patterns = patterns_in("Read `steps/stepN.md`, <language>-<stack>-rules.md and *.py.");
        let fits = |name: &str| patterns.iter().any(|pattern| pattern.matches(name));
        assert!(fits("step12.md") && fits("go-web-rules.md"));
        assert!(!fits("rules.md") && !fits("a.py"));
    }
}
