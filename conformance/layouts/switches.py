"""Every off switch on every kind of skill, and trust."""

import json

from layout import CLAUDE, CODEX, COPILOT, GEMINI, OPENCODE, PROJECT, ROOT, Layout

from layouts.plugins import CLAUDE_MANIFEST

COMMAND = "---\ndescription: Is a command.\n---\nPour.\n"


def named_targets(layout: Layout, root: str) -> list[str]:
    """Plants a skill for each way in which a setting can name one, and returns those ways."""
    layout.skill(f"{root}/exact")
    layout.skill(f"{root}/by-folder", name="by-folder-name")
    layout.skill(f"{root}/by-name-folder", name="by-name")
    layout.skill(f"{root}/upper")
    layout.skill(f"{root}/Lower")
    for name in ("star-one", "case-one", "mid-a-end", "any", "prefix-one", "slash", "padded", "untouched"):
        layout.skill(f"{root}/{name}")
    return [
        "exact",
        "by-folder",
        "by-name",
        "UPPER",
        "lower",
        "star-*",
        "CASE-*",
        "mid-*-end",
        "an?",
        "prefix",
        "/slash",
        " padded ",
    ]


def claude_code_kinds(layout: Layout) -> list[str]:
    """Plants a skill or command of every kind, and returns all the names that a setting can have for them."""
    names = named_targets(layout, "home/.claude/skills")
    layout.skill(f"{PROJECT}/.claude/skills/of-project")
    layout.write("home/.claude/commands/command.md", COMMAND)
    layout.write("home/.claude/commands/db/seed.md", COMMAND)
    for plugin, skills in (("tea", ("full", "short")), ("all", ("one",)), ("whole", ("two",))):
        layout.write_json(f"home/.claude/skills/{plugin}/{CLAUDE_MANIFEST}", {"name": plugin})
        for skill in skills:
            layout.skill(f"home/.claude/skills/{plugin}/skills/{skill}")
    return [*names, "of-project", "command", "db:seed", "tea:full", "short", "all:*", "whole", "dataviz", "init"]


def claude_code() -> list[Layout]:
    layouts = []
    for value in ("off", "name-only", "user-invocable-only"):
        layout = Layout(f"overrides-{value}", (CLAUDE,))
        overrides = dict.fromkeys(claude_code_kinds(layout), value)
        layout.write_json("home/.claude/settings.json", {"skillOverrides": overrides})
        layouts.append(layout)

    denied = Layout("deny-rules", (CLAUDE,))
    rules = [f"Skill({name})" for name in claude_code_kinds(denied)]
    for name, rule in (
        ("arguments", "arguments *"),
        ("old-form", "old-form:*"),
        ("one-argument", "one-argument x"),
        ("begin-one", "begin *"),
    ):
        denied.skill(f"home/.claude/skills/{name}")
        rules.append(f"Skill({rule})")
    folders = [path.split("/")[-2] for path in denied.files if path.startswith("home/.claude/skills/")]
    denied.starts = [name for name in folders if f"home/.claude/skills/{name}/SKILL.md" in denied.files]
    denied.starts += ["of-project", "command", "db:seed", "tea:full", "tea:short", "all:one", "whole:two"]
    denied.write_json("home/.claude/settings.json", {"permissions": {"deny": rules}})
    layouts.append(denied)

    wholesale: dict[str, object] = {
        "deny-tool": {"permissions": {"deny": ["Skill"]}},
        "deny-star": {"permissions": {"deny": ["Skill(*)"]}},
        "no-bundled": {"disableBundledSkills": True},
        "no-bundled-variable": {"env": {"CLAUDE_CODE_DISABLE_BUNDLED_SKILLS": "1"}},
        "overrides-unknown-value": {"skillOverrides": {"exact": "off", "untouched": False}},
    }
    for name, settings in wholesale.items():
        layout = Layout(name, (CLAUDE,))
        layout.skill("home/.claude/skills/exact")
        layout.skill("home/.claude/skills/untouched")
        layout.write_json("home/.claude/settings.json", settings)
        layouts.append(layout)

    commented = Layout("settings-with-comment", (CLAUDE, COPILOT))
    commented.skill(f"{PROJECT}/.claude/skills/exact")
    commented.write("home/.claude/settings.json", '// Mine.\n{"skillOverrides": {"exact": "off"}}')
    commented.write("home/.copilot/settings.json", '// Mine.\n{"disabledSkills": ["exact"]}')
    return [*layouts, commented, claude_code_layers(PROJECT), claude_code_layers(f"{PROJECT}/app"), commands()]


