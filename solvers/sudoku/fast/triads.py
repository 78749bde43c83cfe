"""A whole 9×9 grid in three vectors, and what can be deduced in it without a branch.

A triad is the three cells that a row shares with a box. Each of the 27 has a lane, and each of the
three vectors holds one of its cells, as nine bits of candidates. The spare lanes repeat the last.

Vector v holds the cells with (row + column) % 3 == v. That is symmetric, so transposing the grid
only moves lanes within each vector, and the code for rows also serves for columns.
"""

from collections.abc import Callable
from itertools import product
from typing import Any

from puzzles.compiled import Compiled, inlined
from solvers.lanes import (
    Lanes,
    Shape,
    any_set,
    bit_counts,
    byte_writer,
    lane,
    largest,
    permutation,
    store,
    where,
)

Grid = tuple[Lanes, Lanes, Lanes]

WIDTH = 32
SHAPE = Shape(WIDTH, bits=16)
_everywhere, _load = SHAPE.broadcaster(), SHAPE.loader()

_ALL_DIGITS = 0b111_111_111
_ONE = ord("1")

_TRIADS = [*product(range(3), repeat=3), *[(2, 2, 2)] * (WIDTH - 27)]
"""Each lane's band, its box in the band, and its row in the box."""


def _from_lanes(source: Callable[[int, int, int], tuple[int, int, int]]) -> Compiled:
    triads = (tuple(place % 3 for place in source(*triad)) for triad in _TRIADS)
    return permutation([_TRIADS.index(triad) for triad in triads])


def _neighbour(right: int, down: int) -> Compiled:
    """Gives each triad the value of another in its band, wrapping round."""
    return _from_lanes(lambda band, box, row: (band, box + right, row + down))


def _transposer(vector: int) -> Compiled:
    return _from_lanes(lambda band, box, row: (box, band, vector - row))


def _cells(vector: int) -> list[int]:
    return [27 * band + 9 * row + 3 * box + (vector - row) % 3 for band, box, row in _TRIADS]


_right, _left = _neighbour(1, 0), _neighbour(-1, 0)
_below, _above = _neighbour(0, 1), _neighbour(0, -1)
_below_right, _above_left = _neighbour(1, 1), _neighbour(-1, -1)
_above_right, _below_left = _neighbour(1, -1), _neighbour(-1, 1)
_transpose_first, _transpose_second, _transpose_third = map(_transposer, range(3))
_read_first, _read_second, _read_third = (SHAPE.byte_reader(_cells(vector)) for vector in range(3))
_write_cells = byte_writer(list(map((_cells(0) + _cells(1) + _cells(2)).index, range(81))))
_lane_numbers = SHAPE.constant([_TRIADS.index(triad) for triad in _TRIADS])


@inlined
def _candidates(givens: Lanes) -> Lanes:
    # The low four bits of a digit are its value. Those of "0" and "." shift out of range.
    digits = _everywhere(1) << (givens & 15) >> 1 & _ALL_DIGITS
    return where(digits, digits, _ALL_DIGITS)


@inlined
def read(givens: Any) -> Grid:
    """From 81 bytes: the values 0 to 9, or the characters of the text form."""
    return (
        _candidates(_read_first(givens)),
        _candidates(_read_second(givens)),
        _candidates(_read_third(givens)),
    )


@inlined
def _character(digit: Lanes) -> Lanes:
    return bit_counts(digit - 1) + _ONE


@inlined
def write(text: Any, grid: Grid) -> None:
    """A full grid, as 81 characters."""
    _write_cells(text, (_character(grid[0]), _character(grid[1]), _character(grid[2])))


@inlined
def save(array: Any, grid: Grid) -> None:
    store(array, 0, grid[0])
    store(array, WIDTH, grid[1])
    store(array, 2 * WIDTH, grid[2])


@inlined
def load(array: Any) -> Grid:
    return _load(array, 0), _load(array, WIDTH), _load(array, 2 * WIDTH)


@inlined
def transpose(grid: Grid) -> Grid:
    return _transpose_first(grid[0]), _transpose_second(grid[1]), _transpose_third(grid[2])


@inlined
def differ(grid: Grid, other: Grid) -> Any:
    return any_set(grid[0] ^ other[0] | grid[1] ^ other[1] | grid[2] ^ other[2])


