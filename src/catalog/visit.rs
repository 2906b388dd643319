//! Reads one folder of a walk: what it is, and which folders follow from it.

use std::ffi::OsString;
use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::BrokenEntry;
use crate::config::{normalize, real_path};
use crate::skill::{SKILL_FILE, Summary, is_skill_file, skipped_folder};

pub const DEPTH_LIMIT: usize = 12;
/// A skill's own folders that are searched for nested skills and watched.
const FOLDERS_IN_SKILL: usize = 5000;

/// A folder to read, with what is known from the way there.
#[derive(Clone, Debug)]
pub struct Step {
    /// As reached from the root.
    pub path: PathBuf,
    /// Where the folder, or the link to it, really is.
    pub real: PathBuf,
    pub is_link: bool,
    pub depth: usize,
    /// The first link on the way.
    pub behind: Option<Arc<Path>>,
    pub pack: Option<Arc<Path>>,
    pub plugin_folder: Option<Arc<Path>>,
    /// The top of the repository, or of what looks like an unpacked one.
    pub repository: Option<Arc<Path>>,
    pub may_be_skill: bool,
}

#[derive(Debug)]
pub struct Node {
    pub step: Step,
    pub content: Content,
    /// The real folders whose listings made this node; its own comes first.
    pub folders: Vec<PathBuf>,
    /// What its links point at, whether or not that exists.
    pub link_targets: Vec<PathBuf>,
    pub has_scripts: bool,
    pub has_references: bool,
}

#[derive(Debug)]
pub enum Content {
    Skill {
        file_name: OsString,
        real: Arc<Path>,
        is_link: bool,
        summary: Arc<Summary>,
    },
    /// Holds no SKILL.md. `loose` is the Markdown in it, or under `commands` and `agents` the prompts.
    Folder {
        loose: Vec<OsString>,
    },
    Broken(BrokenEntry),
    /// Not read, for this reason.
    Skipped(&'static str),
}

type Listing = Vec<(OsString, FileType)>;

impl Step {
    fn child(&self, real_parent: &Path, relative: &Path, is_link: bool) -> Self {
        let depth = self.depth + relative.components().count();
        Self {
            path: self.path.join(relative),
            real: real_parent.join(relative),
            is_link,
            depth,
            may_be_skill: true,
            ..self.without_paths()
        }
    }

    fn without_paths(&self) -> Self {
        let (behind, pack) = (self.behind.clone(), self.pack.clone());
        let (plugin_folder, repository) = (self.plugin_folder.clone(), self.repository.clone());
        Self {
            path: PathBuf::new(),
            real: PathBuf::new(),
            behind,
            pack,
            plugin_folder,
            repository,
            ..*self
        }
    }
}

/// The node for `step`, unless it is gone or no folder, and the steps that follow.
pub fn visit(step: Step) -> Option<(Node, Vec<Step>)> {
    let content = Content::Folder { loose: Vec::new() };
    let mut node = Node {
        step,
        content,
        folders: Vec::new(),
        link_targets: Vec::new(),
        has_scripts: false,
        has_references: false,
    };
    let mut here = node.step.clone();
    if here.is_link {
        match node.follow(&here.real) {
            Ok(real) if !real.is_dir() => return None,
            Ok(real) if here.depth > 0 && here.real.starts_with(&real) => {
                return Some(node.husk(BrokenEntry::Loop(real)));
            }
            Ok(real) => here.real = real,
            Err(husk) => return husk.map(|husk| node.husk(husk)),
        }
    }
    node.folders.push(here.real.clone());
    let listing = match list(&here.real) {
        Ok(listing) => listing,
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
            ) =>
        {
            return None;
        }
        Err(error) => return Some(node.husk(BrokenEntry::Unreadable(error.to_string()))),
    };
    let holds = |name: &str| listing.iter().any(|(entry, _)| entry == name);
    (node.has_scripts, node.has_references) = (holds("scripts"), holds("references"));
    let is_second_link = here.is_link && here.behind.is_some();
    if here.is_link && here.depth > 0 {
        here.behind
            .get_or_insert_with(|| here.path.as_path().into());
    }
    if holds(".claude-plugin") {
        here.plugin_folder = Some(here.path.as_path().into());
    }
    if let Some((file_name, file_type)) = skill_file(&listing).filter(|_| here.may_be_skill) {
        node.read_skill(&here, file_name, file_type.is_symlink());
        let nested = node.search_skill(&here, &listing);
        return Some((node, nested));
    }
    if is_second_link {
        return Some((
            Node {
                content: Content::Skipped("it is a link behind another link"),
                ..node
            },
            Vec::new(),
        ));
    }
    let looks_unpacked = [
        "LICENSE",
        "LICENSE.md",
        "LICENSE.txt",
        "AGENTS.md",
        ".claude-plugin",
    ]
    .into_iter()
    .any(holds);
    if holds(".git") || here.repository.is_none() && looks_unpacked {
        here.repository = Some(here.real.as_path().into());
    }
    let is_markdown = |name: &OsString| {
        Path::new(name)
            .extension()
            .is_some_and(|extension| extension == "md")
    };
    let loose = listing.iter().filter(|(name, it)| {
        is_markdown(name) && (it.is_file() || it.is_symlink() && here.real.join(name).is_file())
    });
    node.content = Content::Folder {
        loose: loose.map(|(name, _)| name.clone()).collect(),
    };
    let below = listing
        .iter()
        .filter(|(name, it)| (it.is_dir() || it.is_symlink()) && !skipped_folder(name));
    let steps = below
        .map(|(name, it)| here.child(&here.real, Path::new(name), it.is_symlink()))
        .collect();
    Some((node, steps))
}

