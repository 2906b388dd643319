//! The limits that the Agent Skills specification sets, and its rules for a name.

use unicode_normalization::char::is_combining_mark;

/// The longest `name` that is allowed.
pub const MAX_NAME_CHARS: usize = 64;
/// The longest `description` that is allowed.
pub const MAX_DESCRIPTION_CHARS: usize = 1024;
/// The longest `compatibility` that is allowed.
pub const MAX_COMPATIBILITY_CHARS: usize = 500;
/// The number of lines that a body is advised to stay within.
pub const ADVISED_BODY_LINES: usize = 500;
/// The number of tokens that a body is advised to stay within.
pub const ADVISED_BODY_TOKENS: usize = 5000;

/// The lines that a whole SKILL.md should stay within. This limit is not the specification's, but
/// the published library audit's.
pub const LIBRARY_AUDIT_LINES: usize = 200;

/// Why the specification rejects a name. Each message is written to follow the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameFault {
    #[error("is {chars} characters long; the limit is {MAX_NAME_CHARS}")]
    TooLong { chars: usize },
    #[error("holds {0:?}; only letters, digits and hyphens are allowed")]
    ForbiddenCharacter(char),
    #[error("is not in lower case")]
    NotLowerCase,
    #[error("has a hyphen at one end, or two in a row")]
    MisplacedHyphen,
}

/// Checks a name, which must already be normalised to NFKC, and returns its first fault.
pub fn check_name(name: &str) -> Result<(), NameFault> {
    let chars = name.chars().count();
    if chars > MAX_NAME_CHARS {
        return Err(NameFault::TooLong { chars });
    }
    if let Some(forbidden) = name.chars().find(|c| !is_allowed_in_name(*c)) {
        return Err(NameFault::ForbiddenCharacter(forbidden));
    }
    if name.to_lowercase() != name {
        return Err(NameFault::NotLowerCase);
    }
    if name.starts_with('-') || name.ends_with('-') || name.contains("--") {
        return Err(NameFault::MisplacedHyphen);
    }
    Ok(())
}

/// Rust counts some combining marks as letters, and the reference validator does not.
fn is_allowed_in_name(c: char) -> bool {
    c == '-' || (c.is_alphanumeric() && !is_combining_mark(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_of_any_script_digits_and_single_hyphens_are_allowed() {
        for name in ["pdf-2-text", "café", "日本語", &"é".repeat(MAX_NAME_CHARS)] {
            assert_eq!(check_name(name), Ok(()), "{name}");
        }
    }

    #[test]
    fn each_fault_is_told_apart() {
        for (name, fault) in [
            (&*"a".repeat(65), NameFault::TooLong { chars: 65 }),
            ("pdf_text", NameFault::ForbiddenCharacter('_')),
            ("कि", NameFault::ForbiddenCharacter('\u{93f}')),
            ("Pdf", NameFault::NotLowerCase),
            ("-pdf", NameFault::MisplacedHyphen),
            ("pdf-", NameFault::MisplacedHyphen),
            ("pdf--text", NameFault::MisplacedHyphen),
        ] {
            assert_eq!(check_name(name), Err(fault), "{name}");
        }
    }
}
