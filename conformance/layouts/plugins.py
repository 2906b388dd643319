"""What the hosts' own commands install: plugins, extensions, and added folders."""

from layout import CLAUDE, CODEX, COPILOT, GEMINI, OPENCODE, PROJECT, ROOT, Layout

MARKET = "home/market"
CLAUDE_MANIFEST = ".claude-plugin/plugin.json"
# Each plugin, and where its manifest is.
MANIFESTS = {
    "tea": CLAUDE_MANIFEST,
    "off": CLAUDE_MANIFEST,
    "custom": CLAUDE_MANIFEST,
    "coffee": ".codex-plugin/plugin.json",
    "cocoa": ".github/plugin/plugin.json",
    "milk": "plugin.json",
}


def offer(layout: Layout, plugins: list[str]) -> None:
    """Writes a marketplace, whose plugin `tea` has skills of every shape."""
    for name in plugins:
        folder = f"{MARKET}/plugins/{name}"
        manifest = {"name": name, "version": "1.2.0"}
        if name == "custom":
            manifest["skills"] = "./extra"
            layout.skill(f"{folder}/extra/custom-extra")
        layout.write_json(f"{folder}/{MANIFESTS[name]}", manifest)
        layout.skill(f"{folder}/skills/{name}-skill")
        layout.skill(f"{folder}/skills/shared")
    tea = f"{MARKET}/plugins/tea"
    layout.skill(f"{tea}/skills/group/tea-deep")
    layout.skill(f"{tea}/skills/tea-folder", name="tea-named")
    layout.skill(f"{tea}/skills/.tea.dot", name="tea-dot")
    layout.skill(f"{tea}/skills/tea-manual", keys="disable-model-invocation: true\n")
    layout.skill(f"{tea}/skills/tea-paths", keys="paths: src/**\n")
    layout.skill(f"{tea}/skills/everywhere")
    layout.write(f"{tea}/skills/tea-plain/SKILL.md", "---\nname: tea-plain\n---\nHas no description.\n")
    layout.write(f"{tea}/commands/tea-command.md", "---\ndescription: Is a command.\n---\nPour.\n")
    layout.skill("home/.agents/skills/everywhere")
    layout.skill("home/.claude/skills/everywhere")
    offers = [{"name": name, "source": f"./plugins/{name}"} for name in plugins]
    listing = {"name": "shop", "owner": {"name": "shop"}, "plugins": offers}
    layout.write_json(f"{MARKET}/.claude-plugin/marketplace.json", listing)


def installed(name: str, host: str, plugins: list[str]) -> Layout:
    """A layout in which `host` installs `plugins` from the marketplace."""
    layout = Layout(name, (host,))
    offer(layout, plugins)
    layout.commands.append((host, "plugin", "marketplace", "add", f"{ROOT}/{MARKET}"))
    for plugin in plugins:
        layout.commands.append((host, "plugin", "add" if host == CODEX else "install", f"{plugin}@shop"))
    return layout


def claude_code() -> Layout:
    layout = installed("installed-claude-code", CLAUDE, ["tea", "off", "custom", "coffee"])
    layout.commands.append((CLAUDE, "plugin", "disable", "off@shop"))
    for name in ("kit", "unused"):
        layout.write_json(f"home/.claude/skills/{name}-folder/{CLAUDE_MANIFEST}", {"name": name})
        layout.skill(f"home/.claude/skills/{name}-folder/skills/{name}-skill")
    layout.skill("home/.claude/skills/kit-folder")
    layout.commands.append((CLAUDE, "plugin", "disable", "unused@skills-dir"))
    return layout


def claude_code_records() -> Layout:
    """Records that no command leaves in this state: without a switch, of other projects, and with a `pluginRoot`."""
    layout = Layout("plugin-records-claude-code", (CLAUDE,))
    plugins = "home/.claude/plugins"
    records = {}
    scopes = {"on": "", "unset": "", "here": PROJECT, "elsewhere": "home/other"}
    for name, project in scopes.items():
        folder = f"{plugins}/cache/shop/{name}/1.0.0"
        layout.write_json(f"{folder}/{CLAUDE_MANIFEST}", {"name": name})
        layout.skill(f"{folder}/skills/{name}-skill")
        record = {"scope": "project", "projectPath": f"{ROOT}/{project}"} if project else {"scope": "user"}
        records[f"{name}@shop"] = [record | {"installPath": f"{ROOT}/{folder}", "version": "1.0.0"}]
    layout.write_json(f"{plugins}/installed_plugins.json", {"version": 2, "plugins": records})
    offers = [{"name": name, "source": f"./{name}"} for name in scopes]
    owner = {"owner": {"name": "shop"}}
    layout.write_json(
        f"{plugins}/marketplaces/shop/.claude-plugin/marketplace.json", {"name": "shop", "plugins": offers} | owner
    )
    rooted = {"name": "own", "metadata": {"pluginRoot": "./all"}, "plugins": [{"name": "rooted", "source": "rooted"}]}
    layout.write_json("home/own/.claude-plugin/marketplace.json", rooted | owner)
    layout.skill("home/own/all/rooted/skills/rooted-skill")
    sources = {
        "shop": ({"source": "github", "repo": "shop/shop"}, f"{plugins}/marketplaces/shop"),
        "own": ({"source": "directory", "path": f"{ROOT}/home/own"}, "home/own"),
    }
    known = {
        name: {"source": source, "installLocation": f"{ROOT}/{folder}", "lastUpdated": "2026-01-01T00:00:00Z"}
        for name, (source, folder) in sources.items()
    }
    layout.write_json(f"{plugins}/known_marketplaces.json", known)
    layout.write_json("home/.claude/settings.json", {"enabledPlugins": {"on@shop": True, "rooted@own": True}})
    layout.write_json(f"{PROJECT}/.claude/settings.json", {"enabledPlugins": {"here@shop": True}})
    return layout


