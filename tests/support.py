"""Instances and small tools that the harness's tests share."""

import sys
import time
from pathlib import Path

from compare.harness.adapters.adapter import Adapter
from compare.harness.adapters.reading import Reader
from compare.harness.results.attempt import Attempt, Reply
from compare.harness.results.model import Run

ROOT = Path(__file__).parent.parent
COMPARE = [sys.executable, "-P", "-m", "compare"]

SOLVED = "1234341221434321"
ONE_SOLUTION = ".2343.1221.3432."
TWO_SOLUTIONS = ".2.4.4.221434321"
CLASH = "11.............."
HIDDEN_DEAD_END = "12....3......4.."

RIGHT = f"def solve(text):\n    return {SOLVED!r}\n"
"""A solver that is right about ONE_SOLUTION."""


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def read_output(puzzle, instance, output, errors="", cut=False, options=None, **constants):
    """The attempt of a program that was given the text form, and printed this."""
    stated = "".join(f"{name.upper()} = {value!r}\n" for name, value in constants.items())
    adapter = Adapter(f"{stated}def solve(*given): return mine.run(text())", ROOT)
    reply = Reply(errors=errors, values={"returned": output, "is_output": True, "cut": cut})
    attempt = Attempt(Run("mine", "solved"), reply=reply)
    Reader(puzzle, options or {}).interpret(instance, attempt, adapter)
    return attempt


def answer_in(puzzle, instance, output, options=None):
    """The answer that is read from it, or else its status."""
    run = read_output(puzzle, instance, output, options=options).run
    return run.answer if run.status == "solved" else run.status
