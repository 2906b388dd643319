//! A plugin or a project: a folder that may bring commands, agents, hooks and MCP servers.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::host::hosts;
use super::json::items;
use super::manifest::{MARKETPLACE_LIST, offered_folder, path_inside};
use super::named_code::{PYTHON_PROJECT, code_named_in};
use super::reader::ConfigReader;
use crate::config::real_path;
use crate::skill::{
    BundleListing, MAX_BUNDLE_FILES, SKILL_FILE, TEXT_LIMIT, is_hidden_name, is_script_extension,
    is_skipped_folder,
};
use crate::text::{self, Pattern};

/// The files that make a folder a plugin, in one host or another.
const PLUGIN_MANIFESTS: [&str; 6] = [
    ".claude-plugin/plugin.json",
    ".codex-plugin/plugin.json",
    ".cursor-plugin/plugin.json",
    ".github/plugin/plugin.json",
    ".plugin/plugin.json",
    "gemini-extension.json",
];
/// Where a plugin keeps all but its skills, unless its manifest names other places.
const PLUGIN_PARTS: [&str; 12] = [
    PYTHON_PROJECT,
    "plugin.json",
    "hooks.json",
    ".mcp.json",
    "mcp.json",
    ".lsp.json",
    "hooks",
    "monitors",
    "agents",
    "commands",
    "bin",
    "scripts",
];
/// What hosts read in a project that they are started in, and a marketplace's list of plugins.
const PROJECT_PARTS: [&str; 13] = [
    MARKETPLACE_LIST,
    ".claude/settings.json",
    ".claude/settings.local.json",
    ".claude/hooks",
    ".claude/agents",
    ".claude/commands",
    ".codex/hooks.json",
    ".cursor/hooks.json",
    ".cursor/mcp.json",
    ".gemini/settings.json",
    ".github/hooks",
    ".vscode/mcp.json",
    ".mcp.json",
];

/// A project or a plugin, by its folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Package {
    Project(PathBuf),
    Plugin(PathBuf),
}

impl Package {
    /// The project that `folder` is in, if that is a host's own folder, such as `.claude`.
    pub fn project_of(folder: &Path) -> Option<Self> {
        if !is_hidden_name(folder.file_name()?) {
            return None;
        }
        let project = folder.parent()?;
        let mut roots = hosts().iter().filter_map(|host| host.project_root(project));
        roots
            .any(|root| root.starts_with(folder))
            .then(|| Self::Project(project.to_owned()))
    }

    pub fn folder(&self) -> &Path {
        match self {
            Self::Project(folder) | Self::Plugin(folder) => folder,
        }
    }

    /// The plugin in `folder`, if that has a manifest or a plugin's file of hooks.
    pub fn plugin_in(folder: &Path) -> Option<Self> {
        // A folder such as `.claude-plugin` is a part of the plugin around it.
        if is_manifest_folder(folder) {
            return None;
        }
        let mut signs = PLUGIN_MANIFESTS.iter().chain(&["hooks/hooks.json"]);
        signs
            .any(|sign| folder.join(sign).is_file())
            .then(|| Self::Plugin(folder.to_owned()))
    }

    /// The plugins that a marketplace in this folder offers from its own files. They need no
    /// manifest.
    pub fn offered_plugins(&self, reader: &mut ConfigReader) -> Vec<Self> {
        let list = reader.json(&self.folder().join(MARKETPLACE_LIST));
        let offers = items(&list["plugins"]).iter();
        offers
            .filter_map(|offer| offered_folder(self.folder(), &list, offer))
            .filter(|folder| self.really_holds(folder))
            .map(Self::Plugin)
            .collect()
    }

    /// Lists its files apart from its skills: those in the usual places, those that its settings
    /// name, and the code that it runs from elsewhere.
    pub fn list_parts(&self) -> BundleListing {
        let folder = self.folder();
        let usual = match self {
            Self::Plugin(_) => [&PLUGIN_MANIFESTS[..], &PLUGIN_PARTS].concat(),
            Self::Project(_) => PROJECT_PARTS.to_vec(),
        };
        let mut parts: Vec<PathBuf> = usual.iter().map(|part| folder.join(part)).collect();
        parts.retain(|part| part.symlink_metadata().is_ok());
        // A manifest may name a file of hooks, which in turn names a script.
        for _ in 0..2 {
            for file in BundleListing::of_parts(folder, &parts).files {
                let is_settings = file.extension().is_some_and(|it| it == "json");
                if is_settings && !file.ends_with(MARKETPLACE_LIST) {
                    parts.extend(self.paths_named_in(&file));
                }
            }
            parts.sort();
            parts.dedup_by(|later, earlier| later.starts_with(earlier));
        }
        let listing = BundleListing::of_parts(folder, &parts);
        let mut elsewhere = self.code_reached_from(&listing.files);
        elsewhere.retain(|file| !parts.iter().any(|part| file.starts_with(part)));
        if elsewhere.is_empty() {
            return listing;
        }
        parts.extend(elsewhere);
        BundleListing::of_parts(folder, &parts)
    }

