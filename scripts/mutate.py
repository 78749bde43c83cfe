"""Change a module in one small way at a time, and list the changes that its tests do not notice.

    python -m scripts.mutate compare/harness/judging/judge.py tests/compare/harness/test_judge.py

The tests are collected once, and each change is tried in a fork, on functions alone. Compiled ones
run as plain Python, which mutmut and its like cannot arrange. So choose tests that are quick, and
that run the module in their own process. Set NUMBA_BOUNDSCHECK=1 and an empty CROSSCHECK_CACHE to
have kernels notice an array that has become too short.
"""

import ast
import os
import signal
import sys
import time
from collections.abc import Iterator
from copy import deepcopy
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import pytest

_PAIRS: list[tuple[Any, Any]] = [
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.Eq, ast.NotEq),
    (ast.Is, ast.IsNot),
    (ast.In, ast.NotIn),
    (ast.Add, ast.Sub),
    (ast.Mult, ast.FloorDiv),
    (ast.BitAnd, ast.BitOr),
    (ast.And, ast.Or),
]
_OPPOSITE = dict(_PAIRS) | {other: one for one, other in _PAIRS}
_OTHER_NAME = {"any": "all", "all": "any", "min": "max", "max": "min"}
_PATIENCE = 3
"""A change that makes the tests take this many times as long has been noticed."""


def variants(node: ast.AST) -> Iterator[dict[str, Any]]:
    """Other values for a node's fields."""
    if type(op := getattr(node, "op", None)) in _OPPOSITE:
        yield {"op": _OPPOSITE[type(op)]()}
    match node:
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                yield {"ops": [*ops[:at], _OPPOSITE[type(op)](), *ops[at + 1 :]]}
        case ast.BoolOp(op=op, values=values):
            neutral = ast.Constant(isinstance(op, ast.And))
            for at, operand in enumerate(values):
                if not isinstance(operand, ast.Constant):
                    yield {"values": [*values[:at], neutral, *values[at + 1 :]]}
        case ast.If(test=test) | ast.IfExp(test=test) if not isinstance(test, ast.BoolOp):
            yield from ({"test": ast.Constant(value)} for value in (True, False))
        case ast.comprehension(ifs=[_, *_]):
            yield {"ifs": []}
        case ast.Constant(value=int(value)):
            yield {"value": not value if isinstance(value, bool) else value + 1}
        case ast.Name(id=name) if name in _OTHER_NAME:
            yield {"id": _OTHER_NAME[name]}
        case ast.Expr(value=ast.Call()):
            yield {"value": ast.Constant(None)}


def functions(module: ModuleType, tree: ast.Module) -> Iterator[tuple[Any, ast.FunctionDef]]:
    for top in tree.body:
        owner, members = (
            (getattr(module, top.name), top.body)
            if isinstance(top, ast.ClassDef)
            else (module, [top])
        )
        for member in members:
            if isinstance(member, ast.FunctionDef):
                function = vars(owner)[member.name]
                for wrapped in ("fget", "func", "__func__", "__wrapped__"):
                    function = getattr(function, wrapped, function)
                if not function.__closure__:
                    yield function, member


def mutants(definition: ast.FunctionDef) -> Iterator[tuple[CodeType, str]]:
    """The function's code with one change, and the change in words."""
    for statement in definition.body:
        for node in ast.walk(statement):
            before = deepcopy(node)
            for fields in variants(node):
                kept = {name: getattr(node, name) for name in fields}
                vars(node).update(fields)
                module = ast.fix_missing_locations(ast.Module([definition], []))
                *_, code = (
                    it for it in compile(module, "", "exec").co_consts if type(it) is CodeType
                )
                was, now = (ast.unparse(it).strip().partition("\n")[0] for it in (before, node))
                vars(node).update(kept)
                yield code, f"{getattr(node, 'lineno', statement.lineno)}: {was}  ->  {now}"


def interpret(module: ModuleType) -> None:
    """Wherever the module's compiled functions are used, put their Python originals."""
    for user in list(sys.modules.values()):
        for name, value in list(getattr(user, "__dict__", {}).items()):
            if type(value).__name__ == "CPUDispatcher" and value.__module__ == module.__name__:
                setattr(user, name, value.py_func)


def forget(module: ModuleType) -> None:
    for value in vars(module).values():
        if hasattr(value, "cache_clear"):
            value.cache_clear()


class Mutator:
    """A pytest plug-in."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        module = import_module(".".join(self.path.with_suffix("").parts))
        interpret(module)
        if not self.passes(session):  # which also warms up every import and cache
            raise SystemExit("the tests fail on the module as it is")
        began = time.process_time()
        self.passes(session)
        limit = 1 + _PATIENCE * (time.process_time() - began)
        tried = survived = 0
        for function, definition in functions(module, ast.parse(self.path.read_text("utf-8"))):
            for code, change in mutants(definition):
                if not (child := os.fork()):
                    signal.setitimer(signal.ITIMER_PROF, limit)
                    function.__code__ = code
                    forget(module)
                    os._exit(not self.passes(session))
                tried += 1
                if os.waitpid(child, 0)[1] == 0:
                    survived += 1
                    print(f"{self.path}:{change}", flush=True)
        print(f"{self.path}: {survived} of {tried} changes survive")
        return True

    def passes(self, session: pytest.Session) -> bool:
        for item, following in zip(session.items, [*session.items[1:], None], strict=True):
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
            if session.testsfailed:
                return False
        return True


if __name__ == "__main__":
    source, *tests = sys.argv[1:]
    quiet = ["-n0", "-s", "-qqq", "--tb=no", "--no-summary", "-p", "no:faulthandler"]
    sys.exit(pytest.main([*quiet, *tests], [Mutator(Path(source))]))
