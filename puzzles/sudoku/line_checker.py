"""The rules of 9×9 sudoku, compiled, for lines of text. It shares nothing with any solver.

Plain loops with no early exit, which the compiler unrolls or turns into vector code by itself.
"""

from typing import Any

from puzzles.compiled import inlined

_EMPTY, _ZERO, _ONE, _NINE = b".019"
_ONE_TO_NINE = 0b1111111110
_ONE_TO_NINE_THRICE = _ONE_TO_NINE * (1 | 1 << 16 | 1 << 32)


@inlined
def is_puzzle(line: Any) -> bool:
    """Whether the first 81 characters are all digits and dots."""
    valid = True
    for cell in range(81):
        valid &= (line[cell] == _EMPTY) | (line[cell] >= _ZERO) & (line[cell] <= _NINE)
    return valid


@inlined
def _three_cells(answer: Any, first: int) -> Any:
    """A field of 16 bits for each, with its digit's bit. A digit's value is its low four bits."""
    left, middle, right = answer[first] & 15, answer[first + 1] & 15, answer[first + 2] & 15
    return 1 << left | 1 << 16 << middle | 1 << 32 << right


@inlined
def _has_every_digit(fields: int) -> bool:
    """Whether the three fields have them between them."""
    return (fields | fields >> 16 | fields >> 32) & _ONE_TO_NINE == _ONE_TO_NINE


@inlined
def is_solution(puzzle: Any, answer: Any) -> bool:
    """Whether the answer keeps the givens and has 1 to 9 in each row, column and box."""
    valid = True
    for cell in range(81):
        valid &= (answer[cell] >= _ONE) & (answer[cell] <= _NINE)
        valid &= (puzzle[cell] < _ONE) | (puzzle[cell] == answer[cell])
    left_columns = middle_columns = right_columns = 0
    for top in (0, 3, 6):
        left_box = middle_box = right_box = 0
        for row in range(top, top + 3):
            left = _three_cells(answer, 9 * row)
            middle = _three_cells(answer, 9 * row + 3)
            right = _three_cells(answer, 9 * row + 6)
            valid &= _has_every_digit(left | middle | right)
            left_box, middle_box, right_box = (
                left_box | left,
                middle_box | middle,
                right_box | right,
            )
        for box in (left_box, middle_box, right_box):
            valid &= _has_every_digit(box)
        left_columns |= left_box
        middle_columns |= middle_box
        right_columns |= right_box
    return valid and left_columns == middle_columns == right_columns == _ONE_TO_NINE_THRICE
