"""A sudoku, its text form and its units."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import isqrt

LARGEST_SIZE = 49


@dataclass(frozen=True)
class Sudoku:
    size: int
    cells: tuple[int, ...]
    """Row by row: a value from 1 to `size`, or 0 for empty. The givens may clash."""


def box_shape(size: int) -> tuple[int, int]:
    """Height and width: the greatest height up to √size that divides it."""
    height = max(height for height in range(1, isqrt(size) + 1) if size % height == 0)
    return height, size // height


@cache
def units(size: int) -> tuple[tuple[int, ...], ...]:
    """The cells of each row, then of each column, then of each box."""
    height, width = box_shape(size)
    rows = [tuple(range(row * size, (row + 1) * size)) for row in range(size)]
    boxes = [
        tuple(cell for row in rows[top : top + height] for cell in row[left : left + width])
        for top in range(0, size, height)
        for left in range(0, size, width)
    ]
    return (*rows, *zip(*rows, strict=True), *boxes)


def as_line(size: int, cells: Iterable[int]) -> str:
    """The text form of an instance or an answer."""
    if size <= 9:
        return "".join([".123456789"[value] for value in cells])
    return " ".join(map(str, cells))
