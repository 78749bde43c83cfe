"""The sudoku tab's actions."""

from collections import Counter
from typing import Annotated

from compare import api
from compare.web import actions
from compare.web.fields import FieldError, Request, Seed, Text, Timeout, whole
from compare.web.tasks import Json, Task, Work, ready
from puzzles.solving import Cell
from puzzles.sudoku.generator import LARGEST_GENERATED, reachable_grades
from puzzles.sudoku.instance import SMALLEST_SIZE, Sudoku, box_shape, from_line, units
from puzzles.sudoku.record import PUZZLE

SIZES = (4, 6, 8, 9, 12, 16, 25)


class Read(Request):
    puzzle: Text


class Solve(Read):
    timeout: Timeout = actions.DEFAULT_TIMEOUT


class Generate(Request):
    size: Annotated[int, whole(SMALLEST_SIZE, LARGEST_GENERATED)] = 9
    difficulty: Text = "easy"
    seed: Seed = 0


def choices() -> Json:
    sizes = {size: {"box": box_shape(size), "grades": reachable_grades(size)} for size in SIZES}
    return {"sizes": sizes}


def _sudoku(request: Read) -> Sudoku:
    return actions.read_one(lambda source: PUZZLE.read(source, {}), "puzzle", request.puzzle)


def _clashes(sudoku: Sudoku) -> list[Cell]:
    """Every given that repeats in a unit. A certificate names only the first pair."""
    cells = sudoku.cells
    clashing: set[int] = set()
    for unit in units(sudoku.size):
        times = Counter(cells[index] for index in unit)
        clashing.update(index for index in unit if cells[index] and times[cells[index]] > 1)
    return [divmod(index, sudoku.size) for index in sorted(clashing)]


def _describe(sudoku: Sudoku) -> Json:
    proof = PUZZLE.certificate(sudoku, exhaustive=False)
    against = proof if proof and not proof.solvable else None
    return {
        "size": sudoku.size,
        "box": box_shape(sudoku.size),
        "cells": sudoku.cells,
        "reason": against and against.reason,
        "marks": _clashes(sudoku) or (against.marks if against else ()),
    }


def read(request: Read) -> Work:
    return ready(_describe(_sudoku(request)))


def generate(request: Generate) -> Work:
    size, difficulty = request.size, request.difficulty
    if difficulty not in (grades := reachable_grades(size)):
        raise FieldError("difficulty", f"at this size, difficulty is one of {', '.join(grades)}")

    def work(task: Task) -> Json:
        (text,) = api.generate(
            "sudoku", str(size), seed=request.seed, difficulty=difficulty, cancel=task.cancel
        )
        return _describe(from_line(text))

    return work


def solve(request: Solve) -> Work:
    sudoku, timeout = _sudoku(request), request.timeout

    def work(task: Task) -> Json:
        text = PUZZLE.text(sudoku)
        run = api.solve("sudoku", text, count_solutions=2, timeout=timeout, cancel=task.cancel)
        answer = run.answer if run.stands else None
        return {
            **_describe(sudoku),
            "run": actions.describe(run),
            "solution": from_line(answer).cells if answer else None,
            "unique": run.count == 1 if answer and run.count else None,
        }

    return work


def compare(request: Solve) -> Work:
    return actions.comparison("sudoku", PUZZLE.text(_sudoku(request)), request.timeout)


def watch(request: Solve) -> Work:
    return actions.replay("sudoku", PUZZLE.text(_sudoku(request)), request.timeout)


def warm(task: Task) -> None:
    api.solve("sudoku", "." * 81, count_solutions=2, cancel=task.cancel)


ACTIONS = (read, generate, solve, compare, watch)
