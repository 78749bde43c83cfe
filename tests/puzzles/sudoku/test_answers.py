from random import Random

import pytest

from puzzles.sudoku.grids import emptied, full_grid
from puzzles.sudoku.record import PUZZLE
from tests.support import answer_in, read_output

FULL = full_grid(9, Random(0))
SUDOKU = emptied(FULL, range(0, 81, 2))
ANSWER, ECHO = PUZZLE.text(FULL), PUZZLE.draw(SUDOKU)
ROWS = [ANSWER[start : start + 9] for start in range(0, 81, 9)]


@pytest.mark.parametrize(
    "output",
    [
        f"{ANSWER}\n",
        "\r\n".join(ROWS),
        "\n".join(" ".join(row) for row in ROWS),
        "\n".join(" ".join(f"{digit}.0" for digit in row) for row in ROWS),
        str([[int(digit) for digit in row] for row in ROWS]),
        str([list(row) for row in ROWS]),
        PUZZLE.draw(FULL),
        PUZZLE.draw(FULL).replace("+", "."),
        f"Solution: {ANSWER}",
        f"Solution: {ANSWER}\nTime: 3 ms",
        "Enter puzzle: " + "\n".join(ROWS) + "\nNodes: 123456789",
        "Row? Row? " + "\n".join(" ".join(row) for row in ROWS),
        "> " + PUZZLE.draw(FULL),
        "\n".join(f"Row {at}: {row}" for at, row in enumerate(ROWS, 1)),
        "\n".join([*ROWS, "Time: 0.0012345"]),
        f"Enter puzzle: {PUZZLE.text(SUDOKU)}\n{ANSWER}",
        f"Solved in 12 ms\n{ANSWER}",
        f"Puzzle:\n{ECHO}\nSolution:\n{PUZZLE.draw(FULL)}",
    ],
)
def test_layouts(output):
    assert answer_in(PUZZLE, SUDOKU, output) == ANSWER


@pytest.mark.parametrize(
    "output",
    [
        "unsolvable\n",
        "None",
        f"{ECHO}\nNo solution exists.",
        "Enter puzzle: Invalid sudoku!",
        "Sorry, there is no solution for this puzzle.\nTime: 3 ms",
    ],
)
def test_ways_to_say_unsolvable(output):
    assert answer_in(PUZZLE, SUDOKU, output) == "unsolvable"


@pytest.mark.parametrize(
    "output",
    [
        "",
        "hello",
        "No solution found within the time limit",
        "Invalid input",
        f"Solution: {ANSWER}\nunsolvable",
        ANSWER[1:],
        ANSWER * 2,
        ECHO,
        f"{ANSWER}\nunsolvable",
        f"10{ANSWER[1:]}",
    ],
)
def test_what_is_not_one_answer_fails_the_check(output):
    attempt = read_output(PUZZLE, SUDOKU, output)
    assert attempt.run.status != "unsolvable"
    assert attempt.fault or PUZZLE.check(SUDOKU, attempt.run.answer or "").fault


def test_full_rows_among_steps_that_show_spaces_are_no_answer():
    rows = [" ".join(ANSWER[at : at + 9]) for at in range(0, 81, 9)]
    step = "\n".join([*rows[:3], *(row[2:] for row in rows[3:6]), *rows[6:], "", *rows[:5], ""])
    assert answer_in(PUZZLE, SUDOKU, step * 7 + "\n".join(rows) + "\n0.25") == ANSWER


def test_a_large_grid():
    full = full_grid(16, Random(0))
    assert answer_in(PUZZLE, full, PUZZLE.draw(full)) == PUZZLE.text(full)


@pytest.mark.parametrize("size", range(4, 26))
def test_a_drawing_fits_and_shows_every_mark(size):
    full = full_grid(size, Random(0))
    plain = PUZZLE.draw(full)
    assert max(map(len, plain.splitlines())) <= 80
    for column in range(size):
        marked = PUZZLE.draw(full, None, [(0, column)])
        assert f">{full.cells[column]}<" in marked.replace(" ", "")
        assert len(marked) == len(plain)


def test_an_answer_that_is_no_grid_draws_the_givens():
    assert PUZZLE.draw(SUDOKU, "oops") == ECHO
    assert "?" in PUZZLE.draw(SUDOKU, "\x1b" + ANSWER[1:])
