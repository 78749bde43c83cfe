"""The grid as shapes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from compare.make.puzzle import Entry
from compare.make.render.presentation import Item, Presentation
from compare.make.render.shapes import (
    BLACK,
    GREY,
    PALE,
    WHITE,
    Box,
    Ring,
    Shape,
    Stroke,
    Text,
    tokens,
    width_of,
    wrap,
)
from puzzles.crossword.instance import Slot
from puzzles.crossword.styles import clue_cell
from puzzles.solving import Cell

CLUE_SIZES = (7.5, 7.0, 6.5, 6.0, 5.5, 5.0)
"""For a clue in a cell. One that does not fit at the last is listed below the grid."""
CLUE_LEADING = 1.08
PADDING = 1.5


def clue_homes(entries: tuple[Entry, ...]) -> dict[Cell, list[Entry]]:
    """The entries whose clues each block holds, from the top down."""
    homes = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: entry.cells[0]):
        homes[clue_cell(Slot(entry.cells, entry.across, entry.word))].append(entry)
    return dict(homes)


@dataclass(frozen=True)
class Diagram:
    view: Presentation
    left: float
    top: float
    side: float
    """Of a cell."""

    def _corner(self, cell: Cell) -> tuple[float, float]:
        return self.left + cell[1] * self.side, self.top + cell[0] * self.side

    def shapes(self, solved: bool) -> Iterator[Shape]:
        view, side, (height, width) = self.view, self.side, self.view.size
        line = min(0.6, side / 25)
        blank = view.variant == "diagramless" and not solved
        if view.loose:  # On white, a gap between words would look like a cell.
            yield Box(self.left, self.top, width * side, height * side, PALE, 0)
        for cell in ((row, column) for row in range(height) for column in range(width)):
            x, y = self._corner(cell)
            if blank or cell in view.letters:
                yield Box(x, y, side, side, WHITE, line)
            elif not view.loose:
                yield Box(x, y, side, side, PALE if view.arrows else BLACK, line)
            if cell in view.letters and not blank:
                yield from self._contents(cell, solved)
        if not view.loose:
            yield Box(self.left, self.top, width * side, height * side, "", 2.5 * line)
        if view.by_rows:
            yield from self._rulers()
        if view.arrows and not solved:
            yield from self._clues[0]

    def _contents(self, cell: Cell, solved: bool) -> Iterator[Shape]:
        (x, y), side, letter = self._corner(cell), self.side, self.view.letters[cell]
        if cell in self.view.puzzle.circles:
            yield Ring(x + side / 2, y + side / 2, side / 2)
        if number := self.view.numbers.get(cell):
            size = min(side * (0.23 if solved else 0.28), 8)
            yield Text(x + side * 0.05, y + size * 1.02, str(number), size)
        if solved or cell in self.view.given:
            yield Text(x + side / 2, y + side * 0.76, letter, side * 0.55, anchor="middle")

    def _rulers(self) -> Iterator[Shape]:
        (height, width), side = self.view.size, self.side
        size = min(side * 0.42, 9)
        for at in range(width):
            x = self.left + (at + 0.5) * side
            yield Text(x, self.top - size / 2, str(at + 1), size, True, "middle")
        for at in range(height):
            y = self.top + (at + 0.5) * side + size * 0.36
            yield Text(self.left - size / 2, y, str(at + 1), size, True, "end")

    @property
    def overflow(self) -> list[Item]:
        """The clues that are too long for their cells, which hold their numbers instead."""
        return self._clues[1]

    @cached_property
    def _clues(self) -> tuple[list[Shape], list[Item]]:
        shapes: list[Shape] = []
        overflow: list[Item] = []
        for home, entries in sorted(clue_homes(self.view.puzzle.entries).items()):
            texts = [self.view.clue(entry) for entry in entries]
            while (fitted := self._fit(texts)) is None:
                at = max(range(len(texts)), key=lambda at: len(texts[at]))
                overflow.append(Item(len(overflow) + 1, texts[at], (entries[at],)))
                texts[at] = f"[{len(overflow)}]"
            shapes.extend(self._block(home, *fitted))
            for entry in entries:
                shapes.extend(self._arrow(home, entry))
        return shapes, overflow

    def _fit(self, texts: list[str]) -> tuple[float, list[list[str]]] | None:
        """The largest type in which they all fit into one cell with no word broken."""
        room = self.side - 2 * PADDING
        widest = max((width_of(word, 1) for text in texts for word in tokens(text)), default=0)
        for size in CLUE_SIZES:
            if widest * size <= room:
                parts = [wrap(text, size, room) or [""] for text in texts]
                if sum(map(len, parts)) * size * CLUE_LEADING + PADDING * (len(parts) - 1) <= room:
                    return size, parts
        if all(not text or (text[0] == "[" and text[1:-1].isdigit()) for text in texts):
            return self.side / 4, [[text] for text in texts]
        return None

    def _block(self, home: Cell, size: float, parts: list[list[str]]) -> Iterator[Shape]:
        (x, top), step = self._corner(home), size * CLUE_LEADING
        slack = (self.side - step * sum(map(len, parts))) / len(parts)
        for at, lines in enumerate(parts):
            if at:
                yield Stroke(((x, top), (x + self.side, top)), 0.4)
            for number, text in enumerate(lines):
                y = top + slack / 2 + number * step + size * 0.85
                yield Text(x + self.side / 2, y, text, size, anchor="middle")
            top += slack + step * len(lines)

    def _arrow(self, home: Cell, entry: Entry) -> Iterator[Shape]:
        """From the block's edge into the entry's first cell, bending if the entry turns."""
        (x, y), side = self._corner(entry.cells[0]), self.side
        beside, length, head = home[0] == entry.cells[0][0], side * 0.15, side * 0.055
        along = side * (0.5 if beside == entry.across else 0.16)
        points = [(x, y + along), (x + length, y + along)]
        if not beside:
            points = [(x + along, y), (x + along, y + length)]
        right, down = (1, 0) if entry.across else (0, 1)
        if beside != entry.across:
            points.append((points[-1][0] + right * length, points[-1][1] + down * length))
        tip_x, tip_y = points[-1]
        barbs = [
            (tip_x - head * (right + way * down), tip_y - head * (down + way * right))
            for way in (-1, 1)
        ]
        yield Stroke(tuple(points), 0.8)
        yield Stroke((barbs[0], points[-1], barbs[1]), 0.8)


def code_key(
    view: Presentation, left: float, top: float, width: float, solved: bool
) -> Iterator[Shape]:
    """A codeword's boxes, in two rows, in which to note each number's letter."""
    count = (len(view.code) + 1) // 2
    side = min(30, width / count)
    for letter, number in view.code.items():
        row, column = divmod(number - 1, count)
        x, y = left + (width - count * side) / 2 + column * side, top + row * side
        yield Box(x, y, side, side)
        yield Text(x + side * 0.06, y + side * 0.28, str(number), side * 0.26, colour=GREY)
        if solved or letter in view.starters:
            yield Text(x + side / 2, y + side * 0.78, letter, side * 0.55, anchor="middle")
