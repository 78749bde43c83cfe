import pytest

from puzzles.crossword.instance import Crossword
from puzzles.crossword.record import PUZZLE
from puzzles.crossword.wordlist import WordList


def crossword(grid, words):
    return Crossword(tuple(grid.split()), WordList.of(words.split()))


CORNER = crossword("C.. .## .#.", "CAT COW CUP DOG")


@pytest.mark.parametrize(
    ("answer", "fault", "marks"),
    [
        ("CAT\nO##\nW#Z", None, 0),
        ("", "has 0 rows, not 3", 0),
        ("CAT\nO#\nW#Z", "row 2 has 2 cells, not 3", 0),
        ("DOG\nO##\nW#Z", "row 1, column 1 is given as C", 1),
        ("CAT\nOX#\nW#Z", "row 2, column 2 is a block", 1),
        ("CAT\nO##\nW#.", "row 3, column 3 must hold a capital letter", 1),
        ("CAT\nO##\nW#z", "row 3, column 3 must hold a capital letter", 1),
        ("CAT\nO##\nW##", "row 3, column 3 must hold a capital letter", 1),
        ("CAT\nO##\nT#Z", "COT (down from row 1, column 1) is not in the word list", 3),
        ("CAT\nA##\nT#Z", "CAT appears twice: across from row 1, column 1 and down", 6),
    ],
)
def test_the_checker_names_the_rule_and_the_place(answer, fault, marks):
    checked = PUZZLE.check(CORNER, answer)
    assert fault in checked.fault if fault else checked.fault is None
    assert len(checked.marks) == marks


def test_a_cell_in_no_slot_does_not_make_another_solution():
    one, same, other = (
        PUZZLE.check(CORNER, answer).identity
        for answer in ("CAT\nO##\nW#Z", "CAT\nO##\nW#Ω", "COW\nA##\nT#Z")
    )
    assert one == same != other


def test_a_whole_given_slot_needs_no_list_but_may_not_repeat():
    assert PUZZLE.check(crossword("XY#..", "AB"), "XY#AB").fault is None
    assert "twice" in PUZZLE.check(crossword("AB#..", "AB"), "AB#AB").fault


@pytest.mark.parametrize(
    ("grid", "words", "reason"),
    [
        ("AB#AB", "CD", "AB is given twice: across from row 1, column 1 and across"),
        ("...", "AB", "no word has the 3 letters of the slot across from row 1, column 1"),
        ("..#..", "AB", "2 slots need a word of 2 letters"),
        ("#. #Z", "AB ZA", "no word fits .Z, down from row 1, column 2"),
        ("AB#A.", "AB CD", "no unused word fits A., across from row 1, column 4"),
    ],
)
def test_certificates_say_where(grid, words, reason):
    certificate = PUZZLE.certificate(crossword(grid, words), False)
    assert not certificate.solvable
    assert reason in certificate.reason
    assert certificate.marks


@pytest.mark.parametrize(("grid", "words"), [("XY#..", "AB"), ("#", ""), ("AB#A.", "AB AC")])
def test_no_certificate_against_a_grid_with_a_fill(grid, words):
    assert PUZZLE.certificate(crossword(grid, words), False) is None


def test_drawing_marks_cells_without_colour():
    assert PUZZLE.draw(crossword(".. .#", ""), "AB\n\x1b#", [(0, 1)]).splitlines() == [
        "    1  2",
        "  ┌──────┐",
        "1 │ A [B]│",
        "2 │ ? ███│",
        "  └──────┘",
    ]


def test_an_answer_of_the_wrong_shape_is_drawn_as_the_grid():
    assert PUZZLE.draw(CORNER, "oops") == PUZZLE.draw(CORNER)


def test_an_unfilled_grid_is_drawn_with_its_short_list():
    assert PUZZLE.draw(CORNER).splitlines()[-1].split()[1:] == sorted(
        CORNER.words.scores, key=lambda word: (len(word), word)
    )


def test_a_length_with_no_word_marks_one_slot():
    assert PUZZLE.certificate(crossword("..#..", "ABC"), False).marks == ((0, 0), (0, 1))
