"""The rules of 9×9 sudoku, compiled, for lines of text. It shares nothing with the search."""

from typing import Any

from solvers.compiled import inlined

_EMPTY, _ZERO, _ONE, _NINE = b".019"
_ONE_TO_NINE = 0b1111111110


@inlined
def is_puzzle(line: Any) -> bool:
    """Whether the first 81 characters are all digits and dots."""
    faults = 0
    for cell in range(81):
        faults += (line[cell] != _EMPTY) & ((line[cell] < _ZERO) | (line[cell] > _NINE))
    return faults == 0


@inlined
def _has_every_digit(answer: Any, top: int, left: int, height: int, width: int) -> bool:
    digits = 0
    for row in range(height):
        for column in range(width):
            digits |= 1 << (answer[9 * (top + row) + left + column] & 15)
    return digits == _ONE_TO_NINE


@inlined
def is_solution(puzzle: Any, answer: Any) -> bool:
    """Whether the answer keeps the givens and has 1 to 9 in each row, column and box."""
    faults = 0
    for cell in range(81):
        faults += (answer[cell] < _ONE) | (answer[cell] > _NINE)
        faults += (puzzle[cell] >= _ONE) & (puzzle[cell] != answer[cell])
    for unit in range(9):
        faults += not _has_every_digit(answer, unit, 0, 1, 9)
        faults += not _has_every_digit(answer, 0, unit, 9, 1)
        faults += not _has_every_digit(answer, unit // 3 * 3, unit % 3 * 3, 3, 3)
    return faults == 0
