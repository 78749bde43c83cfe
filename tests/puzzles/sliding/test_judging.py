from dataclasses import replace
from itertools import permutations

import pytest

from puzzles.dialect import Reading
from puzzles.sliding.boards import solved_board
from puzzles.sliding.distances import distances
from puzzles.sliding.parity import is_solvable
from puzzles.sliding.record import PUZZLE
from tests.support import answer_in, read_output

BOARD = PUZZLE.restore("1 2 3\n4 0 6\n7 5 8", None)


def whole_graph(solved):
    depths, queue = {solved.goal: 0}, [solved.goal]
    moves = solved.moves
    for board in queue:
        blank = board.index(0)
        for _, cell in moves[blank]:
            tiles = list(board)
            tiles[blank], tiles[cell] = tiles[cell], 0
            if (after := tuple(tiles)) not in depths:
                depths[after] = depths[board] + 1
                queue.append(after)
    return depths


SMALL = [
    {"size": size, "goal": goal, "pocket": pocket}
    for size in ("1x1", "1x4", "3x1", "2x2", "2x3", "3x2")
    for goal, pocket in (("last", False), ("spiral", False), ("last", True))
]


@pytest.mark.parametrize(
    "options", [*SMALL, {"goal": "1 0/2 4", "pocket": True}, {"size": "2x4"}, {"size": "3x3"}]
)
def test_parity_and_distances_match_the_whole_graph(options):
    solved = solved_board(options)
    depths = whole_graph(solved)
    for board in permutations(solved.goal):
        assert is_solvable(replace(solved, board=board)) == (board in depths)
    table = distances(solved)
    assert depths == {
        table.board(depth, index).board: depth
        for depth in range(table.deepest + 1)
        for index in range(table.count(depth))
    }


def test_certificates():
    hardest = PUZZLE.restore("8 6 7 2 5 4 3 0 1", None)
    exact = PUZZLE.certificate(hardest, exhaustive=True)
    assert exact.cost == PUZZLE.check(hardest, exact.witness).cost == 31
    assert PUZZLE.certificate(hardest, exhaustive=False).cost is None
    refuted = PUZZLE.certificate(PUZZLE.restore("123456870", None), exhaustive=True)
    assert not refuted.solvable
    assert "1 swap (odd)" in refuted.reason


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ("DD", "move 2 (D) takes the blank off the board"),
        ("D", "row 3, column 2 holds the blank, not 8"),
        ("-", "do not end at the goal"),
        ("DRx", "move 3 is not U, D, L or R"),
    ],
)
def test_the_checker_names_the_fault(answer, fault):
    assert fault in PUZZLE.check(BOARD, answer).fault
    assert "goal" in PUZZLE.draw(BOARD, answer, PUZZLE.check(BOARD, answer).marks)


@pytest.mark.parametrize(
    "output",
    [
        "DR\n",
        "d, r",
        "['Down', 'Right']",
        "1. down\n2. right",
        "2\nDR",
        "Moves: D -> R",
        "Solution found in 2 moves\nDR\nNodes expanded: 12\nTime: 0.01 s",
        "Enter the board: ['down', 'right']",
        "Searching with A*\nMove 1: Down\nMove 2: Right\nDone!",
        "Move down\nMove right",
        "Solving it...\n1. move the blank down\n2. move the blank right",
        "Board? 1 2 3\n4 0 6\n7 5 8\n\n1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n7 8 0\nNodes: 123",
        "5 8",
        "(1, 1, 2, 1), (2, 1, 2, 2)",
        "['D', 'R']\n1 4 7 2 0 5 3 6 8\n1 4 7 2 5 0 3 6 8\n1 4 7 2 5 8 3 6 0",
        "1 2 3 4 5 6 7 0 8\n1 2 3 4 5 6 7 8 0",
        "Step 0:\n123\n4_6\n758\nStep 1:\n123\n456\n7_8\nStep 2:\n123\n456\n78_",
        "Minimum number of moves = 2\n3\n1 2 3\n4 0 6\n7 5 8\n\n"
        "3\n1 2 3\n4 5 6\n7 0 8\n\n3\n1 2 3\n4 5 6\n7 8 0\n",
    ],
)
def test_answers_as_people_give_them(output):
    assert answer_in(PUZZLE, BOARD, output) == "DR"


