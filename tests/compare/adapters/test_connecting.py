"""Solvers as people write them are connected by probing, and no bug hides behind a reading."""

import ast
import functools
import runpy
import shutil
import subprocess
import sys
import textwrap

import pytest

import compare
from compare.harness.adapters.adapt.demonstration import Demonstration
from compare.harness.campaign.runner import Runner
from compare.harness.process.pool import Pool
from compare.harness.registry import puzzle_named
from compare.harness.results.model import Settings
from compare.harness.specs import CannotConnect, CannotStart
from tests.compare.adapters.solvers import ANSWER, BACKTRACK, BFS, EASY, NO_SOLUTION


@pytest.fixture
def mine(write):
    return lambda helpers, code, name="mine.py": write(name, helpers + textwrap.dedent(code))


@pytest.fixture
def connect(tmp_path):
    with Pool() as pool:

        def connect(puzzle, solver="mine.py", **settings):
            settings = Settings((solver,), directory=tmp_path, **settings)
            return Runner(puzzle_named(puzzle), settings, pool).connected()

        yield connect


def claims(runner, *texts):
    """What the solver makes of each instance: its answer, or else its status."""
    runs = []
    for text in texts:
        instance = runner.puzzle.restore(text, None)
        runs.append(runner.perform(instance, runner.jobs.make(instance, runner.specs[0])).run)
    return [
        run.cost if run.length_only else run.answer if run.status == "solved" else run.status
        for run in runs
    ]


@pytest.mark.parametrize(
    ("code", "board", "claim", "options"),
    [
        ("def bfs(start): return _words(_boards(start))", "123405786", "RD", {}),
        ("def bfs(start, goal): return _boards(start, goal), 99", "123405786", "RD", {}),
        ("def bfs(s): return [divmod(b.index(0), 3) for b in _boards(s)]", "123405786", "RD", {}),
        (
            "def bfs(s): return _words(_boards(s, (0, 1, 2, 3, 4, 5, 6, 7, 8)))",
            "1 4 2\n3 0 5\n6 7 8\n\n0 1 2\n3 4 5\n6 7 8",
            "UL",
            {"goal": "first"},
        ),
        (
            "def solve(b): return len(_boards((*b[0], *b[1]), (1, 2, 3, 4, 5, 0)) or []) - 1",
            "1 2 3\n0 4 5",
            2,
            {"size": "2x3"},
        ),
    ],
)
def test_sliding_solvers_connect(connect, mine, code, board, claim, options):
    mine(BFS, code)
    [runner] = connect("sliding")
    assert (runner.settings.options | {"goal": options.get("goal")}, claims(runner, board)) == (
        {"goal": None} | options,
        [claim],
    )


HIDING = {
    "right in a global": """
        def solve(board):
            global kept
            kept = [row[:] for row in board]
            return _go(kept) and [row[::-1] for row in kept]
        """,
    "False beside a solved argument": "def solve(board): return _go(board) and False",
    "a right helper": """
        def backtrack(board): return _go(board)
        def solve(board):
            backtrack(board)
            board[8][8] = board[8][7]
        """,
    "wrong on every probe": "def solve(b): return [[v or 1 for v in row] for row in b]",
    "failing the first probes": "def solve(b): return 1 / (sum(b, []).count(0) > 9) and _go(b)",
}


@pytest.mark.parametrize("name", HIDING)
def test_probing_hides_no_bug(connect, mine, name):
    mine(BACKTRACK, HIDING[name])
    [runner] = connect("sudoku")
    assert claims(runner, "." + ANSWER[1:40] + "." + ANSWER[41:]) != [ANSWER]


def test_right_boards_do_not_hide_wrong_moves(connect, mine):
    mine(BFS, "def bfs(start): return (path := _boards(start)), _words(path)[::-1]")
    assert claims(connect("sliding")[0], "123405786") == ["DR"]


def test_a_full_grid_that_is_handed_back_unchecked_is_an_answer(connect, mine):
    mine(BACKTRACK, "def solve(board): return board if _go(board) else None")
    invalid = ANSWER[:-1] + ANSWER[-2]
    assert claims(connect("sudoku")[0], invalid, NO_SOLUTION) == [invalid, "unsolvable"]


def test_a_file_that_fails_by_itself_on_import_has_crashed(connect, mine):
    mine(BACKTRACK, "PEERS = [at // 0 for at in range(81)]\ndef solve(board): return _go(board)")
    assert claims(connect("sudoku")[0], EASY) == ["error"]


