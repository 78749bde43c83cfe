"""Sliding-puzzle models. Both back ends take the same two: `invariant` and `path`."""

from dataclasses import replace

from encoders import declare

SOLVERS = tuple(
    replace(solver, limits="any board, but shortest paths of up to about 35 moves")
    for solver in declare(
        __name__,
        cpsat="CP-SAT: a model of the invariant, then paths of rising length",
        sat="SAT: a model of the invariant, then paths of rising length",
    )
)