@inlined
def _without_lowest(digits: Lanes) -> Lanes:
    return digits & (digits - 1)


@inlined
def is_full(grid: Grid) -> bool:
    first, second, third = grid
    return not any_set(_without_lowest(first) | _without_lowest(second) | _without_lowest(third))


@inlined
def _single(cell: Lanes) -> Lanes:
    return where(_without_lowest(cell), 0, cell)


@inlined
def open_cells(grid: Grid) -> Grid:
    """The grid with no candidate in the cells that have just one."""
    first, second, third = grid
    return first ^ _single(first), second ^ _single(second), third ^ _single(third)


@inlined
def _narrow(cell: Lanes, rest_of_triad: Lanes, possible: Lanes, required: Lanes) -> Lanes:
    hidden_single = cell & required & ~rest_of_triad
    return where(hidden_single, hidden_single, cell & possible)


@inlined
def sweep(grid: Grid) -> tuple[Grid, Any]:
    """Apply the rules of rows and boxes once, everywhere. Also say whether one cannot be met."""
    first, second, third = grid
    first_single, second_single, third_single = _single(first), _single(second), _single(third)
    possible = first | second | third

    # A triad takes its singles, or all its digits if it has just three, from the rest of the row.
    possible_count = bit_counts(possible)
    taken = where(possible_count == 3, possible, first_single | second_single | third_single)
    possible = possible & ~(_right(taken) | _left(taken))

    # A digit in this triad needs the band's other two boxes to hold it in the other two rows.
    possible = possible & (
        _below_right(possible) & _above_left(possible)
        | _above_right(possible) & _below_left(possible)
    )

    # A triad that must hold three digits has room for no other.
    rest_of_row = _right(possible) | _left(possible)
    required = possible & ~rest_of_row
    required_count = bit_counts(required)
    possible = where(required_count == 3, required, possible)

    first = first & ~(second_single | third_single)
    second = second & ~(first_single | third_single)
    third = third & ~(first_single | second_single)
    first, second, third = (
        _narrow(first, second | third, possible, required),
        _narrow(second, first | third, possible, required),
        _narrow(third, first | second, possible, required),
    )
    empty_cell = (first == 0) | (second == 0) | (third == 0)
    missing_digit = (possible | rest_of_row) != _ALL_DIGITS
    broken = empty_cell | missing_digit | (possible_count < 3) | (required_count > 3)
    return (first, second, third), any_set(broken)


@inlined
def best_triad(grid: Grid) -> tuple[Any, Any]:
    """The rank of the best triad to guess in, and the digits worth guessing there.

    The rank's low bits are the lane, and it is 0 if every triad's digits are known. Best is a digit
    with two places in both its row and its box, since either outcome then settles another triad.
    Next, a row that is nearly settled, crossing a box where much is still open.
    """
    possible = grid[0] | grid[1] | grid[2]
    right, left = _right(possible), _left(possible)
    undecided = possible & (right | left)
    two_way = possible & (right ^ left) & (_below(possible) ^ _above(possible))
    in_triad = bit_counts(undecided)
    in_row = in_triad + _right(in_triad) + _left(in_triad)
    in_box = in_triad + _below(in_triad) + _above(in_triad)
    score = where(two_way, 200, 100) + in_box - ((in_row + in_triad) << 1)
    rank = largest(where(undecided, score << 5 | _lane_numbers(), 0))
    return rank, lane(where(two_way, two_way, undecided), rank % WIDTH)


@inlined
def last_triad(grid: Grid) -> tuple[Any, Any]:
    """As `best_triad`, but it settles the bands one by one."""
    possible = grid[0] | grid[1] | grid[2]
    undecided = possible & (_right(possible) | _left(possible))
    rank = largest(where(undecided, _lane_numbers() + WIDTH, 0))
    return rank, lane(undecided, rank % WIDTH)


@inlined
def _without(grid: Grid, digits: Lanes) -> Grid:
    return grid[0] & ~digits, grid[1] & ~digits, grid[2] & ~digits


@inlined
def split(grid: Grid, rank: int, digit: int) -> tuple[Grid, Grid]:
    """The grid where the triad of this rank holds the digit, and the grid where it does not."""
    here = where(_lane_numbers() == rank % WIDTH, digit, 0)
    rivals = _right(here) | _left(here) | _below(here) | _above(here)
    return _without(grid, rivals), _without(grid, here)
