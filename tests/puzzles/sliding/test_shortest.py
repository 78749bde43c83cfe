import os
from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest

from puzzles.sliding.checker import check
from puzzles.sliding.distances import distances
from puzzles.sliding.goals import named_goal
from puzzles.sliding.instance import Sliding
from puzzles.sliding.shortest import bounds, search, tables

THOROUGH = os.environ.get("CROSSCHECK_THOROUGH")
SHAPES = [(3, 3, False), (2, 4, False), (2, 3, True), (1, 5, False), (2, 2, False), (1, 1, False)]
GOALS = ["shuffled", "last", "first", "spiral"]
WIDE = [((2, 5, False), goal) for goal in GOALS[: None if THOROUGH else 1]]


@pytest.mark.parametrize(("shape", "goal"), [*product(SHAPES, GOALS), *WIDE], ids=str)
def test_it_agrees_with_breadth_first_search(shape, goal):
    random = Random(f"{shape} {goal}")
    tiles = named_goal("last" if goal == "shuffled" else goal, *shape)
    tiles = tuple(random.sample(tiles, len(tiles))) if goal == "shuffled" else tiles
    table = distances(Sliding(*shape[:2], tiles, tiles, shape[2]))
    for depth in [*range(table.deepest + 1)] * (50 if THOROUGH else 1):
        board = table.board(depth, random.randrange(table.count(depth)))
        assert search.shortest_path(board, depth) is None
        for below in (depth + 1, depth + 6):
            checked = check(board, search.shortest_path(board, below))
            assert (checked.fault, checked.cost) == (None, depth)


def test_a_table_with_any_entry_too_high_is_refused():
    places, homes = bounds.places_of(2, 3, False), [0, 4]
    table = tables.build(places, 5, homes)
    bounds.verify(table, places, 5, homes)
    entries = [at for at in np.ndindex(table.shape) if len(set(at)) == 3]
    assert len(entries) == 6 * 5 * 4
    for at in entries:
        damaged = table.copy()
        damaged[at] += 1
        with pytest.raises(bounds.BadTable):
            bounds.verify(damaged, places, 5, homes)
    for damaged in (table // 2 * 3, table + 1, table[1:], tables.build(places, 5, [1, 4])):
        with pytest.raises(bounds.BadTable):
            bounds.verify(damaged, places, 5, homes)


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("build", lambda table: table * 2),
        ("splits", lambda splits: [[*groups, groups[0]] for groups in splits]),
    ],
)
def test_no_search_is_made_with_tables_that_could_overestimate(monkeypatch, name, damage):
    original = getattr(tables, name)
    monkeypatch.setattr(tables, name, lambda *arguments: damage(original(*arguments)))
    monkeypatch.setattr(search, "_checker", search._Checker)
    solved = Sliding(2, 3, (1, 2, 3, 4, 5, 0), (1, 2, 3, 4, 5, 0))
    with pytest.raises(bounds.BadTable):
        search.shortest_path(replace(solved, board=(1, 2, 3, 4, 0, 5)), 5)


@pytest.mark.skipif(not THOROUGH, reason="a long sweep")
def test_it_confirms_the_published_lengths_of_korf_s_boards(shared_data):
    boards, lengths = (shared_data / "sliding" / f"korf100{it}.txt" for it in ("", "-lengths"))
    for line, length in zip(
        *(it.read_text().splitlines() for it in (boards, lengths)), strict=True
    ):
        board = Sliding(4, 4, tuple(map(int, line.split())), tuple(range(16)))
        assert check(board, search.shortest_path(board, 81)).cost == int(length)
