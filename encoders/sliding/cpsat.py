"""Sliding puzzles for CP-SAT: the invariant, then paths of rising length."""

from encoders import cpsat
from encoders.sliding.invariant import DESCRIPTION, state_invariant
from encoders.sliding.path import Path, horizons
from puzzles.sliding.instance import Sliding
from puzzles.solving import Outcome, Request


def solve(instance: Sliding, request: Request) -> Outcome:
    return _shortest(instance, request.seed)[0]


def export(instance: Sliding, request: Request, suffix: str) -> bytes:
    cpsat.check_suffix(suffix)
    _, booleans, path = _shortest(instance, request.seed)
    if path is None:
        booleans.model.name = DESCRIPTION
    else:
        for variable, name in path.legend():
            booleans.name(variable, name)
    return cpsat.export(booleans.model, suffix)


def _shortest(puzzle: Sliding, seed: int) -> tuple[Outcome, cpsat.BooleanModel, Path | None]:
    """The outcome, and the model that gave it."""
    search = cpsat.Search(seed)
    state_invariant(booleans := cpsat.BooleanModel(), puzzle)
    if search.solve(booleans.model) is None:
        return Outcome("unsolvable", work=search.work), booleans, None
    lengths = horizons(puzzle)
    while True:
        path = Path(booleans := cpsat.BooleanModel(), puzzle, next(lengths))
        if (values := search.solve(booleans.model)) is not None:
            moves = path.decode(cpsat.TrueIn(values))
            return Outcome("solved", moves, optimal=True, work=search.work), booleans, path
