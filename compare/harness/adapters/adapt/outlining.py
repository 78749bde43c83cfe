"""What a loaded Python file offers, as the JSON of `probe.outline.Outline`. It calls nothing.

Looking at the module, and not only at its text, sees through decorators and re-exports.
"""

from __future__ import annotations

import ast
import builtins
import dis
import inspect
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from .claims import Claim, variables
from .current import current
from .demonstration import examples, name_of
from .loading import importer, parse
from .values import plain

_MANY = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
_SETTING = re.compile(
    r"-?[0-9]{1,7}|True|False|None|\[0?\]|\([0-9], [0-9]\)|'[A-Za-z][\w *-]{0,24}'"
)


def outline(module: ModuleType, name: str) -> Claim:
    """With a `name`, that is described too, wherever it was defined."""
    namespace, file = vars(module), Path(module.__file__ or "")
    trees = {it: parse(Path(it)) for it in sorted(current.own)}
    returned = {key: it for tree in trees.values() for key, it in _returned_names(tree)}
    filled = {key: it for tree in trees.values() for key, it in _filled_names(tree)}
    entries: list[dict[str, Any]] = []
    for key, value in list(namespace.items()):
        home = _home(value)
        if callable(value) and (key == name.partition(".")[0] or home in current.own):
            entries += _entries(key, value, home == str(file) or file.stem == "__init__")
    if name and all(entry["name"] != name for entry in entries):
        first, *others = name.split(".")
        value = reduce(lambda owner, part: getattr(owner, part, None), others, namespace.get(first))
        entries += _entries(name, value, True)
    for entry in entries:
        short = entry["name"].rpartition(".")[2]
        entry["returned"] = returned.get(short, [])
        entry["sets"] += sorted(filled.get(short, set()) & set(entry["uses"]))
    shown = [{"name": key, "value": plain(value)} for key, _, value in examples(trees[str(file)])]
    names = (it for it in ast.walk(trees[str(file)]) if isinstance(it, ast.Name))
    stored = Counter(it.id for it in names if isinstance(it.ctx, ast.Store))
    # One that begins as None is set by a second assignment.
    later = {it for it in stored if namespace.get(it) is None and stored[it] > (it in namespace)}
    read = _globals_read(namespace)
    unset = (read & later) | (read - {*namespace, *dir(builtins)})
    calls = list(_calls(trees[str(file)], namespace))
    found = {"entries": entries, "examples": shown, "calls": calls, "left_out": importer.left_out}
    return Claim(returned={**found, "variables": variables(namespace), "unset": sorted(unset)})


def _calls(tree: ast.Module, namespace: dict[str, Any]) -> Iterator[tuple[str, list[str]]]:
    nodes = list(ast.walk(tree))
    assigned = sorted((it for it in nodes if isinstance(it, ast.Assign)), key=lambda it: -it.lineno)
    functions = (it for it in nodes if isinstance(it, ast.FunctionDef))
    recursive = {it for each in functions for it in ast.walk(each) if _callee(it) == each.name}

    def word(node: ast.expr) -> str:
        if not isinstance(node, ast.Name):
            return _setting(node)
        if inspect.isfunction(namespace.get(node.id)):
            return node.id
        earlier = (it for it in assigned if it.lineno < node.lineno)
        return _setting(
            next((it.value for it in earlier if name_of(it.targets[0]) == node.id), node)
        )

    for call in (it for it in nodes if isinstance(it, ast.Call) and it not in recursive):
        named = [f"{it.arg}={word(it.value)}" for it in call.keywords]
        yield _callee(call), [*map(word, call.args), *named]


def _setting(node: ast.expr) -> str:
    if _callee(node) == "set" and not getattr(node, "args", None):
        return "set()"
    with suppress(ValueError, TypeError):
        written = repr(ast.literal_eval(node))
        return written if _SETTING.fullmatch(written) else "dict()" * (written == "{}")
    return ""


def _callee(node: ast.AST) -> str:
    return name_of(node.func) if isinstance(node, ast.Call) else ""


def _globals_read(namespace: dict[str, Any]) -> set[str]:
    members = (vars(it).values() if inspect.isclass(it) else [it] for it in namespace.values())
    functions = [it for each in members for it in each if inspect.isfunction(it)]
    own = (it for it in functions if it.__globals__ is namespace)
    return {name for it in own for name in _globals(it, "LOAD_GLOBAL")}


