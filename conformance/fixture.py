"""Turns a host's answer into a fixture, which holds no path of this machine and none of the host's own prose."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from layout import CLAUDE, OPENCODE, ROOT, Content, Layout
from questions import Answer, Found

Record = dict[str, Any]

# Of what a host's commands write, these are the files that say what is installed.
INSTALLED = re.compile(
    r"(SKILL\.md|/commands/\w[\w-]*\.md|config\.toml|(plugin|plugins|marketplaces|settings|config|extension|install|enablement)\.json)$"
)
TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z")
LONGEST_WHOLE_DESCRIPTION = 70


@dataclass
class SkillFile:
    """A skill or command of a layout, as it is reached, perhaps through a link."""

    reached: Path
    # Its real path from the root.
    real: str
    text: str


def skill_files(root: Path) -> list[SkillFile]:
    def below(folder: Path, above: tuple[Path, ...]) -> Iterator[Path]:
        for path in sorted(folder.iterdir()):
            if path.is_dir() and path.resolve() not in above and path.name != ".system":
                yield from below(path, (*above, path.resolve()))
            elif path.is_file() and path.suffix == ".md":
                yield path

    files = []
    for path in below(root, ()):
        files.append(SkillFile(path, os.path.relpath(path.resolve(), root), path.read_text(errors="replace")))
    return files


def installed_files(layout: Layout, root: Path) -> dict[str, Content]:
    """The layout's files, with those that its commands have written."""
    files = dict(layout.files)
    for path in sorted(root.rglob("*")) if layout.commands else []:
        name = str(path.relative_to(root))
        if path.is_symlink() and "/skills/" in name:
            files[name] = {"link": os.readlink(path).replace(str(root), ROOT)}
        elif path.is_file() and INSTALLED.search(name) and "/.system/" not in name:
            text = TIME.sub("2026-01-01T00:00:00Z", path.read_text().replace(str(root), ROOT))
            text = re.sub(r"(?m)^//.*", "// A comment.", text)
            # The body of a skill that a host has made from a command is the host's prose.
            files[name] = re.sub(r"(?s)(\n---\n).*", r"\1", text) if "/migrated-" in name else text
    return files


def abbreviated(description: str) -> str:
    """The replay shortens what skilltop says in the same way."""
    text = description.strip()
    if len(text) <= LONGEST_WHOLE_DESCRIPTION:
        return text
    return f"{text[:20]} [{len(text)}] {text[-20:]}"


def files_of_claude_name(name: str, description: str, files: list[SkillFile]) -> list[str]:
    """Claude Code gives no paths, so they are found from the name, and among namesakes, from the description."""

    def has_name(file: SkillFile) -> bool:
        path, last = file.reached, name.rsplit(":", 1)[-1]
        if "/commands/" in str(path):
            return name.endswith(str(path.with_suffix("")).rsplit("/commands/", 1)[-1].replace("/", ":"))
        is_in_plugin = ":" in name and re.sub(r"[^\w-]", "-", path.parent.name, flags=re.ASCII) == last
        return path.name == "SKILL.md" and (path.parent.name == name or is_in_plugin)

    named = [file for file in files if has_name(file)]
    start = description.split(" (scoped to ")[0].split(" (from ")[0]
    described = [file for file in named if start and f"description: {start}\n" in file.text]
    return sorted({file.real for file in described or named})


def files_of(found: Found, description: str, host: str, root: Path, files: list[SkillFile]) -> list[str]:
    """The layout's files that may be the skill that was found. One that is the host's own has none."""
    if found.path is None:
        return files_of_claude_name(found.name, description, files)
    path = Path(found.path)
    if path.is_dir():
        path = path / "SKILL.md" if (path / "SKILL.md").exists() else path / f"{found.name.rsplit(':', 1)[-1]}.md"
    own = {file.real for file in files} & {os.path.relpath(path.resolve(), root)}
    if host == OPENCODE and own:
        # Which of two namesakes it takes changes from run to run.
        declares_name = re.compile(rf"(?m)^name: *{re.escape(found.name)} *(#.*)?$")
        own |= {file.real for file in files if declares_name.search(file.text)}
    return sorted(own)


def to_record(answer: Answer, host: str, root: Path, files: list[SkillFile], own_descriptions: set[str]) -> Record:
    """`own_descriptions` are those that the host lists in an empty home."""
    listed: dict[str, list[str]] = {}
    for name, description in answer.listed:
        listed.setdefault(name, []).append(description)
    later = [Found(name, None) for name in answer.listed_later]

    loaded = []
    for found in answer.found + later:
        descriptions = listed.get(found.name, [])
        first = descriptions[0] if descriptions else ""
        own_files = files_of(found, first, host, root, files)
        if not found.enabled or not own_files or (host == CLAUDE and first in own_descriptions):
            continue
        skill: Record = {"name": found.name, "files": own_files}
        if answer.listing is not None:
            unlisted = "conditional" if found in later else "user-only"
            skill["offered"] = unlisted if not descriptions else "described" if first else "name-only"
        if len(descriptions) == 1 and first and (host != OPENCODE or len(own_files) == 1):
            skill["listed_as"] = abbreviated(first)
        if found.name in answer.denied:
            skill["denied"] = answer.denied[found.name]
        loaded.append(skill)

    record: Record = {"loaded": sorted(loaded, key=lambda skill: (skill["name"], skill["files"]))}
    if answer.listing is not None:
        # The size depends on where the layout was planted, so the replay puts its own root back.
        record["root_mentions"] = answer.listing.count(str(root))
        record["listing_chars"] = len(answer.listing.replace(str(root), ""))
    return record


def dump(value: object, depth: int = 0) -> str:
    """JSON with one file or one skill on each line, so that a change is easy to read."""
    indent = "\n" + " " * (depth + 1)
    if isinstance(value, dict) and value and depth < 3 and not value.keys() & {"link", "folder", "hex"}:
        members = [f"{json.dumps(key)}: {dump(member, depth + 1)}" for key, member in value.items()]
        return "{" + indent + f",{indent}".join(members) + indent[:-1] + "}"
    if isinstance(value, list) and value and depth == 3:
        return "[" + indent + f",{indent}".join(map(dump_line, value)) + indent[:-1] + "]"
    return dump_line(value)


def dump_line(value: object) -> str:
    """Letters stay as they are, and what cannot be seen is escaped."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(character if character.isprintable() else json.dumps(character)[1:-1] for character in text)
