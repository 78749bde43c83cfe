"""Lay a few words out as a compact, connected criss-cross.

Words are added one by one, each where it crosses most and grows the bounding box least. That is
tried in many orders, and the best layout wins. Letters touch only inside a word, so no word forms
by accident.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from puzzles.crossword.instance import BLOCK
from puzzles.record import stream
from puzzles.solving import Cell

ACROSS, DOWN = (0, 1), (1, 0)
CROSSING_WORTH = 12
"""The cells of area that one more crossing makes up for."""

Box = tuple[int, int, int, int]
"""The top, left, bottom and right cells."""


class _Layout:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.letters: dict[Cell, str] = {}
        self.openings: dict[str, dict[Cell, Cell]] = {}
        """For each letter, the cells where it is not crossed yet, and the free direction."""
        self.box: Box = (0, 0, 0, 0)
        self.words: list[str] = []
        self.crossings = 0
        self.work = 0

    def put(self, word: str, start: Cell, step: Cell) -> None:
        for at, letter in enumerate(word):
            cell = (start[0] + at * step[0], start[1] + at * step[1])
            if cell in self.letters:
                del self.openings[letter][cell]
                self.crossings += 1
            else:
                self.letters[cell] = letter
                self.openings.setdefault(letter, {})[cell] = (step[1], step[0])
        self.box = self._box_with(word, start, step)
        self.words.append(word)

    def _box_with(self, word: str, start: Cell, step: Cell) -> Box:
        (row, column), (top, left, bottom, right) = start, self.box
        last = len(word) - 1
        return (
            min(top, row),
            min(left, column),
            max(bottom, row + last * step[0]),
            max(right, column + last * step[1]),
        )

    def places(self, word: str) -> Iterator[tuple[float, Cell, Cell]]:
        """The cost, start and direction of each way to add the word."""
        for at, letter in enumerate(word):
            for (row, column), step in self.openings.get(letter, {}).items():
                self.work += 1
                start = (row - at * step[0], column - at * step[1])
                if crossings := self._crossings(word, start, step):
                    top, left, bottom, right = box = self._box_with(word, start, step)
                    if bottom - top < self.size[0] and right - left < self.size[1]:
                        yield _bulk(box) - CROSSING_WORTH * crossings, start, step

    def _crossings(self, word: str, start: Cell, step: Cell) -> int:
        """0 if the word cannot go there."""
        letters, (row, column), (down, across) = self.letters, start, step
        if (row - down, column - across) in letters:
            return 0
        count = 0
        for letter in word:
            if (row, column) in letters:
                if self.openings.get(letter, {}).get((row, column)) != step:
                    return 0
                count += 1
            elif (row + across, column + down) in letters or (
                (row - across, column - down) in letters
            ):
                return 0
            row, column = row + down, column + across
        return 0 if (row, column) in letters else count

    def rows(self) -> tuple[str, ...]:
        top, left, bottom, right = self.box
        return tuple(
            "".join(self.letters.get((row, column), BLOCK) for column in range(left, right + 1))
            for row in range(top, bottom + 1)
        )


def _bulk(box: Box) -> float:
    """The area, and more for being far from square."""
    height, width = box[2] - box[0] + 1, box[3] - box[1] + 1
    return height * width + (height - width) ** 2 / 2


def _attempt(
    order: list[str], size: tuple[int, int], random: Random, pulse: Callable[[], None]
) -> _Layout:
    layout = _Layout(size)
    layout.put(order[0], (0, 0), ACROSS if len(order[0]) <= size[1] else DOWN)
    waiting, before = order[1:], len(order)
    while 0 < len(waiting) < before:
        before, turn, waiting = len(waiting), waiting, []
        for word in turn:
            pulse()
            best = min(layout.places(word), key=lambda way: way[0] + random.random(), default=None)
            if best:
                layout.put(word, *best[1:])
            else:
                waiting.append(word)
    return layout


def lay_out(
    words: Sequence[str],
    size: tuple[int, int],
    *,
    needed: frozenset[str] = frozenset(),
    seed: int = 0,
    budget: int = 150_000,
    pulse: Callable[[], None] = lambda: None,
) -> tuple[str, ...]:
    """Rows that fit in `size` and hold as many of the words as `budget` tried places allow.

    The `needed` words count before all others. There are no rows if every word is too long.
    """
    fitting = sorted({word for word in words if len(word) <= max(size)})
    random = stream(seed, "freeform")
    best: tuple[str, ...] = ()
    record = (0, 0, 0.0)
    while fitting and budget > 0:
        order = sorted(fitting, key=lambda word: (word not in needed, random.gauss(-len(word), 2)))
        layout = _attempt(order, size, random, pulse)
        budget -= layout.work + 5 * len(order) + 50
        looks = CROSSING_WORTH * layout.crossings - _bulk(layout.box)
        merit = (len(needed.intersection(layout.words)), len(layout.words), looks)
        if merit > record:
            best, record = layout.rows(), merit
    return best
