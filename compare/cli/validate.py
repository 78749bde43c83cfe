"""Hunt for the puzzles that a solver gets wrong, shrink them, and save them as regression cases."""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from compare.cli import options, outputs
from compare.cli.diagnoses import show_class, show_diagnosis, show_in_brief
from compare.cli.terminal import progress, show_verdict, tell
from compare.gate.junit import as_xml
from compare.harness.process.pool import Pool
from compare.harness.results.model import Exit, Settings
from compare.hunt import marks, wording
from compare.hunt.each_solver import CASE_SECONDS, hunt_each
from compare.hunt.findings import Plan, Trial, Validation
from compare.hunt.record import FORMAT, HuntRecord, as_json
from compare.hunt.recording import solver_record
from puzzles.errors import InputError
from puzzles.record import Puzzle
from puzzles.wording import plural

DEFAULT_OUT = "crosscheck-cases"
_SUMMARY = "summary.csv"


def configure(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    options.add_puzzle(parser, words, "hunt", "dialect")
    add = parser.add_argument
    solver = "a source file, FILE:FUNCTION, a folder, 'cmd:PROGRAM' or a built-in"
    add("solvers", nargs="+", metavar="SOLVER", help=solver)
    write = partial(add, action=outputs.Writes)
    saving = f"saved cases (default {DEFAULT_OUT})"
    write("--out", kind=outputs.FOLDER, default=DEFAULT_OUT, help=saving)
    add("--budget", type=options.amount, metavar="SECONDS", help="for each solver (default 60)")
    add("-n", type=options.positive, help="a fixed number of cases, in place of the budget")
    add("--first", action="store_true", help="stop at the first fault")
    add("--valid-only", action="store_true", help="leave out puzzles whose givens clash")
    add("--solvable-only", action="store_true", help="leave out all puzzles with no solution")
    skipping = "leave out a kind of case, such as hard; repeatable"
    add("--skip-kind", action="append", default=[], metavar="KIND", help=skipping)
    write("--csv", kind=outputs.MARKS, help="write a row of marks for each solver")
    write("--feedback", kind=outputs.FOLDER, help="write an HTML page for each submission")
    one = "write Gradescope's results.json for one submission"
    write("--gradescope", kind=outputs.GRADESCOPE, help=one)
    options.add(
        parser,
        *options.SOLVING,
        *options.QUESTIONS,
        "--junit",
        json=outputs.HUNT,
        timeout=f"for each case (default {CASE_SECONDS:g})",
        jobs="solvers hunted at once (default: one for each core)",
    )
    parser.set_defaults(timeout=CASE_SECONDS, jobs=None)


def execute(args: argparse.Namespace) -> Exit:
    _check_usage(args)
    puzzle, settings = options.settings_of(args, ("hunt", "dialect"), args.solvers)
    quiet = "-" in (args.json, args.junit, args.csv, args.gradescope)
    record = HuntRecord(FORMAT, puzzle.name, settings.seed, [])
    trials: list[list[Trial]] = []
    try:
        for validation in _hunts(puzzle, settings, args):
            record.solvers.append(solver_record(validation, puzzle, settings, args.puzzle))
            trials.append(validation.trials)
            if not quiet:
                show = show_in_brief if args.feedback and args.solvers[1:] else show_diagnosis
                show(record.solvers[-1], args.solvers != [validation.solver])
    finally:
        if record.solvers:
            _write(record, trials, args, complete=sys.exception() is None)
    if record.solvers[1:] and not quiet:
        show_class(record)
    show_verdict(wording.closing_line(record), sys.stderr if quiet else None)
    return record.exit_code


def _check_usage(args: argparse.Namespace) -> None:
    outputs.check_folder(Path(args.out), "--out")
    if args.budget == 0:
        raise InputError("--budget must be above 0")
    if args.gradescope and args.solvers[1:]:
        raise InputError("--gradescope marks one submission; for a class, use --csv")
    if args.solvers[1:] and not args.csv:
        outputs.check_file(Path(args.out, _SUMMARY), outputs.MARKS)
    if args.feedback:
        from compare.hunt.documents import _page_names

        for name in _page_names(list(dict.fromkeys(args.solvers))):
            outputs.check_file(Path(args.feedback, f"{name}.html"), outputs.PAGE, "--feedback")
        Path(args.feedback).mkdir(parents=True, exist_ok=True)


def _hunts(
    puzzle: Puzzle[Any], settings: Settings, args: argparse.Namespace
) -> Iterator[Validation]:
    plan = Plan(
        args.budget or Plan.budget,
        args.n,
        args.solvable_only,
        Path(args.out),
        args.valid_only,
        tuple(args.skip_kind),
        args.first,
    )
    extent = plural(args.n, "case") if args.n else f"{plan.budget:g} s"
    tell(f"Hunting for up to {extent}{' each' if args.solvers[1:] else ''}.")
    jobs = min(args.jobs or _cores(), len(args.solvers))
    marking = bool(args.feedback or args.gradescope)
    shares = [0.0] * len(args.solvers)
    with Pool() as pool, progress("hunting", 100, "%") as bar:

        def advance(submission: int, share: float) -> None:
            shares[submission] = min(share, 1)
            if step := int(100 * sum(shares) / len(shares)) - bar.n:
                bar.update(step)

        for validation in hunt_each(puzzle, settings, plan, pool, jobs, advance, marking):
            advance(args.solvers.index(validation.submission), 1)
            bar.clear()
            yield validation


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _write(
    record: HuntRecord, trials: list[list[Trial]], args: argparse.Namespace, complete: bool
) -> None:
    write = partial(outputs.write, complete=complete)
    write(args.json, as_json(record))
    write(args.csv, marks.as_csv(record))
    if args.gradescope:
        write(args.gradescope, marks.as_gradescope(record))
    if args.junit:
        each = map(marks.as_tests, record.solvers, trials)
        write(args.junit, as_xml(test for tests in each for test in tests))
    if args.feedback:
        _write_feedback(record, Path(args.feedback), complete)
    if args.solvers[1:] and not args.csv:
        _write_summary(record, Path(args.out, _SUMMARY), complete)


def _write_feedback(record: HuntRecord, folder: Path, complete: bool) -> None:
    from compare.hunt.documents import feedback_pages

    pages = feedback_pages(record)
    written = sum(outputs.write(str(folder / name), page, complete) for name, page in pages)
    tell(f"Wrote {plural(written, 'page')} in {folder}.")


def _write_summary(record: HuntRecord, path: Path, complete: bool) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if outputs.write(str(path), marks.as_csv(record), complete):
            tell(f"Wrote {path}.")
    except OSError as error:
        tell(f"note: {path} could not be written: {error.strerror}")
