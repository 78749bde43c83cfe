"""Sliding puzzles: Korf's 100, threads, building the tables, and large boards with any length.

Times are CPU seconds on one core, except that threads are compared by the wall clock. Tables are
built in a fresh process with an empty cache folder, with its start-up and compiling; the search is
timed without loading them. Every path is checked, and for Korf's boards its length is compared with
the published one. Their times, ours and the peer's, are the best of five alternating passes.

`--kociemba` and `--kociemba-large` name command-line builds of hkociemba/FifteenPuzzle, with its
6-6-3 and 7-8 tables. Each reads boards on standard input, and prints for each a line with the
length and the seconds of search.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from puzzles.sliding.instance import Sliding
from puzzles.sliding.record import PUZZLE
from puzzles.solving import Request
from puzzles.source import Source
from scripts.benchmarks.row import Row, require
from scripts.benchmarks.usage import children_clock, watch_megabytes
from solvers.sliding.fast import solver

_PASSES = 5
_HARDEST = 3
_KORF_TARGETS = {"small": "4×, about 2 s", "large": "1×, and 6× the small tables"}
_BUILD_TARGETS = {"small": "10 s, 500 MB", "large": "15 minutes, 3 GB"}

_BUILD = """
import sys
from puzzles.sliding.boards import solved_board
from solvers.sliding.fast.search import searcher
searcher(solved_board({"size": "4x4"}), large=sys.argv[1] == "large")
"""

_Results = list[tuple[float, float]]
"""For each board, the seconds taken and the length of the path."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--kociemba", type=Path, help="Kociemba's 15-puzzle solver, as a command")
    parser.add_argument("--kociemba-large", type=Path, help="the same, with its 7-8 tables")


def rows(args: argparse.Namespace) -> Iterator[Row]:
    path = args.data / "sliding/korf100.txt"
    boards = [case.instance for case in PUZZLE.read(Source.from_path(path), {"goal": "first"})]
    for tables, peer in (("small", args.kociemba), ("large", args.kociemba_large)):
        yield _building_row(tables)
        yield _korf_row(path, boards, tables, peer)
    yield from _thread_rows(boards)
    for size, target in (("10x10", "1 s"), ("32x32", "–")):
        cases = PUZZLE.generate({"size": size, "scramble": "random"}, 0, 5, solver.solve)
        slowest = max(_timed(case.instance, Request(any_length=True))[0] for case in cases)
        work = f"Sliding {size}, any length, slowest of 5 random boards"
        yield Row(work, f"{slowest:.3f} s", target=target)


def _timed(
    board: Sliding,
    request: Request,
    tables: str = "small",
    threads: int = 1,
    clock: Callable[[], float] = time.process_time,
) -> tuple[float, float]:
    """The seconds taken, and the length of the checked path."""
    solver.prepare(board, request, tables)
    start = clock()
    outcome = solver.solve(board, request, tables, threads)
    seconds = clock() - start
    checked = PUZZLE.check(board, outcome.answer or "")
    if checked.cost is None:
        raise SystemExit(f"a wrong path: {checked.fault}")
    return seconds, checked.cost


def _building_row(tables: str) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "CROSSCHECK_CACHE": folder}
        start = children_clock()
        with subprocess.Popen([sys.executable, "-c", _BUILD, tables], env=environment) as process:
            megabytes = watch_megabytes(process)
        require(process.returncode == 0, "the tables were not built")
    figure = f"{children_clock() - start:.1f} s, {megabytes:.0f} MB"
    return Row(f"Sliding 4x4, building the {tables} tables", figure, target=_BUILD_TARGETS[tables])


def _korf_row(path: Path, boards: list[Sliding], tables: str, peer: Path | None) -> Row:
    lengths = list(map(int, path.with_name("korf100-lengths.txt").read_text().split()))
    ours, theirs = [], []
    for _ in range(_PASSES):
        ours.append(_total([_timed(board, Request(), tables) for board in boards], lengths))
        if peer:
            theirs.append(_total(_peer_results(peer, path), lengths))
    work = f"Korf's 100 15-puzzles, optimal, with {tables} tables"
    row = Row(work, f"{min(ours):.2f} s", target=_KORF_TARGETS[tables])
    if not peer:
        return row
    ratio = f"{min(theirs) / min(ours):.1f}×"
    return row._replace(peer=f"Kociemba: {min(theirs):.2f} s", ratio=ratio)


def _thread_rows(boards: list[Sliding]) -> Iterator[Row]:
    by_work = sorted(boards, key=lambda board: solver.solve(board, Request()).work or 0)
    for board in by_work[-_HARDEST:]:
        one, two = (
            min(
                _timed(board, Request(), "small", threads, time.perf_counter)[0]
                for _ in range(_PASSES)
            )
            for threads in (1, 2)
        )
        work = f"Korf's board {boards.index(board) + 1}, on two threads"
        yield Row(work, f"{two:.3f} s", f"one thread {one:.3f} s", f"{one / two:.2f}×", "1.7×")


def _peer_results(peer: Path, boards: Path) -> _Results:
    lines = subprocess.check_output([peer], input=boards.read_bytes()).splitlines()
    return [(float(seconds), int(length)) for length, seconds in map(bytes.split, lines)]


def _total(results: _Results, lengths: list[int]) -> float:
    require([length for _, length in results] == lengths, "the lengths are not the published ones")
    return sum(seconds for seconds, _ in results)
