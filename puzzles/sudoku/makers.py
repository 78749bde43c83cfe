"""The makers of a hunt's sudokus.

Most begin with nearly full grids and open up slowly. A plain backtracker shows its bug at once on
those, where on a sparse grid it would only time out.
"""

from collections.abc import Collection
from dataclasses import dataclass
from operator import itemgetter
from random import Random

from puzzles.record import Oracle
from puzzles.sudoku.checker import certificate
from puzzles.sudoku.disguises import mirrored
from puzzles.sudoku.generator import LARGEST_SMALL, dig, graded_puzzle, reachable_grades, solutions
from puzzles.sudoku.grading import grade, peers
from puzzles.sudoku.grids import changed, emptied, full_grid
from puzzles.sudoku.instance import Sudoku, units
from puzzles.sudoku.plain import PLAIN_STEPS, is_easy
from puzzles.sudoku.temptation import tempting

_TEMPTATIONS = 16
_TRIES_TO_TEMPT = 100


@dataclass(frozen=True)
class Maker:
    """A maker for each kind. `step` counts the kind's cases so far; a try that fails gives None."""

    size: int
    random: Random
    oracle: Oracle[Sudoku]

    def full(self, step: int) -> Sudoku | None:
        return self._grid() if step < 3 else None

    def one_short(self, step: int) -> Sudoku | None:
        """Every cell once, from the last along the diagonals, and every value in turn."""
        area = self.size**2
        if step >= area:
            return None
        cell = (area - 1 - step * (self.size + 1)) % area
        solution, value = self._grid(), self.size - step % self.size
        swap = {value: solution.cells[cell], solution.cells[cell]: value}
        solution = Sudoku(self.size, tuple(swap.get(held, held) for held in solution.cells))
        return emptied(solution, [cell])

    def few_empty(self, step: int) -> Sudoku | None:
        if step % 2 and step < 2 * _TEMPTATIONS and self.size <= LARGEST_SMALL:
            tries = (tempting(self._grid(), step // 2) for _ in range(_TRIES_TO_TEMPT))
            if sudoku := next(filter(None, tries), None):
                return sudoku
        return self._opened(self._grid(), step + 2)

    def empty_unit(self, step: int) -> Sudoku | None:
        """A whole row, column or box is empty, or a value is nowhere among the givens."""
        solution = self._grid()
        if step % 4 == 3:
            value = self.random.randint(1, self.size)
            cells = [cell for cell, held in enumerate(solution.cells) if held == value]
        else:
            cells = list(self._unit(step % 4))
        return self._opened(emptied(solution, cells), step // 2)

    def clash(self, step: int, family: int) -> Sudoku | None:
        """Givens clash in one family of units only, and yet every empty cell can be filled."""
        grid = self._broken_grid(family)
        if grid is None:
            return None
        return self._opened(grid, step + 1, keep=_clashing_cells(grid))

    def full_invalid(self, step: int) -> Sudoku | None:
        if step >= 16:
            return None
        return self._broken_grid(step % 4 - 1) if step % 4 else self._right_sums()

    def sparse_clash(self, step: int) -> Sudoku | None:
        """One clash in an otherwise nearly empty grid."""
        if step >= 6:
            return None
        pair = self.random.sample(self._unit(step % 3), 2)
        empty = Sudoku(self.size, (0,) * self.size**2)
        return changed(empty, dict.fromkeys(pair, self.random.randint(1, self.size)))

    def dead_end(self, step: int, deep: bool) -> Sudoku | None:
        """A wrong given that clashes with no other. If `deep`, only search shows the fault."""
        solution = self._grid()
        sudoku = self._opened(solution, self.size**2 if deep else step)
        cell = self.random.randrange(self.size**2)
        value = (solution.cells[cell] + self.random.randrange(self.size - 1)) % self.size + 1
        in_the_way = [peer for peer in peers(self.size)[cell] if solution.cells[peer] == value]
        sudoku = changed(emptied(sudoku, in_the_way), {cell: value})
        if deep and certificate(sudoku):
            return None
        return sudoku if solutions(sudoku, self.oracle) == 0 else None

    def rivals(self, step: int) -> Sudoku | None:
        """No solution, though every empty cell has a candidate: some of them need the same."""
        sudoku = self.dead_end(step // 2, deep=False)
        while sudoku and (stuck := _stuck_cell(sudoku)) is not None:
            cells, around = sudoku.cells, peers(self.size)[stuck]
            values = self.random.sample(range(1, self.size + 1), self.size)
            holders = ([peer for peer in around if cells[peer] == value] for value in values)
            fewest = min(holders, key=len)
            sudoku = emptied(sudoku, fewest)
        return sudoku if sudoku and solutions(sudoku, self.oracle) == 0 else None

    def several(self, step: int) -> Sudoku | None:
        """Two values are missing throughout, so that they can trade places."""
        solution = self._grid()
        pair = self.random.sample(range(1, self.size + 1), 2)
        cells = [cell for cell, value in enumerate(solution.cells) if value in pair]
        return self._opened(emptied(solution, cells), step // 2)

    def ordinary(self, step: int) -> Sudoku | None:
        """An easy puzzle, with as many givens put back as a plain search needs."""
        sudoku, solution = graded_puzzle(self.size, "easy", self.random, self.oracle)
        while not within_reach(sudoku):
            cell = self.random.choice(_empty_cells(sudoku))
            sudoku = changed(sudoku, {cell: solution.cells[cell]})
        return sudoku

    def hard(self, step: int) -> Sudoku | None:
        hardest = reachable_grades(self.size)[-1]
        return graded_puzzle(self.size, hardest, self.random, self.oracle)[0]

    def needs_guess(self, step: int) -> Sudoku | None:
        """One solution, out of reach of singles, with as many givens as that allows."""
        solution = self._grid()
        sudoku = dig(solution, self.random, self.oracle)[-1]
        return self._refilled(sudoku, solution) if needs_a_guess(sudoku) else None

    def no_guess_works(self, step: int) -> Sudoku | None:
        """No solution, which singles cannot show: a wrong given in a puzzle that had only one."""
        solution = self._grid()
        sudoku = dig(solution, self.random, self.oracle)[-1]
        for cell in _empty_cells(sudoku) if needs_a_guess(sudoku) else ():
            spoiled = changed(sudoku, {cell: solution.cells[cell] % self.size + 1})
            if needs_a_guess(spoiled):
                return self._refilled(spoiled, solution)
        return None

    def _refilled(self, sudoku: Sudoku, solution: Sudoku) -> Sudoku:
        """With givens put back for as long as it still needs a guess."""
        empty = _empty_cells(sudoku)
        for cell in self.random.sample(empty, min(len(empty), 60)):
            fuller = changed(sudoku, {cell: solution.cells[cell]})
            if needs_a_guess(fuller):
                sudoku = fuller
        return sudoku

    def nearly_empty(self, step: int) -> Sudoku | None:
        solution, area = self._grid(), self.size**2
        givens = step % (area // 8 + 1)
        return emptied(solution, self.random.sample(range(area), area - givens))

    def _grid(self) -> Sudoku:
        return full_grid(self.size, self.random)

    def _unit(self, family: int) -> tuple[int, ...]:
        """A row, a column or a box, for family 0, 1 or 2."""
        return units(self.size)[family * self.size + self.random.randrange(self.size)]

    def _broken_grid(self, family: int) -> Sudoku | None:
        """A full grid that breaks the rule of one family of units and keeps the other two."""
        grid = self._grid()
        if family == 2:
            first, second = self._unit(0), self._unit(0)
        else:  # two cells of one box trade places, within a column or within a row
            line = set(self._unit(1 - family))
            shared = sorted(line.intersection(self._unit(2)))
            if len(shared) < 2:
                return None
            first, second = ((cell,) for cell in self.random.sample(shared, 2))
        moves = zip(first + second, second + first, strict=True)
        grid = changed(grid, {target: grid.cells[origin] for target, origin in moves})
        return grid if _clashing_cells(grid) else None

    def _right_sums(self) -> Sudoku | None:
        """A full grid with repeats, though every row, column and box has the usual sum."""
        size, grid = self.size, self._grid()
        corner = self.random.choice(units(size)[2 * size :])[0]
        steps = {corner: 1, corner + 1: -1, corner + size: -1, corner + size + 1: 1}
        if max(steps) >= size * size:
            return None
        grid = changed(grid, {cell: grid.cells[cell] + step for cell, step in steps.items()})
        in_range = all(1 <= value <= size for value in grid.cells)
        return grid if in_range and _clashing_cells(grid) else None

    def _opened(self, sudoku: Sudoku, step: int, keep: Collection[int] = ()) -> Sudoku:
        """Empty more cells as the steps go by, but leave enough givens for a plain search."""
        givens = [cell for cell, value in enumerate(sudoku.cells) if value and cell not in keep]
        most = max(0, min(len(givens) - self.size**2 * 9 // 20, 5 * self.size))
        wanted = step + step * step // 4
        extra = wanted if wanted <= most else self.random.randint(most // 3, most)
        return emptied(sudoku, self.random.sample(givens, extra))


def _empty_cells(sudoku: Sudoku) -> list[int]:
    return [cell for cell, value in enumerate(sudoku.cells) if not value]


def _stuck_cell(sudoku: Sudoku) -> int | None:
    """One that is empty, and sees every value."""
    cells, around = sudoku.cells, peers(sudoku.size)
    seen = ((cell, {cells[peer] for peer in around[cell]} - {0}) for cell in _empty_cells(sudoku))
    return next((cell for cell, values in seen if len(values) == sudoku.size), None)


def _clashing_cells(sudoku: Sudoku) -> set[int]:
    """Of a full grid."""
    cells, clashing = sudoku.cells, set()
    for unit in units(sudoku.size):
        values = itemgetter(*unit)(cells)
        if len(set(values)) < sudoku.size:
            clashing |= {cell for cell in unit if values.count(cells[cell]) > 1}
    return clashing


def needs_a_guess(sudoku: Sudoku) -> bool:
    return grade(sudoku) in ("hard", "expert")


def within_reach(sudoku: Sudoku) -> bool:
    """Whether a plain backtracker ends soon, whichever way round it tries the values."""
    return is_easy(sudoku, PLAIN_STEPS) and is_easy(mirrored(sudoku), PLAIN_STEPS)
