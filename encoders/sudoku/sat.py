"""Sudoku for SAT: a variable for each value that a cell can take.

A given cell has one variable. An empty cell has one for each value that is not given in its row,
column or box. Givens that clash break the same clauses as any other two equal values.
"""

from encoders import DEFAULT_ENGINE, sat
from encoders.booleans import Assignment
from encoders.cnf import Formula
from puzzles.record import stream
from puzzles.solving import Outcome, Request
from puzzles.sudoku.instance import Sudoku, as_line, units


def solve(instance: Sudoku, request: Request, engine: str = DEFAULT_ENGINE) -> Outcome:
    model = _Model(instance, request.seed)
    own = [variable for cell in model.holds if len(cell) > 1 for variable in cell.values()]
    return sat.answer(model.formula, own, model.decode, request, engine)


def export(instance: Sudoku, request: Request, suffix: str) -> bytes:
    sat.check_suffix(suffix)
    model, size = _Model(instance, request.seed), instance.size
    legend = [
        f"{variable} r{cell // size + 1}c{cell % size + 1}={value}"
        for cell, values in enumerate(model.holds)
        for value, variable in values.items()
    ]
    heading = "Sudoku. Each line below is VARIABLE rROWcCOLUMN=VALUE; the rest are auxiliary."
    return model.formula.export([heading, *legend])


class _Model:
    def __init__(self, sudoku: Sudoku, seed: int) -> None:
        self.size = sudoku.size
        self.formula = Formula()
        self.holds = [
            dict(zip(values, self.formula.variables(len(values)), strict=True))
            for values in _candidates(sudoku, seed)
        ]
        """For each cell, the variable of each value."""
        self._one_value_in_each_cell()
        self._each_value_once_in_each_unit()

    def _one_value_in_each_cell(self) -> None:
        for values in self.holds:
            self.formula.exactly_one(list(values.values()))

    def _each_value_once_in_each_unit(self) -> None:
        for unit in units(self.size):
            places: list[list[int]] = [[] for _ in range(self.size)]
            for cell in unit:
                for value, variable in self.holds[cell].items():
                    places[value - 1].append(variable)
            for variables in places:
                self.formula.exactly_one(variables)

    def decode(self, true: Assignment) -> str:
        cells = (value for cell in self.holds for value, it in cell.items() if it in true)
        return as_line(self.size, cells)


def _candidates(sudoku: Sudoku, seed: int) -> list[list[int]]:
    """The values of each cell, in an order drawn from the seed."""
    taken: list[set[int]] = [set() for _ in sudoku.cells]
    for unit in units(sudoku.size):
        givens = {sudoku.cells[cell] for cell in unit}
        for cell in unit:
            taken[cell] |= givens
    order = stream(seed, "sat").sample(range(1, sudoku.size + 1), sudoku.size)
    return [
        [given] if given else [value for value in order if value not in seen]
        for given, seen in zip(sudoku.cells, taken, strict=True)
    ]
