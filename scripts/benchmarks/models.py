"""`cpsat` and `sat` on crosswords: the default Greek 12x12 grids, and Van Beek's large ones.

The Greek grids are the first of each seed from 0 up. They are filled with shortlists of words and
without. A time is the wall time of `solve` under `compare run`, with building the model but not
preparation. The harness checks every fill, and stops a run at its limit.
"""

import argparse
import json
import subprocess
from collections.abc import Iterator
from statistics import mean

from puzzles.source import SEPARATOR
from scripts.benchmarks.row import Row, require
from scripts.benchmarks.usage import COMPARE

_SOLVERS = ("cpsat", "sat")
_GREEK_GRIDS = 10
_GREEK_SECONDS = 60
_LARGE_SECONDS = 10


def rows(args: argparse.Namespace) -> Iterator[Row]:
    greek = [
        subprocess.check_output(
            [*COMPARE, "generate", "crossword", "12x12", f"--seed={seed}"], text=True
        )
        for seed in range(_GREEK_GRIDS)
    ]
    for solver in _SOLVERS:
        ours, plain = (
            _fill_times(greek, label, _GREEK_SECONDS)
            for label in (solver, f"{solver}:shortlist=off")
        )
        require(len(ours) == len(plain) == _GREEK_GRIDS, f"{solver} left a default grid unfilled")
        yield Row(
            f"`{solver}`, mean of {_GREEK_GRIDS} default 12×12 grids",
            f"{mean(ours):.2f} s",
            f"without shortlists {mean(plain):.2f} s",
            f"{mean(plain) / mean(ours):.1f}×",
            "2×",
        )
    folder = args.data / "crossword"
    large = [path.read_text() for path in sorted(folder.glob("grids/[12][0-9].[0-9][0-9].txt"))]
    for solver in _SOLVERS:
        times = _fill_times(large, solver, _LARGE_SECONDS, f"--words={folder / 'words-en.txt'}")
        figure = f"{len(times)} of {len(large)}; slowest {max(times, default=0):.2f} s"
        work = f"`{solver}`, Van Beek's large grids filled within {_LARGE_SECONDS} s"
        yield Row(work, figure, target=str(len(large)))


def _fill_times(grids: list[str], solver: str, limit: int, *options: str) -> list[float]:
    """For the grids that it fills."""
    command = [*COMPARE, "run", "crossword", "-", "-s", solver, f"--timeout={limit}", "--json=-"]
    text = f"\n{SEPARATOR}\n".join(grid.strip() for grid in grids)
    done = subprocess.run([*command, *options], input=text, capture_output=True, text=True)
    require(done.stdout, done.stderr)
    runs = [instance["runs"][0] for instance in json.loads(done.stdout)["instances"]]
    return [run["seconds"] for run in runs if run["status"] == "solved"]
