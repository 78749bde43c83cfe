"""Giving a solver the extra kinds of case for as long as it is quick enough for them."""

from collections import Counter
from typing import Any

from compare.hunt.findings import FAULTS
from compare.hunt.kinds import with_those_beyond
from compare.hunt.referee import Ruling
from puzzles.record import Kind

_MOST_SECONDS = 1.0
_MOST_OF_THE_LIMIT = 0.5
_PASSES_TO_A_MISS = 4
"""A kind goes on while it has so many passes for each case that had no answer."""
_SHARE, _FREE_SECONDS = 0.3, 3.0
"""Of a hunt with a budget, the extras may take this share, and so many seconds more."""


class Extras:
    def __init__(self, kinds: list[Kind[Any]], timeout: float) -> None:
        self._kinds = kinds
        self.names = {kind.name for kind in kinds if kind.beyond}
        self.limit = min(_MOST_SECONDS, _MOST_OF_THE_LIMIT * timeout)
        self._credit: Counter[str] = Counter()
        self._seconds = 0.0
        self.too_hard: list[str] = []

    def counts(self, kind: str, ruling: Ruling) -> bool:
        """Take in a judged extra. Only a pass or a proved fault is any part of the result."""
        self._seconds += ruling.run.seconds
        settled = ruling.label == "pass" or ruling.label in FAULTS
        self._credit[kind] += 1 if settled else -_PASSES_TO_A_MISS
        if self._credit[kind] < 0:
            self.too_hard = with_those_beyond([*self.too_hard, kind], self._kinds)
        return settled

    def have_had_their_share(self, elapsed: float) -> bool:
        return self._seconds > _SHARE * elapsed + _FREE_SECONDS