def claude_code_layers(start: str) -> Layout:
    layout = Layout(f"settings-layers-{start.rsplit('/', 1)[-1]}", (CLAUDE,), start)
    layout.repository()
    files = {
        "user": "home/.claude/settings.json",
        "userlocal": "home/.claude/settings.local.json",
        "top": f"{PROJECT}/.claude/settings.json",
        "toplocal": f"{PROJECT}/.claude/settings.local.json",
        "app": f"{PROJECT}/app/.claude/settings.json",
        "applocal": f"{PROJECT}/app/.claude/settings.local.json",
    }
    for tag, file in files.items():
        overrides = {f"off-{tag}": "off"}
        for other in files.keys() - {tag}:
            overrides |= {f"off-{tag}-on-{other}": "off", f"off-{other}-on-{tag}": "on"}
        layout.write(file, json.dumps({"skillOverrides": overrides}, sort_keys=True))
        for name in sorted(overrides):
            layout.skill(f"home/.claude/skills/{name}")
    return layout


def commands() -> Layout:
    layout = Layout("commands", (CLAUDE, COPILOT))
    for folder in ("home/.claude", f"{PROJECT}/.claude"):
        tag = folder.split("/")[-2]
        layout.write(f"{folder}/commands/{tag}-described.md", COMMAND)
        layout.write(f"{folder}/commands/{tag}-plain.md", "# Pours\n")
        layout.write(f"{folder}/commands/{tag}-manual.md", "---\ndisable-model-invocation: true\n---\nPour.\n")
        layout.write(f"{folder}/commands/group/{tag}-nested.md", COMMAND)
        layout.write(f"{folder}/commands/both.md", COMMAND.replace("a command", f"of {tag}"))
        layout.write(f"{folder}/commands/{tag}-also-skill.md", COMMAND)
        layout.skill(f"{PROJECT}/.claude/skills/{tag}-also-skill")
    return layout


def codex_rule(key: str, value: str, enabled: bool = False) -> str:
    return f"[[skills.config]]\n{key} = {json.dumps(value)}\nenabled = {json.dumps(enabled)}\n"


def codex() -> list[Layout]:
    root = "home/.agents/skills"
    rules = Layout("codex-rules", (CODEX,))
    config = [codex_rule("name", name) for name in named_targets(rules, root)]
    for name in ("file", "folder", "tilde", "relative", "again", "of-project", "by-link", "by-target"):
        rules.skill(f"home/store/{name}" if name.startswith("by-") else f"{root}/{name}")
    for name in ("by-link", "by-target"):
        rules.link(f"{root}/{name}", f"../../store/{name}")
    paths = [f"{ROOT}/{root}/{end}" for end in ("file/SKILL.md", "folder", "again/SKILL.md", "by-link/SKILL.md")]
    paths += ["~/.agents/skills/tilde/SKILL.md", "../.agents/skills/relative/SKILL.md", "~/store/by-target/SKILL.md"]
    config += [codex_rule("path", path) for path in paths]
    config += [codex_rule("name", name) for name in ("tea:full", "short", "imagegen")]
    config += [codex_rule("name", "again", enabled=True), '[plugins."tea@shop"]\nenabled = true\n']
    config.append(f'[projects."{ROOT}/{PROJECT}"]\ntrust_level = "trusted"\n')
    rules.write("home/.codex/config.toml", "".join(config))
    rules.write(f"{PROJECT}/.codex/config.toml", codex_rule("name", "of-project"))
    plugin = "home/.codex/plugins/cache/shop/tea/1.0.0"
    rules.write_json(f"{plugin}/.codex-plugin/plugin.json", {"name": "tea"})
    rules.skill(f"{plugin}/skills/full")
    rules.skill(f"{plugin}/skills/short")

    policies = {
        "block": "policy:\n  allow_implicit_invocation: false\n",
        "flow": "policy: {allow_implicit_invocation: false}\n",
        "true": "policy:\n  allow_implicit_invocation: true\n",
        "quoted": 'policy:\n  allow_implicit_invocation: "false"\n',
        "no": "policy:\n  allow_implicit_invocation: no\n",
        "top": "allow_implicit_invocation: false\n",
        "broken": "interface:\n  short_description: a: b\npolicy:\n  allow_implicit_invocation: false\n",
        "other-product": "policy:\n  products: [chatgpt]\n",
        "own-product": "policy:\n  products: [chatgpt, codex]\n",
    }
    for name, policy in policies.items():
        rules.skill(f"{root}/policy-{name}")
        rules.write(f"{root}/policy-{name}/agents/openai.yaml", policy)

    layouts = [rules]
    wholesale = {
        "no-bundled": "[skills.bundled]\nenabled = false\n",
        "no-listing": "[skills]\ninclude_instructions = false\n",
        "no-plugins": "[features]\nplugins = false\n",
        "untrusted": f'[projects."{ROOT}/{PROJECT}"]\ntrust_level = "untrusted"\n',
    }
    for name, settings in wholesale.items():
        layout = Layout(f"codex-{name}", (CODEX,))
        layout.files = {path: content for path, content in rules.files.items() if path.startswith(plugin)}
        for folder in (root, f"{PROJECT}/.agents/skills", f"{PROJECT}/.codex/skills"):
            layout.skill(f"{folder}/in-{len(layout.files)}")
        layout.write("home/.codex/config.toml", settings + '[plugins."tea@shop"]\nenabled = true\n')
        layouts.append(layout)
    return layouts


