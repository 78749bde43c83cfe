"""The part of `validate` that comes after the verdict: where the fault is."""

import argparse
from typing import get_args

from compare.hunt.findings import Validation
from compare.hunt.locate import hints
from compare.hunt.locate.locating import locate
from compare.hunt.record import HuntRecord
from puzzles.errors import InputError


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--hints",
        choices=get_args(hints.Level),
        help="look for the faulty lines, or for a fix too (default: fix for one solver; "
        "lines for several, and on feedback pages)",
    )
    parser.add_argument(
        "--heuristic",
        metavar="FILE:NAME",
        help="in place of SOLVER, judge a sliding heuristic alone, on every 3x3 board",
    )


def judge_heuristic(args: argparse.Namespace, quiet: bool) -> HuntRecord:
    raise InputError("--heuristic needs a solver's adapter")


def give(
    record: HuntRecord, validations: list[Validation], args: argparse.Namespace, quiet: bool
) -> None:
    """Add suspects and fixes to the record, and show them."""
    for validation, solver in zip(validations, record.solvers, strict=True):
        locate(validation, solver, args.hints or "fix")


def for_students(record: HuntRecord, args: argparse.Namespace) -> HuntRecord:
    return record if args.hints == "fix" else hints.without_fixes(record)
