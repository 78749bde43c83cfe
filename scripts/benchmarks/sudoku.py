"""The `fast` sudoku solver against tdoku and qqwing, and `compare solve` against its own kernel.

9×9 sets: each solver proves every puzzle unique, by counting to 2. Figures are CPU time. Ours and
tdoku's are the best of several alternating passes, each one compiled loop over the set. Ours
includes reading the text and checking the solution, and tdoku's includes neither. qqwing runs once
as a process, less its time on no input.

Larger sets: one `solve` call a puzzle, with every answer checked off the clock.

A million lines: a set is repeated into a file, and the whole process is timed by the wall clock,
writing to a file that is then compared with checked solutions. The kernel is the search alone, on
lines in memory. Start-up is the same command on one line. Each is the best of five alternating
rounds. Peak memory is summed over the process and its children in a run of its own, and again on a
tenth of the lines.
"""

import argparse
import ctypes
import filecmp
import shutil
import subprocess
import sys
import tempfile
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
from puzzles.sudoku.instance import Sudoku
from scripts.benchmarks.row import Row
from scripts.benchmarks.usage import children_clock, watch_megabytes
from solvers.sudoku.fast import nine, solver
from solvers.sudoku.fast.bulk import solve_lines

_SETS = ("kaggle_10k", "17clue_10k", "top1465", "hardest1106")
_REPEATED_SETS = ("kaggle_10k", "top1465", "hardest1106")
_PASSES = 15
_ROUNDS = 5
_LINES = 1_000_000
_LINE_BYTES = 82


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tdoku", type=Path, help="tdoku, built as a shared library")


def rows(args: argparse.Namespace) -> Iterator[Row]:
    folder = args.data / "sudoku"
    sets = {name: (folder / f"{name}.txt").read_bytes().split() for name in _SETS}
    for name, puzzles in sets.items():
        yield from _uniqueness_rows(name, puzzles, args.tdoku)
    yield _large_row(folder, 16, "10 ms a puzzle")
    yield _large_row(folder, 25, "–")
    for name in _REPEATED_SETS:
        with tempfile.TemporaryDirectory() as scratch:
            yield from _million_rows(name, sets[name], Path(scratch))


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise RuntimeError(fault)


