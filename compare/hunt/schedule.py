"""The order of a hunt's cases: the saved ones, and then round after round over the kinds.

In a class, nothing that a solver answers changes it, so all of them meet the same cases.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from math import inf
from typing import Any, NamedTuple

from compare.hunt.findings import SAVED, Plan
from puzzles.record import Case, Kind

_QUICK_ROUNDS = 2
"""Rounds before the slow kinds join in. The extras join after one, and lead each round."""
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
        live = [kind for kind in kinds if kind.name not in plan.skipped]
        self._live = sorted(live, key=lambda kind: not kind.beyond)
        self._extras = {kind.name for kind in kinds if kind.beyond}
        self._on_top = {kind.name for kind in kinds if kind.needs and plan.common}
        """Only some of a class take these, and those must not meet fewer of the rest."""
        self._earlier = [] if SAVED in plan.skipped else earlier
        self._plan = plan
        self._admits = admits
        self._retired: set[str] = set()
        self._drawn: Counter[str] = Counter()
        self.rounds = 0
        self.spent = 0
        """Of a fixed number of cases."""
        self.refused: Counter[str] = Counter()
        """For each kind, the cases that the plan has left out since the last that it allowed."""

    def __iter__(self) -> Iterator[Turn]:
        for case in self._earlier:
            if case.note not in self._plan.skipped and self._admits(turn := Turn(SAVED, case)):
                yield turn
        for turn in self._fresh():
            self.spent += turn.kind not in self._on_top
            if turn.kind in self._retired:
                self.give_back(turn)
            else:
                yield turn
            if self.spent >= (self._plan.cases or inf):
                return

    def give_back(self, turn: Turn) -> None:
        """It came to nothing. Outside a class, another case takes an extra's place."""
        self.spent -= turn.kind in self._extras and not self._plan.common

    def retire(self, name: str) -> None:
        """Of a fixed number of cases, its share lapses: the other kinds must not get more."""
        self._retired.add(name)
        lapses = self._plan.cases and (self._plan.common or name not in self._extras)
        if not lapses:
            self._live = [kind for kind in self._live if kind.name != name]
        if all(kind.name in self._retired for kind in self._live):
            self._live = []

    def revive(self, kind: Kind[Any]) -> None:
        """It had run out of cases, and now has more."""
        if kind.name not in (*self._retired, *self._plan.skipped) and kind not in self._live:
            self._live.insert(0, kind)

    def _fresh(self) -> Iterator[Turn]:
        """Extras alone do not keep a hunt going."""
        while any(not kind.beyond for kind in self._live):
            for kind in list(self._live):
                if self.rounds >= (_QUICK_ROUNDS if kind.slow else 1 if kind.beyond else 0):
                    yield from self._round_of(kind)
            self.rounds += 1

    def _round_of(self, kind: Kind[Any]) -> Iterator[Turn]:
        name, instances = kind.name, list(islice(kind.cases, kind.weight))
        for instance in instances:
            turn = Turn(name, Case(f"{name} {self._drawn[name] + 1}", instance, name))
            if self._admits(turn):
                self._drawn[name] += 1
                self.refused[name] = 0
                yield turn
            else:
                self.refused[name] += 1
        if not instances or self.refused[name] >= _MOST_REFUSED:
            self._live = [other for other in self._live if other is not kind]
