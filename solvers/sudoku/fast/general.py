"""The search for a sudoku of any size: weighted branching, learning and restarts.

Counts stay exact without remembering any solution. After one is found, the last decision is
reversed, and the level under it becomes the floor. The decisions up to the floor then say which
part of the tree is finished. Jumps and restarts stay above it, and a conflict at the floor
reverses the next decision, as in plain backtracking.
"""

from typing import Any

import numpy as np

from puzzles.compiled import inlined, kernel
from puzzles.sudoku.instance import Sudoku, as_line, box_shape
from solvers.scalars import bit_count, next_random
from solvers.sudoku.fast.cover import (
    NO_REASON,
    SEARCH,
    Search,
    assign,
    imply,
    lowest_member,
    propagate,
    undo_to,
)
from solvers.sudoku.fast.learning import forget, is_full, learn_and_jump

_RESTART_UNIT = 100
_FIRST_ALLOWANCE = 2000
_ALLOWANCE_STEP = 100
_GIVEN = -1
_LAST_GROUP = 0xFFFF
_NOISE = 0.5
"""How far a seed other than 0 blurs the order of values."""


@inlined
def _rules(size: int, height: int, cell: int, value: int) -> tuple[int, int, int, int]:
    """The four rules that a value in a cell meets, each a number below 4 * size²."""
    row, column = divmod(cell, size)
    box = row // height * height + column // (size // height)
    return (
        cell,
        (size + row) * size + value - 1,
        (2 * size + column) * size + value - 1,
        (3 * size + box) * size + value - 1,
    )


@inlined
def _number_groups(search: Search, givens: bytes, size: int, height: int, group_of: Any) -> None:
    """Make a group of each rule that no given meets. Two givens that meet one rule clash."""
    for rule in range(4 * size * size):
        group_of[rule] = 0
    for cell in range(size * size):
        search.solution[cell] = givens[cell]
        if givens[cell]:
            for rule in _rules(size, height, cell, np.int64(givens[cell])):
                search.exhausted |= group_of[rule] == _GIVEN
                group_of[rule] = _GIVEN
    search.groups = 0
    for rule in range(4 * size * size):
        if group_of[rule] != _GIVEN:
            group = group_of[rule] = search.groups
            search.groups += 1
            search.remaining[group] = 0
            search.weight[group] = 1
            search.last_chosen[group] = size


@inlined
def _add_candidates(search: Search, givens: bytes, size: int, height: int, group_of: Any) -> None:
    search.candidates = 0
    for cell in range(size * size):
        for value in range(1, 1 if givens[cell] else size + 1):
            rules = _rules(size, height, cell, value)
            if min(group_of[rules[1]], group_of[rules[2]], group_of[rules[3]]) == _GIVEN:
                continue
            candidate = search.candidates = search.candidates + 1
            search.cell[candidate] = cell
            search.value[candidate] = value
            search.seen[candidate] = 0
            for kind in range(4):
                group = search.group[candidate, kind] = group_of[rules[kind]]
                search.place[candidate, kind] = bit_count(search.remaining[group])
                search.remaining[group] = 2 * search.remaining[group] + 1


@inlined
def _write_clauses(search: Search) -> None:
    end = 0
    for literal in range(2 * search.candidates + 2):
        search.holds[literal] = False
        search.first_watch[literal] = 0
        search.literals[end], search.literals[end + 1] = literal, 0
        end += 2
    for group in range(search.groups):
        search.members[group] = end
        end += bit_count(search.remaining[group]) + 1
        search.literals[end - 1] = 0
    search.literals_end = end
    for candidate in range(1, search.candidates + 1):
        for kind in range(4):
            members = search.members[search.group[candidate, kind]]
            search.literals[members + search.place[candidate, kind]] = 2 * candidate


@kernel
def _start(memory: Any, givens: bytes, size: int, height: int, seed: int) -> None:
    search = memory[0]
    search.count = search.work = search.conflicts = search.clauses = search.restarts = 0
    search.assigned = search.propagated = search.level = search.floor = 0
    search.exhausted = False
    search.random = seed
    search.bump = 1
    search.next_restart = _RESTART_UNIT
    search.clause_allowance = _FIRST_ALLOWANCE
    for level in range(size * size + 1):
        search.level_seen[level] = 0
    _number_groups(search, givens, size, height, search.group_of_rule)
    _add_candidates(search, givens, size, height, search.group_of_rule)
    _write_clauses(search)
    for group in range(search.groups):
        if search.remaining[group] == 0:
            search.exhausted = True
        elif search.remaining[group] == 1:
            imply(search, np.int64(lowest_member(search, group, 1)), NO_REASON)


