import random
from itertools import permutations, product

import pytest

from encoders.sudoku import cpsat, sat
from puzzles.solving import Request
from puzzles.sudoku.instance import Sudoku, box_shape

FULL_4X4 = [
    "".join(rows)
    for rows in product(["".join(row) for row in permutations("1234")], repeat=2)
    if len(set(rows[0][:2] + rows[1][:2])) == 4
]
FULL_4X4 = [
    top + bottom
    for top, bottom in product(FULL_4X4, repeat=2)
    if all(len(set((top + bottom)[column::4])) == 4 for column in range(4))
]
UNIQUE = Sudoku(4, (1, 0, 0, 0, 0, 0, 1, 2, 2, 0, 4, 0, 0, 3, 0, 0))
CLASH = Sudoku(4, (1, 0, 0, 0, 0, 1) + (0,) * 10)


def brute_force(cells):
    return {
        full
        for full in FULL_4X4
        if all(given in (0, int(value)) for given, value in zip(cells, full, strict=True))
    }


def test_counts_match_brute_force(solve):
    rng, counts = random.Random(0), set()
    for seed in range(40):
        cells = [int(value) if rng.random() < 0.3 else 0 for value in rng.choice(FULL_4X4)]
        cells[rng.randrange(16)] = rng.randint(0, 4)
        found, expected = [], brute_force(cells)
        outcome = solve(Sudoku(4, tuple(cells)), Request(seed, limit=300, emit=found.append))
        assert sorted(found) == sorted(expected)
        assert outcome.count == len(expected)
        assert outcome.status == ("solved" if expected else "unsolvable")
        counts.add(min(outcome.count, 2))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize(("limit", "count"), [(None, None), (1, 1), (7, 7), (289, 288)])
def test_limits(solve, limit, count):
    found = []
    outcome = solve(Sudoku(4, (0,) * 16), Request(limit=limit, emit=found.append))
    assert outcome.answer in FULL_4X4
    assert outcome.count == count
    assert len(found) == len(set(found)) == (count or 0)


@pytest.mark.parametrize("module", [sat, cpsat])
@pytest.mark.parametrize("size", [6, 16, 49])
def test_other_sizes(module, size):
    height, width = box_shape(size)
    full = [
        (row % height * width + row // height + column) % size + 1
        for row, column in product(range(size), repeat=2)
    ]
    cells = [0] * size + full[size:]
    outcome = module.solve(Sudoku(size, tuple(cells)), Request(limit=2))
    assert outcome.count == 1
    assert outcome.answer == (" " if size > 9 else "").join(map(str, full))
    cells[-1] = cells[-2]
    assert module.solve(Sudoku(size, tuple(cells)), Request()).status == "unsolvable"


def test_dimacs_export(solve_dimacs):
    names = solve_dimacs(sat.export(UNIQUE, Request(), ".cnf"))
    assert {"".join(name[-1] for name in sorted(names))} == brute_force(UNIQUE.cells)
    assert solve_dimacs(sat.export(CLASH, Request(), ".dimacs")) is None


@pytest.mark.parametrize("suffix", [".pb", ".pbtxt", ".txt"])
def test_proto_export(solve_proto, suffix):
    values = solve_proto(cpsat.export(UNIQUE, Request(), suffix), suffix)
    assert {"".join(str(values[name]) for name in sorted(values))} == brute_force(UNIQUE.cells)
    assert solve_proto(cpsat.export(CLASH, Request(), suffix), suffix) is None
