"""The `fast` sudoku solver. It drives one of two compiled searches, which can stop and resume."""

from collections import defaultdict
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from puzzles.solving import Outcome, Request
from puzzles.sudoku.instance import Sudoku

LARGEST_NUMBER = 2**63 - 1

MOST_VISITED = 100
"""A 9×9 count finds so many solutions one by one. Among fewer, remembering would seldom pay."""

_GUESSES_PER_CALL = 2000
"""Python sees Ctrl-C only between calls of a kernel."""

_spare_memory: dict[ModuleType, list[Any]] = defaultdict(list)
"""A search takes its memory out while it runs, so threads and nested calls never share it."""


@cache
def _module(name: str) -> ModuleType:
    return import_module(f"{__package__}.{name}")


def _is_long_count(size: int, request: Request) -> bool:
    return size == 9 and request.emit is None and (request.limit or 0) > MOST_VISITED


@cache
def _compile(size: int, long_count: bool) -> None:
    solve(Sudoku(size, (1,) * size**2), Request())
    if long_count:
        solve(Sudoku(size, (0,) * size**2), Request(limit=MOST_VISITED + 1))


def prepare(instance: Sudoku, request: Request) -> None:
    _compile(instance.size, _is_long_count(instance.size, request))


def solve(instance: Sudoku, request: Request) -> Outcome:
    """Seed 0 tries digits in a fixed order, and any other seed in an order of its own."""
    # The kernels check no index.
    if len(instance.cells) != instance.size**2 or max(instance.cells) > instance.size:
        raise ValueError(f"these cells do not make a sudoku of size {instance.size}")
    search = _module("nine" if instance.size == 9 else "general")
    try:
        memory = _spare_memory[search].pop()
    except IndexError:
        memory = search.allocate()
    search.start(memory, instance, request.seed % LARGEST_NUMBER)
    outcome = _run(search, memory, instance.size, request)
    _spare_memory[search].append(memory)
    return outcome


def _run(search: ModuleType, memory: Any, size: int, request: Request) -> Outcome:
    limit = 1 if request.limit is None else min(request.limit, LARGEST_NUMBER)
    budget = LARGEST_NUMBER if request.budget is None else request.budget
    visited = MOST_VISITED if _is_long_count(size, request) else limit
    answer, count, work, exhausted = None, 0, 0, False
    while count < limit and not exhausted:
        if work > budget:
            return Outcome("gave-up", work=work)
        wants_text = answer is None or request.emit is not None
        method, end = (search, visited) if count < visited else (_module("counting"), limit)
        wanted = count + 1 if wants_text else end
        pause = min(budget, work + _GUESSES_PER_CALL)
        count, work, exhausted = method.advance(memory, wanted, pause)
        if wants_text and count == wanted:
            solution = search.last_solution(memory, size)
            answer = answer or solution
            if request.emit is not None:
                request.emit(solution)
    counted = None if request.limit is None else count
    return Outcome("solved" if count else "unsolvable", answer, counted, work=work)
