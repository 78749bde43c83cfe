"""Keeping a hunt's time from going to the kinds of case on which a solver is slow."""

from collections import Counter
from itertools import pairwise
from typing import Any

from compare.hunt.findings import LIMITS, SAVED
from compare.hunt.referee import Ruling
from puzzles.record import Kind

_STRIKES = 2
_LAST_CHANCE = 0.1
"""A kind that has timed out is failed already, so its other cases get this share of the limit."""
_QUICK, _SLOW = 0.02, 0.1
"""Of the limit. Search grows steeply with size, so the next size is not tried after one slow case,
or two that were not quick: one of those may be the machine's doing."""


class Pacing:
    def __init__(self, kinds: list[Kind[Any]], timeout: float) -> None:
        self._timeout = timeout
        self._smaller = {kind.name: before.name for before, kind in pairwise(kinds) if kind.grows}
        self._strikes: Counter[str] = Counter()
        self._not_quick: Counter[str] = Counter()
        self._timed_out: set[str] = set()
        self._slowest: dict[str, float] = {}
        self.dropped: list[str] = []

    def short_limit(self, kind: str) -> float | None:
        """Running out of this counts against the kind's turns, and not against the solver."""
        return _LAST_CHANCE * self._timeout if kind in self._timed_out else None

    def little_more_than(self, seconds: float) -> float:
        return min(self._timeout, _LAST_CHANCE * self._timeout + 3 * seconds)

    def is_too_large(self, kind: str) -> bool:
        smaller = self._smaller.get(kind)
        if smaller is None:
            return False
        quick = smaller not in self._timed_out and self._not_quick[smaller] < 2
        return not quick or self.is_too_large(smaller)

    def longest(self, kind: str) -> float:
        """The most that one of its cases has taken, leaving aside those with no answer."""
        return self._slowest.get(kind, 0.0)

    def note(self, kind: str, ruling: Ruling) -> None:
        if ruling.label not in LIMITS:
            seconds = max(run.seconds for run in ruling.result.runs)
            self._slowest[kind] = max(self.longest(kind), seconds)
            self._not_quick[kind] += sum(seconds > it * self._timeout for it in (_QUICK, _SLOW))
        elif kind != SAVED:  # Saved cases have nothing in common.
            self._strikes[kind] += 1
            if ruling.run.status == "timeout":
                self._timed_out.add(kind)
            if self._strikes[kind] == _STRIKES:
                self.dropped.append(kind)
