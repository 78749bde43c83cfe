"""A sudoku, its text form and its units."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from math import isqrt

from puzzles.errors import InputError, excerpt
from puzzles.record import parse_size

SMALLEST_SIZE = 4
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


def from_line(text: str) -> Sudoku:
    """The inverse of `as_line`. It takes the text form and nothing else."""
    items = text.split(" ") if " " in text else text
    size = isqrt(len(items))
    if size * size == len(items) and SMALLEST_SIZE <= size <= LARGEST_SIZE:
        with suppress(KeyError):
            return Sudoku(size, tuple(map(_values(size).__getitem__, items)))
    raise InputError(f"this is not a sudoku in its one-line form: {excerpt(text)}")


@cache
def _values(size: int) -> dict[str, int]:
    return {".": 0} | {str(value): value for value in range(size + 1)}


def checked_size(text: str, largest: int = LARGEST_SIZE) -> int:
    """The side that a user's SIZE, such as `9x9`, stands for."""
    rows, columns = parse_size(text)
    if rows != columns:
        raise InputError(f"a sudoku is square, such as 6x6 or 9x9, not {rows}x{columns}")
    if not SMALLEST_SIZE <= rows <= largest:
        limits = f"{SMALLEST_SIZE}x{SMALLEST_SIZE} to {largest}x{largest}"
        raise InputError(f"a sudoku here may be from {limits}, not {rows}x{rows}")
    return rows
