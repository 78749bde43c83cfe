"""A one-line test for a user's own suite.

It runs the command line in another process and imports nothing else of Crosscheck's, because the
user's project may well have a `solvers` or `puzzles` of its own on the path.
"""

import inspect
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

Solver = str | Callable[[str], object]

_START = (
    f"import sys; sys.path.insert(0, {str(Path(__file__).parents[1])!r});"
    "from compare.cli import main; sys.exit(main())"
)


def assert_correct(puzzle: str, solver: Solver, *, n: int = 200, **options: object) -> None:
    """Raise AssertionError, with the evidence, unless `compare validate` passes on `n` cases.

    `solver` is a SOLVER or a module-level function. Keywords are the command's options.
    """
    __tracebackhide__ = True
    words = ["validate", puzzle, solver_name(solver), "-n", str(n)]
    for key, value in options.items():
        flag = f"--{key.replace('_', '-')}"
        for each in value if isinstance(value, list | tuple) else [value]:
            if each is not None and each is not False:
                words.append(flag if each is True else f"{flag}={each}")
    command = [sys.executable, "-P", "-c", _START, *words]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise AssertionError(done.stdout or done.stderr)


def solver_name(solver: Solver) -> str:
    """A function as FILE.py:FUNCTION. The path is relative if it can be, for other checkouts."""
    if isinstance(solver, str):
        return solver
    function = inspect.unwrap(solver)
    name = getattr(function, "__qualname__", "<unnamed>")
    file = Path(inspect.getfile(function) if inspect.isfunction(function) else "").resolve()
    if "<" in name or not file.is_file():
        raise TypeError(
            "the solver runs in another process, so it must be a top-level function of a .py file"
        )
    return f"{file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file}:{name}"
