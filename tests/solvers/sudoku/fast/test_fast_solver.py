import os
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from puzzles.solving import Request
from puzzles.sudoku.instance import Sudoku, as_line, box_shape, units
from solvers.sudoku.fast import general
from solvers.sudoku.fast.solver import solve

HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


def values(line):
    return tuple(map(int, line.split() if " " in line else line.replace(".", "0")))


def empty(size):
    return Sudoku(size, (0,) * size**2)


def is_solution(sudoku, line):
    cells, everything = values(line), set(range(1, sudoku.size + 1))
    keeps_givens = all(given in (0, cell) for given, cell in zip(sudoku.cells, cells, strict=True))
    return keeps_givens and all(
        {cells[i] for i in unit} == everything for unit in units(sudoku.size)
    )


def brute_force(sudoku):
    size, cells = sudoku.size, list(sudoku.cells)
    peers = [set() for _ in cells]
    for unit in units(size):
        for cell in unit:
            peers[cell] |= set(unit) - {cell}

    def options(cell):
        return set(range(1, size + 1)) - {cells[peer] for peer in peers[cell]}

    def extend(blanks):
        if not blanks:
            yield as_line(size, cells)
            return
        cell = min(blanks, key=lambda blank: len(options(blank)))
        for value in options(cell):
            cells[cell] = value
            yield from extend(blanks - {cell})
        cells[cell] = 0

    if any(value and value not in options(cell) for cell, value in enumerate(cells)):
        return []
    return sorted(extend({cell for cell, value in enumerate(cells) if not value}))


def thinned(size, blanks, seed):
    """A full grid with some cells emptied."""
    cells = list(values(solve(empty(size), Request(seed=seed + 1)).answer))
    for cell in random.Random(seed).sample(range(size**2), blanks):
        cells[cell] = 0
    return Sudoku(size, tuple(cells))


def with_value(sudoku, cell, value):
    return Sudoku(sudoku.size, (*sudoku.cells[:cell], value, *sudoku.cells[cell + 1 :]))


