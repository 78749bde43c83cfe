"""An assignment's file: the algorithms that it asks for, their weights, and the starter files."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import isfinite
from pathlib import Path

import msgspec

from compare.marking.algorithms import likeness
from puzzles.errors import InputError, excerpt
from puzzles.source import Source


class Algorithm(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    weight: float = 1
    shortest: bool = True
    """False accepts any path, whatever the algorithm's name."""
    names: tuple[str, ...] = ()
    """What else students call it."""


class _File(msgspec.Struct, forbid_unknown_fields=True):
    adapter: str | None = None
    starter: str | list[str] = []
    algorithms: dict[str, float | Algorithm] = {}
    kinds: dict[str, float] = {}


@dataclass(frozen=True)
class Assignment:
    algorithms: dict[str, Algorithm] = field(default_factory=dict)
    """If there are none, each algorithm that a submission has counts alike."""
    kinds: dict[str, float] = field(default_factory=dict)
    """The weights that are not 1."""
    starter: tuple[Path, ...] = ()
    adapter: Path | None = None

    def algorithm_of(self, function: str) -> str | None:
        fits = {
            name: likeness(function, [name, *each.names]) for name, each in self.algorithms.items()
        }
        best = max(fits, key=fits.__getitem__, default=None)
        return best if best is not None and fits[best] else None


def read(path: Path, encoding: str | None = None) -> Assignment:
    """The paths in it are relative to it."""
    try:
        data = msgspec.convert(tomllib.loads(Source.from_path(path, encoding).text()), _File)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise InputError(str(error).replace("$.", ""), str(path)) from None
    algorithms = {
        name: each if isinstance(each, Algorithm) else Algorithm(each)
        for name, each in data.algorithms.items()
    }
    weights = [(name, each.weight) for name, each in algorithms.items()]
    for name, weight in [*weights, *data.kinds.items()]:
        if not (isfinite(weight) and weight >= 0):
            raise InputError(f"the weight of {excerpt(name)} must be 0 or more", str(path))
    if weights and not any(weight for _, weight in weights):
        raise InputError("some algorithm must have a weight above 0", str(path))
    adapter = path.parent / data.adapter if data.adapter else None
    if adapter and not adapter.is_file():
        raise InputError(f"no such adapter: {data.adapter}", str(path))
    patterns = [data.starter] if isinstance(data.starter, str) else data.starter
    try:
        starter = starter_files(patterns, path.absolute().parent)
    except InputError as error:
        raise error.within(str(path)) from None
    return Assignment(algorithms, data.kinds, starter, adapter)


def starter_files(patterns: Sequence[str], folder: Path) -> tuple[Path, ...]:
    """Only the last part of a path may hold a wildcard."""
    found: list[Path] = []
    for pattern in patterns:
        path = folder / pattern
        if not (matches := [path] if path.exists() else sorted(path.parent.glob(path.name))):
            raise InputError(f"no such starter file: {pattern}")
        found += matches
    return tuple(found)
