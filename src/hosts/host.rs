//! The table of hosts in `assets/hosts.toml`: where each looks for skills, and what it accepts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde::Deserialize;

use super::id::HostId;
use crate::config::Environment;
use crate::skill::Defect;

/// The folder, in home or in a project, that many hosts read and that installers write to.
pub const SHARED_SKILLS_FOLDER: &str = ".agents/skills";

/// A program that loads skills. This is one row of `assets/hosts.toml`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Host {
    pub id: HostId,
    pub name: String,
    /// Its name in narrow columns and in the `in:` filter. The default is its id.
    short: Option<String>,
    /// Where the facts in this row were read.
    pub source: String,
    /// The version that the conformance suite has run. A host without one was only read about.
    pub observed: Option<String>,
    /// Whether cards show it even when it is not installed.
    pub featured: bool,
    /// Whether the row stands for a folder that hosts share, rather than for a program.
    pub shared: bool,
    /// Paths of which any one shows that it is installed.
    pub installed_by: Vec<String>,
    /// The variable that moves its folders, if it has one.
    relocated_by: Option<Relocation>,
    /// The folders that it reads skills from, strongest first.
    pub roots: Vec<RootPattern>,
    /// Folders under home where people put skills for it, although it does not read them.
    pub unread_roots: Vec<String>,
    /// How far above the start folder it reads project roots.
    pub parents: ParentSearch,
    /// What it does with a SKILL.md that lies directly in a root.
    pub root_file: RootFile,
    /// How many folders below a root it finds a skill.
    pub depth: usize,
    /// Whether it finds a skill inside another.
    #[serde(rename = "nested")]
    pub finds_nested_skills: bool,
    /// Whether it accepts a SKILL.md that is itself a link.
    #[serde(rename = "file_links")]
    pub accepts_file_links: bool,
    /// What two skills must share for the stronger one to hide the other.
    pub clash: Clash,
    /// The facts of this row that are not proven. Cards word these with "may".
    unverified: Vec<Aspect>,
    /// What it does with each defect, for the audit's messages and for the verdicts of a host
    /// without a parser. An unlisted one counts as `may-load`, or as `loads` in a shared row.
    defects: BTreeMap<Defect, Reaction>,
    /// A few words that cards add to its reaction to a defect.
    remarks: BTreeMap<Defect, String>,
}

/// An environment variable that moves a host's folders.
#[derive(Debug, Deserialize)]
struct Relocation {
    variable: String,
    /// The start of the paths that the variable's value replaces.
    prefix: String,
}

/// A skills folder of a host, as `assets/hosts.toml` writes it.
#[derive(Debug, Deserialize)]
#[serde(from = "String")]
pub enum RootPattern {
    /// A path that starts with `~`.
    User(String),
    /// An absolute path.
    System(String),
    /// A hidden folder of a project, such as `.agents/skills`.
    Project(String),
    /// An ordinary folder of a project, such as `skills`. Many repositories have one that was
    /// never meant for the host.
    PlainProject(String),
}

/// How far above the start folder a host reads project roots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ParentSearch {
    None,
    /// Up to the nearest folder that has a `.git`. Without one, not at all.
    ToRepository,
    /// The same, but without one, up to home.
    ToRepositoryOrHome,
    /// The same, but it asks git, for which an empty `.git` does not count.
    ToCheckoutOrHome,
}

/// What a host does with a SKILL.md that lies directly in a root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RootFile {
    Ignored,
    Loads,
    /// It takes the whole root for one skill, and looks no further.
    HidesOthers,
}

/// What two skills must share for one to hide the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Clash {
    Folder,
    Name,
    /// Their name. Which of them wins changes from run to run.
    Race,
    None,
}

/// A part of a host's behaviour that its row may describe without proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aspect {
    Depth,
    Links,
    Precedence,
}

/// What a host does with a skill that has a defect. The worst outcome sorts last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reaction {
    Loads,
    MayLoad,
    MayRefuse,
    Refused,
}

impl Reaction {
    /// Whether the host refuses the skill, or is thought to.
    pub fn is_refusal(self) -> bool {
        matches!(self, Self::MayRefuse | Self::Refused)
    }
}

/// Every known host, in the order in which reports show them.
pub fn hosts() -> &'static [Host] {
    #[derive(Deserialize)]
    struct HostsFile {
        host: Vec<Host>,
    }
    static FILE: LazyLock<HostsFile> = LazyLock::new(|| {
        toml::from_str(include_str!("../../assets/hosts.toml"))
            .expect("the built-in table of hosts is valid")
    });
    &FILE.host
}

