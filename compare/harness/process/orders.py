"""What an outside solver's process is asked to do."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple


class Step(NamedTuple):
    """`target = function(arguments)`. Either the target or the function may be empty."""

    target: str
    function: str
    arguments: tuple[str, ...]
    """Each is a `{part}` of the instance, a whole number, a name, or `it`: the object made."""


@dataclass(frozen=True)
class Recipe:
    """How to compile a solver, in a scratch folder that commands know as `{build}`."""

    files: tuple[tuple[str, str], ...]
    """The name and text of each file to write there first."""
    commands: tuple[tuple[str, ...], ...]
    """They are tried in turn, until one succeeds."""


@dataclass(frozen=True)
class Stage:
    """What is done once for a solver, before any instance."""

    folder: Path
    """Where it runs."""
    file: str = ""
    name: str = ""
    loading: Literal["", "whole", "definitions", "imports"] = ""
    """How much of a Python file to run."""
    python: str | None = None
    recipe: Recipe | None = None


@dataclass(frozen=True)
class Order:
    stage: Stage
    task: Literal["outline", "call", "script", "program"]
    command: tuple[str, ...] = ()
    """A program and its arguments, or a script's. `{NAME}` is the path of a file in `files`."""
    files: dict[str, str] = field(default_factory=dict)
    """The one named `file` is standard input too."""
    steps: tuple[Step, ...] = ()
    parts: dict[str, Any] = field(default_factory=dict)
    main: str = ""
    """The part that may hold the answer afterwards, as its `argument`."""
    arrays: tuple[str, ...] = ()
    """The parts to pass as NumPy arrays."""
    wanted: str = ""
    """Where the answer is. If that is not yet known, everything is brought back."""
    mute: bool = False
    """Only the end of what it prints is kept, so it may print without limit."""
    first_only: bool = False
    """It lists every solution, so it is stopped once it has given a few."""
    cpu: float = 0.0
    """Seconds of work after which a Python call is ended, at no cost to its host."""
    local_file: str = ""
    """A name under which it looks for `file` in its own folder. It then runs in a scratch one."""
