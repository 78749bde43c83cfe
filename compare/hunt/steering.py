"""Giving a Python solver more cases like those that take its rare branches.

A sample of the cases that pass is run again under a tracer. A branch that few of them take has had
little testing, so the hunt adds variants of those cases.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from compare.hunt.findings import RARE_BRANCH
from compare.hunt.referee import Referee, Ruling
from puzzles.record import Case, Kind, stream

Branch = tuple[str, int, int]
"""A file, and a step from one of its lines to another."""

_FIRST_AFTER = 100
"""Passes. Until then every branch is rare, and a short hunt has the same cases on any machine."""
_BLOCK = 50
_SHARE = 0.1
"""Of the hunt's time, for tracing."""
_LEAST_SECONDS = 0.3
_MOST_SECONDS, _MOST_TRACED_SECONDS = 0.03, 0.3
_RARE = 0.1
"""The share of traced cases below which a branch is rare."""
_KEPT = 8
"""Cases for each branch."""
_WEIGHT = 6
_MOST_CHANGES = 3


class Steering:
    def __init__(self, referee: Referee, kinds: list[Kind[Any]]) -> None:
        self._referee = referee
        runner = referee.runner
        adapter = runner.adapter
        self._is_on = bool(adapter and adapter.stage.loads and not referee.plan.common)
        self._is_reusable = bool(adapter and adapter.reusable)
        self._kinds: dict[str | None, Kind[Any]] = {kind.name: kind for kind in kinds}
        self._random = stream(runner.settings.seed, "steering")
        self._recent: list[Case[Any]] = []
        self._passes = self._traced = 0
        self._seconds = 0.0
        self._taken: Counter[Branch] = Counter()
        self._examples: dict[Branch, list[tuple[Any, Kind[Any]]]] = {}
        self._rare: list[Branch] = []
        self.kind: Kind[Any] = Kind(RARE_BRANCH, self, _WEIGHT, beyond=RARE_BRANCH)

    def note(self, ruling: Ruling) -> bool:
        """Take in a pass. True if the solver has been run, to trace some."""
        self._passes += 1
        if (
            not self._is_on
            or ruling.run.seconds > _MOST_SECONDS
            or ruling.case.note not in self._kinds
        ):
            return False
        self._recent.append(ruling.case)
        if len(self._recent) < _BLOCK or self._passes < _FIRST_AFTER:
            return False
        recent, self._recent, began = self._recent, [], self._referee.elapsed
        if self._seconds > _SHARE * began:
            return False
        deadline = began + _LEAST_SECONDS + _SHARE * began - self._seconds
        for number, case in enumerate(self._random.sample(recent, len(recent))):
            if self._referee.elapsed < deadline:
                self._trace(case, ("next" if number else "first") if self._is_reusable else "fresh")
        self._seconds += self._referee.elapsed - began
        self._rare = [it for it, times in self._taken.items() if times < _RARE * self._traced]
        return True

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        """It stops while no branch is rare, and may go on later."""
        weights = [1 / self._taken[branch] for branch in self._rare]
        for branch in self._random.choices(self._rare, weights, k=_KEPT) if weights else ():
            instance = self._like(*self._random.choice(self._examples[branch]))
            if instance is not None and not self._is_skipped(instance):
                return instance
        raise StopIteration

    def _trace(self, case: Case[Any], process: str) -> None:
        runner, kind = self._referee.runner, self._kinds[case.note]
        job = runner.jobs.make(case.instance, self._referee.subject)
        job = job.but(trace=True, cpu=_MOST_TRACED_SECONDS, process=process)
        reply = runner.perform(case.instance, job).reply
        self._traced += 1
        for file, arcs in sorted(reply.arcs.items()) if reply else ():
            for branch in ((file, *arc) for arc in sorted(arcs)):
                self._taken[branch] += 1
                earlier = self._examples.get(branch, [])[: _KEPT - 1]
                self._examples[branch] = [(case.instance, kind), *earlier]

    def _like(self, instance: object, kind: Kind[Any]) -> Any:
        """The same after a few small changes or, failing that, the next of its kind."""
        if kind.vary is None:
            return next(kind.cases, None)
        for _ in range(self._random.randint(1, _MOST_CHANGES)):
            instance = kind.vary(instance, self._random)
        return instance

    def _is_skipped(self, instance: object) -> bool:
        skipped = (self._kinds.get(name) for name in self._referee.plan.skipped)
        return any(kind and kind.trait and kind.trait(instance) for kind in skipped)
