"""`--hints`: the suspects and the fix, from the command line to each output."""

import json
import os
import shutil
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from compare.hunt.locate import locating, trials
from compare.hunt.locate.edits import edits_of
from compare.hunt.locate.switches import MARK, Switchboard
from compare.hunt.locate.syntax import Source
from tests.support import ROOT

RIGHT = (ROOT / "tests/specimens/originals/sudoku_in_place.py").read_text()
SHORT_BOX = RIGHT.replace("left + 3", "left + 2")
MARKED_EARLY = """\
from heapq import heappop, heappush

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)

def far(a, b):
    return abs(a // 3 - b // 3) + abs(a % 3 - b % 3)

def children(state):
    for tile in (it for at, it in enumerate(state) if far(at, state.index(0)) == 1):
        yield tuple(0 if it == tile else it or tile for it in state)

def manhattan(state):
    return sum(far(at, tile - 1) for at, tile in enumerate(state) if tile != 0)

def solve(start):
    heap, seen = [(0, tuple(start), [tuple(start)])], set()
    while heap:
        _, state, path = heappop(heap)
        if state == GOAL:
            return path
        for child in children(state):
            if child not in seen:
                seen.add(child)
                heappush(heap, (len(path) + manhattan(child), child, [*path, child]))
"""
QUICK = "-n 20 --solvable-only --skip-kind hard --skip-kind nearly-empty"


@pytest.fixture(autouse=True)
def _time_enough_on_a_busy_machine(monkeypatch):
    monkeypatch.setattr(locating, "SECONDS", 150.0)
    monkeypatch.setattr(trials, "FRESH_CASES", 25)


def hinted(cli, solver, flags="--hints fix"):
    done = cli(f"validate sudoku {solver} {QUICK} --json hunt.json {flags}")
    assert done.code == 1, done.out + done.err
    return done, json.loads(Path("hunt.json").read_text())["solvers"][0]["findings"][0]


def apply_the_patch():
    [patch] = Path("crosscheck-cases").glob("*.patch")
    subprocess.run(["git", "apply", patch], check=True)


def test_a_line_and_its_fix_reach_every_output(cli, write):
    solver = write("mine.py", SHORT_BOX)
    done, finding = hinted(cli, "mine.py", "--hints fix --junit junit.xml")
    text = "for c in range(left, left + 2):"
    assert finding["suspects"][0] == {"file": "mine.py", "line": 13, "text": text}
    assert finding["fix"]["whole"]
    assert finding["fix"]["cases"] >= 20
    assert done.out.index("FAIL:") < done.out.index("Most likely at mine.py:13, in is_valid.")
    assert cli("report hunt.json -o report.html").code in (0, 1)
    for output in (done.out, Path("junit.xml").read_text(), Path("report.html").read_text()):
        assert "+    for c in range(left, left + 3):" in output
    assert solver.read_text() == SHORT_BOX
    apply_the_patch()
    assert solver.read_text() == RIGHT


@pytest.mark.thorough
def test_lines_alone_give_nothing_away(cli, write):
    write("mine.py", SHORT_BOX)
    done, finding = hinted(cli, "mine.py", "--hints lines --feedback pages")
    [page] = Path("pages").glob("*.html")
    for output in (done.out, page.read_text(), Path("hunt.json").read_text()):
        assert "mine.py:13" in output
        assert "left + 3" not in output
    assert finding["fix"] is None
    assert not list(Path().rglob("*.patch"))


def test_no_hints(cli, write):
    write("mine.py", SHORT_BOX)
    done, finding = hinted(cli, "mine.py", "--hints none")
    assert (finding["suspects"], finding["fix"]) == ([], None)
    assert done.out.splitlines()[-1].startswith("FAIL")


@pytest.mark.thorough
def test_with_no_fix_it_says_so_and_names_the_crash(cli, write, monkeypatch):
    monkeypatch.setattr(locating, "SECONDS", 10.0)
    write("mine.py", RIGHT.replace("col - col % 3", "corner_of(col + 0)"))
    done, finding = hinted(cli, "mine.py")
    assert finding["suspects"][0]["line"] == 11
    assert finding["fix"] is None
    assert "No fix was found" in done.out


