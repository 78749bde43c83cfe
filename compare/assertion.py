"""A one-line test for a user's own suite.

It runs the command line in another process and imports nothing else of Crosscheck's, because the
user's project may well have a `solvers` or `puzzles` of its own on the path.
"""

import inspect
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

_START = (
    f"import sys; sys.path.insert(0, {str(Path(__file__).parents[1])!r});"
    "from compare.cli import main; sys.exit(main())"
)


def assert_correct(
    puzzle: str, solver: str | Callable[[str], object], *, n: int = 200, **options: object
) -> None:
    """Raise AssertionError, with the evidence, unless `compare validate` passes on `n` cases.

    `solver` is a SOLVER or a module-level function. Keywords are the command's options.
    """
    __tracebackhide__ = True
    words = ["validate", puzzle, _named(solver), "-n", str(n)]
    for key, value in options.items():
        flag = f"--{key.replace('_', '-')}"
        if value is not None and value is not False:
            words.append(flag if value is True else f"{flag}={value}")
    command = [sys.executable, "-P", "-c", _START, *words]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise AssertionError(done.stdout or done.stderr)


def _named(solver: str | Callable[[str], object]) -> str:
    if isinstance(solver, str):
        return solver
    function = inspect.unwrap(solver)
    name = getattr(function, "__qualname__", "<unnamed>")
    if "<" in name or not inspect.isfunction(function):
        raise TypeError("the solver runs in another process, so it must be a module-level function")
    return f"{inspect.getfile(function)}:{name}"
