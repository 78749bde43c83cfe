"""What a reader leaves out. Nothing is left out in silence."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from puzzles.errors import excerpt
from puzzles.source import Line, Source

FEW = 20
"""So many things are named in full."""
_MOST_IN_A_NOTE = 200

log = logging.getLogger("puzzles.reading")


class Skipped(NamedTuple):
    line: int
    text: str
    reason: str
    """It follows a count, as in `3 repeated`."""


def by_reason(entries: Sequence[Skipped]) -> list[str]:
    """A phrase for each reason. It names all of a few entries, or else the first of them."""
    groups: dict[str, list[Skipped]] = {}
    for entry in entries:
        groups.setdefault(entry.reason, []).append(entry)
    phrases = []
    for reason, group in groups.items():
        named = [f"line {it.line}: {excerpt(it.text)}" for it in group[:FEW]]
        shown = named if len(group) <= FEW else [*named[:3], "…"]
        phrases.append(f"{len(group):,} {reason} ({', '.join(shown)})")
    return phrases


class SkippedLines:
    """Lines that are neither puzzle nor comment. Each one's number is reported."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._lines: list[Line] = []

    def add(self, line: Line) -> None:
        self._lines.append(line)
        if len(self._lines) == _MOST_IN_A_NOTE:
            self.report()

    def report(self) -> None:
        lines, self._lines = self._lines, []
        if len(lines) > FEW:
            numbers = ", ".join(str(line.number) for line in lines)
            first = excerpt(lines[0].text.strip())
            log.warning("%s: skipped lines such as %s: %s", self._source.name, first, numbers)
            return
        for number, text in lines:
            log.warning(
                "%s: skipped the line %s", self._source.place(number), excerpt(text.strip())
            )


@contextmanager
def skipping(source: Source) -> Iterator[SkippedLines]:
    """Reports when the reading ends, however it does."""
    skipped = SkippedLines(source)
    try:
        yield skipped
    finally:
        skipped.report()
