"""Sliding puzzles: Korf's 100, building the tables, and large boards with any length.

Times are CPU seconds on one core. The tables are built in a fresh process with an empty cache
folder, with its start-up and the builder's compiling; the search is then timed without loading
them. Every path is checked, and for Korf's boards its length is compared with the published one.
Their times, ours and the peer's, are the best of five alternating passes.

`--kociemba` names a command-line build of hkociemba/FifteenPuzzle with its 6-6-3 tables. It reads
boards on standard input, and prints for each a line with the length and the seconds of search.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from puzzles.sliding.instance import Sliding
from puzzles.sliding.record import PUZZLE
from puzzles.solving import Request
from puzzles.source import Source
from scripts.benchmarks.row import Row
from scripts.benchmarks.usage import watch_megabytes
from solvers.sliding.fast import solver

_PASSES = 5
_BUILD = """
import time
from solvers.sliding.fast import layout, patterns, search
from puzzles.sliding.boards import solved_board
board = solved_board({"size": "4x4"})
patterns.tables(layout.orient(4, 4, board.goal.index(0))[0])
print(time.process_time())
search.searcher(board)
print(time.process_time())
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--kociemba", type=Path, help="Kociemba's 15-puzzle solver, as a command")


def rows(args: argparse.Namespace) -> Iterator[Row]:
    yield _tables()
    yield _korf(args.data / "sliding", args.kociemba)
    for size, target in (("10x10", "1 s"), ("32x32", "–")):
        cases = PUZZLE.generate({"size": size, "scramble": "random"}, 0, 5, solver.solve)
        slowest = max(_timed(case.instance, Request(any_length=True))[0] for case in cases)
        work = f"Sliding {size}, any length, slowest of 5 random boards"
        yield Row(work, f"{slowest:.3f} s", target=target)


def _timed(instance: Sliding, request: Request) -> tuple[float, float]:
    """The seconds taken, and the length of the checked path."""
    solver.prepare(instance, request)
    start = time.process_time()
    outcome = solver.solve(instance, request)
    seconds = time.process_time() - start
    checked = PUZZLE.check(instance, outcome.answer or "")
    if checked.cost is None:
        raise SystemExit(f"a wrong path: {checked.fault}")
    return seconds, checked.cost


def _tables() -> Row:
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "CROSSCHECK_CACHE": folder}
        command = [sys.executable, "-c", _BUILD]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
            megabytes = watch_megabytes(process)
            built, ready = map(float, process.communicate()[0].split())
    figure = f"{built:.1f} s, {megabytes:.0f} MB; {ready:.1f} s with the search compiled too"
    return Row("Sliding 4x4, building the tables", figure, target="10 s, 500 MB")


def _korf(folder: Path, peer: Path | None) -> Row:
    boards = folder / "korf100.txt"
    lengths = [int(word) for word in (folder / "korf100-lengths.txt").read_text().split()]
    cases = list(PUZZLE.read(Source.from_path(boards), {"goal": "first"}))
    ours, theirs = [], []
    for _ in range(_PASSES):
        ours.append(_total([_timed(case.instance, Request()) for case in cases], lengths))
        if peer:
            theirs.append(_total(_peer_results(peer, boards), lengths))
    row = Row("Korf's 100 15-puzzles, optimal", f"{min(ours):.2f} s", target="4×, about 2 s")
    if not peer:
        return row
    ratio = f"{min(theirs) / min(ours):.1f}×"
    return row._replace(peer=f"Kociemba 6-6-3: {min(theirs):.2f} s", ratio=ratio)


def _peer_results(peer: Path, boards: Path) -> list[tuple[float, float]]:
    lines = subprocess.check_output([peer], input=boards.read_bytes()).splitlines()
    return [(float(seconds), int(length)) for length, seconds in map(bytes.split, lines)]


def _total(results: list[tuple[float, float]], lengths: list[int]) -> float:
    if [length for _, length in results] != lengths:
        raise SystemExit("the lengths are not the published ones")
    return sum(seconds for seconds, _ in results)
