//! Turns paths into places, which are compared, and places into the paths that a file stores.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::config::{Environment, normalize, real_path};
use crate::hosts::adapters;
use crate::text;

/// Stands for the folder of whichever version of a plugin is installed.
const ANY_VERSION: &str = "*";

/// A real, absolute path in portable spelling, without the version of a plugin.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place(String);

impl Place {
    /// The way down from `top`, if this lies at or below it.
    pub fn below(&self, top: &Self) -> Option<&str> {
        Path::new(&self.0).strip_prefix(&top.0).ok()?.to_str()
    }

    pub fn ends_with(&self, text: &str) -> bool {
        self.0.ends_with(text)
    }
}

/// What must be known of this machine in order to name places on it.
#[derive(Clone, Debug)]
pub struct Places {
    home: PathBuf,
    /// Each host's cache of plugins, and how many folders below it the versions lie.
    plugin_caches: Vec<(PathBuf, usize)>,
}

impl Places {
    pub fn new(environment: &Environment) -> Self {
        let mut plugin_caches = Vec::new();
        for (_, adapter) in adapters() {
            if let Some(cache) = adapter.plugin_cache_layout(environment)
                && let Ok(folder) = real_path(&cache.folder)
            {
                plugin_caches.push((folder, cache.version_depth));
            }
        }
        Self {
            home: environment.home.clone(),
            plugin_caches,
        }
    }

    pub fn place_of(&self, path: &Path) -> Place {
        for (cache, version_depth) in &self.plugin_caches {
            let Ok(inside) = path.strip_prefix(cache) else {
                continue;
            };
            let mut unversioned = cache.clone();
            for (depth, name) in (1..).zip(inside) {
                if depth == *version_depth {
                    unversioned.push(ANY_VERSION);
                } else {
                    unversioned.push(name);
                }
            }
            return Place(portable(&unversioned));
        }
        Place(portable(path))
    }

    /// How a file stores `place`: from `root` with `./`, from home with `~/`, or else whole.
    pub fn spell(&self, place: &Place, root: Option<&Path>) -> String {
        let from_home = place.below(&self.place_of(&self.home));
        if let Some(root) = root
            && let Some(from_root) = place.below(&self.place_of(root))
        {
            // The hosts' hidden folders are the user's, even if the root lies around them.
            let is_users_own =
                self.home.starts_with(root) && from_home.is_some_and(|path| path.starts_with('.'));
            if !is_users_own {
                return with_prefix(".", from_root);
            }
        }
        match from_home {
            Some(from_home) => with_prefix("~", from_home),
            None => place.0.clone(),
        }
    }

    /// The place that a stored path stands for.
    pub fn resolve(&self, stored: &str, root: &Path) -> Place {
        let path = match Path::new(stored).strip_prefix("~") {
            Ok(from_home) => self.home.join(from_home),
            Err(_) => root.join(stored),
        };
        self.place_of(&normalize(&path))
    }
}

/// A path as every system spells it: with forward slashes and composed accents.
pub fn portable(path: &Path) -> String {
    text::composed(&path.to_string_lossy()).replace(MAIN_SEPARATOR, "/")
}

fn with_prefix(prefix: &str, rest: &str) -> String {
    if rest.is_empty() {
        prefix.to_owned()
    } else {
        format!("{prefix}/{rest}")
    }
}