@pytest.mark.thorough
class TestAtLength:
    def test_two_bugs_give_two_fixes(self, cli, write):
        solver = write("mine.py", SHORT_BOX.replace("range(1, 10)", "range(1, 9)"))
        done, finding = hinted(cli, "mine.py")
        assert {it["line"] for it in finding["suspects"][:2]} == {13, 32}
        assert "With both changes" in done.out
        apply_the_patch()
        assert solver.read_text() == RIGHT

    def test_a_missing_undo(self, cli, write):
        solver = write("mine.py", RIGHT.replace("            board[row][col] = 0\n", ""))
        assert hinted(cli, "mine.py")[1]["fix"]["whole"]
        apply_the_patch()
        assert solver.read_text() == RIGHT

    def test_a_cheaper_route_that_is_dropped(self, cli, write):
        write("mine.py", MARKED_EARLY)
        done = cli("validate sliding mine.py --first --solvable-only --hints fix")
        assert "Most likely at mine.py:23, in solve. With this change it passes" in done.out

    def test_a_notebook(self, cli, write):
        def notebook(code):
            cells = [{"cell_type": "code", "source": it.splitlines(True)} for it in ("x = 1", code)]
            return json.dumps({"cells": cells}, indent=1)

        solver = write("mine.ipynb", notebook(SHORT_BOX))
        done, _ = hinted(cli, "mine.ipynb")
        assert "(code cell 2, line 13)" in " ".join(done.out.split())
        apply_the_patch()
        assert solver.read_text() == notebook(RIGHT)

    def test_ctrl_c_loses_nothing(self, write, tmp_path):
        write("mine.py", RIGHT.replace("row - row % 3", "min(row, 6)"))
        line = f"-m compare validate sudoku mine.py {QUICK} --json hunt.json"
        pipes = {
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            "text": True,
            "env": {**os.environ, "PYTHONPATH": str(ROOT)},
        }
        with subprocess.Popen([sys.executable, *line.split()], cwd=tmp_path, **pipes) as process:
            next(line for line in process.stdout if line.startswith("FAIL"))
            next(line for line in process.stderr if line.startswith("Looking"))
            process.send_signal(signal.SIGINT)
            assert process.wait(20) == 1
        assert json.loads((tmp_path / "hunt.json").read_text())["solvers"][0]["result"] == "wrong"


BRACES = """\
    {bool} fits({grid}, {int}row, {int}col, {int}v) {{
        for ({let} i = 0; i < 9; i++) {{
            if (b[row][i] == v || b[i][col] == v) return false;
        }}
        for ({let} r = row - row % 3; r < row - row % 3 + 3; r++)
            for ({let} c = col - col % 3; c < col - col % 3 + 3; c++)
                if (b[r][c] == v) return false;
        return true;
    }}

    {bool} solve({grid}) {{
        for ({let} row = 0; row < 9; row++)
            for ({let} col = 0; col < 9; col++)
                if (b[row][col] == 0) {{
                    for ({let} v = 1; v <= 9; v++) {{
                        if (fits(b, row, col, v)) {{
                            b[row][col] = v;
                            if (solve(b)) return true;
                            b[row][col] = 0;
                        }}
                    }}
                    return false;
                }}
        return true;
    }}
"""
C = BRACES.format(bool="bool", grid="int b[9][9]", int="int ", let="int")
JAVA = BRACES.format(bool="static boolean", grid="int[][] b", int="int ", let="int")
LANGUAGES = {
    "mine.c": ("cc", f"#include <stdbool.h>\n{C}"),
    "mine.cpp": ("c++", f"#include <vector>\n{C}"),
    "Mine.java": ("javac", f"public class Mine {{\n{JAVA}}}\n"),
    "mine.js": ("node", "\n" + BRACES.format(bool="function", grid="b", int="", let="let")),
}


@pytest.mark.skipif(not shutil.which("cc"), reason="no C compiler")
def test_a_switch_does_what_its_edit_does(tmp_path):
    code = b"""int f(int n) {
    int total = 0;
    if (n < 4) for (int i = 0; i < n; i++) total += i;
    else return -1;
    return total;
}
int main(void) { return f(4) + 1; }
"""
    source = Source(tmp_path / "a.c", "a.c", code)
    board = Switchboard([source], edits := edits_of(source))
    source.path.write_bytes(board.texts()[source])
    subprocess.run(["cc", "-Werror=return-type", "a.c"], cwd=tmp_path, check=True)

    def run(*changes, tracing=False):
        texts = [code.replace(*change) for change in changes]
        setting = board.setting([it for it in edits if it.applied() in texts], tracing)
        return subprocess.run(tmp_path / "a.out", env=setting, capture_output=True, text=True)

    assert run().returncode == 0
    assert run((b"n < 4", b"n <= 4")).returncode == 7
    assert run((b"n < 4", b"n <= 4"), (b"i < n", b"i <= n")).returncode == 11
    assert {int(line) for _, line in MARK.findall(run(tracing=True).stderr)} == {1, 3, 4, 7}


@pytest.mark.thorough
@pytest.mark.parametrize("name", LANGUAGES)
def test_other_languages(cli, write, name):
    tool, right = LANGUAGES[name]
    if not shutil.which(tool):
        pytest.skip(f"no {tool}")
    solver = write(name, right.replace("v <= 9", "v < 9"))
    _, finding = hinted(cli, name)
    assert finding["suspects"][0]["line"] == 16
    apply_the_patch()
    assert solver.read_text() == textwrap.dedent(right)
