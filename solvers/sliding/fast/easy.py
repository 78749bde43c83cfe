"""An easy board in plain Python, which is done before Numba would have loaded.

It is IDA* with Manhattan distance. It tries moves in the compiled search's order, so it finds the
same path.
"""

from itertools import count

from puzzles.sliding.instance import Sliding
from puzzles.solving import Outcome, Request
from solvers.sliding.fast.layout import PACKED_CELLS
from solvers.sliding.invariant import refutation, without_pocket
from solvers.sliding.states import solved

_MOST_NODES = 40_000


def solve(instance: Sliding, request: Request) -> Outcome | None:
    if refuted := refutation(instance):
        return refuted
    grid, before, after = without_pocket(instance)
    if request.any_length or len(grid.board) > PACKED_CELLS:
        return None
    search = _Search(grid)
    for bound in count(search.estimate, 2):
        path = search.within(bound, search.estimate, grid.board.index(0), None)
        if path is not None:
            return solved(before + path + after, optimal=True, work=search.nodes)
        if search.nodes >= _MOST_NODES:
            break
    return None


class _Search:
    def __init__(self, grid: Sliding) -> None:
        self._board, self._moves = list(grid.board), grid.moves
        self._steps = {
            tile: [abs(row - home[0]) + abs(column - home[1]) for row, column in grid.places]
            for tile, home in zip(grid.goal, grid.places, strict=True)
        }
        """For each tile, its distance from home in each cell."""
        self.estimate = sum(self._steps[tile][at] for at, tile in enumerate(grid.board) if tile)
        self.nodes = 0

    def within(self, moves: int, estimate: int, blank: int, previous: int | None) -> str | None:
        if estimate == 0:
            return ""
        board = self._board
        for letter, cell in self._moves[blank]:
            if cell == previous or self.nodes >= _MOST_NODES:
                continue
            self.nodes += 1
            steps = self._steps[tile := board[cell]]
            if (left := estimate + steps[blank] - steps[cell]) < moves:
                board[blank], board[cell] = tile, 0
                if (rest := self.within(moves - 1, left, cell, blank)) is not None:
                    return letter + rest
                board[blank], board[cell] = 0, tile
        return None