    /// The files of code in a plugin that belong neither to a skill nor to another plugin in it.
    pub fn list_code(&self) -> BundleListing {
        let Self::Plugin(folder) = self else {
            return BundleListing::default();
        };
        let is_in_other_plugin = |file: &Path| {
            let mut folders = file.ancestors().take_while(|above| above != folder);
            folders.any(|above| Self::plugin_in(above).is_some())
        };
        let mut listing = BundleListing::of_parts(folder, std::slice::from_ref(folder));
        listing
            .files
            .retain(|file| is_script(file) && !is_in_other_plugin(file));
        listing
    }

    /// The code that its skills, and those of `files` that a host reads, lead to.
    fn code_reached_from(&self, files: &[PathBuf]) -> Vec<PathBuf> {
        let is_read_by_host = |file: &&PathBuf| {
            let extension = file.extension().unwrap_or_default();
            let is_on_path = file.parent() == Some(&self.folder().join("bin"));
            extension == "json" || extension == "md" || is_on_path || file.ends_with(PYTHON_PROJECT)
        };
        let mut to_read: Vec<PathBuf> = files.iter().filter(is_read_by_host).cloned().collect();
        if let Self::Plugin(folder) = self {
            let skills = folder.join("skills").read_dir().into_iter().flatten();
            for skill in skills.flatten() {
                let main_file = skill.path().join(SKILL_FILE);
                let bundled = BundleListing::of_skill(&main_file, &[]).files;
                to_read.extend(bundled.into_iter().filter(|file| is_script(file)));
                to_read.push(main_file);
            }
        }
        let mut reached = BTreeSet::new();
        while let Some(file) = to_read.pop() {
            for written in code_named_in(&file, &text_of(&file)) {
                if let Some(code) = self.code_meant_by(&file, &written)
                    && reached.len() < MAX_BUNDLE_FILES
                    && reached.insert(code.clone())
                {
                    to_read.push(code);
                }
            }
        }
        reached.into_iter().collect()
    }

    /// The package's file that the path `written` in `file` leads to, unless that is a skill's.
    fn code_meant_by(&self, file: &Path, written: &str) -> Option<PathBuf> {
        let mut candidates = [file.parent()?, self.folder()]
            .map(|start| start.join(written))
            .into_iter();
        let real = real_path(&candidates.find(|path| path.is_file())?).ok()?;
        let relative = real.strip_prefix(real_path(self.folder()).ok()?).ok()?;
        let is_apart = |folder: &Path| {
            is_skipped_folder(folder.file_name().unwrap_or_default())
                || self.folder().join(folder).join(SKILL_FILE).exists()
        };
        let mut folders = relative.ancestors().skip(1);
        (!folders.any(is_apart)).then(|| self.folder().join(relative))
    }

    /// The files of its own, and the folders of commands or agents, that a JSON file names.
    fn paths_named_in(&self, file: &Path) -> Vec<PathBuf> {
        static OWN_PATH: Pattern = Pattern::new(
            r#"(?:["' ]\.|\$\{?(?:\w*PLUGIN_ROOT|\w*PROJECT_DIR|extensionPath)\}?(?:\\")?)/([\w./@+-]+)"#,
        );
        let source = text_of(file);
        let mut paths = Vec::new();
        for range in OWN_PATH.groups(&source) {
            let written = &source[range];
            let holds_prompts = written.contains("agents") || written.contains("commands");
            if let Some(path) = path_inside(self.folder(), written)
                && (path.is_file() || holds_prompts && !written.contains("skills"))
                && self.really_holds(&path)
            {
                paths.push(path);
            }
        }
        paths
    }

    /// Whether `path` exists, and no link on the way leads out of the package.
    fn really_holds(&self, path: &Path) -> bool {
        match (real_path(path), real_path(self.folder())) {
            (Ok(real), Ok(folder)) => real.starts_with(folder),
            _ => false,
        }
    }
}

/// Whether `folder` has the name of one in which plugins keep their manifest.
fn is_manifest_folder(folder: &Path) -> bool {
    let Some(name) = folder.file_name() else {
        return false;
    };
    PLUGIN_MANIFESTS
        .iter()
        .any(|manifest| Path::new(manifest).starts_with(name))
}

/// A file that cannot be read names nothing. That is reported when the listed files are read.
fn text_of(file: &Path) -> String {
    text::decode(&text::read_file(file, TEXT_LIMIT).unwrap_or_default()).text
}

fn is_script(file: &Path) -> bool {
    is_script_extension(&file.extension().unwrap_or_default().to_string_lossy())
}
