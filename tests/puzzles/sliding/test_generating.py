from itertools import islice

import pytest

from puzzles.errors import InputError
from puzzles.sliding.parity import is_solvable
from puzzles.sliding.record import PUZZLE
from puzzles.solving import Request
from solvers.sliding import astar

SHAPES = [{}, {"size": "1x1"}, {"size": "1x4"}, {"size": "2x3", "pocket": True}, {"size": "5x4"}]


def boards(count=6, **options):
    return [case.instance for case in PUZZLE.generate(options, 3, count, astar.solve)]


def test_the_default_mix():
    costs = [PUZZLE.certificate(board, exhaustive=True).cost for board in boards()]
    assert costs == [9, 27, None, 15, 21, 4]
    assert boards(2) == boards()[:2]


@pytest.mark.parametrize("shape", SHAPES[2:])
def test_scrambles_have_the_promised_solvability(shape):
    assert all(map(is_solvable, boards(30, scramble="random", **shape)))
    assert not any(map(is_solvable, boards(30, scramble="unsolvable", **shape)))


@pytest.mark.parametrize(("size", "depth"), [("3x3", 17), ("1x5", 3), ("4x4", 19), ("3x4", 0)])
def test_exact_depth(size, depth):
    for board in boards(3, size=size, depth=str(depth)):
        assert PUZZLE.check(board, astar.solve(board, Request()).answer).cost == depth


@pytest.mark.parametrize(
    "options",
    [
        {"depth": "32"},
        {"depth": "-1"},
        {"scramble": "depth"},
        {"scramble": "random", "depth": "3"},
        {"scramble": "shaken"},
        {"scramble": "unsolvable", "size": "1x2"},
    ],
)
def test_impossible_requests(options):
    with pytest.raises(InputError):
        boards(**options)


@pytest.mark.parametrize("shape", SHAPES)
def test_hunted_boards_are_what_their_kind_says_and_shrink_to_an_end(shape):
    [shrink] = PUZZLE.shrinkers(shape)
    for kind in PUZZLE.hunt(shape, 0, astar.solve):
        for board in islice(kind.cases, 5):
            assert is_solvable(board) == (kind.name != "unsolvable")
            while smaller := next(shrink(board, None), None):
                assert PUZZLE.measure(smaller) < PUZZLE.measure(board)
                assert (smaller.goal, is_solvable(smaller)) == (board.goal, is_solvable(board))
                board = smaller


@pytest.mark.parametrize("goal", ["last", "first", "1 0 2/3 4 5/6 7 8"])
@pytest.mark.parametrize("heuristic", ["manhattan", "conflict"])
def test_the_first_traps_catch_a_counted_blank(goal, heuristic):
    [traps] = [it for it in PUZZLE.hunt({"goal": goal}, 0, None) if "trap" in it.name]
    assert any(
        len(astar.solve(board, Request(), heuristic, "counted").answer)
        > PUZZLE.certificate(board, exhaustive=True).cost
        for board in islice(traps.cases, 20)
    )
