"""How long a user waits for a verdict, with this tree and with another, such as the last release.

Each figure is the wall time of a whole process. The trees take turns, and the median counts.
Caches are warm, except in the one run that has an empty cache folder. The start of `validate` is
the whole command on one case, and is taken off its other times. The function that answers at once
looks up what `fast` answered in a hunt of the same cases.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import NamedTuple

from scripts.benchmarks.instant import instant_solver
from scripts.benchmarks.row import Row, require

_ROOT = Path(__file__).resolve().parents[2]
_EASY_BOARD = "1 0 6 5 3 2 4 7 8"
_HUNTED = ("sudoku", "sliding", "crossword")
_CASES = 800
_BUDGET = 4


class Tree(NamedTuple):
    root: Path
    python: str
    folder: Path
    """Where its commands run."""

    def run(self, *words: str, stdin: str = "", **variables: str) -> tuple[float, str]:
        """The seconds that a command takes, and its output."""
        began = time.perf_counter()
        done = subprocess.run(
            [self.python, "-P", "-m", "compare", *words],
            input=stdin,
            capture_output=True,
            text=True,
            cwd=self.folder,
            env={**os.environ, "PYTHONPATH": str(self.root), **variables},
        )
        # A hunt of one case is too short to be a pass.
        is_fine = done.returncode == 0 or (done.returncode == 3 and words[0] == "validate")
        require(is_fine, f"{self.root}: {words}:\n{done.stdout[-999:]}{done.stderr}")
        return time.perf_counter() - began, done.stdout

    def validate(self, *words: str) -> tuple[float, int]:
        """The seconds taken and the cases tried."""
        seconds, output = self.run("validate", *words, "--json", "-")
        return seconds, json.loads(output)["solvers"][0]["cases"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--against", type=Path, help="another tree of this project, to compare")
    parser.add_argument(
        "--against-python", default=sys.executable, help="the Python that has its dependencies"
    )


def rows(args: argparse.Namespace) -> Iterator[Row]:
    sudoku = (args.data / "sudoku/kaggle_10k.txt").read_text().split()[0]
    with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
        trees = [Tree(_ROOT, sys.executable, Path(ours))]
        if args.against:
            trees.append(Tree(args.against.resolve(), args.against_python, Path(theirs)))
        yield from _command_rows(trees, sudoku)
        yield from _hunt_rows(trees)


def _command_rows(trees: Sequence[Tree], sudoku: str) -> Iterator[Row]:
    def warm(runs: int, *words: str, stdin: str = "") -> list[float]:
        _side_by_side(trees, lambda tree: tree.run(*words, stdin=stdin))
        return _medians(trees, runs, lambda tree: tree.run(*words, stdin=stdin)[0])

    words = "run", "crossword", "12x12"
    yield _seconds_row("`run crossword 12x12`", warm(5, *words), "2×")
    cold = [tree.run(*words, CROSSCHECK_CACHE=str(tree.folder / "cache"))[0] for tree in trees]
    yield _seconds_row("The same with an empty cache", cold, "2×")
    for puzzle, text in (("sudoku", sudoku), ("8-puzzle", _EASY_BOARD)):
        yield _seconds_row(
            f"`solve`, one easy {puzzle}", warm(5, "solve", puzzle, stdin=text), "3×"
        )


def _hunt_rows(trees: Sequence[Tree]) -> Iterator[Row]:
    for puzzle in _HUNTED:
        starts, rates = _hunt_instant(trees, puzzle)
        yield _seconds_row(f"`validate {puzzle}`, to the end of the first case", starts, "2×")
        yield _rate_row(f"Cases a second, a function that answers at once: {puzzle}", rates, "4×")
    rates = _hunt(trees, ["sudoku", "fast"], "--budget", str(_BUDGET))[1]
    yield _rate_row("Cases a second, `fast` on sudoku", rates, "3×")


def _hunt_instant(trees: Sequence[Tree], puzzle: str) -> tuple[list[float], list[float]]:
    with instant_solver(puzzle) as (solver, remember):
        _side_by_side(trees, lambda tree: tree.validate(puzzle, solver, "-n", str(_CASES)))
        remember()
        return _hunt(trees, [puzzle, solver], "-n", str(_CASES))


def _hunt(trees: Sequence[Tree], words: list[str], *extent: str) -> tuple[list[float], list[float]]:
    """For each tree, the seconds to start, and the cases a second after that."""
    starts = _medians(trees, 3, lambda tree: tree.validate(*words, "-n", "1")[0])
    hunts = [tree.validate(*words, *extent) for tree in trees]
    return starts, [cases / (end - at) for (end, cases), at in zip(hunts, starts, strict=True)]


def _side_by_side(trees: Sequence[Tree], untimed: Callable[[Tree], object]) -> None:
    with ThreadPoolExecutor() as threads:
        list(threads.map(untimed, trees))


def _medians(trees: Sequence[Tree], runs: int, measure: Callable[[Tree], float]) -> list[float]:
    turns = [[measure(tree) for tree in trees] for _ in range(runs)]
    return [median(times) for times in zip(*turns, strict=True)]


def _seconds_row(work: str, seconds: list[float], target: str) -> Row:
    return _row(work, [f"{each:.2f} s" for each in seconds], seconds[-1] / seconds[0], target)


def _rate_row(work: str, rates: list[float], target: str) -> Row:
    return _row(work, [f"{each:,.0f}" for each in rates], rates[0] / rates[-1], target)


def _row(work: str, figures: list[str], gain: float, target: str) -> Row:
    ours, *theirs = figures
    return Row(work, ours, theirs[0], f"{gain:.1f}×", target) if theirs else Row(work, ours)
