"""Hands each kind of proof to its checker. The checkers are compiled, so they load on demand."""

from itertools import chain
from typing import Any

from puzzles.record import Puzzle
from puzzles.solving import Proof, Tree


def verify(proof: Proof) -> str | None:
    """None if the steps refute the clauses; otherwise, why they do not."""
    import numpy as np

    from compare.harness.judging.drat.check import NotSupported, check_drat

    formula = np.fromiter(chain.from_iterable((*it, 0) for it in proof.clauses), np.int64)
    try:
        return check_drat(formula, "\n".join(proof.steps))
    except NotSupported as error:  # no engine of ours writes such a step
        return str(error)


def load_checker(puzzle: Puzzle[Any], instance: object, proof: Proof | Tree) -> None:
    """Check the least of proofs, so that compiling need not count against a real one."""
    if isinstance(proof, Tree):
        puzzle.check_tree(instance, ["."], 0)
    else:
        verify(Proof(proof.claim, [[]], []))


def faults(
    puzzle: Puzzle[Any], instance: object, proofs: tuple[Proof | Tree, ...], count: int
) -> dict[str, str | None]:
    """For each claim, why one of its proofs is rejected, or None. `count` is the solver's own."""
    found: dict[str, str | None] = {}
    for proof in proofs:
        found[proof.claim] = found.get(proof.claim) or (
            puzzle.check_tree(instance, proof.steps, count)
            if isinstance(proof, Tree)
            else verify(proof)
        )
    return found
