//! Plugins that a marketplace cuts from one repository.

use serde_json::json;

use super::fixture::{home_with_skills, plant_json};
use crate::home::{Home, assert_has, each, skill};

const CACHE: &str = ".claude/plugins/cache/shop";
const MARKETPLACE: &str = ".claude/plugins/marketplaces/shop";

/// Two plugins that are each a full copy of a repository with two skills, and declare one of them.
/// A third is installed only for another project.
fn home_with_subsets() -> Home {
    let home = home_with_skills(&[]);
    for plugin in ["hot", "cold"] {
        for name in ["kettle", "fridge"] {
            home.plant(&skill(&format!("{CACHE}/{plugin}/1/skills/{name}"), ""));
        }
    }
    let records = json!({ "plugins": {
        "hot@shop": [{ "installPath": format!("~/{CACHE}/hot/1") }],
        "cold@shop": [{ "installPath": format!("~/{CACHE}/cold/1") }],
        "other@shop": [{
            "scope": "project",
            "projectPath": "/elsewhere",
            "installPath": format!("~/{CACHE}/hot/1"),
        }],
    } });
    plant_json(&home, ".claude/plugins/installed_plugins.json", records);
    let offers = json!({ "plugins": [
        { "name": "hot", "source": "./", "skills": ["./skills/kettle"] },
        { "name": "cold", "source": "./", "skills": ["./skills/fridge"] },
    ] });
    let list_of_plugins = format!("{MARKETPLACE}/.claude-plugin/marketplace.json");
    plant_json(&home, &list_of_plugins, offers);
    home
}

#[test]
fn each_skill_loads_only_from_the_plugin_that_declares_it() {
    let home = home_with_subsets();
    let entries = home.json(&["list"])["entries"].take();
    assert_eq!(each(&entries, "name"), ["fridge", "kettle"]);
    assert_eq!(each(&entries, "plugin"), ["cold", "hot"]);
    assert_has(
        home.run(&["doctor"]).out,
        "fridge (identical to cold:fridge)",
    );
}

#[test]
fn a_cached_skill_that_differs_from_the_marketplaces_has_drifted() {
    let home = home_with_subsets();
    let upstream = format!("{MARKETPLACE}/skills/kettle");
    home.plant(&skill(&upstream, ""));
    assert!(!home.card("kettle")["notes"].to_string().contains("drifted"));

    home.plant(&skill(&upstream, "Newer."));
    assert_has(&home.card("kettle")["notes"], "drifted");
    assert_has(
        home.json(&["doctor"]),
        "claude plugin uninstall hot@shop && claude plugin install hot@shop",
    );
}
