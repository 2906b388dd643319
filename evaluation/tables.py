"""Reads and writes the tab-separated files in which the repositories and the labels are kept."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

Row = dict[str, str]


def read(path: Path) -> list[Row]:
    if not path.exists():
        return []
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def write(path: Path, columns: Sequence[str], rows: Iterable[Row]) -> None:
    """Keys that are not among `columns` are left out, so that no skill's text can be stored."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns, delimiter="\t", extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def merge(path: Path, key_columns: Sequence[str], columns: Sequence[str], new_rows: Iterable[Row]) -> None:
    """Adds rows to a stored table. A new row replaces one with the same key."""
    by_key = {tuple(row[column] for column in key_columns): row for row in [*read(path), *new_rows]}
    write(path, columns, (by_key[key] for key in sorted(by_key)))
