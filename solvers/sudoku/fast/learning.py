"""Learning a clause from each conflict, and forgetting the poor ones."""

import numpy as np

from puzzles.compiled import inlined
from solvers.sudoku.fast.cover import (
    CANDIDATES,
    LEARNED_CLAUSES,
    LITERALS,
    NO_REASON,
    Search,
    add_watch,
    assign,
    undo_to,
)

_BUMP_GROWTH = 1.005
_LARGEST_BUMP = 1e20
_SMALLEST_WEIGHT = 1e-10


@inlined
def _bump(search: Search, candidate: int) -> None:
    for kind in range(4):
        search.weight[search.group[candidate, kind]] += search.bump


@inlined
def _age_weights(search: Search) -> None:
    """Later conflicts count for more."""
    search.bump *= _BUMP_GROWTH
    if search.bump > _LARGEST_BUMP:
        search.bump /= _LARGEST_BUMP
        for group in range(search.groups):
            search.weight[group] = max(search.weight[group] / _LARGEST_BUMP, _SMALLEST_WEIGHT)


@inlined
def _resolve(search: Search, start: int) -> int:
    """Write the clause of the first unique implication point at `start`, and return its end."""
    end = start + 1
    unresolved = 0
    index = search.assigned
    # The failed literal and its reason make up the clause that is false.
    clause, rest = 2 * search.failed_literal, search.failed_reason
    while True:
        while search.literals[clause]:
            literal = search.literals[clause]
            clause += 1
            candidate = literal >> 1
            if search.seen[candidate] != search.conflicts and search.level_of[candidate]:
                search.seen[candidate] = search.conflicts
                _bump(search, candidate)
                if search.level_of[candidate] == search.level:
                    unresolved += 1
                else:
                    search.literals[end] = literal
                    end += 1
        if rest:
            clause, rest = rest, 0
            continue
        index -= 1
        while search.seen[search.trail[index] >> 1] != search.conflicts:
            index -= 1
        unresolved -= 1
        if unresolved == 0:
            search.literals[start] = search.trail[index] ^ 1
            return end
        clause = np.int64(search.reason[search.trail[index] >> 1])


@inlined
def _is_redundant(search: Search, candidate: int) -> bool:
    """Whether the rest of the new clause already holds all of this candidate's reason."""
    clause = np.int64(search.reason[candidate])
    if clause == NO_REASON:
        return False
    while search.literals[clause]:
        cause = search.literals[clause] >> 1
        if search.seen[cause] != search.conflicts and search.level_of[cause]:
            return False
        clause += 1
    return True


@inlined
def _minimise(search: Search, start: int, end: int) -> int:
    kept = start + 1
    for index in range(start + 1, end):
        if not _is_redundant(search, search.literals[index] >> 1):
            search.literals[kept] = search.literals[index]
            kept += 1
    return kept


@inlined
def _glue(search: Search, start: int, end: int) -> int:
    levels = 0
    for index in range(start, end):
        level = search.level_of[search.literals[index] >> 1]
        levels += search.level_seen[level] != search.conflicts
        search.level_seen[level] = search.conflicts
    return levels


@inlined
def _put_deepest_second(search: Search, start: int, end: int) -> int:
    """Return the level of the literal that will be watched, which is the level to jump to."""
    literals = search.literals
    deepest = 0
    for index in range(start + 1, end):
        level = search.level_of[literals[index] >> 1]
        if level > deepest:
            deepest = level
            literals[start + 1], literals[index] = literals[index], literals[start + 1]
    return deepest


@inlined
def _keep_clause(search: Search, end: int, glue: int) -> None:
    """Close and watch the clause that lies between `literals_end` and `end`."""
    start = search.literals_end
    search.literals[end] = 0
    search.literals_end = end + 1
    search.clauses += 1
    search.clause_start[search.clauses] = start
    search.glue[search.clauses] = glue
    first, second = search.literals[start], search.literals[start + 1]
    add_watch(search, 2 * search.clauses, first, second)
    add_watch(search, 2 * search.clauses + 1, second, first)


@inlined
def learn_and_jump(search: Search) -> None:
    search.conflicts += 1
    start = search.literals_end
    end = _minimise(search, start, _resolve(search, start))
    is_unit = end == start + 1
    level = _put_deepest_second(search, start, end)
    if not is_unit:
        _keep_clause(search, end, _glue(search, start, end))
    undo_to(search, max(level, search.floor))
    assign(search, np.int64(search.literals[start]), NO_REASON if is_unit else start)
    _age_weights(search)


@inlined
def is_full(search: Search) -> bool:
    """Whether one more clause might not fit."""
    return bool(
        search.clauses + 1 == LEARNED_CLAUSES or search.literals_end > LITERALS - CANDIDATES
    )


@inlined
def _median_glue(search: Search) -> int:
    glue, within = 0, 0
    while 2 * within < search.clauses:
        glue += 1
        for clause in range(1, search.clauses + 1):
            within += search.glue[clause] == glue
    return glue


@inlined
def forget(search: Search) -> None:
    """Keep the recent clauses and those of low glue. Only for use at the floor.

    Conflicts at or below the floor are not analysed, so no literal needs its reason any more.
    """
    for index in range(search.assigned):
        search.reason[search.trail[index] >> 1] = NO_REASON
    for literal in range(2 * search.candidates + 2):
        search.first_watch[literal] = 0
    median, clauses = _median_glue(search), search.clauses
    search.clauses = 0
    search.literals_end = search.clause_start[1]
    for clause in range(1, clauses + 1):
        is_wanted = search.glue[clause] < median or 4 * clause > 3 * clauses
        if is_wanted and 2 * search.literals_end < LITERALS:
            source, end = np.int64(search.clause_start[clause]), search.literals_end
            while search.literals[source]:
                search.literals[end] = search.literals[source]
                source += 1
                end += 1
            _keep_clause(search, end, np.int64(search.glue[clause]))
