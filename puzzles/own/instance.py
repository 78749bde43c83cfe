"""An instance of a user's puzzle, and the file that gives it its meaning."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from puzzles.errors import InputError
from puzzles.own.choices import Choice


@dataclass(frozen=True)
class PuzzleFile:
    """One version of a puzzle's file. It is the resource that its instances share."""

    path: Path
    sha256: str
    neighbours: str | None
    """A hash of the files beside it that it imports."""
    functions: tuple[str, ...]

    @property
    def key(self) -> str:
        return hashlib.sha256(f"{self.sha256} {self.neighbours}".encode()).hexdigest()[:16]

    def stored(self) -> dict[str, Any]:
        return {"sha256": self.sha256, "neighbours": self.neighbours, "functions": self.functions}

    @classmethod
    def restore(cls, path: Path, stored: Mapping[str, Any]) -> Self:
        try:
            functions = tuple(map(str, stored["functions"]))
            return cls(path, str(stored["sha256"]), stored["neighbours"], functions)
        except (KeyError, TypeError):
            raise InputError(f"the record of {path.name} is damaged") from None


class Origin(NamedTuple):
    """What `generate` was given."""

    size: int
    choices: list[Choice]


@dataclass(frozen=True)
class Instance:
    text: str
    """One line of JSON. Each of the user's functions gets a copy of its own to change."""
    file: PuzzleFile | None = field(default=None, compare=False)
    """Where a built-in solver finds the rules."""
    origin: Origin | None = field(default=None, compare=False)
    challenged: bool = field(default=True, compare=False)
    """Whether to search it for answers that the solvers missed. A hunt spares most of its cases."""
