//! MCP servers.

use serde_json::json;

use super::fixture::{SECRET, home_with_skills, lived_in_home, plant_json};
use crate::home::{assert_has, each};

const LIST_SERVERS: [&str; 3] = ["list", "--kind", "mcp"];

#[test]
fn every_hosts_servers_are_listed() {
    assert_eq!(
        lived_in_home().names(&LIST_SERVERS),
        ["db", "forgotten", "leaves", "notes", "tracker"]
    );
}

#[test]
fn secrets_reach_no_output() {
    let home = lived_in_home();
    // The message about a file that cannot be parsed must not quote it.
    home.plant(&format!(
        "==> project/.codex/config.toml <==\nkey = '{SECRET}"
    ));

    // Each command comes with a piece of its output, to show that it reached the secret's place.
    let cases: [(&[&str], &str); 5] = [
        (&["list", "--kind", "all"], "--token ****"),
        (&["show", "tracker"], "K=****"),
        (&["show", "notes"], "https://****@a.test"),
        (&["show", "leaves"], "https://a.test/?****"),
        (&["doctor"], "is not valid TOML"),
    ];
    for (arguments, expected) in cases {
        let ran = home.run(arguments);
        let output = format!("{}{}{}", ran.out, ran.err, home.json(arguments));
        assert_has(&output, expected);
        assert!(!output.contains(SECRET), "{arguments:?}");
    }
}

#[test]
fn a_bad_configuration_file_costs_only_its_own_servers() {
    let home = lived_in_home();
    home.write(".claude.json", r#"{ "mcpServers": { "half"#);
    let list = home.json(&LIST_SERVERS);
    let bad_file = home.path(".claude.json");
    assert_eq!(
        each(&list["problems"], "path"),
        [bad_file.to_str().unwrap()]
    );
    assert_eq!(
        each(&list["entries"], "name"),
        ["db", "forgotten", "leaves", "notes"]
    );
}

#[test]
fn a_projects_server_shadows_the_users() {
    let home = home_with_skills(&[]);
    let servers = json!({ "mcpServers": { "db": { "command": "db" } } });
    plant_json(&home, ".claude.json", servers.clone());
    plant_json(&home, "project/.mcp.json", servers);

    let cards = home.json(&["show", "db"])["cards"].take();
    assert_eq!(each(&cards, "scope"), ["project", "user"]);
    assert_eq!(each(&cards, "enabled"), ["true", "false"]);
    assert_has(
        &cards[1]["notes"],
        "shadowed by the project server in ./.mcp.json",
    );
}

#[test]
fn a_file_that_is_both_the_users_and_the_projects_is_read_once() {
    let home = home_with_skills(&[]);
    let server = |name: &str| json!({ "mcpServers": { name: { "command": "x" } } });
    plant_json(&home, ".cursor/mcp.json", server("cursor"));
    plant_json(&home, ".gemini/settings.json", server("gemini"));

    let started_in_home = home.json(&["list", "--kind", "mcp", "--project", ".."]);
    assert_eq!(
        each(&started_in_home["entries"], "name"),
        ["cursor", "gemini"]
    );
    assert_eq!(each(&started_in_home["entries"], "scope"), ["user", "user"]);
}
