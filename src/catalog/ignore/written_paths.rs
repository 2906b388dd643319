//! Collects the paths that are written in a skill's texts.
//!
//! It errs on the side of finding too many, since a needless one costs only the reading of a file.
//! A path is known by its last parts, because it may start from a variable or from another folder.

use std::cell::Cell;

use memchr::{memchr2_iter, memmem};
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashSet;

use crate::text::{self, MIB, Pattern};

/// How many bytes of one skill's text are taken in.
const MAX_TEXT_BYTES: u64 = 32 * MIB;
/// How many bytes are passed over in all the searches for single words.
const MAX_SEARCHED_BYTES: u64 = 4096 * MIB;

/// Captures a word that may be a folder, because it is set apart as code or is what a command or a
/// link leads to.
static BARE_FOLDER: Pattern =
    Pattern::new(r#"`([^`\s]+)`|(?:cd "?|import |-[cm] |\]\(<?)([^\s`"<>);&|]+)"#);

/// Captures the code in Markdown: a fenced block, a span, or a module that Python is told to load.
static CODE: Pattern = Pattern::new(
    r"(?s)```(.*?)```|~~~(.*?)~~~|`([^`\n]+)`|(?:import|-m) ([\w.]+)|from ([\w.]+) import",
);

/// Other ways to write a path, and what they stand for. `**` is emphasis more often than a wildcard.
const SPELLINGS: [(&str, &str); 4] = [("\\ ", " "), ("\\_", "_"), ("\\", "/"), ("**", " ")];

/// The kinds of text, in the order of how much of what they name is meant for the agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    SkillFile,
    Markdown,
    /// A script or a manifest, which names the folders that it writes to as readily as those that
    /// it reads.
    Script,
}

/// The names and parts of paths in some texts. Every name that is asked about must be [`folded`].
#[derive(Debug, Default)]
pub struct WrittenPaths {
    /// Every part of every path. A word with a dot in it counts as a path.
    words: FxHashSet<String>,
    /// Each two parts that follow each other, as `folder/name`.
    steps: FxHashSet<String>,
    /// The parts that something follows.
    passed_folders: FxHashSet<String>,
    /// The last parts of what is written as a path to a folder, or could be one.
    named_folders: FxHashSet<String>,
    /// The folders that a wildcard or a variable follows.
    globbed_folders: FxHashSet<String>,
    /// Those of them in Markdown. In a script, `.venv/*` is most often left out or deleted.
    folders_globbed_in_markdown: FxHashSet<String>,
    /// Every word of code, since each language has its own way to name a folder or a module.
    code_words: FxHashSet<String>,
    /// The extensions that follow a wildcard.
    globbed_extensions: FxHashSet<String>,
    /// The words of a SKILL.md that have an extension and no folder.
    pub bare_file_names: FxHashSet<String>,
    /// The texts themselves, for the names that are not found as parts of paths.
    texts: Vec<String>,
    text_bytes: u64,
    searched_bytes: Cell<u64>,
}

impl WrittenPaths {
    pub fn add_text(&mut self, written: &str, kind: TextKind) {
        let mut text = if written.contains('%') {
            folded(&percent_decode_str(written).decode_utf8_lossy())
        } else {
            folded(written)
        };
        for (spelling, plain) in SPELLINGS {
            if text.contains(spelling) {
                text = text.replace(spelling, plain);
            }
        }
        // Most words are prose, so only those with a slash or a dot are looked at.
        let mut end = 0;
        for mark in memchr2_iter(b'/', b'.', text.as_bytes()) {
            if mark >= end {
                let before = text[..mark].trim_end_matches(is_path_character);
                let after = text[mark..].trim_start_matches(is_path_character);
                end = text.len() - after.len();
                self.add_path(before, &text[before.len()..end], after, kind);
            }
        }
        if kind == TextKind::Script {
            self.add_code(&text);
        } else {
            for word in BARE_FOLDER.groups(&text) {
                insert(&mut self.named_folders, &text[word]);
            }
            for code in CODE.groups(&text) {
                self.add_code(&text[code]);
            }
        }
        self.text_bytes += text.len() as u64;
        self.texts.push(text);
    }

    /// Whether there is too much to search, so that any path may be written.
    pub fn is_over_limit(&self) -> bool {
        self.text_bytes > MAX_TEXT_BYTES || self.searched_bytes.get() > MAX_SEARCHED_BYTES
    }

    fn add_code(&mut self, code: &str) {
        let words = code.split(|c| c == '/' || !is_path_character(c));
        for word in words.filter(|word| is_name(word)) {
            insert(&mut self.code_words, word);
            // A dot also parts a package from its module.
            if word.contains('.') {
                for part in word.split('.').filter(|part| is_name(part)) {
                    insert(&mut self.code_words, part);
                }
            }
        }
    }

