"""IDA*: rounds of depth-first search under a rising bound, with each kernel's arrays made ready.

Here a tile is called by its home cell.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise

import numpy as np

from puzzles.sliding.instance import Sliding
from solvers.sliding.fast import patterns
from solvers.sliding.fast.layout import PACKED_CELLS, orient
from solvers.sliding.fast.packed import LargeTables, Tables, search_packed
from solvers.sliding.fast.placements import Array, Placements
from solvers.sliding.fast.rounds import Rounds, Route
from solvers.sliding.fast.wide import NO_CELL, search_wide

_UNLIMITED = 1 << 62

_Round = Callable[[int, int, Array, int], tuple[bool, int]]
"""From a bound, a budget, a route to fill and the length of its opening: whether the goal was
reached, and the nodes made."""

_tables = lru_cache(maxsize=4)(patterns.tables)


class Searcher(ABC):
    """For the boards of one shape whose goals have the blank in one cell."""

    large = False

    def __init__(self, rows: int, columns: int, home: int) -> None:
        layout, self.views = orient(rows, columns, home)
        self.layout = replace(layout, large=self.large)
        self.tables = _tables(self.layout)
        self.starts = patterns.table_starts(self.layout)
        self.moves = Sliding(rows, columns, (), ()).moves
        self.neighbours = [[cell for _, cell in options] for options in self.moves]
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

    def shortest_path(
        self, grid: Sliding, budget: int | None, threads: int
    ) -> tuple[str | None, int]:
        """For a board that is solvable and not solved. None if the budget runs out."""
        home = {tile: cell for cell, tile in enumerate(grid.goal)}
        board, blank = [home[tile] for tile in grid.board], grid.board.index(0)
        search = partial(_search, self.round(board, blank))
        rounds = Rounds(search, blank, self.neighbours, threads)
        bound = self.first_bound(board, blank)
        budget = _UNLIMITED if budget is None else min(budget, _UNLIMITED)
        nodes = 0
        while nodes < budget:
            route, made = rounds.run(bound, budget - nodes)
            nodes += made
            if route:
                return self._letters(route), nodes
            # Every path, and every estimate, has the parity of the Manhattan distance.
            bound += 2
        return None, nodes

    def load_kernel(self) -> None:
        """A round with no budget compiles or loads the kernel, and searches nothing."""
        board, blank = list(range(self.layout.cells)), self.views[0].index(self.layout.home)
        _search(self.round(board, blank), [blank], 0, 0)

    @abstractmethod
    def round(self, board: list[int], blank: int) -> _Round: ...

    def first_bound(self, board: list[int], blank: int) -> int:
        return int(self.tables[self._indexes(board, blank)].sum(axis=1).max())

    def _indexes(self, board: list[int], blank: int) -> Array:
        """For each view and group, where its entry lies in the tables."""
        indexes = [self.starts[:-1].tolist() for _ in self.views]
        for view, fields, entries in zip(self.views, self.fields, indexes, strict=True):
            for cell, tile in enumerate(board):
                if cell != blank:
                    group, shift = fields[tile]
                    entries[group] += view[cell] << shift
        return np.array(indexes)

    def _letters(self, route: Route) -> str:
        return "".join(
            letter
            for here, there in pairwise(route)
            for letter, cell in self.moves[here]
            if cell == there
        )


def _search(run: _Round, opening: Route, bound: int, budget: int) -> tuple[Route | None, int]:
    route = np.zeros(bound + 1, np.int64)
    route[: len(opening)] = opening
    reached, made = run(bound, budget, route, len(opening) - 1)
    return route.tolist() if reached else None, made


class _PackedSearcher(Searcher):
    def __init__(self, rows: int, columns: int, home: int) -> None:
        super().__init__(rows, columns, home)
        self.group_bits = 4 * len(self.layout.groups[0])
        self.first_shifts, self.second_shifts = (
            {tile: group * self.group_bits + shift for tile, (group, shift) in fields.items()}
            for fields in (self.fields[0], self.fields[-1])
        )
        self.second = np.zeros(PACKED_CELLS, np.int64)
        for tile, shift in self.first_shifts.items():
            self.second[shift // 4] = self.second_shifts[tile]
        self.onward, self.changes = np.zeros((2, PACKED_CELLS**2), np.int64)
        first, second = self.views[0], self.views[-1]
        for blank, cells in enumerate(self.neighbours):
            for before in (blank, *cells):
                ahead = [cell for cell in cells if cell != before]
                targets = sum(cell << 4 * rank for rank, cell in enumerate(ahead))
                self.onward[before << 4 | blank] = len(ahead) << 16 | targets
                change = first[before] ^ first[blank] | (second[before] ^ second[blank]) << 4
                self.changes[before << 4 | blank] = change
        self.fixed = (*self.kernel_tables(), self.onward, self.changes, self.second)

    def kernel_tables(self) -> tuple[Tables | None, LargeTables | None]:
        no_group = np.zeros(1, np.uint8)
        first, second, third, *_ = *np.split(self.tables, self.starts[1:-1]), no_group, no_group
        return (first, second, third, self.group_bits), None

    def round(self, board: list[int], blank: int) -> _Round:
        tiles = [(cell, tile) for cell, tile in enumerate(board) if cell != blank]
        words = [
            sum(self.first_shifts[tile] // 4 << 4 * cell for cell, tile in tiles),
            sum(self.views[0][cell] << self.first_shifts[tile] for cell, tile in tiles),
            sum(self.views[-1][cell] << self.second_shifts[tile] for cell, tile in tiles),
            blank << 4 | blank,
        ]
        root = np.array(words, np.uint64).view(np.int64)
        return lambda bound, budget, *route: search_packed(root, bound, budget, *self.fixed, *route)


class _LargeSearcher(_PackedSearcher):
    large = True

    def kernel_tables(self) -> tuple[Tables | None, LargeTables | None]:
        first, second = map(len, self.layout.groups)
        set_starts = np.zeros((2, 1 << self.layout.cells), np.uint32)
        for group, tiles in enumerate((first, second)):
            placements = Placements(self.layout.cells, tiles)
            starts = range(self.starts[group], self.starts[group + 1], len(placements.orders))
            set_starts[group, placements.sets] = starts
        return None, (self.tables, set_starts, first, second)

    def first_bound(self, board: list[int], blank: int) -> int:
        """The Manhattan distance. A round below the tables' estimate ends after one move."""
        places = [divmod(cell, self.layout.columns) for cell in self.views[0]]
        return sum(
            abs(places[cell][0] - places[tile][0]) + abs(places[cell][1] - places[tile][1])
            for cell, tile in enumerate(board)
            if cell != blank
        )


