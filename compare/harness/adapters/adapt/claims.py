"""What an adapter's `solve` may return, beside a bare answer or None."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from numbers import Real
from types import CoroutineType, ModuleType
from typing import Any

from .current import current
from .values import MOST_KEPT, fields_of, plain, with_ancestors

_MOST_SURVEYED = 2500
"""Items in a variable that may hold the answer to a probe. Larger ones are tables."""
_SCALARS = (str, Real, type(None))


class GaveUp(Exception):
    """Raise it to say that the search stopped short, which is no claim."""


class Output(str):
    """What a program printed or wrote. Prompts, labels and echoes in it are passed over."""

    files: dict[str, str]
    """Those that it wrote, by name."""


class Claim(dict):  # type: ignore[type-arg]
    """Fields of the reply."""


def claim(
    answer: Any, solved: Any = None, length: Any = None, count: Any = None, **counters: Any
) -> Claim:
    """An answer, with whether the solver says that it is one, its stated number of moves or of
    solutions, and counts of effort. The counter `work` is the one that is gated."""
    fields = answer if isinstance(answer, Claim) else Claim(returned=_whole(answer))
    if isinstance(answer, Output):
        fields["is_output"] = True
    if solved is not None:
        fields["solved"] = bool(solved)
    stated = {"length": length, "count": count}
    fields.update({key: plain(it) for key, it in stated.items() if _is_number(it)})
    fields["counters"] = {key: plain(it) for key, it in counters.items() if _is_number(it)}
    return fields


def printed() -> Claim:
    """The answer is in what the solver has printed, which the harness has already."""
    return Claim()


def pick(value: Any, *steps: Any) -> Any:
    """A part of a value, by index, key or attribute; `"*"` takes the next step in every item.
    What has no parts, such as None or "no solution", stays as it is."""
    value = _awaited(value)
    if not steps or isinstance(value, _SCALARS):
        return with_ancestors(value)
    step, rest = steps[0], steps[1:]
    if isinstance(value, Iterator):
        value = _whole(value)
    if step == "*":
        items = (pick(it, *rest) if rest else it for it in with_ancestors(value))
        return [it for it in items if it is not None]
    if isinstance(value, Mapping):
        found = next((it for key, it in value.items() if str(key) == str(step)), None)
    elif isinstance(step, int):
        found = list(value)[step] if step < len(value) else None
    else:
        found = str(value) if step == "str" else getattr(value, step, None)
    return pick(found, *rest)


def flag(value: Any) -> bool | None:
    """The yes or no that a function returns, alone or among several values."""
    items = value.values() if isinstance(value, Mapping) else value
    items = items if isinstance(value, (Mapping, tuple, list)) else [value]
    return next((it for it in items if isinstance(it, bool)), None)


def survey(returned: Any = None, module: Any = None, **places: Any) -> Claim:
    """Every place where an answer may be. Probing tells from these which one to read."""
    if isinstance(returned, Output):
        return Claim(returned=returned, is_output=True, file=returned.files)
    fields = Claim(places, returned=_whole(returned))
    if module is not None:
        fields["global"] = variables(vars(module))
        fields["argument"] = _kept(places.get("argument"), MOST_KEPT)
        fields["object"] = variables(fields_of(places.get("object")))
        fields["fields"] = getattr(returned, "_fields", ())
        fields["is_tuple"] = isinstance(returned, tuple)
    return fields


def variables(namespace: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _kept(value, _MOST_SURVEYED)
        for name, value in list(namespace.items())
        if not (name.startswith("__") or callable(value) or isinstance(value, ModuleType))
    }


def _kept(value: Any, most: int) -> Any:
    with suppress(Exception):
        return plain(with_ancestors(value), most, lazy=0)
    return None


def _whole(value: Any) -> Any:
    if isinstance(value, Iterator):
        current.report(yields=True)
    lazy = 2 if current.order["first_only"] else current.order["most_yields"]
    return plain(with_ancestors(_awaited(value)), lazy=lazy)


def _awaited(value: Any) -> Any:
    return __import__("asyncio").run(value) if isinstance(value, CoroutineType) else value


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and abs(float(value)) < 1e300
