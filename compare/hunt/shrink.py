"""Making a failure small: take the first simpler variant that fails alike, and repeat."""

from collections.abc import Callable

from compare.hunt.referee import Referee, Ruling, key_of
from compare.hunt.symptoms import symptom
from puzzles.record import Case, Shrinker

_ROOM = 10
"""A variant gets this many times what the failure took, and at least a second."""
_MOST_TIMEOUTS = 3
"""In a row, before a direction is left: its variants are too hard for this solver."""
_HANG_SHARE = 0.1
"""Of the time limit, after which a variant is taken to hang. The last is given the whole limit."""
_LEAST_HANG_SECONDS = 0.25
"""On a busy machine, a variant that does not hang can take a good part of this."""


class Shrinking:
    """It must not slide from the bug that was found to another, or to a non-bug. So a variant has
    to show the same symptom, and `akin` has to accept its instance."""

    def __init__(self, referee: Referee, failure: Ruling, akin: Callable[[object], bool]) -> None:
        self.referee = referee
        self.failure = failure
        self.akin = akin
        self.puzzle = referee.runner.puzzle
        self.hangs = failure.label == "hangs"
        limit = referee.runner.settings.timeout
        brief = max(_HANG_SHARE * limit, _LEAST_HANG_SECONDS)
        room = brief if self.hangs else max(1.0, _ROOM * failure.run.seconds)
        self.timeout = min(limit, room)
        self.timeouts = 0
        self.tried: dict[str, Ruling | None] = {}

    def smallest(self, seconds: float) -> tuple[Ruling, int]:
        """The least failure found in any direction, and the steps that led to it."""
        shrinkers = self.puzzle.shrinkers(self.referee.runner.settings.options)
        trails = []
        for shrinker in shrinkers:
            trails.append(self._descend(shrinker, seconds / len(shrinkers)))
            if self._measure(trails[-1]) == 0:
                break
        trail = min(trails, key=self._measure, default=[self.failure])
        while self.hangs and trail[1:]:
            trail[-1] = self.referee.rule(trail[-1].case)
            if self._alike(trail[-1]):
                break
            trail.pop()
        return trail[-1], len(trail) - 1

    def _measure(self, trail: list[Ruling]) -> int:
        return self.puzzle.measure(trail[-1].case.instance)

    def _descend(self, shrinker: Shrinker[object], seconds: float) -> list[Ruling]:
        deadline = self.referee.elapsed + seconds
        trail = [self.failure]
        self.timeouts = 0
        while True:
            for variant in shrinker(trail[-1].case.instance, trail[-1].result.solution):
                if self.referee.elapsed > deadline or self.timeouts == _MOST_TIMEOUTS:
                    return trail
                if smaller := self._failure_on(variant):
                    trail.append(smaller)
                    self.timeouts = 0
                    break
            else:
                return trail

    def _failure_on(self, instance: object) -> Ruling | None:
        key = key_of(self.puzzle, instance)
        if key not in self.tried:
            case = Case(self.failure.case.name, instance, self.failure.case.note)
            self.tried[key] = self._try(case) if self._is_worth_trying(case) else None
        return self.tried[key]

    def _is_worth_trying(self, case: Case[object]) -> bool:
        if self.hangs and not self.referee.is_easy(case.instance):
            return False
        if self.referee.runner.cannot_express(case.instance):
            return False
        return self.akin(case.instance) and self.referee.admits(case)

    def _try(self, case: Case[object]) -> Ruling | None:
        ruling = self.referee.rule(case, self.timeout)
        if self.failure.label == "reference fault":
            ruling = self.referee.cross_check(ruling)
        self.timeouts = self.timeouts + 1 if ruling.run.status == "timeout" else 0
        return ruling if self._alike(ruling) else None

    def _alike(self, ruling: Ruling) -> bool:
        if symptom(ruling) != symptom(self.failure):
            return False
        return self.failure.result.truth != "solved" or ruling.result.truth == "solved"