class _WideSearcher(Searcher):
    def __init__(self, rows: int, columns: int, home: int) -> None:
        super().__init__(rows, columns, home)
        cells = range(self.layout.cells)
        neighbours = np.full((len(cells), 5), NO_CELL)
        for blank, options in enumerate(self.neighbours):
            neighbours[blank, : len(options)] = options
        fields = np.array([[it.get(tile, (0, 0)) for tile in cells] for it in self.fields])
        self.fixed = (self.tables, neighbours, np.array(self.views), fields)

    def round(self, board: list[int], blank: int) -> _Round:
        tiles, indexes = np.array(board), self._indexes(board, blank)
        estimates = self.tables[indexes].sum(axis=1, dtype=np.int64)
        # The kernel makes its moves in these arrays, so each thread needs its own.
        return lambda bound, budget, *route: search_wide(
            tiles.copy(), bound, budget, *self.fixed, indexes.copy(), estimates.copy(), *route
        )


def searcher(grid: Sliding, large: bool) -> Searcher:
    """Only a board that fits one word has large tables."""
    packed = _LargeSearcher if large else _PackedSearcher
    kind = packed if len(grid.goal) <= PACKED_CELLS else _WideSearcher
    return _searcher(kind, grid.rows, grid.columns, grid.goal.index(0))


@lru_cache(maxsize=16)
def _searcher(kind: type[Searcher], rows: int, columns: int, home: int) -> Searcher:
    made = kind(rows, columns, home)
    made.load_kernel()
    return made
