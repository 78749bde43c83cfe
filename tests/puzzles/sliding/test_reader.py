import pytest

from puzzles.errors import InputError
from puzzles.sliding.record import PUZZLE
from puzzles.source import Source

E1 = (2, 8, 3, 1, 6, 4, 7, 0, 5)
SPIRAL = (1, 2, 3, 8, 0, 4, 7, 6, 5)


def read(text, **options):
    return [case.instance for case in PUZZLE.read(Source.from_text(text, "f"), options)]


@pytest.mark.parametrize(
    "text",
    [
        "2 8 3\n1 6 4\n7 0 5",
        "\ufeff2,8,3\r\n1,6,4\r\n7,_,5\r\n\r\n",
        "2 8 3 1 6 4 7 H 5",
        "283164705",
        "Start: 283164705",
        "```text\n2 8 3\n1 6 4\n7 0 5\n```",
        "\ufeffMy board;;;\r\n;2;8;3\r\n;1;6;4\r\n;7;;5\r\n;;;\r\n",
        "| 2 | 8 | 3 |\n| 1 | 6 | 4 |\n| 7 |   | 5 |",
        "((2, 8, 3), (1, 6, 4), (7, None, 5))",
        "283\n164\n7x5",
        "[[2, 8, 3], [1, 6, 4], [7, 0, 5]]",
        "[\n [2, 8, 3],\n [1, 6, 4],\n [7, 0, 5]\n]",
        "2 8 3 / 1 6 4 / 7 0 5",
        "3\n\n 2  8  3\n 1  6  4\n 7  0  5",
        "3 3\n2 8 3\n1 6 4\n7 0 5",
        "Puzzle 1\n# easy\n2 8 3\n\n1 6 4\n\n7 0 5 # last row",
        "+---+---+---+\n| 2 | 8 | 3 |\n| 1 | 6 | 4 |\n| 7 | . | 5 |\n+---+---+---+",
    ],
)
def test_forms_of_one_board(text):
    [instance] = read(text)
    assert (instance.rows, instance.columns, instance.board) == (3, 3, E1)
    assert instance.goal == (1, 2, 3, 4, 5, 6, 7, 8, 0)


@pytest.mark.parametrize("goal", ["123804765", "1 2 3\n8 0 4\n7 6 5"])
@pytest.mark.parametrize("board", ["283164705", "2 8 3\n1 6 4\n7 0 5"])
def test_a_goal_follows_a_blank_line(board, goal):
    [instance] = read(f"{board}\n\n{goal}", goal="spiral")
    assert (instance.board, instance.goal) == (E1, SPIRAL)


def test_the_numbers_tell_a_board_from_a_collection():
    assert [it.rows for it in read("0 1 2 3\n4 5 6 7\n8 9 10 11\n12 13 14 15")] == [4]
    assert [it.rows for it in read("0 1 2 3\n" * 4)] == [2] * 4
    assert [it.board for it in read("2 8 3 1 6 4 7 0 5\n" * 9)] == [E1] * 9
    assert len(read("283164705\n" * 200)) == 200
    assert len(read("1 2\n3 0\n---\n283164705")) == 2


def test_whatever_the_grid_lacks_is_in_the_pocket():
    assert read("pocket\n1 2\n3 4")[0].board == (1, 2, 3, 4, 0)
    assert read("2 0\n3 4", pocket=True)[0].board == (2, 0, 3, 4, 1)


def test_the_text_form():
    assert PUZZLE.text(read("123456708")[0]) == "1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n7 8 0"
    assert PUZZLE.text(read("size 1x4\n1 0 2 3")[0]) == "size 1x4\n1 0 2 3\n\n1 2 3 0"
    assert PUZZLE.write(read("1 2\n0 3")[0], {"princeton": True}) == "2\n1 2\n0 3"


@pytest.mark.parametrize("pocket", [False, True])
@pytest.mark.parametrize("size", ["1x1", "1x2", "2x1", "1x4", "4x1", "2x2", "2x4", "4x2", "32x32"])
def test_text_is_read_back(size, pocket):
    for depth in range(4):
        options = {"size": size, "pocket": pocket, "scramble": "walk", "depth": str(depth)}
        [case] = PUZZLE.generate(options, 0, 1, None)
        assert PUZZLE.restore(PUZZLE.text(case.instance), None) == case.instance


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "f: there is no board"),
        ("1 2 3\n4 5\n6 7 0", {}, "f:2: this row has 2 cells"),
        ("1 2 3\n4 5 6\n7 7 0", {}, "f:3: tile 7 appears twice.*lacks tile 8"),
        ("1 2 3\n4 5 6\n7 8 9", {}, "f:3: tile 9 is past.*lacks the blank"),
        ("8 3\n1 6 4\n7 2 5", {}, "f:2: this row has 3 cells.*write the blank as 0"),
        ("1,2,3\n4,5\n6,7,8", {}, "f:2: this row has 2 cells"),
        ("1,2,3,\n4,5,\n6,7,8,", {}, "f:2: this row has 2 cells"),
        ("Board: 283164705\n123456780", {}, "f:1: 'Board:' is not a tile"),
        ("Goal: 123804765\nStart: 283164705", {}, "f:1: give a board, then its goal"),
        ("283164705\n\n123456708\n\nGoal: 123804765", {}, "f:5: .*as `goal`"),
        ("1 2\n3 q", {}, "f:2: 'q' is not a tile"),
        ("1 2 3 4 5 0", {}, "f:1: .*size 2x3"),
        ("0 1 2 3\n0 1 2 3\n0 1 2 2\n0 1 2 3", {}, "f:3: .*each line here is read as a whole"),
        ("1 2\n3 0\n\n1 2\n3 0\n\n1 2\n3 0", {}, "f:7: a third board"),
        ("283164705\n283164705\n\n123456780", {}, "f:4: .*or the goal"),
        ("[\n1,\n2,\n3,\n0\n]", {}, "f:2: .*no shape"),
        ("283164705\n\n123456780", {"goal": "first"}, "f:3: this goal is not"),
        ("1 2\n3 0", {"size": "3x3"}, "f:1: this is 2x2"),
        ("4\n2 8 3\n1 6 4\n7 0 5", {}, "f:2: this is 3x3"),
        ("283164705", {"goal": "middle"}, "`goal`: give last"),
        ("size 33x2\n0", {}, "at most 32x32"),
        ("".join(f"{2 * row} {2 * row + 1}\n" for row in range(99)), {}, "at most 32x32"),
    ],
)
def test_bad_input_names_the_place_and_cause(text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


@pytest.mark.parametrize("between", ",;\t")
@pytest.mark.parametrize("blank", range(9))
def test_an_empty_cell_of_a_sheet_is_the_blank(blank, between):
    board = [3, 2, 1, 4, 5, 6, 7, 8]
    board.insert(blank, 0)
    rows = [between.join(str(tile or "") for tile in board[at : at + 3]) for at in (0, 3, 6)]
    assert [instance.board for instance in read("\n".join(rows))] == [tuple(board)]


@pytest.mark.parametrize(
    "text",
    [
        "start = 283164705\ngoal = 123804765",
        "Initial state:\n2 8 3\n1 6 4\n7 _ 5\nGoal state:\n1 2 3\n8 _ 4\n7 6 5",
        "Start,,\n2,8,3\n1,6,4\n7,,5\n,,\nGoal,,\n1,2,3\n8,,4\n7,6,5",
    ],
)
def test_a_board_and_its_goal_may_have_labels(text):
    assert [(instance.board, instance.goal) for instance in read(text)] == [(E1, SPIRAL)]
