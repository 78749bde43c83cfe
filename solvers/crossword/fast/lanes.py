"""The letter sets of several neighbouring cells as one vector, to test a whole word at once."""

from typing import Any

from puzzles.compiled import inlined
from solvers import lanes
from solvers.lanes import Lanes, Shape, any_set

LANES = 8
LETTERS = 32
"""The bits in a letter set."""

_SETS = Shape(LANES, LETTERS)
_first_letter = _SETS.constant([1] * LANES)
_load_bytes = _SETS.loader(bits=8)

nothing = _SETS.constant([0] * LANES)
load, store = _SETS.loader(), lanes.store


@inlined
def spell(text: Any, at: int) -> Lanes:
    """A set of one letter for each byte of the text."""
    return _first_letter() << _load_bytes(text, at)


@inlined
def union(left: Lanes, right: Lanes) -> Lanes:
    return left | right


@inlined
def disjoint(left: Lanes, right: Lanes) -> bool:
    """Whether no lane has a letter in both."""
    return not any_set(left & right)
