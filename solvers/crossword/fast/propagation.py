"""Arc consistency between slots and cells, the rule against repeats, and undoing both."""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from puzzles.compiled import inlined
from solvers.crossword.fast import lanes
from solvers.crossword.fast.lanes import LANES, LETTERS
from solvers.crossword.fast.state import (
    CONFLICT,
    CONSISTENT,
    NARROWED,
    NONE,
    PLACED,
    POOL_FULL,
    SIFTED,
    State,
    view,
)

LEAST_LOSS = 0.25
LOSS_PER_WORD = 1 / 2000
"""Revising a slot is worth its cost from this loss up. A settled cell always forces it."""
MANY = 200
"""With more candidates, a slot looks for a shorter list in the index."""
FEW = 8
"""A slot with no more candidates drops those that are taken. Others do once they get there."""


@inlined
def settled(letters: int) -> bool:
    return letters & (letters - 1) == 0


@inlined
def _count(letters: int) -> int:
    count = 0
    while letters:
        letters &= letters - 1
        count += 1
    return count


@view
def candidates(state: State, slot: Any) -> Any:
    if slot.start == NONE:
        start = state.offsets[slot.column * LETTERS]
        return state.postings[start : start + slot.size]
    return state.pool[slot.start : slot.start + slot.size]


@inlined
def _log(state: State, kind: int, subject: int, old_value: int, old_size: int) -> None:
    status = state.status[0]
    change = state.trail[status.trail_top]
    change.kind, change.subject = kind, subject
    change.old_value, change.old_size = old_value, old_size
    status.trail_top += 1


@inlined
def wake(state: State, number: int, cause: int, loss: float, forced: bool) -> None:
    """Tell a slot of a loss, and queue it if enough is lost."""
    slot, status = state.slots[number], state.status[0]
    slot.loss += loss
    if forced or slot.loss >= LEAST_LOSS + (0 if status.proving else slot.size * LOSS_PER_WORD):
        slot.cause = cause
        if not slot.pending:
            slot.pending = True
            state.queue[status.pending] = number
            status.pending += 1


@inlined
def narrow(state: State, square: Any, letters: int) -> None:
    """Leave the square's cell only these letters, and tell the crossing slot."""
    cell = state.cells[square.cell]
    _log(state, NARROWED, square.cell, cell.letters, 0)
    loss = 1 - _count(letters) / _count(cell.letters)
    cell.letters = letters
    if square.crossing != NONE:
        wake(state, square.crossing, square.cell, loss, settled(letters))


@view
def _shortest_superset(state: State, slot: Any) -> Any:
    """The candidates or, if they are fewer, all the words with one of the settled letters."""
    words = candidates(state, slot)
    if slot.size > MANY:
        for position in range(slot.width):
            letters = state.cells[state.squares[slot.first + position].cell].letters
            if settled(letters):
                key = (slot.column + position) * LETTERS + trailing_zeros(letters)
                if state.offsets[key + 1] - state.offsets[key] < len(words):
                    words = state.postings[state.offsets[key] : state.offsets[key + 1]]
    return words


@inlined
def _sift(state: State, slot: Any, kept: Any) -> int:
    """Write the candidates that fit the cells, and count them."""
    width = slot.width
    lanes.store(state.sets, width, lanes.nothing())
    for position in range(width):
        state.sets[position] = ~state.cells[state.squares[slot.first + position].cell].letters
    words = _shortest_superset(state, slot)
    for part in range(0, width, LANES):
        banned, origin = lanes.load(state.sets, part), slot.origin + part
        size = np.uint64(0)
        for at in range(len(words)):
            word = words[at]
            kept[size] = word
            spelling = lanes.spell(state.text, origin + word * width)
            size += np.uint64(lanes.disjoint(spelling, banned))
        words = kept[:size]
    return len(words)


@inlined
def _drop_taken(state: State, words: Any) -> int:
    size = 0
    for at in range(len(words)):
        words[size] = words[at]
        size += not state.taken[state.group[words[at]]]
    return size


