"""The models in a user's puzzle file."""

from dataclasses import replace

from encoders import cpsat_solver, sat_solver
from puzzles.solving import Setting

_WORKERS = Setting("workers", 1, "threads, or 0 for all cores; only with 1 does its work repeat")
_CPSAT = cpsat_solver(f"{__name__}.cpsat", "CP-SAT on the file's `model`", _WORKERS, counts=True)
_SAT = sat_solver(f"{__name__}.sat", "SAT on the file's `clauses`", counts=True)

# The models are under test too, so they run on every case.
SOLVERS = (
    replace(_CPSAT, roles=("reference", "model"), needs="model"),
    replace(_SAT, roles=("reference", "prover"), needs="clauses"),
)
