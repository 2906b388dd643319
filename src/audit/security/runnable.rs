//! Works out which of a skill's files can run, and which are there to be read.

use std::cell::OnceCell;
use std::path::Path;

use rustc_hash::FxHashSet;

use crate::markdown::Document;
use crate::skill::{BundleFile, FileContent, Signature, Skill};
use crate::text::{Pattern, WordList, words};

static SCRIPT_EXTENSIONS: WordList = WordList::whole(words!("skill/script-extensions"));
static CODE_EXTENSIONS: WordList = WordList::whole(words!("security/code-extensions"));
static COMPILED_EXTENSIONS: WordList = WordList::whole(words!("security/compiled-extensions"));
static DOCUMENT_EXTENSIONS: WordList = WordList::whole(words!("security/document-extensions"));

/// Matches a path, in quotation marks or bare. It is a macro so that `concat!` can take it.
macro_rules! path {
    () => {
        r#"(?:"([^"\n]+)"|'([^'\n]+)'|`?([^\s`|;&<>]+))"#
    };
}

/// Captures the path that a command hands to an interpreter.
static INTERPRETED_PATH: Pattern = Pattern::new(concat!(
    // `bash -e PATH`, `deno run PATH` and `sh < PATH`.
    r"(?m)(?:^|[^\w.-])(?:(?:ba|z|da|k|fi)?sh|python[\d.]*|node|deno|bun|tsx|ruby|perl|php|lua",
    r"|pwsh|powershell|osascript|Rscript|java|uv run)",
    r"(?:[ \t]+(?:run|-[\w=-]+))*(?:[ \t]*<[ \t]*|[ \t]+)",
    path!(),
    // `cat PATH | sh` and `gunzip -c PATH | sh`, where the interpreter has no script of its own.
    r"|\b(?:(?:z|gz|bz|xz)?cat|g(?:un)?zip|xz|bzip2|zstd|unzip|tar|tail|strings|base64)",
    r"(?:[ \t]+[-+][\w+-]+)*[ \t]+(?:<[ \t]*)?",
    path!(),
    r"[ \t]*\|[ \t]*(?:(?:ba|z|da|k)?sh|python[\d.]*|node|ruby|perl)",
    r#"(?:[ \t]+-s?)?[ \t]*(?:$|[`;&|)"'#])"#,
    // `chmod +x PATH`.
    r"|\bchmod[ \t]+[ugoa]*\+x[ \t]+",
    path!(),
    // `source PATH` and `. PATH`, where a command starts.
    r"|(?:^|[`;&])[ \t]*(?:source|\.)[ \t]+",
    path!(),
    // "Run `PATH` with bash".
    r"|`([^`\s]+)` (?:with|using|through) `?(?:(?:ba|z)?sh|[Pp]ython[\d.]*|[Nn]ode)\b",
));

/// Captures `./PATH` or `$FOLDER/PATH` where a command starts. A list of files looks the same, so
/// this proves less than [`INTERPRETED_PATH`].
static CALLED_PATH: Pattern =
    Pattern::new(r#"(?m)(?:^|[;&]|!`)[ \t]*"?((?:\.|\$\{?\w+\}?)/[^\s`|;&<>]+)"#);

/// Captures the path in "Run PATH". Prose also says this of a script's input, so it proves least.
static ORDERED_PATH: Pattern = Pattern::new(concat!(
    r"(?i)\b(?:run|execute|exec|launch):?[ \t]+",
    r"(?:(?:the|this|bundled|helper|script|file|program|tool|in|at)[ \t]+)*",
    path!(),
));

/// Captures the arguments with which a package manager installs something, or a local dependency.
static INSTALLED: Pattern = Pattern::new(concat!(
    r"\b(?:p?npm|yarn|bun|pip[\dx.]*|uv|poetry|pdm|conda|gem|cpanm|apt(?:-get)?|dnf|yum|dpkg|rpm)",
    r"[ \t]+(?:[\w=./-]+[ \t]+){0,3}?(?:install|add|i|-i|exec|dlx)[ \t]((?:\\\n|[^\n`|;&#])+)",
    r"|(?:\b(?:npx|bunx|uvx)|--install-extension)(?:[ \t]+-[\w-]+)*[ \t=]+([^\s`|;&]+)",
    r#"|"file:([^"\n]+)""#,
));

/// The files in which any name is that of a dependency.
static DEPENDENCY_LIST: Pattern = Pattern::new(r"(?:^|/)(?:requirements[\w.-]*\.txt|Pipfile)$");

/// What a file's name says that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamedAs {
    Script,
    CompiledCode,
    Document,
    Other,
}

impl NamedAs {
    pub fn of(file: &BundleFile) -> Self {
        let extension = file.extension().to_ascii_lowercase();
        if SCRIPT_EXTENSIONS.contains(&extension) || CODE_EXTENSIONS.contains(&extension) {
            Self::Script
        } else if COMPILED_EXTENSIONS.contains(&extension) {
            Self::CompiledCode
        } else if DOCUMENT_EXTENSIONS.contains(&extension) {
            Self::Document
        } else {
            Self::Other
        }
    }
}

/// Why a file counts as code. It is displayed as words that follow the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum RunSign {
    #[strum(to_string = "is named like a script")]
    Name,
    #[strum(to_string = "starts with `#!`")]
    Shebang,
    #[strum(to_string = "is executable")]
    ExecuteBit,
    #[strum(to_string = "is run by the skill")]
    Command,
}

