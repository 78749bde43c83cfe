SOLVER = """
import sys, time
from pathlib import Path
def solve(text):
    with Path("asked.log").open("a") as log:
        print(text.strip(), file=log)
    return {answer}
"""
FULL = "".join(
    str((3 * row + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9)
)


def hunt(cli, write, puzzle, answer):
    write("mine.py", SOLVER.format(answer=answer))
    write("cases/sudoku-1.txt", puzzle)
    done = cli("validate sudoku mine.py:solve --out cases")
    assert done.code == 1
    return done.out


def test_a_full_grid_is_drawn_once_and_not_shrunk_further(cli, write, tmp_path):
    out = hunt(cli, write, "." * 27 + FULL[27:], "'unsolvable'")
    assert "It is solved as it stands." in out
    assert "A right answer" not in out
    assert len((tmp_path / "asked.log").read_text().split()) == 2


def test_a_direction_is_left_after_three_timeouts(cli, write, tmp_path):
    answer = "time.sleep(9) if text.count('.') > 9 else 'unsolvable' if text.count('.') == 9 else 1"
    hunt(cli, write, "." * 9 + FULL[9:], answer)
    asked = (tmp_path / "asked.log").read_text().split()
    assert sum(text.count(".") > 9 for text in asked) == 3
