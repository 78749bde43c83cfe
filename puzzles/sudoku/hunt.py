"""Cases aimed at the ways in which sudoku solvers break.

Most kinds begin with nearly full grids and open up slowly. A plain backtracker shows its bug at
once on those, where on a sparse grid it would only time out.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from random import Random

from puzzles.record import Kind, Options, Oracle, stream
from puzzles.sudoku.checker import certificate
from puzzles.sudoku.generator import chosen_size, dig, graded_puzzle, reachable_grades, solutions
from puzzles.sudoku.grading import grade, peers
from puzzles.sudoku.grids import changed, emptied, full_grid
from puzzles.sudoku.instance import Sudoku, units

MISSES = 300
"""A kind ends after this many failed tries in a row: the size has no such grids, or too few."""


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
        solution = self._grid()
        return self._opened(solution, step + 2)

    def empty_unit(self, step: int) -> Sudoku | None:
        """A whole row, column or box is empty, or a value is nowhere among the givens."""
        solution = self._grid()
        if step % 4 == 3:
            value = self.random.randint(1, self.size)
            cells = [cell for cell, held in enumerate(solution.cells) if held == value]
        else:
            cells = list(self._unit(step % 4))
        return self._opened(emptied(solution, cells), step // 2)

    def clash(self, family: int, step: int) -> Sudoku | None:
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

    def dead_end(self, deep: bool, step: int) -> Sudoku | None:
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

    def several(self, step: int) -> Sudoku | None:
        """Two values are missing throughout, so that they can trade places."""
        solution = self._grid()
        pair = self.random.sample(range(1, self.size + 1), 2)
        cells = [cell for cell, value in enumerate(solution.cells) if value in pair]
        return self._opened(emptied(solution, cells), step // 2)

    def graded(self, wanted: str, step: int) -> Sudoku | None:
        return graded_puzzle(self.size, wanted, self.random, self.oracle)[0]

    def needs_guess(self, step: int) -> Sudoku | None:
        """One solution, out of reach of singles, with as many givens as that allows."""
        solution = self._grid()
        sudoku = dig(solution, self.random, self.oracle)[-1]
        if grade(sudoku) in ("easy", "medium"):
            return None
        empty = [cell for cell, value in enumerate(sudoku.cells) if not value]
        for cell in self.random.sample(empty, min(len(empty), 60)):
            fuller = changed(sudoku, {cell: solution.cells[cell]})
            if grade(fuller) in ("hard", "expert"):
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


def _clashing_cells(sudoku: Sudoku) -> list[int]:
    cells = sudoku.cells
    return [
        cell
        for cell, others in enumerate(peers(sudoku.size))
        if any(cells[other] == cells[cell] for other in others)
    ]


def hunt(options: Options, seed: int, oracle: Oracle[Sudoku]) -> list[Kind[Sudoku]]:
    maker = Maker(chosen_size(options), Random(), oracle)

    def kind(
        name: str,
        make: Callable[..., Sudoku | None],
        *fixed: object,
        weight: int = 1,
        slow: bool = False,
    ) -> Kind[Sudoku]:
        own = replace(maker, random=stream(seed, "sudoku hunt", name))
        return Kind(name, _cases(partial(make, own, *fixed)), weight, slow)

    return [
        kind("one cell short", Maker.one_short, weight=2),
        kind("already full", Maker.full),
        kind("a few cells short", Maker.few_empty, weight=2),
        kind("clash in a row", Maker.clash, 0),
        kind("clash in a column", Maker.clash, 1),
        kind("clash in a box", Maker.clash, 2),
        kind("full but invalid", Maker.full_invalid),
        kind("no visible clash", Maker.dead_end, False),
        kind("several solutions", Maker.several),
        kind("empty row, column or box", Maker.empty_unit),
        kind("needs a guess", Maker.needs_guess),
        kind("unsolvable by search", Maker.dead_end, True),
        kind("ordinary puzzle", Maker.graded, "easy"),
        kind("nearly empty", Maker.nearly_empty, slow=True),
        kind("clash in a sparse grid", Maker.sparse_clash, slow=True),
        kind("hard", Maker.graded, reachable_grades(maker.size)[-1], slow=True),
    ]


def _cases(make: Callable[[int], Sudoku | None]) -> Iterator[Sudoku]:
    for step in count():
        sudoku = next(filter(None, (make(step) for _ in range(MISSES))), None)
        if sudoku is None:
            return
        yield sudoku
