from dataclasses import replace
from itertools import islice
from random import Random
from zlib import crc32

import pytest

from puzzles.errors import InputError
from puzzles.solving import Request
from puzzles.sudoku.generator import solutions
from puzzles.sudoku.grading import GRADES, grade
from puzzles.sudoku.grids import changed, emptied, full_grid
from puzzles.sudoku.instance import from_line
from puzzles.sudoku.record import PUZZLE
from solvers.sudoku.fast.solver import solve


def generate(count, seed=0, oracle=solve, **options):
    return list(PUZZLE.generate(options, seed, count, oracle))


def count_solutions(sudoku):
    return solve(sudoku, Request(limit=2)).count


def kinds(**options):
    return {kind.name: kind.cases for kind in PUZZLE.hunt(options, 0, solve)}


@pytest.mark.parametrize("size", [4, 5, 6, 7, 8, 9, 12, 16])
def test_puzzles_have_one_solution(size):
    for case in generate(4, size=f"{size}x{size}"):
        assert case.instance.size == size
        assert count_solutions(case.instance) == 1
        assert PUZZLE.check(case.instance, case.witness).fault is None


def test_a_default_run_mixes_the_grades_and_says_so():
    for case, wanted in zip(generate(4), GRADES, strict=True):
        assert grade(case.instance) == wanted
        assert case.note == f"{81 - case.instance.cells.count(0)} givens, {wanted}"


def test_symmetry_and_difficulty():
    for case in generate(3, symmetric=True, difficulty="hard"):
        shape = [bool(value) for value in case.instance.cells]
        assert shape == shape[::-1]
        assert grade(case.instance) == "hard"


def test_only_the_seed_decides():
    def other_oracle(sudoku, request):
        return replace(solve(sudoku, request), answer=None, work=None)

    assert generate(2, oracle=other_oracle) == generate(3)[:2] != generate(2, seed=1)


@pytest.mark.parametrize(
    ("options", "digest"),
    [
        ({}, 597763241),
        ({"symmetric": True}, 1279690712),
        ({"size": "6"}, 3566986170),
        ({"size": "7"}, 3005762389),
    ],
)
def test_a_seed_gives_the_puzzles_that_it_always_has(options, digest):
    lines = "".join(PUZZLE.text(case.instance) for case in generate(12, **options))
    assert crc32(lines.encode()) == digest


def test_the_reference_search_counts_as_the_solver_does():
    random, counts = Random(0), set()
    for size in (4, 6, 7, 9) * 100:
        cells = random.sample(range(size**2), random.randint(size**2 // 2, size**2 * 5 // 6))
        sudoku = emptied(full_grid(size, random), cells[1:])
        sudoku = changed(sudoku, {cells[0]: random.randint(0, size)})
        counts.add(count := count_solutions(sudoku))
        assert solutions(sudoku, solve) == count
    assert counts == {0, 1, 2}


def test_grades_follow_the_method():
    full = full_grid(9, Random(0))
    assert grade(emptied(full, range(9))) == "easy"
    two_values = [cell for cell, value in enumerate(full.cells) if value <= 2]
    assert grade(emptied(full, two_values)) in ("hard", "expert")
    assert grade(from_line("." * 81)) == "expert"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": "9x6"}, "square"),
        ({"size": "36x36"}, "25x25"),
        ({"size": "3x3"}, "4x4"),
        ({"difficulty": "evil"}, "easy, medium, hard, expert or mixed"),
        ({"size": "4x4", "difficulty": "hard"}, "go up to easy"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        generate(1, **options)


@pytest.mark.parametrize("size", ["4x4", "6x6", "9x9"])
def test_each_kind_is_what_it_says(size):
    counts = {"full but invalid": {0}, "no visible clash": {0}, "unsolvable by search": {0}}
    counts |= {"several solutions": {2}, "nearly empty": {2}, "hard": {1}, "needs a guess": {1}}
    counts |= {"no guess works": {0}, "rivals for a value": {0}}
    for name, cases in kinds(size=size).items():
        expected = {0} if name.startswith("clash") else counts.get(name, {1, 2})
        for sudoku in islice(cases, 8):
            assert count_solutions(sudoku) in expected, name
            certificate = PUZZLE.certificate(sudoku, False)
            reason = certificate.reason if certificate else ""
            assert ("clash" in reason) == name.startswith(("clash", "full but")), name
            if name in ("clash in a row", "clash in a column", "clash in a box"):
                assert f"clash: {name.split()[-1]}" in reason


def test_one_cell_short_covers_every_cell_and_value():
    cases = list(kinds()["one cell short"])
    cells = [sudoku.cells.index(0) for sudoku in cases]
    values = [solve(sudoku, Request()).answer[sudoku.cells.index(0)] for sudoku in cases]
    assert (cells[0], values[0]) == (80, "9")
    assert sorted(cells) == list(range(81))
    assert set(values[:9]) == set("123456789")


def shrunk(shrinker, sudoku, fails):
    while True:
        variants = shrinker(sudoku, solve(sudoku, Request()).answer)
        if (smaller := next(filter(fails, variants), None)) is None:
            return sudoku
        sudoku = smaller


def test_shrinking():
    fuller, emptier = PUZZLE.shrinkers({})
    puzzle = generate(1)[0].instance
    assert shrunk(fuller, puzzle, lambda sudoku: 0 in sudoku.cells).cells.count(0) == 1
    assert not list(emptier(next(kinds()["clash in a box"]), None))
    clash = next(islice(kinds()["clash in a row"], 8, None))
    assert PUZZLE.measure(shrunk(emptier, clash, lambda s: PUZZLE.certificate(s, False))) <= 8
    dead_end = next(kinds()["unsolvable by search"])
    small = shrunk(fuller, dead_end, lambda sudoku: count_solutions(sudoku) == 0)
    assert small.cells.count(0) < dead_end.cells.count(0) / 2
    assert "clash" not in PUZZLE.certificate(small, False).reason