impl Host {
    /// The host that `id` names.
    pub fn get(id: HostId) -> &'static Self {
        hosts()
            .iter()
            .find(|host| host.id == id)
            .expect("every host id has a row in the built-in table")
    }

    /// The host that has `name` as its id or its short name.
    pub fn named(name: &str) -> Option<&'static Self> {
        if name.is_empty() {
            return None;
        }
        hosts()
            .iter()
            .find(|host| host.id.as_str() == name || host.short_name() == name)
    }

    /// The name for narrow columns and for the `in:` filter.
    pub fn short_name(&self) -> &str {
        self.short.as_deref().unwrap_or(self.id.as_str())
    }

    /// Whether sentences about this aspect of the host must be worded with "may".
    pub fn is_unverified(&self, aspect: Aspect) -> bool {
        self.unverified.contains(&aspect)
    }

    /// What the host does about `defect`, if its row says.
    pub fn known_reaction(&self, defect: Defect) -> Option<Reaction> {
        self.defects.get(&defect).copied()
    }

    /// What the host does about `defect`, or else the best guess.
    pub fn reaction(&self, defect: Defect) -> Reaction {
        match self.known_reaction(defect) {
            Some(reaction) => reaction,
            None if self.shared => Reaction::Loads,
            None => Reaction::MayLoad,
        }
    }

    /// A few words that qualify what the host does about `defect`.
    pub fn remark(&self, defect: Defect) -> Option<&str> {
        self.remarks.get(&defect).map(String::as_str)
    }

    /// Where a `~/` path of this host really is, given that a variable may have moved it.
    pub fn user_path(&self, path: &str, environment: &Environment) -> PathBuf {
        let path = Path::new(path);
        if let Some(relocation) = &self.relocated_by
            && let Ok(rest) = path.strip_prefix(&relocation.prefix)
            && let Some(moved_to) = environment.variable(&relocation.variable)
        {
            return environment.expand(&Path::new(&moved_to).join(rest));
        }
        environment.expand(path)
    }

    /// The folders in which it reads project roots, nearest first.
    pub fn project_folders(&self, environment: &Environment) -> Vec<PathBuf> {
        match self.parents {
            ParentSearch::None => vec![environment.start.clone()],
            ParentSearch::ToRepositoryOrHome if !environment.is_in_repository() => {
                environment.up_to_checkout_or_home()
            }
            ParentSearch::ToRepository | ParentSearch::ToRepositoryOrHome => {
                environment.project_folders.clone()
            }
            ParentSearch::ToCheckoutOrHome => environment.up_to_checkout_or_home(),
        }
    }

    /// The strongest of the host's skills folders under home.
    pub fn user_root(&self, environment: &Environment) -> Option<PathBuf> {
        self.roots.iter().find_map(|pattern| match pattern {
            RootPattern::User(path) => Some(self.user_path(path, environment)),
            _ => None,
        })
    }

    /// The strongest of the host's hidden skills folders in `project`.
    pub fn project_root(&self, project: &Path) -> Option<PathBuf> {
        self.roots.iter().find_map(|pattern| match pattern {
            RootPattern::Project(path) => Some(project.join(path)),
            _ => None,
        })
    }
}

/// There is only one host for each id.
impl PartialEq for Host {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// The values of a row that gives only its folders.
impl Default for Host {
    fn default() -> Self {
        Self {
            id: HostId::new(""),
            name: String::new(),
            short: None,
            source: "the install targets of npx skills 1.7.4".into(),
            observed: None,
            featured: false,
            shared: false,
            installed_by: Vec::new(),
            relocated_by: None,
            roots: Vec::new(),
            unread_roots: Vec::new(),
            parents: ParentSearch::None,
            root_file: RootFile::Ignored,
            depth: 1,
            finds_nested_skills: false,
            accepts_file_links: true,
            clash: Clash::None,
            unverified: vec![Aspect::Depth, Aspect::Links, Aspect::Precedence],
            defects: BTreeMap::new(),
            remarks: BTreeMap::new(),
        }
    }
}

impl RootPattern {
    /// Whether the folder counts as a root only where its host is installed.
    pub fn needs_installed_host(&self) -> bool {
        matches!(self, Self::PlainProject(_))
    }

    /// Whether `folder` is this root of some home or project.
    pub fn matches(&self, folder: &Path) -> bool {
        let (Self::User(path)
        | Self::System(path)
        | Self::Project(path)
        | Self::PlainProject(path)) = self;
        folder.ends_with(path.trim_start_matches("~/"))
    }
}

impl From<String> for RootPattern {
    fn from(path: String) -> Self {
        match path.chars().next() {
            Some('~') => Self::User(path),
            Some('/') => Self::System(path),
            Some('.') => Self::Project(path),
            _ => Self::PlainProject(path),
        }
    }
}