def _seconds(run: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    run()
    return clock() - start


def _as_text(lines: list[bytes], count: int) -> bytes:
    return b"\n".join(islice(cycle(lines), count)) + b"\n"


def _as_array(text: bytes) -> Any:
    return np.frombuffer(text, np.uint8).reshape(-1, _LINE_BYTES)


def _uniqueness_rows(name: str, puzzles: list[bytes], tdoku: Path | None) -> Iterator[Row]:
    text = _as_text(puzzles, len(puzzles))

    def run_ours() -> None:
        _require(solve_lines(text, 2) == b"1\n" * len(puzzles), f"fast miscounted {name}")

    runs: list[Callable[[], None]] = [run_ours]
    if tdoku:
        runs.append(partial(_run_tdoku, _load_tdoku(tdoku), text))
    passes = [[_seconds(run) for run in runs] for _ in range(_PASSES)]
    ours, *others = map(min, zip(*passes, strict=True))
    peers = [("tdoku", seconds, "1.2×") for seconds in others]
    if shutil.which("qqwing"):
        target = "about 110×" if name == "hardest1106" else "–"
        peers.append(("qqwing", _qqwing_seconds(text) - _qqwing_seconds(b""), target))

    def each(seconds: float) -> str:
        return f"{seconds / len(puzzles) * 1e6:,.2f} µs"

    work = f"Sudoku {name}, a puzzle proved unique"
    if not peers:
        yield Row(work, each(ours))
    for peer, seconds, target in peers:
        yield Row(work, each(ours), f"{peer} {each(seconds)}", f"{seconds / ours:.1f}×", target)


def _load_tdoku(library: Path) -> Any:
    function = ctypes.CDLL(str(library.resolve())).TdokuSolverDpllTriadSimd
    size, address = ctypes.c_size_t, ctypes.c_void_p
    function.argtypes, function.restype = (address, size, ctypes.c_uint32, address, address), size
    return function


def _tdoku_loop(function: Any, lines: Any, solution: Any, guesses: Any) -> int:
    unique = 0
    for line in lines:
        unique += function(line.ctypes, 2, 0, solution.ctypes, guesses.ctypes) == 1
    return unique


_count_unique = numba.njit(_tdoku_loop)


def _run_tdoku(function: Any, text: bytes) -> None:
    lines = _as_array(text)
    unique = _count_unique(function, lines, np.empty(_LINE_BYTES, np.uint8), np.empty(1, np.uintp))
    _require(unique == len(lines), "tdoku miscounted")


def _qqwing_seconds(text: bytes) -> float:
    start = children_clock()
    command = ["qqwing", "--solve", "--count-solutions", "--one-line"]
    lines = subprocess.check_output(command, input=text).splitlines()
    seconds = children_clock() - start
    _require(lines[::2] == (solve_lines(text, None) or b"").split(), "qqwing solved otherwise")
    _require(all(b"is unique" in line for line in lines[1::2]), "qqwing miscounted")
    return seconds


def _large_row(folder: Path, size: int, target: str) -> Row:
    times = []
    for line in (folder / f"acs_{size}x{size}_45pct.txt").read_text().splitlines():
        sudoku = Sudoku(size, tuple(map(int, line.split())))
        solver.prepare(sudoku, Request())
        start = time.process_time()
        outcome = solver.solve(sudoku, Request())
        times.append(1000 * (time.process_time() - start))
        _require(not check(sudoku, outcome.answer or "").fault, f"fast failed a {size}×{size}")
    ours = f"mean {sum(times) / len(times):.2f} ms, slowest {max(times):.2f} ms"
    return Row(f"Sudoku {size}×{size}, {len(times)} puzzles", ours, target=target)


def _kernel_loop(memory: Any, lines: Any) -> int:
    solved = 0
    for index in range(len(lines)):
        nine.begin(memory[0], lines[index], 0)
        solved += nine.find_next(memory[0], solver.LARGEST_NUMBER)
    return solved


_count_solved = numba.njit(_kernel_loop, error_model="numpy")


def _kernel_seconds(text: bytes) -> float:
    memory, lines = nine.allocate(), _as_array(text)
    _count_solved(memory, lines[:1])
    start = time.process_time()
    _require(_count_solved(memory, lines) == len(lines), "the kernel missed a solution")
    return time.process_time() - start


def _checked_solutions(puzzles: list[bytes]) -> list[bytes]:
    solutions = (solve_lines(b"\n".join(puzzles), None) or b"").split()
    for puzzle, solution in zip(puzzles, solutions, strict=True):
        sudoku = Sudoku(9, tuple(map(int, puzzle.decode().replace(".", "0"))))
        _require(not check(sudoku, solution.decode()).fault, "fast gave a wrong solution")
    return solutions


class _Command:
    """`compare solve sudoku` on a file of so many lines."""

    def __init__(self, puzzles: list[bytes], solutions: list[bytes], count: int, scratch: Path):
        self.input, self._expected, self._output = (
            scratch / f"{name}-{count}.txt" for name in ("puzzles", "expected", "output")
        )
        self.input.write_bytes(_as_text(puzzles, count))
        self._expected.write_bytes(_as_text(solutions, count))

    def _run(self, jobs: int, wait: Callable[[Any], float]) -> float:
        command = [sys.executable, "-m", "compare", "solve", "sudoku", str(self.input)]
        with (
            self._output.open("wb") as output,
            subprocess.Popen([*command, "--jobs", str(jobs)], stdout=output) as process,
        ):
            figure = wait(process)
        _require(process.returncode == 0, "compare solve failed")
        filecmp.clear_cache()
        _require(filecmp.cmp(self._output, self._expected, shallow=False), "wrong answers")
        return figure

    def seconds(self, jobs: int = 1) -> float:
        def wait(process: Any) -> float:
            return _seconds(process.communicate, time.perf_counter)

        return self._run(jobs, wait)

    def peak_megabytes(self) -> float:
        return self._run(1, watch_megabytes)


def _million_rows(name: str, puzzles: list[bytes], scratch: Path) -> Iterator[Row]:
    solutions = _checked_solutions(puzzles)
    one, tenth, million = (
        _Command(puzzles, solutions, count, scratch) for count in (1, _LINES // 10, _LINES)
    )
    text = million.input.read_bytes()
    rounds = [
        (_kernel_seconds(text), one.seconds(), million.seconds(), million.seconds(jobs=2))
        for _ in range(_ROUNDS)
    ]
    kernel, start_up, whole, shared = map(min, zip(*rounds, strict=True))
    work = f"`compare solve sudoku`, a million lines of {name}"
    yield Row(
        work,
        f"{whole:.2f} s",
        f"kernel {kernel:.2f} s, start-up {start_up:.2f} s",
        f"{(whole - start_up) / kernel:.2f}× the kernel, after start-up",
        "at most 1.5×",
    )
    yield Row(
        f"{work}, `--jobs 2`",
        f"{shared:.2f} s",
        f"one job {whole:.2f} s",
        f"{whole / shared:.2f}×; {(whole - start_up) / (shared - start_up):.2f}× after start-up",
        "1.7×",
    )
    peak, small_peak = million.peak_megabytes(), tenth.peak_megabytes()
    yield Row(
        f"{work}, peak memory",
        f"{peak:.0f} MB",
        f"a tenth of the lines {small_peak:.0f} MB",
        f"{peak / small_peak:.2f}×",
        "constant",
    )
