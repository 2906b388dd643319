"""Samples findings for labelling, and works out their precision from the labels."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import tables
from audits import HERE, RepositoryAudit, lot
from tables import Row

LABELS = HERE / "labels" / "findings.tsv"
KEY = ("repository", "skill", "rule", "file", "line")
STORED = (*KEY, "severity", "label")
WORKSHEET = (*STORED, "reason", "path", "message", "evidence")
# See labelling.md. Only the first counts as right.
VERDICTS = ("worth-fixing", "harmless", "false")
SEVERITIES = ("error", "warning", "note")
LARGEST_WEIGHT = 0.1


def key_of(row: Row) -> tuple[str, ...]:
    return tuple(row[column] for column in KEY)


def rows_of(audits: list[RepositoryAudit]) -> Iterator[Row]:
    for audit in audits:
        owned = [(skill["path"], finding) for skill in audit.result["skills"] for finding in skill["findings"]]
        unowned = [(finding["path"], finding) for finding in audit.result["findings"]]
        for path, finding in owned + unowned:
            yield {
                "repository": audit.repository,
                "skill": audit.relative(path),
                "rule": finding["rule"],
                "file": finding["file"],
                "line": str(finding["line"] or ""),
                "severity": finding["severity"],
                "path": str(Path(path).parent / finding["file"]),
                "message": " ".join(finding["message"].split()),
                "evidence": " ".join(finding["evidence"].split()),
            }


@dataclass
class Stratum:
    """The findings of one rule and severity in one repository. A sample is drawn from each."""

    severity: str
    rule: str
    repository: str
    size: int
    sample: list[Row]

    @property
    def labels(self) -> list[str]:
        return [row["label"] for row in self.sample if row["label"]]

    @property
    def right(self) -> float:
        """How many of all its findings are right, going by the sample."""
        return self.size * self.labels.count(VERDICTS[0]) / len(self.labels)


def strata(audits: list[RepositoryAudit], seed: int, sample_size: int) -> list[Stratum]:
    labels = {key_of(row): row["label"] for row in tables.read(LABELS)}
    groups: dict[tuple[str, str, str], list[Row]] = defaultdict(list)
    for row in rows_of(audits):
        row["label"] = labels.get(key_of(row), "")
        groups[row["severity"], row["rule"], row["repository"]].append(row)
    drawn = []
    for (severity, rule, repository), rows in sorted(groups.items()):
        rows.sort(key=lambda row: lot(seed, *key_of(row)))
        drawn.append(Stratum(severity, rule, repository, len(rows), rows[:sample_size]))
    return drawn


def write_worksheet(drawn: list[Stratum], worksheet: Path) -> None:
    unlabelled = {key_of(row): row for stratum in drawn for row in stratum.sample if not row["label"]}
    tables.write(worksheet, WORKSHEET, unlabelled.values())
    print(f"{len(unlabelled)} findings to label")


def store(rows: list[Row]) -> None:
    for row in rows:
        if row["label"] not in VERDICTS:
            raise ValueError(f"{key_of(row)}: the label must be one of {VERDICTS}")
    tables.merge(LABELS, KEY, STORED, rows)


def precision(labelled: Iterable[Stratum]) -> float:
    pairs = [(stratum.right, stratum.size) for stratum in labelled]
    return sum(right for right, _ in pairs) / sum(size for _, size in pairs)


def capped_weights(sizes: dict[str, int]) -> dict[str, float]:
    """Shares in proportion to `sizes`, of which none is over a tenth. Ten or fewer are all equal."""
    largest = max(LARGEST_WEIGHT, 1 / len(sizes))
    weights: dict[str, float] = {}
    share_left, size_left = 1.0, sum(sizes.values())
    for name, size in sorted(sizes.items(), key=lambda pair: -pair[1]):
        weights[name] = min(largest, share_left * size / size_left)
        share_left -= weights[name]
        size_left -= size
    return weights


def grouped(labelled: list[Stratum], name_of: Callable[[Stratum], str]) -> dict[str, list[Stratum]]:
    groups: dict[str, list[Stratum]] = defaultdict(list)
    for stratum in labelled:
        groups[name_of(stratum)].append(stratum)
    return dict(sorted(groups.items()))


def describe(name: str, group: list[Stratum]) -> str:
    labels = Counter(label for stratum in group for label in stratum.labels)
    counts = ", ".join(f"{labels[verdict]} {verdict}" for verdict in VERDICTS)
    return f"  {name:52} {precision(group):6.1%} of {sum(stratum.size for stratum in group):5}   {counts}"


def print_precision(drawn: list[Stratum], severity: str) -> None:
    of_severity = [stratum for stratum in drawn if stratum.severity == severity]
    labelled = [stratum for stratum in of_severity if stratum.labels]
    if not labelled:
        return
    by_repository = grouped(labelled, lambda stratum: stratum.repository)
    weights = capped_weights({name: sum(stratum.size for stratum in group) for name, group in by_repository.items()})
    capped = sum(weight * precision(by_repository[name]) for name, weight in weights.items())
    unlabelled = sum(len(stratum.sample) - len(stratum.labels) for stratum in of_severity)
    print(f"\n{severity}s: {capped:.1%} with no repository over a tenth; {unlabelled} of the sample have no label")
    print(describe("all", labelled))
    for groups in (grouped(labelled, lambda stratum: stratum.rule), by_repository):
        print()
        for name, group in groups.items():
            print(describe(name, group))


def print_lost(audits: list[RepositoryAudit]) -> None:
    """Counts the errors and warnings that were labelled worth fixing, by what has become of them."""
    rows = list(rows_of(audits))
    loud = [row for row in rows if row["severity"] != "note"]
    fates = [
        ("still reported", {key_of(row) for row in loud}, len(KEY)),
        ("reported at another place in the skill", {key_of(row)[:3] for row in loud}, 3),
        ("now a note", {key_of(row) for row in rows}, len(KEY)),
    ]
    audited = {audit.repository for audit in audits}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for row in tables.read(LABELS):
        if row["repository"] in audited and row["label"] == VERDICTS[0] and row["severity"] != "note":
            fate = next((name for name, keys, length in fates if key_of(row)[:length] in keys), "gone")
            counts[fate][row["rule"]] += 1
    print("\nerrors and warnings that were ever labelled worth fixing")
    for fate, by_rule in counts.items():
        detail = "" if fate == fates[0][0] else f": {dict(by_rule)}"
        print(f"  {by_rule.total()} {fate}{detail}")
