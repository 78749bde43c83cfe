"""Replays a tree's nodes. It shares nothing with a solver, and takes no hint from the tree.

A *case* is a set of fills, given by the letters that each cell may hold and the words that each
slot may hold. Words are bits, in blocks of 64. A split divides the case on top of the stack in two,
and a leaf takes it off. Nothing is ever dropped from a case that one of its fills could use.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.compiled import inlined, kernel

LEAF = NO_SLOT = -1
REVISED = 2**62
BLOCK_BITS = 64


class Grid(NamedTuple):
    lengths: NDArray[np.int64]
    """Of each slot."""
    cells: NDArray[np.int64]
    """For each slot and position."""
    places: NDArray[np.int64]
    """For each cell and direction, a slot or NO_SLOT, and the cell's position in it."""
    bounds: NDArray[np.int64]
    """A slot's blocks in a case run from its bound to the next slot's."""
    having: NDArray[np.uint64]
    """The blocks of the words that have a certain letter at a certain position."""
    starts: NDArray[np.int64]
    """Where those begin, for each length, position and letter."""
    occupied: NDArray[np.uint64]
    """Scratch: which of a slot's blocks hold a word."""


class Case(NamedTuple):
    """With one more dimension in front, a stack of cases."""

    letters: NDArray[np.bool_]
    """For each cell and letter."""
    words: NDArray[np.uint64]
    urgency: NDArray[np.int64]
    """For each slot, REVISED unless it has lost words since. The least is revised first."""


@kernel
def index_words(spellings: NDArray[np.int32], having: NDArray[np.uint64]) -> None:
    """Set each word's bit in `having[position, letter]`."""
    for word in range(len(spellings)):
        bit = np.uint64(1) << np.uint64(word % BLOCK_BITS)
        for position in range(spellings.shape[1]):
            having[position, spellings[word, position], word // BLOCK_BITS] |= bit


@inlined
def _forbid(grid: Grid, case: Case, cell: int, letter: int, known_to: int) -> None:
    """Take a letter from a cell, and the words that need it from the cell's slots."""
    case.letters[cell, letter] = False
    for direction in range(2):
        slot, position = grid.places[cell, direction, 0], grid.places[cell, direction, 1]
        if slot != NO_SLOT and slot != known_to:
            words = case.words[grid.bounds[slot] : grid.bounds[slot + 1]]
            having = grid.having[grid.starts[grid.lengths[slot], position, letter] :]
            occupied = 0
            for block in range(len(words)):
                words[block] &= ~having[block]
                occupied += words[block] != 0
            case.urgency[slot] = occupied


@inlined
def _some_word(words: Any, having: Any, occupied: Any) -> bool:
    for at in range(len(occupied)):  # noqa: SIM110 (Numba has no generator expressions)
        if words[occupied[at]] & having[occupied[at]]:
            return True
    return False


@inlined
def _reserve(grid: Grid, case: Case, slot: int, block: int, bit: int) -> None:
    """No word appears twice, so a slot's only word is lost to the others."""
    for other in range(len(grid.lengths)):
        at = grid.bounds[other] + block
        if other != slot and grid.lengths[other] == grid.lengths[slot] and case.words[at] & bit:
            case.words[at] &= ~bit
            case.urgency[other] = min(case.urgency[other], grid.bounds[other + 1] - at)


@inlined
def _revise(grid: Grid, case: Case, slot: int) -> bool:
    """Forbid the letters that none of the slot's words has. False if it has no word."""
    words, count = case.words[grid.bounds[slot] : grid.bounds[slot + 1]], 0
    for block in range(len(words)):
        grid.occupied[count] = block
        count += words[block] != 0
    if count == 0:
        return False
    occupied, length = grid.occupied[:count], grid.lengths[slot]
    for position in range(length):
        cell = grid.cells[slot, position]
        for letter in range(case.letters.shape[1]):
            if case.letters[cell, letter]:
                having = grid.having[grid.starts[length, position, letter] :]
                if not _some_word(words, having, occupied):
                    _forbid(grid, case, cell, letter, slot)
    bits = words[occupied[0]]
    if count == 1 and bits & (bits - np.uint64(1)) == 0:
        _reserve(grid, case, slot, np.int64(occupied[0]), bits)
    case.urgency[slot] = REVISED
    return True


@inlined
def _propagate(grid: Grid, case: Case) -> bool:
    """Revise slots until nothing changes. False if one is left with no word."""
    while True:
        slot, least = NO_SLOT, REVISED
        for other in range(len(case.urgency)):
            if case.urgency[other] < least:
                slot, least = other, case.urgency[other]
        if slot == NO_SLOT:
            return True
        if not _revise(grid, case, slot):
            return False


@inlined
def _copy(source: Any, target: Any) -> None:
    for at in range(source.size):
        target.flat[at] = source.flat[at]


@inlined
def _split(grid: Grid, case: Case, above: Case, cell: int, chosen: NDArray[np.bool_]) -> None:
    """`above` gets the fills with a chosen letter in the cell, and `case` keeps the rest."""
    _copy(case.letters, above.letters)
    _copy(case.words, above.words)
    _copy(case.urgency, above.urgency)
    for letter in range(len(chosen)):
        if case.letters[cell, letter]:
            _forbid(grid, case if chosen[letter] else above, cell, letter, NO_SLOT)


@inlined
def _case_at(stack: Case, depth: int) -> Case:
    return Case(stack.letters[depth], stack.words[depth], stack.urgency[depth])


@kernel
def replay(
    grid: Grid,
    stack: Case,
    depth: int,
    cells: NDArray[np.int64],
    chosen: NDArray[np.bool_],
    fills: NDArray[np.bool_],
) -> int:
    """Node n is a LEAF, or splits `cells[n]` on the letters `chosen[n]`.

    Marks the leaves whose case is one fill. Returns how many nodes pass: it stops at a leaf whose
    case is neither that nor empty. The caller sees to it that the depth stays within the stack.
    """
    for node in range(len(cells)):
        case = _case_at(stack, depth)
        alive = _propagate(grid, case)
        if cells[node] != LEAF:
            depth += 1
            _split(grid, case, _case_at(stack, depth), cells[node], chosen[node])
        elif alive and case.letters.sum() > len(case.letters):
            return node
        else:
            depth -= 1
            fills[node] = alive
    return len(cells)
