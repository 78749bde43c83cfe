"""Instances and small tools that the harness's tests share."""

import sys
import time
from pathlib import Path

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
