"""Large tables and threads, on boards whose tables build at once."""

from dataclasses import replace
from math import perm
from random import Random

import networkx as nx
import numba
import numpy as np
import pytest

from puzzles.sliding import scrambles
from puzzles.sliding.boards import solved_board
from puzzles.sliding.record import PUZZLE
from puzzles.solving import Request
from solvers.sliding.fast import rounds
from solvers.sliding.fast.distances import distances
from solvers.sliding.fast.layout import Orientation
from solvers.sliding.fast.placements import Placements, set_and_order
from solvers.sliding.fast.solver import solve


def scrambled(size, moves, count):
    """Boards with goals of their own."""
    random = Random(size)
    for _ in range(count):
        goal = scrambles.shuffled(solved_board({"size": size}), random).board
        solved = replace(solved_board({"size": size}), board=goal, goal=goal)
        yield scrambles.walk(solved, moves, random)


def plain_distances(layout, group):
    """Dijkstra's search, in which the blank moves for nothing past other tiles."""
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(layout.rows, layout.columns))
    graph, waiting = nx.DiGraph(), [(group, layout.home)]
    for tiles, blank in waiting:
        for cell in grid[blank]:
            after = tuple(blank if tile == cell else tile for tile in tiles), cell
            waiting += [after] * (after not in graph)
            graph.add_edge((tiles, blank), after, weight=int(cell in tiles))
    lengths = nx.single_source_dijkstra_path_length(graph, waiting[0])
    return {tiles: length for (tiles, _), length in reversed(lengths.items())}


@pytest.mark.parametrize(
    ("layout", "group"),
    [(Orientation(3, 3, 4), (7, 1, 3, 8)), (Orientation(4, 2, 0), (3, 4, 5, 6, 7))],
)
def test_a_table_has_the_fewest_moves_of_its_tiles(layout, group):
    placements, filled = Placements(layout.cells, len(group)), []
    table = distances(layout, group, placements, filled.append)
    cells = placements.members[:, placements.orders].reshape(-1, len(group)).tolist()
    assert dict(zip(map(tuple, cells), table.flat, strict=True)) == plain_distances(layout, group)
    assert sum(filled) == perm(layout.cells, len(group))


@numba.njit
def numbered(cells, tiles):
    return set_and_order(cells, tiles)


@pytest.mark.parametrize("tiles", [1, 7, 8])
def test_the_search_numbers_placements_as_the_builder_does(tiles):
    placements, random = Placements(16, tiles), Random(tiles)
    for _ in range(200):
        cells = random.sample(range(16), 15)
        packed = sum(cell << 4 * tile for tile, cell in enumerate(cells))
        mask, order = numbered(packed, tiles)
        members = placements.members[np.flatnonzero(placements.sets == mask).item()]
        assert members[placements.orders[order]].tolist() == cells[:tiles]


@pytest.mark.parametrize("size", ["2x2", "3x2", "3x3", "2x5", "3x4"])
def test_large_tables_give_the_same_paths(size):
    for instance in scrambled(size, 101, 6):
        small, large = solve(instance, Request()), solve(instance, Request(), tables="large")
        assert replace(large, work=None) == replace(small, work=None)


def test_a_wide_board_has_no_large_tables():
    (instance,) = scrambled("3x6", 20, 1)
    assert solve(instance, Request(), tables="large") == solve(instance, Request())


@pytest.mark.parametrize(
    ("size", "moves", "tables"),
    [("3x4", 200, "small"), ("3x4", 200, "large"), ("3x6", 60, "small")],
)
def test_threads_give_the_same_path_and_work_that_repeats(monkeypatch, size, moves, tables):
    monkeypatch.setattr(rounds, "_LEAST_NODES", 10)
    divided = 0
    for instance in scrambled(size, moves, 2):
        one, two, three = (solve(instance, Request(), tables, threads) for threads in (1, 2, 3))
        assert PUZZLE.check(instance, two.answer).fault is None
        assert (two.answer, two) == (one.answer, three)
        assert solve(instance, Request(budget=two.work // 20), tables, 2).status == "gave-up"
        divided += two.work != one.work
    assert divided
