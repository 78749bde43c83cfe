"""The edits that are tried on a faulty solver, and the diffs that are made of them."""

import json
import subprocess
from pathlib import Path

import pytest

from compare.harness.adapters.adapt.notebooks import code_of
from compare.hunt.locate import patches
from compare.hunt.locate.edits import crashes, edits_of
from compare.hunt.locate.syntax import Source
from tests.support import ROOT

SEARCH = """\
def fill(board, used, words):
    for r in range(9):
        for word in words:
            if word not in used:
                board[r] = word  # place it
                used.add(word)
                if fill(board, used, words):
                    return True
                used.remove(word)
                board[r] = 0
        return False
    return board[0] == 0
"""
A_STAR = """\
def search(start):
    heap, seen = [(0, start)], set()
    while heap:
        cost, state = heappop(heap)
        if state in seen:
            continue
        seen.add(state)
        for after in moves(state):
            if after not in seen:
                heappush(heap, (cost + 1, after))
"""
TOO_EARLY = A_STAR.replace("        if state in seen:\n            continue\n", "").replace(
    "        seen.add(state)\n", ""
)
TOO_EARLY = TOO_EARLY.replace("in seen:\n", "in seen:\n                seen.add(after)\n")
CHOOSING = """\
class Filler:

    def fits(self, taken):
        for slot in taken:
            if slot.size != len(taken[slot]):
                return False
        return True

    def fill(self, taken):
        for word in self.words:
            taken[slot] = word
            if self.fits(taken):
                result = self.fill(taken)
            else:
                del taken[slot]
"""
UNCHECKED = CHOOSING.partition("            if self.fits")[0] + "            r = self.fill(taken)\n"
ERASING = """\
def put(grid, word):
    for r, c in word:
        grid[r][c] = word[r, c]
def erase(grid, word):
    for r, c in word:
        grid[r][c] = "-"
def fill(grid):
    for word in words:
        put(grid, word)
        fill(grid)
        erase(grid, word)
"""
RESTORING = ERASING.replace("  put(", "  saved = [line[:] for line in grid]\n        put(")
RESTORING += "        grid[:] = saved\n"
SIDEWAYS = """\
def moves(i):
    if i - 1 >= 0: yield i - 1
    if i < 8: yield i + 1
    if i < 6: yield i + 3
"""
STEPS = """\
def moves(i):
    for step in (-3, -1, 1, 3):
        j = i + step
        if 0 <= j < 9:
            yield j
"""
BRACES = """\
int fill(int b[9][9], int row, int col) {
    for (int v = 1; v <= 9; v++) {
        if (b[row][col] == 0 && ok(v)) {
            b[row][col] = v;
            if (fill(b, row, col + 1)) return 1;
            b[row][col] = 0;
        }
    }
    return 0;
}
"""
IN_BRACES = {
    "a.c": BRACES,
    "a.cpp": BRACES,
    "A.java": f"class A {{\n{BRACES.replace('int b[9][9]', 'int[][] b')}}}\n",
    "a.js": BRACES.replace(
        "int fill(int b[9][9], int row, int col)", "function fill(b, row, col)"
    ).replace("int v", "let v"),
}


def mends(broken, right, name="a.py"):
    source = Source(Path(name), name, broken.encode())
    return [edit for edit in edits_of(source) if edit.applied().decode() == right]


@pytest.mark.parametrize(
    ("right", "slip"),
    [
        ("range(9)", "range(8)"),
        ("word not in used", "word in used"),
        ("board[r] = word ", "board[r] = words "),
        ("                used.remove(word)\n", ""),
        ("                board[r] = 0\n", ""),
        ("                used.add(word)\n", ""),
        ("        return False", "            return False"),
        ("        return False", "    return False"),
        (
            "if fill(board, used, words):\n                    return True",
            "fill(board, used, words)",
        ),
        (
            "fill(board, used, words):\n                    ",
            "fill(board, words, used):\n                    ",
        ),
    ],
)
def test_a_slip_in_a_backtracker_is_undone_to_the_letter(right, slip):
    broken = SEARCH.replace(right, slip)
    wanted = SEARCH
    if "remove" in right:  # Either order of the two undos will do.
        wanted = broken.replace("board[r] = 0\n", "board[r] = 0\n" + right)
    if "used.add" in right:
        wanted = broken.replace(
            "                board[r] = word", right + "                board[r] = word"
        )
    assert mends(broken, wanted)


