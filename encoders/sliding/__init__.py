"""Sliding-puzzle models. Both back ends take the same two: `invariant` and `path`."""

from dataclasses import replace

from encoders import cpsat_solver, sat_solver

_ABOUT = "a model of the invariant, then paths of rising length"

SOLVERS = tuple(
    replace(solver, limits="any board, but shortest paths of up to about 35 moves")
    for solver in (
        cpsat_solver(f"{__name__}.cpsat", f"CP-SAT: {_ABOUT}"),
        sat_solver(f"{__name__}.sat", f"SAT: {_ABOUT}"),
    )
)
