"""The parts of `validate` that say where a fault is: `--hints` and `--heuristic`."""

import argparse
import sys
from contextlib import suppress
from typing import get_args

from compare.cli import options
from compare.cli.terminal import progress, show, show_verdict, tell, wrap
from compare.harness.campaign.runner import Runner
from compare.harness.process import room
from compare.harness.process.pool import Pool
from compare.hunt import wording
from compare.hunt.findings import Plan, Validation
from compare.hunt.huntfile import FORMAT, HuntRecord, SolverRecord
from compare.hunt.locate import hints, locating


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


def give(
    record: HuntRecord, validations: list[Validation], args: argparse.Namespace, quiet: bool
) -> None:
    """Add suspects and fixes to the record, and show them. Ctrl-C ends only the search."""
    level: hints.Level = args.hints or "fix"
    threads = args.jobs or room.cores()
    faulty = sum(bool(locating.faults_of(it)) for it in validations)
    seconds = locating.SECONDS / (faulty or 1)
    with suppress(KeyboardInterrupt):
        sys.stdout.flush()
        if faulty:
            tell(f"Looking for the faulty line, for up to {locating.SECONDS:g} s. Ctrl-C stops it.")
        for validation, solver in zip(validations, record.solvers, strict=True):
            try:
                with progress("locating", 100, "%") as bar:

                    def advance(share: float) -> None:
                        bar.update(min(int(100 * share), 100) - bar.n)

                    locating.locate(validation, solver, level, seconds, threads, advance)
            finally:
                if not quiet and locating.faults_of(validation):
                    _show_hints(solver, is_among_others=len(record.solvers) > 1)


def _show_hints(solver: SolverRecord, is_among_others: bool) -> None:
    """Findings that have the same hints share them."""
    findings = sorted(solver.findings, key=lambda it: it.fix is None)
    shown = next(filter(None, map(hints.shown, findings)), [])
    if shown and is_among_others:
        show(f"\n== {solver.solver}")
    for hint in shown:
        show(f"\n{wrap(hint.sentence)}\n{hint.code}".rstrip())


def judge_heuristic(args: argparse.Namespace, quiet: bool) -> HuntRecord:
    from compare.hunt.locate.heuristics.judging import judge

    puzzle, settings = options.settings_of(args, ("hunt", "dialect"), [args.heuristic])
    with Pool() as pool:
        solver = judge(Runner(puzzle, settings, pool), args.budget or Plan.budget)
    if not quiet:
        show(wrap(solver.connected or "") + "\n")
        for finding in solver.findings:
            show(wrap(finding.detail) + "\n")
            if finding.pictures:
                show(wording.side_by_side(finding.pictures) + "\n")
        for note in solver.notes:
            show(wrap(f"{note[0].upper()}{note[1:]}."))
    show_verdict(wording.verdict(solver), sys.stderr if quiet else None)
    return HuntRecord(FORMAT, puzzle.name, settings.seed, [solver])
