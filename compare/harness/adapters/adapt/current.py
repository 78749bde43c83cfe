"""What the host and the helpers share: where things are, and the call that is under way."""

from __future__ import annotations

import json
import resource
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .notebooks import code_of


class CannotStart(BaseException):
    """A file, a compiler or a module is missing, or it does not compile: a cause, and details.

    It is no Exception, so that the solver's own handlers let it through.
    """


class Current:
    """`orders.Stage` and `orders.Order` say what these fields are."""

    def __init__(self) -> None:
        self.base = self.scratch = self.builds = Path()
        self.submission = ""
        self.languages: dict[str, dict[str, Any]] = {}
        self.order: dict[str, Any] = {}
        self.send: Callable[[object], None] = print
        self.edits: dict[str, str] = {}
        self.own: set[str] = set()
        """The solver's Python files that have been loaded."""
        self.is_solving = False
        self.began = self._cpu_before = 0.0

    def report(self, **values: Any) -> None:
        """Fields of the reply. Any process of the call may add some."""
        self.send(("values", json.dumps(values)))

    @contextmanager
    def off_the_clock(self, seconds: float) -> Iterator[None]:
        self.send(("pause", seconds))
        yield
        self.send(("start",))
        self.start_the_clock()

    def start_the_clock(self) -> None:
        self.began, self._cpu_before = time.perf_counter(), _cpu()

    def cpu(self) -> float:
        """The seconds of work since then, with those of the programs that have ended."""
        return _cpu() - self._cpu_before

    def find(self, name: str) -> Path:
        path = (self.base / name).resolve()
        if not path.exists():
            raise CannotStart(f"no such file: {name}")
        return path

    def source(self, path: Path) -> bytes:
        if str(path) in self.edits:
            return self.edits[str(path)].encode()
        try:
            return code_of(path).encode() if path.suffix == ".ipynb" else path.read_bytes()
        except ValueError as error:
            raise CannotStart(f"{path.name} is not a whole notebook: {error}") from None


def _cpu() -> float:
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


current = Current()
