"""The rules of 9×9 sudoku, compiled, for lines of text. It shares nothing with the search."""

from typing import Any

from solvers.compiled import inlined

_EMPTY, _ZERO, _ONE, _NINE = b".019"
_ONE_TO_NINE = sum(1 << digit for digit in b"123456789")


@inlined
def is_puzzle(line: Any) -> bool:
    """Whether the first 81 characters are all digits and dots."""
    valid = True
    for cell in range(81):
        valid &= (line[cell] == _EMPTY) | (line[cell] >= _ZERO) & (line[cell] <= _NINE)
    return valid


@inlined
def _has_every_digit(answer: Any, top: int, left: int, height: int, width: int) -> bool:
    characters = 0
    for row in range(height):
        for column in range(width):
            characters |= 1 << (answer[9 * (top + row) + left + column] & 63)
    return characters == _ONE_TO_NINE


@inlined
def is_solution(puzzle: Any, answer: Any) -> bool:
    """Whether the answer keeps the givens and has 1 to 9 in each row, column and box."""
    valid = True
    for cell in range(81):
        valid &= (answer[cell] >= _ONE) & (answer[cell] <= _NINE)
        valid &= (puzzle[cell] < _ONE) | (puzzle[cell] == answer[cell])
    for line in range(9):
        valid &= _has_every_digit(answer, line, 0, 1, 9) & _has_every_digit(answer, 0, line, 9, 1)
    for band in range(3):
        for stack in range(3):
            valid &= _has_every_digit(answer, 3 * band, 3 * stack, 3, 3)
    return valid
