"""Run solvers on the same instances, check every answer, and compare their speed."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from compare.cli import keeping, options
from compare.cli.display import show_results, write_json
from compare.cli.running import executor, journalled, watched
from compare.cli.terminal import progress, show, show_verdict, tell, wrap
from compare.gate import slowdown
from compare.harness.campaign.campaign import Campaign
from compare.harness.campaign.runner import Runner
from compare.harness.campaign.sizes import is_size, is_sweep, sized_cases
from compare.harness.process.pool import Pool
from compare.harness.registry import lookup
from compare.harness.results import resultfile
from compare.harness.results.journal import fingerprint
from compare.harness.results.model import Exit, Results, Settings, worst
from compare.harness.results.summary import closing_line
from compare.harness.specs import Builtin, ablations, parse_spec
from puzzles.errors import InputError
from puzzles.known import with_known
from puzzles.record import Case, Puzzle
from puzzles.source import Source
from puzzles.wording import plural

Sizes = list[str | None]


def configure(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    options.add_puzzle(parser, words, "read", "generate", "dialect")
    add = parser.add_argument
    add(
        "inputs",
        nargs="*",
        metavar="SIZE|FILE",
        help="sizes to generate, such as 9x9 or 4x4..9x9, or files",
    )
    add("-s", "--solver", action="append", default=[], help="repeatable; see `compare solvers`")
    add("-n", type=options.positive, help="instances of each size, or to take from the files")
    options.add(parser, *options.SOLVING, *options.QUESTIONS)
    keeping.add_option(parser)
    add("-v", "--verbose", action="store_true", help="show every instance in full")
    add("--ablate", action="store_true", help="switch a solver's options one at a time")
    add("--repeat", type=options.positive, metavar="N", help="interleave N runs of each solver")
    add(
        "--max-slowdown",
        type=options.amount,
        metavar="RATIO",
        help="with -s OLD -s NEW: fail if NEW clearly takes over RATIO times as long",
    )
    add("--known", metavar="FILE.csv", help="published costs or counts, by instance name")
    add(
        "--one-process",
        action="store_true",
        help="call a Python function on every instance in one process, in order",
    )
    add("--resume", action="store_true", help="continue this same command after it was stopped")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def execute(args: argparse.Namespace) -> Exit:
    files = args.inputs
    if files and all(is_size(word) and not Path(word).exists() for word in files):
        options.take_size(args, ",".join(files))
        files = []
    if not files and is_sweep(args.size or ""):
        args.sizes, args.size = args.size, None
    puzzle, settings = options.settings_of(
        args, ("read" if files else "generate", "dialect"), args.solver
    )
    if args.ablate:
        settings = _ablated(puzzle, settings, args.solver)
    if args.max_slowdown is not None:
        settings = replace(settings, repeat=args.repeat or slowdown.DEFAULT_REPEATS)
        slowdown.check_usage(args.solver, settings.repeat, args.max_slowdown)
    if args.proofs and args.scheduler:
        raise InputError("--proofs cannot bring files back from a --scheduler; use --certify")
    with keeping.proof_folder(args.proofs) as proofs, Pool() as pool:
        runner = Runner(puzzle, settings, pool)
        runner.jobs.proofs = proofs
        for spec in () if args.scheduler else runner.specs:
            pool.warm(spec)
        sizes, cases = _cases(runner, files, args.n)
        if args.known:
            cases = with_known(cases, Source.from_path(args.known, args.encoding), puzzle.question)
        _note_idle_options(runner)
        return _campaign(runner, cases, sizes, args)


def _ablated(puzzle: Puzzle[Any], settings: Settings, named: list[str]) -> Settings:
    """The first solver, its variants, and any others; by default the textbook one and a model."""
    entry = lookup(puzzle.name)
    base, *others = named or entry.playing("textbook", "reference")[:1]
    spec = parse_spec(puzzle.name, base, settings.directory)
    variants = list(ablations(spec)) if isinstance(spec, Builtin) else []
    if not variants:
        raise InputError(f"--ablate: {base} has no options to switch for {puzzle.name}")
    return replace(settings, solvers=(base, *variants, *(others or [entry.model])))


def _note_idle_options(runner: Runner) -> None:
    solvers = [spec.solver for spec in runner.specs if isinstance(spec, Builtin)]
    proving = runner.entry.refuter or any(solver.certifies for solver in solvers)
    if runner.settings.certify and not proving and runner.puzzle.question != "shortest":
        tell("note: none of these solvers can do --certify; add -s sat")
    if runner.settings.count_solutions and not any(solver.counts for solver in solvers):
        tell("note: none of these solvers can do --count-solutions; add -s fast -s cpsat")


def _cases(runner: Runner, files: list[str], count: int | None) -> tuple[Sizes, list[Case[Any]]]:
    """All of them, so that bad input is refused before any solver runs."""
    given = runner.settings.options
    sources = (Source.from_path(file, given.get("encoding")) for file in files)
    read = ((None, case) for source in sources for case in runner.puzzle.read(source, given))
    sizes, cases = [], []
    total = None if runner.settings.sizes else count
    with progress("reading" if files else "generating", total, " instances") as bar:
        for size, case in islice(read, count) if files else sized_cases(runner, count):
            sizes.append(size)
            cases.append(case)
            bar.update()
    return sizes, cases


def _campaign(
    runner: Runner, cases: list[Case[Any]], sizes: Sizes, args: argparse.Namespace
) -> Exit:
    mark = fingerprint(runner.puzzle, runner.settings, runner.specs, cases)
    target = Path(args.json) if args.json and args.json != "-" else None
    with journalled(mark, target, args.resume) as journal:
        if args.resume and not journal.finished and target and target.is_file():
            earlier = resultfile.load(target)
            if earlier.complete and earlier.fingerprint == mark:
                tell(f"Nothing to resume: {target} is complete.")
                return _present(runner.puzzle, earlier, args)
        if args.resume:
            tell(f"Resuming after {plural(len(journal.finished), 'finished run')}.")
        results = watched(Campaign(runner, cases, sizes), executor(runner, args), journal)
        results.fingerprint = mark
        write_json(results, args.json)
        code = _present(runner.puzzle, results, args)
        sys.stdout.flush()
        if not results.interrupted:
            journal.discard()
        return code


def _present(puzzle: Puzzle[Any], results: Results, args: argparse.Namespace) -> Exit:
    quiet = args.json == "-"
    if not quiet and results.instances:
        reference = results.settings.solvers[0] if args.ablate else lookup(puzzle.name).model
        show_results(puzzle, results, args.verbose, reference, always_total=args.ablate)
    code, line = results.exit_code, closing_line(results)
    if args.max_slowdown is not None and results.complete:
        speed = slowdown.compare(results, args.max_slowdown)
        (tell if quiet else show)(wrap(speed.explanation))
        if worst([code, speed.exit_code]) != code:
            code, line = speed.exit_code, speed.closing_line
    show_verdict(line, sys.stderr if quiet else None)
    if results.interrupted:
        tell("Interrupted. The same command with --resume continues from here.")
        return Exit.INTERRUPTED
    return code
