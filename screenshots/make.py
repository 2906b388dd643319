#!/usr/bin/env python3
"""Makes the screenshots again, from real runs on the sample library. Needs tmux, resvg and DejaVu Sans Mono.

usage: screenshots/make.py [SKILLTOP]
"""

import html
import itertools
import json
import re
import shlex
import subprocess
import sys
import tempfile
import time
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

CELL_WIDTH, CELL_HEIGHT, FONT_SIZE, MARGIN = 9, 18, 15, 14
BACKGROUND, FOREGROUND = "#161922", "#d5d9e2"
PALETTE = ["#161922", "#f47b85", "#8fd08a", "#e9c46f", "#7aa6f7", "#c79bf2", "#6cc8dc", "#d5d9e2"] * 2


@dataclass(frozen=True)
class Shot:
    name: str
    # Each step is keys in tmux's words, and the text to wait for after them.
    steps: list[tuple[list[str], str]]
    columns: int = 124
    rows: int = 32
    # Whether it shows a made-up home with too many skills, and not the sample library.
    is_crowded: bool = False


GO_TO_FORMS = (["/", "pdf-forms", "Enter", "Escape"], "CLI-installed (npx skills)")
SHOTS = [
    Shot("catalog", [(["/", "fill in a form"], "of 13")], columns=140, rows=30),
    Shot("hosts", [(["G"], "ln -s")], rows=31),
    Shot("audit", [GO_TO_FORMS, (["2", "Tab"], "Template ~")], rows=36),
    Shot("editor", [GO_TO_FORMS, (["e", "C-n"], "fixes it")]),
    Shot("reader", [(["/", "release-notes", "Enter", "v"], "› SKILL.md")], columns=100, rows=36),
    Shot("doctor", [(["d"], "Listing budgets")], rows=40),
    Shot("budget", [(["b"], "TO CUT")], columns=80, rows=24, is_crowded=True),
]


def plant_crowd(home: Path) -> None:
    verbs = ["review", "draft", "test", "migrate", "plan", "explain", "audit", "tidy", "release", "profile"]
    nouns = ["api", "schema", "docs", "queries", "forms", "charts", "emails", "builds", "styles", "logs", "tickets"]
    uses = {}
    for number, (verb, noun) in enumerate(itertools.product(verbs, nouns)):
        name = f"{verb}-{noun}"
        description = f"Helps to {verb} the {noun}. " + f"Use it for {noun}. " * (6 + number * 7 % 13)
        folder = home / ".claude/skills" / name
        folder.mkdir(parents=True)
        (folder / "SKILL.md").write_text(f"---\nname: {name}\ndescription: {description}\n---\n")
        if number % 4 == 0:
            uses[name] = {"usageCount": 1 + number % 9, "lastUsedAt": int(time.time()) * 1000}
    (home / ".claude.json").write_text(json.dumps({"skillUsage": uses}))
    for host in (".codex", ".copilot"):
        (home / host).mkdir()


@dataclass(frozen=True)
class Pen:
    colour: str = FOREGROUND
    bold: bool = False
    dim: bool = False
    underlined: bool = False
    reversed: bool = False

    def after(self, code: int) -> "Pen":
        """The pen after one SGR code. The default theme uses no others than these."""
        if 30 <= code <= 37 or 90 <= code <= 97:
            return replace(self, colour=PALETTE[code % 10])
        return {
            0: Pen(),
            1: replace(self, bold=True),
            2: replace(self, dim=True),
            4: replace(self, underlined=True),
            7: replace(self, reversed=True),
            22: replace(self, bold=False, dim=False),
            24: replace(self, underlined=False),
            27: replace(self, reversed=False),
            39: replace(self, colour=FOREGROUND),
        }.get(code, self)


def cells(capture: str) -> Iterator[tuple[int, int, str, Pen]]:
    pen, row, column = Pen(), 0, 0
    for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", capture, re.DOTALL):
        if not character:
            for code in re.sub(r"38;5;(\d+)", lambda found: str(30 + int(found[1]) % 8), codes).split(";"):
                pen = pen.after(int(code or 0))
        elif character == "\n":
            row, column = row + 1, 0
        else:
            yield row, column, character, pen
            column += 2 if unicodedata.east_asian_width(character) in "WF" else 1


def draw(row: int, column: int, character: str, pen: Pen) -> Iterator[str]:
    x, y = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
    opacity = 0.55 if pen.dim else 1
    if pen.reversed:
        yield f'<rect x="{x}" y="{y}" width="{CELL_WIDTH}" height="{CELL_HEIGHT}" fill="{pen.colour}"/>'
    if pen.underlined:
        yield f'<rect x="{x}" y="{y + CELL_HEIGHT - 2}" width="{CELL_WIDTH}" height="1" fill="{pen.colour}"/>'
    if character != " ":
        fill, weight = BACKGROUND if pen.reversed else pen.colour, "bold" if pen.bold else "normal"
        style = f'fill="{fill}" fill-opacity="{opacity}" font-weight="{weight}"'
        yield f'<text x="{x}" y="{y + FONT_SIZE - 1}" {style}>{html.escape(character)}</text>'


def render(capture: str, columns: int, rows: int, picture: Path) -> None:
    size = f'width="{columns * CELL_WIDTH + 2 * MARGIN}" height="{rows * CELL_HEIGHT + 2 * MARGIN}"'
    shapes = "".join(shape for cell in cells(capture) for shape in draw(*cell))
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="DejaVu Sans Mono" font-size="{FONT_SIZE}">'
        f'<rect {size} rx="8" fill="{BACKGROUND}"/>{shapes}</svg>'
    )
    subprocess.run(["resvg", "--zoom", "1.5", "--resources-dir", ".", "-", picture], input=svg.encode(), check=True)


def photograph(program: Path, shot: Shot, picture: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:

        def tmux(*arguments: str) -> str:
            private = ["tmux", "-u", "-f", "/dev/null", "-S", f"{scratch}/socket", *arguments]
            return subprocess.run(private, check=True, capture_output=True, text=True).stdout

        options = ["--demo"]
        if shot.is_crowded:
            plant_crowd(Path(scratch))
            options = ["--home", scratch, "--project", scratch]
        line = shlex.join(["env", "-u", "NO_COLOR", f"HOME={scratch}", str(program), *options])
        tmux("new-session", "-d", "-x", str(shot.columns), "-y", str(shot.rows), line)
        try:
            for keys, awaited in [([], "●"), *shot.steps]:
                for key in keys:
                    tmux("send-keys", "--", key)
                    time.sleep(0.1)
                deadline = time.monotonic() + 20
                while awaited not in (screen := tmux("capture-pane", "-p")):
                    if time.monotonic() > deadline:
                        sys.exit(f"{shot.name}: never saw {awaited!r} in\n{screen}")
                    time.sleep(0.05)
            time.sleep(0.3)
            render(tmux("capture-pane", "-e", "-p", "-N"), shot.columns, shot.rows, picture)
        finally:
            tmux("kill-server")


def main() -> None:
    folder = Path(__file__).resolve().parent
    program = Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else folder.parent / "target/release/skilltop"
    for shot in SHOTS:
        photograph(program, shot, folder / f"{shot.name}.png")


if __name__ == "__main__":
    main()
