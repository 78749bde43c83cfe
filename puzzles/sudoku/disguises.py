"""The same sudoku with its values, rows and columns in other places. Its solutions move with it,
and a solver is led down other paths."""

from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter
from random import Random

from puzzles.sudoku.grading import peers
from puzzles.sudoku.instance import Sudoku, box_shape

_BITS = 8
"""Shuffling takes longer than a quick solver does, so there are only 2**_BITS of each shuffle."""


def random_disguise(size: int, random: Random) -> Callable[[Sudoku], Sudoku]:
    moved = _cell_shuffle(size, random.getrandbits(_BITS))
    labels = _value_shuffle(size, random.getrandbits(_BITS))
    return lambda sudoku: Sudoku(size, itemgetter(*moved(sudoku.cells))(labels))


def mirrored(sudoku: Sudoku) -> Sudoku:
    """The greatest value becomes the least, so a guess that came first now comes last."""
    return Sudoku(sudoku.size, itemgetter(*sudoku.cells)([0, *range(sudoku.size, 0, -1)]))


def with_last_candidate_right(sudoku: Sudoku, solution: Sequence[int]) -> Sudoku:
    """Of the cells with the fewest candidates, the first needs the greatest value, and the last
    the next greatest. Those are where a search begins."""
    size, cells = sudoku.size, sudoku.cells
    empty = [cell for cell, value in enumerate(cells) if not value]

    def values_seen(cell: int) -> int:
        return len({cells[peer] for peer in peers(size)[cell]} - {0})

    late = [solution[max(order, key=values_seen)] for order in (empty, empty[::-1])]
    descending = dict.fromkeys([*late, *range(size, 0, -1)])
    labels = {0: 0} | {value: size - rank for rank, value in enumerate(descending)}
    return Sudoku(size, itemgetter(*cells)(labels))


@cache
def _value_shuffle(size: int, number: int) -> list[int]:
    return [0, *Random(f"values {number}").sample(range(1, size + 1), size)]


@cache
def _cell_shuffle(size: int, number: int) -> Callable[[Sequence[int]], tuple[int, ...]]:
    random = Random(f"cells {number}")
    rows, columns = (_shuffled_lines(size, band, random) for band in box_shape(size))
    return itemgetter(*[row * size + column for row in rows for column in columns])


def _shuffled_lines(size: int, band: int, random: Random) -> list[int]:
    bands = [random.random() for _ in range(size // band)]
    return sorted(range(size), key=lambda line: (bands[line // band], random.random()))
