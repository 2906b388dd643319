"""Samples skills for labelling, and compares their scores with the labels."""

from collections.abc import Iterator
from pathlib import Path

import tables
from audits import HERE, RepositoryAudit, lot
from tables import Row

LABELS = HERE / "labels" / "scores.tsv"
KEY = ("repository", "skill")
TEMPLATE = tuple(f"T{number:02}" for number in range(1, 13))
LIBRARY = tuple(f"Q{number}" for number in range(1, 8))
STORED = (*KEY, *TEMPLATE, *LIBRARY)
MARKS = ("met", "partial", "missing", "na")
POINTS = ("0", "1", "2")


def write_worksheet(audits: list[RepositoryAudit], seed: int, per_repository: int, worksheet: Path) -> None:
    """The worksheet holds no score, so that the labels are blind."""
    labelled = {(row["repository"], row["skill"]) for row in tables.read(LABELS)}
    rows = []
    for audit in audits:
        paths = [skill["path"] for skill in audit.result["skills"] if Path(skill["path"]).is_file()]
        paths.sort(key=lambda path: lot(seed, audit.repository, audit.relative(path)))
        for path in paths[:per_repository]:
            if (audit.repository, audit.relative(path)) not in labelled:
                rows.append({"repository": audit.repository, "skill": audit.relative(path), "path": path})
    tables.write(worksheet, (*STORED, "path"), rows)
    print(f"{len(rows)} skills to label")


def store(rows: list[Row]) -> None:
    for row in rows:
        if any(row[name] not in MARKS for name in TEMPLATE) or any(row[name] not in POINTS for name in LIBRARY):
            raise ValueError(f"{row['skill']}: a mark must be one of {MARKS}, and points one of {POINTS}")
    tables.merge(LABELS, KEY, STORED, rows)


def labelled_points(row: Row) -> dict[str, int]:
    return {name: int(row[name] in ("met", "na")) for name in TEMPLATE} | {name: int(row[name]) for name in LIBRARY}


def pairs(audits: list[RepositoryAudit]) -> Iterator[tuple[dict[str, int], dict[str, int]]]:
    """The points of each criterion, first by the label and then by skilltop."""
    labels = {(row["repository"], row["skill"]): row for row in tables.read(LABELS)}
    for audit in audits:
        for skill in audit.result["skills"]:
            label = labels.get((audit.repository, audit.relative(skill["path"])))
            if label:
                template, library = (skill["scores"][card]["criteria"] for card in ("template", "library"))
                given = {row["id"]: int(row["status"] in ("met", "not-applicable")) for row in template}
                given |= {row["id"]: row["points"] or 0 for row in library}
                yield labelled_points(label), given


def print_agreement(audits: list[RepositoryAudit]) -> None:
    compared = list(pairs(audits))
    if not compared:
        return
    for card, criteria in (("template", TEMPLATE), ("library", LIBRARY)):
        gaps = [sum(given.get(name, 0) - label[name] for name in criteria) for label, given in compared]
        close = sum(abs(gap) <= 1 for gap in gaps)
        print(f"\n{card} score: {close} of {len(gaps)} ({close / len(gaps):.0%}) within one point")
        print(f"  on average {sum(gaps) / len(gaps):+.2f} from the label")
        for name in criteria:
            higher = sum(given.get(name, 0) > label[name] for label, given in compared)
            lower = sum(given.get(name, 0) < label[name] for label, given in compared)
            print(f"  {name:4} {1 - (higher + lower) / len(gaps):4.0%} the same, {higher} higher, {lower} lower")
