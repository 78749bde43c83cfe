import textwrap

import pytest

import compare
from tests.support import ROOT

FULL = "".join(
    str((3 * row + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9)
)
PREAMBLE = f"""
import runpy, time
SPECIMENS = runpy.run_path({str(ROOT / "tests/specimens/sudoku.py")!r})
Bug, right = SPECIMENS["Bug"], SPECIMENS["Right"].line
"""


@pytest.fixture
def sudoku_solver(write, tmp_path, monkeypatch):
    """Writes a solver whose body may use `text`, its number of `empty` cells, `right` and `Bug`."""
    monkeypatch.chdir(tmp_path)

    def write_solver(body, name="mine.py"):
        lines = ["empty = text.count('.')", textwrap.dedent(body), "return right(text)"]
        write(name, f"{PREAMBLE}def solve(text):\n" + textwrap.indent("\n".join(lines), "    "))
        return f"{name}:solve"

    return write_solver


@pytest.fixture
def hunt(sudoku_solver):
    """Through the API, whose references stay warm from test to test."""
    return lambda body, **options: compare.validate("sudoku", sudoku_solver(body), **options)
