"""How many fills a grid can be expected to have, kept up to date as blocks come and go.

    log fills = Σ over slots log(unused words of its length)
              + Σ over crossings log(chance that the two letters match)

A slot's *share* is its own term plus half of each of its crossings. A large total can hide a corner
that no words fill, so `score` also subtracts a penalty for every negative share. It can also hide a
shortage of short words, whose last few never fit, so slots beyond a part of them are *crowded*.

Logarithms are whole numbers, in `UNIT`s, so that undoing a change restores them exactly.
"""

import math
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from operator import mul

from puzzles.crossword.instance import BLOCK, EMPTY
from puzzles.crossword.wordlist import WordList

UNIT = 1000
PENALTY = 2
RUN_OUT = -10 * UNIT
"""Stands for log 0: finite, so that a climb can still tell bad from worse."""
ROOMY_PART = 0.5
CROWDING = 8 * UNIT


class Odds:
    """A word list's statistics, each worked out when it is first needed."""

    def __init__(self, words: WordList) -> None:
        self.words = words
        self._letters: dict[int, list[list[float]]] = {}
        self.half_matches: dict[tuple[int, int, int, int], int] = {}

    def choices(self, length: int, taken: int = 0) -> int:
        """The log of the number of words of a length that are left after some are taken."""
        count = len(self.words.of_length(length))
        if count <= taken:
            return RUN_OUT if count else RUN_OUT * length // 2
        return round(UNIT * math.log(count - taken))

    def half_match(self, crossing: tuple[int, int, int, int]) -> int:
        """Half the log of the chance of a match, from the length and position in each slot."""
        length, at, other_length, other_at = crossing
        chance = sum(map(mul, self._shares(length)[at], self._shares(other_length)[other_at]))
        self.half_matches[crossing] = round(UNIT * math.log(chance) if chance else RUN_OUT) // 2
        return self.half_matches[crossing]

    def _shares(self, length: int) -> list[list[float]]:
        """For each position, how often each letter of the alphabet is there."""
        if length not in self._letters:
            group, alphabet = self.words.of_length(length), self.words.alphabet
            text = "".join(group) or "".join(letter * length for letter in alphabet)
            columns = [text[at::length] for at in range(length)]
            self._letters[length] = [
                [column.count(letter) / len(column) for letter in alphabet] for column in columns
            ]
        return self._letters[length]


odds_of = lru_cache(maxsize=4)(Odds)


@dataclass(slots=True)
class Run:
    """A slot, as the estimate sees it."""

    length: int
    share: int


class BlockPattern:
    """The blocks of a grid, with its estimate. It starts without any.

    A cell is the number row × stride + column. The stride is one more than the width, and the spare
    column is never white, so a step off the edge meets what looks like a block.
    """

    def __init__(self, height: int, width: int, words: WordList) -> None:
        self.height, self.width, self.stride = height, width, width + 1
        self.cells = [
            row * self.stride + column for row in range(height) for column in range(width)
        ]
        self.white_bits = sum(1 << cell for cell in self.cells)
        self.white = [False] * ((height + 1) * self.stride)
        self.lengths: Counter[int] = Counter()
        """How many slots there are of each length."""
        self.log_fills = 0
        self.crowded = 0
        self._deficit = 0
        self._odds = odds_of(words)
        self._runs: list[list[Run | None]] = [[None] * len(self.white) for _ in range(2)]
        """Each cell's slot across, and its slot down."""
        self._positions = [[0] * len(self.white) for _ in range(2)]
        for cell in self.cells:
            self.white[cell] = True
        for start in range(0, height * self.stride, self.stride):
            self._count(0, range(start, start + width), 1)
        for start in range(width):
            self._count(1, range(start, height * self.stride, self.stride), 1)

    @classmethod
    def of(cls, rows: tuple[str, ...], words: WordList) -> "BlockPattern":
        """The blocks of these rows. Given letters count as empty cells."""
        layout = cls(len(rows), len(rows[0]), words)
        for cell, content in zip(layout.cells, "".join(rows), strict=True):
            if content == BLOCK:
                layout.toggle(cell)
        return layout

    @property
    def score(self) -> int:
        return self.log_fills - PENALTY * self._deficit - CROWDING * self.crowded

    @property
    def margin(self) -> float:
        """The score per white cell, as a natural logarithm: comparable between sizes."""
        return self.score / UNIT / max(1, self.white_bits.bit_count())

    @property
    def longest(self) -> int:
        return max(+self.lengths, default=0)

    def rows(self) -> tuple[str, ...]:
        text = "".join(EMPTY if self.white[cell] else BLOCK for cell in self.cells)
        return tuple(text[at : at + self.width] for at in range(0, len(text), self.width))

    def opposite(self, cell: int) -> int:
        """Where half a turn takes a cell."""
        return self.cells[-1] - cell

    def share_at(self, cell: int) -> int:
        """The sum of the shares of the slots through a cell."""
        return sum(run.share for runs in self._runs if (run := runs[cell]))

    def joined_at(self, block: int) -> int:
        """The total length of the slots that end at a block."""
        return sum(
            run.length
            for runs, step in zip(self._runs, (1, self.stride), strict=True)
            for run in (runs[block - step], runs[block + step])
            if run
        )

    def connected(self) -> bool:
        white, stride = self.white_bits, self.stride
        reached, before = white & -white, 0
        while reached != before:
            before = reached
            reached |= (reached << 1 | reached >> 1 | reached << stride | reached >> stride) & white
        return reached == white

    def toggle(self, cell: int) -> None:
        """Make a white cell a block, or a block white."""
        white = self.white
        for direction, step in enumerate((1, self.stride)):
            start, stop = cell, cell + step
            while white[start - step]:
                start -= step
            while white[stop]:
                stop += step
            whole = [range(start, stop, step)]
            parts = [range(start, cell, step), range(cell + step, stop, step)]
            old, new = (whole, parts) if white[cell] else (parts, whole)
            for cells in old:
                self._count(direction, cells, -1)
            for cells in new:
                self._count(direction, cells, 1)
        white[cell] = not white[cell]
        self.white_bits ^= 1 << cell

    def _count(self, direction: int, cells: range, sign: int) -> None:
        """Add a slot and its crossings to the estimate (sign 1), or take them out (sign -1)."""
        length = len(cells)
        if length < 2:
            return
        odds, known = self._odds, self._odds.half_matches
        runs, positions = self._runs[direction], self._positions[direction]
        others, other_positions = self._runs[1 - direction], self._positions[1 - direction]
        run = Run(length, odds.choices(length))
        crossings = deficit = 0
        for at, cell in enumerate(cells):
            runs[cell] = run if sign > 0 else None
            positions[cell] = at
            if other := others[cell]:
                crossing = (length, at, other.length, other_positions[cell])
                half = known.get(crossing) or odds.half_match(crossing)
                crossings += half
                before = other.share
                other.share = after = before + sign * half
                deficit += (before if before < 0 else 0) - (after if after < 0 else 0)
        run.share += crossings
        self._deficit += deficit + sign * max(0, -run.share)
        taken = self.lengths[length] - (sign < 0)
        self.lengths[length] += sign
        self.crowded += sign * (taken > ROOMY_PART * len(odds.words.of_length(length)))
        self.log_fills += sign * (odds.choices(length, taken) + 2 * crossings)
