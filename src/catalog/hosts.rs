//! The programs that load skills, as described in `assets/hosts.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde::Deserialize;

use crate::config::Environment;
use crate::skill::Defect;

pub const CLAUDE_CODE: &str = "claude-code";
pub const CODEX: &str = "codex";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Host {
    pub id: String,
    pub name: String,
    short: Option<String>,
    /// Where its rules were read.
    pub source: String,
    /// Shown on cards even when it is not installed.
    pub featured: bool,
    /// A folder that hosts share, not a program.
    pub shared: bool,
    pub installed_by: Vec<String>,
    /// A variable, and the prefix of its folders that the variable replaces.
    relocated_by: Option<(String, String)>,
    pub roots: Vec<String>,
    /// Whether it reads project roots in the parents of the start folder.
    pub parents: bool,
    /// How many folders below a root it finds a skill.
    pub depth: usize,
    /// Whether it finds a skill inside another.
    pub nested: bool,
    /// Whether it looks in hidden folders.
    pub hidden: bool,
    /// Whether it accepts a SKILL.md that is itself a link.
    pub file_links: bool,
    pub clash: Clash,
    pub unverified: Vec<Aspect>,
    pub listing: Option<Listing>,
    defects: BTreeMap<Defect, Tolerance>,
    pub remarks: BTreeMap<Defect, String>,
}

impl Default for Host {
    fn default() -> Self {
        Self {
            id: String::new(),
            name: String::new(),
            short: None,
            source: "the install targets of npx skills 1.7.4".into(),
            featured: false,
            shared: false,
            installed_by: Vec::new(),
            relocated_by: None,
            roots: Vec::new(),
            parents: false,
            depth: 1,
            nested: false,
            hidden: false,
            file_links: true,
            clash: Clash::None,
            unverified: vec![Aspect::Depth, Aspect::Links, Aspect::Precedence],
            listing: None,
            defects: BTreeMap::new(),
            remarks: BTreeMap::new(),
        }
    }
}

/// What two skills must share for one to hide the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Clash {
    Folder,
    Name,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aspect {
    Depth,
    Links,
    Precedence,
}

/// In characters.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Listing {
    pub budget: usize,
    pub description: usize,
}

/// Worst last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tolerance {
    Loads,
    MayLoad,
    MayRefuse,
    Refused,
}

pub fn hosts() -> &'static [Host] {
    #[derive(Deserialize)]
    struct File {
        host: Vec<Host>,
    }
    static FILE: LazyLock<File> = LazyLock::new(|| {
        toml::from_str(include_str!("../../assets/hosts.toml")).expect("the built-in hosts")
    });
    &FILE.host
}

pub fn host(id: &str) -> Option<&'static Host> {
    hosts().iter().find(|host| host.id == id)
}

impl Host {
    pub fn short_name(&self) -> &str {
        self.short.as_deref().unwrap_or(&self.id)
    }

    pub fn tolerance(&self, defect: Defect) -> Tolerance {
        self.defects
            .get(&defect)
            .copied()
            .unwrap_or(if self.shared {
                Tolerance::Loads
            } else {
                Tolerance::MayLoad
            })
    }

    /// Where a `~/` path of this host really is.
    pub fn user_path(&self, path: &str, environment: &Environment) -> PathBuf {
        let moved = self.relocated_by.as_ref().and_then(|(variable, prefix)| {
            let rest = Path::new(path).strip_prefix(prefix).ok()?;
            Some(Path::new(&environment.variable(variable)?).join(rest))
        });
        environment.expand(moved.as_deref().unwrap_or(Path::new(path)))
    }
}

/// One sentence on what the best-known hosts do about a defect.
pub fn host_reactions(defect: Defect) -> String {
    let named = |wanted: Tolerance| -> Vec<String> {
        let known = hosts()
            .iter()
            .filter(|host| host.featured && host.defects.get(&defect) == Some(&wanted));
        known
            .map(|host| {
                host.remarks
                    .get(&defect)
                    .map_or(host.name.clone(), |it| format!("{} ({it})", host.name))
            })
            .collect()
    };
    let groups = [
        (
            Tolerance::Loads,
            "loads it all the same",
            "load it all the same",
        ),
        (Tolerance::Refused, "refuses it", "refuse it"),
        (Tolerance::MayRefuse, "may refuse it", "may refuse it"),
    ];
    let clauses =
        groups
            .into_iter()
            .filter_map(|(tolerance, one, many)| match &named(tolerance)[..] {
                [] => None,
                [only] => Some(format!("{only} {one}")),
                [most @ .., last] => Some(format!("{} and {last} {many}", most.join(", "))),
            });
    clauses.collect::<Vec<_>>().join("; ")
}
