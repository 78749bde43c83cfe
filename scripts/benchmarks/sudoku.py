"""The `fast` sudoku solver against tdoku and qqwing, and the generator against qqwing.

Figures are CPU time. Ours and tdoku's are the best of several alternating passes, and their counts
must agree. A count to 2 is one compiled loop over the set: ours includes reading the text and
checking the solutions, and tdoku's includes neither. A full count is one `solve` call a puzzle.
qqwing solves once as a process, less its time on no input.

Larger sets: one `solve` call a puzzle, with every answer checked off the clock.

Generating: both are whole processes, with their start-up. Ours makes each grade in turn, and
qqwing makes puzzles of whatever grade they turn out.
"""

import argparse
import ctypes
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numba
import numpy as np

from puzzles.solving import Request
from puzzles.sudoku.checker import check
from puzzles.sudoku.instance import Sudoku, from_line
from scripts.benchmarks.row import Row, require
from scripts.benchmarks.usage import COMPARE, children_clock, seconds_of
from solvers.sudoku.fast import solver
from solvers.sudoku.fast.bulk import solve_lines

_UNIQUE_SETS = ("kaggle_10k", "17clue_10k", "top1465", "hardest1106")
_PASSES = 15
_LONG_PASSES = 3
_LINE_BYTES = 82
_SIXTEEN_CLUE_PUZZLES = 30
_GENERATED = 2000
_NO_LIMIT = 10**12


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tdoku", type=Path, help="tdoku, built as a shared library")


def rows(args: argparse.Namespace) -> Iterator[Row]:
    tdoku = args.tdoku and _load_tdoku(args.tdoku)
    for name in _UNIQUE_SETS:
        yield from _uniqueness_rows(name, read_set(args.data, name), tdoku)
    several = read_set(args.data, "derived_counts")
    sixteen = [_less_a_clue(puzzle) for puzzle in read_set(args.data, "17clue_10k")]
    for name, puzzles, most in (
        ("derived_counts", several, len(several)),
        ("17clue_10k less a clue", sixteen, _SIXTEEN_CLUE_PUZZLES),
    ):
        yield _count_to_two(f"Sudoku {name}, a puzzle counted to 2", puzzles, tdoku)[0]
        yield _full_count_row(name, puzzles[:most], tdoku)
    yield _large_row(args.data / "sudoku", 16, "10 ms a puzzle")
    yield _large_row(args.data / "sudoku", 25, "–")
    yield _generating_row()


def read_set(data: Path, name: str) -> list[bytes]:
    lines = (data / "sudoku" / f"{name}.txt").read_bytes().split()
    return [line.partition(b":")[0] for line in lines]


def as_text(lines: list[bytes], count: int) -> bytes:
    return b"\n".join(islice(cycle(lines), count)) + b"\n"


def as_array(text: bytes) -> Any:
    return np.frombuffer(text, np.uint8).reshape(-1, _LINE_BYTES)


def _less_a_clue(puzzle: bytes) -> bytes:
    """Without its first."""
    rest = puzzle.lstrip(b".0")[1:]
    return rest.rjust(len(puzzle), b".")


def _best_of(passes: int, *runs: Callable[[], object]) -> list[float]:
    times = [[seconds_of(run) for run in runs] for _ in range(passes)]
    return [min(each) for each in zip(*times, strict=True)]


def _each(seconds: float, count: int) -> str:
    return f"{seconds / count * 1e6:,.3f} µs"


def _against_tdoku(
    work: str,
    count: int,
    passes: int,
    ours: Callable[[], object],
    tdoku: Callable[[], object] | None,
) -> tuple[Row, float]:
    """A row with the time for each of `count` items, and our seconds in all."""
    if not tdoku:
        (seconds,) = _best_of(passes, ours)
        return Row(work, _each(seconds, count)), seconds
    seconds, theirs = _best_of(passes, ours, tdoku)
    peer = f"tdoku {_each(theirs, count)}"
    return Row(work, _each(seconds, count), peer, f"{theirs / seconds:.1f}×", "2×"), seconds


def _count_to_two(work: str, puzzles: list[bytes], tdoku: Any) -> tuple[Row, float]:
    text = as_text(puzzles, len(puzzles))
    ours = partial(solve_lines, text, 2)
    counts = list(map(int, (ours() or b"").split()))
    theirs = tdoku and _agreeing_tdoku(tdoku, text, 2, counts)
    return _against_tdoku(work, len(puzzles), _PASSES, ours, theirs)


