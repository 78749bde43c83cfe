"""The models in a user's puzzle file."""

from dataclasses import replace

from encoders import cpsat_solver, sat_solver

_CPSAT = cpsat_solver(f"{__name__}.cpsat", "CP-SAT on the file's `model`", counts=True)
_SAT = sat_solver(f"{__name__}.sat", "SAT on the file's `clauses`", counts=True)

# The models are under test too, so they run on every case.
SOLVERS = (
    replace(_CPSAT, roles=("reference", "model")),
    replace(_SAT, roles=("reference", "prover"), needs="clauses"),
)
