//! A skill's name as a setting writes it, and the ways in which hosts compare the two.

use wildmatch::WildMatch;

/// Matching takes the pattern's length times the name's, and a cloned repository can supply both.
/// A pattern that is longer than this is therefore compared as a plain name.
const MAX_WILDCARD_PATTERN_LENGTH: usize = 1024;

/// A name in a setting, and how its host reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct NamePattern {
    pub written: String,
    matching: Matching,
}

#[derive(Clone, Debug, PartialEq)]
enum Matching {
    Exact,
    AnyCase,
    Prefix,
    Wildcard(WildMatch),
}

impl NamePattern {
    pub fn exact(name: &str) -> Self {
        Self::new(name, Matching::Exact)
    }

    pub fn in_any_case(name: &str) -> Self {
        Self::new(name, Matching::AnyCase)
    }

    pub fn prefix(start: &str) -> Self {
        Self::new(start, Matching::Prefix)
    }

    /// `*` stands for any text and `?` for one character. Case matters.
    pub fn wildcard(pattern: &str) -> Self {
        if pattern.len() > MAX_WILDCARD_PATTERN_LENGTH {
            return Self::exact(pattern);
        }
        Self::new(pattern, Matching::Wildcard(WildMatch::new(pattern)))
    }

    fn new(written: &str, matching: Matching) -> Self {
        let written = written.to_owned();
        Self { written, matching }
    }

    pub fn matches(&self, name: &str) -> bool {
        match &self.matching {
            Matching::Exact => self.written == name,
            Matching::AnyCase => are_alike_but_for_case(&self.written, name),
            Matching::Prefix => name.starts_with(&self.written),
            Matching::Wildcard(pattern) => pattern.matches(name),
        }
    }

    /// Whether a person would expect it to match: in any case, and with wildcards.
    pub fn seems_to_match(&self, name: &str) -> bool {
        let written = self.written.trim().trim_start_matches('/');
        if written.contains(['*', '?']) && written.len() <= MAX_WILDCARD_PATTERN_LENGTH {
            return WildMatch::new_case_insensitive(written).matches(name);
        }
        are_alike_but_for_case(written, name)
    }
}

fn are_alike_but_for_case(one: &str, other: &str) -> bool {
    let other = other.chars().flat_map(char::to_lowercase);
    one.chars().flat_map(char::to_lowercase).eq(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wildcard_minds_case_where_a_person_might_not() {
        let pattern = NamePattern::wildcard("K?t*");
        assert!(pattern.matches("Kettle"));
        assert!(!pattern.matches("kettle"));
        assert!(pattern.seems_to_match("kettle"));
        assert!(!pattern.seems_to_match("teapot"));
    }

    #[test]
    fn a_star_in_an_exact_name_is_an_ordinary_character() {
        assert!(!NamePattern::exact("ket*").matches("kettle"));
        assert!(NamePattern::exact("ket*").matches("ket*"));
    }
}
