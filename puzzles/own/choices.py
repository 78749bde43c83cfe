"""A generator's random choices, recorded so that they can be made again with changes."""

import random
from collections.abc import Sequence
from typing import NamedTuple

_FRACTIONS = 2**53
_SPARE_CHOICES = 200
"""Once changed choices run out, the generator may make this many more."""


class Choice(NamedTuple):
    value: int
    bound: int
    """The value is below it."""


class Overrun(BaseException):
    """The changed choices keep the generator from ending. Its own handlers must not catch this."""


class Chooser(random.Random):
    """Takes its choices from `script`, or without one from the seed.

    Every method of `random.Random` rests on the three here. A scripted choice is cut to its bound,
    so whatever a script leads to, chance could have led to as well.
    """

    def __init__(self, seed: str = "", script: Sequence[int] | None = None) -> None:
        super().__init__(0)
        self._chance = random.Random(seed)
        self._script = script
        self.made: list[Choice] = []

    def _randbelow(self, bound: int) -> int:
        at = len(self.made)
        if self._script is None:
            value = self._chance.randrange(bound)
        elif at < len(self._script):
            value = min(self._script[at], bound - 1)
        elif at < len(self._script) + _SPARE_CHOICES:
            value = 0
        else:
            raise Overrun
        self.made.append(Choice(value, bound))
        return value

    def getrandbits(self, k: int, /) -> int:
        return self._randbelow(1 << k)

    def random(self) -> float:
        return self._randbelow(_FRACTIONS) / _FRACTIONS
