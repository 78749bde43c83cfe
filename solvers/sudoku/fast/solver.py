"""The `fast` sudoku solver: it drives a compiled search, which can stop and resume."""

from collections import defaultdict
from typing import Any

import numpy as np

from puzzles.solving import Outcome, Request
from puzzles.sudoku.instance import Sudoku, as_line, box_shape
from solvers.sudoku.fast import general
from solvers.sudoku.fast.cover import SEARCH

_LARGEST = 2**63 - 1
_GUESSES_PER_CALL = 2000
"""Python sees Ctrl-C only between calls of the kernel."""

_spare_memory: dict[int, list[Any]] = defaultdict(list)


def prepare(instance: Sudoku, request: Request) -> None:
    solve(Sudoku(1, (1,)), Request())


def solve(instance: Sudoku, request: Request) -> Outcome:
    size = instance.size
    spare = _spare_memory[0]
    memory = spare.pop() if spare else np.zeros(1, SEARCH)
    general.start(memory, bytes(instance.cells), size, box_shape(size)[0], request.seed % _LARGEST)
    limit = 1 if request.limit is None else min(request.limit, _LARGEST)
    budget = _LARGEST if request.budget is None else request.budget
    answer, count, work, exhausted = None, 0, 0, False
    while count < limit and not exhausted:
        before = count
        wanted = count + 1 if request.emit or not count else limit
        count, work, exhausted = general.advance(
            memory, wanted, min(budget, work + _GUESSES_PER_CALL)
        )
        if count > before and (request.emit or not before):
            line = as_line(size, memory["solution"][0, : size * size].tolist())
            answer = answer or line
            if request.emit:
                request.emit(line)
        if count < wanted and work >= budget and not exhausted:
            spare.append(memory)
            return Outcome("gave-up", work=work)
    spare.append(memory)
    return Outcome(
        "solved" if count else "unsolvable",
        answer,
        None if request.limit is None else count,
        work=work,
    )
