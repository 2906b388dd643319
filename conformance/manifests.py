#!/usr/bin/env python3
"""Gives Claude Code sound and damaged manifests, and records whether each passes its validator and loads."""

import argparse
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from layout import CLAUDE, ROOT, Layout
from manifest_cases import FILES, PLUGIN, Case, cases
from programs import Bench, Installation, enter_isolation, planted

RECORD = Path(__file__).resolve().parent / "manifests.json"
WORKERS = 2
START = ("-p", "hi", "--output-format", "stream-json", "--verbose")


def loading(bench: Bench, *options: str) -> str:
    lines = bench.run(CLAUDE, *START, *options).stdout.splitlines()
    start = next(event for event in map(json.loads, lines) if event.get("subtype") == "init")
    if not any(name.endswith(":pour") for name in start["skills"]):
        return "refused"
    return "loads-with-errors" if start.get("plugin_errors") else "loads"


def installing(bench: Bench, text: str) -> str:
    if bench.run(CLAUDE, "plugin", "marketplace", "add", f"{ROOT}/shop").returncode != 0:
        return "refused"
    manifest = json.loads(text)
    offer = manifest["plugins"][0]
    if not isinstance(offer, dict) or not offer.get("name"):
        return "refused"
    if isinstance(offer.get("source"), dict):
        return "needs-network"
    if bench.run(CLAUDE, "plugin", "install", f"{offer['name']}@{manifest['name']}").returncode != 0:
        return "refused"
    return loading(bench)


def record(case: Case, installation: Installation) -> dict[str, object]:
    file, text = case
    layout = Layout("manifest")
    for path, content in (FILES | {file: text}).items():
        layout.write(path, content)
    with planted(layout, installation) as bench:
        is_valid = bench.run(CLAUDE, "plugin", "validate", f"{ROOT}/{file}").returncode == 0
        outcome = loading(bench, "--plugin-dir", f"{ROOT}/shop/tea") if file == PLUGIN else installing(bench, text)
    return {"file": file, "text": text, "is_valid": is_valid, "outcome": outcome}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if an answer has changed")
    parser.add_argument("--newest", action="store_true", help="ask the newest host instead of the pinned one")
    arguments = parser.parse_args()
    installation = enter_isolation(arguments.newest)
    with ThreadPoolExecutor(WORKERS) as pool:
        answers = list(pool.map(lambda case: record(case, installation), cases()))
    if arguments.check:
        recorded = json.loads(RECORD.read_text())["cases"]
        drifted = [answer for answer in answers if answer not in recorded]
        print("\n".join(map(json.dumps, drifted)))
        return 1 if drifted else 0
    lines = ",\n  ".join(map(json.dumps, answers))
    version = json.dumps(installation.version(CLAUDE))
    RECORD.write_text(f'{{"version": {version},\n "files": {json.dumps(FILES)},\n "cases": [\n  {lines}\n ]}}\n')
    return 0


if __name__ == "__main__":
    sys.exit(main())
