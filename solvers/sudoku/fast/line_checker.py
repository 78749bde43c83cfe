"""The rules of 9×9 sudoku, compiled, for lines of text. It shares no table with the search."""

from typing import Any

from solvers.compiled import inlined
from solvers.sudoku.fast.lanes import WIDTH, Lanes, any_set, byte_reader, everywhere

_EMPTY, _ZERO, _ONE, _NINE = b".019"
_ONE_TO_NINE = 0b1111111110

_ROWS = [[9 * row + column for column in range(9)] for row in range(9)]
_COLUMNS = [[9 * row + column for row in range(9)] for column in range(9)]
_BOXES = [
    [9 * (top + row) + left + column for row in range(3) for column in range(3)]
    for top in (0, 3, 6)
    for left in (0, 3, 6)
]
_UNITS = (2 * (_ROWS + _COLUMNS + _BOXES))[:WIDTH]
"""A unit for each lane. The spare lanes check some rows again."""

_first, _second, _third, _fourth, _fifth, _sixth, _seventh, _eighth, _ninth = (
    byte_reader([unit[place] for unit in _UNITS]) for place in range(9)
)


@inlined
def is_puzzle(line: Any) -> bool:
    """Whether the first 81 characters are all digits and dots."""
    valid = True
    for cell in range(81):
        valid &= (line[cell] == _EMPTY) | (line[cell] >= _ZERO) & (line[cell] <= _NINE)
    return valid


@inlined
def _digit_bit(character: Lanes) -> Lanes:
    return everywhere(1) << (character & 15)


@inlined
def is_solution(puzzle: Any, answer: Any) -> bool:
    """Whether the answer keeps the givens and has 1 to 9 in each row, column and box."""
    valid = True
    for cell in range(81):
        valid &= (answer[cell] >= _ONE) & (answer[cell] <= _NINE)
        valid &= (puzzle[cell] < _ONE) | (puzzle[cell] == answer[cell])
    digits = everywhere(0)
    for cell_of_each_unit in (
        _first(answer), _second(answer), _third(answer),
        _fourth(answer), _fifth(answer), _sixth(answer),
        _seventh(answer), _eighth(answer), _ninth(answer),
    ):  # fmt: skip
        digits = digits | _digit_bit(cell_of_each_unit)
    return valid and not any_set(digits != _ONE_TO_NINE)
