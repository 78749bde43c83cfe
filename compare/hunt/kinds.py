"""The kinds of case that a solver is hunted on.

Most are common: every solver meets them, and they make its score. The others are extras: harder
cases, and other goals and sizes for a solver that takes them. A wrong answer to an extra counts
like any other, but no solver has to be quick enough for one.
"""

import threading
from collections.abc import Iterable
from typing import Any

from compare.harness.campaign.generating import oracle
from compare.harness.campaign.runner import Runner
from puzzles.record import OTHER_GOALS, Kind


def every_kind(runner: Runner, seed: int | None = None) -> list[Kind[Any]]:
    settings = runner.settings
    seed = settings.seed if seed is None else seed
    return runner.puzzle.hunt(settings.options, seed, oracle(runner))


def prepare_generators(runner: Runner) -> None:
    """Load their kernels and tables on a thread, while the caller waits for the solver's probes."""
    if not runner.puzzle.under_test:
        threading.Thread(target=runner.puzzle.hunt, args=({}, 0, oracle(runner))).start()


def takes(runner: Runner, kind: Kind[Any]) -> bool:
    if kind.needs is None:
        return True
    if (adapter := runner.adapter) is None:
        return False
    return bool(
        adapter.any_goal if kind.needs == OTHER_GOALS else kind.needs in adapter.other_sizes
    )


def kinds_for(runner: Runner, seed: int | None = None) -> list[Kind[Any]]:
    return [kind for kind in every_kind(runner, seed) if takes(runner, kind)]


def with_those_beyond(names: Iterable[str], kinds: list[Kind[Any]]) -> list[str]:
    """These kinds, and the extras that go beyond them."""
    found = list(names)
    for kind in kinds:  # An extra is listed after the kind that it goes beyond.
        if kind.beyond in found and kind.name not in found:
            found.append(kind.name)
    return found
