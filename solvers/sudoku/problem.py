"""A sudoku for the readable searches: a variable for each empty cell."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from puzzles.sudoku.instance import Sudoku, as_line, units
from solvers.backtracking.problem import Contradiction, Problem, Variable


def problem_of(sudoku: Sudoku) -> Problem:
    size, cells = sudoku.size, sudoku.cells
    empty = [cell for cell, value in enumerate(cells) if not value]
    number_of = {cell: number for number, cell in enumerate(empty)}
    labels = [str(value + 1) for value in range(size)]
    favourites = _commonest_first(sudoku)
    variables = []
    for cell in empty:
        row, column = divmod(cell, size)
        peers = _peers(size)[cell]
        taken = {cells[peer] - 1 for peer in peers}
        rivals = [number_of[peer] for peer in peers if not cells[peer]]
        variables.append(
            Variable(
                name=f"row {row + 1}, column {column + 1}",
                cells=((row, column),),
                labels=labels,
                domain=sum(1 << value for value in range(size) if value not in taken),
                favourites=favourites,
                rivals=rivals,
                links=rivals,
            )
        )

    def answer(values: Sequence[int]) -> str:
        found = iter(values)
        return as_line(size, [given or next(found) + 1 for given in cells])

    return Problem(variables, answer, clashing_givens(sudoku))


def clashing_givens(sudoku: Sudoku) -> Contradiction | None:
    for number, unit in enumerate(units(sudoku.size)):
        first_with: dict[int, int] = {}
        for cell in unit:
            value = sudoku.cells[cell]
            if value and (first := first_with.setdefault(value, cell)) != cell:
                kind, place = divmod(number, sudoku.size)
                reason = f"{value} is given twice in {('row', 'column', 'box')[kind]} {place + 1}"
                return Contradiction(
                    reason, (divmod(first, sudoku.size), divmod(cell, sudoku.size))
                )
    return None


@cache
def _peers(size: int) -> list[list[int]]:
    peers: list[set[int]] = [set() for _ in range(size * size)]
    for unit in units(size):
        for cell in unit:
            peers[cell].update(unit)
    return [sorted(others - {cell}) for cell, others in enumerate(peers)]


def _commonest_first(sudoku: Sudoku) -> list[int]:
    """What stands in for letter values: digits, by how often each is given."""
    counts = Counter(sudoku.cells)
    tiers: Counter[int] = Counter()
    for value in range(sudoku.size):
        tiers[counts[value + 1]] |= 1 << value
    return [tiers[count] for count in sorted(tiers, reverse=True)]
