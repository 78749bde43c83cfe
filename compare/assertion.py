"""A one-line test for a user's own suite.

It runs the command line in another process and imports nothing else of Crosscheck's, because the
user's project may well have a `solvers` or `puzzles` of its own on the path.
"""

import ast
import inspect
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import reduce
from pathlib import Path

Solver = str | Callable[..., object]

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
    for file, name in _bindings(solver):
        if file.suffix == ".py" and file.is_file() and _is_made_by_import(solver, file, name):
            is_near = file.is_relative_to(Path.cwd())
            return f"{file.relative_to(Path.cwd()) if is_near else file}:{name}"
    raise TypeError(
        "the solver runs in another process, so it must be a top-level function of a .py file"
    )


def _bindings(solver: object) -> Iterator[tuple[Path, str]]:
    """The files and names that hold this very object. A wrapper's own name is of what it wraps."""
    own = getattr(solver, "__qualname__", "")
    functions = (inspect.unwrap(solver) if callable(solver) else None, solver)
    namespaces = [getattr(function, "__globals__", {}) for function in functions]
    namespaces += [getattr(module, "__dict__", {}) for module in list(sys.modules.values())]
    for namespace in namespaces:
        first, *others = own.split(".")
        held = reduce(lambda owner, part: getattr(owner, part, None), others, namespace.get(first))
        names = [own] * (held is solver or (inspect.ismethod(held) and held == solver))
        names += [name for name, value in list(namespace.items()) if value is solver]
        yield from ((Path(namespace.get("__file__") or "").resolve(), name) for name in names)


def _is_made_by_import(solver: object, file: Path, name: str) -> bool:
    """A variable that is set later, or a wrapper put in a function's place, is not there in a
    fresh process."""
    is_own = name == getattr(solver, "__qualname__", "") and not hasattr(solver, "__wrapped__")
    if is_own or "." in name:
        return True
    for statement in ast.parse(file.read_bytes()).body:
        targets = [getattr(target, "id", None) for target in getattr(statement, "targets", ())]
        is_decorated = getattr(statement, "decorator_list", None)
        if name in targets or (is_decorated and getattr(statement, "name", None) == name):
            return True
    return False