def test_answers_that_are_not_paths():
    def fault(output):
        attempt = read_output(PUZZLE, BOARD, output)
        return attempt.fault or PUZZLE.check(BOARD, attempt.run.answer).fault

    assert answer_in(PUZZLE, BOARD, "No solution possible") == "unsolvable"
    assert answer_in(PUZZLE, BOARD, "") == "-"
    assert "tile 1 is not beside the blank" in fault("5 1")
    assert "board 1 is not one move from the start" in fault("1 2 3\n4 5 6\n0 7 8")
    for output in ("Board: no path", "1 2 3\n4 0 6\n7 5 8\nThe puzzle cannot be solved.", "-1"):
        assert answer_in(PUZZLE, BOARD, output) == "unsolvable"
    solved = replace(BOARD, board=BOARD.goal)
    for output in ("Solution found in 0 moves", "It is already solved!", "Found it\nThe path: []"):
        assert answer_in(PUZZLE, solved, output) == "-"
    for output in ("D\nR\nX", "D\nsideways\nR"):
        assert "is not U, D, L or R" in fault(output)
    assert "also says that there is no solution" in fault("DR\nunsolvable")
    assert "the answer is `unsolvable`" in fault("[]")
    assert read_output(PUZZLE, BOARD, "Error: bad board").run.unread == "Error: bad board"
    assert read_output(PUZZLE, BOARD, "Minimum number of moves = 2").run.cost == 2


@pytest.mark.parametrize(
    "output",
    [
        "Expanding\n1 2 3\n4 0 6\n7 5 8\nExpanding\n1 2 3\n4 5 6\n7 0 8\nFound it",
        "Move: Up\n1 0 3\n4 2 6\n7 5 8\nMove: Left\n1 2 3\n4 5 6\n0 7 8\nFound it",
    ],
)
def test_the_boards_of_a_search_are_no_wrong_path(output):
    found = PUZZLE.dialect.find(BOARD, output, Reading("path", is_text_form=False))
    assert (found.claims, "log of its search" in found.doubt) == (False, True)


def test_a_long_log_may_have_counts_that_look_like_rows():
    boards = list(whole_graph(replace(BOARD, goal=BOARD.board)))[:900]
    rows = ("\n".join(" ".join(map(str, it[at : at + 3])) for at in (0, 3, 6)) for it in boards)
    log = "".join(f"State: {number}\n{it}\n\n" for number, it in enumerate(rows))
    assert not PUZZLE.dialect.find(BOARD, log, Reading("path")).claims


def test_moves_may_name_the_tile():
    assert answer_in(PUZZLE, BOARD, "up left", {"moves": "tile"}) == "DR"


def test_steps_show_every_board():
    pictures = list(PUZZLE.steps(BOARD, "DR"))
    assert len(pictures) == 3
    assert pictures[-1] == "move 2 of 2: blank right\n 1  2  3\n 4  5  6\n 7  8  _"


def board(size, tiles, **options):
    return replace(solved_board({"size": size, **options}), board=tiles)


@pytest.mark.parametrize(
    ("instance", "words"),
    [
        (board("2x2", (1, 2, 0, 3)), "1 swap (odd) from the goal and the blank is 1 step (odd)"),
        (board("2x2", (0, 1, 2, 3)), "3 swaps (odd) from the goal but the blank is 2 steps (even)"),
        (
            board("2x2", (2, 1, 3, 0)),
            "`last` (the tiles in order, then the blank), and with `goal='first'` the board",
        ),
        (board("2x2", (1, 0, 3, 2)), "the blank is 1 step (odd)"),
        (board("1x3", (2, 1, 0)), "a single row, and the goal has 1 before 2"),
        (board("3x1", (2, 1, 0)), "a single column"),
        (board("2x2", (2, 3, 1, 0), goal="2 1/3 0"), "the one that was given"),
    ],
)
def test_certificates_say_why(instance, words):
    assert words in PUZZLE.certificate(instance, exhaustive=False).reason


def test_certificates_speak_of_other_goals_only_where_they_would_help():
    for instance in (BOARD, board("1x3", (2, 1, 0))):
        assert "can be solved" not in PUZZLE.certificate(instance, exhaustive=False).reason


def test_a_table_has_paths_for_solvable_small_boards_alone():
    assert distances(solved_board({"size": "1x11"})) is None
    assert distances(solved_board({"size": "1x10"})).deepest == 9
    swapped = board("2x2", (2, 1, 3, 0))
    assert distances(swapped).shortest_path(swapped) is None


def test_a_fault_names_the_pocket_the_rest_of_the_moves_and_the_way_to_say_no():
    solved = solved_board({"size": "2x2", "goal": "first", "pocket": True})
    assert "the pocket" in PUZZLE.check(solved, "LL").fault
    assert PUZZLE.check(BOARD, "DRxy").fault.endswith(": 'xy'")
    assert ["unsolvable" in PUZZLE.check(BOARD, it).fault for it in ("-", "D")] == [True, False]
