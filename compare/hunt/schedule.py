"""The order of a hunt's cases: the saved ones, and then round after round over the kinds.

Nothing that a solver answers changes it, so the solvers of a class meet the same cases.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from compare.hunt.findings import SAVED, Plan
from puzzles.record import Case, Kind

_QUICK_ROUNDS = 2
"""Rounds before the slow kinds join in."""
_MOST_REFUSED = 50
"""A kind is of no use to a plan that has refused this many of its cases in a row."""


class Turn(NamedTuple):
    kind: str
    case: Case[Any]
    """Its note is the kind that it came from, which a saved case remembers."""

    @property
    def origin(self) -> str:
        return self.case.note or self.kind


class Schedule:
    def __init__(
        self,
        kinds: list[Kind[Any]],
        earlier: list[Case[Any]],
        plan: Plan,
        admits: Callable[[Turn], bool],
    ) -> None:
        self._live = [kind for kind in kinds if kind.name not in plan.skipped]
        self._earlier = [] if SAVED in plan.skipped else earlier
        self._plan = plan
        self._admits = admits
        self._retired: set[str] = set()
        self.rounds = 0
        self.drawn: Counter[str] = Counter()
        self.refused: Counter[str] = Counter()
        """For each kind, the cases that the plan has left out since the last that it allowed."""

    def __iter__(self) -> Iterator[Turn]:
        for case in self._earlier:
            if case.note not in self._plan.skipped and self._admits(turn := Turn(SAVED, case)):
                yield turn
        fresh = islice(self._fresh(), self._plan.cases)
        yield from (turn for turn in fresh if turn.kind not in self._retired)

    def retire(self, name: str) -> None:
        """Of a fixed number of cases, its share lapses: the other kinds must not get more."""
        self._retired.add(name)
        if self._plan.cases is None or all(kind.name in self._retired for kind in self._live):
            self._live = [kind for kind in self._live if kind.name not in self._retired]

    def _fresh(self) -> Iterator[Turn]:
        while self._live:
            for kind in list(self._live):
                if self.rounds >= _QUICK_ROUNDS or not kind.slow:
                    yield from self._round_of(kind)
            self.rounds += 1

    def _round_of(self, kind: Kind[Any]) -> Iterator[Turn]:
        name, instances = kind.name, list(islice(kind.cases, kind.weight))
        for instance in instances:
            turn = Turn(name, Case(f"{name} {self.drawn[name] + 1}", instance, name))
            if self._admits(turn):
                self.drawn[name] += 1
                self.refused[name] = 0
                yield turn
            else:
                self.refused[name] += 1
        if not instances or self.refused[name] >= _MOST_REFUSED:
            self._live = [other for other in self._live if other is not kind]
