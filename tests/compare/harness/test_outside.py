import os
import py_compile
import random
from enum import Enum

import pytest

from compare.harness.adapters.adapt.values import plain
from puzzles.layouts import as_text
from tests.support import CLASH, ONE_SOLUTION, RIGHT, SOLVED


def only_run(done):
    [run] = done.json["instances"][0]["runs"]
    return run


@pytest.mark.parametrize("neighbour", ["solvers", "puzzles", "compare", "queue", "random"])
def test_a_function_imports_its_own_neighbours(cli, write, neighbour):
    write(f"{neighbour}.py", f"ANSWER = {SOLVED!r}")
    write("mine.py", f"import {neighbour}\ndef solve(text): return {neighbour}.ANSWER")
    assert cli("run sudoku - -s mine.py:solve -s naive", ONE_SOLUTION).code == 0


def test_a_function_in_a_package_keeps_its_relative_imports(cli, write):
    write("game/__init__.py", "")
    write("game/search.py", RIGHT)
    write("game/main.py", "from . import search\nfrom game.search import solve")
    assert cli("run sudoku - -s game/main.py:solve", ONE_SOLUTION).code == 0


def test_stray_prints_and_leftover_state_do_not_spoil_answers(cli, write):
    write(
        "mine.py",
        f"""
        import os, sys
        print("loading")
        calls = []
        def solve(text):
            calls.append(text)
            print("unsolvable"); os.write(1, b"raw"); print(f"work={{len(calls)}}", file=sys.stderr)
            return {SOLVED!r}
        if __name__ == "__main__":
            input()
        """,
    )
    done = cli("run sudoku - -s mine.py:solve --repeat 3 --json -", ONE_SOLUTION)
    runs = done.json["instances"][0]["runs"]
    assert [(run["answer"], run["work"]) for run in runs] == [(SOLVED, 1)] * 3


def test_a_program_gets_the_instance_as_a_file_and_no_shell(cli, write, tmp_path):
    write(
        "my solver.sh",
        f'grep -qxF "{ONE_SOLUTION}" "$1" && [ "$2" = "; touch x" ] && echo {SOLVED}',
    )
    done = cli("""run sudoku - -s 'cmd:sh "my solver.sh" {file} "; touch x"'""", ONE_SOLUTION)
    assert done.code == 0
    assert not (tmp_path / "x").exists()


@pytest.mark.parametrize(
    ("script", "status"),
    [
        ("echo No solution; exit 1", "unsolvable"),
        ("echo unsolvable; echo boom >&2; exit 1", "error"),
        ("echo unsolvable; exit 7", "error"),
        ("echo gave-up", "gave-up"),
    ],
)
def test_exit_codes_of_programs(cli, write, script, status):
    write("mine.sh", script)
    assert only_run(cli("run sudoku - -s 'cmd:sh mine.sh' --json -", CLASH))["status"] == status


def test_a_file_that_does_not_import_is_a_crash_with_its_error(cli, write):
    write("mine.py", "def solve(text): pass\n[][0]")
    done = cli("run sudoku - -s mine.py:solve --json -", ONE_SOLUTION)
    assert (done.code, only_run(done)["status"]) == (1, "error")
    assert "line 2" in only_run(done)["message"]


def test_a_syntax_error_does_not_compile(cli, write):
    write("mine.py", "def solve(text:\n")
    done = cli("run sudoku - -s mine.py:solve", ONE_SOLUTION)
    assert done.code == 2
    assert "it does not compile: mine.py:1" in done.err


def test_a_solver_s_output_cannot_steer_the_terminal(cli, write):
    write("mine.py", "def solve(text): raise ValueError('\\x1b[2Jgone')")
    done = cli("run sudoku - -s mine.py:solve", ONE_SOLUTION)
    assert "\\x1b[2Jgone" in done.out
    assert "\x1b" not in done.out


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ([], ""),
        ([1, 2], "1 2"),
        (list(Enum("Move", "UP LEFT")), "UP\nLEFT"),
        (["AB", "CD"], "AB\nCD"),
        (([1, 2], [3, 0]), "1 2\n3 0"),
        ([[[1, 0], [2, 3]], [[0, 1], [2, 3]]], "1 0\n2 3\n\n0 1\n2 3"),
    ],
)
def test_returned_values_as_text(value, text):
    assert as_text(plain(value)) == text


@pytest.mark.parametrize(("line", "seed"), [("random.seed(42)", 42), ("", None)])
def test_a_function_s_random_numbers_repeat(cli, write, line, seed):
    work = "print(f'work={random.getrandbits(40)}', file=sys.stderr)"
    write("mine.py", f"import random, sys\n{line}\ndef solve(text): {work}")
    done = cli("run sudoku - -s mine.py:solve --repeat 2 --json -", CLASH)
    runs = done.json["instances"][0]["runs"]
    work = random.Random(seed or runs[0]["seed"]).getrandbits(40)
    assert [run["work"] for run in runs] == [work, work]


def test_stale_bytecode_does_not_hide_an_edit(cli, write):
    path = write("mine.py", RIGHT)
    py_compile.compile(path, invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)
    written = path.stat().st_mtime
    os.utime(write("mine.py", RIGHT.replace("1", "2")), (written, written))
    assert cli("run sudoku - -s mine.py:solve", ONE_SOLUTION).code == 1


@pytest.mark.parametrize("number", ["1200000", "1,200,000", "1_200_000", "1200000.0", "1.2e+06"])
def test_work_is_read_as_languages_print_it(cli, number):
    solver = f"cmd:sh -c 'echo work={number}, depth=3 >&2; echo none'"
    assert only_run(cli(f'run sudoku - -s "{solver}" --json -', CLASH))["work"] == 1_200_000


@pytest.mark.parametrize("command", ["sh gone.sh", "sh -jar gone.jar", "sh ~/gone.sh"])
def test_a_missing_script_is_bad_usage_and_no_crash(cli, command):
    done = cli(f"run sudoku - -s 'cmd:{command}'", CLASH)
    assert done.code == 2
    assert "no such file: /" in done.err


def test_a_command_may_name_the_home_folder(cli, write, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    write("home/mine.sh", "echo unsolvable")
    assert cli("run sudoku - -s 'cmd:sh ~/mine.sh'", CLASH).code == 0


def test_a_function_with_other_arguments_is_bad_usage_and_no_crash(cli, write):
    write("mine.py", "def solve(board, row, column): pass")
    done = cli("run sudoku - -s mine.py:solve", CLASH)
    assert done.code == 2
    assert "no way of calling it" in done.err
