"""CP-SAT and SAT models. Never imports `solvers`.

`sat` and `cpsat` here drive the two libraries. Each puzzle's package holds its models, in modules
of the same two names.
"""

from puzzles.solving import Setting, Solver

ENGINES = ("cadical195", "cadical153", "glucose4", "glucose42")
DEFAULT_ENGINE = ENGINES[0]


def declare(package: str, *, cpsat: str, sat: str, counts: bool = False) -> tuple[Solver, ...]:
    """The two solvers of a puzzle's package, from a line of help on each model."""
    return (
        Solver(
            "cpsat",
            f"{package}.cpsat",
            cpsat,
            default=True,
            counts=counts,
            work="propagations",
            libraries=("ortools",),
        ),
        Solver(
            "sat",
            f"{package}.sat",
            sat,
            (Setting("engine", DEFAULT_ENGINE, "the SAT solver", ENGINES),),
            default=True,
            counts=counts,
            certifies=True,
            work="propagations",
            libraries=("python-sat",),
        ),
    )
