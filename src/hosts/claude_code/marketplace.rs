//! A marketplace: a repository or folder with a list of the plugins that it offers.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::hosts::manifest::{MARKETPLACE_LIST, find_offer, offered_folder};
use crate::hosts::reader::ConfigReader;

/// Where a marketplace is on this machine.
pub struct Marketplace {
    pub folder: PathBuf,
    /// Whether it is a folder of the user's own, whose plugins load in place and not from a copy.
    pub is_local: bool,
}

impl Marketplace {
    /// The marketplace called `name`. `known` is the content of `known_marketplaces.json`.
    pub fn locate(reader: &ConfigReader, plugins_folder: &Path, known: &Value, name: &str) -> Self {
        let record = &known[name];
        let folder = match record["installLocation"].as_str() {
            Some(location) => reader.environment.expand(Path::new(location)),
            None => plugins_folder.join("marketplaces").join(name),
        };
        Self {
            folder,
            is_local: record["source"]["source"] == "directory",
        }
    }
}

/// The folder in the marketplace at `folder` that `offer` gives for its plugin.
pub fn folder_of_offer(reader: &mut ConfigReader, folder: &Path, offer: &Value) -> Option<PathBuf> {
    offered_folder(folder, &reader.json(&folder.join(MARKETPLACE_LIST)), offer)
}

/// What the list of plugins in `folder` says about the one called `name`.
pub fn read_offer(reader: &mut ConfigReader, folder: &Path, name: &str) -> Option<Value> {
    let list = reader.json(&folder.join(MARKETPLACE_LIST));
    find_offer(&list, name).cloned()
}
