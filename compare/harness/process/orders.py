"""What the host of an outside solver is asked to do."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal


@dataclass(frozen=True)
class Stage:
    """What is settled when a host starts. Orders with equal stages share hosts."""

    base: Path
    """The folder that the adapter's paths are relative to."""
    python: str | None = None
    submission: str = ""
    loads: tuple[str, ...] = ()
    """The adapter's lines that load Python. One way of loading must not see another's modules."""


@dataclass(frozen=True)
class Order:
    stage: Stage
    adapter: str
    """Its text."""
    name: str = "the adapter"
    """What tracebacks call it."""
    function: str = "solve"
    arguments: tuple[Any, ...] = ()
    keywords: dict[str, Any] = field(default_factory=dict)
    text: str | None = None
    """The instance's text form, if the adapter asks for it."""
    seed: int = 0
    mute: bool = False
    """Only the end of what it prints is kept, so it may print without limit."""
    first_only: bool = False
    """It lists every solution, so it is stopped once it has given a few."""
    most_yields: int | None = None
    cpu: float = 0.0
    """Seconds of work after which the call is ended, at no cost to its host."""
    process: Literal["fresh", "first", "next"] = "fresh"
    """A new fork; a new fork that stays; or the fork that stayed."""
    trace: bool = False
    """Bring back the steps from line to line that its Python took."""
    edits: dict[str, str] = field(default_factory=dict)
    """Texts to use in place of the solver's files, by their absolute paths."""
    environment: dict[str, str] = field(default_factory=dict)
