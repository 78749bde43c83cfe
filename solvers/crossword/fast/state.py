"""The data that the kernels work on.

A *word* is a number: its place in the list, ordered by length. A *letter* is a number below 32, and
each cell keeps the set of its possible letters as bits. A *square* is one position of one slot, so
a cell where two slots cross has two squares.

A slot's *candidates* are a run of the `pool`, which is a stack. The first time that a level of the
search narrows a slot, the survivors are written to the top of the pool; after that they shrink in
place. Going back therefore only resets where each run starts and how long it is. A slot that has
not been narrowed yet reads its candidates from the index, and takes no room.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from puzzles import compiled

NONE = LEAF = -1

FILLED, EXHAUSTED, PAUSED, POOL_FULL, CONSISTENT, CONFLICT = range(6)
"""What a kernel reports. The last two stay inside the search."""


def _record(whole: str, real: str = "") -> np.dtype[np.void]:
    fields = [(name, "i8") for name in whole.split()] + [(name, "f8") for name in real.split()]
    return np.dtype(fields, align=True)


SLOT = _record("first width column origin size start placed pending cause failures", "loss")
"""
first, width  its squares
column        the index's column for its first position
origin        word w is spelt from `text[origin + w * width]`
size, start   its candidates; `start` is NONE while they are all the words of its length
placed        whether its one candidate has been marked as taken
pending       whether it waits to be revised
cause         the cell whose narrowing last made it wait
failures      how often it has run out of words
loss          since it was last revised, the shares of their letters that its cells lost, summed
"""

SQUARE = _record("slot cell crossing crossing_position mirror")
"""
mirror        if the search is `symmetric`, a square of the cell across the diagonal
"""

CELL = _record("letters", "weight")
"""
weight        grows with each conflict that the cell causes
"""

CHANGE = _record("kind subject old_value old_size")
NARROWED, SIFTED, PLACED = range(3)
"""A line of the trail: a cell lost letters, a slot lost candidates, or a word was taken."""

LEVEL = _record("square letter trail_top pool_top logged")
"""The decision that opened a level, and how high the stacks then stood. Level 0 is the root."""

STATUS = _record(
    "depth trail_top pool_top pending nodes random"
    " retreat conflicts patience deepest record proving logged saved fills shared symmetric",
    "floor",
)
"""
pending       how many slots wait in `queue`
retreat       the search stands on a fill or a conflict, and must step back before it goes on
conflicts     since the search last restarted or went deeper than `deepest`
record        the greatest depth of any earlier run
patience      conflicts before a restart; 0 for never
proving       restarts have been given up, and the aim is a small tree rather than an early fill
logged        the nodes of the tree so far
saved         how many of those are no longer in `log`
fills         found so far
shared        another thread has asked for a branch
symmetric     the grid is its own transpose, and a fill stands for its transpose too
floor         the log of the product of a fill's appeals must be greater
"""


class State(NamedTuple):
    text: NDArray[np.uint8]
    """The letters of all words, end to end."""
    postings: NDArray[np.uint32]
    """For each column (a length and a position) and each letter, the words that have it there."""
    offsets: NDArray[np.int64]
    """Where those lists start, at `column * 32 + letter`."""
    appeal: NDArray[np.float32]
    """For each word, a factor on the odds that it is tried first."""
    group: NDArray[np.uint32]
    """For each word. A fill has at most one word of a group."""
    taken: NDArray[np.bool_]
    """For each group."""
    slots: Any
    squares: Any
    cells: Any
    pool: NDArray[np.uint32]
    trail: Any
    levels: Any
    queue: NDArray[np.int64]
    log: NDArray[np.int32]
    """The latest nodes of the tree: a LEAF, or `cell * 32 + letter`. Empty unless recording."""
    status: Any
    """One record."""
    sets: NDArray[np.uint32]
    """Scratch: a letter set for each position of a slot."""
    odds: NDArray[np.float64]
    """Scratch: two tables of a number for each position and letter."""


MUTABLE = State._fields[State._fields.index("taken") :]
"""The arrays that a search writes to. Threads share the others."""


def kernel(function: Callable[..., Any]) -> compiled.Compiled:
    """An entry point that allocates nothing, so that it need not count references to arrays."""
    dispatcher: Any = compiled.kernel(function)
    dispatcher.targetoptions["_nrt"] = False
    entry: compiled.Compiled = dispatcher
    return entry


def view(function: Callable[..., Any]) -> compiled.Compiled:
    """A part that returns a slice. Without reference counts it must be inlined before typing."""
    part: compiled.Compiled = numba.njit(function, inline="always")
    return part
