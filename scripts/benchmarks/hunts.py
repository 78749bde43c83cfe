"""How many cases `compare validate` tries, and how well it keeps to its budget.

Each is the wall time of a whole process, with warm caches. Start-up is the same command on one
case. A Python function gets a fork for each case, so a bare fork, exit and wait stands beside it.
The function that answers at once looks up what the example answered in a hunt of the same cases.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from scripts.benchmarks.row import Row
from scripts.benchmarks.usage import COMPARE

_EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
_BUDGET = 10
_BARE_FORKS = """
import os, time
began = time.perf_counter()
for _ in range(500):
    os.waitpid(os.fork() or os._exit(0), 0)
print(500 / (time.perf_counter() - began))
"""
_CASES = 1000
_LEARNER = """
import json, runpy
example = runpy.run_path({example!r})["solve"]
def solve(text):
    answer = example(text)
    print(json.dumps([text, answer]), file=open({log!r}, "a"), flush=True)
    return answer
"""
_INSTANT = """
import json
answers = dict(map(json.loads, open({log!r})))
def solve(text):
    return answers[text]
"""


def rows(args: argparse.Namespace) -> Iterator[Row]:
    yield from _hunt_rows("sudoku", "fast", "2,000 a second")
    forks = float(subprocess.check_output([sys.executable, "-c", _BARE_FORKS]))
    yield Row("A bare fork", f"{forks:,.0f} a second")
    for puzzle in ("sudoku", "sliding", "crossword"):
        yield _instant_row(puzzle)
    yield from _hunt_rows("sudoku", f"{_EXAMPLES / 'sudoku'}.py:solve", "–")


def _instant_row(puzzle: str) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        file, names = Path(folder, "mine.py"), {"log": f"{folder}/answers"}
        for source in (_LEARNER, _INSTANT):
            file.write_text(source.format(example=f"{_EXAMPLES / puzzle}.py", **names))
            seconds, cases = _validate(puzzle, f"{file}:solve", "-n", str(_CASES))
        start_up = _validate(puzzle, f"{file}:solve", "-n", "1")[0]
    work = f"`compare validate {puzzle}`, a function that answers at once"
    figure = f"{cases / (seconds - start_up):,.0f} cases a second"
    return Row(work, figure, target="two bare forks a case")


def _validate(*words: str) -> tuple[float, int]:
    """The seconds taken and the cases tried."""
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        command = [*COMPARE, "validate", *words, "--json", "-"]
        output = subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout
        return time.perf_counter() - began, json.loads(output)["solvers"][0]["cases"]


def _hunt_rows(puzzle: str, solver: str, target: str) -> Iterator[Row]:
    start_up = min(_validate(puzzle, solver, "-n", "1")[0] for _ in range(2))
    seconds, cases = _validate(puzzle, solver, "--budget", str(_BUDGET))
    work = f"`compare validate {puzzle} {Path(solver).name}`"
    yield Row(work, f"{cases / (seconds - start_up):,.0f} cases a second", target=target)
    figure = f"{seconds - start_up:.1f} s after {start_up:.1f} s of start-up"
    yield Row(f"{work}, with a budget of {_BUDGET} s", figure, target="within 10%")
