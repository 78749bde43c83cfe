"""A sudoku of any size as an exact cover, and unit propagation on it.

candidate  A value that the givens allow in an empty cell, numbered from 1.
group      The candidates of a cell, or of one value in a row, column or box. Exactly one is chosen.
literal    2 * candidate says that it is chosen, and that plus 1 says that it is excluded.
clause     Literals of which one must hold: an offset into `literals`, where a 0 ends it.
reason     The clause that forced a literal, which may leave that literal out.

`literals` starts with every literal alone, as the reason for excluding its rivals. The groups come
next, and then the learned clauses. All state is one record, with room for the largest sudoku, so
that a search can stop and resume. Pages that a small sudoku never touches cost nothing.
"""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from puzzles.compiled import inlined
from puzzles.sudoku.instance import LARGEST_SIZE

Search = Any

CELLS = LARGEST_SIZE**2
GROUPS = 4 * CELLS
CANDIDATES = LARGEST_SIZE**3 + 1
LEARNED_CLAUSES = 1 << 17
LITERALS = 1 << 24
NO_REASON = 0

SEARCH = np.dtype(
    [
        ("count", "i8"),
        ("work", "i8"),
        ("exhausted", "?"),
        ("solution", "u1", CELLS),
        ("random", "u8"),
        # The cover.
        ("candidates", "i8"),
        ("cell", "u2", CANDIDATES),
        ("value", "u1", CANDIDATES),
        ("group", "u2", (CANDIDATES, 4)),
        ("place", "u1", (CANDIDATES, 4)),  # its bit in each of those groups
        ("groups", "i8"),
        ("group_of_rule", "i2", GROUPS),
        ("members", "u4", GROUPS),  # a clause
        ("remaining", "i8", GROUPS),  # a bit for each member that is not excluded
        # The assignment.
        ("holds", "u1", 2 * CANDIDATES),
        ("level_of", "u4", CANDIDATES),
        ("reason", "u4", CANDIDATES),
        ("trail", "u4", CANDIDATES),
        ("assigned", "i8"),
        ("propagated", "i8"),
        ("level", "i8"),
        ("level_start", "u4", CELLS + 2),
        ("floor", "i8"),  # no jump or restart goes below this level
        ("failed_literal", "i8"),
        ("failed_reason", "i8"),
        # Learned clause c, from 1, has watches 2c and 2c + 1 on its first two literals.
        ("clauses", "i8"),
        ("clause_start", "u4", LEARNED_CLAUSES),
        ("glue", "u4", LEARNED_CLAUSES),  # how many levels it spanned
        ("first_watch", "u4", 2 * CANDIDATES),
        ("next_watch", "u4", 2 * LEARNED_CLAUSES),
        ("blocker", "u4", 2 * LEARNED_CLAUSES),  # if this literal holds, so does the clause
        ("literals", "u4", LITERALS),
        ("literals_end", "i8"),
        # Conflict analysis.
        ("conflicts", "i8"),
        ("seen", "i8", CANDIDATES),  # the last conflict that it took part in
        ("level_seen", "i8", CELLS + 2),
        # Branching and restarts.
        ("weight", "f4", GROUPS),
        ("bump", "f4"),
        ("last_chosen", "u4", GROUPS),
        ("restarts", "i8"),
        ("next_restart", "i8"),
        ("clause_allowance", "i8"),
    ],
    align=True,
)


@inlined
def assign(search: Search, literal: int, reason: int) -> None:
    search.holds[literal] = True
    search.level_of[literal >> 1] = search.level
    search.reason[literal >> 1] = reason
    search.trail[search.assigned] = literal
    search.assigned += 1


@inlined
def imply(search: Search, literal: int, reason: int) -> bool:
    """False, with the conflict noted, if the opposite already holds."""
    if search.holds[literal ^ 1]:
        search.failed_literal = literal
        search.failed_reason = reason
        return False
    if not search.holds[literal]:
        assign(search, literal, reason)
    return True


@inlined
def lowest_member(search: Search, group: int, places: int) -> Any:
    return search.literals[search.members[group] + trailing_zeros(places)]


@inlined
def _exclude_rivals(search: Search, candidate: int) -> bool:
    alone = 2 * (2 * candidate + 1)
    for kind in range(4):
        group = search.group[candidate, kind]
        search.last_chosen[group] = search.place[candidate, kind]
        rivals = search.remaining[group] & ~(1 << search.place[candidate, kind])
        while rivals:
            if not imply(search, lowest_member(search, group, rivals) ^ 1, alone):
                return False
            rivals &= rivals - 1
    return True


@inlined
def _choose_singles(search: Search, candidate: int) -> bool:
    for kind in range(4):
        group = search.group[candidate, kind]
        left = search.remaining[group] & ~(1 << search.place[candidate, kind])
        search.remaining[group] = left
        if left & (left - 1) == 0 and not imply(
            search, lowest_member(search, group, left), search.members[group]
        ):
            return False
    return True


@inlined
def add_watch(search: Search, watch: int, literal: int, blocker: int) -> None:
    search.next_watch[watch] = search.first_watch[literal]
    search.blocker[watch] = blocker
    search.first_watch[literal] = watch


@inlined
def _visit_watches(search: Search, falsified: int) -> bool:
    literals = search.literals
    previous = np.int64(0)
    following = np.int64(search.first_watch[falsified])
    while following:
        watch = following
        following = np.int64(search.next_watch[watch])
        if not search.holds[search.blocker[watch]]:
            start = search.clause_start[watch >> 1]
            other = literals[start + (~watch & 1)]
            search.blocker[watch] = other
            if not search.holds[other]:
                spare = start + 2
                while search.holds[literals[spare] ^ 1]:  # the closing 0 is never false
                    spare += 1
                literal = literals[spare]
                if literal:
                    literals[start + (watch & 1)] = literal
                    literals[spare] = falsified
                    if previous:
                        search.next_watch[previous] = following
                    else:
                        search.first_watch[falsified] = following
                    add_watch(search, watch, literal, other)
                    continue
                if not imply(search, np.int64(other), np.int64(start)):
                    return False
        previous = watch
    return True


@inlined
def propagate(search: Search) -> bool:
    """Draw every consequence of the trail. False at a conflict."""
    while search.propagated < search.assigned:
        literal = search.trail[search.propagated]
        search.propagated += 1
        if literal & 1:
            consistent = _choose_singles(search, literal >> 1)
        else:
            consistent = _exclude_rivals(search, literal >> 1)
        if not (consistent and _visit_watches(search, literal ^ 1)):
            return False
    return True


@inlined
def undo_to(search: Search, level: int) -> None:
    if level >= search.level:
        return
    kept = search.level_start[level + 1]
    for index in range(kept, search.assigned):
        literal = search.trail[index]
        search.holds[literal] = False
        if literal & 1:
            for kind in range(4):
                group = search.group[literal >> 1, kind]
                search.remaining[group] |= 1 << search.place[literal >> 1, kind]
    search.assigned = search.propagated = kept
    search.level = level
