#!/usr/bin/env python3
"""Measures the audit against labels, on the repositories in repositories.tsv. docs/audits.md has the method."""

import argparse
import sys
from pathlib import Path

import findings
import scores
import tables
from audits import audit_all


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, text in (
        ("sample-findings", "write a worksheet of the sampled findings that have no label"),
        ("sample-skills", "write a worksheet of the sampled skills that have no scores"),
        ("report", "print the precision by rule and by repository, and the agreement of the scores"),
    ):
        command = commands.add_parser(name, help=text)
        command.add_argument("program", type=Path, help="the build of skilltop to measure")
        command.add_argument("clones", type=Path, help="a folder with a clone named owner+name of each repository")
        if name != "report":
            command.add_argument("worksheet", type=Path, help="where to write it; it quotes skills, so never commit it")
        command.add_argument("--part", choices=("tuning", "set-aside"), default="tuning")
        command.add_argument("--seed", type=int, default=1)
        command.add_argument("--size", type=int, default=4, help="how many to draw from each repository, for each rule")
        command.add_argument("--severity", choices=findings.SEVERITIES, nargs="+", default=["error", "warning"])
        command.add_argument("--option", action="append", default=[], help="pass this on to skilltop audit")
    commands.add_parser("store", help="store the labels of filled worksheets").add_argument(
        "worksheets", type=Path, nargs="+"
    )
    return parser.parse_args()


def store(worksheets: list[Path]) -> None:
    for worksheet in worksheets:
        rows = tables.read(worksheet)
        if not rows:
            sys.exit(f"{worksheet} has no rows.")
        try:
            if "rule" in rows[0]:
                findings.store(rows)
            else:
                scores.store(rows)
        except ValueError as error:
            sys.exit(f"{worksheet}: {error}")


def main() -> None:
    arguments = parse_arguments()
    if arguments.command == "store":
        store(arguments.worksheets)
        return
    audits = audit_all(arguments.program.resolve(), arguments.clones, arguments.part, arguments.option)
    if arguments.command == "sample-skills":
        scores.write_worksheet(audits, arguments.seed, arguments.size, arguments.worksheet)
        return
    drawn = findings.strata(audits, arguments.seed, arguments.size)
    drawn = [stratum for stratum in drawn if stratum.severity in arguments.severity]
    if arguments.command == "sample-findings":
        findings.write_worksheet(drawn, arguments.worksheet)
        return
    verdicts = [skill["security"]["verdict"] for audit in audits for skill in audit.result["skills"]]
    print(f"{len(audits)} repositories, {len(verdicts)} skills, {verdicts.count('blocked')} blocked")
    for severity in arguments.severity:
        findings.print_precision(drawn, severity)
    findings.print_lost(audits)
    scores.print_agreement(audits)


if __name__ == "__main__":
    main()
