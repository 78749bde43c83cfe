"""CP-SAT and SAT models. Never imports `solvers`.

`sat` and `cpsat` here drive the two libraries. Each puzzle's package holds its models, in modules
of the same two names.
"""

from puzzles.solving import Setting, Solver

ENGINES = ("cadical195", "cadical153", "glucose4", "glucose42")
DEFAULT_ENGINE = ENGINES[0]


def cpsat_solver(module: str, about: str, *settings: Setting, counts: bool = False) -> Solver:
    return Solver(
        "cpsat",
        module,
        about,
        settings,
        family="model",
        roles=("model",),
        default=True,
        counts=counts,
        work="propagations",
        libraries=("ortools",),
    )


def sat_solver(module: str, about: str, *settings: Setting, counts: bool = False) -> Solver:
    return Solver(
        "sat",
        module,
        about,
        (Setting("engine", DEFAULT_ENGINE, "the SAT solver", ENGINES), *settings),
        family="model",
        roles=("prover",),
        default=True,
        counts=counts,
        certifies=True,
        work="propagations",
        libraries=("python-sat",),
    )
