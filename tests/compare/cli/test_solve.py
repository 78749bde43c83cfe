import pytest

from compare.harness.campaign import solve_stream
from tests.support import CLASH, ONE_SOLUTION, SOLVED, TWO_SOLUTIONS

FULL = "".join(
    str((row * 3 + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9)
)
EASY = [FULL[:cell] + "." + FULL[cell + 1 :] for cell in range(81)]


def test_piped_answers_are_the_text_forms(cli):
    done = cli("solve sudoku -s backtrack", f"{ONE_SOLUTION}\n{CLASH}\n")
    assert (done.code, done.out) == (0, f"{SOLVED}\nunsolvable\n")
    assert "<stdin>:2" in done.err
    assert (
        cli("solve sudoku -s naive --count-solutions 9", f"{TWO_SOLUTIONS}\n{CLASH}").out
        == "2\n0\n"
    )
    assert cli("solve sliding -s backtrack", "1 2 3 4 5 6 7 0 8\n1 2 3 4 5 6 7 8 0").out == "R\n-\n"
    assert cli("solve crossword -s backtrack", "..\n\nab\n---\n.\n.\n\ncd").out == "AB\n---\nC\nD\n"


@pytest.mark.parametrize(
    "what", ["sudoku 6x6", "8-puzzle --scramble walk", "crossword 5x5", "command"]
)
def test_what_generate_prints_solve_reads(cli, what):
    instances = cli(f"generate {what} -n 3 --seed 4").out
    assert instances != cli(f"generate {what} -n 3 --seed 5").out
    done = cli(f"solve {what.split()[0]} -s backtrack --json -", instances)
    assert [each["truth"] for each in done.json["instances"]] == ["solved"] * 3


def test_a_refuted_or_missing_answer_is_never_printed_as_one(cli):
    wrong = cli(f"solve sudoku -s 'cmd:echo {'1' * 16}'", ONE_SOLUTION)
    late = cli("solve sudoku -s 'cmd:sleep 60' --timeout 0.2", ONE_SOLUTION)
    assert (wrong.code, wrong.out, late.code, late.out) == (1, "wrong\n", 3, "timeout\n")


def test_all_streams_every_solution(cli):
    solutions = cli("solve sudoku --all -s backtrack", "." * 16).out.split()
    assert len(set(solutions)) == len(solutions) == 288
    assert len(cli("solve sudoku --all -s naive --count-solutions 5", "." * 16).out.split()) == 5


def test_steps_and_trace(cli):
    assert cli("solve sliding --steps -s backtrack", "1 2 3 4 5 6 0 7 8").out.count("4  5  6") == 3
    lines = cli("solve sudoku --trace", ONE_SOLUTION).out.splitlines()
    assert len(lines) > 4
    assert lines[-1] == SOLVED


@pytest.mark.parametrize(("name", "mark"), [("model.cnf", "p cnf"), ("model.pbtxt", "variables")])
def test_export_writes_the_model(cli, tmp_path, name, mark):
    assert cli(f"solve sudoku --export {name}", ONE_SOLUTION).out == f"{SOLVED}\n"
    assert mark in (tmp_path / name).read_text()


@pytest.mark.parametrize("jobs", [1, 2])
def test_bulk_answers_keep_their_order_and_line_numbers(cli, monkeypatch, jobs):
    monkeypatch.setattr(solve_stream, "_BLOCK_BYTES", 82 * 70)
    rows = "\n".join(EASY[5][start : start + 9] for start in range(0, 81, 9))
    lines = [*EASY * 2, "11" + "." * 79, *EASY, "# a comment", rows, *EASY, "123"]
    done = cli(f"solve sudoku --jobs {jobs}", "\n".join(lines))
    assert done.out.split() == [*[FULL] * 162, "unsolvable", *[FULL] * 163]
    assert done.code == 2
    assert f"<stdin>:{len(lines) + 8}:" in done.err


def test_bulk_input_may_end_in_blank_lines_or_none(cli, monkeypatch):
    monkeypatch.setattr(solve_stream, "_BLOCK_BYTES", 82 * 81 - 1)
    for ending in ("", "\n\n\n"):
        done = cli("solve sudoku", "\n".join(EASY) + ending)
        assert (done.code, done.out.split()) == (0, [FULL] * 81)