def claude_code_project_plugin(name: str, is_trusted: bool) -> Layout:
    layout = Layout(f"project-plugin-{name}", (CLAUDE,))
    layout.repository()
    layout.write_json(f"{PROJECT}/.claude/skills/kit/{CLAUDE_MANIFEST}", {"name": "kit"})
    layout.skill(f"{PROJECT}/.claude/skills/kit/skills/bundled")
    layout.write_json("home/.claude.json", {"projects": {f"{ROOT}/{PROJECT}": {"hasTrustDialogAccepted": is_trusted}}})
    return layout


def codex_versions() -> Layout:
    layout = Layout("plugin-records-codex", (CODEX,))
    versions = {"many": ("1.9.0", "1.10.0"), "own": ("local", "2.0.0"), "off": ("1",), "unset": ("1",), "bare": ("1",)}
    for name, folders in versions.items():
        for version in folders:
            folder = f"home/.codex/plugins/cache/shop/{name}/{version}"
            layout.write_json(f"{folder}/.codex-plugin/plugin.json", {"name": name})
            layout.skill(f"{folder}/skills/{name}-{version.replace('.', '-')}")
    tables = {"many": "enabled = true", "own": "enabled = true", "off": "enabled = false", "bare": "", "gone": ""}
    layout.write(
        "home/.codex/config.toml", "".join(f'[plugins."{name}@shop"]\n{key}\n' for name, key in tables.items())
    )
    return layout


def copilot() -> Layout:
    layout = installed("installed-copilot", COPILOT, list(MANIFESTS))
    for name in ("direct", "unused"):
        layout.write_json(f"home/source/{name}/plugin.json", {"name": name})
        layout.skill(f"home/source/{name}/skills/{name}-skill")
        layout.commands.append((COPILOT, "plugin", "install", f"{ROOT}/home/source/{name}"))
    for name in ("added-skill", "everywhere", "tea-skill", "group/added-deep"):
        layout.skill(f"home/source/added/{name}")
    layout.skill("home/source/single")
    layout.commands += [
        (COPILOT, "plugin", "disable", "off@shop"),
        (COPILOT, "plugin", "disable", "unused"),
        (COPILOT, "skill", "add", f"{ROOT}/home/source/added"),
        (COPILOT, "skill", "add", f"{ROOT}/home/source/single/SKILL.md"),
        (COPILOT, "skill", "disable", "tea-named"),
        (COPILOT, "skill", "disable", "milk:shared"),
    ]
    return layout


def gemini_cli() -> Layout:
    layout = Layout("installed-gemini-cli", (GEMINI,))
    layout.trust("home")
    for name in ("copied", "linked", "off", "off-here"):
        layout.write_json(f"home/source/{name}/gemini-extension.json", {"name": name, "version": "1.0.0"})
        layout.skill(f"home/source/{name}/skills/{name}-skill")
        layout.skill(f"home/source/{name}/skills/shared")
        verb = "link" if name == "linked" else "install"
        layout.commands.append((GEMINI, "extensions", verb, f"{ROOT}/home/source/{name}", "--consent"))
    for folder in ("source/copied/skills/everywhere", "source/copied/skills/unwanted", ".gemini/skills/everywhere"):
        layout.skill(f"home/{folder}")
    layout.skill("home/source/single")
    layout.skill("home/source/live")
    layout.commands += [
        (GEMINI, "extensions", "disable", "off"),
        (GEMINI, "extensions", "disable", "off-here", "--scope", "workspace"),
        (GEMINI, "skills", "disable", "unwanted"),
        (GEMINI, "skills", "install", f"{ROOT}/home/source/single", "--consent"),
        (GEMINI, "skills", "link", f"{ROOT}/home/source/live", "--consent"),
    ]
    return layout


def opencode_paths() -> list[Layout]:
    own = Layout("added-folders-opencode", (OPENCODE,))
    for folder in ("home/team/recipe", "home/team/deep/er", "home/team/.dot", f"{PROJECT}/near/by", "home/far/away"):
        own.skill(folder, name=folder.rsplit("/", 1)[-1].strip("."))
    paths = ["~/team", "near", f"{ROOT}/home/far/away", "~/missing"]
    own.write_json("home/.config/opencode/opencode.json", {"skills": {"paths": paths}})

    layered = Layout("added-folders-layered-opencode", (OPENCODE,), files=dict(own.files))
    layered.write_json("home/.config/opencode/opencode.json", {"skills": {"paths": ["~/team"]}})
    layered.write(f"{PROJECT}/opencode.jsonc", '{ // Ours.\n"skills": {"paths": ["near"]}, }')
    return [own, layered]


def layouts() -> list[Layout]:
    codex = installed("installed-codex", CODEX, ["tea", "custom", "coffee"])
    trust = [claude_code_project_plugin("trusted", True), claude_code_project_plugin("untrusted", False)]
    return [
        claude_code(),
        claude_code_records(),
        *trust,
        codex,
        codex_versions(),
        copilot(),
        gemini_cli(),
        *opencode_paths(),
    ]
