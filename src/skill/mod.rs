//! Bytes to one parsed skill. It is parsed once, and every rule reads that parse.

mod bundle;
mod frontmatter;
mod keys;
mod shims;
pub mod spec;
mod summary;
pub mod yaml;

pub use bundle::{Bundle, BundleFile, BundleLimit, FileContent, Omission, is_skipped_folder};
pub use frontmatter::{Frontmatter, FrontmatterFlaw};
pub use keys::{KeyOrigin, KnownKey, known_key, known_keys};
#[allow(deprecated)]
pub use shims::{Content, Flaw, Format, Habits, Key, key_named, keys, skipped_folder}; // SHIM
pub use summary::{BodyFormat, ConventionSigns, Defect, Summary};

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::markdown::{Document, Outline};
use crate::text::{self, Decoded, Encoding, MIB, Pattern, ReadError, Source};

pub const SKILL_FILE: &str = "SKILL.md";
pub const TEXT_LIMIT: u64 = 2 * MIB;

pub fn is_skill_file(name: &std::ffi::OsStr) -> bool {
    name.eq_ignore_ascii_case(SKILL_FILE)
}

/// The last part of a path as text, with composed accents.
pub fn file_name(path: &Path) -> String {
    text::composed(&path.file_name().unwrap_or_default().to_string_lossy()).into_owned()
}

/// How a text file was stored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Storage {
    pub encoding: Encoding,
    pub has_bom: bool,
    pub invalid_at: Option<usize>,
}

impl Storage {
    pub fn of(decoded: &Decoded) -> Self {
        Self {
            encoding: decoded.encoding,
            has_bom: decoded.has_bom,
            invalid_at: decoded.invalid_at,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Skill {
    /// The folder of the real SKILL.md.
    pub folder: PathBuf,
    pub main: Arc<Document>,
    pub frontmatter: Arc<Frontmatter>,
    pub storage: Storage,
    pub bundle: Bundle,
}

impl Skill {
    /// Reads a SKILL.md, or a command's or agent's file, which has no bundle.
    pub fn load(file: &Path) -> Result<Self, ReadError> {
        Ok(Self::with_text(
            file,
            text::decode(&text::read_file(file, TEXT_LIMIT)?),
        ))
    }

    /// A skill whose main file holds `decoded`, whatever is on the disk.
    pub fn with_text(file: &Path, decoded: Decoded) -> Self {
        let folder = file.parent().unwrap_or(file).to_owned();
        let name = file.file_name().unwrap_or_default();
        let bundle = if is_skill_file(name) {
            Bundle::load(&folder, name)
        } else {
            Bundle::default()
        };
        let (main, frontmatter) = (Arc::default(), Arc::default());
        let mut skill = Self {
            folder,
            main,
            frontmatter,
            storage: Storage::default(),
            bundle,
        };
        skill.set_main(&name.to_string_lossy(), decoded);
        skill
    }

    /// The same skill with unsaved text in place of one file.
    pub fn edited(&self, name: &str, decoded: Decoded) -> Self {
        let mut skill = self.clone();
        if name == self.main.name() {
            skill.set_main(name, decoded);
        } else {
            skill.bundle.replace(name, decoded.text);
        }
        skill
    }

    fn set_main(&mut self, name: &str, decoded: Decoded) {
        self.storage = Storage::of(&decoded);
        self.frontmatter = Arc::new(Frontmatter::parse(&decoded.text));
        let source = Source::new(name, decoded.text);
        let outline = Outline::new(&source, self.frontmatter.body_start);
        self.main = Arc::new(Document { source, outline });
    }

    pub fn body(&self) -> &str {
        &self.main.text()[self.frontmatter.body_start..]
    }

    /// The indices of the body's lines.
    pub fn body_lines(&self) -> Range<usize> {
        let end = self.main.source.line_count();
        (if self.body().is_empty() {
            end
        } else {
            self.main.source.line_at(self.frontmatter.body_start)
        })..end
    }

    /// The main file, then every bundled text file.
    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        std::iter::once(&*self.main)
            .chain(self.bundle.files.iter().filter_map(BundleFile::document))
    }

    pub fn markdown(&self) -> impl Iterator<Item = &Document> {
        std::iter::once(&*self.main).chain(
            self.documents()
                .skip(1)
                .filter(|document| document.is_markdown()),
        )
    }

    pub fn document(&self, name: &str) -> Option<&Document> {
        if name == self.main.name() {
            Some(&self.main)
        } else {
            self.bundle.get(name)?.document()
        }
    }

    /// The shell commands that Claude Code runs when the skill is invoked, before the model sees it.
    pub fn load_time_commands(&self) -> Vec<Range<usize>> {
        static INLINE: Pattern = Pattern::new(r"(?m)(?:^|\s)!`([^`\n]+)`");
        let (main, start) = (&self.main, self.frontmatter.body_start);
        let mut commands = Vec::new();
        if self.body().contains("!`") {
            // A code span that merely ends in `!` is closed by the backtick that would open the command.
            let inline = INLINE
                .groups(self.body())
                .map(|found| start + found.start..start + found.end);
            commands.extend(inline.filter(|command| !main.outline.in_code(command.start - 2)));
        }
        let blocks = main
            .outline
            .fences
            .iter()
            .filter(|fence| fence.info == "!" && !fence.lines.is_empty());
        commands.extend(blocks.map(|fence| {
            main.source.line_range(fence.lines.start).start
                ..main.source.line_range(fence.lines.end - 1).end
        }));
        commands.sort_by_key(|command| command.start);
        commands
    }
}

/// The nearest folder at or above `path` that has a SKILL.md.
pub fn folder_holding(path: &Path) -> Option<&Path> {
    path.ancestors()
        .take(14)
        .find(|folder| bundle::holds_skill(folder))
}
