#!/usr/bin/env python3
"""Measures `find` and `triggers` on the authors' own requests in collections.tsv. docs/search.md has the method."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tables
from audits import HERE, lot
from baseline import Baseline


@dataclass(frozen=True)
class Request:
    text: str
    skill: str
    should_trigger: bool


@dataclass(frozen=True)
class Skilltop:
    program: Path
    home: str
    folders: list[str]

    def ask(self, command: str, *arguments: str) -> dict[str, Any]:
        """The folders are given after `arguments`, which may therefore end in `--` and a request."""
        line = [str(self.program), "--home", self.home, command, "--json", *arguments, *self.folders]
        done = subprocess.run(line, env={"HOME": self.home}, cwd=self.home, capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1):
            sys.exit(f"{command} {arguments}: {done.stderr}")
        return dict(json.loads(done.stdout))

    def rank(self, request: Request) -> list[str]:
        found = self.ask("find", "--kind=skill", "--limit=10", "--", request.text)["entries"]
        return list(dict.fromkeys(folder_name(entry) for entry in found))

    def agrees(self, request: Request) -> bool:
        contest = self.ask("triggers", f"--request={request.text}")["request"]
        is_taken = contest["winner"] is not None and folder_name(contest["contenders"][0]) == request.skill
        return is_taken == request.should_trigger


def folder_name(entry: dict[str, Any]) -> str:
    return Path(entry["path"]).parent.name


def cases_in(file: Path) -> list[Any]:
    text = file.read_text(encoding="utf-8")
    if file.suffix == ".jsonl":
        return [json.loads(line) for line in text.splitlines() if line.strip()]
    whole = json.loads(text)
    return whole if isinstance(whole, list) else whole.get("queries") or whole.get("evals") or []


def requests_in(folder: Path, row: tables.Row) -> list[Request]:
    """A file is about the skill whose folder holds it, or else the one that it is named after."""
    requests = []
    for file in sorted(folder.glob(row["requests"])):
        owner = file.parent.parent.name if file.parent.name == "evals" else file.stem
        for case in cases_in(file):
            text = next((case[key] for key in ("q", "query", "question", "prompt") if key in case), None)
            if not isinstance(text, str) or case.get("split", "") != row["split"]:
                continue
            expected = case.get("expected_skill", owner)
            should_trigger = bool(expected) and case.get("should_trigger", case.get("expect") != "no-trigger")
            requests.append(Request(text, expected or owner, should_trigger))
    return requests


def percent(outcomes: list[bool]) -> str:
    return f"{100 * sum(outcomes) / len(outcomes):.1f}%" if outcomes else "-"


def first_and_top_three(requests: list[Request], rankings: list[list[str]]) -> list[str]:
    pairs = list(zip(requests, rankings, strict=True))
    return [percent([request.skill in ranking[:depth] for request, ranking in pairs]) for depth in (1, 3)]


def measure(program: Path, folder: Path, row: tables.Row, size: int, home: str) -> list[str]:
    files = {file.parent.name: file for file in sorted(folder.glob(row["skills"]))}
    if not files:
        sys.exit(f"{folder} must hold {row['repository']} at {row['commit']}.")
    skilltop = Skilltop(program, home, [os.path.commonpath(list(files.values()))])
    entries = [entry for entry in skilltop.ask("list")["entries"] if folder_name(entry) in files]
    baseline = Baseline(
        heads={folder_name(entry): f"{entry['name']} {entry['description']}" for entry in entries},
        files={name: file.read_text(encoding="utf-8", errors="replace") for name, file in files.items()},
    )
    requests = [request for request in requests_in(folder, row) if request.skill in files]
    requests.sort(key=lambda request: lot(1, request.text))
    wanted = [request for request in requests if request.should_trigger][:size]
    unwanted = [request for request in requests if not request.should_trigger][:size]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return [
            f"{row['repository']} {row['split']}",
            str(len(files)),
            str(len(wanted)),
            *first_and_top_three(wanted, [baseline.rank(request.text) for request in wanted]),
            *first_and_top_three(wanted, list(pool.map(skilltop.rank, wanted))),
            percent(list(pool.map(skilltop.agrees, wanted))),
            percent(list(pool.map(skilltop.agrees, unwanted))),
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the build of skilltop to measure")
    parser.add_argument("clones", type=Path, help="a folder with a clone named owner+name of each repository")
    parser.add_argument("--part", choices=("tuning", "set-aside"), default="tuning")
    parser.add_argument("--size", type=int, default=300, help="how many requests to draw from each collection")
    arguments = parser.parse_args()
    print("collection\tskills\trequests\tBM25 first\tin three\tfind first\tin three\ttriggers wins\trightly leaves")
    with tempfile.TemporaryDirectory() as home:
        for row in tables.read(HERE / "collections.tsv"):
            if row["part"] == arguments.part:
                folder = arguments.clones.resolve() / row["repository"].replace("/", "+")
                print("\t".join(measure(arguments.program.resolve(), folder, row, arguments.size, home)), flush=True)


if __name__ == "__main__":
    main()
