//! Decides, from the text around it, whether a word is meant as the name of a file or folder.

use std::ops::Range;

use crate::audit::paths::relative::{first_part, folder_of, last_part};
use crate::text;

/// Nearly every skill speaks of these folders, so naming one says nothing about its files.
const GENERIC_FOLDERS: [&str; 2] = ["references", "scripts"];

/// How many characters of a path are read after a folder's name.
const MAX_PATH_LENGTH: usize = 80;

/// One place in a text that holds a word which is also the name of a bundled file or folder.
pub struct NameOccurrence<'a> {
    before: &'a str,
    word: &'a str,
    after: &'a str,
    medium: Medium,
}

/// The kind of file that a word stands in.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    /// Here a file's name may just be an ordinary word.
    Markdown,
    /// A script or a data file.
    Code,
}

impl<'a> NameOccurrence<'a> {
    pub fn new(text: &'a str, word: Range<usize>, medium: Medium) -> Self {
        Self {
            before: &text[..word.start],
            after: &text[word.end..],
            word: &text[word],
            medium,
        }
    }

    /// Whether it is a word of its own, which is needed for it to name anything.
    pub fn stands_alone(&self) -> bool {
        let is_in_longer_word =
            self.before.ends_with(is_name_char) || self.after.starts_with(is_name_char);
        // As in "query- and index-related".
        let has_hanging_hyphen = self.word.ends_with('-') && self.after.starts_with([' ', '\n']);
        !is_in_longer_word && !has_hanging_hyphen
    }

    /// Whether the word comes right after the name of the folder that holds the file at `path`.
    pub fn follows_folder_of(&self, path: &str) -> bool {
        let folder = last_part(folder_of(path));
        self.before
            .strip_suffix('/')
            .is_some_and(|before| before.ends_with(folder))
    }

    /// Whether the word names any file that has it as its stem.
    pub fn names_by_stem(&self) -> bool {
        let is_imported = self.before.ends_with("import ") || self.before.ends_with("from ");
        is_imported || self.is_written_as_name()
    }

    /// Whether the word names a script that has it as its stem. Another extension does not matter
    /// here, since a module may be imported by the name that it compiles to.
    pub fn names_script_by_stem(&self) -> bool {
        self.is_set_off()
    }

    /// Whether the word, taken as a folder, stands for all the files in it.
    pub fn names_folder_contents(&self) -> bool {
        let is_generic = GENERIC_FOLDERS.contains(&self.word);
        let is_in_code = self.medium == Medium::Code;
        match self.path_below() {
            None => {
                let is_string_in_code = is_in_code && self.before.ends_with(['"', '\'']);
                self.is_written_as_name() && (!is_generic || is_string_in_code)
            }
            Some("") => !is_generic || is_in_code,
            Some("**") => !is_generic,
            Some(path) => is_wildcard(first_part(path)),
        }
    }

    /// The rest of the path, if a `/` follows the word.
    fn path_below(&self) -> Option<&'a str> {
        let rest = text::first_chars(self.after.strip_prefix('/')?, MAX_PATH_LENGTH);
        let end = rest.find(ends_path).unwrap_or(rest.len());
        Some(rest[..end].trim_end_matches(['.', ':', ';']))
    }

    /// Whether it looks like a whole name: set off from the sentence, and with no extension added.
    fn is_written_as_name(&self) -> bool {
        self.is_set_off() && !self.has_extension()
    }

    /// Whether something shows that it is not an ordinary word of a sentence.
    fn is_set_off(&self) -> bool {
        self.medium == Medium::Code
            || self.word.contains(['-', '_'])
            || self.before.ends_with(['`', '"', '\'', '/', '*', '.', '|'])
            || self.before.ends_with("| ")
    }

    fn has_extension(&self) -> bool {
        self.after
            .strip_prefix('.')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic()))
    }
}

fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

fn ends_path(c: char) -> bool {
    c.is_whitespace() || matches!(c, '`' | '"' | '\'' | ')' | '|' | ',')
}

/// Whether a part of a path is a glob or a placeholder. A final `**` only closes bold text.
fn is_wildcard(part: &str) -> bool {
    part.trim_end_matches("**")
        .contains(['*', '{', '<', '[', '$'])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn occurrence<'a>(text: &'a str, word: &str, medium: Medium) -> NameOccurrence<'a> {
        let start = text.find(word).unwrap();
        NameOccurrence::new(text, start..start + word.len(), medium)
    }

    fn in_markdown<'a>(text: &'a str, word: &str) -> NameOccurrence<'a> {
        occurrence(text, word, Medium::Markdown)
    }

    #[test]
    fn part_of_a_word_names_nothing() {
        assert!(in_markdown("Pick `query-` rules.", "query-").stands_alone());
        assert!(!in_markdown("query- and index-related", "query-").stands_alone());
        assert!(!in_markdown("Read my-guide.md.", "guide.md").stands_alone());
    }

    #[test]
    fn a_stem_must_be_set_off_or_imported() {
        assert!(in_markdown("Use `forms` here.", "forms").names_by_stem());
        assert!(in_markdown("import forms", "forms").names_by_stem());
        assert!(!in_markdown("Fill the forms in.", "forms").names_by_stem());
    }

    #[test]
    fn only_a_script_is_named_with_another_extension() {
        let compiled = occurrence("require('./forms.js')", "forms", Medium::Code);
        assert!(compiled.names_script_by_stem());
        assert!(!compiled.names_by_stem());
    }

    #[test]
    fn a_folder_stands_for_its_files_unless_one_is_picked() {
        for text in ["See themes/.", "See `themes`.", "See themes/<name>.md"] {
            assert!(
                in_markdown(text, "themes").names_folder_contents(),
                "{text}"
            );
        }
        for text in ["See themes/a.md", "**themes/a.md**", "Dark themes exist."] {
            assert!(
                !in_markdown(text, "themes").names_folder_contents(),
                "{text}"
            );
        }
    }

    #[test]
    fn a_generic_folder_needs_a_wildcard_or_code() {
        assert!(!in_markdown("See `scripts/`.", "scripts").names_folder_contents());
        assert!(in_markdown("See `scripts/*.py`.", "scripts").names_folder_contents());
        assert!(occurrence("ls('scripts')", "scripts", Medium::Code).names_folder_contents());
    }
}
