#!/usr/bin/env python3
"""Plants layouts, asks the real hosts about them, and records the answers as fixtures. It needs Linux and npm."""

import argparse
import difflib
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fixture
from layout import CLAUDE, OPENCODE, Layout
from layouts import all_layouts
from programs import Installation, enter_isolation, planted
from questions import QUESTIONS, NoAnswer

FIXTURES = Path(__file__).resolve().parent / "fixtures"
WORKERS = 2
# How far a listing's size may move before that counts as drift.
SIZE_TOLERANCE = 0.01


def record(layout: Layout, installation: Installation, own_descriptions: set[str]) -> fixture.Record:
    """Each host gets a home of its own, since hosts write there."""
    files, answers = layout.files, {}
    for host in layout.hosts:
        with planted(layout, installation) as bench:
            for command in layout.commands:
                done = bench.run(*command)
                if done.returncode != 0:
                    raise NoAnswer(f"{command} failed: {done.stderr}")
            files = fixture.installed_files(layout, bench.root)
            skill_files = fixture.skill_files(bench.root)
            answer = fixture.to_record(QUESTIONS[host](bench), host, bench.root, skill_files, own_descriptions)
        answers[host] = {"version": installation.version(host)} | answer
    has_reads = bool(layout.reads)
    return {
        "start": layout.start,
        "variables": layout.variables,
        "has_reads": has_reads,
        "files": files,
        "answers": answers,
    }


def has_chance_winner(host: str, answer: fixture.Record) -> bool:
    """Which of two namesakes OpenCode lists changes from run to run, and with it the listing's size."""
    return host == OPENCODE and any(len(skill["files"]) > 1 for skill in answer["loaded"])


def drift(name: str, old: fixture.Record, new: fixture.Record) -> list[str]:
    lines: list[str] = []
    for host, answer in new["answers"].items():
        before = old["answers"].get(host, {"loaded": []})
        skills = [list(map(fixture.dump_line, each["loaded"])) for each in (before, answer)]
        lines += difflib.unified_diff(skills[0], skills[1], f"{name}: {host}", answer["version"], n=0, lineterm="")
        if has_chance_winner(host, answer):
            continue
        sizes = [each.get("listing_chars", 0) for each in (before, answer)]
        if abs(sizes[0] - sizes[1]) > SIZE_TOLERANCE * sizes[0]:
            lines.append(f"{name}: {host}: the listing went from {sizes[0]} to {sizes[1]} characters")
    return lines


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the layouts whose names start with one of these")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if an answer has changed")
    parser.add_argument("--newest", action="store_true", help="ask the newest hosts instead of the pinned ones")
    arguments = parser.parse_args()
    installation = enter_isolation(arguments.newest)
    with planted(Layout("empty"), installation) as bench:
        own_descriptions = {description for _, description in QUESTIONS[CLAUDE](bench).listed}

    def handle(layout: Layout) -> list[str]:
        try:
            new = record(layout, installation, own_descriptions)
        except NoAnswer as error:
            return [f"{layout.name}: no answer: {error}"]
        file = FIXTURES / f"{layout.name}.json"
        if arguments.check:
            return drift(layout.name, json.loads(file.read_text()), new)
        file.write_text(fixture.dump(new) + "\n")
        return []

    layouts = [layout for layout in all_layouts() if layout.name.startswith(tuple(arguments.names or [""]))]
    failures = 0
    with ThreadPoolExecutor(WORKERS) as pool:
        for layout, complaints in zip(layouts, pool.map(handle, layouts), strict=True):
            print("\n".join(complaints) or f"{layout.name}: ok", flush=True)
            failures += bool(complaints)
    return 1 if failures or not layouts else 0


if __name__ == "__main__":
    sys.exit(main())
