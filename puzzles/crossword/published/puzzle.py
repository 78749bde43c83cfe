"""A published crossword, whatever its format."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from puzzles.crossword.instance import BLOCK, EMPTY, find_slots
from puzzles.crossword.letters import fold
from puzzles.errors import InputError, excerpt
from puzzles.solving import Cell

Start = tuple[Cell, bool]
"""A word's first cell, and whether it runs across."""

BARRED = "grids with bars between cells are not supported"
MARKUP = "its italics and other markup"
_UNWRITTEN = ("", "0", "-", "?", "_", "\0")


@dataclass(frozen=True)
class Published:
    rows: tuple[str, ...]
    """The grid to fill: blocks, printed letters, and the letters of an unfinished solution."""
    solution: tuple[str, ...] | None
    """None unless it is finished, with a letter in each cell."""
    why_no_solution: str | None
    given: frozenset[Cell]
    """The cells whose letters are printed in the puzzle."""
    circles: frozenset[Cell]
    omitted: frozenset[Cell]
    """The blocks that are not drawn at all."""
    clues: Mapping[Start, str]
    lost: tuple[str, ...]
    """What the file holds beyond all this, each as a noun phrase."""
    lengths: Mapping[Start, str]
    """Of the parts of a phrase, such as `3,5`."""
    diagramless: bool
    extensions: Mapping[str, Any]
    """The fields of an ipuz file whose names have a program's own prefix, as in `org.name:key`."""
    title: str = ""
    author: str = ""
    copyright: str = ""
    intro: str = ""
    notes: str = ""


class Square(NamedTuple):
    block: bool = False
    answer: str = ""
    printed: str = ""
    circled: bool = False
    omitted: bool = False


@dataclass
class Contents:
    """What a format's reader has found, as it is written there."""

    squares: Sequence[Sequence[Square]]
    texts: dict[str, str]
    """By the names of the fields of `Published`."""
    clues: dict[Start, str] = field(default_factory=dict)
    lengths: dict[Start, str] = field(default_factory=dict)
    lost: list[str] = field(default_factory=list)
    scrambled: bool = False
    diagramless: bool = False
    extensions: dict[str, Any] = field(default_factory=dict)

    def starts(self) -> dict[tuple[int, bool], Start]:
        """By each word's usual number and its direction, in the order of the clues of a .puz."""
        rows = tuple("".join(BLOCK if it.block else EMPTY for it in row) for row in self.squares)
        slots = sorted(find_slots(rows), key=lambda slot: slot.cells[0])
        firsts = dict.fromkeys(slot.cells[0] for slot in slots)
        numbers = {cell: number for number, cell in enumerate(firsts, 1)}
        return {(numbers[it.cells[0]], it.across): (it.cells[0], it.across) for it in slots}

    def add_clue(self, start: Start | None, text: str, label: str) -> None:
        if text := " ".join(text.split()):
            if start is None or start in self.clues:
                self.lost.append(f"the clue {label} {excerpt(text)}, which has no word of its own")
            else:
                self.clues[start] = text

    def published(self, language: str | None) -> Published:
        """A finished solution is no part of the grid to fill. An unfinished one is a draft."""
        white = [it for row in self.squares for it in row if not (it.block or it.printed)]
        finished = not any(it.answer.strip() in _UNWRITTEN for it in white)
        rows = self._rows(language, answers=not finished and not self.scrambled)
        solution, why, lost = None, None, list(self.lost)
        if self.scrambled:
            why = "its solution is scrambled or withheld"
        elif not finished:
            why = "its solution is not finished"
        elif len(self.starts()) > 1 and len(white) > 3 and len({it.answer for it in white}) == 1:
            why = f"it has no solution in it, only {excerpt(white[0].answer)} in every cell"
        else:
            try:
                solution = self._rows(language, answers=True)
            except InputError as error:
                why = error.cause
                lost.append(f"its solution, since {why}")
        return Published(
            rows,
            solution,
            why,
            given=self._where(lambda it: bool(it.printed) and not it.block),
            circles=self._where(lambda it: it.circled and not it.block),
            omitted=self._where(lambda it: it.omitted),
            clues=self.clues,
            lost=tuple(dict.fromkeys(lost)),
            lengths=self.lengths,
            diagramless=self.diagramless,
            extensions=self.extensions,
            **{name: text.strip() for name, text in self.texts.items()},
        )

    def _where(self, holds: Callable[[Square], bool]) -> frozenset[Cell]:
        return frozenset(
            (row, column)
            for row, squares in enumerate(self.squares)
            for column, square in enumerate(squares)
            if holds(square)
        )

    def _rows(self, language: str | None, answers: bool) -> tuple[str, ...]:
        def shown(square: Square, row: int, column: int) -> str:
            text = square.printed or (square.answer.strip() if answers else "")
            if square.block or (not square.printed and text in _UNWRITTEN):
                return BLOCK if square.block else EMPTY
            if len(letter := fold(text, language)) == 1 and letter.isalpha():
                return letter
            what = "the rebus " if len(letter) > 1 else ""
            raise InputError(
                f"row {row}, column {column} holds {what}{excerpt(text)}, "
                "and a cell here holds one letter"
            )

        return tuple(
            "".join(shown(square, row, column) for column, square in enumerate(squares, 1))
            for row, squares in enumerate(self.squares, 1)
        )
