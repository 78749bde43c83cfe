"""Sliding puzzles for SAT: the invariant, then paths of rising length."""

from dataclasses import replace

from encoders import DEFAULT_ENGINE, sat
from encoders.cnf import Formula
from encoders.sliding.invariant import DESCRIPTION, state_invariant
from encoders.sliding.path import Path, horizons
from puzzles.sliding.instance import Sliding
from puzzles.solving import Outcome, Proof, Request


def solve(instance: Sliding, request: Request, engine: str = DEFAULT_ENGINE) -> Outcome:
    outcome, formula, path = _shortest(instance, engine)
    if not request.certify:
        return outcome
    if path is None:
        return replace(outcome, proofs=(sat.refute(formula, "truth", engine),))
    return replace(outcome, proofs=_no_shorter_path(instance, path.horizon, engine))


def export(instance: Sliding, request: Request, suffix: str) -> bytes:
    sat.check_suffix(suffix)
    _, formula, path = _shortest(instance, DEFAULT_ENGINE)
    if path is None:
        return formula.export([DESCRIPTION])
    heading = [
        f"Sliding puzzle: the paths of {path.horizon} moves, which is the least.",
        "Each line below is VARIABLE blankMOVES=rROWcCOLUMN; the rest are auxiliary.",
    ]
    return formula.export([*heading, *(f"{it} {name}" for it, name in path.legend())])


def _shortest(puzzle: Sliding, engine: str) -> tuple[Outcome, Formula, Path | None]:
    """The outcome, and the model that gave it."""
    state_invariant(formula := Formula(), puzzle)
    with sat.Search(formula, engine) as search:
        solvable, work = search.solve() is not None, search.work
    if not solvable:
        return Outcome("unsolvable", work=work), formula, None
    lengths = horizons(puzzle)
    while True:
        path = Path(formula := Formula(), puzzle, next(lengths))
        with sat.Search(formula, engine) as search:
            true, work = search.solve(), work + search.work
        if true is not None:
            return Outcome("solved", path.decode(true), optimal=True, work=work), formula, path


def _no_shorter_path(puzzle: Sliding, length: int, engine: str) -> tuple[Proof, ...]:
    """A proof for each shorter length, those that the search skips included."""
    formulas = [Formula() for _ in range(length or 1)]
    if not length:
        formulas[0].clause([])  # The choice among no shorter lengths.
    for horizon in range(length):
        Path(formulas[horizon], puzzle, horizon)
    return tuple(sat.refute(formula, "cost", engine) for formula in formulas)