@pytest.mark.parametrize(
    ("broken", "right"),
    [
        ("rows = [[0] * 3] * 3\n", "rows = [[0] * 3 for _ in range(3)]\n"),
        ("def f(a):\n    b = a[:]\n", "def f(a):\n    b = [row[:] for row in a]\n"),
        ("def f(a):\n    b = a\n    a[0] = 1\n", "def f(a):\n    b = list(a)\n    a[0] = 1\n"),
        ("x = a == 1 & b == 2\n", "x = a == 1 and b == 2\n"),
        ("h = sum(a != b for a, b in c)\n", "h = sum(a != b for a, b in c if a != 0)\n"),
        (
            "def f(p):\n    if not p:\n        go()\n",
            "def f(p):\n    if p is None:\n        go()\n",
        ),
        (
            "def f(a=[]):\n    a.append(1)\n",
            "def f(a=None):\n    if a is None:\n        a = []\n    a.append(1)\n",
        ),
        ("def f(r, c):\n    return r // 2, c // 2\n", "def f(r, c):\n    return r // 3, c // 3\n"),
        ("a.g = a.h = 0\nx = a.h < b.h\n", "a.g = a.h = 0\nx = a.g + a.h < b.g + b.h\n"),
        (TOO_EARLY, A_STAR),
        (ERASING, RESTORING),
        ("def ok(): pass\nif a and ok: go()\n", "def ok(): pass\nif a and ok(): go()\n"),
        (SIDEWAYS, SIDEWAYS.replace("i - 1 >= 0", "i % 3 > 0").replace("i < 8", "i % 3 < 2")),
        (STEPS, STEPS.replace("< 9", "< 9 and (j // 3 == i // 3 or j % 3 == i % 3)")),
        (A_STAR + "                seen.add(after)\n", A_STAR),
        ("m = [(0, 1), (0, -1), (1, 0)]\n", "m = [(0, 1), (0, -1), (1, 0), (-1, 0)]\n"),
        ("ok = r > -1\n", "ok = r > 0\n"),
        ("d = np.sum(a != b)\n", "d = np.sum((a != b) & (a != 0))\n"),
        (
            "def f(a):\n    for t in a:\n        h = h + 1\n    a.index('_')\n",
            "def f(a):\n    for t in a:\n        if t != '_':\n            h = h + 1\n"
            "    a.index('_')\n",
        ),
        (
            "def f(p):\n    i, j = p\n    return a[i] == b[0]\n",
            "def f(p):\n    i, j = p\n    return a[i] == b[j]\n",
        ),
        (
            CHOOSING.replace("            taken[slot] = word\n", "")
            .replace(
                "                result",
                "                taken[slot] = word\n                result",
            )
            .partition("            else")[0],
            CHOOSING,
        ),
        (UNCHECKED, UNCHECKED[:-1] + " if self.fits(taken) else None\n"),
        (
            CHOOSING.replace(
                "if slot.size != len(taken[slot]):\n                return False",
                "return slot.size == len(taken[slot])",
            ),
            CHOOSING,
        ),
        (
            CHOOSING,
            CHOOSING.replace(
                "        for slot",
                "        if len(set(taken.values())) < len(taken):\n"
                "            return False\n        for slot",
            ),
        ),
    ],
)
def test_the_slips_of_searches(broken, right):
    assert mends(broken, right)


def test_a_start_that_is_the_goal_is_looked_for():
    broken = A_STAR + "            if after == GOAL:\n                return cost + 1\n"
    early = "    if start == GOAL:\n        return 0\n    while"
    assert mends(broken, broken.replace("    while", early))


@pytest.mark.parametrize(
    ("line", "error", "right"),
    [
        (
            "r, c = cell",
            "TypeError: cannot unpack non-iterable NoneType object",
            "if cell is None:\n        return True\n    r, c = cell",
        ),
        (
            "x = min(cell)",
            "ValueError: min() arg is an empty sequence",
            "if not cell:\n        return None\n    x = min(cell)",
        ),
        ("go(cel)", "NameError: name 'cel' is not defined", "go(cell)"),
        (
            "cell.remove(1)",
            "AttributeError: 'dict' object has no attribute 'remove'",
            "cell.pop(1)",
        ),
        (
            "cell.sort()",
            "TypeError: '<' not supported between instances of 'Node' and 'Node'",
            "cell.sort(key=lambda entry: entry[0])",
        ),
        (
            "for it in cell: go()",
            "RuntimeError: Set changed size during iteration",
            "for it in list(cell): go()",
        ),
        ("seen.add(cell)", "TypeError: unhashable type: 'list'", "seen.add(tuple(cell))"),
        ("go(cell[0])", "KeyError: 0", "if 0 not in cell:\n        return None\n    go(cell[0])"),
        ("del cell[0]", "KeyError: 0", "cell.pop(0, None)"),
    ],
)
def test_an_exception_calls_for_its_remedy(line, error, right):
    source = Source(Path("a.py"), "a.py", f"def f(cell):\n    {line}\n".encode())
    copies = [edit.applied().decode() for edit in crashes.edits(source, 2, error)]
    assert f"def f(cell):\n    {right}\n" in copies


def test_a_stream_is_not_turned_round():
    """The compiler would refuse the one build that holds every edit."""
    broken = "void f() { out << 1 << 2; }"
    assert not mends(broken, broken.replace("<< 2", ">> 2"), "a.cpp")


