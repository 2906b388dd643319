"""Homes with more skills than a listing has room for."""

import random

from layout import ALL_HOSTS, CLAUDE, CODEX, COPILOT, PROJECT, ROOT, Layout

from layouts.plugins import CLAUDE_MANIFEST

WORDS = [
    "tea",
    "pot",
    "leaf",
    "steam",
    "cup",
    "spoon",
    "water",
    "honey",
    "lemon",
    "mint",
    "brew",
    "pour",
    "steep",
    "sip",
    "warm",
    "kettle",
    "it's",
    "thé",
    "<b>",
]
WITH_DESCRIPTIONS = "[features]\nomit_skill_descriptions = false\n"


def sentence(generator: random.Random, most_words: int) -> str:
    return "Makes " + " ".join(generator.choices(WORDS, k=generator.randint(5, most_words))) + "."


def crowd(name: str, seed: int, count: int, hosts: tuple[str, ...], most_words: int = 90) -> Layout:
    """Skills of every size in the user's root, a project's and two plugins, some of them used."""
    generator = random.Random(seed)
    layout = Layout(name, hosts)
    layout.repository()
    layout.trust()
    layout.link("home/.claude/skills", "../.agents/skills")
    layout.link(f"{PROJECT}/.claude/skills", "../.agents/skills")
    places = ["home/.agents/skills"] * 7 + [
        f"{PROJECT}/.agents/skills",
        "home/market/zest/skills",
        "home/market/apple/skills",
    ]
    uses = {}
    for number in range(count):
        place = generator.choice(places)
        folder = f"{generator.choice(WORDS[:16])}-{number}"
        keys = generator.choice([""] * 8 + ["when_to_use: When thirsty.\n", "disable-model-invocation: true\n"])
        declared = f"named-{number}" if generator.random() < 0.05 else folder
        layout.skill(f"{place}/{folder}", declared, keys, sentence(generator, most_words))
        if generator.random() < 0.2:
            prefix = f"{place.split('/')[2]}:" if "market" in place else ""
            last = f"{{{generator.randint(0, 40)} days ago}}"
            uses[prefix + folder] = {"usageCount": generator.randint(1, 30), "lastUsedAt": last}
    layout.write("home/.claude/commands/pour.md", f"---\ndescription: {sentence(generator, most_words)}\n---\n")
    layout.write_json("home/.claude.json", {"skillUsage": uses})
    add_plugins(layout)
    return layout


def add_plugins(layout: Layout) -> None:
    plugins = ("zest", "apple")
    for plugin in plugins:
        layout.write_json(f"home/market/{plugin}/{CLAUDE_MANIFEST}", {"name": plugin})
    offers = [{"name": plugin, "source": f"./{plugin}"} for plugin in plugins]
    layout.write_json(
        "home/market/.claude-plugin/marketplace.json", {"name": "shop", "owner": {"name": "shop"}, "plugins": offers}
    )
    source = {"source": {"source": "directory", "path": f"{ROOT}/home/market"}}
    known = source | {"installLocation": f"{ROOT}/home/market", "lastUpdated": "2026-01-01T00:00:00Z"}
    layout.write_json("home/.claude/plugins/known_marketplaces.json", {"shop": known})
    enabled = {"enabledPlugins": {f"{plugin}@shop": True for plugin in plugins}}
    layout.write_json("home/.claude/settings.json", enabled)
    layout.write_json("home/.copilot/settings.json", enabled | {"extraKnownMarketplaces": {"shop": source}})


def with_claude_settings(layout: Layout, settings: dict[str, object]) -> Layout:
    layout.write_json(f"{PROJECT}/.claude/settings.local.json", settings)
    return layout


def with_codex_config(layout: Layout, config: str) -> Layout:
    layout.write("home/.codex/config.toml", config)
    return layout


def layouts() -> list[Layout]:
    claude_settings: dict[str, dict[str, object]] = {
        "older-model": {"model": "claude-sonnet-4-5", "disableBundledSkills": True},
        "fraction": {"skillListingBudgetFraction": 0.004, "skillListingMaxDescChars": 250},
        "variable": {"env": {"SLASH_COMMAND_TOOL_CHAR_BUDGET": "11000"}, "skillOverrides": {"dataviz": "name-only"}},
    }
    codex_configs = {
        "window": "model_context_window = 100000\n" + WITH_DESCRIPTIONS,
        "names-only": 'model = "gpt-5.5"\n[skills]\nmax_context_tokens = 500\n',
    }
    wide = Layout("crowded-wide-characters", (CLAUDE, CODEX, COPILOT))
    wide.link("home/.claude/skills", "../.agents/skills")
    wide.write("home/.codex/config.toml", WITH_DESCRIPTIONS)
    for number in range(40):
        wide.skill(f"home/.agents/skills/wide-{number}", description="烧水" * (100 + 5 * number))
    return [
        with_codex_config(crowd("crowded-every-host", 1, 160, ALL_HOSTS), WITH_DESCRIPTIONS),
        *(
            with_claude_settings(crowd(f"crowded-{name}", 2, 70, (CLAUDE,)), value)
            for name, value in claude_settings.items()
        ),
        *(with_codex_config(crowd(f"crowded-{name}", 3, 70, (CODEX,)), value) for name, value in codex_configs.items()),
        wide,
        with_codex_config(crowd("unseen-crowd", 301, 220, ALL_HOSTS), WITH_DESCRIPTIONS),
    ]
