"""Swaps that keep a full grid valid, compiled: of rows, and after transposing of columns.

They draw from a `random.Random` just as its own `randrange`, `shuffle` and `sample` would. The
kernel gets a supply of its 32-bit words, after a first item that counts those taken.
"""

from random import Random
from typing import Any

import numpy as np

from puzzles.compiled import inlined, kernel
from puzzles.sudoku.instance import box_shape

Array = Any

_ROUNDS = 3
_WORDS_FOR_A_ROW = 128
"""A row needs about 40."""
_SHORT_LIST = 21
"""`sample` draws in another way from a longer one."""


@inlined
def _below(words: Array, bound: int) -> Any:
    bits, number = 0, np.int64(bound)
    while bound >> bits:
        bits += 1
    while number >= bound:
        number = np.int64(words[1 + words[0] % (len(words) - 1)] >> 32 - bits)
        words[0] += 1
    return number


@inlined
def _two_below(words: Array, bound: int) -> tuple[int, int]:
    first = second = _below(words, bound)
    if bound <= _SHORT_LIST:
        second = _below(words, bound - 1)
        return first, bound - 1 if second == first else second
    while second == first:
        second = _below(words, bound)
    return first, second


@inlined
def _shuffle(words: Array, grid: Array, top: int, count: int, height: int) -> None:
    """Shuffle `count` runs of `height` rows."""
    for last in range(count - 1, 0, -1):
        other = _below(words, last + 1)
        for row in range(top, top + height):
            for column in range(len(grid)):
                _swap(grid, row + last * height, row + other * height, column)


@inlined
def _swap(grid: Array, upper: int, lower: int, column: int) -> None:
    grid[upper, column], grid[lower, column] = grid[lower, column], grid[upper, column]


@inlined
def _swap_cycle(grid: Array, upper: int, lower: int, column: int) -> None:
    """Swap two rows of a band in one column, and in those others that keep both rows whole."""
    lost = grid[upper, column]
    _swap(grid, upper, lower, column)
    while grid[upper, column] != lost:
        gained = grid[upper, column]
        column = (column + 1) % len(grid)
        while grid[upper, column] != gained:
            column = (column + 1) % len(grid)
        _swap(grid, upper, lower, column)


@inlined
def _stir_rows(words: Array, grid: Array, height: int) -> None:
    size = len(grid)
    _shuffle(words, grid, 0, size // height, height)
    for top in range(0, size, height):
        for _ in range(height if height > 1 else 0):
            upper, lower = _two_below(words, height)
            _swap_cycle(grid, top + upper, top + lower, _below(words, size))
        _shuffle(words, grid, top, height, 1)


@kernel
def _stir(words: Array, grid: Array, heights: tuple[int, ...]) -> None:
    for height in heights:
        _stir_rows(words, grid, height)
        for row in range(len(grid)):
            for column in range(row):
                grid[row, column], grid[column, row] = grid[column, row], grid[row, column]


def stirred(size: int, cells: bytes, random: Random) -> bytes:
    before = random.getstate()
    words = np.frombuffer(bytearray(4) + random.randbytes(4 * _WORDS_FOR_A_ROW * size), "<u4")
    grid = np.frombuffer(bytearray(cells), np.uint8).reshape(size, size)
    _stir(words, grid, box_shape(size) * _ROUNDS)
    # Give back the words that were not taken.
    random.setstate(before)
    random.randbytes(4 * int(words[0]))
    return grid.tobytes()