def test_moves_beside_right_boards_may_be_the_tiles(connect, mine):
    code = """
        def bfs(start):
            moves = _words(_boards(start)[::-1])[::-1]
            return list(zip(_boards(start), [None, *moves]))
        """
    mine(BFS, code)
    [runner] = connect("sliding")
    instance = runner.puzzle.restore("123405786", None)
    attempt = runner.perform(instance, runner.jobs.make(instance, runner.specs[0]))
    assert (attempt.run.answer, attempt.fault) == ("RD", None)


def test_a_name_that_is_defined_nowhere_is_a_crash_in_any_form(connect, mine):
    mine("", "rows = [input() for _ in range(3)]\nprint(Node(rows).path())")
    assert claims(connect("sliding")[0], "123405786") == ["error"]


def test_an_unfinished_grid_that_is_called_solved_is_no_way_to_say_no(connect, mine):
    mine(BACKTRACK, "_go(b := _rows([*map(int, input().replace('.', '0'))]))\nprint('Solved!', b)")
    assert claims(connect("sudoku")[0], NO_SOLUTION) == [NO_SOLUTION]


def test_a_helper_that_works_does_not_clear_its_broken_caller(connect, mine):
    mine(BACKTRACK, "def search(board): return _go(board)\ndef solve(board): return search(borad)")
    assert claims(connect("sudoku")[0], EASY) == ["error"]
    mine(BACKTRACK, "def _fill(board): return _go(board)\nprint(_fill(input()) / 0)", "script.py")
    with pytest.raises(CannotConnect):
        connect("sudoku", "script.py")


def test_boards_in_reverse_may_be_a_bug_until_the_user_says_not(connect, mine):
    mine(BFS, "def bfs(start): return _boards(start)[::-1]")
    assert "reading=backwards" in connect("sliding")[0].adapter.doubt
    assert connect("sliding", connection="reading=backwards")[0].adapter.doubt is None


def test_each_solver_in_a_file_is_one_and_nothing_else_is_called(cli, mine, tmp_path):
    code = """
        def wipe(board): open("wiped", "w")
        def solve_by_rows(board): return _go(board)
        def dfs(board): return [[v or 1 for v in row] for row in board]
        """
    mine(BACKTRACK, code)
    done = cli("run sudoku - -s mine.py --jobs 2 --json out.json", EASY)
    assert done.code == 1
    assert "mine.py:dfs is wrong" in done.out
    assert "mine.py:solve_by_rows is wrong" not in done.out
    assert not (tmp_path / "wiped").exists()


def test_check_holds_a_solver_to_its_stored_connection(cli, mine, write):
    write("alice/README.txt", "")
    mine(BACKTRACK, "def solve(board): return _go(board)", "alice/src/work.py")
    assert cli("run sudoku - -s alice --json base.json", EASY).code == 0
    assert cli("check base.json").code == 0
    mine(
        BACKTRACK,
        "def solve(cells): return sum(b, []) if _go(b := _rows(cells)) else 0",
        "alice/src/work.py",
    )
    assert cli("check base.json").code == 1


def test_what_cannot_connect_is_told_what_was_tried(cli, mine, tmp_path):
    mine("", "def solve(board): print('Drawing it'); return object()")
    done = cli("validate sudoku mine.py")
    assert done.code == 2
    for words in ("sent board: ", "Drawing it"):
        assert words in done.out + done.err
    assert not list(tmp_path.glob("crosscheck-cases/*.txt"))


@pytest.mark.parametrize("moves", ["b.index(0) - a.index(0)", "'FGHJ'[b.index(0) % 4]"])
def test_moves_that_cannot_be_read_are_not_put_down_to_another_size(connect, mine, moves):
    mine(BFS, f"def bfs(s): return [{moves} for a, b in zip(_boards(s), _boards(s)[1:])]")
    with pytest.raises(CannotConnect):
        connect("sliding")


def test_a_solver_that_gives_up_on_every_probe_has_given_up(cli):
    [found] = cli("validate sudoku 'cmd:echo Timeout: no solution' -n 1 --json -").json["solvers"]
    assert found["result"] == "gave up"


def test_a_demonstration_that_ignores_its_input_is_not_wrong(connect, mine):
    mine("", f"import sys\nprint('The solution is', {ANSWER!r}, sys.argv[1:] and '')")
    with pytest.raises(CannotConnect):
        connect("sudoku")


