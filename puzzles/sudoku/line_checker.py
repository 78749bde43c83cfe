"""The rules of 9×9 sudoku, compiled, for lines of text. It shares nothing with any solver.

Plain loops with no early exit, which the compiler unrolls or turns into vector code by itself.
"""

from typing import Any

from puzzles.compiled import inlined

_EMPTY, _ZERO, _ONE, _NINE = b".019"
_ONE_TO_NINE = 0b1111111110


@inlined
def is_puzzle(line: Any) -> bool:
    """Whether the first 81 characters are all digits and dots."""
    valid = True
    for cell in range(81):
        valid &= (line[cell] == _EMPTY) | (line[cell] >= _ZERO) & (line[cell] <= _NINE)
    return valid


@inlined
def _digits(answer: Any, first: int, step: int) -> int:
    """A bit for the digit in each of three cells. A digit's value is its low four bits."""
    one, two, three = answer[first], answer[first + step], answer[first + 2 * step]
    return int(1 << (one & 15) | 1 << (two & 15) | 1 << (three & 15))


@inlined
def _nine_digits(answer: Any, first: int, step: int, leap: int) -> int:
    """The same for three runs of three cells, which start `leap` apart."""
    return int(
        _digits(answer, first, step)
        | _digits(answer, first + leap, step)
        | _digits(answer, first + 2 * leap, step)
    )


@inlined
def is_solution(puzzle: Any, answer: Any) -> bool:
    """Whether the answer keeps the givens and has 1 to 9 in each row, column and box."""
    valid = True
    for cell in range(81):
        valid &= (answer[cell] >= _ONE) & (answer[cell] <= _NINE)
        valid &= (puzzle[cell] < _ONE) | (puzzle[cell] == answer[cell])
    in_every_unit = _ONE_TO_NINE
    for unit in range(9):
        in_every_unit &= _nine_digits(answer, 9 * unit, 1, 3)
        in_every_unit &= _nine_digits(answer, unit, 9, 27)
        in_every_unit &= _nine_digits(answer, unit // 3 * 27 + unit % 3 * 3, 1, 9)
    return valid and in_every_unit == _ONE_TO_NINE
