from pathlib import Path

import compare
from tests.compare.hunt.conftest import FULL
from tests.support import ROOT

LOG = f"""
if all(cell in (".", full) for cell, full in zip(text.strip(), {FULL!r})):
    print(empty, file=open("asked.log", "a"), flush=True)
    {{}}
"""


def asked(hunt, write, puzzle, behaviour, **options):
    """The finding for a solver that misbehaves on parts of FULL, and the parts that it got."""
    write("cases/sudoku-1.txt", puzzle)
    finding = hunt(LOG.format(behaviour), out="cases", first=True, **options).gravest
    return finding, list(map(int, Path("asked.log").read_text().split()))


def test_a_nearly_full_grid_is_only_filled_further(hunt, write):
    finding, empties = asked(hunt, write, "." * 8 + FULL[8:], "return None")
    assert max(empties) == 8
    assert finding.case.instance.cells.count(0) == 1


def test_a_direction_is_left_after_three_timeouts(hunt, write):
    behaviour = "return time.sleep(9) if empty > 9 else None if empty == 9 else right(text)"
    _, empties = asked(hunt, write, "." * 9 + FULL[9:], behaviour, timeout=0.3)
    assert sum(empty > 9 for empty in empties) == 3


def test_a_failure_on_given_letters_keeps_a_given_letter(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(
        "mine.py",
        f"""
        import runpy
        right = runpy.run_path({str(ROOT / "tests/specimens/crossword.py")!r})["Right"].rows
        def solve(text):
            grid = text.split("\\n\\n")[0]
            return None if any(map(str.isalpha, grid)) or len(grid) < 3 else right(text)
        """,
    )
    finding = compare.validate("crossword", "mine.py:solve", first=True).gravest
    assert finding.kind == "given letters"
    assert finding.shrinks
    assert sum(map(str.isalpha, finding.result.text)) == 1