def test_a_stated_connection_reaches_what_probing_would_not(connect, mine):
    mine(BACKTRACK, "def aha(times, board): return _go(board, '@', str)")
    [runner] = connect("sudoku", connection="call='aha(1, {board})' layout=lists marks=@")
    assert claims(runner, EASY) == [ANSWER]


def test_a_missing_module_is_looked_for_in_the_solver_s_own_environment(connect, mine, tmp_path):
    mine(BACKTRACK, "import rarity\ndef solve(board): return _go(board)")
    with pytest.raises(CannotStart, match="imports rarity"):
        connect("sudoku")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / ".venv"], check=True)
    [packages] = tmp_path.glob(".venv/lib/*/site-packages")
    (packages / "rarity.py").touch()
    assert claims(connect("sudoku")[0], EASY) == [ANSWER]


def test_a_wrapper_is_tested_or_refused_and_never_unwrapped(write):
    code = """
        import functools
        def right(text): return "1234341221434321"
        broken = functools.wraps(right)(lambda text: "1" * 16)
        """
    names = runpy.run_path(write("mine.py", code))
    assert compare.solve("sudoku", ".2343.1221.3432.", names["broken"]).wrong
    with pytest.raises(TypeError, match="top-level"):
        compare.validate("sudoku", functools.wraps(names["right"])(lambda text: None))


def needs(tool):
    return pytest.mark.skipif(shutil.which(tool) is None, reason=f"there is no {tool}")


@needs("cc")
def test_headers_and_sources_in_folders_of_their_own_are_found(connect, write):
    write("it/header/say.h", "#pragma once\nvoid say(void);")
    write("it/src/say.c", '#include <stdio.h>\n#include "say.h"\nvoid say(void) { puts("no"); }')
    write("it/main.c", '#include "header/say.h"\nint main() { say(); }')
    with pytest.raises(CannotConnect):  # and not "does not compile"
        connect("sudoku", "it")


@needs("cc")
def test_a_compile_error_or_a_missing_compiler_is_bad_usage(cli, write, monkeypatch):
    write("mine.c", "int main() { x = ; }")
    done = cli("validate sudoku mine.c")
    assert done.code == 2
    assert "mine.c:1" in done.out + done.err
    monkeypatch.setenv("PATH", "")
    assert "needs cc" in cli("solve sudoku - -s mine.c", EASY).err


def test_a_negative_number_is_no_length_and_only_one_of_them_is_no(connect, mine):
    mine(
        BFS,
        """
        def bfs(start):
            if sum(a > b > 0 for i, a in enumerate(start) for b in start[i:]) % 2:
                return -2
            return len(_boards(start) or []) - 1
        """,
    )
    boards = "123405786", "213456780", "867254301"
    assert claims(connect("sliding")[0], *boards) == [2, "unsolvable", "gave-up"]


def test_a_solver_that_wants_a_list_is_not_given_a_tuple(connect, mine):
    code = "def bfs(s): return '' if s == [*range(1, 9), 0] else _words(_boards(tuple(s))) or 'UD'"
    mine(BFS, code)
    assert claims(connect("sliding")[0], "123456780") == ["-"]


def test_each_algorithm_that_a_function_picks_by_name_is_judged(connect, mine):
    code = "def bfs(s): return _boards(s)\ndef solve(s, algorithm):\n"
    code += "  if algorithm in ('bfs', 'astar'): return bfs(s)"
    mine(BFS, code)
    assert len(connect("sliding")) == 2


def test_a_solver_that_is_still_loading_has_not_hung(cli, write, monkeypatch):
    monkeypatch.setattr("compare.harness.process.outside.IMPORT_SECONDS", 0)
    write("mine.adapter.py", "while True: pass\ndef solve(grid): pass")
    done = cli("validate sudoku mine.adapter.py -n 1 --timeout 0.3 --hints none")
    assert (done.code, "still loading" in done.out, "hangs" in done.out) == (3, True, False)


@pytest.mark.parametrize(
    ("ending", "is_left_out"),
    [("", True), ("\nTABLE = one.table\ndef solve(board): return TABLE", False)],
)
def test_a_method_s_search_is_a_demonstration_unless_the_solver_needs_it(ending, is_left_out):
    tree = ast.parse(f"class A:\n def go(self):\n  while 1: pass\none = A()\none.go(){ending}")
    assert Demonstration(tree, is_neighbour=False).has(tree.body[2]) == is_left_out