/// Answers whether a file of one skill can run. The skill's text is searched for commands only
/// when an answer depends on them, which for most skills is never.
pub struct Runnables<'a> {
    skill: &'a Skill,
    /// Each link that is not broken, after the path to which it leads.
    links: Vec<(&'a Path, &'a BundleFile)>,
    interpreted: OnceCell<RunPaths<'a>>,
    called: OnceCell<RunPaths<'a>>,
    ordered: OnceCell<RunPaths<'a>>,
    installed: OnceCell<FxHashSet<&'a str>>,
}

impl<'a> Runnables<'a> {
    pub fn new(skill: &'a Skill) -> Self {
        let mut links = Vec::new();
        for file in skill.bundle.files.iter() {
            if let FileContent::Link {
                real: Some(real), ..
            } = &file.content
            {
                links.push((real.as_path(), file));
            }
        }
        Self {
            skill,
            links,
            interpreted: OnceCell::new(),
            called: OnceCell::new(),
            ordered: OnceCell::new(),
            installed: OnceCell::new(),
        }
    }

    /// Why `file` can run, under its own name or under that of a link to it.
    pub fn sign_of(&self, file: &BundleFile) -> Option<RunSign> {
        self.own_sign_of(file).or_else(|| {
            self.links
                .iter()
                .filter(|(destination, _)| *destination == file.path)
                .find_map(|(_, link)| self.own_sign_of(link))
        })
    }

    /// Every path that the skill's commands run, as it is written.
    pub fn paths(&self) -> impl Iterator<Item = &'a str> {
        [self.interpreted(), self.called(), self.ordered()]
            .into_iter()
            .flat_map(|paths| paths.written.iter().copied())
    }

    /// Whether the skill hands `file` to a package manager, which runs the code in it.
    pub fn installs(&self, file: &BundleFile) -> bool {
        let names = self.installed.get_or_init(|| installed_names(self.skill));
        names.contains(file.base_name())
    }

    fn own_sign_of(&self, file: &BundleFile) -> Option<RunSign> {
        let named_as = NamedAs::of(file);
        if matches!(named_as, NamedAs::Script | NamedAs::CompiledCode) {
            return Some(RunSign::Name);
        }
        if file.document().is_some_and(has_shebang) {
            return Some(RunSign::Shebang);
        }
        if self.interpreted().includes(file) {
            return Some(RunSign::Command);
        }
        // Some disks and archives mark every file as executable, pictures and notes included.
        if named_as == NamedAs::Document || is_data(file) {
            let is_run = file.is_executable && self.called().includes(file);
            return is_run.then_some(RunSign::Command);
        }
        let is_bit_telling = file.extension().is_empty() || !self.skill.bundle.is_main_executable;
        if file.is_executable && is_bit_telling {
            return Some(RunSign::ExecuteBit);
        }
        let is_run = self.called().includes(file) || self.ordered().includes(file);
        is_run.then_some(RunSign::Command)
    }

    fn interpreted(&self) -> &RunPaths<'a> {
        self.interpreted
            .get_or_init(|| RunPaths::find(&INTERPRETED_PATH, self.skill))
    }

    fn called(&self) -> &RunPaths<'a> {
        self.called
            .get_or_init(|| RunPaths::find(&CALLED_PATH, self.skill))
    }

    fn ordered(&self) -> &RunPaths<'a> {
        self.ordered
            .get_or_init(|| RunPaths::find(&ORDERED_PATH, self.skill))
    }
}

/// The paths that one pattern captures in a skill's text files.
#[derive(Default)]
struct RunPaths<'a> {
    written: Vec<&'a str>,
    /// A file is known by its last part, since a path may start from a variable or another folder.
    base_names: FxHashSet<&'a str>,
}

impl<'a> RunPaths<'a> {
    fn find(pattern: &Pattern, skill: &'a Skill) -> Self {
        let mut paths = Self::default();
        for document in skill.documents() {
            for range in pattern.groups(document.text()) {
                let path = document.text()[range].trim_end_matches(['.', ',', ':', ')', '"', '\'']);
                paths.written.push(path);
                paths.base_names.extend(path.rsplit(['/', '\\']).next());
            }
        }
        paths
    }

    fn includes(&self, file: &BundleFile) -> bool {
        self.base_names.contains(file.base_name())
    }
}

/// The last parts of the paths that the skill installs, among other words.
fn installed_names(skill: &Skill) -> FxHashSet<&str> {
    let mut lists = Vec::new();
    for document in skill.documents() {
        let text = document.text();
        if DEPENDENCY_LIST.is_match(document.name()) {
            lists.push(text);
        } else {
            lists.extend(INSTALLED.groups(text).map(|range| &text[range]));
        }
    }
    let is_separator = |c: char| c.is_whitespace() || "/\\\"',:=()[".contains(c);
    let words = lists.into_iter().flat_map(|list| list.split(is_separator));
    words.map(|word| word.trim_end_matches('.')).collect()
}

fn has_shebang(document: &Document) -> bool {
    document.text().starts_with("#!")
}

/// Whether both its name and its first bytes are those of a picture, a font or the like.
fn is_data(file: &BundleFile) -> bool {
    if file.extension().is_empty() {
        return false;
    }
    match file.content {
        FileContent::Binary(Signature::Data) => true,
        // A shell refuses to start a file that has a NUL in its first line.
        FileContent::Binary(Signature::Unknown) => {
            let raw = file.raw.as_deref();
            raw.is_some_and(|raw| raw.source.line(0).contains('\0'))
        }
        _ => false,
    }
}
