"""The harness's end of a puzzle file's process."""

import logging
import threading
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from compare.harness.process.child import Child, Limits, Stopped
from compare.harness.process.launching import entering
from compare.harness.results.model import Settings
from puzzles.errors import InputError
from puzzles.own.challenge import Aim
from puzzles.own.code import quoted
from puzzles.own.instance import Instance, PuzzleFile
from puzzles.own.record import OwnPuzzle
from puzzles.record import Checked, CodeLine

_LEAST_SECONDS = 5.0
_LEAST_MEMORY = 256
"""The file gets the solvers' limits, or these if they are tighter."""
_IMPORT_SECONDS = 10
_CHALLENGE_SECONDS = 15

_log = logging.getLogger(__name__)


def guarded(name: str, timeout: float | None, memory: int | None) -> OwnPuzzle:
    seconds = max(timeout or Settings.timeout, _LEAST_SECONDS)
    rules = GuardedRules(name, seconds, max(memory or Settings.memory, _LEAST_MEMORY))
    return OwnPuzzle(name, rules, rules)


class GuardedRules:
    """Implements `Rules` and `Challenger` under limits. The process starts with the first call."""

    def __init__(self, name: str, seconds: float, memory: int) -> None:
        self._name, self._path = name, Path(name).resolve()
        self._seconds = seconds
        self._limits = Limits(memory, lambda: False)
        self._lock = threading.Lock()
        self._child: Child | None = None
        self._file: PuzzleFile | None = None
        self._can_challenge = True

    def file(self) -> PuzzleFile:
        if self._file is None:
            self._file = self._ask("importing it", "file")
        return self._file

    def generate(self, size: int, seed: str) -> Instance:
        instance: Instance = self._ask(f"generate, on size {size},", "generate", size, seed)
        return instance

    def replay(self, size: int, script: Sequence[int]) -> Instance | None:
        instance: Instance | None = self._ask(f"generate, on size {size},", "replay", size, script)
        return instance

    def parse(self, text: str, name: str) -> list[str]:
        instances: list[str] = self._ask(f"parse, on {name},", "parse", text, name)
        return instances

    def check(self, instance: str, answer: str) -> Checked:
        what = "check or cost" if "cost" in self.file().functions else "check"
        checked: Checked = self._ask(f"{what}, on {quoted(instance)},", "check", instance, answer)
        return checked

    def write(self, instance: str) -> str:
        return str(self._ask("write", "write", instance))

    def read(self, instance: str, output: str) -> str | None:
        answer: str | None = self._ask("read", "read", instance, output)
        return answer

    def draw(self, instance: str, answer: str | None) -> str | None:
        drawn: str | None = self._ask("draw", "draw", instance, answer)
        return drawn

    def better(self, instance: str, best: str | None, samples: Sequence[str]) -> list[str]:
        return self._challenge("better", instance, best, samples) or []

    def every(self, instance: str, known: str | None, samples: Sequence[str]) -> list[str]:
        return self._challenge("every", instance, known, samples) or []

    def forbidding(self, instance: str, answer: str) -> list[CodeLine]:
        return self._challenge("forbidding", instance, answer) or []

    def aim(self, instance: Instance) -> Aim:
        return self._challenge("aim", instance) or Aim()

    def _challenge(self, *order: object) -> Any:
        """The file is not to blame if it cannot cope with guesses that no solver has made."""
        if not self._can_challenge:
            return None
        try:
            return self._ask("the search with check alone", *order, seconds=_CHALLENGE_SECONDS)
        except InputError as error:
            self._can_challenge = False
            _log.warning(f"{error}; a mistake that all the solvers share may go unseen")
            return None

    def _ask(self, what: str, *order: object, seconds: float | None = None) -> Any:
        with self._lock:
            child = self._child or self._start()
            child.send(order)
            return self._await(child, what, seconds or self._seconds)

    def _start(self) -> Child:
        child = self._child = Child([*entering(f"{__name__}_host"), str(self._path)], {})
        weakref.finalize(self, child.close)
        file = self._await(child, "importing it", self._seconds + _IMPORT_SECONDS)
        if self._file not in (None, file):
            raise InputError("it is not the file that this command began with", self._name)
        return child

    def _await(self, child: Child, what: str, seconds: float) -> Any:
        self._limits.allow(seconds)
        try:
            kind, *content = child.receive(self._limits)
            if kind == "done":
                return content[0]
            raise content[0] if content else Stopped("memory", "it ran out of memory")
        except BaseException as error:
            self._child = None
            child.close()
            if isinstance(error, Stopped):
                raise InputError(f"{what} was stopped: {error}", self._name) from None
            raise
