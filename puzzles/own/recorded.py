"""A file's rules as far as stored results show them, so that reading results runs nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NoReturn

from puzzles.own.instance import PuzzleFile
from puzzles.record import Checked


@dataclass(frozen=True)
class RecordedRules:
    version: PuzzleFile
    checked: Mapping[tuple[str, str], Checked]
    """By instance and answer."""
    drawings: Mapping[tuple[str, str], str]
    """By instance and answer, which is empty for the instance alone."""

    def file(self) -> PuzzleFile:
        return self.version

    def check(self, instance: str, answer: str) -> Checked:
        return self.checked.get((instance, answer), Checked("no check of it is recorded"))

    def draw(self, instance: str, answer: str | None) -> str | None:
        return self.drawings.get((instance, answer or ""))

    def _unrecorded(self, *arguments: object, **keywords: object) -> NoReturn:
        raise NotImplementedError("only the file itself can do this")

    generate = replay = parse = write = read = _unrecorded
