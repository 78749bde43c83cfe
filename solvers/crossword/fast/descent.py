"""The search loop: put a letter in a cell, and if that fails, rule the letter out."""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from puzzles.compiled import inlined
from solvers.crossword.fast.branching import choose_letter, choose_slot
from solvers.crossword.fast.lanes import LETTERS
from solvers.crossword.fast.propagation import candidates, narrow, propagate, settled, undo, wake
from solvers.crossword.fast.state import (
    CONFLICT,
    EXHAUSTED,
    FILLED,
    LEAF,
    NONE,
    PAUSED,
    POOL_FULL,
    State,
    kernel,
)

FIRST_PATIENCE = 80
PATIENCE_GROWTH = 1.05
"""Patience grows without end, so some run is long enough to finish."""
WEIGHT_KEPT = 0.9
"""At each restart."""
PROOF_PATIENCE = 200
SHALLOW = 25
"""Restarts may end once patience is that great and no run has gone deeper than this."""


@inlined
def _record(state: State, node: int) -> None:
    if len(state.log):
        status = state.status[0]
        state.log[status.logged - status.saved] = node
        status.logged += 1


@inlined
def _restrict(state: State, at: int, letters: int) -> None:
    square = state.squares[at]
    narrow(state, square, state.cells[square.cell].letters & letters)
    wake(state, square.slot, square.cell, 1.0, True)


@inlined
def _decide(state: State, square: int, letter: int) -> None:
    status = state.status[0]
    status.nodes += 1
    status.depth += 1
    level = state.levels[status.depth]
    level.square, level.letter = square, letter
    level.trail_top, level.pool_top = status.trail_top, status.pool_top
    level.logged = status.logged
    _record(state, state.squares[square].cell * LETTERS + trailing_zeros(letter))
    _restrict(state, square, letter)
    if status.depth > status.deepest:
        status.deepest, status.conflicts = status.depth, 0


@inlined
def _on_diagonal(state: State, at: int) -> bool:
    square = state.squares[at]
    same: bool = state.squares[square.mirror].cell == square.cell
    return same


@inlined
def _refute_transpose(state: State, level: Any) -> None:
    """While all decisions are on the diagonal, a letter that fails fails in the mirror cell too."""
    for depth in range(1, state.status[0].depth + 1):
        if not _on_diagonal(state, state.levels[depth].square):
            return
    mirror = state.squares[level.square].mirror
    others = state.cells[state.squares[mirror].cell].letters & ~level.letter
    _restrict(state, mirror, others or level.letter)  # a cell must keep some letter


@inlined
def _refute(state: State) -> int:
    """Rule out the last decision's letter, and return the letters that its cell has left."""
    status = state.status[0]
    level = state.levels[status.depth]
    undo(state, status.depth)
    _restrict(state, level.square, ~level.letter)
    if status.symmetric and status.proving:
        _refute_transpose(state, level)
    letters: int = state.cells[state.squares[level.square].cell].letters
    return letters


@inlined
def _fails_everywhere(state: State) -> bool:
    everywhere = True
    for number in range(len(state.slots)):
        everywhere &= state.slots[number].failures > 0 or state.slots[number].placed > 0
    return everywhere


@inlined
def _restart(state: State) -> None:
    status = state.status[0]
    undo(state, 1)
    # What the root has ruled out stays in the tree, and the unfinished branch leaves it.
    status.logged = state.levels[1].logged
    status.saved = min(status.saved, status.logged)
    status.record = max(status.record, status.deepest)
    status.conflicts = status.deepest = 0
    # Many runs have died young. Restarts end if the grid has no weak spot for them to find, or if
    # another thread waits for a branch, which they would take back.
    shallow = status.patience > PROOF_PATIENCE and status.record <= SHALLOW
    even = shallow and _fails_everywhere(state)
    status.proving = even or (shallow and status.shared)
    status.patience = 0 if status.proving else int(status.patience * PATIENCE_GROWTH) + 1
    for number in range(len(state.cells)):
        cell = state.cells[number]
        cell.weight = 1 if even else 1 + (cell.weight - 1) * WEIGHT_KEPT


@inlined
def _step_back(state: State) -> None:
    status = state.status[0]
    status.retreat = False
    status.conflicts += 1
    if 0 < status.patience < status.conflicts:
        _restart(state)
        return
    square = state.levels[status.depth].square
    letters = _refute(state)
    if status.proving and not settled(letters):
        # Every letter will be tried, so it does not pay to propagate and choose again.
        _decide(state, square, letters & -letters)


@inlined
def _ceiling(state: State) -> float:
    """The log of the product of appeals, if every slot could have its best candidate."""
    total = 0.0
    for number in range(len(state.slots)):
        words, best = candidates(state, state.slots[number]), np.float32(0)
        for at in range(len(words)):
            best = max(best, state.appeal[words[at]])
        total += np.log(np.float64(best))
    return total


@kernel
def advance(arrays: Any, until: int, fills: int) -> int:
    """Search on until `until` decisions have been made in all, or `fills` fills found.

    `arrays` is a State as a plain tuple, which Numba recognises many times faster.
    """
    state = State(*arrays)
    status = state.status[0]
    while True:
        if status.retreat:
            if status.depth == 0:
                return EXHAUSTED
            _step_back(state)
        result = propagate(state)
        if result == POOL_FULL:
            return POOL_FULL
        if result == CONFLICT or (status.floor > -np.inf and _ceiling(state) <= status.floor):
            status.retreat = True
            _record(state, LEAF)
            continue
        number = choose_slot(state)
        if number == NONE:
            # A restart from here on would find the same fills again.
            status.retreat, status.patience = True, 0
            status.fills += 1
            _record(state, LEAF)
            if status.fills >= fills:
                return FILLED
            continue
        if status.nodes >= until:
            return PAUSED
        square, letter = choose_letter(state, state.slots[number])
        _decide(state, square, letter)
