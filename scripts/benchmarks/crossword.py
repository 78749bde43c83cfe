"""The `fast` crossword filler on public grids, blank grids and generated Greek grids.

Our time is the CPU time of `solve`, with `prepare` left out, and every fill is checked. Qxw's is
the CPU time of its process, less the least of three runs that only load the list and fill one slot.
A grid that Qxw does not fill counts as the time it had used, which favours Qxw. Blank grids
are searched in a child process, which is stopped at the limit. The Greek times include generating
the grid, but not loading the list.
"""

import argparse
import multiprocessing
import resource
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

from puzzles.crossword.instance import Crossword
from puzzles.crossword.lists import load_words
from puzzles.crossword.record import PUZZLE
from puzzles.solving import Request
from scripts.benchmarks.row import Row
from solvers.crossword.fast import solver

GRID_SECONDS = 10
BLANK_SECONDS = 60
GREEK_SECONDS = 2
GREEK_SEEDS = 20
BUDGET = 2_000_000
"""Decisions before a grid counts as missed, well past the time limits."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    installed = shutil.which("qxw") or shutil.which("qxw", path="/usr/games")
    parser.add_argument("--qxw", type=Path, default=installed, help="the Qxw program")
    parser.add_argument(
        "--blank-seconds", type=float, default=20, help="the limit for the blank 7x7 crossword"
    )


def rows(args: argparse.Namespace) -> Iterator[Row]:
    folder = args.data / "crossword"
    words = load_words(folder / "words-en.txt")
    grids = [
        Crossword(tuple(path.read_text().split()), words)
        for path in sorted(folder.glob("grids/[0-9][0-9].[0-9][0-9].txt"))
    ]
    yield from _public_rows(grids, Qxw(args.qxw, folder / "words-en.txt") if args.qxw else None)
    for height, limit, target in ((6, 2 * BLANK_SECONDS, "60 s"), (7, args.blank_seconds, "–")):
        result = _decide_within(Crossword(("." * 7,) * height, words), limit)
        yield Row(f"Blank {height}×7 crossword", result, target=target)
    yield _greek_row()


class Qxw:
    def __init__(self, program: Path, words: Path) -> None:
        self._command = [str(program), "-b", "-d", str(words)]
        self._loading = min(self._run("a b c\n")[0] for _ in range(3))

    def _run(self, deck: str) -> tuple[float, list[str]]:
        """Its CPU time and its words, one for each line of the deck; none if it failed."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        with tempfile.NamedTemporaryFile("w", suffix=".qxd") as file:
            print(deck, end="", file=file, flush=True)
            command = [*self._command, file.name]
            try:
                run = subprocess.run(command, capture_output=True, text=True, timeout=GRID_SECONDS)
                lines = run.stdout.splitlines()
            except subprocess.TimeoutExpired:
                lines = []
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        return seconds, [line.split()[1] for line in lines if line.startswith("W")]

    def fill(self, grid: Crossword) -> tuple[float, bool]:
        deck = "".join(
            " ".join(f"r{row}c{column}" for row, column in slot.cells) + "\n" for slot in grid.slots
        )
        seconds, entries = self._run(deck)
        if entries:
            _check(grid, grid.answer(entries), "Qxw")
        return seconds - self._loading, bool(entries)


def _check(grid: Crossword, answer: str, name: str) -> None:
    if fault := PUZZLE.check(grid, answer).fault:
        raise SystemExit(f"{name} gave a wrong fill: {fault}")


def _solve(grid: Crossword, budget: int | None) -> tuple[float, str]:
    request = Request(budget=budget)
    solver.prepare(grid, request)
    start = time.process_time()
    outcome = solver.solve(grid, request)
    seconds = time.process_time() - start
    if outcome.answer is not None:
        _check(grid, outcome.answer, "fast")
    return seconds, outcome.status


def _within(runs: list[tuple[float, str]], limit: float) -> str:
    filled = sum(status == "solved" and seconds <= limit for seconds, status in runs)
    return f"{filled} of {len(runs)}; slowest {max(runs)[0]:.2f} s"


def _public_rows(grids: list[Crossword], qxw: Qxw | None) -> Iterator[Row]:
    ours = [_solve(grid, BUDGET) for grid in grids]
    large = [number for number, grid in enumerate(grids) if len(grid.rows) >= 15]
    our_mean = geometric_mean(ours[number][0] for number in large)
    filled = Row(
        f"Van Beek's grids filled within {GRID_SECONDS} s", _within(ours, GRID_SECONDS), target="50"
    )
    speed = Row("Those from 15×15 up, geometric mean", f"{our_mean * 1000:.1f} ms", target="30×")
    if qxw:
        theirs = [qxw.fill(grid) for grid in grids]
        their_mean = geometric_mean(theirs[number][0] for number in large)
        filled = filled._replace(peer=f"Qxw: {sum(done for _, done in theirs)} of {len(grids)}")
        speed = speed._replace(
            peer=f"Qxw: {their_mean * 1000:.0f} ms", ratio=f"{their_mean / our_mean:.0f}×"
        )
    yield from (filled, speed)


def _decide_within(grid: Crossword, limit: float) -> str:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(_solve, (grid, 0))
        try:
            seconds, status = pool.apply_async(_solve, (grid, None)).get(limit)
        except multiprocessing.TimeoutError:
            return f"undecided after {limit:g} s"
    return f"{'filled' if status == 'solved' else 'refuted'} in {seconds:.1f} s"


def _greek_row() -> Row:
    options = {"size": "20x20", "blocks": "1/8", "longest": "12"}
    runs = []
    load_words("el")
    for seed in range(GREEK_SEEDS):
        start = time.process_time()
        grid = next(PUZZLE.generate(options, seed, 1, solver.solve)).instance
        generating = time.process_time() - start
        seconds, status = _solve(grid, BUDGET)
        runs.append((generating + seconds, status))
    return Row(
        f"Greek 20×20, 1/8 blocks, a slot of 12: generated and filled within {GREEK_SECONDS} s",
        _within(runs, GREEK_SECONDS),
        target=str(GREEK_SEEDS),
    )
