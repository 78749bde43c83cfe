"""From slots to the state in which their search begins."""

from collections.abc import Sequence
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from puzzles.crossword.instance import EMPTY, Slot
from puzzles.solving import Cell
from solvers.crossword.fast import state as layout
from solvers.crossword.fast.descent import FIRST_PATIENCE
from solvers.crossword.fast.index import Index
from solvers.crossword.fast.lanes import LANES, LETTERS
from solvers.crossword.fast.propagation import FEW
from solvers.crossword.fast.state import NONE, State
from solvers.crossword.fast.vocabulary import Vocabulary

_ANY_LETTER = (1 << LETTERS) - 1
_SMALL_SHELF = 2000
"""A blank slot with more words is not revised at the start: it would rule out next to nothing."""


def plainly_unfillable(index: Index, slots: Sequence[Slot]) -> list[Slot]:
    """Slots that repeat a given word, hold a letter of no word, or outnumber their words."""
    given: dict[str, Slot] = {}
    by_length: dict[int, list[Slot]] = {}
    for slot in slots:
        if slot.given:
            if slot.pattern in given:
                return [given[slot.pattern], slot]
            given[slot.pattern] = slot
        elif any(letter not in index.ranks for letter in slot.pattern.replace(EMPTY, "")):
            return [slot]
        else:
            by_length.setdefault(len(slot.cells), []).append(slot)
    for length, rivals in by_length.items():
        if len(rivals) > (supply := len(index.source.of_length(length))):
            return rivals[: supply + 1]
    return []


def digits(index: Index, slots: Sequence[Slot]) -> list[tuple[Cell, int]]:
    """For each cell of the kernels, its place in the grid and which digit of the letter it is."""
    places = dict.fromkeys(place for slot in slots for place in slot.cells)
    return [(place, shift) for place in places for shift in index.shifts]


def mirrors(index: Index, slots: Sequence[Slot]) -> list[int] | None:
    """For each square, a square of the cell across the diagonal, if that leaves the slots alike."""
    patterns = {slot.cells: slot.pattern for slot in slots}
    for slot in slots:
        if patterns.get(tuple((column, row) for row, column in slot.cells)) != slot.pattern:
            return None
    places = [
        (at, shift)
        for slot in slots
        if not slot.given
        for at in slot.cells
        for shift in index.shifts
    ]
    squares = {place: number for number, place in enumerate(places)}
    return [squares[(column, row), shift] for (row, column), shift in places]


def _lay_out(index: Index, slots: Sequence[Slot]) -> tuple[NDArray[np.void], ...]:
    """The records of the slots, the squares and the cells."""
    slot_rows = []
    cell_rows: list[tuple[int, float]] = []
    squares: list[tuple[int, ...]] = []
    met: dict[tuple[Cell, int], tuple[int, int]] = {}
    for number, slot in enumerate(slots):
        first = len(squares)
        for place, letter in zip(slot.cells, slot.pattern, strict=True):
            for shift in index.shifts:
                at, position = met.setdefault((place, shift), (len(squares), len(squares) - first))
                if at < len(squares):
                    crossing, cell, *_ = squares[at]
                    squares[at] = (crossing, cell, number, len(squares) - first, NONE)
                    squares.append((number, cell, crossing, position, NONE))
                else:
                    squares.append((number, len(cell_rows), NONE, 0, NONE))
                    digit = (index.ranks.get(letter, 0) >> shift) % LETTERS
                    cell_rows.append((_ANY_LETTER if letter == EMPTY else 1 << digit, 1.0))
        shelf = index.shelves[len(slot.cells)]
        pending = shelf[-1] <= _SMALL_SHELF or bool(slot.pattern.strip(EMPTY))
        slot_rows.append((first, *shelf, NONE, False, pending, squares[first][1], 0, 0.0))
    return (
        np.array(slot_rows, layout.SLOT),
        np.array(squares, layout.SQUARE),
        np.array(cell_rows, layout.CELL),
    )


def initial_state(
    vocabulary: Vocabulary,
    open_slots: Sequence[Slot],
    seed: int,
    appeal: NDArray[np.float32] | None,
) -> State:
    index = vocabulary.index
    slots, squares, cells = _lay_out(index, open_slots)
    widest = max((len(slot.cells) for slot in open_slots), default=0) * len(index.shifts)
    queue = np.empty(len(slots), np.int64)
    (pending,) = slots["pending"].nonzero()
    queue[: len(pending)] = pending
    status = np.zeros(1, layout.STATUS)
    status["pending"] = len(pending)
    status["random"] = int.from_bytes(blake2b(b"%d" % seed, digest_size=7).digest())
    status["floor"] = -np.inf
    status["patience"] = FIRST_PATIENCE
    # Down one branch, a cell narrows once a letter, and each time its slots may be sifted.
    changes = LETTERS * (len(cells) + len(squares)) + (FEW + 2) * len(slots)
    return State(
        text=index.text,
        postings=index.postings,
        offsets=index.offsets,
        appeal=index.even_appeal if appeal is None else appeal,
        group=vocabulary.groups,
        taken=np.zeros(len(index.words), np.bool_),
        slots=slots,
        squares=squares,
        cells=cells,
        pool=np.empty(4 * len(index.words), np.uint32),
        trail=np.empty(changes, layout.CHANGE),
        levels=np.zeros(len(cells) + 1, layout.LEVEL),
        queue=queue,
        log=np.empty(0, np.int32),
        status=status,
        sets=np.empty(widest + LANES, np.uint32),
        odds=np.empty((2, widest, LETTERS)),
    )
