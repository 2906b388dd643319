//! What each file of a plugin or a project is there for, and whether anything leads to it.

use super::scripts;
use crate::hosts::PYTHON_PROJECT;
use crate::markdown::Document;
use crate::skill::{Bundle, BundleFile, Skill};
use crate::text::Pattern;

/// What a file of a package is there for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PartRole {
    Settings,
    Agent,
    Command,
    Executable,
    Script,
    /// Anything else that can name a script, such as a linter's configuration.
    Data,
}

impl PartRole {
    fn of(file: &BundleFile) -> Self {
        let is_among_code = is_in(file, "scripts") || is_in(file, "bin");
        let is_named_as_settings = !is_among_code || file.base_name().contains("hooks");
        match file.extension() {
            _ if is_put_on_path(file) => Self::Executable,
            "json" if is_named_as_settings => Self::Settings,
            "md" if is_in(file, "commands") => Self::Command,
            "md" if is_in(file, "agents") => Self::Agent,
            "md" if !is_among_code && !is_in(file, "hooks") => Self::Command,
            _ if scripts::is_script(file) => Self::Script,
            _ => Self::Data,
        }
    }
}

/// One file of a package.
pub struct PackagePart<'a> {
    pub file: &'a BundleFile,
    pub role: PartRole,
    /// Whether its name says that it is a test. That proves nothing, so it counts once it is named.
    pub is_test: bool,
    /// Whether a host reads it by itself, or something that a host reads leads to it.
    pub is_reached: bool,
}

impl PackagePart<'_> {
    fn is_named_in(&self, document: &Document) -> bool {
        let name = self.file.base_name();
        let sought = match self.role {
            // Code imports a module without its extension, and a hook may hand a bare name to a
            // launcher.
            PartRole::Script if !self.is_test && !document.is_markdown() => {
                name.rsplit_once('.').map_or(name, |(stem, _)| stem)
            }
            PartRole::Script | PartRole::Data => name,
            // A fixture often has the name of the real file.
            _ => &self.file.name,
        };
        document.text().contains(sought)
    }
}

/// The files of a package.
pub struct PackageParts<'a> {
    pub parts: Vec<PackagePart<'a>>,
}

impl<'a> PackageParts<'a> {
    /// Takes the files whose role `is_wanted`, and finds what they lead to.
    pub fn new(bundle: &'a Bundle, is_wanted: impl Fn(PartRole) -> bool) -> Self {
        let mut parts = Vec::new();
        for file in bundle.files.iter() {
            let role = PartRole::of(file);
            let is_loaded = is_loaded_under_any_name(file);
            let is_readme = !is_loaded && file.base_name().eq_ignore_ascii_case("readme.md");
            if is_readme || !is_wanted(role) {
                continue;
            }
            let is_test = !is_loaded && is_named_like_test(&file.name);
            let is_read_unasked =
                !matches!(role, PartRole::Script | PartRole::Data) || file.name == PYTHON_PROJECT;
            let is_reached = !is_test && is_read_unasked;
            parts.push(PackagePart {
                file,
                role,
                is_test,
                is_reached,
            });
        }
        let reached = parts.iter().filter(|part| part.is_reached);
        let documents = reached.filter_map(|part| part.file.document()).collect();
        let mut package = Self { parts };
        package.follow(documents);
        package
    }

    /// Marks the files that `skill` leads to.
    pub fn follow_skill(&mut self, skill: &Skill) {
        self.follow(skill.documents().collect());
    }

    /// Marks the files that the documents name, directly or through one another.
    fn follow<'b>(&mut self, mut to_search: Vec<&'b Document>)
    where
        'a: 'b,
    {
        while let Some(document) = to_search.pop() {
            for part in &mut self.parts {
                if !part.is_reached && part.is_named_in(document) {
                    part.is_reached = true;
                    to_search.extend(part.file.document());
                }
            }
        }
    }
}

/// `name` is a path from the package's folder.
pub fn is_named_like_test(name: &str) -> bool {
    static TEST: Pattern = Pattern::new(
        r"(?i)(?:^|/)(?:tests?|__tests__|fixtures)/|[._-]test\.\w+$|\.bats$|(?:^|/)test[_-][^/]*$",
    );
    TEST.is_match(name)
}

fn is_in(file: &BundleFile, folder: &str) -> bool {
    file.name.rsplit('/').skip(1).any(|part| part == folder)
}

/// A host puts the files that lie directly in a plugin's `bin` on the PATH.
fn is_put_on_path(file: &BundleFile) -> bool {
    let name = file.base_name();
    file.name.strip_prefix("bin/") == Some(name)
        && file.extension() != "md"
        && !name.starts_with('.')
}

/// Claude Code takes even `agents/README.md` for an agent.
fn is_loaded_under_any_name(file: &BundleFile) -> bool {
    let is_prompt = file.extension() == "md" && (is_in(file, "commands") || is_in(file, "agents"));
    is_prompt || is_put_on_path(file)
}
