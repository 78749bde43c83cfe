"""The sudoku tab's actions."""

from collections import Counter

from compare import api
from compare.web import actions
from compare.web.form import Form
from compare.web.jobs import Job, Json, Work, ready
from puzzles.solving import Cell
from puzzles.sudoku.generator import LARGEST_GENERATED, reachable_grades
from puzzles.sudoku.instance import SMALLEST_SIZE, Sudoku, box_shape, from_line, units
from puzzles.sudoku.record import PUZZLE

SIZES = (4, 6, 8, 9, 12, 16, 25)


def choices() -> Json:
    sizes = {size: {"box": box_shape(size), "grades": reachable_grades(size)} for size in SIZES}
    return {"sizes": sizes}


def _sudoku(form: Form) -> Sudoku:
    return actions.read_one(lambda source: PUZZLE.read(source, {}), "puzzle", form.text("puzzle"))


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


def read(form: Form) -> Work:
    return ready(_describe(_sudoku(form)))


def generate(form: Form) -> Work:
    size = form.number("size", SMALLEST_SIZE, LARGEST_GENERATED, 9)
    difficulty = form.choice("difficulty", reachable_grades(size), "easy")
    seed = actions.seed(form)

    def work(job: Job) -> Json:
        (text,) = api.generate(
            "sudoku", str(size), seed=seed, difficulty=difficulty, cancel=job.cancel
        )
        return _describe(from_line(text))

    return work


def solve(form: Form) -> Work:
    sudoku, timeout = _sudoku(form), actions.timeout(form)

    def work(job: Job) -> Json:
        text = PUZZLE.text(sudoku)
        run = api.solve("sudoku", text, count_solutions=2, timeout=timeout, cancel=job.cancel)
        answer = run.answer if run.stands else None
        return {
            **_describe(sudoku),
            "run": actions.describe(run),
            "solution": from_line(answer).cells if answer else None,
            "unique": run.count == 1 if answer and run.count else None,
        }

    return work


def compare(form: Form) -> Work:
    return actions.comparison(form, "sudoku", PUZZLE.text(_sudoku(form)))


def watch(form: Form) -> Work:
    return actions.replay(form, "sudoku", PUZZLE.text(_sudoku(form)))


def warm(job: Job) -> None:
    api.solve("sudoku", "." * 81, count_solutions=2, cancel=job.cancel)


ACTIONS = (read, generate, solve, compare, watch)
