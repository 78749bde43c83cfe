"""Sudoku for CP-SAT: an integer for each cell, all different in each row, column and box."""

from ortools.sat.python import cp_model

from encoders import cpsat
from puzzles.solving import Outcome, Request
from puzzles.sudoku.instance import Sudoku, as_line, units


def solve(instance: Sudoku, request: Request) -> Outcome:
    return cpsat.answer(_model(instance), lambda cells: as_line(instance.size, cells), request)


def export(instance: Sudoku, request: Request, suffix: str) -> bytes:
    return cpsat.export(_model(instance), suffix)


def _model(sudoku: Sudoku) -> cp_model.CpModel:
    model, size = cp_model.CpModel(), sudoku.size
    cells = [
        model.new_int_var(given or 1, given or size, f"r{cell // size + 1}c{cell % size + 1}")
        for cell, given in enumerate(sudoku.cells)
    ]
    for unit in units(size):
        model.add_all_different([cells[cell] for cell in unit])
    return model
