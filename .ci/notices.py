#!/usr/bin/env python3
"""Prints NOTICES.md from the lock file. usage: .ci/notices.py > NOTICES.md"""

import subprocess
from collections import defaultdict

INTRODUCTION = """# Licence notices

skilltop is under the MIT licence. A built binary also holds the crates below, each under its own licence, whose text
and copyright lines are in that crate's source. `cargo vendor` fetches them all. `.ci/notices.py` writes this file.

nucleo and nucleo-matcher are under the Mozilla Public License 2.0. They are used unchanged, and their source is at
<https://github.com/helix-editor/nucleo>.

Some crates carry other people's work: onig_sys holds Oniguruma (BSD-2-Clause), and two-face holds syntax
definitions whose licences it lists in its `acknowledgement` module.

| Licence | Crates |
|---|---|"""

TARGETS = ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]


def main() -> None:
    command = ["cargo", "tree", "--locked", "--edges", "normal,no-proc-macro", "--prefix", "none"]
    command += ["--format", "{l}|{p}", *(f"--target={target}" for target in TARGETS)]
    crates: defaultdict[str, set[str]] = defaultdict(set)
    for line in filter(None, subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()):
        licence, package = line.split("|")
        crates[licence].update({package.split()[0]} - {"skilltop"})
    print(INTRODUCTION)
    for licence, names in sorted(crates.items()):
        print(f"| {licence} | {', '.join(sorted(names))} |")


if __name__ == "__main__":
    main()
