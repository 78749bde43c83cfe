"""A grid in the making: blocks in a style, around any theme words, which move until it fills."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import replace
from fractions import Fraction
from random import Random

from puzzles.crossword.climb import Rules, climb, movable, move, scatter, toggle_all
from puzzles.crossword.estimate import BlockPattern
from puzzles.crossword.generator import MOST_TRIES, block_count, long_slot
from puzzles.crossword.instance import Slot
from puzzles.crossword.styles import BRITISH, Style
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError

SMALLEST_SIDE = 3
TRIES_PER_CELL = 8
SPLIT_TRIES = 60
CANDIDATES = 24
MOST_AT_ONCE = 16
"""Blocks that one block may bring with it."""


def check_shape(style: Style, height: int, width: int) -> None:
    if min(height, width) < SMALLEST_SIDE:
        raise InputError(f"a new grid needs at least {SMALLEST_SIDE} rows and columns")
    if style is BRITISH and not (height % 2 and width % 2):
        nearest = "x".join(str(side - 1 + side % 2) for side in (height, width))
        raise InputError(f"a symmetric lattice needs odd sides, such as {nearest}")


class Draft:
    """It keeps the style's rules at all times. `pulse` is called often, and may raise."""

    def __init__(
        self,
        style: Style,
        size: tuple[int, int],
        words: WordList,
        random: Random,
        pulse: Callable[[], None],
    ) -> None:
        self._style, self._random, self._pulse = style, random, pulse
        self._layout = layout = BlockPattern(*size, words)
        self._letters: dict[int, str] = {}
        frame = {cell: style.frame(*divmod(cell, layout.stride)) for cell in layout.cells}
        toggle_all(layout, (cell for cell, block in frame.items() if block))
        self._framed = self._blocks
        fixed = frozenset(cell for cell, block in frame.items() if block is not None)
        self._rules = Rules(style.symmetric, allows=self._allows, fixed=fixed)
        self._longest = long_slot(max(size), words, None)

    def _allows(self, layout: BlockPattern) -> bool:
        self._pulse()
        return self._style.allows(layout)

    @property
    def _blocks(self) -> int:
        return len(self._layout.cells) - self._layout.white_bits.bit_count()

    @property
    def margin(self) -> float:
        return self._layout.margin

    @property
    def rows(self) -> tuple[str, ...]:
        stride = self._layout.stride
        return tuple(
            "".join(self._letters.get(row * stride + at, cell) for at, cell in enumerate(text))
            for row, text in enumerate(self._layout.rows())
        )

    def place(self, word: str) -> bool:
        """Give a theme word a slot of its own, if there is room. This comes before `scatter`."""
        layout, best, least = self._layout, None, math.inf
        rated = [(self._awkwardness(cells), cells) for cells in self._places(word)]
        for awkwardness, cells in sorted(rated, key=lambda pair: pair[0]):
            if awkwardness >= least:
                break
            kept, ends = self._mirrored(cells), self._mirrored(self._ends(cells))
            if (added := self._add(ends, kept)) is not None:
                if (cost := awkwardness + len(added) / 4) < least and self._rules.hold(layout):
                    best, least = (cells, added, kept | ends), cost
                toggle_all(layout, added)
        if best:
            cells, added, fixed = best
            toggle_all(layout, added)
            self._letters.update(zip(cells, word, strict=True))
            self._rules = replace(self._rules, fixed=self._rules.fixed | fixed)
        return best is not None

    def _mirrored(self, cells: Iterable[int]) -> set[int]:
        return {each for cell in cells for each in self._rules.together(self._layout, cell)}

    def _ends(self, cells: range) -> list[int]:
        layout = self._layout
        return [
            cell
            for cell in (cells[0] - cells.step, cells[-1] + cells.step)
            if 0 <= cell <= layout.cells[-1] and cell % layout.stride < layout.width
        ]

    def _add(self, blocks: Iterable[int], kept: Set[int] = frozenset()) -> list[int] | None:
        """Add blocks, and more in any stub that they cut off. None, with no change, if barred."""
        layout, waiting = self._layout, sorted(blocks)
        added: list[int] = []
        while waiting:
            if not layout.white[cell := waiting.pop()]:
                continue
            if cell in kept or cell in self._rules.fixed or len(added) == MOST_AT_ONCE:
                toggle_all(layout, added)
                return None
            layout.toggle(cell)
            added.append(cell)
            waiting += sorted(self._mirrored(self._stubs(cell)))
        return added

    def _stubs(self, block: int) -> Iterator[int]:
        white, stride = self._layout.white, self._layout.stride
        for step in (1, -1, stride, -stride):
            end = block + step
            while white[end]:
                end += step
            if len(run := range(block + step, end, step)) in self._style.stubs:
                yield from run

    def _places(self, word: str) -> Iterator[range]:
        layout, letters = self._layout, self._letters
        for step in (1, layout.stride):
            for start in layout.cells:
                cells = range(start, start + len(word) * step, step)
                fits = cells[-1] < len(layout.white) and all(
                    layout.white[cell] and letters.get(cell, letter) == letter
                    for cell, letter in zip(cells, word, strict=True)
                )
                if fits and not all(cell in letters for cell in cells):
                    yield cells
            self._pulse()

    def _awkwardness(self, cells: range) -> float:
        """Theme words are best across, in each other's mirror slots, and well apart."""
        layout = self._layout
        aside = layout.stride + 1 - cells.step
        mirror = self._mirrored(cells).difference(cells)
        crowding = sum(
            (other in self._letters or other in mirror) / away**2
            for cell in cells
            if cell not in self._letters
            for away in (-3, -2, -1, 1, 2, 3)
            for other in self._rules.together(layout, cell + away * aside)
        )
        paired = self._style.symmetric and mirror <= self._letters.keys()
        # Near an edge, the words that cross it must start or end with its letters.
        row, column = divmod(cells[0], layout.stride)
        line, lines = (row, layout.height) if cells.step == 1 else (column, layout.width)
        near_edge = max(0, 2 - min(line, lines - 1 - line))
        return crowding + (cells.step != 1) + 2 * near_edge - paired + 2 * self._random.random()

    def scatter(self, share: Fraction | None, more: Fraction = Fraction(0)) -> None:
        """Add blocks up to a share of the cells: by default the style's, and `more`."""
        layout = self._layout
        if share is None:
            share = self._style.share + more + Fraction(self._framed, len(layout.cells))
        wanted = round(share * len(layout.cells))
        if self._style.symmetric:
            wanted = block_count(layout.height, layout.width, share)
        self._rules = replace(self._rules, longest=min(self._longest, layout.longest))
        if self._style.stubs:
            self._build_up(wanted)
        scatter(layout, max(0, wanted - self._blocks), self._rules, self._random)

    def _build_up(self, wanted: int) -> None:
        """Add blocks where they help most. Where stubs are forbidden, few can move later."""
        layout, rules = self._layout, self._rules
        while True:
            best: list[int] = []
            gain, before = -math.inf, layout.score
            for _ in range(CANDIDATES):
                cell = min(self._random.choices(layout.cells, k=3), key=layout.share_at)
                if added := self._add(rules.together(layout, cell)):
                    each = (layout.score - before) / len(added)
                    if each > gain and self._blocks <= wanted and rules.hold(layout):
                        best, gain = added, each
                    toggle_all(layout, added)
            if not best:
                return
            toggle_all(layout, best)

    def climb(self, margin: float) -> None:
        """Move blocks until the estimate has this margin, or the tries run out."""
        tries = min(TRIES_PER_CELL * len(self._layout.cells), MOST_TRIES)
        tries //= 4 if self._style.stubs else 1
        climb(self._layout, self._rules, self._random, margin, tries)

    def split(self, slots: Iterable[Slot]) -> bool:
        """Move a block into the first of these slots that can take one."""
        layout, blocks = self._layout, movable(self._layout, self._rules)
        for slot in slots if blocks else ():
            cells = [row * layout.stride + column for row, column in slot.cells]
            if best := self._best_move(blocks, cells):
                return move(layout, self._rules, *best, -math.inf)
        return False

    def _best_move(self, blocks: Sequence[int], cells: Sequence[int]) -> tuple[int, int] | None:
        layout, rules = self._layout, self._rules
        best, least = None, -math.inf
        for _ in range(SPLIT_TRIES):
            block, target = self._random.choice(blocks), self._random.choice(cells)
            if move(layout, rules, block, target, least):
                best, least = (block, target), layout.score
                toggle_all(layout, rules.together(layout, block) + rules.together(layout, target))
        return best
