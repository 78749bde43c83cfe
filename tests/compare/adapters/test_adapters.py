"""An adapter is a file that the user can read, change and keep. Running one never probes."""

import json
import re
import shutil
from pathlib import Path

import pytest

from compare.harness.adapters.adapt.literals import literals, replaced, written
from compare.harness.adapters.adapter import promises_shortest
from compare.harness.probe import submission
from compare.harness.probe.grammars import outline_of
from compare.harness.specs import parse_spec
from tests.compare.adapters.solvers import ANSWER, BACKTRACK, BFS, EASY

NEAR = "1 2 3\n4 0 5\n7 8 6"


def runs(done):
    return {run["solver"]: run for run in done.json["instances"][0]["runs"]}


@pytest.fixture
def no_probing(monkeypatch):
    return lambda: monkeypatch.setattr(submission, "adapters", None)


def test_a_written_adapter_runs_from_another_folder_and_is_never_replaced(cli, write, no_probing):
    write("src/mine.py", BACKTRACK + "def solve(board): return _go(board, '.', str)")
    write("kept/note", "")
    assert cli("adapt sudoku src/mine.py -o kept/my.adapter.py").code == 0
    text = Path("kept/my.adapter.py").read_text()
    assert 'load("../src/mine.py")' in text
    assert cli("adapt sudoku src/mine.py -o kept/my.adapter.py").code == 2
    no_probing()
    done = cli("run sudoku - -s kept/my.adapter.py --json -", EASY)
    assert runs(done)["kept/my.adapter.py"]["answer"] == ANSWER
    assert done.json["adapter"] == {"kept/my.adapter.py": text}


def test_several_algorithms_share_a_file_and_keep_their_standards(cli, write):
    detour = "['left', 'right', *_words(_boards(start))] if start.index(0) == 4 else bfs(start)"
    code = f"def bfs(start): return _words(_boards(start))\ndef greedy(start): return {detour}"
    write("mine.py", BFS + code.replace("else bfs(start)", "else _words(_boards(start))"))
    assert cli("adapt sliding mine.py").code == 0
    done = cli("run sliding - -s mine.adapter.py --json -", NEAR)
    assert {name: run["cost"] for name, run in runs(done).items()} == {
        "mine.adapter.py:bfs": 2,
        "mine.adapter.py:greedy": 4,
    }
    assert done.code == 0
    write("mine.adapter.py", Path("mine.adapter.py").read_text().replace("False", "True"))
    assert cli("run sliding - -s mine.adapter.py", NEAR).code == 1
    assert cli("run sliding - -s mine.adapter.py --any-length-for greedy", NEAR).code == 0


def test_check_runs_the_stored_adapter_and_shows_one_that_was_changed(cli, write, no_probing):
    write("mine.py", BACKTRACK + "def solve(board): return _go(board)")
    assert cli("run sudoku - -s mine.py --json base.json", EASY).code == 0
    no_probing()
    done = cli("check base.json")
    assert (done.code, "from adapt import" in done.err) == (0, False)
    stored = json.loads(Path("base.json").read_text())
    stored["adapter"]["mine.py"] = stored["adapter"]["mine.py"].replace("bool(result)", "False")
    write("base.json", json.dumps(stored))
    done = cli("check base.json")
    assert (done.code, "solved=False" in done.err) == (1, True)


def test_a_draft_has_the_real_names_and_convicts_nobody_until_it_is_finished(cli, write):
    write("mine.py", BACKTRACK + "def solve(pack): return _go(pack['rows']) and pack")
    assert cli("adapt sudoku mine.py").code == 2
    draft = Path("mine.adapter.py").read_text()
    assert ("mine.solve(" in draft, draft.count("# FILL IN")) == (True, 2)
    done = cli("validate sudoku mine.adapter.py -n 12")
    assert (done.code, 'mine.py", line' in done.out) == (2, True)
    draft = re.sub(r"pack = grid", "pack = {'rows': grid}", draft)
    write("mine.adapter.py", draft.replace("return result", "return result and result['rows']"))
    assert runs(cli("run sudoku - -s mine.adapter.py --json -", EASY))["mine.adapter.py"]["answer"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def solve(grid):\n    return gird", "my.adapter.py:2: NameError"),
        ("def solve(grid:", "my.adapter.py:1: it does not compile"),
        ("SIZE = 9\ndef solve(grid): pass", "my.adapter.py:1: SIZE cannot be read"),
        ("from adapt import load\nload('gone.py')\ndef solve(grid): pass", "no such file: gone.py"),
        ("def solver(grid): pass", "it has no function solve"),
    ],
)
def test_a_mistake_in_an_adapter_is_not_the_solver_s(cli, write, code, words):
    write("my.adapter.py", code)
    done = cli("run sudoku - -s my.adapter.py", EASY)
    assert (done.code, words in done.err) == (2, True), done.err


