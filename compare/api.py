"""The commands as functions.

Keywords are the command line's options, with `_` for `-`: `count_solutions=2`, `words="en"`,
`goal="spiral"`. Bad input raises `InputError`. Built-in solvers stay warm between calls, in
processes that end with this one. Setting `cancel` from another thread raises `Cancelled`.
"""

import atexit
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from threading import Event
from typing import Any

from compare.assertion import Solver, solver_name
from compare.harness.campaign.campaign import Campaign
from compare.harness.campaign.executors import local
from compare.harness.campaign.generating import generated
from compare.harness.campaign.runner import Runner
from compare.harness.campaign.sizes import is_sweep, sized_cases
from compare.harness.campaign.solve_stream import answer
from compare.harness.judging.saving import ProofFolder
from compare.harness.process.job import Listeners
from compare.harness.process.pool import Pool, never
from compare.harness.registry import lookup
from compare.harness.request import configure
from compare.harness.results.model import Results, Run, Settings, worst
from compare.hunt.each_solver import CASE_SECONDS, hunt_each
from compare.hunt.findings import Plan, Validation
from puzzles.errors import InputError, option
from puzzles.known import with_known
from puzzles.record import Case, Puzzle
from puzzles.solving import Step
from puzzles.source import Source

Text = str | Path
"""An instance, or several, in any form that a file may have; or the Path of such a file."""


@cache
def _pool(process: int) -> Pool:
    """One for each process id, since a fork must not share its parent's solvers."""
    pool = Pool()
    atexit.register(lambda: pool.close() if os.getpid() == process else None)
    return pool


@contextmanager
def _runner(puzzle: Puzzle[Any], settings: Settings, cancel: Event | None) -> Iterator[Runner]:
    runner = Runner(puzzle, settings, _pool(os.getpid()), cancel.is_set if cancel else never)
    try:
        yield runner
    finally:
        runner.dismiss_outsiders()


def _read(runner: Runner, text: Text, name: str = "<text>") -> Iterator[Case[Any]]:
    options = runner.settings.options
    if isinstance(text, Path):
        return runner.puzzle.read(Source.from_path(text, options.get("encoding")), options)
    if not isinstance(text, str):
        raise TypeError(f"an instance is its text or a file's Path, not {type(text).__name__}")
    return runner.puzzle.read(Source.from_text(text, name), options)


def _require_positive(**numbers: float | None) -> None:
    for name, number in numbers.items():
        if number is not None and not number > 0:
            raise InputError(option(name) + " must be above 0")


def solve(
    puzzle: str | Path,
    instance: Text,
    solver: Solver | None = None,
    *,
    seed: int = 0,
    timeout: float = Settings.timeout,
    memory: int | None = None,
    count_solutions: int | None = None,
    any_length: bool = False,
    trace: Callable[[Step], None] | None = None,
    cancel: Event | None = None,
    **options: object,
) -> Run:
    """One solver's run on one instance, checked. The default solver is the fastest.

    Look at `status` and `wrong` before `answer`. For an unsolvable instance, `message` says why
    where a simple reason exists. `trace` is called with each step of a solver that traces.
    """
    record, settings = configure(
        puzzle,
        options,
        ("read", "dialect"),
        [solver_name(solver) if solver else lookup(str(puzzle)).reference],
        seed=seed,
        timeout=timeout,
        memory=memory,
        count_solutions=count_solutions,
        any_length=any_length,
    )
    with _runner(record, settings, cancel) as runner:
        case, *others = islice(_read(runner, instance), 2)
        if others:
            raise InputError("solve takes one instance, and here is a second", others[0].name)
        _, result = answer(runner, case, Listeners(trace=trace))
    outcome = result.runs[0]
    if outcome.status == result.truth == "unsolvable":
        outcome.message = result.reason or outcome.message
    return outcome