def gemini_cli() -> list[Layout]:
    named = Layout("gemini-disabled", (GEMINI,))
    named.trust()
    names = named_targets(named, "home/.gemini/skills")
    named.skill("home/.gemini/skills/of-project")
    named.write_json("home/.gemini/settings.json", {"skills": {"disabled": names}})
    named.write_json(f"{PROJECT}/.gemini/settings.json", {"skills": {"disabled": ["of-project", "skill-creator"]}})

    work = f"{ROOT}/{PROJECT}"
    cases: dict[str, tuple[object, dict[str, str]]] = {
        "no-skills": ({"skills": {"enabled": False}}, {work: "TRUST_FOLDER"}),
        "admin": ({"admin": {"skills": {"enabled": False}}}, {work: "TRUST_FOLDER"}),
        "trust-unset": ({}, {}),
        "trust-off": ({"security": {"folderTrust": {"enabled": False}}}, {}),
        "trust-parent": ({}, {f"{ROOT}/home/other": "TRUST_PARENT"}),
        "trust-refused": ({}, {f"{ROOT}/home": "TRUST_FOLDER", work: "DO_NOT_TRUST"}),
    }
    layouts = [named]
    for name, (settings, trust) in cases.items():
        layout = Layout(f"gemini-{name}", (GEMINI,))
        for folder in ("home/.gemini/skills/own", "home/.gemini/skills/unwanted", f"{PROJECT}/.gemini/skills/local"):
            layout.skill(folder)
        layout.write_json("home/.gemini/extensions/kit/gemini-extension.json", {"name": "kit", "version": "1"})
        layout.skill("home/.gemini/extensions/kit/skills/of-extension")
        layout.write_json("home/.gemini/settings.json", settings)
        layout.write_json("home/.gemini/trustedFolders.json", trust)
        layout.write_json(f"{PROJECT}/.gemini/settings.json", {"skills": {"disabled": ["unwanted"]}})
        layouts.append(layout)
    return layouts


def copilot() -> list[Layout]:
    layout = Layout("copilot-disabled", (COPILOT,))
    layout.repository()
    names = named_targets(layout, "home/.copilot/skills")
    layout.write_json("home/.copilot/settings.json", {"disabledSkills": [*names, "github-pr-media"]})
    for name, file in (("a", ".github/copilot/settings.json"), ("b", ".github/copilot/settings.local.json")):
        layout.skill(f"home/.copilot/skills/of-project-{name}")
        layout.write_json(f"{PROJECT}/{file}", {"disabledSkills": [f"of-project-{name}"]})

    older = Layout("copilot-older-settings", (COPILOT,))
    for folder in ("home/.copilot/skills/exact", "home/added/added"):
        older.skill(folder)
    older.write_json("home/.copilot/config.json", {"disabled_skills": ["exact"], "skill_directories": ["~/added"]})
    return [layout, older]


def opencode() -> list[Layout]:
    file = "home/.config/opencode/opencode.json"
    named = Layout("opencode-permissions", (OPENCODE,), f"{PROJECT}/app")
    named.repository()
    rules = dict.fromkeys(named_targets(named, "home/.agents/skills"), "deny")
    layers = (f"{PROJECT}/opencode.json", f"{PROJECT}/.opencode/opencode.json", "home/.opencode/opencode.json")
    for number, layer in enumerate(layers):
        named.skill(f"home/.agents/skills/layer-{number}")
        named.write_json(layer, {"permission": {"skill": {f"layer-{number}": "deny", f"star-{number}": "allow"}}})
    for name in ("asked", "star-0", "star-kept", "early"):
        named.skill(f"home/.agents/skills/{name}")
    rules |= {"asked": "ask", "star-kept": "allow", "early": "allow", "earl*": "deny"}
    named.write_json(file, {"permission": {"skill": rules}})

    layouts = [named]
    wholesale: dict[str, object] = {
        "deny-skills": {"permission": {"skill": "deny"}},
        "deny-all-but-one": {"permission": {"*": "deny", "skill": {"in-agents": "allow"}}},
        "no-tool": {"tools": {"skill": False}},
        "agent": {"agent": {"build": {"permission": {"skill": {"in-agents": "deny"}}}}},
    }
    variables = ("OPENCODE_DISABLE_EXTERNAL_SKILLS", "OPENCODE_DISABLE_CLAUDE_CODE")
    for name in (*wholesale, *variables):
        layout = Layout(f"opencode-{name.lower().replace('_', '-').removeprefix('opencode-')}", (OPENCODE,))
        for root in ("agents", "claude", "opencode"):
            layout.skill(f"home/.{root}/skills/in-{root}")
        if name in variables:
            layout.variables[name] = "1"
        else:
            layout.write_json(file, wholesale[name])
        layouts.append(layout)
    return layouts


def layouts() -> list[Layout]:
    return [*claude_code(), *codex(), *gemini_cli(), *copilot(), *opencode()]
