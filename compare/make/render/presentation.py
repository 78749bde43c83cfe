"""How a puzzle is presented, and the wording that every format shares."""

import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import groupby
from typing import NamedTuple

from compare.make.puzzle import Entry, MadeCrossword, adds_up
from compare.text import printable
from puzzles.crossword.instance import BLOCK, EMPTY
from puzzles.solving import Cell

PAPERS = ("a4", "letter")
NUMBERINGS = ("cells", "rows")

_PHRASES = {
    "across": ("ACROSS", "ΟΡΙΖΟΝΤΙΑ"),
    "down": ("DOWN", "ΚΑΘΕΤΑ"),
    "crossword": ("Crossword", "Σταυρόλεξο"),
    "solution": ("Solution", "Λύση"),
    "longer": ("LONGER CLUES", "ΜΕΓΑΛΥΤΕΡΟΙ ΟΡΙΣΜΟΙ"),
    "codeword": (
        "Each number stands for one letter. Some are given.",
        "Κάθε αριθμός αντιστοιχεί σε ένα γράμμα. Μερικά δίνονται.",
    ),
    "diagramless": (
        "Find the black squares too. Number 1 is in row {}, column {}.",
        "Βρείτε και τα μαύρα τετράγωνα. Η πρώτη λέξη αρχίζει στη γραμμή {}, στήλη {}.",
    ),
    "check": ("Check", "Έλεγχος"),
    "hint": ("Reveal a letter", "Ένα γράμμα"),
    "clear": ("Clear", "Καθαρισμός"),
    "sure": ("Clear the whole grid?", "Να σβηστούν όλα;"),
    "solved": ("Solved!", "Το λύσατε!"),
    "wrong": ("Wrong so far:", "Λάθη ως τώρα:"),
    "keyboard": (
        "That letter is of another alphabet. Switch your keyboard.",
        "Γράψτε με ελληνικά γράμματα: αλλάξτε τη γλώσσα του πληκτρολογίου.",
    ),
    "block": ("Type a full stop for a black square.", "Γράψτε τελεία για μαύρο τετράγωνο."),
    "cell": ("Row {}, column {}", "Γραμμή {}, στήλη {}"),
}


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def with_lengths(entry: Entry, always: bool = False) -> str:
    """Its clue, and after it the lengths of a phrase, unless the setter has put them there."""
    clue = one_line(entry.clue or "")
    typed = re.search(r"\(([0-9][0-9, -]{0,40})\)$", clue)
    shown = typed and adds_up(typed[1], len(entry.word))
    return f"{clue} ({entry.lengths})".lstrip() if (always or entry.parts) and not shown else clue


class Item(NamedTuple):
    """One numbered paragraph of a clue list."""

    number: int
    text: str
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Presentation:
    puzzle: MadeCrossword
    title: str
    author: str
    paper: str
    numbering: str
    variant: str

    def phrase(self, name: str) -> str:
        return _PHRASES[name][self.puzzle.language == "el"]

    @property
    def heading(self) -> str:
        return self.title or self.phrase("crossword")

    @property
    def size(self) -> tuple[int, int]:
        return len(self.puzzle.rows), len(self.puzzle.rows[0])

    @property
    def arrows(self) -> bool:
        """The clues go into the blocks."""
        return self.puzzle.style == "scandinavian" and self.variant == "plain"

    @property
    def loose(self) -> bool:
        """The blocks are not drawn."""
        return self.puzzle.style == "freeform" and self.variant != "diagramless"

    @property
    def by_rows(self) -> bool:
        return self.numbering == "rows" and self.variant != "codeword" and not self.arrows

    @property
    def credit(self) -> str | None:
        return None if self.variant == "codeword" else self.puzzle.credit

    @property
    def preamble(self) -> list[str]:
        """The paragraphs between the author and the grid."""
        texts = (self.puzzle.intro, self.puzzle.about, self.instructions)
        return [one_line(text) for text in texts if text.strip()]

    @property
    def footer(self) -> str:
        return " · ".join(filter(None, [one_line(self.puzzle.copyright), self.credit]))

    @property
    def notes(self) -> str:
        """For the field of that name in ipuz and .puz."""
        return "\n".join(filter(None, [self.puzzle.about, self.credit]))

    @property
    def instructions(self) -> str:
        if self.variant == "plain":
            return ""
        row, column = min(entry.cells[0] for entry in self.puzzle.entries)
        return self.phrase(self.variant).format(row + 1, column + 1)

    @cached_property
    def code(self) -> dict[str, int]:
        """A codeword's number for each letter, in rising order. It depends on the rows alone."""
        text = "".join(self.puzzle.rows)
        letters = sorted(set(text) - {BLOCK}, key=lambda c: sha256((c + text).encode()).digest())
        return {letter: number for number, letter in enumerate(letters, 1)}

    @cached_property
    def numbers(self) -> dict[Cell, int]:
        """What is printed in the corner of a cell, if the blocks are shown."""
        if self.variant == "codeword":
            return {cell: self.code[letter] for cell, letter in self.letters.items()}
        return {} if self.by_rows or self.arrows else self.first_cells

    @property
    def first_cells(self) -> dict[Cell, int]:
        return {entry.cells[0]: entry.number for entry in self.puzzle.entries}

    @cached_property
    def letters(self) -> dict[Cell, str]:
        return {
            (row, column): letter
            for row, text in enumerate(self.puzzle.rows)
            for column, letter in enumerate(text)
            if letter != BLOCK
        }

    @property
    def starters(self) -> str:
        """The letters that a codeword gives away."""
        return self.puzzle.starters if self.variant == "codeword" else ""

    @cached_property
    def given(self) -> dict[Cell, str]:
        """The letters that are printed in the puzzle."""
        return {
            cell: letter
            for cell, letter in self.letters.items()
            if letter in self.starters or (cell in self.puzzle.given and letter != EMPTY)
        }

    def clue_lists(self) -> dict[str, list[Item]]:
        """By heading. An entry without a clue has its number and nothing else."""
        if self.variant == "codeword":
            return {}
        lists = {self.phrase("across"): self._items(True), self.phrase("down"): self._items(False)}
        return {heading: items for heading, items in lists.items() if items}

    def _items(self, across: bool) -> list[Item]:
        entries = [entry for entry in self.puzzle.entries if entry.across == across]
        if not self.by_rows:
            return [Item(entry.number, self._listed(entry), (entry,)) for entry in entries]

        def line(entry: Entry) -> int:
            return entry.cells[0][not across] + 1

        lines = [(at, tuple(group)) for at, group in groupby(sorted(entries, key=line), line)]
        return [Item(at, " — ".join(map(self._listed, group)), group) for at, group in lines]

    @property
    def all_lengths(self) -> bool:
        """Every clue shows its answer's length, and not only a phrase's."""
        return self.puzzle.style == "british" and self.variant == "plain"

    def clue(self, entry: Entry) -> str:
        return with_lengths(entry, self.all_lengths)

    def _listed(self, entry: Entry) -> str:
        """Where several share a number, the lengths tell which of them lack a clue."""
        return with_lengths(entry, True) if self.by_rows and not entry.clue else self.clue(entry)