def run(
    puzzle: str | Path,
    instances: Text | Sequence[Text] | None = None,
    solvers: Solver | Sequence[Solver] = (),
    *,
    n: int | None = None,
    seed: int = 0,
    timeout: float = Settings.timeout,
    memory: int | None = None,
    count_solutions: int | None = None,
    any_length: bool = False,
    certify: bool = False,
    proofs: str | Path | None = None,
    known: str | Path | None = None,
    jobs: int = 1,
    on_run: Callable[[Run], None] | None = None,
    cancel: Event | None = None,
    **options: object,
) -> Results:
    """Cross-check solvers on the instances, or on `n` generated ones of each `size`.

    `on_run` is called as each run ends, which may be before it is judged.
    """
    _require_positive(n=n, jobs=jobs)
    if isinstance(instances, int):
        raise TypeError(f"instances are text or Paths; to generate some, pass size={instances}")
    sweep = instances is None and is_sweep(str(options.get("size"))) and options.pop("size")
    chosen = [solvers] if isinstance(solvers, str) or callable(solvers) else solvers
    record, settings = configure(
        puzzle,
        options,
        ("generate" if instances is None else "read", "dialect"),
        [solver_name(solver) for solver in chosen],
        seed=seed,
        timeout=timeout,
        memory=memory,
        count_solutions=count_solutions,
        any_length=any_length,
        certify=certify or proofs is not None,
        sizes=str(sweep) if sweep else None,
    )
    with _runner(record, settings, cancel) as runner:
        runner.jobs.proofs = None if proofs is None else ProofFolder(Path(proofs))
        sizes = None
        if instances is None:
            sized = list(sized_cases(runner, n))
            sizes, cases = [size for size, _ in sized], [case for _, case in sized]
        elif isinstance(instances, str | Path):
            cases = list(islice(_read(runner, instances), n))
        else:
            read = (_read(runner, text, f"<text {at}>") for at, text in enumerate(instances, 1))
            cases = list(islice((case for each in read for case in each), n))
        if known is not None:
            table = Source.from_path(known, settings.options.get("encoding"))
            cases = with_known(cases, table, record.question)
        if not cases:
            raise InputError("there are no instances to run")
        return Campaign(runner, cases, sizes).run(local(runner, jobs), on_run=on_run)


def generate(
    puzzle: str | Path,
    size: str | int | None = None,
    *,
    n: int = 1,
    seed: int = 0,
    cancel: Event | None = None,
    **options: object,
) -> list[str]:
    """Seeded instances in their text form. A crossword's is its grid, without the words."""
    _require_positive(n=n)
    record, settings = configure(puzzle, {**options, "size": size}, ("generate",), seed=seed)
    with _runner(record, settings, cancel) as runner:
        return [record.text(case.instance) for case in generated(runner, n)]


def validate(
    puzzle: str | Path,
    solver: Solver,
    *,
    budget: float = Plan.budget,
    n: int | None = None,
    out: str | Path | None = None,
    first: bool = False,
    valid_only: bool = False,
    solvable_only: bool = False,
    skip_kind: str | Sequence[str] = (),
    seed: int = 0,
    timeout: float = CASE_SECONDS,
    memory: int | None = None,
    count_solutions: int | None = None,
    any_length: bool = False,
    certify: bool = False,
    **options: object,
) -> Validation:
    """Hunt for the instances that the solver gets wrong. Cases are saved only if `out` is given.

    Of a file that holds several solvers, this gives the worst.
    """
    _require_positive(n=n, budget=budget)
    record, settings = configure(
        puzzle,
        options,
        ("hunt", "dialect"),
        [solver_name(solver)],
        seed=seed,
        timeout=timeout,
        memory=memory,
        count_solutions=count_solutions,
        any_length=any_length,
        certify=certify,
    )
    skipped = (skip_kind,) if isinstance(skip_kind, str) else tuple(skip_kind)
    folder = None if out is None else Path(out)
    plan = Plan(budget, n, solvable_only, folder, valid_only, skipped, first)
    hunts = list(hunt_each(record, settings, plan, _pool(os.getpid())))
    return next(each for each in hunts if each.exit_code == worst(it.exit_code for it in hunts))
