"""Runs skilltop on the repositories of one part, each at its recorded commit."""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tables

HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class RepositoryAudit:
    repository: str
    folder: Path
    # What `skilltop audit --json` printed.
    result: dict[str, Any]

    def relative(self, path: str) -> str:
        return os.path.relpath(path, self.folder)


def repositories(part: str) -> list[tables.Row]:
    return [row for row in tables.read(HERE / "repositories.tsv") if row["part"] == part]


def audit_all(program: Path, clones: Path, part: str, options: list[str]) -> list[RepositoryAudit]:
    """The clone of `owner/name` is the folder `owner+name` in `clones`."""
    audits = []
    with tempfile.TemporaryDirectory() as home:
        for row in repositories(part):
            folder = clones.resolve() / row["repository"].replace("/", "+")
            require_commit(folder, row["commit"])
            command = [str(program), "--home", home, "audit", str(folder), "--json", *options]
            environment = {"HOME": home, "PATH": os.environ["PATH"]}
            done = subprocess.run(command, env=environment, cwd=home, capture_output=True, text=True, check=False)
            if done.returncode not in (0, 1):
                sys.exit(f"{folder}: {done.stderr}")
            audits.append(RepositoryAudit(row["repository"], folder, json.loads(done.stdout)))
    return audits


def require_commit(folder: Path, commit: str) -> None:
    head = subprocess.run(["git", "-C", str(folder), "rev-parse", "HEAD"], capture_output=True, text=True, check=False)
    if head.stdout.strip() != commit:
        sys.exit(f"{folder} must be a clone at {commit}, since the labels name its lines.")


def lot(seed: int, *key: str) -> bytes:
    """Orders things at random. Each keeps its place when others come or go, so that few labels are wasted."""
    return hashlib.sha256("\t".join((str(seed), *key)).encode()).digest()
