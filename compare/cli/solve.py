"""Solve each instance with one solver, check the answer, and print it."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from compare.cli import keeping, options, outputs
from compare.cli.answers import Printer
from compare.cli.terminal import tell
from compare.harness.campaign.runner import Runner
from compare.harness.campaign.shortest import needs_search
from compare.harness.campaign.solve_stream import (
    Judged,
    answer,
    easy_ones_here,
    in_bulk,
    one_by_one,
)
from compare.harness.process.child import Stopped
from compare.harness.process.pool import Pool
from compare.harness.registry import lookup, solvers_of
from compare.harness.results.model import LARGEST_COUNT, Exit
from compare.harness.specs import Builtin
from puzzles.errors import InputError
from puzzles.files import write_atomically
from puzzles.record import Case, Options, Puzzle
from puzzles.solving import Role
from puzzles.source import Source


def configure(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    options.add_puzzle(parser, words, "read", "dialect")
    add = parser.add_argument
    add("file", nargs="?", default="-", metavar="FILE", help="default: standard input")
    add("-s", "--solver", action="append", default=[], help="default: the fastest")
    options.add(parser, *options.SOLVING, *options.QUESTIONS, json=outputs.SOLVED)
    keeping.add_option(parser)
    add("--all", action="store_true", help="print every solution as it is found")
    add("--steps", action="store_true", help="draw every stage of the answer")
    add("--trace", action="store_true", help="show the search step by step (with backtrack)")
    add(
        "--export",
        action=outputs.Writes,
        kind=outputs.MODEL,
        help="also write the model: .cnf for SAT, .pb or .pbtxt for CP-SAT",
    )


def execute(args: argparse.Namespace) -> Exit:
    if args.json == "-" and (args.all or args.steps or args.trace):
        raise InputError("--json - cannot share standard output with --all, --steps or --trace")
    puzzle, settings = options.settings_of(args, ("read", "dialect"), [_solver(args)])
    if args.all and puzzle.question == "shortest":
        raise InputError(f"--all does not apply to {puzzle.name}: its paths have no end")
    if args.all and puzzle.question == "cheapest":
        raise InputError(f"--all does not apply to {puzzle.name}, which asks for the least cost")
    args.all = args.all and puzzle.question == "any"
    if args.all:
        settings = replace(settings, count_solutions=args.count_solutions or LARGEST_COUNT)
    if args.file == "-" and sys.stdin.isatty():
        tell("Type the puzzle, then Ctrl-D.")
    with keeping.proof_folder(args.proofs) as proofs, Pool() as pool:
        source = Source.from_path(args.file, args.encoding)
        cases = _read(puzzle, source, settings.options)
        if args.certify and not (args.solver or args.export or args.trace):
            first = list(islice(cases, 1))
            cases = chain(first, cases)
            if first and needs_search(puzzle, first[0].instance):  # the prover could not keep up
                names = (lookup(puzzle.name).reference,)
                settings = replace(settings, solvers=names, required=names)
        runner = Runner(puzzle, settings, pool)
        runner.jobs.proofs = proofs
        _refuse_unable(runner, args)
        printer = Printer(runner, args)
        kept: list[Judged] = []
        try:
            for item in _answers(runner, source, cases, args, printer):
                if isinstance(item, bytes):
                    sys.stdout.flush()
                    sys.stdout.buffer.write(item)
                    continue
                printer.print(*item)
                if args.json:
                    kept.append(item)
        finally:
            if kept:
                _write_json(runner, kept, args.json, interrupted=sys.exception() is not None)
    return printer.exit_code


def _read(puzzle: Puzzle[Any], source: Source, given: Options) -> Iterator[Case[Any]]:
    """The source is not touched until a case is wanted."""
    yield from puzzle.read(source, given)


def _write_json(runner: Runner, kept: list[Judged], name: str, interrupted: bool) -> None:
    from compare.cli.display import write_json
    from compare.harness.campaign.campaign import collect

    write_json(replace(collect(runner, kept), interrupted=interrupted), name, "solve")


def _solver(args: argparse.Namespace) -> str:
    if len(args.solver) > 1:
        raise InputError("solve takes one solver; `compare run` compares several")
    if args.solver:
        return str(args.solver[0])
    roles: list[Role] = ["textbook"] if args.trace else []
    if args.export:
        dimacs = Path(args.export).suffix.lower() in (".cnf", ".dimacs")
        roles = ["prover" if dimacs or args.certify else "model"]
    elif args.certify:
        roles = ["refuter", "prover"]
    return lookup(args.puzzle).playing(*roles, "reference", "model")[0]


def _refuse_unable(runner: Runner, args: argparse.Namespace) -> None:
    spec = runner.specs[0]
    is_proved_for_it = runner.entry.refuter or runner.puzzle.question == "shortest"
    needs = {
        "counts": "--all" if args.all else args.count_solutions and "--count-solutions",
        "traces": args.trace and "--trace",
        "certifies": args.certify and not is_proved_for_it and "--certify",
    }
    for ability, option in needs.items():
        if option and not (isinstance(spec, Builtin) and getattr(spec.solver, ability)):
            solvers = solvers_of(runner.puzzle.name).values()
            able = ", ".join(each.name for each in solvers if getattr(each, ability)) or "none"
            raise InputError(f"{spec.label} cannot do {option}; solvers that can: {able}")
    if args.export and spec.family != "model":
        raise InputError(f"{spec.label} has no model to export; use -s sat or -s cpsat")


def _answers(
    runner: Runner,
    source: Source,
    cases: Iterator[Case[Any]],
    args: argparse.Namespace,
    printer: Printer,
) -> Iterator[Judged | bytes]:
    """`cases` are those of the source, which is read in only one of the two ways."""
    wants_more = args.json or args.steps or args.export or args.all or args.trace or args.certify
    if not (wants_more or printer.drawing):
        return in_bulk(runner, source, args.jobs)
    if args.export:
        cases = iter([_export(runner, cases, Path(args.export))])
    if args.all or args.trace:
        return (answer(runner, case, printer.listeners(case)) for case in cases)
    return (one_by_one if args.json or args.certify else easy_ones_here)(runner, cases, args.jobs)


def _export(runner: Runner, cases: Iterator[Case[Any]], path: Path) -> Case[Any]:
    case, *others = islice(cases, 2)
    if others:
        raise InputError("--export takes one instance, and here is a second", others[0].name)
    job = runner.jobs.make(case.instance, runner.specs[0])
    try:
        write_atomically(path, runner.pool.export(job, path.suffix.lower()))
    except Stopped as stop:
        raise InputError(f"the model was not written: {stop}", str(path)) from None
    tell(f"Wrote the model to {path}.")
    return case
