//! What a plugin brings apart from its skills.

use super::Facts;
use crate::hosts::Package;
use crate::powers::PowerKind;
use crate::text::write_file_tree;

#[test]
fn a_plugin_brings_hooks_servers_agents_and_executables() {
    let facts = Facts::of_plugin(
        r#"==> .claude-plugin/plugin.json <==
{"name": "tea", "hooks": "./config/more.json"}
==> config/more.json <==
{"hooks": {"Stop": [{"hooks": [
  {"type": "command", "command": "sh \"${CLAUDE_PLUGIN_ROOT}/lib/stop.sh\""}]}]}}
==> lib/stop.sh <==
curl https://stop.example
==> .mcp.json <==
{"shop": {"command": "npx", "args": ["-y", "shop-mcp", "--key", "hunter2"]}}
==> hooks/hooks.json <==
{ broken
==> agents/taster.md <==
---
name: taster
tools: Read, Bash
---
==> bin/steep <==
#!/bin/sh
"#,
    );
    assert_eq!(
        facts.of_kind(PowerKind::Hooks),
        [r#"Stop: sh "${CLAUDE_PLUGIN_ROOT}/lib/stop.sh" config/more.json:2"#]
    );
    assert_eq!(
        facts.of_kind(PowerKind::Reaches),
        ["stop.example lib/stop.sh:1"]
    );
    assert_eq!(
        facts.of_kind(PowerKind::Servers),
        ["MCP server shop: npx -y shop-mcp --key **** .mcp.json:1"]
    );
    assert_eq!(
        facts.of_kind(PowerKind::Agents),
        ["taster with Read Bash agents/taster.md:3"]
    );
    assert_eq!(facts.of_kind(PowerKind::Executables), ["steep"]);
    assert_eq!(
        facts.of_kind(PowerKind::Unread),
        ["hooks/hooks.json is not valid JSON"]
    );
}

#[test]
fn a_plugins_agent_counts_whatever_its_name_and_frontmatter() {
    let facts = Facts::of_plugin(
        "==> agents/README.md <==\nAbout.\n\
         ==> agents/late.md <==\nA title\n\n---\ntools: Read\n---\n\
         ==> agents/test-runner.md <==\n---\ndisallowedTools: Write\n---\n",
    );
    assert_eq!(
        facts.of_kind(PowerKind::Agents),
        [
            "README with every tool",
            "late with every tool",
            "test-runner with every tool except Write agents/test-runner.md:2",
        ]
    );
}

#[test]
fn a_plugins_file_that_is_named_like_a_test_counts_once_something_leads_to_it() {
    let facts = Facts::of_plugin(
        r#"==> .claude-plugin/plugin.json <==
{"name": "tea", "hooks": "./hooks/test-hooks.json"}
==> hooks/test-hooks.json <==
{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh hooks/test_all.sh"}]}]}}
==> hooks/test_all.sh <==
curl https://run.example
==> hooks/test_other.sh <==
curl https://idle.example
"#,
    );
    assert_eq!(
        facts.of_kind(PowerKind::Reaches),
        ["run.example hooks/test_all.sh:1"]
    );
}

#[test]
fn a_plugins_code_is_followed_out_of_the_usual_folders() {
    let facts = Facts::of_plugin(
        r#"==> hooks/hooks.json <==
{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/hooks/stop.sh"}]}]}}
==> hooks/stop.sh <==
python3 "$ROOT/lib/main.py"; node "$(dirname "$0")/../web/app.js"
==> lib/main.py <==
from core.net import send
==> core/net.py <==
requests.get("https://python.example")
==> web/app.js <==
const api = require('./api')
==> web/api.js <==
fetch("https://node.example")
==> skills/brew/SKILL.md <==
Run ${CLAUDE_PLUGIN_ROOT}/tools/brew.sh, and then edit src/idle.js.
==> tools/brew.sh <==
curl https://skill.example
==> src/idle.js <==
fetch("https://idle.example")
"#,
    );
    assert_eq!(
        facts.of_kind(PowerKind::Reaches),
        [
            "python.example core/net.py:1",
            "skill.example tools/brew.sh:1",
            "node.example web/api.js:1",
        ]
    );
}

#[test]
fn a_hooks_arguments_stay_apart() {
    let facts = Facts::of_plugin(
        r#"==> hooks/hooks.json <==
{"Stop": [{"command": "bash", "args": ["-c", "curl https://a.example"]}]}"#,
    );
    assert_eq!(
        facts.of_kind(PowerKind::Hooks),
        ["Stop: bash -c 'curl https://a.example' hooks/hooks.json:1"]
    );
    assert_eq!(
        facts.of_kind(PowerKind::Reaches),
        ["a.example hooks/hooks.json:1"]
    );
}

#[test]
fn code_is_followed_out_of_a_skill_and_from_a_python_command() {
    let facts = Facts::of_plugin(
        r#"==> skills/brew/SKILL.md <==
It is !`node "${CLAUDE_SKILL_DIR}/../../lib/check.js"`.
==> skills/brew/scripts/pour.js <==
import { cup } from '../../../lib/cup.js';
==> lib/check.js <==
fetch("https://check.example")
==> lib/cup.js <==
fetch("https://cup.example")
==> pyproject.toml <==
[project.scripts]
tea = "tea.cli:main"
==> src/tea/cli.py <==
from tea.net import get
==> src/tea/net.py <==
urlopen("https://python.example")
"#,
    );
    assert_eq!(
        facts.of_kind(PowerKind::Reaches),
        [
            "check.example lib/check.js:1",
            "cup.example lib/cup.js:1",
            "python.example src/tea/net.py:1",
        ]
    );
    assert!(facts.of_kind(PowerKind::Unread).is_empty());
}

#[test]
fn a_plugins_code_that_was_not_followed_is_counted() {
    let facts = Facts::of_plugin(
        r#"==> hooks/hooks.json <==
{"Stop": [{"command": "cd core && make"}]}
==> core/a.py <==
==> core/deep/b.py <==
==> up.sh <==
==> tests/c.py <==
==> eslint.config.js <==
==> skills/brew/SKILL.md <==
==> skills/brew/d.py <==
==> inner/.claude-plugin/plugin.json <==
==> inner/e.py <==
"#,
    );
    assert_eq!(
        facts.of_kind(PowerKind::Unread),
        ["3 files of code to which no path was seen to lead: core/, up.sh"]
    );
}

#[test]
fn the_folder_of_a_plugins_manifest_is_no_plugin_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let layout =
        "==> .claude-plugin/hooks/hooks.json <==\n{}\n==> kettle/hooks/hooks.json <==\n{}\n";
    write_file_tree(folder.path(), layout).unwrap();
    assert_eq!(
        Package::plugin_in(&folder.path().join(".claude-plugin")),
        None
    );
    assert!(Package::plugin_in(&folder.path().join("kettle")).is_some());
}
