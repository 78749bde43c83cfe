from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from puzzles.sliding import scrambles
from puzzles.sliding.boards import solved_board
from puzzles.sliding.distances import distances
from puzzles.sliding.record import PUZZLE
from puzzles.solving import Request
from puzzles.source import Source
from solvers.sliding import astar, backtrack, bfs, dfs
from solvers.sliding.fast import solver as fast
from solvers.sliding.heuristics import conflict, manhattan, misplaced


def board(text, goal="last"):
    return next(PUZZLE.read(Source.from_text(text), {"goal": goal})).instance


def length(instance, outcome):
    """None if unsolvable."""
    if outcome.status == "unsolvable":
        return None
    checked = PUZZLE.check(instance, outcome.answer)
    assert checked.fault is None
    return checked.cost


@pytest.mark.parametrize("solver", [backtrack, astar, fast])
@pytest.mark.parametrize(
    ("text", "moves"), [("283164705", 5), ("481302765", 12), ("216408753", 18), ("523048761", 25)]
)
def test_the_reports_boards(solver, text, moves):
    for goal, expected in (("spiral", moves), ("last", None), ("first", None)):
        instance = board(text, goal)
        assert length(instance, solver.solve(instance, Request())) == expected


def test_counting_the_blank_gives_22_moves_for_20():
    instance = board("128756043", "first")
    assert length(instance, astar.solve(instance, Request())) == 20
    counted = astar.solve(instance, Request(), blank="counted")
    assert (length(instance, counted), counted.optimal) == (22, True)


@pytest.mark.parametrize(
    "options",
    [
        {"size": "1x4"},
        {"size": "3x1", "pocket": True},
        {"size": "2x2", "pocket": True},
        {"goal": "1 0/2 4", "pocket": True},
        {"size": "2x3", "goal": "1 0 2 3 4 5"},
        {"size": "3x2", "goal": "spiral"},
    ],
)
def test_every_solver_agrees_with_the_table(options):
    solved = solved_board(options)
    boards = list(permutations(solved.goal))
    for tiles in boards[:: len(boards) // 121 + 1]:
        instance = replace(solved, board=tiles)
        exact = distances(solved).distance(instance)
        for solver in (backtrack, astar, bfs, dfs, fast):
            for any_length in (False, True):
                outcome = solver.solve(instance, Request(any_length=any_length))
                found = length(instance, outcome)
                assert (found is None) == (exact is None)
                assert found == exact or not outcome.optimal
                assert outcome.optimal or any_length or solver is dfs or exact is None


@pytest.mark.thorough
def test_heuristics_never_overestimate_on_the_whole_graph():
    solved = solved_board({})
    table = distances(solved)
    weakest, middle, strongest = misplaced(solved), manhattan(solved), conflict(solved)
    for depth in range(table.deepest + 1):
        for index in range(table.count(depth)):
            tiles = table.board(depth, index).board
            assert weakest(tiles) <= middle(tiles) <= strongest(tiles) <= depth


@pytest.mark.parametrize("options", [{"size": "4x4"}, {"size": "2x5", "pocket": True}])
def test_a_move_changes_the_conflict_estimate_by_one(options):
    instance, random = solved_board(options), Random(1)
    estimate = conflict(instance)
    for _ in range(3000):
        before, instance = instance, scrambles.walk(instance, 1, random)
        assert abs(estimate(before.board) - estimate(instance.board)) == 1


@pytest.mark.parametrize("size", ["3x3", "2x5", "3x4", "4x3", "4x4", "3x6", "5x5", "8x8", "9x12"])
def test_fast_is_shortest_for_any_shape_and_goal(size):
    random = Random(size)
    for _ in range(2):
        goal = scrambles.shuffled(solved_board({"size": size}), random).board
        solved = replace(solved_board({"size": size}), board=goal, goal=goal)
        for _ in range(4):
            instance = scrambles.walk(solved, 24, random)
            expected = length(instance, astar.solve(instance, Request(), "conflict"))
            assert length(instance, fast.solve(instance, Request())) == expected


def test_fast_finds_korfs_lengths(shared_data):
    cases = PUZZLE.read(Source.from_path(shared_data / "sliding/korf100.txt"), {"goal": "first"})
    lengths = (shared_data / "sliding/korf100-lengths.txt").read_text().split()
    for case, expected in list(zip(cases, lengths, strict=True))[::10]:
        assert length(case.instance, fast.solve(case.instance, Request())) == int(expected)


@pytest.mark.parametrize("pocket", [False, True])
@pytest.mark.parametrize("size", ["2x2", "3x3", "2x9", "9x2", "4x5", "10x10", "32x32"])
def test_any_length_solves_any_board(size, pocket):
    random = Random(size)
    solved = solved_board({"size": size, "pocket": pocket})
    for _ in range(max(1, 600 // len(solved.goal))):
        goal = scrambles.walk(scrambles.shuffled(solved, random), random.randrange(9), random).board
        instance = replace(scrambles.shuffled(solved, random), goal=goal)
        assert length(instance, fast.solve(instance, Request(any_length=True))) is not None


@pytest.mark.parametrize("solver", [backtrack, astar, dfs, fast])
def test_a_spent_budget_claims_nothing(solver):
    assert solver.solve(board("867254301"), Request(budget=5)).status == "gave-up"


def test_bfs_gives_up_on_a_large_board():
    assert bfs.solve(solved_board({"size": "4x4"}), Request()).status == "gave-up"


@pytest.mark.parametrize("solver", [backtrack, astar, dfs])
def test_a_trace_ends_at_the_goal_and_changes_nothing(solver):
    instance, steps = board("1 2\n0 3"), []
    assert solver.solve(instance, Request(trace=steps.append)) == solver.solve(instance, Request())
    last = max(index for index, step in enumerate(steps) if step.kind == "solution")
    assert steps[last - 1].values == ("1", "2", "3", "_")
