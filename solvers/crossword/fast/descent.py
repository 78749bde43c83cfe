"""The search loop: put a letter in a cell, and if that fails, rule the letter out."""

from typing import Any

from solvers.compiled import inlined
from solvers.crossword.fast.branching import choose_letter, choose_slot
from solvers.crossword.fast.propagation import narrow, propagate, settled, undo, wake
from solvers.crossword.fast.state import (
    CONFLICT,
    EXHAUSTED,
    FILLED,
    NONE,
    PAUSED,
    POOL_FULL,
    State,
    kernel,
)


@inlined
def _restrict(state: State, at: int, letters: int) -> None:
    square = state.squares[at]
    narrow(state, square, state.cells[square.cell].letters & letters)
    wake(state, square.slot, square.cell)


@inlined
def _decide(state: State, square: int, letter: int) -> None:
    status = state.status[0]
    status.nodes += 1
    status.depth += 1
    level = state.levels[status.depth]
    level.square, level.letter = square, letter
    level.trail_top, level.pool_top = status.trail_top, status.pool_top
    _restrict(state, square, letter)
    if status.depth > status.deepest:
        status.deepest, status.conflicts = status.depth, 0


@inlined
def _refute(state: State) -> None:
    status = state.status[0]
    level = state.levels[status.depth]
    undo(state, status.depth)
    _restrict(state, level.square, ~level.letter)


@inlined
def _restart(state: State) -> None:
    status = state.status[0]
    for number in range(len(state.cells)):
        cell = state.cells[number]
        cell.remembered = cell.letters if settled(cell.letters) else 0
        cell.weight = 1 + (cell.weight - 1) * state.tune[9]
    for depth in range(max(1, status.depth - int(state.tune[12])), status.depth + 1):
        state.cells[state.squares[state.levels[depth].square].cell].remembered = 0
    undo(state, 1)
    status.conflicts = status.deepest = 0
    status.restarts += 1
    status.patience += int(status.patience * state.tune[10]) + 1


@kernel
def advance(arrays: Any, until: int) -> int:
    """Search on to the next fill, or until `until` decisions have been made in all.

    `arrays` is a State as a plain tuple, which Numba recognises many times faster.
    """
    state = State(*arrays)
    status = state.status[0]
    while True:
        if status.retreat:
            if status.depth == 0:
                return EXHAUSTED
            status.retreat = False
            status.conflicts += 1
            if 0 < status.patience < status.conflicts:
                _restart(state)
            else:
                _refute(state)
        result = propagate(state)
        if result == POOL_FULL:
            return POOL_FULL
        if result == CONFLICT:
            status.retreat = True
            continue
        number = choose_slot(state)
        if number == NONE:
            # A restart from here on would find the same fills again.
            status.retreat, status.patience = True, 0
            return FILLED
        if status.nodes >= until:
            return PAUSED
        square, letter = choose_letter(state, state.slots[number])
        _decide(state, square, letter)
