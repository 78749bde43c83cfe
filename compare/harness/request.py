"""From what a user typed to settings, for the command line and the Python API alike."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from compare.harness.process import room
from compare.harness.registry import ALIASES, begin
from compare.harness.results.model import Settings
from compare.harness.specs import default_solvers, labels
from puzzles.errors import InputError, option
from puzzles.record import Puzzle, Stage, parse_size

CONNECTING = ("python", "connection", "adapter")
"""Options of every puzzle, about outside solvers."""
_OUR_MB = 200
"""Left for this process, and for what a solver takes between two looks at it."""


def configure(
    named: str | Path,
    options: Mapping[str, Any],
    stages: Iterable[Stage],
    solvers: Sequence[str] = (),
    **limits: Any,
) -> tuple[Puzzle[Any], Settings]:
    """The puzzle and its settings. Anything that is None was not given."""
    name = str(named)
    if limits.get("memory") is None:
        limits["memory"] = room.fitting(Settings.memory, 1, _OUR_MB)
    puzzle = begin(name, limits.get("timeout"), limits.get("memory")).puzzle
    options = dict(options)
    free = options.pop("any_length_for", None) or limits.get("any_length_for") or ()
    limits["any_length_for"] = (free,) if isinstance(free, str) else tuple(free)
    given: dict[str, Any] = {
        key: value if value is True else str(value)
        for key, value in options.items()
        if value is not None and value is not False
    }
    limits |= {key: given.pop(key) for key in CONNECTING if key in given}
    _refuse_foreign(puzzle, given, set(stages))
    if name in ALIASES:
        size = ALIASES[name][1]
        if parse_size(given.setdefault("size", size)) != parse_size(size):
            raise InputError(f"{name} is {size}, not {given['size']}; for that, use {puzzle.name}")
    puzzle.gap(given)  # so that a bad one is refused before any work
    settings = Settings(
        tuple(solvers) or default_solvers(puzzle.name),
        required=tuple(labels(solvers)),
        options=given,
        **{key: value for key, value in limits.items() if value is not None},
    )
    return puzzle, settings


def _refuse_foreign(puzzle: Puzzle[Any], given: Mapping[str, Any], stages: set[Stage]) -> None:
    known = {each.name.replace("-", "_"): each for each in puzzle.options}
    for key in sorted(given.keys() - {"size", "encoding"}):
        if key not in known:
            raise InputError(f"{puzzle.name} has no option " + option(key.replace("_", "-")))
        if not stages.intersection(known[key].stages):
            only = " to generated instances" if "generate" in known[key].stages else ""
            where = f"applies only{only}" if only else "does not apply here"
            raise InputError(option(known[key].name) + f" {where}")