fn list(folder: &Path) -> io::Result<Listing> {
    let typed = |entry: fs::DirEntry| Some((entry.file_name(), entry.file_type().ok()?));
    let mut listing: Listing = fs::read_dir(folder)?.flatten().filter_map(typed).collect();
    listing.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    Ok(listing)
}

/// The true spelling comes from the listing, because some file systems open any.
fn skill_file(listing: &Listing) -> Option<&(OsString, FileType)> {
    listing
        .iter()
        .filter(|(name, it)| is_skill_file(name) && !it.is_dir())
        .min_by_key(|(name, _)| name != SKILL_FILE)
}

impl Node {
    fn husk(self, husk: BrokenEntry) -> (Self, Vec<Step>) {
        (
            Self {
                content: Content::Broken(husk),
                ..self
            },
            Vec::new(),
        )
    }

    /// Resolves a link. The error is `None` if the link itself is gone.
    fn follow(&mut self, link: &Path) -> Result<PathBuf, Option<BrokenEntry>> {
        const LONGEST_CHAIN: usize = 16;
        let written = fs::read_link(link).map_err(|_| None)?;
        let real = real_path(link);
        // Any link on the way may change where it ends, and may stand in the middle of a path.
        let mut hop = link.to_owned();
        for _ in 0..LONGEST_CHAIN {
            let next = hop.ancestors().find_map(|part| {
                Some(
                    part.with_file_name("")
                        .join(fs::read_link(part).ok()?)
                        .join(hop.strip_prefix(part).ok()?),
                )
            });
            let Some(next) = next else { break };
            hop = normalize(&next);
            self.link_targets.push(hop.clone());
            if real.as_ref().is_ok_and(|real| *real == hop) {
                break;
            }
        }
        self.link_targets
            .extend(real.as_ref().ok().filter(|real| **real != hop).cloned());
        real.map_err(|error| {
            Some(match error.kind() {
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => {
                    BrokenEntry::Dangling(written)
                }
                io::ErrorKind::PermissionDenied => BrokenEntry::Unreadable(error.to_string()),
                _ => BrokenEntry::Loop(written),
            })
        })
    }

    fn read_skill(&mut self, here: &Step, file_name: &OsString, is_link: bool) {
        let file = here.real.join(file_name);
        self.content = match if is_link {
            self.follow(&file)
        } else {
            Ok(file)
        } {
            Ok(real) => {
                let summary = Arc::new(Summary::read(&real));
                Content::Skill {
                    file_name: file_name.clone(),
                    real: real.into(),
                    is_link,
                    summary,
                }
            }
            Err(husk) => Content::Broken(husk.unwrap_or(BrokenEntry::Directory)),
        };
        // The bundle of a linked SKILL.md is beside its target.
        if let Content::Skill {
            real,
            is_link: true,
            ..
        } = &self.content
            && let Some(bundle) = real
                .parent()
                .filter(|_| real.file_name().is_some_and(is_skill_file))
            && let Ok(listing) = list(bundle)
        {
            let bundle = Step {
                real: bundle.to_owned(),
                ..here.clone()
            };
            let holds = |name: &str| listing.iter().any(|(entry, _)| entry == name);
            (self.has_scripts, self.has_references) = (holds("scripts"), holds("references"));
            self.folders.push(bundle.real.clone());
            self.search_skill(&bundle, &listing);
        }
    }

    /// Whether a link in a bundle dangles is a finding, so its target is watched for too.
    fn note_links(&mut self, folder: &Path, listing: &Listing) {
        for (name, _) in listing
            .iter()
            .filter(|(name, it)| it.is_symlink() && !is_skill_file(name))
            .take(FOLDERS_IN_SKILL)
        {
            self.follow(&folder.join(name)).ok();
        }
    }

    /// Records a skill's own folders, and returns the skills nested in it. Links are not followed in here.
    fn search_skill(&mut self, here: &Step, listing: &Listing) -> Vec<Step> {
        let subfolders = |parent: &Path, listing: &Listing| -> Vec<PathBuf> {
            listing
                .iter()
                .filter(|(name, it)| it.is_dir() && !skipped_folder(name))
                .map(|(name, _)| parent.join(name))
                .collect()
        };
        let mut nested = Vec::new();
        self.note_links(&here.real, listing);
        let mut pending = subfolders(Path::new(""), listing);
        while let Some(relative) = pending
            .pop()
            .filter(|_| self.folders.len() < FOLDERS_IN_SKILL)
        {
            let real = here.real.join(&relative);
            let listing = list(&real).unwrap_or_default();
            if skill_file(&listing).is_some() {
                nested.push(Step {
                    pack: Some(here.path.as_path().into()),
                    ..here.child(&here.real, &relative, false)
                });
            } else {
                self.note_links(&real, &listing);
                self.folders.push(real);
                if relative.components().count() <= DEPTH_LIMIT {
                    pending.extend(subfolders(&relative, &listing));
                }
            }
        }
        nested
    }
}
