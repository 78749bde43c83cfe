"""`--heuristic`, and the boards that a hunt aims at a heuristic that overestimates."""

from heapq import heappop, heappush
from itertools import islice

import pytest

from compare.hunt.locate.heuristics import calling
from puzzles.sliding.boards import solved_board
from puzzles.sliding.estimates import Estimates, EveryBoard
from tests.support import ROOT

GOAL = [1, 2, 3, 4, 5, 6, 7, 8, 0]
A_STAR = (ROOT / "tests/specimens/originals/sliding_astar.py").read_text()
MISPLACED = "def h(board, goal):\n    return sum(a != b for a, b in zip(board, goal){})\n"


@pytest.fixture(scope="module")
def boards():
    return EveryBoard(solved_board({}))


def test_manhattan_distance_is_beyond_reproach(boards):
    estimates = Estimates(boards, boards.manhattan())
    assert len(boards) == 181_440
    assert (estimates.overestimated, estimates.inconsistency()) == ([], None)
    assert not list(estimates.traps())


def test_a_heuristic_may_be_admissible_and_not_consistent(boards):
    estimates = Estimates(boards, boards.manhattan() * (boards.tiles[:, 0] == 1))
    before, after = estimates.inconsistency()
    assert estimates.overestimated == []
    assert after in boards.neighbours[before]
    assert estimates.values[before] > estimates.values[after] + 1


def test_a_star_goes_wrong_on_every_trap(boards):
    estimates = Estimates(boards, 1.15 * boards.manhattan())

    def length_found(start):
        heap, closed = [(0, 0, start)], set()
        while (step := heappop(heap))[2]:
            _, moves, board = step
            for after in () if board in closed else set(boards.neighbours[board].tolist()):
                heappush(heap, (moves + 1 + estimates.values[after], moves + 1, after))
            closed.add(board)
        return step[1]

    traps = list(islice(estimates.traps(), 5))
    assert [length_found(it) - boards.distance[it] for it in traps] == [2] * 5


@pytest.mark.parametrize(
    ("code", "name", "blanks", "words", "goal"),
    [
        (MISPLACED.format(" if a != 0"), "h", [], "a flat tuple, with 0", GOAL),
        (MISPLACED.format(" if a != '0'"), "h", [], "a flat tuple, with '0'", GOAL),
        (MISPLACED.format(" if a != '_'"), "h", ["_"], "a flat tuple, with '_'", GOAL),
        (MISPLACED.format(""), "h", [], "a flat tuple, with 0", GOAL),
        ("def h(board): return 0", "h", [], "a flat tuple", GOAL),
        (A_STAR, "Node.manhattan", [], "a flat tuple", GOAL),
        (
            "G = [[1, 4, 7], [2, 5, 8], [3, 6, 0]]\ndef h(node):\n"
            "    return sum(0 != node.tiles[r][c] != G[r][c] for r in range(3) for c in range(3))",
            "h",
            [],
            "a list of lists in an object",
            [1, 4, 7, 2, 5, 8, 3, 6, 0],
        ),
    ],
)
def test_how_a_heuristic_takes_a_board(code, name, blanks, words, goal):
    module = type(calling)("mine")
    exec(code, vars(module))
    found = calling._connect(module, name, blanks, GOAL, False)
    assert found["words"].startswith(words)
    assert list(found["goal"]) == goal


def test_a_good_heuristic_alone(cli, write):
    write("mine.py", MISPLACED.format(" if a"))
    done = cli("validate sliding --heuristic mine.py:h")
    said = " ".join(done.out.split())
    assert done.code == 0
    assert "It is consistent" in said
    assert "Manhattan distance, whose mean is 14.00, it is higher on 0.0%" in said


def test_one_that_counts_the_blank(cli, write):
    write("mine.py", MISPLACED.format(""))
    done = cli("validate sliding --heuristic mine.py:h --json -")
    assert done.code == 1
    detail = done.json["solvers"][0]["detail"]
    assert detail == "`h` says 2 for this board, which is 1 move from the goal."


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("sliding --heuristic mine.py:g", "no function g"),
        ("sliding --heuristic mine.py", "write FILE:NAME"),
        ("sliding --heuristic mine.py:h", "no way was found"),
        ("sliding --heuristic mine.py:h --size 4x4", "3x3"),
        ("sudoku --heuristic mine.py:h", "sliding"),
    ],
)
def test_nothing_is_judged_on_a_guess(cli, write, line, said):
    write("mine.py", "def h(text):\n    return len(text)\n")
    done = cli(f"validate {line}")
    assert (done.code, said in done.err) == (2, True), done.err


@pytest.mark.thorough
def test_a_hunt_is_aimed_at_a_slight_overestimate(cli, write):
    write("mine.py", A_STAR.replace("return total", "return total * 1.15"))
    done = cli("validate sliding mine.py -n 6 --first --hints none")
    assert done.code == 1
    assert "`Node.manhattan` says 1.15 for this board, which is 1 move" in " ".join(
        done.out.split()
    )