@inlined
def _tightest_group(search: Search) -> int:
    """The open group with the most weight for its size, or -1 if the grid is full."""
    best = 0
    for group in range(search.groups):
        size = np.float32(bit_count(search.remaining[group]))
        # A positive float's bits order as it does, and LLVM vectorises a maximum of integers.
        score: Any = np.float32(search.weight[group] / (size * size)).view(np.int32)
        best = max(best, score << 16 | _LAST_GROUP - group if size > 1 else 0)
    return _LAST_GROUP - (best & _LAST_GROUP) if best else -1


@inlined
def _crowding(search: Search, candidate: int) -> float:
    """Grows with the number of rivals that choosing this candidate would exclude."""
    crowding = 1 + _NOISE * next_random(search) / 2**32 if search.random else 1.0
    for kind in range(4):
        crowding *= bit_count(search.remaining[search.group[candidate, kind]])
    return float(crowding)


@inlined
def _likeliest_member(search: Search, group: int) -> int:
    """The member that was chosen last time, or else the least crowded."""
    places = search.remaining[group]
    if places >> search.last_chosen[group] & 1:
        places = 1 << search.last_chosen[group]
    best, least = 0, np.inf
    while places:
        literal = lowest_member(search, group, places)
        crowding = _crowding(search, literal >> 1)
        if crowding < least:
            best, least = literal, crowding
        places &= places - 1
    return best


@inlined
def _decide(search: Search, literal: int) -> None:
    search.work += 1
    search.level += 1
    search.level_start[search.level] = search.assigned
    assign(search, literal, NO_REASON)


@inlined
def _reverse_last_decision(search: Search) -> None:
    if search.level == 0:
        search.exhausted = True
        return
    decision = search.trail[search.level_start[search.level]]
    undo_to(search, search.level - 1)
    search.floor = search.level
    assign(search, decision ^ 1, NO_REASON)


@inlined
def _luby(index: int) -> int:
    """1, 1, 2, 1, 1, 2, 4, 1, ..., from index 1."""
    while True:
        power = 1
        while 2 * power <= index:
            power *= 2
        if index == 2 * power - 1:
            return power
        index -= power - 1


@inlined
def _restart(search: Search) -> None:
    undo_to(search, search.floor)
    search.restarts += 1
    search.next_restart = search.conflicts + _RESTART_UNIT * _luby(search.restarts + 1)
    if search.clauses > search.clause_allowance or is_full(search):
        search.clause_allowance += _ALLOWANCE_STEP
        forget(search)


@inlined
def _count_solution(search: Search) -> None:
    search.count += 1
    for index in range(search.assigned):
        literal = search.trail[index]
        if not literal & 1:
            search.solution[search.cell[literal >> 1]] = search.value[literal >> 1]


@kernel
def advance(memory: Any, count: int, work: int) -> tuple[int, int, bool]:
    """Search until `count` is reached or `work` passed. Return both, and whether it is over."""
    search = memory[0]
    while not search.exhausted and search.count < count and search.work <= work:
        if is_full(search):
            # Clauses must go, so only a higher floor can promise that the search will end.
            search.floor = min(search.floor + 1, search.level)
            search.next_restart = search.conflicts
        if search.conflicts >= search.next_restart:
            _restart(search)
        if not propagate(search):
            if search.level > search.floor:
                learn_and_jump(search)
            else:
                _reverse_last_decision(search)
            continue
        group = _tightest_group(search)
        if group < 0:
            _count_solution(search)
            _reverse_last_decision(search)
        else:
            _decide(search, _likeliest_member(search, group))
    return search.count, search.work, search.exhausted


def allocate() -> Any:
    return np.zeros(1, SEARCH)


def start(memory: Any, instance: Sudoku, seed: int) -> None:
    """Begin a search in `memory`, whatever it held."""
    _start(memory, bytes(instance.cells), instance.size, box_shape(instance.size)[0], seed)


def last_solution(memory: Any, size: int) -> str:
    return as_line(size, memory["solution"][0, : size * size].tolist())
