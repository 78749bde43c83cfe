import shlex
import subprocess
import sys

import pytest

from tests.support import CLASH, COMPARE, ONE_SOLUTION, RIGHT, SOLVED

DEFAULTS = ["backtrack", "fast", "cpsat", "sat"]


def test_the_headline_command(cli):
    done = cli("run crossword 12x12")
    lines = done.out.splitlines()
    assert done.code == 0
    assert lines[-1] == "AGREE: 3 instances settled, no wrong answer."
    assert [line.split()[0] for line in lines if " solved  " in line] == DEFAULTS * 3
    assert "Α" in done.out
    assert max(map(len, lines)) <= 80


@pytest.mark.thorough
def test_a_default_8_puzzle_run_mixes_boards(cli):
    done = cli("run 8-puzzle --json -")
    instances = done.json["instances"]
    costs = [each["cost"] for each in instances if each["truth"] == "solved"]
    assert done.code == 0
    assert min(costs) < 12 < 20 < max(costs)
    assert len(costs) < len(instances)
    assert all(run["status"] == each["truth"] for each in instances for run in each["runs"])


def test_the_results_file_has_the_documented_fields(cli, write):
    write("boards.txt", "1 2 3\n4 5 6\n7 0 8\n")
    results = cli("run sliding boards.txt -s backtrack --json -").json
    [instance] = results["instances"]
    [run] = instance["runs"]
    assert results.items() >= {"format": 1, "puzzle": "sliding", "resources": {}}.items()
    assert results["environment"]["libraries"]["ortools"]
    assert (
        instance.items()
        >= {
            "name": "boards.txt:1",
            "text": "1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n7 8 0",
            "verdict": "agree",
            "truth": "solved",
            "cost": 1,
            "count": None,
            "evidence": {"truth": "witness", "cost": "certificate", "count": None},
        }.items()
    )
    assert (
        run.items()
        >= {"answer": "R", "cost": 1, "optimal": True, "wrong": None, "repeat": 0}.items()
    )
    assert min(run["seconds"], run["peak_mb"], run["work"]) > 0


@pytest.mark.parametrize(
    ("puzzle", "text", "where"),
    [
        ("sudoku", CLASH, "row 1"),
        ("crossword", "..#\n#Z.\n\nAB\nBA\nAA", "across from row 2, column 2"),
    ],
)
def test_an_unsolvable_puzzle_is_a_result_that_says_where(cli, puzzle, text, where):
    done = cli(f"run {puzzle} - -s backtrack", text)
    assert done.code == 0
    assert where in " ".join(done.out.split()).lower()


def test_a_named_solver_that_finishes_nothing_is_undecided(cli):
    done = cli("run sudoku - -s naive -s 'cmd:sleep 60' --timeout 0.3", ONE_SOLUTION)
    assert done.code == 3
    assert done.out.splitlines()[-1].startswith("UNDECIDED")
    assert "cmd:sleep 60 timed out" in done.out.splitlines()[-1]


def test_a_proof_settles_what_one_family_cannot(cli):
    line = "run sudoku - -s sat --count-solutions 2 --json -"
    for done in (cli(line, ONE_SOLUTION), cli(f"{line} --certify", ONE_SOLUTION)):
        assert (done.code, done.json["instances"][0]["evidence"]["count"]) == (0, "certificate")


