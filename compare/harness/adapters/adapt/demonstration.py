"""Telling a file's demonstration from its definitions, and finding the example that it solves."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any

_ACTS = re.compile(
    r"input|stdin|argv|parse_args|exit|quit|main|mainloop|Tk|set_mode|show|savefig|sleep|assert_correct"
    r"|_*(?:solve|backtrack|sudoku_?solve|find_?solution)\w*|\w*search|(?:\w+_)?(?:bfs|dfs|ucs|ids|greedy|(?:id)?a_?star\w*)",
    re.IGNORECASE,
)
"""Names that talk to the user, or start a search."""
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def name_of(node: ast.AST) -> str:
    """That of a variable or an attribute. Any other node has none."""
    return str(getattr(node, "id", getattr(node, "attr", "")))


def _names(tree: ast.AST) -> set[str]:
    return set(map(name_of, ast.walk(tree))) - {""}


def _called(tree: ast.AST) -> set[str]:
    calls = (node.func for node in ast.walk(tree) if isinstance(node, ast.Call))
    return {name for function in calls for name in _names(function)} | (_names(tree) & {"argv"})


def _globals_read(function: ast.FunctionDef) -> set[str]:
    nodes = list(ast.walk(function))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    local = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    declared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return {name.id for name in names} - (local - declared)


def _targets(statement: ast.stmt) -> set[str]:
    return {name for target in getattr(statement, "targets", ()) for name in _names(target)}


def is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in _names(statement.test)


class Demonstration:
    """The top-level statements that use the solver or ask for input, and that it does not need."""

    def __init__(self, tree: ast.Module, is_neighbour: bool) -> None:
        """Another file may need any name that a neighbour assigns."""
        functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        self._needed = {"solve"}.union(*map(_globals_read, functions))
        if is_neighbour:
            self._needed |= _names(tree)
        self._sources = set(self._needed)
        """With the names that those are made from."""
        for statement in reversed(tree.body):
            if _targets(statement) & self._sources:
                self._sources |= _names(statement)
        classes = {node.name for node in ast.walk(tree) if isinstance(node, ast.ClassDef)}
        self._acts = {name for name in _called(tree) - classes if _ACTS.fullmatch(name)}
        calls = [(function.name, _called(function)) for function in functions]
        self._searches = {name for name, called in calls if name in called}
        self._loops = {it.name for it in functions if ast.While in map(type, ast.walk(it))}
        own = {name for name, _ in calls}  # One of these may be called through a variable.
        uses = [(it.name, _called(it) | (_globals_read(it) & own)) for it in functions]
        while more := {name for name, used in uses if used & self._acts} - self._acts:
            self._acts |= more

    def has(self, statement: ast.stmt) -> bool:
        if any(isinstance(node, _DEFINITIONS) for node in ast.walk(statement)):
            return False
        if is_main_guard(statement):
            return False
        if _targets(statement) & self._needed:
            return bool(_called(statement) & {"input", "stdin", "argv", "Tk", "set_mode"})
        acts = self._acts | (self._searches if isinstance(statement, ast.Expr) else set())
        method = getattr(getattr(statement, "value", None), "func", None)
        if isinstance(method, ast.Attribute) and not _names(method.value) & self._sources:
            acts |= set() if _targets(statement) & self._sources else self._loops
        return bool(_called(statement) & acts)


def examples(tree: ast.Module) -> Iterator[tuple[str, ast.expr, Any]]:
    """The grids and lists that the demonstration writes out: a name, the node and its value.

    One that is not the first that a name is given is called `example_N`.
    """
    scopes = [tree, *(it for it in tree.body if getattr(it, "name", "") == "main")]
    statements = [each for scope in scopes for each in getattr(scope, "body", ())]
    statements += [each for it in statements if isinstance(it, ast.If) for each in it.body]
    others = (it for it in tree.body if isinstance(it, ast.FunctionDef) and it not in scopes)
    statements += [each for it in others if not it.args.args for each in it.body]
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    unseen = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    numbers = count(1)
    for statement in statements:
        target = getattr(statement, "targets", [getattr(statement, "target", None)])[0]
        name = getattr(target, "id", None)
        if name in unseen or (name is None and isinstance(statement, ast.Expr)):
            unseen.discard(name or "")
            for at, (node, value) in enumerate(_literals(getattr(statement, "value", None))):
                yield name if name and not at else f"example_{next(numbers)}", node, value


def _literals(node: ast.expr | None, is_argument: bool = False) -> Iterator[tuple[ast.expr, Any]]:
    if isinstance(node, ast.Call):
        inner = getattr(node.func, "value", None)
        for each in [inner, *node.args, *(keyword.value for keyword in node.keywords)]:
            yield from _literals(each, is_argument=True)
    elif node:
        with suppress(ValueError, TypeError):
            value = ast.literal_eval(node)
            is_prose = isinstance(value, str) and is_argument and not value.isalnum()
            if isinstance(value, (list, tuple, str)) and len(value) > 1 and not is_prose:
                yield node, value


def with_examples(tree: ast.Module, values: dict[str, Any]) -> ast.Module:
    """The file, with these values in place of those that it assigns to their names."""
    new = {
        node: ast.parse(repr(values[name]), mode="eval").body
        for name, node, _ in examples(tree)
        if name in values
    }

    class Replacing(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            return new[node] if node in new else self.generic_visit(node)

    replaced: ast.Module = Replacing().visit(tree)
    return replaced
