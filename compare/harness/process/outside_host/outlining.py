"""What an imported file offers, as the JSON of `connect.outline.Outline`. It calls nothing."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from types import CodeType
from typing import Any

from .demonstration import examples
from .loading import Loaded
from .values import plain

_POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


def outline(loaded: Loaded, name: str) -> dict[str, Any]:
    """With a `name`, that is described too, wherever it was defined."""
    if loaded.error:
        return {"error": loaded.error}
    namespace = loaded.namespace
    entries: list[dict[str, Any]] = []
    for key, value in list(namespace.items()):
        if key == name.partition(".")[0] or _is_own(value, loaded):
            entries += _entries(key, value, _is_own(value, loaded, neighbours=False))
    if name and all(entry["name"] != name for entry in entries):
        first, *others = name.split(".")
        value = reduce(lambda owner, part: getattr(owner, part, None), others, namespace.get(first))
        entries += _entries(name, value, True)
    shown = [{"name": key, "value": plain(value)} for key, _, value in examples(loaded.tree)]
    return {"entries": entries, "examples": shown, "left_out": loaded.left_out}


def _is_own(value: Any, loaded: Loaded, neighbours: bool = True) -> bool:
    if not callable(value):
        return False
    if getattr(value, "__module__", None) == loaded.namespace["__name__"]:
        return True
    file = getattr(inspect.getmodule(value), "__file__", None) or ""
    return neighbours and file.startswith(str(loaded.file.parent)) and "-packages" not in file


def _entries(name: str, value: Any, is_here: bool) -> Iterator[dict[str, Any]]:
    if not callable(value):
        return
    if not inspect.isclass(value):
        yield _entry(name, "function", value, is_here)
        return
    made = _entry(name, "class", value, is_here)
    yield {**made, "uses": sorted(_uses(value.__init__))}
    owners = [it for it in value.__mro__[::-1] if it.__module__ == value.__module__]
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
        "imported": not is_here,
    }


def _parameters(function: Any) -> list[dict[str, Any]]:
    """A wrapper's own, unless it passes on whatever it gets. Compiled code may tell nothing."""
    for follow in (False, True):
        with suppress(ValueError, TypeError):
            found = inspect.signature(function, follow_wrapped=follow).parameters.values()
            named = [it for it in found if it.kind in _POSITIONAL]
            if all(it.kind != it.VAR_POSITIONAL for it in found) or (named and follow):
                return [{"name": it.name, "optional": it.default is not it.empty} for it in named]
    return [{"name": "instance", "optional": True}]


def _uses(function: Any) -> set[str]:
    codes = [getattr(inspect.unwrap(function), "__code__", None)]
    for code in codes:
        codes += [it for it in getattr(code, "co_consts", ()) if isinstance(it, CodeType)]
    return {name for code in codes for name in getattr(code, "co_names", ())}