def test_ablate_switches_one_option_at_a_time(cli):
    done = cli("run sudoku 4x4 -n 2 --ablate --count-solutions 5 --json -")
    solvers = done.json["settings"]["solvers"]
    assert done.code == 0
    assert (solvers[0], solvers[-1], len(solvers)) == ("backtrack", "cpsat", 12)
    assert all(solver.count("=") == 1 for solver in solvers[1:-1])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("run chess", "unknown puzzle 'chess'"),
        ("run sudoku -s cpsatt", "did you mean cpsat"),
        ("run sudoku -s backtrack:order=best", "order must be one of"),
        ("run sudoku -s fast:x=1", "no option 'x'"),
        ("run sudoku -s cmd:no-such-program", "no such program"),
        ("run sudoku -s gone.py:solve", "no such file"),
        ("run sudoku one.txt -s mine.py:slove", "no function slove"),
        ("run sudoku missing.txt", "missing.txt: cannot read it"),
        ("run sudoku empty.txt", "empty.txt"),
        ("run crossword ragged.txt", "ragged.txt:2"),
        ("run crossword latin.txt", "latin.txt"),
        ("run sliding twice.txt", "twice.txt:"),
        ("run sudoku wide.txt", "--encoding"),
        ("run sudoku one.txt --json one.txt", "already reads"),
        ("run sudoku --json one.txt", "holds something else"),
        ("check --junit one.txt base.json", "holds something else"),
        ("run sudoku --json nowhere/out.json", "folder does not exist"),
        ("run sudoku one.txt --symmetric", "only to generated"),
        ("run sudoku --goal first", "unrecognized"),
        ("run 8-puzzle 4x4", "8-puzzle is 3x3"),
        ("run 8-puzzle --count-solutions 2", "does not apply"),
        ("run crossword 101x5", "100"),
        ("run crossword 0x5", "ROWSxCOLUMNS"),
        ("run sudoku --timeout nan", "--timeout"),
        ("run sudoku --timeout 0", "--timeout"),
        ("run sudoku -n 0", "from 1 up"),
        ("run sudoku --seed -1", "--seed"),
        ("run sudoku -s fast --max-slowdown 1.2", "two solvers"),
        ("solve sudoku one.txt -s fast --trace", "backtrack"),
        ("fly", "invalid choice"),
    ],
)
def test_bad_usage_gets_one_message(cli, write, line, words):
    write("one.txt", ONE_SOLUTION)
    write("empty.txt", "")
    write("mine.py", RIGHT)
    write("ragged.txt", "...\n..\n...")
    write("latin.txt", "CAT\n...\n...")
    write("twice.txt", "1 2 3\n4 5 5\n7 8 0")
    write("wide.txt", "").write_text(SOLVED, "utf-16")
    done = cli(line)
    assert (done.code, done.out) == (2, "")
    assert words in done.err.splitlines()[-1]
    assert "Traceback" not in done.err


@pytest.mark.parametrize("words", [["--help"], ["run", "--help"], ["solvers"]])
def test_help_loads_nothing_heavy(words):
    command = [sys.executable, "-X", "importtime", "-m", "compare", *words]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "argparse" in loaded
    assert not loaded & {"numpy", "numba", "ortools", "pysat", "networkx", "pymorphy3"}


def test_solvers_marks_the_unsound(cli):
    assert "jump=crossing is unsound" in cli("solvers crossword").out
    listed = cli("solvers 8-puzzle --json -").json["sliding"]
    assert [solver["name"] for solver in listed if solver["default"]] == DEFAULTS


def test_an_option_that_no_solver_can_follow_is_noted(cli):
    done = cli(f"run sudoku - -s 'cmd:echo {SOLVED}' --certify --count-solutions 2", ONE_SOLUTION)
    assert "can do --count-solutions" in done.err
    assert "can do --certify" in cli("run command -n 1 -s backtrack --certify").err


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(("redirection", "code"), [(">&-", 0), (">/dev/full", 2)])
def test_an_output_that_takes_nothing_is_no_fault(redirection, code):
    line = f"{shlex.join(COMPARE)} solvers sudoku {redirection}"
    done = subprocess.run(["sh", "-c", line], capture_output=True, text=True, check=False)
    assert done.returncode == code
    assert "Traceback" not in done.stderr


def test_help_leaves_out_the_options_of_other_puzzles(cli):
    sudoku, sliding = (cli(f"run {puzzle} --help").out for puzzle in ("sudoku", "sliding"))
    assert [flag in sudoku for flag in ("--count-solutions", "--any-length", "--goal")] == [1, 0, 0]
    assert [flag in sliding for flag in ("--count-solutions", "--any-length")] == [0, 1]


def test_a_large_instance_is_cut_short_unless_verbose(cli, write):
    write("tall.txt", "#\n" * 60 + "\nAB")
    assert "cut short" in cli("run crossword tall.txt -s backtrack").out
    assert "cut short" not in cli("run crossword tall.txt -s backtrack -v").out


def test_a_wrong_path_is_shown_under_one_board(cli, write):
    write("board.txt", "1 2 3\n4 5 6\n7 0 8")
    done = cli("run sliding board.txt -s 'cmd:echo LRR' -s bfs")
    assert (done.code, done.out.count("board        goal")) == (1, 1)


@pytest.mark.parametrize("command", ["check deep.json", "report deep.json -o a.md"])
def test_json_that_nests_too_deep(cli, write, command):
    write("deep.json", "[" * 100_000)
    done = cli(command)
    assert done.code == 2
    assert "deep.json: not a results file" in done.err
