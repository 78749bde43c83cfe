"""IDA*: rounds of depth-first search under a rising bound, with each kernel's arrays made ready.

Here a tile is called by its home cell.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

import numpy as np

from puzzles.sliding.instance import Sliding
from solvers.sliding.fast import patterns
from solvers.sliding.fast.layout import PACKED_CELLS, orient
from solvers.sliding.fast.packed import search_packed
from solvers.sliding.fast.patterns import Array
from solvers.sliding.fast.wide import NO_CELL, search_wide

_UNLIMITED = 1 << 62

_Round = Callable[[int, int, Array], tuple[bool, int]]
"""From a bound, a budget and a route to fill: whether the goal was reached, and the nodes made."""

_tables = lru_cache(maxsize=4)(patterns.tables)


class Searcher(ABC):
    """For the boards of one shape whose goals have the blank in one cell."""

    def __init__(self, rows: int, columns: int, home: int) -> None:
        self.layout, self.views = orient(rows, columns, home)
        self.tables = _tables(self.layout)
        self.starts = patterns.table_starts(self.layout)
        self.moves = Sliding(rows, columns, (), ()).moves
        groups = self.layout.groups
        slots = {
            cell: (number, self.layout.bits * rank)
            for number, group in enumerate(groups)
            for rank, cell in enumerate(group)
        }
        self.fields = [
            {tile: slots[cell] for tile, cell in enumerate(view) if tile != home}
            for view in self.views
        ]
        """For each view and tile: its group, and its shift in that group's index."""

    def shortest_path(self, grid: Sliding, budget: int | None) -> tuple[str | None, int]:
        """For a board that is solvable and not solved. None if the budget runs out."""
        home = {tile: cell for cell, tile in enumerate(grid.goal)}
        board, blank = [home[tile] for tile in grid.board], grid.board.index(0)
        indexes = self._indexes(board, blank)
        run_round = self.rounds(board, blank, indexes)
        bound = int(self.tables[indexes].sum(axis=1).max())
        budget = _UNLIMITED if budget is None else min(budget, _UNLIMITED)
        nodes = 0
        while nodes < budget:
            route = np.full(bound + 1, blank)
            reached, made = run_round(bound, budget - nodes, route)
            nodes += made
            if reached:
                return self._letters(route.tolist()), nodes
            # Every path, and every estimate, has the parity of the Manhattan distance.
            bound += 2
        return None, nodes

    def load_kernel(self) -> None:
        """A round with no budget compiles or loads the kernel, and searches nothing."""
        board, blank = list(range(self.layout.cells)), self.views[0].index(self.layout.home)
        self.rounds(board, blank, self._indexes(board, blank))(0, 0, np.full(1, blank))

    @abstractmethod
    def rounds(self, board: list[int], blank: int, indexes: Array) -> _Round: ...

    def _indexes(self, board: list[int], blank: int) -> Array:
        """For each view and group, where its entry lies in the tables."""
        indexes = [self.starts[:-1].tolist() for _ in self.views]
        for view, fields, entries in zip(self.views, self.fields, indexes, strict=True):
            for cell, tile in enumerate(board):
                if cell != blank:
                    group, shift = fields[tile]
                    entries[group] += view[cell] << shift
        return np.array(indexes)

    def _letters(self, route: list[int]) -> str:
        return "".join(
            letter
            for here, there in pairwise(route)
            for letter, cell in self.moves[here]
            if cell == there
        )


class _PackedSearcher(Searcher):
    def __init__(self, rows: int, columns: int, home: int) -> None:
        super().__init__(rows, columns, home)
        self.group_bits = 4 * len(self.layout.groups[0])
        no_group = np.zeros(1, np.uint8)
        self.three_tables = (*np.split(self.tables, self.starts[1:-1]), no_group, no_group)[:3]
        self.first_shifts, self.second_shifts = (
            {tile: group * self.group_bits + shift for tile, (group, shift) in fields.items()}
            for fields in (self.fields[0], self.fields[-1])
        )
        self.second = np.zeros(PACKED_CELLS, np.int64)
        for tile, shift in self.first_shifts.items():
            self.second[shift // 4] = self.second_shifts[tile]
        self.onward, self.changes = np.zeros((2, PACKED_CELLS**2), np.int64)
        first, second = self.views[0], self.views[-1]
        for blank, options in enumerate(self.moves):
            cells = [cell for _, cell in options]
            for before in (blank, *cells):
                ahead = [cell for cell in cells if cell != before]
                targets = sum(cell << 4 * rank for rank, cell in enumerate(ahead))
                self.onward[before << 4 | blank] = len(ahead) << 16 | targets
                change = first[before] ^ first[blank] | (second[before] ^ second[blank]) << 4
                self.changes[before << 4 | blank] = change

    def rounds(self, board: list[int], blank: int, indexes: Array) -> _Round:
        tiles = [(cell, tile) for cell, tile in enumerate(board) if cell != blank]
        words = [
            sum(self.first_shifts[tile] // 4 << 4 * cell for cell, tile in tiles),
            sum(self.views[0][cell] << self.first_shifts[tile] for cell, tile in tiles),
            sum(self.views[-1][cell] << self.second_shifts[tile] for cell, tile in tiles),
            blank << 4 | blank,
        ]
        root = np.array(words, np.uint64).view(np.int64)
        fixed = (self.three_tables, self.group_bits, self.onward, self.changes, self.second)
        return lambda bound, budget, route: search_packed(root, bound, budget, *fixed, route)


class _WideSearcher(Searcher):
    def __init__(self, rows: int, columns: int, home: int) -> None:
        super().__init__(rows, columns, home)
        cells = range(self.layout.cells)
        neighbours = np.full((len(cells), 5), NO_CELL)
        for blank, options in enumerate(self.moves):
            neighbours[blank, : len(options)] = [cell for _, cell in options]
        fields = np.array([[it.get(tile, (0, 0)) for tile in cells] for it in self.fields])
        self.fixed = (self.tables, neighbours, np.array(self.views), fields)

    def rounds(self, board: list[int], blank: int, indexes: Array) -> _Round:
        tiles, estimates = np.array(board), self.tables[indexes].sum(axis=1, dtype=np.int64)
        return lambda bound, budget, route: search_wide(
            tiles, bound, budget, *self.fixed, indexes, estimates, route
        )


def searcher(grid: Sliding) -> Searcher:
    return _searcher(grid.rows, grid.columns, grid.goal.index(0))


@lru_cache(maxsize=16)
def _searcher(rows: int, columns: int, home: int) -> Searcher:
    kind = _PackedSearcher if rows * columns <= PACKED_CELLS else _WideSearcher
    made: Searcher = kind(rows, columns, home)
    made.load_kernel()
    return made