def _uniqueness_rows(name: str, puzzles: list[bytes], tdoku: Any) -> Iterator[Row]:
    text = as_text(puzzles, len(puzzles))
    require(solve_lines(text, 2) == b"1\n" * len(puzzles), f"fast miscounted {name}")
    row, ours = _count_to_two(f"Sudoku {name}, a puzzle proved unique", puzzles, tdoku)
    yield row
    if shutil.which("qqwing"):
        theirs = _qqwing_seconds(text) - _qqwing_seconds(b"")
        peer = f"qqwing {_each(theirs, len(puzzles))}"
        yield row._replace(peer=peer, ratio=f"{theirs / ours:.0f}×", target="–")


def _full_count_row(name: str, puzzles: list[bytes], tdoku: Any) -> Row:
    sudokus = [from_line(puzzle.decode()) for puzzle in puzzles]

    def ours() -> list[int]:
        return [solver.solve(sudoku, Request(limit=_NO_LIMIT)).count or 0 for sudoku in sudokus]

    counts = ours()
    theirs = tdoku and _agreeing_tdoku(tdoku, as_text(puzzles, len(puzzles)), _NO_LIMIT, counts)
    work = f"Sudoku {name}, each of {sum(counts):,} solutions of {len(puzzles)} puzzles"
    return _against_tdoku(work, sum(counts), _LONG_PASSES, ours, theirs)[0]


def _load_tdoku(library: Path) -> Any:
    function = ctypes.CDLL(str(library.resolve())).TdokuSolverDpllTriadSimd
    size, address = ctypes.c_size_t, ctypes.c_void_p
    function.argtypes, function.restype = (address, size, ctypes.c_uint32, address, address), size
    return function


def _tdoku_loop(function: Any, lines: Any, limit: int) -> Any:
    counts = np.empty(len(lines), np.int64)
    solution, guesses = np.empty(_LINE_BYTES, np.uint8), np.empty(1, np.uintp)
    for index, line in enumerate(lines):
        counts[index] = function(line.ctypes, limit, 0, solution.ctypes, guesses.ctypes)
    return counts


_tdoku_counts = numba.njit(_tdoku_loop)


def _agreeing_tdoku(function: Any, text: bytes, limit: int, counts: list[int]) -> Callable[[], Any]:
    run = partial(_tdoku_counts, function, as_array(text), limit)
    require(run().tolist() == counts, "tdoku and fast count differently")
    return run


def _qqwing_seconds(text: bytes) -> float:
    start = children_clock()
    command = ["qqwing", "--solve", "--count-solutions", "--one-line"]
    lines = subprocess.check_output(command, input=text).splitlines()
    seconds = children_clock() - start
    require(lines[::2] == (solve_lines(text, None) or b"").split(), "qqwing solved otherwise")
    require(all(b"is unique" in line for line in lines[1::2]), "qqwing miscounted")
    return seconds


def _large_row(folder: Path, size: int, target: str) -> Row:
    times = []
    for line in (folder / f"acs_{size}x{size}_45pct.txt").read_text().splitlines():
        sudoku = Sudoku(size, tuple(map(int, line.split())))
        solver.prepare(sudoku, Request())
        start = time.process_time()
        outcome = solver.solve(sudoku, Request())
        times.append(1000 * (time.process_time() - start))
        require(not check(sudoku, outcome.answer or "").fault, f"fast failed a {size}×{size}")
    ours = f"mean {sum(times) / len(times):.2f} ms, slowest {max(times):.2f} ms"
    return Row(f"Sudoku {size}×{size}, {len(times)} puzzles", ours, target=target)


def _generating_row() -> Row:
    def seconds(*command: str) -> float:
        start = children_clock()
        lines = subprocess.check_output(command)
        used = children_clock() - start
        require(solve_lines(lines, 2) == b"1\n" * _GENERATED, "a generated puzzle is not unique")
        return used

    ours = min(seconds(*COMPARE, "generate", "sudoku", f"-n{_GENERATED}") for _ in range(2))
    row = Row(f"Generating {_GENERATED:,} unique sudokus, graded", f"{ours:.2f} s", target="5×")
    if not shutil.which("qqwing"):
        return row
    theirs = seconds("qqwing", "--generate", str(_GENERATED), "--one-line")
    return row._replace(peer=f"qqwing {theirs:.2f} s", ratio=f"{theirs / ours:.1f}×")