@inlined
def _narrow_cells(state: State, slot: Any, words: Any) -> None:
    """Leave each cell the letters that some candidate has there."""
    width = slot.width
    for part in range(0, width, LANES):
        seen, origin = lanes.nothing(), slot.origin + part
        for at in range(len(words)):
            seen = lanes.union(seen, lanes.spell(state.text, origin + words[at] * width))
        lanes.store(state.sets, part, seen)
    for position in range(width):
        square = state.squares[slot.first + position]
        if state.sets[position] != state.cells[square.cell].letters:
            narrow(state, square, np.int64(state.sets[position]))


@inlined
def _revise(state: State, number: int) -> bool:
    """Bring a slot and its cells into line. False if no word is left."""
    slot, status = state.slots[number], state.status[0]
    in_place = slot.start >= state.levels[status.depth].pool_top
    start = slot.start if in_place else status.pool_top
    kept = state.pool[start:]
    size = _sift(state, slot, kept)
    if size <= FEW and not slot.placed:
        size = _drop_taken(state, kept[:size])
    if size == 0:
        return False
    if size < slot.size or slot.start == NONE:
        if not in_place:
            _log(state, SIFTED, number, slot.start, slot.size)
            status.pool_top += size
        slot.start, slot.size = start, size
        _narrow_cells(state, slot, kept[:size])
    return True


@inlined
def _pop_cheapest(state: State) -> int:
    """Small slots that have lost much are the cheapest to revise and the likeliest to fail."""
    status, queue = state.status[0], state.queue
    best, greatest = 0, 0.0
    for at in range(status.pending):
        slot = state.slots[queue[at]]
        promise = slot.loss * slot.loss / slot.size
        if promise > greatest:
            best, greatest = at, promise
    number: int = queue[best]
    status.pending -= 1
    queue[best] = queue[status.pending]
    state.slots[number].pending, state.slots[number].loss = False, 0
    return number


@inlined
def _place_words(state: State) -> None:
    """Take the word of each slot that has one left, and wake the slots that must now drop it."""
    placed = False
    for number in range(len(state.slots)):
        slot = state.slots[number]
        if slot.size == 1 and not slot.placed:
            group = state.group[state.pool[slot.start]]
            if not state.taken[group]:
                _log(state, PLACED, number, np.int64(group), 0)
                state.taken[group] = slot.placed = placed = True
    if placed:
        for number in range(len(state.slots)):
            slot = state.slots[number]
            if slot.size <= FEW and not slot.placed:
                for at in range(slot.start, slot.start + slot.size):
                    if state.taken[state.group[state.pool[at]]]:
                        wake(state, number, slot.cause, 1.0, True)


@inlined
def _fail(state: State, slot: Any) -> None:
    status = state.status[0]
    slot.failures += 1
    if not status.proving:
        state.cells[slot.cause].weight += 0.5
    for at in range(status.pending):
        waiting = state.slots[state.queue[at]]
        waiting.pending, waiting.loss = False, 0
    status.pending = 0


@inlined
def propagate(state: State) -> int:
    """CONSISTENT, CONFLICT or POOL_FULL. After the last, call it again with a larger pool."""
    status = state.status[0]
    while status.pending:
        if status.pool_top + len(state.group) > len(state.pool):
            return POOL_FULL
        number = _pop_cheapest(state)
        if not _revise(state, number):
            _fail(state, state.slots[number])
            return CONFLICT
        if not status.pending:
            _place_words(state)
    return CONSISTENT


@inlined
def undo(state: State, depth: int) -> None:
    """Go back to just before the decision that opened this level."""
    status, level = state.status[0], state.levels[depth]
    for at in range(status.trail_top - 1, level.trail_top - 1, -1):
        change = state.trail[at]
        if change.kind == NARROWED:
            state.cells[change.subject].letters = change.old_value
        elif change.kind == SIFTED:
            slot = state.slots[change.subject]
            slot.start, slot.size = change.old_value, change.old_size
        else:
            state.slots[change.subject].placed = state.taken[change.old_value] = False
    status.depth, status.trail_top, status.pool_top = depth - 1, level.trail_top, level.pool_top
