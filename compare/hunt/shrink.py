"""Making a failure small: take the first simpler variant that fails alike, and repeat."""

from compare.hunt.referee import Referee, Ruling
from puzzles.record import Case, Shrinker

_ROOM = 10
"""A variant gets this many times what the failure took, and at least a second."""
_MOST_TIMEOUTS = 3
"""In a row, before a direction is left: its variants are too hard for this solver."""


class Shrinking:
    def __init__(self, referee: Referee, failure: Ruling, solvable_only: bool) -> None:
        self.referee = referee
        self.failure = failure
        self.solvable_only = solvable_only
        self.puzzle = referee.runner.puzzle
        self.timeout = min(referee.runner.settings.timeout, max(1.0, _ROOM * failure.run.seconds))
        self.excusable = bool(self._conventions(failure))
        self.timeouts = 0
        self.tried: dict[str, Ruling | None] = {}

    def smallest(self, seconds: float) -> tuple[Ruling, int]:
        """The least failure found in any direction, and the steps that led to it."""
        shrinkers = self.puzzle.shrinkers(self.referee.runner.settings.options)
        ends = []
        for shrinker in shrinkers:
            ends.append(self._descend(shrinker, seconds / len(shrinkers)))
            if self._measure(ends[-1]) == 0:
                break
        return min(ends, key=self._measure, default=(self.failure, 0))

    def _measure(self, end: tuple[Ruling, int]) -> int:
        return self.puzzle.measure(end[0].case.instance)

    def _descend(self, shrinker: Shrinker[object], seconds: float) -> tuple[Ruling, int]:
        deadline = self.referee.elapsed + seconds
        current, steps = self.failure, 0
        self.timeouts = 0
        while True:
            for variant in shrinker(current.case.instance, current.result.solution):
                if self.referee.elapsed > deadline or self.timeouts == _MOST_TIMEOUTS:
                    return current, steps
                if smaller := self._failure_on(variant):
                    current, steps, self.timeouts = smaller, steps + 1, 0
                    break
            else:
                return current, steps

    def _failure_on(self, instance: object) -> Ruling | None:
        resource = self.puzzle.resource(instance)
        key = f"{self.puzzle.text(instance)} {resource and resource.key}"
        if key not in self.tried:
            case = Case(self.failure.case.name, instance)
            ruling = self.referee.rule(case, self.solvable_only, self.timeout)
            self.timeouts = self.timeouts + 1 if ruling and ruling.label == "too slow" else 0
            self.tried[key] = ruling if ruling and self._alike(ruling) else None
        return self.tried[key]

    def _alike(self, ruling: Ruling) -> bool:
        """Shrinking must not slide from the bug that was found to another, or to a non-bug."""
        same = (ruling.label, ruling.run.status) == (self.failure.label, self.failure.run.status)
        return same and (self.excusable or not self._conventions(ruling))

    def _conventions(self, ruling: Ruling) -> set[str]:
        return self.referee.runner.reader.conventions(ruling.case.instance, ruling.attempts[0])
