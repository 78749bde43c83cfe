"""Models of an adventure command."""

from encoders import cpsat_solver, sat_solver

SOLVERS = (
    cpsat_solver(f"{__name__}.cpsat", "CP-SAT: an exact cover of the words by phrases in roles"),
    sat_solver(
        f"{__name__}.sat", "SAT: the same cover as clauses, with each parse blocked in turn"
    ),
)
