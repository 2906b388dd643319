//! OpenCode's listing, which has no limit.

use serde_json::{Map, Value, json};

use super::config::user_folder;
use crate::config::Environment;
use crate::hosts::listing::{
    BundledSkill, Cut, FittedListing, Lister, ListingItem, ListingSettings, Snippet,
    fit_unlimited_xml, json_snippet, names_by_file,
};
use crate::hosts::switch::Switch;

const BUNDLED: &[BundledSkill] = &[BundledSkill::new("customize-opencode", 386)];
const BUNDLED_PATH_CHARS: usize = 16;

pub struct OpenCodeLister;

impl Lister for OpenCodeLister {
    fn bundled(&self) -> &'static [BundledSkill] {
        BUNDLED
    }

    fn fit(&self, items: &[ListingItem], _: &ListingSettings) -> FittedListing {
        fit_unlimited_xml(items, BUNDLED_PATH_CHARS)
    }

    fn write_cuts(&self, cuts: &[Cut], _: &[Switch], environment: &Environment) -> Vec<Snippet> {
        const INSTRUCTION: &str = "Merge these rules into it, after any that are there.";
        let user_file = user_folder(environment).join("opencode.json");
        let by_file = names_by_file(cuts, |cut| match cut.ruled_by {
            Some(file) if file != user_file => file.to_owned(),
            _ if cut.is_of_project => environment.project_root().join("opencode.json"),
            _ => user_file.clone(),
        });
        let mut snippets = Vec::new();
        for (file, names) in by_file {
            let rules = names.iter().map(|name| (name.to_string(), json!("deny")));
            let rules: Map<String, Value> = rules.collect();
            let settings = json!({ "permission": { "skill": rules } });
            snippets.push(json_snippet(file, &settings, INSTRUCTION));
        }
        snippets
    }
}
