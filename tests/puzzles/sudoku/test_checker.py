from itertools import combinations
from random import Random

import pytest

from puzzles.errors import InputError
from puzzles.sudoku.grids import changed, emptied, full_grid
from puzzles.sudoku.instance import Sudoku, box_shape, from_line, units
from puzzles.sudoku.record import PUZZLE

EMPTY = from_line("." * 16)
SOLVED = "1234341221434321"


def test_box_shapes():
    shapes = {4: (2, 2), 6: (2, 3), 7: (1, 7), 8: (2, 4), 9: (3, 3), 12: (3, 4), 49: (7, 7)}
    assert {size: box_shape(size) for size in shapes} == shapes


@pytest.mark.parametrize(
    ("answer", "fault", "marks"),
    [
        (SOLVED, None, ()),
        ("", "the answer is not a grid of 16 cells: it is empty", ()),
        (SOLVED + "1", f"the answer is not a grid of 16 cells: it is '{SOLVED}1'", ()),
        (SOLVED[:-1] + ".", "row 4, column 4 is left empty", ((3, 3),)),
        ("5" + SOLVED[1:], "row 1, column 1 holds '5', not one of 1 to 4", ((0, 0),)),
        ("١" + SOLVED[1:], "row 1, column 1 holds '١', not one of 1 to 4", ((0, 0),)),
        ("3234141221434321", "row 1 has 3 twice", ((0, 0), (0, 2))),
        ("2134341221434321", "column 1 has 2 twice", ((0, 0), (2, 0))),
        ("1234234134124123", "box 1 has 2 twice", ((0, 1), (1, 0))),
    ],
)
def test_names_the_rule_and_the_place(answer, fault, marks):
    checked = PUZZLE.check(EMPTY, answer)
    assert (checked.fault and checked.fault.partition(", at")[0], checked.marks) == (fault, marks)


def test_a_valid_grid_must_keep_the_givens():
    checked = PUZZLE.check(from_line(".3" + "." * 14), SOLVED)
    assert checked.fault == "the given 3 at row 1, column 2 became 2"


@pytest.mark.parametrize("size", [4, 6, 8, 9, 12, 16])
def test_agrees_with_the_units_on_shuffled_lines(size):
    random, empty, verdicts = Random(size), Sudoku(size, (0,) * size**2), set()
    for _ in range(60):
        grid = full_grid(size, random)
        first, second = random.sample(random.choice([units(size)[:size], units(size)[size:]]), 2)
        moves = zip(first + second, second + first, strict=True)
        grid = changed(grid, {target: grid.cells[origin] for target, origin in moves})
        valid = all(len({grid.cells[cell] for cell in unit}) == size for unit in units(size))
        assert (PUZZLE.check(empty, PUZZLE.text(grid)).fault is None) == valid
        verdicts.add(valid)
    assert verdicts == {True, False}


def test_two_givens_clash_exactly_when_they_share_a_unit():
    for pair in combinations(range(36), 2):
        sudoku = changed(Sudoku(6, (0,) * 36), dict.fromkeys(pair, 6))
        certificate = PUZZLE.certificate(sudoku, False)
        if any(set(pair) <= set(unit) for unit in units(6)):
            assert not certificate.solvable
            assert certificate.marks == tuple(divmod(cell, 6) for cell in pair)
        else:
            assert certificate is None


def test_a_cell_with_no_value_left():
    certificate = PUZZLE.certificate(from_line("..12.3..4......."), False)
    assert (certificate.solvable, certificate.marks) == (False, ((0, 0),))


def test_a_full_grid_is_its_own_witness():
    assert PUZZLE.certificate(from_line(SOLVED), False).witness == SOLVED
    assert PUZZLE.certificate(emptied(from_line(SOLVED), [0]), False) is None


@pytest.mark.parametrize("text", ["", "1", "." * 80, "5" + "." * 15, "0 " * 99 + "11"])
def test_restore_refuses_damage(text):
    with pytest.raises(InputError):
        PUZZLE.restore(text, None)


@pytest.mark.parametrize("size", [9, 10])
def test_a_solution_passes_with_its_own_givens(size):
    grid = full_grid(size, Random(0))
    assert PUZZLE.check(emptied(grid, range(size)), PUZZLE.text(grid)).fault is None


def test_boxes_are_numbered_in_reading_order():
    clash = PUZZLE.certificate(from_line("..1....1........"), False)
    assert "box 2 has 1 twice" in clash.reason
