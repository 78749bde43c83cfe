"""Many 9×9 lines at once. Reading, solving, checking and writing all run without the GIL."""

from typing import Any

import numpy as np

from puzzles.compiled import inlined, kernel
from puzzles.sudoku.line_checker import is_puzzle, is_solution
from solvers.sudoku.fast.counting import count_on
from solvers.sudoku.fast.nine import Search, allocate, begin, find_next
from solvers.sudoku.fast.solver import LARGEST_NUMBER, MOST_VISITED

_CELLS = 81
_NEWLINE, _RETURN, _ZERO = b"\n\r0"
_UNSOLVABLE = tuple(b"unsolvable")
_NO_COUNT = 0
_REFUSED = -1

_MOST_GUESSES = 200_000
"""For one line, and for one call of the kernel, between which Python sees Ctrl-C. Only a long count
needs more. It is left to the ordinary path, where time limits apply."""
_MOST_CALLS = 16


@inlined
def _line_length(text: Any) -> int:
    """With its ending, which the last line may lack. _REFUSED unless it is a plain puzzle."""
    if len(text) < _CELLS or not is_puzzle(text):
        return _REFUSED
    end = _CELLS + 1 if len(text) > _CELLS and text[_CELLS] == _RETURN else _CELLS
    if end == len(text):
        return end
    return end + 1 if text[end] == _NEWLINE else _REFUSED


@inlined
def _count_checked(search: Search, puzzle: Any, limit: int) -> Any:
    begin(search, puzzle, 0)
    while search.count < min(limit, MOST_VISITED) and find_next(search, _MOST_GUESSES):
        if not is_solution(puzzle, search.solution):
            return _REFUSED
    count_on(search, limit, _MOST_GUESSES)
    return _REFUSED if search.work > _MOST_GUESSES else search.count


@inlined
def _write_number(output: Any, number: int) -> int:
    length, rest = 1, number // 10
    while rest:
        length, rest = length + 1, rest // 10
    for place in range(length - 1, -1, -1):
        output[place] = _ZERO + number % 10
        number //= 10
    return length


@inlined
def _write_text(output: Any, text: Any) -> int:
    for place in range(len(text)):
        output[place] = text[place]
    return len(text)


@kernel
def _answer_some(memory: Any, lines: Any, limit: int, output: Any) -> tuple[int, int]:
    """Answer at least one line. Return the bytes read, or _REFUSED, and the bytes written."""
    search = memory[0]
    read = written = guesses = 0
    while read < len(lines) and guesses < _MOST_GUESSES:
        line, answer = lines[read:], output[written:]
        length = _line_length(line)
        count = _REFUSED if length == _REFUSED else _count_checked(search, line, max(limit, 1))
        if count == _REFUSED:
            return _REFUSED, 0
        if limit != _NO_COUNT:
            written += _write_number(answer, count)
        elif count:
            written += _write_text(answer, search.solution)
        else:
            written += _write_text(answer, _UNSOLVABLE)
        output[written] = _NEWLINE
        written += 1
        read += length
        guesses += search.work
    return read, written


def solve_lines(lines: bytes, limit: int | None) -> bytes | None:
    """For each line its solution or `unsolvable`, or with a limit the count alone.

    None if a line is not 81 digits and dots, a solution fails the check, or a count runs long.
    """
    memory = allocate()
    # The kernel slices memory views for free, where an array would cost an atomic count.
    unread = memoryview(lines)
    output = np.empty(len(lines) + 1, np.uint8).data
    bound = _NO_COUNT if limit is None else min(limit, LARGEST_NUMBER)
    end = 0
    for _ in range(_MOST_CALLS):
        read, written = _answer_some(memory, unread, bound, output[end:])
        if read == _REFUSED:
            return None
        unread = unread[read:]
        end += written
        if not len(unread):
            return output[:end].tobytes()
    return None