def test_keywords_choose_a_variant_and_counters_come_back(cli, write):
    code = "def solve(board, order='static'):\n  return _go(board) and board, {'nodes': len(order)}"
    write("mine.py", BACKTRACK + code)
    done = cli("run sudoku - -s mine.py:solve -s mine.py:solve:order=mrv --json -", EASY)
    assert [run["counters"] for run in runs(done).values()] == [{"nodes": 6}, {"nodes": 3}]
    assert "no parameter 'odrer'" in cli("run sudoku - -s mine.py:solve:odrer=1", EASY).err


def test_an_adapter_may_give_up_or_report_work(cli, write):
    code = (
        "from adapt import *\ndef solve(grid):\n  if {}: raise GaveUp\n  return claim({!r}, work=7)"
    )
    for name, gives_up in (("a", False), ("b", True)):
        write(f"{name}.adapter.py", code.format(gives_up, ANSWER))
    found = runs(cli("run sudoku - -s a.adapter.py -s b.adapter.py --json -", EASY)).values()
    assert [(run["status"], run["work"]) for run in found] == [("solved", 7), ("gave-up", None)]


def test_a_function_of_a_puzzle_s_file_may_yield_its_solutions(cli, write):
    shutil.copy(Path(__file__).parents[3] / "examples/queens/queens.py", "queens.py")
    write("mine.py", "def solve(instance):\n    yield from [[1, 3, 0, 2]] * 2")
    done = cli("run queens.py - -s mine.py", '{"n": 4, "given": []}')
    assert (done.code, "more than once" in done.out) == (1, True)


@pytest.mark.parametrize("changed", ["lib/deep/rules.py", "helper.py"])
def test_a_solver_s_identity_is_all_that_it_loads(write, tmp_path, changed):
    write("mine.py", "import helper")
    write("helper.py", "from lib.deep import (\n    rules,\n)")
    write("lib/deep/rules.py", "")
    spec = parse_spec("sudoku", "mine.py", tmp_path)
    before = spec.digest()
    write("unrelated.py", "x = 1")
    assert spec.digest() == before
    write(changed, (tmp_path / changed).read_text() + "\nx = 1")
    assert spec.digest() != before


@pytest.mark.parametrize(
    "name", ["bfs", "a_star", "idaStar", "iddfs", "iterative_deepening_dfs", "solve"]
)
def test_these_promise_shortest_paths(name):
    assert promises_shortest(name)


@pytest.mark.parametrize(
    "name", ["dfs", "depthFirst", "greedy_bfs", "best_first", "weighted_a_star"]
)
def test_these_never_did(name):
    assert not promises_shortest(name)


@pytest.mark.parametrize(
    ("name", "code", "entry", "declared"),
    [
        ("a.cpp", 'extern "C" { int solve(int g[9][9]) { return 1; } }', "solve", "int [9][9]"),
        (
            "a.cpp",
            "using B = vector<int>; struct S { bool go(B &b); }; bool S::go(B &b) {}",
            "S.go",
            "vector<int> &",
        ),
        ("A.java", "class A { @Override public void go(final char[][] g) {} }", "A.go", "char[][]"),
        ("a.c", "int solve(int (*g)[9]) { return 1; }", "solve", "int [][9]"),
        ("a.js", "const solve = (g, log = () => {}) => g;", "solve", ""),
        ("a.js", "function S() {}\nS.prototype.go = function (g) {};", "S.go", ""),
        ("a.rs", "impl S { pub fn go(g: &mut [[u8; 9]; 9]) {} }", "S.go", "&mut [[u8; 9]; 9]"),
        (
            "a.go",
            "package main\nfunc solve(g *[9][9]int) bool { return true }",
            "solve",
            "*[9][9]int",
        ),
    ],
)
def test_outlines(name, code, entry, declared):
    [found] = outline_of(Path(name), code).completed().named(entry)
    assert [it.type for it in found.parameters if not it.optional] == [declared]


@pytest.mark.parametrize(
    "code",
    [
        "int g[2][2] = {{1, 2}, // a\n {3, 0}};",
        "let g: [[u8; 2]; 2] = [[1, 2],\n [3, 0]];",
        "let g = vec![vec![1, 2],\n vec![3, 0]];",
    ],
)
def test_a_literal_is_replaced_where_it_stands(code):
    [found] = literals(code)
    new = replaced(code, written([[4, 5], [6, 7]], found, code))
    assert (found.name, literals(new)[0].value, new.count("\n")) == ("g", [[4, 5], [6, 7]], 1)