@pytest.mark.parametrize(
    ("size", "blanks"), [(2, 3), (4, 13), (5, 17), (6, 25), (8, 39), (9, 48), (10, 50), (12, 68)]
)
def test_finds_the_same_solutions_as_brute_force(size, blanks):
    counts = set()
    for seed in range(40):
        sudoku = thinned(size, blanks, seed)
        if seed % 2:
            draw = random.Random(-seed * 7)
            sudoku = with_value(sudoku, draw.randrange(size**2), draw.randint(1, size))
        found, expected = [], brute_force(sudoku)
        outcome = solve(sudoku, Request(seed=seed // 4, limit=10**30, emit=found.append))
        assert sorted(found) == expected
        assert outcome.count == len(expected)
        assert outcome.status == ("solved" if expected else "unsolvable")
        assert outcome.answer == (found[0] if found else None)
        counts.add(len(expected))
    assert 0 in counts
    assert max(counts) > (size > 2)


@pytest.mark.parametrize(("size", "count"), [(1, 1), (2, 2), (3, 12), (4, 288), (5, 161_280)])
def test_counts_every_grid(size, count):
    assert solve(empty(size), Request(limit=10**6)).count == count


@pytest.mark.parametrize("name", ["counts43.txt", "derived_counts.txt"])
def test_published_counts(shared_data, name):
    memory = general.allocate()
    for line in (shared_data / "sudoku" / name).read_text().split():
        puzzle, count, *solution = line.split(":")
        sudoku = Sudoku(9, values(puzzle))
        outcome = solve(sudoku, Request(limit=10**9))
        assert outcome.count == int(count)
        assert not solution or outcome.answer == solution[0]
        if int(count) < 3000:
            general.start(memory, sudoku, 0)
            assert general.advance(memory, 10**9, 10**9)[0] == int(count)


def test_remembered_counts_are_those_of_visiting_every_solution():
    long_counts = 0
    for seed in range(40):
        sudoku, found = thinned(9, 54, seed), []
        visited = solve(sudoku, Request(seed=seed, limit=3000, emit=found.append))
        outcome = solve(sudoku, Request(seed=seed, limit=3000))
        assert (outcome.count, outcome.answer) == (len(found), found[0])
        # What one search remembers must not help the next.
        assert solve(sudoku, Request(seed=seed, limit=3000)) == outcome
        long_counts += outcome.work < visited.work and outcome.count < 3000
    assert long_counts > 10


def test_counts_survive_restarts_and_forgetting():
    sudoku = with_value(Sudoku(9, values(HARD)), 0, 0)
    memory = general.allocate()
    general.start(memory, sudoku, 0)
    work, exhausted = 0, False
    while not exhausted:
        memory["next_restart"] = memory["clause_allowance"] = 0
        count, work, exhausted = general.advance(memory, 10**9, work + 30)
    assert memory["conflicts"][0] > 100
    assert count == solve(sudoku, Request(limit=10**9)).count > 1


@pytest.mark.parametrize("size", [4, 9, 12, 49])
def test_clashing_givens_are_unsolvable(size):
    height, width = box_shape(size)
    for other in (1, size - 1, size, size * (size - 1), size * (height - 1) + width - 1):
        sudoku = with_value(with_value(empty(size), 0, size), other, size)
        outcome = solve(sudoku, Request(limit=2, budget=0))
        assert (outcome.status, outcome.count) == ("unsolvable", 0)


def test_a_full_grid_is_checked_in_every_direction():
    full = thinned(9, 0, seed=0)
    assert solve(full, Request(limit=2)).count == 1
    for first, second in ((0, 1), (0, 9)):
        swapped = with_value(with_value(full, first, full.cells[second]), second, full.cells[first])
        assert solve(swapped, Request()).status == "unsolvable"


@pytest.mark.parametrize("size", [6, 9, 16, 25, 30, 36, 47, 49])
def test_fills_empty_and_sparse_grids(size):
    for sudoku in (empty(size), thinned(size, size**2 - size, seed=0)):
        assert is_solution(sudoku, solve(sudoku, Request(budget=300_000)).answer)


@pytest.mark.parametrize("size", [16, 25])
def test_solves_the_large_public_sets(shared_data, size):
    for line in (shared_data / f"sudoku/acs_{size}x{size}_45pct.txt").read_text().splitlines():
        sudoku = Sudoku(size, values(line))
        assert is_solution(sudoku, solve(sudoku, Request()).answer)


@pytest.mark.parametrize("size", [9, 12])
class TestBothSearches:
    def test_a_seed_repeats_and_seeds_differ(self, size):
        outcomes = [solve(empty(size), Request(seed=seed)) for seed in (0, 1, 2, -1, 2**70)]
        assert len({outcome.answer for outcome in outcomes}) == 5
        assert solve(empty(size), Request(seed=1)) == outcomes[1]

    def test_stops_at_the_limit(self, size):
        found = []
        outcome = solve(empty(size), Request(limit=3000, emit=found.append))
        assert outcome.count == len(found) == len(set(found)) == 3000
        unlisted = solve(empty(size), Request(limit=3000))
        assert replace(unlisted, work=outcome.work) == outcome
        assert solve(empty(size), Request()).count is None

    def test_a_spent_budget_claims_nothing(self, size):
        for limit, budget in ((None, 3), (10**30, 5000)):
            outcome = solve(empty(size), Request(limit=limit, budget=budget))
            assert (outcome.status, outcome.count, outcome.work) == ("gave-up", None, budget + 1)

    def test_emit_may_call_the_solver(self, size):
        def emit(line):
            assert solve(Sudoku(size, values(line)), Request()).answer == line

        nested = solve(empty(size), Request(limit=20, emit=emit))
        assert nested == solve(empty(size), Request(limit=20))

    def test_refuses_cells_that_do_not_fit(self, size):
        for sudoku in (Sudoku(size, (0,) * size), with_value(empty(size), 0, size + 1)):
            with pytest.raises(ValueError, match=f"size {size}"):
                solve(sudoku, Request())


@pytest.mark.thorough
def test_a_generic_processor_gets_the_same_outcome():
    sudoku, request = with_value(Sudoku(9, values(HARD)), 0, 0), Request(seed=1, limit=1000)
    program = f"""
import sys
from solvers.sudoku.fast.solver import Request, Sudoku, solve
print(solve({sudoku}, Request(seed=1, limit=1000)))
assert "solvers.sudoku.fast.general" not in sys.modules
"""
    output = subprocess.check_output(
        [sys.executable, "-c", program],
        env=os.environ | {"NUMBA_CPU_NAME": "generic"},
        cwd=Path(__file__).parents[4],
        text=True,
    )
    assert output == f"{solve(sudoku, request)}\n"
