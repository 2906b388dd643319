//! Gemini CLI's extensions, which are its plugins. Each is a copy, or a record of a linked folder.

use std::path::Path;

use serde_json::Value;
use wildmatch::WildMatchPattern;

use super::id::ID;
use super::settings::user_folder;
use crate::hosts::installed_plugins::InstalledPlugins;
use crate::hosts::json::strings;
use crate::hosts::manifest::Manifest;
use crate::hosts::plugin::Plugin;
use crate::hosts::reader::ConfigReader;
use crate::hosts::secrets::mask_credentials;

const MANIFEST: &str = "gemini-extension.json";
const INSTALL_RECORD: &str = ".gemini-extension-install.json";
/// The file that says in which folders each extension is on.
const ENABLEMENT: &str = "extension-enablement.json";

/// The extensions, strongest first. Of two skills with one name, the later extension's wins.
pub fn read(reader: &mut ConfigReader) -> InstalledPlugins {
    let environment = reader.environment;
    let top = user_folder(environment).join("extensions");
    let enablement_file = top.join(ENABLEMENT);
    let enablement = reader.json(&enablement_file);

    let mut installed = InstalledPlugins::default();
    for place in reader.list(&top).iter().rev().filter(|path| path.is_dir()) {
        let record = reader.json(&place.join(INSTALL_RECORD));
        let source = record["source"].as_str();
        let is_link = record["type"] == "link";
        let folder = match source {
            Some(path) if is_link => environment.expand(Path::new(path)),
            _ => place.clone(),
        };
        let manifest = Manifest::read(reader, &folder, &[MANIFEST]);
        let Some(name) = manifest.value["name"].as_str() else {
            if manifest.value.is_object() {
                reader.report(
                    &folder.join(MANIFEST),
                    "has no name, so the extension does not load",
                );
            }
            continue;
        };
        let is_on = is_enabled(&enablement[name]["overrides"], &environment.start);
        let plugin = Plugin {
            disabled: (!is_on).then(|| environment.shorten(&enablement_file)),
            source: source.map(mask_credentials),
            cached: source.is_some() && !is_link,
            skills: vec![folder.join("skills")],
            ..manifest.to_plugin(ID, name)
        };
        installed.add(reader, plugin, &manifest);
    }
    installed
}

/// Each rule is a folder, with `*` after it for all below it, and `!` before it to switch off. The
/// last that matches decides.
fn is_enabled(rules: &Value, start: &Path) -> bool {
    let start = start.to_string_lossy().replace('\\', "/");
    let start = format!("/{}/", start.trim_matches('/'));
    let mut is_on = true;
    for rule in strings(rules) {
        let pattern = rule.strip_prefix('!').unwrap_or(rule);
        // NUL stands in as the wildcard for one character, which leaves `?` an ordinary one.
        if WildMatchPattern::<'*', '\0'>::new(pattern).matches(&start) {
            is_on = !rule.starts_with('!');
        }
    }
    is_on
}
