"""Seeded random combinations of faults, places, names and switches."""

import json
import random
from collections.abc import Callable

from layout import PROJECT, Layout

from layouts import frontmatter
from layouts.switches import codex_rule

SKILLS_IN_LAYOUT = 60
USER_ROOTS = [
    f"home/{folder}/skills" for folder in (".claude", ".agents", ".codex", ".gemini", ".copilot", ".config/opencode")
]
PROJECT_ROOTS = [f"{folder}/skills" for folder in (".claude", ".agents", ".codex", ".gemini", ".github", ".opencode")]


def random_text(generator: random.Random, name: str, tag: str) -> str:
    """A SKILL.md with any number of the faults that `frontmatter` has one at a time."""

    def sometimes(chance: float, faults: dict[str, str], otherwise: str) -> str:
        return generator.choice(list(faults.values())) if generator.random() < chance else otherwise

    lines = [
        "name: " + sometimes(0.15, frontmatter.NAMES, "NAME"),
        "description: " + sometimes(0.4, frontmatter.DESCRIPTIONS, f"Is {tag}."),
        sometimes(0.4, frontmatter.OTHER_KEYS, ""),
        sometimes(0.2, frontmatter.OTHER_KEYS, ""),
    ]
    generator.shuffle(lines)
    keys = "".join(f"{line}\n" for line in lines if line)
    text = sometimes(0.15, frontmatter.FILES, frontmatter.SOUND).replace(frontmatter.KEYS, keys)
    if generator.random() < 0.1 and "\r" not in text:
        text = text.replace("\n", "\r\n")
    return text.replace("NAME", name)


def mixture(prefix: str, seed: int) -> Layout:
    generator = random.Random(seed)
    layout = Layout(f"{prefix}-{seed}", start=generator.choice([PROJECT, f"{PROJECT}/app"]))
    if generator.random() < 0.7:
        layout.repository()
    if generator.random() < 0.8:
        layout.trust()
    roots = USER_ROOTS + [f"{project}/{root}" for project in (PROJECT, layout.start) for root in PROJECT_ROOTS]
    # Most hosts read these two.
    roots += [root for root in roots if ".claude" in root or ".agents" in root] * 2

    names = [f"tea-{number}" for number in range(SKILLS_IN_LAYOUT)]
    taken = set()
    for number in range(SKILLS_IN_LAYOUT):
        name = generator.choice(names[: number + 1]) if generator.random() < 0.15 else names[number]
        folder = f"{generator.choice(roots)}/{generator.choice([''] * 10 + ['group/', 'a/b/', '.old/'])}{name}"
        if folder in taken:
            continue
        taken.add(folder)
        text = random_text(generator, name, f"number {number}")
        if generator.random() < 0.15:
            layout.write(f"home/store/{number}/{name}/SKILL.md", text)
            layout.link(folder, f"{{root}}/home/store/{number}/{name}")
        else:
            layout.write(f"{folder}/SKILL.md", text)
    add_switches(layout, generator, names)
    return layout


def add_switches(layout: Layout, generator: random.Random, names: list[str]) -> None:
    def some() -> list[str]:
        forms: list[Callable[[str], str]] = [str, str, str, str.upper, lambda name: f"{name}*"]
        return [generator.choice(forms)(name) for name in generator.sample(names, 6)]

    values = ["off", "name-only", "user-invocable-only", "on"]
    for file in ("home/.claude/settings.json", f"{PROJECT}/.claude/settings.json"):
        layout.write_json(file, {"skillOverrides": {name: generator.choice(values) for name in some()}})
    features = f"[features]\nomit_skill_descriptions = {json.dumps(generator.random() < 0.3)}\n"
    layout.write("home/.codex/config.toml", features + "".join(codex_rule("name", name) for name in some()))
    for folder in ("home", PROJECT):
        layout.write_json(f"{folder}/.gemini/settings.json", {"skills": {"disabled": some()}})
    layout.write_json("home/.copilot/settings.json", {"disabledSkills": some()})
    rules = {name: generator.choice(["deny", "deny", "allow"]) for name in some()}
    layout.write_json("home/.config/opencode/opencode.json", {"permission": {"skill": rules}})


def layouts() -> list[Layout]:
    tuned_on = [mixture("mixture", seed) for seed in range(1, 7)]
    return tuned_on + [mixture("unseen-mixture", seed) for seed in range(201, 207)]
