import pytest

from puzzles.errors import InputError, as_flag, worded
from puzzles.sliding.record import PUZZLE
from puzzles.source import Source

BOARD = (2, 8, 3, 1, 6, 4, 7, 0, 5)
TILES = " ".join(map(str, range(16)))


def read(source, **options):
    source = Source.from_text(source, "f") if isinstance(source, str) else source
    return [case.instance for case in PUZZLE.read(source, options)]


def reason(instance):
    return worded(PUZZLE.certificate(instance, False).reason, as_flag)


def test_numbered_boards(given):
    boards = read(given("numbered15.txt"), goal="first")
    assert [(it.rows, it.board[:3]) for it in boards] == [(4, (1, 0, 2)), (4, (1, 2, 0))]


@pytest.mark.parametrize("number", ["{} ", "{}. ", "{}: ", "{}) ", "{},", "{}\t"])
@pytest.mark.parametrize("board", ["2 8 3 1 6 4 7 0 5", "283164705"])
@pytest.mark.parametrize("first", [1, 9, 55])
def test_a_number_is_no_tile(number, board, first):
    text = "\n\n".join(number.format(first + at) + board for at in range(3))
    assert [it.board for it in read(text)] == [BOARD] * 3


def test_what_is_a_board_as_it_stands_has_no_number():
    assert [it.columns for it in read(f"16 {TILES}\n" * 2)] == [17, 17]
    assert [it.rows for it in read("12 1 0 2 3 4 5 6 7 8\n9 10 11 13 14 15 16 17 18 19")] == [2]


def test_a_damaged_numbered_board_is_an_error():
    with pytest.raises(InputError, match=r"f:2: .*15 cells"):
        read(f"1 {TILES}\n2 {TILES[2:]}")


def test_a_title_never_holds_a_board():
    with pytest.raises(InputError, match="f:1: "):
        read("Board 2831647_5\n123456780")


def test_a_workbook(workbook):
    assert read(workbook([["Monday"], [2, 8, 3], [1, 6, 4], [7, None, 5]]))[0].board == BOARD


def test_unsolvable_names_the_goal_and_those_that_can_be_reached(given):
    [board] = read(given("snail.txt"))
    assert "the goal here is `last`" in reason(board)
    assert reason(board).endswith("with --goal spiral the board can be solved")
    [board] = read(given("snail.txt"), goal="Snail")
    assert PUZZLE.certificate(board, True).cost == 1
    [board] = read("123456780\n\n213456780")
    assert "the one that was given, and with --goal last or --goal first the" in reason(board)
    assert "--goal" not in reason(read("size 1x4\n2 1 3 0")[0])