def _globals(function: Any, operation: str) -> set[str]:
    steps = (step for code in _codes(function) for step in dis.get_instructions(code))
    return {it.argval for it in steps if it.opname == operation}


def _home(value: Any) -> str | None:
    with suppress(Exception):
        return getattr(inspect.getmodule(value), "__file__", None)
    return None


def _entries(name: str, value: Any, is_here: bool) -> Iterator[dict[str, Any]]:
    if not callable(value):
        return
    if not inspect.isclass(value):
        yield _entry(name, "function", value, is_here)
        return
    made = _entry(name, "class", value, is_here)
    yield {**made, "uses": sorted(_uses(value.__init__))}
    owners = [it for it in value.__mro__[::-1] if it is value or _home(it) in current.own]
    members = {key: it for owner in owners for key, it in vars(owner).items()}
    for key, member in members.items():
        if key.startswith("__") and key != "__call__":
            continue
        if isinstance(member, (staticmethod, classmethod)):
            yield _entry(f"{name}.{key}", "function", getattr(value, key), is_here)
        elif inspect.isfunction(member) or (callable(member) and hasattr(member, "__wrapped__")):
            entry = _entry(f"{name}.{key}", "function", member, is_here)
            parameters = entry["parameters"]
            if [it["name"] for it in parameters[:1]] in (["self"], ["this"], ["s"], ["_"]):
                entry.update(kind="method", parameters=parameters[1:])
            yield entry


def _entry(name: str, kind: str, value: Any, is_here: bool) -> dict[str, Any]:
    return {
        "name": name,
        "kind": kind,
        "parameters": _parameters(value),
        "uses": sorted(_uses(value)),
        "sets": sorted(_globals(value, "STORE_GLOBAL")),
        "imported": not is_here,
    }


def _parameters(function: Any) -> list[dict[str, Any]]:
    """A wrapper's own, unless it passes on whatever it gets. Compiled code may tell nothing."""
    for follow in (False, True):
        with suppress(ValueError, TypeError):
            found = inspect.signature(function, follow_wrapped=follow).parameters.values()
            named = [it for it in found if it.kind not in _MANY]
            if all(it.kind != it.VAR_POSITIONAL for it in found) or (named and follow):
                return [
                    {"name": it.name, "optional": it.default is not it.empty, "hint": _hint(it)}
                    for it in named
                ]
    return [{"name": "instance", "optional": True}]


def _hint(parameter: inspect.Parameter) -> str:
    hint = parameter.annotation
    is_class = type(hint) is type
    return "" if hint is parameter.empty else hint.__name__ if is_class else str(hint)


def _uses(function: Any) -> set[str]:
    return {name for code in _codes(function) for name in code.co_names}


def _codes(function: Any) -> list[CodeType]:
    """Its own, and those of the functions inside it."""
    own = getattr(inspect.unwrap(function), "__code__", None)
    codes = [own] if isinstance(own, CodeType) else []
    for code in codes:
        codes += [it for it in code.co_consts if isinstance(it, CodeType)]
    return codes


def _returned_names(tree: ast.Module) -> Iterator[tuple[str, list[str]]]:
    """For a function that returns several values, the words in each."""
    for function in (it for it in ast.walk(tree) if isinstance(it, ast.FunctionDef)):
        values = (it.value for it in ast.walk(function) if isinstance(it, ast.Return))
        named = [list(map(_words, it.elts)) for it in values if isinstance(it, ast.Tuple)]
        if named:
            yield function.name, max(named, key=lambda words: sum(map(bool, words)))


def _filled_names(tree: ast.Module) -> Iterator[tuple[str, set[str]]]:
    """For each function, the variables whose items it assigns."""
    for function in (it for it in ast.walk(tree) if isinstance(it, ast.FunctionDef)):
        items = (it for it in ast.walk(function) if isinstance(it, ast.Subscript))
        stored = (it.value for it in items if isinstance(it.ctx, ast.Store))
        yield function.name, {name_of(getattr(it, "value", it)) for it in stored} - {"self"}


def _words(value: ast.expr) -> str:
    return "_".join(name for name in map(name_of, ast.walk(value)) if name not in ("", "self"))
