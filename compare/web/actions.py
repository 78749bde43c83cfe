"""What the puzzles' actions share.

An action reads its `request`, whose type lists its fields. It raises if the input is bad, and
returns the `Work` to be done. No string of a request reaches the API as a solver, a word list or a
path, unless it is one of a fixed set of choices.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from itertools import islice
from typing import Any

from compare import api
from compare.harness.registry import lookup
from compare.harness.results.model import Run, Settings
from compare.harness.results.summary import closing_line, duration, finding, outcome
from compare.harness.specs import default_solvers
from compare.web.fields import FieldError, blame
from compare.web.tasks import Json, Task, Work
from compare.web.wording import for_the_page
from puzzles.errors import InputError
from puzzles.record import Case, Instance
from puzzles.solving import Step
from puzzles.source import Source

Action = Callable[[Any], Work]

DEFAULT_TIMEOUT = int(Settings.timeout)
MOST_STEPS = 20_000


def read_one(
    read: Callable[[Source], Iterator[Case[Instance]]], field: str, text: str, line: str = "line"
) -> Instance:
    """The instance in a field, in any form that a file may have. `line` is what to call one."""
    try:
        case, *others = islice(read(Source.from_text(text, field)), 2)
    except InputError as error:
        raise blame(error, field, line if "\n" in text.strip() else None) from None
    if others:
        raise FieldError(field, "there is more than one puzzle here; give one at a time")
    return case.instance


def describe(run: Run) -> Json:
    """`outcome` is `solved` or `unsolvable` only for a claim that nothing refutes."""
    message = run.wrong or run.message
    return {
        "solver": run.solver,
        "outcome": outcome(run),
        "message": message and for_the_page(message),
        "seconds": run.seconds,
        "time": duration(run.seconds),
        "work": run.work,
    }


def comparison(puzzle: str, text: str, seconds: int, **options: Any) -> Work:
    def work(task: Task) -> Json:
        task.emit("solvers", names=default_solvers(puzzle))
        results = api.run(
            puzzle,
            text,
            timeout=seconds,
            on_run=lambda run: task.emit("run", **describe(run)),
            cancel=task.cancel,
            **options,
        )
        (instance,) = results.instances
        return {
            "verdict": results.verdict,
            "summary": closing_line(results),
            "finding": finding(instance),
            "truth": instance.truth,
            "cost": instance.cost,
            "evidence": instance.evidence,
            "reason": instance.reason and for_the_page(instance.reason),
            "runs": [describe(run) for run in instance.runs],
        }

    return work


class _Enough(Exception):
    """The trace is as long as it may be."""


def replay(puzzle: str, text: str, seconds: int, **options: Any) -> Work:
    """The first steps of `backtrack`. A search that is cut short has no outcome."""

    def work(task: Task) -> Json:
        steps: list[Mapping[str, object]] = []

        def record(step: Step) -> None:
            if len(steps) == MOST_STEPS:
                raise _Enough
            steps.append(asdict(step))

        run = None
        with suppress(_Enough):
            run = api.solve(
                puzzle,
                text,
                lookup(puzzle).playing("textbook")[0],
                timeout=seconds,
                trace=record,
                cancel=task.cancel,
                **options,
            )
        return {"steps": steps, "run": run and describe(run)}

    return work
