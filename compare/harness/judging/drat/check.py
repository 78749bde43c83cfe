"""From a formula and the text of a proof to the checker's arrays, and to its verdict in words."""

import re

import numpy as np
from numpy.typing import NDArray

from compare.harness.judging.drat.units import (
    REFUTED,
    Formula,
    first_in_clause,
    first_unsound,
    follows,
)
from puzzles.errors import excerpt

Numbers = NDArray[np.int64]
"""Clauses as DIMACS writes them: signed variables, and 0 after each clause."""

_DELETE = 10**9
"""Stands for `d`. No variable has so many digits."""
_COMMENT = re.compile(r"^c.*", re.MULTILINE)
_WELL_FORMED = re.compile(r"\s*+(?:(?:d\s++)?+(?:-?[1-9][0-9]{0,8}+\s++)*+0\s++)*+", re.ASCII)


class NotSupported(Exception):
    """The proof is of a kind that is not checked here. It may well be right."""


def read_clauses(text: str) -> Numbers:
    """Raises ValueError, with the line at which the text stops being clauses."""
    text = _COMMENT.sub("", text) + "\n" if "c" in text else text + "\n"
    match = _WELL_FORMED.match(text)
    assert match
    if match.end() < len(text):
        line, rest = text.count("\n", 0, match.end()) + 1, text[match.end() :].partition("\n")[0]
        raise ValueError(f"line {line} is not a clause that ends in 0: {excerpt(rest)}")
    if text.isspace():
        return np.zeros(0, np.int64)
    return np.fromstring(text.replace("d", str(_DELETE)), np.int64, sep=" ")


def check_drat(formula: Numbers, proof: str) -> str | None:
    """None if the proof refutes the formula; otherwise, why it does not. Raises NotSupported."""
    try:
        numbers = np.concatenate((formula, read_clauses(proof)))
    except ValueError as error:
        return f"the proof is malformed: {error}"
    given = np.count_nonzero(formula == 0)
    marks = numbers == _DELETE
    deleting = np.zeros(np.count_nonzero(numbers == 0), np.bool_)
    deleting[np.searchsorted(np.flatnonzero(numbers == 0), np.flatnonzero(marks))] = True
    literals = _literals(numbers[~marks])
    bounds = np.append(0, np.flatnonzero(literals == 0) + 1)
    deletes = _deleted_clauses(literals, bounds, deleting)
    clauses = _unwatched(literals)
    stop = first_unsound(clauses, bounds, deletes, given)
    if stop == REFUTED:
        return None
    if stop == len(deletes):
        return "the proof ends without deriving the empty clause"
    if _is_rat(clauses, bounds, deletes[:stop]):
        raise NotSupported(f"step {stop - given + 1} is a RAT step, and those are not supported")
    return f"step {stop - given + 1} of the proof does not follow from the clauses before it"


def _is_rat(formula: Formula, bounds: Numbers, earlier: Numbers) -> bool:
    """Whether every resolvent of the next clause, on its first literal, follows."""

    def clause(number: int) -> NDArray[np.uint32]:
        return formula.literals[bounds[number] : bounds[number + 1] - 1]

    if not len(step := clause(len(earlier))):
        return False
    opposite, top = step[0] ^ 1, np.count_nonzero(formula.true)
    places = np.flatnonzero(formula.literals[: bounds[len(earlier)]] == opposite)
    holders = np.searchsorted(bounds, places, side="right") - 1
    present = holders[(earlier[holders] < 0) & ~np.isin(holders, earlier)]
    others = map(clause, present)
    return all(follows(formula, np.append(step, it[it != opposite]), top) for it in others)


def _literals(numbers: Numbers) -> NDArray[np.uint32]:
    """In the kernel's form, with no literal twice in a clause."""
    variables = np.abs(numbers)
    if variables.max(initial=0) > len(variables):  # or one number would decide the memory taken
        variables = np.unique(variables, return_inverse=True)[1]
    literals: NDArray[np.uint32] = (2 * variables + (numbers < 0)).astype(np.uint32)
    first: NDArray[np.bool_] = first_in_clause(literals)
    return literals[first]


def _deleted_clauses(
    literals: NDArray[np.uint32], bounds: Numbers, deleting: NDArray[np.bool_]
) -> Numbers:
    """For each deletion, a clause with the same hash that is still there, or else itself."""
    salts = np.random.default_rng(0).integers(2**63, size=literals.max(initial=0) + 1)
    hashes = np.add.reduceat(salts[literals], bounds[:-1])
    deletes = np.full(len(deleting), -1)
    present: dict[int, list[int]] = {}
    for number in np.flatnonzero(np.isin(hashes, hashes[deleting])).tolist():
        copies = present.setdefault(int(hashes[number]), [])
        if deleting[number]:
            deletes[number] = copies.pop() if copies else number
        else:
            copies.append(number)
    return deletes


def _unwatched(literals: NDArray[np.uint32]) -> Formula:
    """Each literal has room for a watch from every clause that it is in."""
    uses = np.bincount(literals, minlength=(literals.max(initial=0) | 1) + 1)
    first = np.cumsum(uses) - uses
    return Formula(
        literals=literals,
        true=np.zeros(len(uses), np.bool_),
        trail=np.zeros(len(uses), np.uint32),
        watches=np.zeros((len(literals), 2), np.uint32),
        first=first,
        last=first.copy(),
    )