    fn add_path(&mut self, before: &str, path: &str, after: &str, kind: TextKind) {
        let path = path.trim_end_matches('.');
        if !path.contains(['/', '.']) {
            return;
        }
        let parts: Vec<&str> = path.split('/').filter(|part| is_name(part)).collect();
        let Some((&last, folders)) = parts.split_last() else {
            return;
        };
        // Many scripts load the user's own keys from such a file, which is no part of the skill.
        if last.starts_with(".env") && kind != TextKind::SkillFile {
            return;
        }
        for part in &parts {
            insert(&mut self.words, part);
        }
        // `_name_` is emphasis.
        insert(&mut self.words, last.trim_matches('_'));
        for (folder, name) in folders.iter().zip(&parts[1..]) {
            insert(&mut self.passed_folders, folder.trim_start_matches('_'));
            insert(&mut self.passed_folders, folder);
            self.steps.insert(format!("{folder}/{name}"));
        }

        let ends_in_folder = path.ends_with('/');
        if ends_in_folder {
            insert(&mut self.passed_folders, last);
        }
        if after.starts_with(['*', '{', '$']) {
            let folder = if ends_in_folder {
                Some(&last)
            } else {
                folders.last()
            };
            if let Some(folder) = folder {
                insert(&mut self.globbed_folders, folder);
                if kind != TextKind::Script {
                    insert(&mut self.folders_globbed_in_markdown, folder);
                }
            }
        }
        if before.ends_with(['*', '}'])
            && let Some((_, extension)) = last.rsplit_once('.')
        {
            insert(&mut self.globbed_extensions, extension);
        }
        if path.contains('/') && kind != TextKind::Script {
            insert(&mut self.named_folders, last);
        }
        if kind == TextKind::SkillFile && folders.is_empty() && last.contains('.') {
            insert(&mut self.bare_file_names, last);
        }
    }

    /// Whether `name` stands anywhere, alone or in a path.
    pub fn has_name(&self, name: &str) -> bool {
        self.words.contains(name)
            || self.has_unusual(name)
            || (!name.contains('.') && self.has_word(name))
    }

    /// Whether `name` stands directly after `folder` in a path.
    pub fn has_step(&self, folder: &str, name: &str) -> bool {
        let step = format!("{folder}/{name}");
        self.steps.contains(&step) || self.has_unusual(&step)
    }

    /// Whether a path leads through a folder called `name`.
    pub fn passes_through(&self, name: &str) -> bool {
        self.passed_folders.contains(name) || self.has_unusual(name)
    }

    /// Whether a folder called `name` is named as a whole.
    pub fn names_folder(&self, name: &str) -> bool {
        self.named_folders.contains(name) || self.has_unusual(name)
    }

    /// Whether a wildcard or a variable stands for the names in a folder called `name`.
    pub fn globs_folder(&self, name: &str) -> bool {
        self.globbed_folders.contains(name)
    }

    /// Like [`Self::globs_folder`], but leaves scripts out.
    pub fn markdown_globs_folder(&self, name: &str) -> bool {
        self.folders_globbed_in_markdown.contains(name)
    }

    /// Whether `name` is a word in a script, in a manifest or in the code of a document.
    pub fn code_names(&self, name: &str) -> bool {
        self.code_words.contains(name)
    }

    /// Whether a pattern such as `*.sh` stands for the files with this extension.
    pub fn globs_extension(&self, extension: &str) -> bool {
        self.globbed_extensions.contains(extension)
    }

    /// A name that would have been split into several paths is sought in the texts.
    fn has_unusual(&self, name: &str) -> bool {
        let is_unusual = !name.chars().all(is_path_character) || name.ends_with('.');
        is_unusual && self.has_word(name)
    }

    /// Whether `word` stands in a text, and not within a longer word.
    fn has_word(&self, word: &str) -> bool {
        self.searched_bytes.update(|bytes| bytes + self.text_bytes);
        if self.is_over_limit() {
            return true;
        }
        self.texts.iter().any(|text| {
            memmem::find_iter(text.as_bytes(), word).any(|start| {
                !text[..start].ends_with(char::is_alphanumeric)
                    && !text[start + word.len()..].starts_with(char::is_alphanumeric)
            })
        })
    }
}

/// A name in the form in which it is compared, since some disks ignore case and the form of accents.
pub fn folded(name: &str) -> String {
    text::composed(name).to_lowercase()
}

fn is_path_character(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '/' | '.' | '_' | '-')
}

fn is_name(part: &str) -> bool {
    !matches!(part, "" | "." | "..")
}

/// Most words come many times, and are copied only the first.
fn insert(set: &mut FxHashSet<String>, word: &str) {
    if !set.contains(word) {
        set.insert(word.to_owned());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paths_in(text: &str, kind: TextKind) -> WrittenPaths {
        let mut paths = WrittenPaths::default();
        paths.add_text(text, kind);
        paths
    }

    #[test]
    fn a_path_is_found_however_it_is_written() {
        for text in [
            "Run out/run.sh.",
            "[it](./out/run.sh#top)",
            "**OUT/Run.sh**",
            r"`.\out\run.sh`",
            "sh \"${CLAUDE_SKILL_DIR}/out//./run.sh\"",
            "[it](out%2Frun.sh)",
        ] {
            let paths = paths_in(text, TextKind::SkillFile);
            assert!(paths.passes_through("out"), "{text}");
            assert!(paths.has_step("out", "run.sh"), "{text}");
            assert!(!paths.names_folder("out"), "{text}");
            assert!(!paths.globs_folder("out"), "{text}");
        }
    }

    #[test]
    fn a_word_of_prose_is_no_folder() {
        let prose = paths_in(
            "Then build it, and leave out the rest.",
            TextKind::SkillFile,
        );
        assert!(!prose.names_folder("build") && !prose.passes_through("out"));
        for text in [
            "See build/.",
            "in `build`",
            "cd build && make",
            "[a](build)",
        ] {
            assert!(paths_in(text, TextKind::SkillFile).names_folder("build"));
        }
    }

    #[test]
    fn a_script_names_a_folder_only_with_a_wildcard() {
        let script = paths_in("mkdir out/; . hooks/pre-*", TextKind::Script);
        assert!(!script.names_folder("out") && !script.globs_folder("out"));
        assert!(script.globs_folder("hooks"));
    }
}