@pytest.mark.parametrize("name", IN_BRACES)
@pytest.mark.parametrize(
    ("right", "slip"),
    [
        ("v <= 9", "v < 9"),
        ("&&", "||"),
        ("b[row][col] = v", "b[col][row] = v"),
        ("            b[row][col] = 0;\n", ""),
        ("    }\n    return 0;", "        return 0;\n    }"),
    ],
)
def test_the_same_slips_in_other_languages(name, right, slip):
    assert mends(IN_BRACES[name].replace(right, slip), IN_BRACES[name], name)


def test_a_literal_is_changed_sooner_than_a_sum_is_added():
    broken = "def f(top):\n    return range(top, top + 2)\n"
    [literal] = mends(broken, broken.replace("2", "3"))
    [added] = mends(broken, broken.replace("(top, ", "(top + 1, "))
    assert literal.naturalness > added.naturalness


@pytest.mark.parametrize("name", ["crossword_slots", "sliding_astar"])
def test_every_edit_of_python_compiles(name):
    path = ROOT / f"tests/specimens/originals/{name}.py"
    edits = edits_of(Source(path, name, path.read_bytes()))
    assert len(edits) > 500
    for edit in edits[::3]:
        compile(edit.applied(), name, "exec")


@pytest.mark.parametrize(
    "code", ["", "def f(:\n  x[", "x = " + "(" * 400 + "1" + ")" * 400, "\0\xff"]
)
@pytest.mark.parametrize("name", ["a.py", "a.cpp"])
def test_a_source_that_the_grammar_cannot_read_is_no_trouble(name, code):
    source = Source(Path(name), name, code.encode("latin-1"))
    assert all(edit.applied() != source.code for edit in edits_of(source))


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.py", "def f(a=b):\n    return lambda: b\n"),
        (
            "a.py",
            "while a: pass\nelse:\n    for b in a:\n        if b in s: s.add(b)\n",
        ),
        ("a.js", "for (;;) if (ok()) { this.a[0] = 1; go(); }"),
    ],
)
def test_an_odd_shape_is_no_trouble(name, code):
    source = Source(Path(name), name, code.encode())
    assert edits_of(source)
    for line in (1, 2):
        list(crashes.edits(source, line, "NameError: name 'b' is not defined"))


def patched(path, change, tool):
    [source] = patches.read_sources([path], path.parent)
    edit = next(it for it in edits_of(source) if it.applied() == change(source.code))
    subprocess.run(tool.split(), input=patches.diff([edit]), cwd=path.parent, check=True)
    return edit


@pytest.mark.parametrize("tool", ["git apply", "patch -p1 --binary"])
@pytest.mark.parametrize(
    "stored",
    [
        b"x = 1\ny = x < 2\n",
        b"x = 1\r\ny = x < 2\r\nz = 0\r\n",
        b"x = 1\r\ny = x < 2\nz = 0\r\n",
        b"x = 1\ny = x < 2",
        b"\xef\xbb\xbfy = x < 2\n",
        b"# coding: latin-1\ny = x < 2  # caf\xe9\n",
        b"x = 1\n\x0c\ny = x < 2  # \xe2\x80\xa8\n",
    ],
)
def test_a_diff_changes_nothing_else_in_a_file(tmp_path, stored, tool):
    (path := tmp_path / "my solver.py").write_bytes(stored)
    patched(path, lambda code: code.replace(b"<", b"<="), tool)
    assert path.read_bytes() == stored.replace(b"<", b"<=")


def test_a_file_elsewhere_is_patched_from_its_own_folder(tmp_path):
    (path := tmp_path / "mine.py").write_text("y = x < 2\n")
    [source] = patches.read_sources([path], tmp_path / "here")
    edits = edits_of(source)[:1]
    assert (source.name, patches.root_of(edits)) == (str(path), tmp_path)
    assert patches.diff(edits).startswith(b"--- a/mine.py\n")


@pytest.mark.parametrize("indent", [1, None])
@pytest.mark.parametrize("as_list", [True, False])
def test_a_diff_changes_one_cell_of_a_notebook(tmp_path, indent, as_list):
    def notebook(code):
        cells = [("markdown", "# Σ\nrange(8)"), ("code", "%matplotlib inline\n\n"), ("code", code)]
        written = [
            {"cell_type": kind, "source": text.splitlines(True) if as_list else text}
            for kind, text in cells
        ]
        return json.dumps({"cells": written}, indent=indent, ensure_ascii=False)

    undo = "                board[r] = 0\n"
    (path := tmp_path / "a.ipynb").write_text(notebook(SEARCH), "utf-8")
    right = code_of(path).encode()
    path.write_text(notebook(SEARCH.replace(undo, "")), "utf-8")
    patched(path, lambda code: right, "git apply")
    assert path.read_text("utf-8") == notebook(SEARCH)
