"""Hunt for the puzzles that a solver gets wrong and save them, or mark a whole class."""

import argparse
import sys
import traceback
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from compare.cli import hints, options, outputs
from compare.cli.diagnoses import (
    show_class,
    show_diagnosis,
    show_doubts,
    show_in_brief,
    show_solvers,
)
from compare.cli.handouts import Handouts
from compare.cli.roll import JOURNAL, Roll, take_roll
from compare.cli.terminal import progress, show_verdict, tell
from compare.harness.process import room
from compare.harness.process.child import Cancelled
from compare.harness.process.pool import Pool
from compare.harness.results.model import Exit, Settings
from compare.hunt import standing
from compare.hunt.each_solver import CASE_SECONDS, Hunts
from compare.hunt.findings import Plan
from compare.hunt.huntfile import HuntRecord
from compare.hunt.locate.hints import Level
from compare.marking.journal import Journal, Marked
from compare.marking.marker import Marker
from compare.marking.merging import with_marks
from compare.marking.submissions import Submission, in_place
from puzzles.errors import InputError
from puzzles.record import Puzzle
from puzzles.wording import plural

DEFAULT_OUT = "crosscheck-cases"
_CASES_FOR_MARKS = 200
"""Under a budget of time, a mark would depend on the machine's load."""
_OUR_MB = 350
"""Beside each solver: this process and the two references, which were measured at 280."""
_ROOMY_MB = 1024
"""Fewer solvers are hunted at once, sooner than leave each with less than this."""


