"""A solver that hangs, crashes or eats memory costs only its own run, and leaves nothing behind."""

import json
import os
import signal
import subprocess

import pytest

from compare.harness.campaign.refuting import Refuter
from compare.harness.process.child import Child
from compare.harness.registry import lookup
from puzzles.solving import Setting, Solver
from tests.support import COMPARE, ONE_SOLUTION, SOLVED, TWO_SOLUTIONS, wait_until

EMPTY = "." * 16
FAULTS = ("hang", "abort", "hoard", "raise", "undercount", "bad-proof")


@pytest.fixture(autouse=True)
def faulty(monkeypatch):
    setting = Setting("fault", "raise", "", FAULTS)
    solver = Solver("faulty", "tests.compare.harness.faulty_builtin", "", (setting,), counts=True)
    monkeypatch.setitem(lookup("sudoku").declared, "faulty", solver)


@pytest.mark.parametrize(
    ("fault", "status", "words", "code"),
    [
        ("hang", "timeout", "within 1 s", 0),
        ("abort", "error", "signal 6", 1),
        ("hoard", "memory", "150 MB", 0),
        ("raise", "error", "ZeroDivisionError: planted", 1),
    ],
)
def test_a_built_in_costs_only_its_own_run(cli, survivors, fault, status, words, code):
    limits = f"--timeout {1 if fault == 'hang' else 30} --memory 150"
    done = cli(
        f"run sudoku - -s faulty:fault={fault} -s naive {limits} --json -",
        f"{EMPTY}\n{ONE_SOLUTION}",
    )
    first, second = (each["runs"] for each in done.json["instances"])
    assert [run["status"] for run in first + second] == [status, "solved", "solved", "solved"]
    assert words in first[0]["message"]
    assert done.code == code
    assert "faulty" in done.err.splitlines()[-1]
    assert survivors() == []


def test_conflicting_counts_are_settled_by_asking_for_the_solutions(cli, monkeypatch):
    monkeypatch.setattr(Refuter, "examine", lambda _: None)
    done = cli(
        "run sudoku - -s faulty:fault=undercount -s naive --count-solutions 9 --json -",
        TWO_SOLUTIONS,
    )
    faulty, naive = done.json["instances"][0]["runs"]
    assert (done.code, naive["wrong"]) == (1, None)
    assert "counts 1, but the checker accepts 2" in faulty["wrong"]


def test_a_rejected_proof_fails_the_run(cli):
    done = cli("run sudoku - -s faulty:fault=bad-proof", ONE_SOLUTION)
    assert done.code == 1
    assert "proof was rejected" in done.out


UNRULY = {
    "sleep": ("time.sleep(600)", "timeout", "within"),
    "deaf": ("signal.signal(15, signal.SIG_IGN); time.sleep(600)", "timeout", "within"),
    "flood": ("while True: print('x' * 9999)", "timeout", "output limit of 16 MB"),
    "flood errors": ("while True: print('x' * 9999, file=sys.stderr)", "timeout", "output limit"),
    "hoard": ("hoard = [b'x' * 2**20 for _ in range(2000)]; time.sleep(600)", "memory", "300 MB"),
    "hoard in a child": (
        "hoard = os.fork() or [b'x' * 2**20 for _ in range(2000)]; time.sleep(600)",
        "memory",
        "300 MB",
    ),
    "detach": (
        "os.fork() or (os.setsid(), os.fork() and os._exit(0), time.sleep(600))",
        "solved",
        "left processes running",
    ),
    "breed": (
        "[os.fork() or time.sleep(600) for _ in range(400)]; time.sleep(600)",
        "memory",
        "300 MB",
    ),
    "segfault": ("os.kill(os.getpid(), 11)", "error", "signal 11"),
    "raise": ("raise KeyError('planted')", "error", "KeyError: 'planted'"),
    "kill its group": ("os.kill(0, 9)", "error", "signal 9"),
}


@pytest.mark.parametrize("form", ["mine.py:solve", "'cmd:python3 mine.py'"])
@pytest.mark.parametrize("name", UNRULY)
def test_an_outside_solver_is_stopped_and_named(cli, write, survivors, name, form):
    statement, status, words = UNRULY[name]
    if (name, form) == ("flood", "mine.py:solve"):  # A function may print as much as it likes.
        words = "within"
    write(
        "mine.py",
        f"""
        import os, signal, sys, time
        def solve(text):
            {statement}
            return {SOLVED!r}
        if __name__ == "__main__":
            print(solve(""))
        """,
    )
    timeout = 0.4 if words == "within" else 30
    limits = f"--timeout {timeout} --memory 300 --connection layout=text"
    done = cli(f"run sudoku - -s {form} {limits} --json -", ONE_SOLUTION)
    [run] = done.json["instances"][0]["runs"]
    assert run["status"] == status
    assert words in run["message"]
    assert done.code == {"error": 1, "solved": 0}.get(status, 3)
    assert survivors() == []


@pytest.fixture
def stuck(tmp_path, write, survivors):
    """A run that has finished one instance and hangs on the second."""
    write("puzzles.txt", f"{ONE_SOLUTION}\n{EMPTY}\n")
    write(
        "mine.py",
        f"""
        import os, pathlib, time
        def solve(text):
            if text.startswith("...."):
                os.fork() or os.setsid()
                pathlib.Path("stuck").touch()
                time.sleep(600)
            return {SOLVED!r}
        """,
    )
    command = "run sudoku puzzles.txt -s mine.py:solve -s naive --json out.json"
    process = subprocess.Popen([*COMPARE, *command.split()], cwd=tmp_path, start_new_session=True)
    wait_until((tmp_path / "stuck").exists)
    return process


def test_ctrl_c_keeps_the_finished_results(stuck, tmp_path, survivors):
    os.killpg(stuck.pid, signal.SIGINT)
    assert stuck.wait(30) == 130
    assert survivors() == []
    results = json.loads((tmp_path / "out.json").read_text())
    assert [len(each["runs"]) for each in results["instances"]] == [2, 1]
    assert (results["interrupted"], results["verdict"]) == (True, "undecided")


def test_nothing_outlives_a_killed_harness(stuck, survivors):
    assert len(survivors()) > 3
    os.killpg(stuck.pid, signal.SIGKILL)
    stuck.wait()
    wait_until(lambda: not survivors())


def test_an_answer_in_time_is_no_timeout_if_the_harness_was_held_up(cli, monkeypatch):
    receive = Child.receive

    def late(self, watch):
        self._channel.poll(30)
        watch.began -= 100
        watch.looked -= 100
        return receive(self, watch)

    monkeypatch.setattr(Child, "receive", late)
    assert cli(f"run sudoku - -s naive -s 'cmd:echo {SOLVED}'", ONE_SOLUTION).code == 0
