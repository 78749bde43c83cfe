"""A search over some slots of a grid, which can be paused and taken up again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from puzzles.crossword.instance import EMPTY, Slot
from puzzles.solving import Cell
from solvers.crossword.fast import state as layout
from solvers.crossword.fast.descent import FIRST_PATIENCE, advance
from solvers.crossword.fast.index import Index
from solvers.crossword.fast.lanes import LANES, LETTERS
from solvers.crossword.fast.propagation import FEW
from solvers.crossword.fast.state import EXHAUSTED, FILLED, NONE, POOL_FULL, State
from solvers.crossword.fast.vocabulary import Vocabulary

Pulse = Callable[[], None]
"""Called between slices of a search, which it can stop by raising."""

_ANY_LETTER = (1 << LETTERS) - 1
_SMALL_SHELF = 2000
"""A blank slot with more words is not revised at the start: it would rule out next to nothing."""
_ROUNDING = 1e-4
_SLICE = 5000
"""Decisions between returns to Python, where Ctrl-C is noticed."""


def _plainly_unfillable(index: Index, slots: Sequence[Slot]) -> list[Slot]:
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


def _lay_out(index: Index, slots: Sequence[Slot]) -> tuple[NDArray[np.void], ...]:
    """The records of the slots, the squares and the cells."""
    slot_rows = []
    cell_rows: list[tuple[int, float]] = []
    squares: list[tuple[int, int, int, int]] = []
    met: dict[tuple[Cell, int], tuple[int, int]] = {}
    for number, slot in enumerate(slots):
        first = len(squares)
        for place, letter in zip(slot.cells, slot.pattern, strict=True):
            for shift in index.shifts:
                at, position = met.setdefault((place, shift), (len(squares), len(squares) - first))
                if at < len(squares):
                    crossing, cell, _, _ = squares[at]
                    squares[at] = (crossing, cell, number, len(squares) - first)
                    squares.append((number, cell, crossing, position))
                else:
                    squares.append((number, len(cell_rows), NONE, 0))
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


def _initial_state(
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
        status=status,
        sets=np.empty(widest + LANES, np.uint32),
        odds=np.empty((2, widest, LETTERS)),
    )


class Search:
    """The fills of these slots alone: any other slot of their grid is ignored."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        slots: Sequence[Slot],
        seed: int,
        appeal: NDArray[np.float32] | None = None,
    ) -> None:
        self._index = vocabulary.index
        self._slots = slots
        self._unfillable = _plainly_unfillable(self._index, slots)
        self.exhausted = bool(self._unfillable)
        """Every fill has been found."""
        self._open = [] if self.exhausted else [slot for slot in slots if not slot.given]
        self._state = _initial_state(vocabulary, self._open, seed, appeal)
        self.exclude(vocabulary.group_of(slot.pattern) for slot in slots if slot.given)

    def exclude(self, groups: Iterable[int | None]) -> None:
        """Before the search starts, rule out the words of these groups."""
        self._state.taken[[group for group in groups if group is not None]] = True

    def outdo(self, words: Sequence[str]) -> None:
        """From now on, find only fills whose product of appeals is greater than these words'."""
        appeals = self._state.appeal[[self._index.number(word) for word in words]]
        self._state.status["floor"] = np.log(appeals, dtype=np.float64).sum() + _ROUNDING

    @property
    def troubled(self) -> tuple[Slot, ...]:
        """The slots that have run out of words, the most frequent first."""
        failures = self._state.slots["failures"]
        worst = np.argsort(-failures, kind="stable")[: np.count_nonzero(failures)]
        return (*self._unfillable, *(self._open[number] for number in worst))

    @property
    def work(self) -> int:
        """Decisions so far."""
        return int(self._state.status["nodes"][0])

    def fills(self, budget: int | None, pulse: Pulse = lambda: None) -> Iterator[list[str]]:
        """A word for each slot, until there are no more fills or `work` reaches the budget."""
        while not self.exhausted:
            pulse()
            until = self.work + _SLICE if budget is None else min(self.work + _SLICE, budget)
            result = advance(tuple(self._state), until)
            if result == FILLED:
                yield self._entries()
            elif result == EXHAUSTED:
                self.exhausted = True
            elif result == POOL_FULL:
                pool = self._state.pool
                self._state = self._state._replace(pool=np.concatenate((pool, pool)))
            elif until == budget:
                return

    def _entries(self) -> list[str]:
        numbers = iter(self._state.pool[self._state.slots["start"]].tolist())
        words = self._index.words
        return [slot.pattern if slot.given else words[next(numbers)] for slot in self._slots]
