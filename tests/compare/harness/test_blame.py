"""What is the machine's doing, or the harness's, is never held against a solver."""

import errno
import os

import pytest

from compare.harness.process import tree
from compare.harness.process.child import Limits
from tests.support import ONE_SOLUTION, RIGHT, SOLVED

NAP = "return time.sleep(0.1) or"
RUN = "run sudoku - -s mine.py:solve --connection layout=text --json -"


def only_run(done):
    [run] = done.json["instances"][0]["runs"]
    return run


def test_memory_taken_at_import_counts_once(cli, write):
    write("mine.py", f"import time\nTABLE = b'x' * 120 * 2**20\n{RIGHT}".replace("return", NAP))
    assert only_run(cli(f"{RUN} --memory 200", ONE_SOLUTION))["status"] == "solved"


@pytest.mark.parametrize(
    "errors",
    [
        "numpy._core._exceptions._ArrayMemoryError: Unable to allocate 8 TiB",
        "java.lang.OutOfMemoryError: Java heap space" + "\n\tat Solver.search(Solver.java:9)" * 900,
        "FATAL ERROR: Reached heap limit - JavaScript heap out of memory"
        + "\n 1: 0xb8 [node]" * 20,
    ],
    ids=["NumPy", "Java", "Node"],
)
def test_running_out_of_memory_is_no_crash(cli, write, errors):
    write("errors", errors)
    write(
        "mine.py",
        "import os\ndef solve(text): os.write(2, open('errors', 'rb').read()); os.abort()",
    )
    assert only_run(cli(RUN, ONE_SOLUTION))["status"] == "memory"


def test_a_scratch_folder_that_cannot_be_made_is_bad_usage(cli, monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "mkfifo", refuse)
    done = cli(f"run sudoku - -s 'cmd:echo {SOLVED}'", ONE_SOLUTION)
    assert done.code == 2
    assert "cannot write a scratch file" in done.err


def test_output_survives_its_file_being_opened_again(cli, write):
    write("mine.sh", f"echo {SOLVED} > /dev/stdout; echo done > /dev/stdout")
    assert cli("run sudoku - -s 'cmd:sh mine.sh' --connection layout=text", ONE_SOLUTION).code == 0


@pytest.mark.parametrize(
    ("ran", "waited", "is_late"), [(0.5, 2.5, False), (0.1, 0, True), (2.5, 2.5, True)]
)
def test_only_waiting_for_a_core_is_given_back(monkeypatch, ran, waited, is_late):
    """A run of 3 s, under a limit of 1 s: kept waiting; asleep; and busy on many threads."""
    limits = Limits(100, lambda: False)
    limits.allow(1)
    for figures in ([0, 0], [int(ran * 1e9), int(waited * 1e9)]):
        monkeypatch.setattr(tree, "_of_threads", lambda pid, name, it=figures: [("1", it)])
        limits.waiting.sample([1])
    assert (limits.left(3) < 0) == is_late
