"""A grid in the making: blocks in a style, around any theme words, which move until it fills."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from puzzles.crossword.climb import Rules, climb, movable, move, scatter, toggle_all
from puzzles.crossword.estimate import Layout
from puzzles.crossword.generator import MOST_TRIES, block_count, long_slot
from puzzles.crossword.instance import Slot
from puzzles.crossword.styles import BRITISH, Style
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError

SMALLEST_SIDE = 3
TRIES_PER_CELL = 8
SPLIT_TRIES = 60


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
        self._layout = layout = Layout(*size, words)
        self._letters: dict[int, str] = {}
        frame = {cell: style.frame(*divmod(cell, layout.stride)) for cell in layout.cells}
        toggle_all(layout, (cell for cell, block in frame.items() if block))
        self._framed = self._blocks
        fixed = frozenset(cell for cell, block in frame.items() if block is not None)
        self._rules = Rules(style.symmetric, allows=self._allows, fixed=fixed)
        self._longest = long_slot(max(size), words, None)

    def _allows(self, layout: Layout) -> bool:
        self._pulse()
        return self._style.allows(layout)

    @property
    def _blocks(self) -> int:
        return len(self._layout.cells) - self._layout.white_bits.bit_count()

    @property
    def rows(self) -> tuple[str, ...]:
        stride = self._layout.stride
        return tuple(
            "".join(self._letters.get(row * stride + at, cell) for at, cell in enumerate(text))
            for row, text in enumerate(self._layout.rows())
        )

    def place(self, word: str) -> bool:
        """Give a theme word a slot of its own, if there is room. This comes before `scatter`."""
        layout, rules = self._layout, self._rules
        for cells in sorted(self._places(word), key=self._awkwardness):
            for ends in self._endings(cells):
                closing = {cell for end in ends for cell in rules.together(layout, end)}
                kept = {cell for inside in cells for cell in rules.together(layout, inside)}
                added = [cell for cell in closing if layout.white[cell]]
                if not kept.isdisjoint(closing) or not rules.fixed.isdisjoint(added):
                    continue
                toggle_all(layout, added)
                if rules.hold(layout):
                    self._letters.update(zip(cells, word, strict=True))
                    self._rules = replace(rules, fixed=rules.fixed | kept | closing)
                    return True
                toggle_all(layout, added)
        return False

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
        crowding = sum(
            (cell + away * aside in self._letters) / away**2
            for cell in cells
            if cell not in self._letters
            for away in (-3, -2, -1, 1, 2, 3)
        )
        mirrors = self._style.symmetric and all(
            layout.opposite(cell) in self._letters or layout.opposite(cell) in cells
            for cell in cells
        )
        # Every word that crosses the last row or column has to end in the theme's letter.
        on_edge = not 0 <= cells[0] - aside < cells[0] + aside <= layout.cells[-1] or any(
            (cells[0] + way * aside) % layout.stride == layout.width for way in (-1, 1)
        )
        return crowding + (cells.step != 1) + on_edge - mirrors + 2 * self._random.random()

    def _endings(self, cells: range) -> Iterator[list[int]]:
        """The blocks that close a slot: one at each end, or else any stub up to the edge too."""
        layout, step = self._layout, cells.step
        beyond: list[list[int]] = [[], []]
        for way, cell, found in zip((-step, step), (cells[0], cells[-1]), beyond, strict=True):
            cell += way
            while 0 <= cell <= layout.cells[-1] and cell % layout.stride < layout.width:
                found.append(cell)
                cell += way
        yield [cell for side in beyond for cell in side[:1]]
        yield [cell for side in beyond for cell in (side if len(side) <= 3 else side[:1])]

    def scatter(self, share: Fraction | None, more: Fraction = Fraction(0)) -> None:
        """Add blocks up to a share of the cells: by default the style's, and `more`."""
        layout = self._layout
        if share is None:
            share = self._style.share + more + Fraction(self._framed, len(layout.cells))
        wanted = round(share * len(layout.cells))
        if self._style.symmetric:
            wanted = block_count(layout.height, layout.width, share)
        self._rules = replace(self._rules, longest=min(self._longest, layout.longest))
        scatter(layout, max(0, wanted - self._blocks), self._rules, self._random)

    def climb(self, margin: float) -> None:
        """Move blocks until the estimate has this margin, or the tries run out."""
        tries = min(TRIES_PER_CELL * len(self._layout.cells), MOST_TRIES)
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
