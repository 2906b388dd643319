//! Checks a marketplace's list of plugins.

use std::path::{Path, PathBuf};

use jsonc_parser::ast::{Object, StringLit, Value};
use rustc_hash::FxHashSet;

use super::faults::Faults;
use super::faults::ManifestEffect::{FailsValidation, PassedOver, Refused};
use super::plugin::{check_description, check_id_part, check_reserved_name, is_by_anthropic};
use super::shapes::{Shape, check_optional, check_required, text_of};
use crate::hosts::claude_code::folders::{COMPONENT_KEYS, PLUGIN_MANIFEST};
use crate::text::{self, MIB, WordList, words};

const REQUIRED: [(&str, Shape); 3] = [
    ("name", Shape::Text),
    ("owner", Shape::Person),
    ("plugins", Shape::List),
];
const OPTIONAL: [(&str, Shape); 2] = [("version", Shape::Text), ("description", Shape::Text)];
const OF_ENTRY: [(&str, Shape); 3] = [
    ("tags", Shape::Texts),
    ("category", Shape::Text),
    ("strict", Shape::Flag),
];

/// Each kind of source that is not a folder, with the keys that it needs.
const REMOTE_SOURCES: [(&str, &[&str]); 4] = [
    ("github", &["repo"]),
    ("url", &["url"]),
    ("git-subdir", &["url", "path"]),
    ("npm", &["package"]),
];

/// The kinds of source that are known not to exist. Any other may be newer than this list.
const MISTAKEN_SOURCES: [&str; 7] = [
    "git",
    "local",
    "directory",
    "path",
    "file",
    "relative",
    "pip",
];

pub fn check(marketplace: &Object, folder: &Path, faults: &mut Faults) {
    static RESERVED: WordList = WordList::whole(words!("hosts/reserved-marketplaces"));
    check_required(marketplace, &REQUIRED, faults);
    check_optional(marketplace, &OPTIONAL, Refused, faults);
    check_optional(marketplace, &[("metadata", Shape::Map)], Refused, faults);
    let metadata = marketplace.get_object("metadata");
    if let Some(metadata) = metadata {
        check_optional(metadata, &OPTIONAL, Refused, faults);
    }
    if let Some(name) = marketplace.get_string("name")
        && check_id_part(name, faults)
        && RESERVED.contains(&name.value)
        && !is_by_anthropic(marketplace, "owner")
    {
        faults.add_at(
            Refused,
            name,
            format!("the name {} is reserved", name.value),
            "Give the marketplace a name of its own.",
        );
    }

    let plugin_root = metadata.and_then(|metadata| text_of(metadata, "pluginRoot"));
    let mut names = FxHashSet::default();
    for entry in marketplace
        .get_array("plugins")
        .iter()
        .flat_map(|list| &list.elements)
    {
        let Value::Object(entry) = entry else {
            faults.add_at(
                Refused,
                entry,
                "this entry is not an object".to_owned(),
                "Give it a `name` and a `source`.",
            );
            continue;
        };
        if let Some(name) = entry.get_string("name")
            && !names.insert(&name.value)
        {
            faults.add_at(
                FailsValidation,
                name,
                format!("two plugins are named {}", name.value),
                "Rename or remove one.",
            );
        }
        check_entry(entry, folder, plugin_root, faults);
    }
}

fn check_entry(entry: &Object, marketplace: &Path, plugin_root: Option<&str>, faults: &mut Faults) {
    let folder = match entry.get("source").map(|source| &source.value) {
        Some(Value::StringLit(path)) => local_folder(path, marketplace, plugin_root, faults),
        Some(Value::Object(remote)) => {
            check_remote(remote, faults);
            None
        }
        _ => {
            check_required(entry, &[("source", Shape::Text)], faults);
            None
        }
    };
    check_description(entry, folder.as_deref(), Refused, faults);
    check_optional(entry, &OF_ENTRY, Refused, faults);
    let manifest = folder.and_then(|folder| read_json(&folder.join(PLUGIN_MANIFEST)));
    // A name that the plugin's own manifest has too is reported there.
    if manifest.as_ref().and_then(|own| own["name"].as_str()) != text_of(entry, "name") {
        check_reserved_name(entry, faults);
    }
    if let Some(manifest) = manifest {
        compare_with_manifest(entry, &manifest, faults);
    }
}

/// It is null if the file is there but is not JSON.
fn read_json(file: &Path) -> Option<serde_json::Value> {
    let bytes = text::read_file(file, MIB).ok()?;
    Some(serde_json::from_str(&text::decode(&bytes).text).unwrap_or_default())
}

/// The plugin's folder, if `source` is sound.
fn local_folder(
    source: &StringLit,
    marketplace: &Path,
    plugin_root: Option<&str>,
    faults: &mut Faults,
) -> Option<PathBuf> {
    let path = &*source.value;
    let folder = match plugin_root {
        _ if path.starts_with("./") || path == "." => Some(marketplace.join(path)),
        Some(root) if !path.contains(':') => Some(marketplace.join(root).join(path)),
        _ => None,
    };
    let (cause, repair) = match folder {
        _ if path.split('/').any(|part| part == "..") => (
            "holds `..`",
            "Give its path from the folder that holds .claude-plugin.",
        ),
        None => (
            "does not start with `./`",
            "Start a folder with `./`, and give a repository as an object.",
        ),
        Some(folder) if !folder.is_dir() => {
            ("does not exist", "Correct the path, or remove the entry.")
        }
        Some(folder) => return Some(folder),
    };
    faults.add_at(
        Refused,
        source,
        format!("the source {path} {cause}"),
        repair,
    );
    None
}

fn check_remote(remote: &Object, faults: &mut Faults) {
    let kind = text_of(remote, "source");
    let needed = REMOTE_SOURCES
        .iter()
        .find(|(known, _)| Some(*known) == kind);
    let is_sound = match (needed, kind) {
        (Some((_, keys)), _) => keys.iter().all(|key| text_of(remote, key).is_some()),
        (None, Some(kind)) => !MISTAKEN_SOURCES.contains(&kind),
        (None, None) => false,
    };
    if !is_sound {
        faults.add_at(
            Refused,
            remote,
            "this is no source that it knows".to_owned(),
            "Write a path that starts with `./`, or a `source` of github with `repo`, url with `url`, git-subdir with `url` and `path`, or npm with `package`.",
        );
    }
}

fn compare_with_manifest(entry: &Object, manifest: &serde_json::Value, faults: &mut Faults) {
    let is_strict = entry
        .get_boolean("strict")
        .is_none_or(|strict| strict.value);
    let listed = COMPONENT_KEYS.into_iter().find_map(|key| entry.get(key));
    if !is_strict && let Some(member) = listed {
        faults.add_at(
            Refused,
            &member.name,
            format!("with `\"strict\": false` the entry lists `{}`, but the plugin has a plugin.json too", member.name.as_str()),
            "Remove `\"strict\": false`, or the plugin.json.",
        );
    }
    if let (Some(offered), Some(own)) = (entry.get_string("version"), manifest["version"].as_str())
        && offered.value != own
    {
        faults.add_at(
            PassedOver,
            offered,
            format!("this version differs from the {own} in the plugin's own plugin.json"),
            "Keep the version in plugin.json alone.",
        );
    }
}
