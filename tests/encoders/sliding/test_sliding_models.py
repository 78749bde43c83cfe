import random
from functools import cache
from itertools import permutations

import pytest

from encoders import DEFAULT_ENGINE
from encoders.cnf import Formula
from encoders.sat import Search
from encoders.sliding import cpsat, sat
from encoders.sliding.invariant import state_invariant
from puzzles.sliding.instance import Sliding
from puzzles.solving import Request

SMALL = [(1, 1), (1, 2), (1, 4), (3, 1), (2, 2)]
SHAPES = [(*size, pocket) for size in SMALL for pocket in (False, True)]
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def slide(puzzle, board, letter):
    tiles, blank = list(board), board.index(0)
    cell = dict(puzzle.moves[blank])[letter]
    tiles[blank], tiles[cell] = tiles[cell], 0
    return tuple(tiles)


def play(puzzle, moves):
    board = puzzle.board
    for letter in moves.strip("-"):
        board = slide(puzzle, board, letter)
    return board


@cache
def random_goal(rows, columns, pocket, seed):
    """A goal, and the distance of every board that reaches it."""
    cells = rows * columns + pocket
    goal = tuple(random.Random(seed).sample(range(cells), cells))
    shape, distances, queue = Sliding(rows, columns, goal, goal, pocket), {goal: 0}, [goal]
    for board in queue:
        for letter, _ in shape.moves[board.index(0)]:
            if (after := slide(shape, board, letter)) not in distances:
                distances[after] = distances[board] + 1
                queue.append(after)
    return goal, distances


@pytest.mark.parametrize(("rows", "columns", "pocket"), [*SHAPES, (2, 3, False)])
def test_invariant_on_every_board(rows, columns, pocket):
    goal, distances = random_goal(rows, columns, pocket, 0)
    for board in permutations(goal):
        state_invariant(formula := Formula(), Sliding(rows, columns, board, goal, pocket))
        with Search(formula, DEFAULT_ENGINE) as search:
            assert (search.solve() is not None) == (board in distances)


@pytest.mark.parametrize("module", [sat, cpsat])
@pytest.mark.parametrize(("rows", "columns", "pocket"), [*SHAPES, (2, 3, False), (3, 2, True)])
def test_lengths_match_breadth_first_search(module, rows, columns, pocket):
    for seed in range(3):
        goal, distances = random_goal(rows, columns, pocket, seed)
        rng = random.Random(seed)
        for board in (rng.choice(list(distances)), tuple(rng.sample(goal, len(goal)))):
            puzzle = Sliding(rows, columns, board, goal, pocket)
            outcome = module.solve(puzzle, Request(seed))
            assert outcome.status == ("solved" if board in distances else "unsolvable")
            assert outcome.optimal == (board in distances)
            if board in distances:
                assert len(outcome.answer.strip("-")) == distances[board]
                assert play(puzzle, outcome.answer) == goal


def test_board_that_misleads_an_overestimate(solve):
    puzzle = Sliding(3, 3, (1, 2, 8, 7, 5, 6, 0, 4, 3), tuple(range(9)))
    moves = solve(puzzle, Request()).answer
    assert (len(moves), play(puzzle, moves)) == (20, puzzle.goal)


@pytest.mark.parametrize("module", [sat, cpsat])
def test_largest_board(module):
    goal = (*range(1, 1024), 0)
    assert module.solve(Sliding(32, 32, (2, 1, *goal[2:]), goal), Request()).status == "unsolvable"
    board = play(Sliding(32, 32, goal, goal), "ULU")
    assert module.solve(Sliding(32, 32, board, goal), Request()).answer == "DRD"


NEAR = Sliding(3, 3, (1, 2, 3, 4, 0, 6, 7, 5, 8), GOAL)
ODD = Sliding(3, 3, (2, 1, *GOAL[2:]), GOAL)
WALK = ["blank0=r2c2", "blank1=r3c2", "blank2=r3c3"]


def test_dimacs_export(solve_dimacs):
    assert solve_dimacs(sat.export(NEAR, Request(), ".cnf")) == WALK
    assert solve_dimacs(sat.export(ODD, Request(), ".cnf")) is None


@pytest.mark.parametrize("suffix", [".pb", ".pbtxt"])
def test_proto_export(solve_proto, suffix):
    values = solve_proto(cpsat.export(NEAR, Request(), suffix), suffix)
    assert [name for name, value in values.items() if value] == WALK
    assert solve_proto(cpsat.export(ODD, Request(), suffix), suffix) is None
