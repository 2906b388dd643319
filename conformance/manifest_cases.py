"""Manifests of a plugin and of a marketplace, sound and damaged."""

import json

PLUGIN = "shop/tea/.claude-plugin/plugin.json"
MARKETPLACE = "shop/.claude-plugin/marketplace.json"
PROMPT = "---\nname: pour\ndescription: Pours. Use when asked.\n---\nPour.\n"
# What lies around each manifest.
FILES = {
    PLUGIN: '{"name": "tea", "version": "1.0.0"}',
    "shop/tea/skills/pour/SKILL.md": PROMPT,
    "shop/tea/commands/sip.md": PROMPT,
    "shop/tea/agents/taster.md": PROMPT,
    "shop/tea/hooks/hooks.json": '{"hooks": {}}',
    "shop/tea/.mcp.json": '{"mcpServers": {}}',
    "shop/bare/skills/pour/SKILL.md": PROMPT,
}
ABSENT = object()
OFFER = {"name": "tea", "source": "./tea"}

# The file, and its text.
Case = tuple[str, str]
Members = dict[str, object]


def changed(members: Members, changes: Members) -> Members:
    return {key: value for key, value in (members | changes).items() if value is not ABSENT}


def plugin(**changes: object) -> Case:
    return PLUGIN, json.dumps(changed({"name": "tea"}, changes))


def marketplace(**changes: object) -> Case:
    return MARKETPLACE, json.dumps(changed({"name": "shop", "owner": {"name": "o"}, "plugins": [OFFER]}, changes))


def offer(**changes: object) -> Case:
    return marketplace(plugins=[changed(dict(OFFER), changes)])


# Values for the keys that a plugin and its entry in a marketplace share.
SHARED_VALUES: dict[str, list[object]] = {
    "name": [ABSENT, "", "Tea Pot", "Tea_Pot", "a/b", "a:b", "a@b", 5, "claude-tea", "tea-for-claude", "anthropic"],
    "version": [1, "1.0.0", None],
    "description": [["a"], None, ""],
    "author": ["me", {}, {"name": ""}, {"name": "a"}, {"name": "a", "email": 5}, [{"name": "a"}]],
    "homepage": ["", "tea.test/a", "https://tea.test"],
    "repository": [{"url": "x"}, "x"],
    "license": [{"a": 1}],
    "keywords": ["a", [1], ["a"]],
    "unknown": [1],
    "skills": [
        *("./skills", "skills", ".", "./", "./Skills", None, [], {"a": 1}, [{"name": "pour"}]),
        *(["./skills/pour"], ["skills/pour"], ["./skills/pour/SKILL.md"], ["./none"], ["./skills/*"]),
        *(["../bare"], ["./../bare"], ["/skills"], [".\\skills"]),
    ],
    "commands": [
        *("./commands", ["commands/sip.md"], ["./commands/none.md"], [{"name": "a"}]),
        *({"a": {"source": "./commands/sip.md"}}, {"a": "./commands/sip.md"}),
    ],
    "agents": ["./agents", ["./agents/taster.md"], ["./agents/none.md"], ["agents/taster.md"]],
    "hooks": ["./hooks/hooks.json", "./none.json", "hooks/hooks.json", "./hooks", {}, 5],
    "mcpServers": ["./.mcp.json", "./none.json", ".mcp.json", {}, 5],
    "lspServers": ["./none.json"],
    "outputStyles": ["x", "./none"],
    "dependencies": [[], {"a": "1"}, "a"],
    "userConfig": [[], {}],
    "settings": [5],
    "defaultEnabled": ["no", True],
}
SOURCES: list[object] = [
    *(ABSENT, 5, "tea", "./tea/", "./bare", "./none", "../tea", "./tea/../tea", "https://tea.test/a.git"),
    *({"source": "github", "repo": "a/b"}, {"source": "github"}, {"type": "github", "repo": "a/b"}),
    *({"source": "local", "path": "./tea"}, {"source": "url", "url": "https://tea.test/a.git"}),
    *({"source": "git", "url": "https://tea.test/a.git"}, {"source": "git-subdir", "url": "a/b", "path": "c"}),
    *({"source": "git-subdir", "url": "a/b"}, {"source": "npm", "package": "a"}, {"source": "pip", "package": "a"}),
]
MARKETPLACE_NAMES: list[object] = [
    *(ABSENT, "", "My Shop", "My_Shop", "a/b", "claude-skills", "claude-plugins", "inline", "builtin"),
    *("agent-skills", "anthropic-plugins", "anthropic-marketplace", "anthropic-agent-skills", "life-sciences"),
    *("claude-code-plugins", "claude-code-marketplace", "claude-plugins-official", "knowledge-work-plugins"),
]


def cases() -> list[Case]:
    found = [(PLUGIN, text) for text in ("", "[]", '{"name": "tea",}', '{"name": "tea"} // a', '\ufeff{"name": "tea"}')]
    for key, values in SHARED_VALUES.items():
        found += [make(**{key: value}) for value in values for make in (plugin, offer)]
    found += [offer(source=source) for source in SOURCES]
    found += [marketplace(name=name) for name in MARKETPLACE_NAMES]
    found += [marketplace(owner=owner) for owner in (ABSENT, "o", {})]
    found += [marketplace(plugins=plugins) for plugins in (ABSENT, {}, [OFFER, OFFER], ["./tea"])]
    found += [marketplace(metadata=metadata) for metadata in (1, {"version": 1}, {"description": "a"})]
    return found + [
        (MARKETPLACE, "{"),
        marketplace(version=1),
        marketplace(description=1),
        marketplace(metadata={"pluginRoot": "./"}, plugins=[{"name": "tea", "source": "tea"}]),
        offer(version="9.9.9"),
        offer(tags="a"),
        offer(category=1),
        offer(strict="no"),
        offer(strict=False),
        offer(strict=False, skills=["./skills/pour"]),
        offer(strict=False, skills=["./skills/pour"], source="./bare"),
        offer(strict=False, skills=["./skills/pour", "./none"], source="./bare"),
        offer(skills=["./skills/pour"], source="./bare"),
    ]
