"""A finished crossword, and the reason when there is none."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from compare.make.manuscript import Details, Manuscript, start_of
from compare.make.words.clues import CREDITS
from puzzles.crossword.instance import Slot, find_slots
from puzzles.crossword.published.puzzle import Start
from puzzles.reading.skipped import Skipped
from puzzles.solving import Cell


@dataclass(frozen=True)
class Entry:
    number: int
    """Of its first cell."""
    across: bool
    cells: tuple[Cell, ...]
    word: str
    score: int | None
    """None for a word that is in none of the lists."""
    clue: str | None
    parts: str | None = None
    """Of a phrase, the lengths of its parts, such as `3,5` or `1-3`."""

    @property
    def start(self) -> Start:
        return self.cells[0], self.across

    @property
    def lengths(self) -> str:
        return self.parts or str(len(self.word))

    @property
    def label(self) -> str:
        return f"{self.number} {'across' if self.across else 'down'}"


@dataclass(frozen=True)
class MadeCrossword(Details):
    rows: tuple[str, ...]
    """Capitals and `#`. The checker has accepted any that were filled in."""
    entries: tuple[Entry, ...]
    """Across and then down, each by number."""
    style: str | None
    language: str | None
    """The one that was named, or else `el`, `en`, or None for any other."""
    starters: str
    """The letters that a codeword gives away."""
    credit: str | None = None
    """The source of any shipped clues, to be printed with them."""
    unplaced: tuple[str, ...] = ()
    """The words that a free-form layout had no room for."""
    notes: tuple[str, ...] = ()
    """What the user should be told."""
    left_out: tuple[Skipped, ...] = ()
    """The entries of the user's lists that are no words."""
    has_own_details: bool = field(default=False, compare=False)
    """Its rows and the word lists are not enough to make it again."""

    @property
    def manuscript(self) -> Manuscript:
        """From which `finish_crossword` gives this puzzle again."""
        entries = {entry.start: entry for entry in self.entries}
        return Manuscript(
            self.rows,
            self.style,
            {start: entry.clue or "" for start, entry in entries.items()},
            {start: entry.parts for start, entry in entries.items() if entry.parts},
            **self.details(about="\n".join(filter(None, [self.about, self.credit]))),
        )

    @property
    def unclued(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry.clue is None)

    @property
    def mean_score(self) -> float | None:
        scores = [entry.score for entry in self.entries if entry.score is not None]
        return fmean(scores) if scores else None

    def worst(self, count: int = 5) -> tuple[Entry, ...]:
        scored = (entry for entry in self.entries if entry.score is not None)
        return tuple(sorted(scored, key=lambda entry: entry.score or 0)[:count])


def numbered(manuscript: Manuscript) -> MadeCrossword:
    """With nothing added, so with no scores, and only its own clues."""
    slots = sorted(find_slots(manuscript.rows), key=lambda slot: (not slot.across, slot.cells[0]))
    numbers = {cell: at for at, cell in enumerate(sorted({slot.cells[0] for slot in slots}), 1)}

    def entry(slot: Slot) -> Entry:
        clue = manuscript.clues.get(start_of(slot)) or None
        lengths = manuscript.lengths.get(start_of(slot), "")
        parts = lengths if adds_up(lengths, len(slot.cells)) else None
        return Entry(
            numbers[slot.cells[0]], slot.across, slot.cells, slot.pattern, None, clue, parts
        )

    entries = tuple(map(entry, slots))
    lines = manuscript.about.split("\n")
    credit = next((line for line in lines if line in CREDITS.values()), None)
    details = manuscript.details(about="\n".join(line for line in lines if line != credit))
    return MadeCrossword(manuscript.rows, entries, manuscript.style, None, "", credit, **details)


def adds_up(lengths: str, letters: int) -> bool:
    return sum(map(int, re.findall("[0-9]{1,3}", lengths))) == letters


class NoFill(Exception):
    """No fill was found. Only if `proved` is it certain that there is none."""

    def __init__(
        self,
        message: str,
        *,
        proved: bool,
        rows: tuple[str, ...] = (),
        slots: Sequence[Slot] = (),
        advice: Sequence[str] = (),
    ) -> None:
        super().__init__(message)
        self.message = message
        """It may be a `Message`, as may the advice."""
        self.proved = proved
        self.rows = rows
        """The grid that `slots` are in, if any."""
        self.slots = tuple(slots)
        """If proved, they cannot be filled together. Otherwise the search struggled there."""
        self.cells = tuple(dict.fromkeys(cell for slot in slots for cell in slot.cells))
        self.advice = tuple(advice)
