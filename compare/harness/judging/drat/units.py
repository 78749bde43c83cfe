"""Checks, in order, that each added clause follows from those before it by unit propagation.

Variable v is the literal 2v, and its negation 2v + 1. All clauses lie end to end in `literals`,
each ended by 0, and are known by where they start. A clause *watches* its first two literals, and
is looked at only when one of those turns false.

Deleting a clause, even the wrong one, can only make a proof fail. So a deletion finds its clause by
a hash alone, and what the clause has already implied stays true.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.compiled import inlined, kernel

REFUTED = -1


class Formula(NamedTuple):
    literals: NDArray[np.uint32]
    true: NDArray[np.bool_]
    """For each literal."""
    trail: NDArray[np.uint32]
    """The true literals, in the order in which they became so."""
    watches: NDArray[np.uint32]
    """Pairs: a clause, and another of its literals which, if true, saves looking at it."""
    first: NDArray[np.int64]
    last: NDArray[np.int64]
    """The watches on a literal run from its `first` to before its `last`."""


@kernel
def first_in_clause(literals: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """For each place, False if its clause has had that literal already."""
    seen_in = np.zeros(2 * len(literals) + 2, np.uint32)
    first, clause = np.empty(len(literals), np.bool_), 1
    for at in range(len(literals)):
        first[at] = seen_in[literals[at]] != clause
        seen_in[literals[at]] = clause
        clause += literals[at] == 0
    return first


@inlined
def _watch(formula: Formula, literal: int, clause: int, other: int) -> None:
    at = np.uint64(formula.last[literal])
    formula.watches[at, 0], formula.watches[at, 1] = clause, other
    formula.last[literal] += 1


@inlined
def _drop_watch(formula: Formula, literal: int, at: int) -> None:
    formula.last[literal] -= 1
    last, watches = np.uint64(formula.last[literal]), formula.watches
    watches[at, 0], watches[at, 1] = watches[last, 0], watches[last, 1]


@inlined
def _negated(literal: int) -> int:
    return np.uint32(literal ^ 1)  # type: ignore[return-value]


@inlined
def _propagate(formula: Formula, head: int, top: int) -> tuple[bool, int]:
    """Follow up the trail from `head` to `top`. Returns whether that conflicts, and the new top."""
    literals, true, watches = formula.literals, formula.true, formula.watches
    while head < top:
        false = _negated(formula.trail[head])
        head += 1
        for signed in range(formula.last[false] - 1, formula.first[false] - 1, -1):
            at = np.uint64(signed)
            if true[watches[at, 1]]:
                continue
            clause = literals[watches[at, 0] :]
            other = watches[at, 1] = np.uint32(clause[0] ^ clause[1] ^ false)
            if true[other]:
                continue
            spare = np.uint64(2)
            while true[_negated(clause[spare])]:
                spare += np.uint64(1)
            if clause[spare]:
                clause[0], clause[1], clause[spare] = other, clause[spare], false
                _watch(formula, clause[1], watches[at, 0], other)
                _drop_watch(formula, false, at)
            elif true[_negated(other)]:
                return True, top
            else:
                true[other], formula.trail[top] = True, other
                top += 1
    return False, top


@inlined
def _follows(formula: Formula, clause: NDArray[np.uint32], top: int) -> bool:
    """Whether making all its literals false leads to a conflict."""
    conflict, end = False, top
    for literal in clause:
        conflict |= formula.true[literal]
        if not formula.true[_negated(literal)]:
            formula.true[_negated(literal)], formula.trail[end] = True, _negated(literal)
            end += 1
    if not conflict:
        conflict, end = _propagate(formula, top, end)
    for at in range(top, end):
        formula.true[formula.trail[at]] = False
    return conflict


@inlined
def _add(formula: Formula, clause: NDArray[np.uint32], start: int, top: int) -> tuple[bool, int]:
    """Returns whether the formula is now refuted, and the new top of the trail."""
    free = 0
    for at in range(len(clause)):
        if not formula.true[_negated(clause[at])]:
            clause[free], clause[at] = clause[at], clause[free]
            free += 1
    if free > 1:
        _watch(formula, clause[0], start, clause[1])
        _watch(formula, clause[1], start, clause[0])
    elif free == 1 and not formula.true[clause[0]]:
        formula.true[clause[0]], formula.trail[top] = True, clause[0]
        return _propagate(formula, top, top + 1)  # type: ignore[no-any-return]
    return free == 0, top


@inlined
def _delete(formula: Formula, start: int) -> None:
    for literal in formula.literals[start : start + 2]:
        for at in range(formula.first[literal], formula.last[literal]):
            if formula.watches[at, 0] == start:
                _drop_watch(formula, literal, at)
                break


@kernel
def follows(formula: Formula, clause: NDArray[np.uint32], top: int) -> bool:
    return _follows(formula, clause, top)  # type: ignore[no-any-return]


@kernel
def first_unsound(
    formula: Formula, bounds: NDArray[np.int64], deletes: NDArray[np.int64], given: int
) -> int:
    """REFUTED, or the first clause that does not follow, or else the number of clauses.

    The first `given` clauses are the formula. Clause n starts at `bounds[n]`. If `deletes[n]` is
    not negative, it is no new clause, and that earlier one is deleted.
    """
    top = 0
    for number in range(len(deletes)):
        clause = formula.literals[bounds[number] : bounds[number + 1] - 1]
        if deletes[number] >= 0:
            _delete(formula, bounds[deletes[number]])
            continue
        if number >= given and not _follows(formula, clause, top):
            return number
        refuted, top = _add(formula, clause, bounds[number], top)
        if refuted:
            return REFUTED
    return len(deletes)
