"""A model of what no move can change. It has a solution exactly when the goal can be reached."""

from bisect import bisect
from itertools import combinations

from encoders.booleans import Booleans
from puzzles.sliding.instance import Sliding

DESCRIPTION = "Sliding puzzle: what no move changes. Satisfiable exactly if the board is solvable."


def state_invariant(model: Booleans, puzzle: Sliding) -> None:
    if 1 in (puzzle.rows, puzzle.columns):
        _tiles_keep_their_order(model, puzzle)
        return
    _swaps_match_steps(model, puzzle)
    if puzzle.pocket:
        _pocket_keeps_its_tile(model, puzzle)


def _tiles_keep_their_order(model: Booleans, puzzle: Sliding) -> None:
    """On one line no tile passes another, so one variable orders a pair in board and goal."""
    line = sorted(range(len(puzzle.board)), key=puzzle.places.__getitem__)
    before = {pair: model.variable() for pair in combinations(sorted(filter(None, puzzle.goal)), 2)}
    for tiles in (puzzle.board, puzzle.goal):
        for one, other in combinations([tiles[cell] for cell in line if tiles[cell]], 2):
            model.clause([before[one, other] if one < other else -before[other, one]])


def _swaps_match_steps(model: Booleans, puzzle: Sliding) -> None:
    """A move is one swap and one step of the blank, so it leaves the sum of the inversions and the
    blank's row and column as odd or even as it was. The sums of board and goal must match."""
    bits = []
    for tiles in (puzzle.board, puzzle.goal):
        for term in (*_inversions(tiles), *puzzle.places[tiles.index(0)]):
            bits.append(odd := model.variable())
            model.clause([odd if term % 2 else -odd])
    model.even(bits)


def _inversions(tiles: tuple[int, ...]) -> list[int]:
    """For each cell, how many earlier cells hold a greater number."""
    earlier: list[int] = []
    counts = []
    for tile in tiles:
        rank = bisect(earlier, tile)
        counts.append(len(earlier) - rank)
        earlier.insert(rank, tile)
    return counts


def _pocket_keeps_its_tile(model: Booleans, puzzle: Sliding) -> None:
    """The pocket is a dead end: one tile is always in it or, while the blank is, in the corner."""
    kept = [tiles[-1] or tiles[0] for tiles in (puzzle.board, puzzle.goal)]
    keeps = {tile: model.variable() for tile in sorted(set(kept))}
    model.at_most_one(list(keeps.values()))
    for tile in kept:
        model.clause([keeps[tile]])
