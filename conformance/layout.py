"""A layout: the files of a made-up home and project, which hosts are then asked about."""

import json
import os
import re
import time
from dataclasses import dataclass, field
from pathlib import Path

CLAUDE, CODEX, GEMINI, COPILOT, OPENCODE = "claude-code", "codex", "gemini-cli", "github-copilot", "opencode"
ALL_HOSTS = (CLAUDE, CODEX, GEMINI, COPILOT, OPENCODE)

# Stands for the scratch folder in the text of a file, a link, a variable or an argument.
ROOT = "{root}"
PROJECT = "home/work"
# In a JSON file, this string stands for a time in milliseconds.
DAYS_AGO = re.compile(r'"\{(\d+) days ago\}"')

# A file's text, or one of {"hex": bytes}, {"link": target} and {"folder": ""}.
Content = str | dict[str, str]


@dataclass
class Layout:
    name: str
    hosts: tuple[str, ...] = ALL_HOSTS
    # The folder in which the hosts start.
    start: str = PROJECT
    files: dict[str, Content] = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)
    # Each is a host and the arguments of one of its own commands. What they write joins the files.
    commands: list[tuple[str, ...]] = field(default_factory=list)
    # In Claude Code, the stand-in asks to read these files and to start these skills.
    reads: list[str] = field(default_factory=list)
    starts: list[str] = field(default_factory=list)

    def write(self, path: str, content: str | bytes) -> None:
        self.files[path] = content if isinstance(content, str) else {"hex": content.hex()}

    def write_json(self, path: str, value: object) -> None:
        self.write(path, json.dumps(value))

    def link(self, path: str, target: str) -> None:
        self.files[path] = {"link": target}

    def folder(self, path: str) -> None:
        self.files[path] = {"folder": ""}

    def skill(self, folder: str, name: str = "", keys: str = "", description: str = "") -> None:
        """Writes a sound skill. Its description is unlike any other, so a listing tells which copy won."""
        name = name or folder.rsplit("/", 1)[-1]
        description = description or f"Brews pot {len(self.files)}."
        self.write(f"{folder}/SKILL.md", f"---\nname: {name}\ndescription: {description}\n{keys}---\nPour.\n")

    def repository(self, folder: str = PROJECT) -> None:
        """Writes the least that git takes for a repository."""
        self.git_folder(f"{folder}/.git")

    def git_folder(self, path: str) -> None:
        self.write(f"{path}/HEAD", "ref: refs/heads/main\n")
        self.folder(f"{path}/objects")
        self.folder(f"{path}/refs")

    def trust(self, folder: str = PROJECT) -> None:
        """Makes Gemini CLI trust a folder."""
        self.write_json("home/.gemini/trustedFolders.json", {f"{ROOT}/{folder}": "TRUST_FOLDER"})

    def plant(self, root: Path) -> None:
        for folder in ("home", self.start):
            (root / folder).mkdir(parents=True, exist_ok=True)
        for name, content in self.files.items():
            path = root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                text = DAYS_AGO.sub(lambda days: str(int(time.time() - int(days[1]) * 86_400) * 1000), content)
                path.write_bytes(text.replace(ROOT, str(root)).encode())
            elif "hex" in content:
                path.write_bytes(bytes.fromhex(content["hex"]))
            elif "link" in content:
                os.symlink(content["link"].replace(ROOT, str(root)), path)
            else:
                path.mkdir(exist_ok=True)
