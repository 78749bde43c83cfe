"""The raw material of a hunt's crosswords.

Most are *planted*: letters are written into a grid, and its entries become the list, along with
decoys that differ from them in a letter or two. Few distinct letters make decoys cross each other
well, so a search goes deep before it fails.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from random import Random
from string import ascii_uppercase

from puzzles.crossword.instance import BLOCK, EMPTY, Crossword
from puzzles.crossword.wordlist import WordList
from puzzles.record import Oracle
from puzzles.solving import Request

Rows = tuple[str, ...]

ATTEMPTS = 30
FILL_BUDGET = 2000


@dataclass(frozen=True)
class Maker:
    """For one case, of this size."""

    random: Random
    height: int
    width: int
    source: WordList | None
    """The user's list, to draw the words from."""
    oracle: Oracle[Crossword]

    def grid(self, blocks: float = 0.2) -> Rows:
        """Random blocks, with at least one slot if the size has room for one."""
        for _ in range(ATTEMPTS):
            rows = self.shaped(lambda row, column: self.random.random() < blocks)
            if entries(rows):
                return rows
        return self.shaped(lambda row, column: False)

    def shaped(self, is_block: Callable[[int, int], bool]) -> Rows:
        return tuple(
            "".join(BLOCK if is_block(row, column) else EMPTY for column in range(self.width))
            for row in range(self.height)
        )

    def letters(self, most: int) -> list[str]:
        alphabet = self.source.alphabet if self.source else ascii_uppercase
        return self.random.sample(alphabet, min(most, len(alphabet)))

    def scribble(self, rows: Rows, letters: list[str]) -> Rows:
        return tuple(
            "".join(self.random.choice(letters) if cell == EMPTY else cell for cell in row)
            for row in rows
        )

    def fill(self, rows: Rows, variety: int = 6) -> Rows:
        """The grid with letters whose entries are distinct, unless it is too crowded for that."""
        if self.source:
            request = Request(seed=self.random.randrange(2**31), budget=FILL_BUDGET)
            if answer := self.oracle(Crossword(rows, self.source), request).answer:
                return tuple(answer.split("\n"))
        for attempt in range(ATTEMPTS):
            filled = self.scribble(rows, self.letters(variety + attempt // 3))
            if len(set(words := entries(filled))) == len(words):
                break
        return filled

    def decoys(self, filled: Rows, number: int) -> list[str]:
        words = entries(filled)
        letters = sorted(set("".join(words)))
        return [self._decoy(self.random.choice(words), letters) for _ in range(number) if words]

    def _decoy(self, word: str, letters: list[str]) -> str:
        if self.source and (real := self.source.of_length(len(word))):
            some = self.random.choices(real, k=ATTEMPTS)
            return max(some, key=lambda other: sum(map(str.__eq__, word, other)))
        changed = list(word)
        for _ in range(self.random.randint(1, 2)):
            changed[self.random.randrange(len(word))] = self.random.choice(letters)
        return "".join(changed)

    def case(self, rows: Rows, words: list[str]) -> Crossword:
        """The list is never empty: many solvers are not written for that."""
        return Crossword(rows, WordList.of(sorted(words or ["".join(self.letters(1) * 2)])))

    def planted(self, rows: Rows) -> Crossword:
        filled = self.fill(rows)
        return self.case(rows, entries(filled) + self.decoys(filled, self.random.randint(0, 6)))

    def reveal(self, rows: Rows, filled: Rows, share: float) -> Rows:
        return tuple(
            "".join(pair[self.random.random() < share] for pair in zip(*lines, strict=True))
            for lines in zip(rows, filled, strict=True)
        )


def entries(filled: Rows) -> list[str]:
    """What the slots hold, in their order. Finding their cells too would take far longer."""
    lines = chain(filled, map("".join, zip(*filled, strict=True)))
    return [run for run in BLOCK.join(lines).split(BLOCK) if len(run) > 1]
