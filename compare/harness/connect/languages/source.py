"""What the harness needs of a solver's source file, whatever its language."""

import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from compare.harness.connect.calls import Call
from compare.harness.connect.outline import Outline
from compare.harness.process.orders import Order, Stage
from compare.harness.results.attempt import Attempt
from compare.harness.results.connection import Connection
from compare.harness.sources import neighbours, read_code
from compare.harness.specs import CannotStart, Outside

Perform = Callable[[Order], Attempt]


class Source(ABC):
    patience: ClassVar[float] = 1.0
    """Seconds in which any solver in this language answers a probe, unless it is slow to start."""
    layouts: ClassVar[Collection[str] | None] = ("text", "lists", "list", "line", "strings", "rows")
    """Those that its functions can take. None for all."""
    is_compiled: ClassVar[bool] = False
    input_words: ClassVar[str] = ""
    """A pattern for code that reads input."""
    stdin_words = r"input\b|stdin|scanf|getc|gets|\bcin\b|System\.in|StdIn|readline|\(0\b"

    def __init__(self, spec: Outside, path: Path) -> None:
        self.spec = spec
        self.path = path

    @cached_property
    def text(self) -> str:
        return read_code(self.path)

    @cached_property
    def neighbours(self) -> list[Path]:
        return neighbours(self.path)

    @cached_property
    def all_text(self) -> str:
        return "\n".join([self.text, *map(read_code, self.neighbours)])

    @property
    def folder(self) -> Path:
        """Where it runs: where its author would, unless it was named the way that needs no more."""
        return self.spec.directory if self.spec.is_plain else self.path.parent

    @property
    def has_main(self) -> bool:
        """Whether it is compiled into something that can be run."""
        return False

    @property
    def is_program(self) -> bool:
        """Whether it can be run by itself, and reads an instance."""
        can_run = self.has_main or not self.is_compiled
        return can_run and re.search(self.input_words, self.all_text) is not None

    @abstractmethod
    def outline(self, connection: Connection, perform: Perform) -> Outline: ...

    @abstractmethod
    def order(self, connection: Connection, call: Call, given: Order) -> Order:
        """`given` holds the instance, and lacks only what depends on the language."""

    def tool(self, *names: str) -> str:
        """The first of these programs that is installed."""
        if path := next(filter(None, map(shutil.which, names)), None):
            return path
        cause = f"{self.path.name} needs {names[0]}, which is not on PATH"
        raise CannotStart(cause, self.spec.label)


class Command(Source):
    """A program that the user runs in their own way."""

    text = all_text = ""
    is_program = True

    def __init__(self, spec: Outside, path: Path) -> None:
        super().__init__(spec, path)
        self.all_text = "\n".join(read_code(file) for file in spec.files() if file.suffix)

    def outline(self, connection: Connection, perform: Perform) -> Outline:
        return Outline()

    def order(self, connection: Connection, call: Call, given: Order) -> Order:
        return replace(given, stage=Stage(self.spec.directory), command=self.spec.command)


def driver(name: str) -> str:
    return (Path(__file__).with_name("drivers") / name).read_text("utf-8")


def as_tokens(value: Any) -> str:
    """For drivers with no JSON: a number; or `L` for a list or `S` for text, a count, and items."""
    if isinstance(value, str):
        return " ".join(["S", str(len(value)), *(str(ord(letter)) for letter in value)])
    if isinstance(value, list | tuple):
        return " ".join(["L", str(len(value)), *map(as_tokens, value)])
    return str(int(value))