def configure(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    options.add_puzzle(parser, words, "hunt", "dialect")
    add = parser.add_argument
    solver = "a source file, FILE:FUNCTION, a folder, a zip, 'cmd:PROGRAM' or a built-in"
    add("solvers", nargs="*", metavar="SOLVER", help=solver)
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
    write("--csv", kind=outputs.MARKS, help="write a row of marks for each submission")
    write("--feedback", kind=outputs.FOLDER, help="write an HTML page for each submission")
    one = "write Gradescope's results.json for one submission"
    write("--gradescope", kind=outputs.GRADESCOPE, help=one)
    add("--assignment", metavar="FILE", help="its algorithms, weights, starter files and adapter")
    given = "a file or folder that every submission may use; repeatable"
    add("--starter", action="append", default=[], metavar="PATH", help=given)
    only = "mark just the submissions with this in their names; repeatable"
    add("--only", action="append", default=[], metavar="NAME", help=only)
    add("--resume", action="store_true", help="keep the marks whose files and rules are unchanged")
    hints.add_options(parser)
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
    outputs.check_folder(Path(args.out), "--out")
    if args.budget == 0:
        raise InputError("--budget must be above 0")
    if bool(args.solvers) == bool(args.heuristic):
        raise InputError("give either a SOLVER or --heuristic FILE:NAME")
    quiet = "-" in (args.json, args.junit, args.csv, args.gradescope)
    if args.heuristic:
        return _judge_heuristic(args, quiet)
    puzzle, settings = options.settings_of(args, ("hunt", "dialect"), args.solvers)
    with ExitStack() as stack:
        roll = take_roll(args, puzzle.name, stack)
        settings = replace(settings, adapter=roll.adapter)
        handouts = Handouts(args, puzzle.name, settings.seed, roll.submissions, roll.for_marks)
        jobs = args.jobs or max(min(room.cores(), room.total_mb() // (_ROOMY_MB + _OUR_MB)), 1)
        if args.memory is None:  # A student who is marked again gets what each of the class did.
            sharing = jobs if roll.is_class and not args.gradescope else 1
            settings = replace(settings, memory=room.fitting(settings.memory, sharing, _OUR_MB))
        # The pool is closed first, which ends the hunts that the threads are waiting for.
        threads = ThreadPoolExecutor(jobs)
        stack.callback(threads.shutdown, cancel_futures=True)
        marker = _marker(puzzle, settings, roll, stack.enter_context(Pool()), args)
        marked = [marker.pending(submission) for submission in roll.submissions]
        try:
            if roll.is_class:
                handouts.write(marked)
            for index, each in _in_turn(marker, roll.submissions, threads):
                marked[index] = each
                if roll.is_class:
                    handouts.write(marked)
                if not quiet:
                    _show(each, roll, args)
            record = handouts.record(marked)
            _conclude(record, roll, quiet)
            if not roll.is_class:
                hints.give(record, marker.hunted, args, quiet)
        finally:
            record = handouts.record(marked)
            if roll.is_class or not record.interrupted:
                handouts.write(marked, last=True)
            if roll.is_class and record.interrupted:
                tell(f"{standing.closing_line(record)} Add --resume to go on.")
    return record.exit_code


def _judge_heuristic(args: argparse.Namespace, quiet: bool) -> Exit:
    record = with_marks(hints.judge_heuristic(args, quiet))
    [mark], solvers = record.marks, record.solvers
    handouts = Handouts(args, record.puzzle, record.seed, [in_place(mark.submission)], False)
    handouts.write([Marked(mark, mark.submission, solvers, solvers, [[]])], last=True)
    return record.exit_code


def _conclude(record: HuntRecord, roll: Roll, quiet: bool) -> None:
    if not quiet:
        if record.marks[1:]:
            show_class(record)
        elif record.solvers[1:]:
            show_solvers(record)
        if roll.is_class:
            show_doubts(record)
    show_verdict(standing.closing_line(record), sys.stderr if quiet else None)


def _marker(
    puzzle: Puzzle[Any], settings: Settings, roll: Roll, pool: Pool, args: argparse.Namespace
) -> Marker:
    weights = roll.assignment.kinds
    plan = Plan(
        args.budget or Plan.budget,
        args.n or (_CASES_FOR_MARKS if roll.for_marks and not args.budget else None),
        args.solvable_only,
        None if roll.for_marks else Path(args.out),  # Saved cases differ from day to day.
        args.valid_only,
        tuple(args.skip_kind),
        args.first,
        locating=args.hints != "none",
    )
    hunts = Hunts(puzzle, settings, plan, pool, roll.is_class)
    weights = {hunts.kinds_named([it], args.assignment)[0]: weights[it] for it in weights}
    skipped = dict.fromkeys([*hunts.plan.skipped, *(it for it in weights if not weights[it])])
    hunts.plan = replace(hunts.plan, skipped=tuple(skipped))
    extent = plural(plan.cases, "case") if plan.cases else f"{plan.budget:g} s"
    several = f" for each of {len(roll.submissions)}" if roll.submissions[1:] else ""
    tell(f"Hunting for up to {extent}{several}.")
    journal = Journal(Path(args.out, JOURNAL)) if roll.is_class else None
    level: Level | None = (args.hints or "lines") if roll.is_class else None
    assignment = replace(roll.assignment, kinds=weights)
    return Marker(hunts, args.puzzle, assignment, Path(args.out), journal, args.resume, level)


def _in_turn(
    marker: Marker, submissions: list[Submission], threads: ThreadPoolExecutor
) -> Iterator[tuple[int, Marked]]:
    """Each with its index, in order."""
    shares = [0.0] * len(submissions)
    with progress("hunting", 100, "%") as bar:

        def advance(index: int, share: float) -> None:
            shares[index] = min(share, 1)
            if step := int(100 * sum(shares) / len(shares)) - bar.n:
                bar.update(step)

        def mark(index: int) -> tuple[int, Marked]:
            try:
                marked = marker.mark(submissions[index], partial(advance, index))
            except (Cancelled, InputError):
                raise
            except Exception as error:  # One odd submission must not cost the rest their marks.
                if not submissions[1:]:
                    raise
                traceback.print_exception(error)
                why = f"a fault in Crosscheck itself: {error!r}"
                marked = marker.unmarked(submissions[index], why, Exit.FAULT)
            advance(index, 1)
            return index, marked

        indexes = range(len(submissions))
        for each in threads.map(mark, indexes) if submissions[1:] else map(mark, indexes):
            bar.clear()
            yield each


def _show(marked: Marked, roll: Roll, args: argparse.Namespace) -> None:
    if roll.submissions[1:] and (args.feedback or not marked.solvers):
        show_in_brief(marked.mark)
        return
    for solver in marked.solvers:
        show_diagnosis(solver, [it.name for it in roll.submissions] != [solver.solver])
