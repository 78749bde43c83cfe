"""`compare solve sudoku` on a million lines, against its own kernel.

A set is repeated into a file, and the whole process is timed by the wall clock, writing to a file
that is then compared with checked solutions. The kernel is the search alone, on lines in memory.
Start-up is the same command on one line. Each is the best of three alternating rounds. Peak memory
is summed over the process and its children in a run of its own, and again on a tenth of the lines.
"""

import argparse
import filecmp
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numba

from puzzles.sudoku.checker import check
from puzzles.sudoku.instance import from_line
from scripts.benchmarks.row import Row, require
from scripts.benchmarks.sudoku import as_array, as_text, read_set
from scripts.benchmarks.usage import COMPARE, seconds_of, watch_megabytes
from solvers.sudoku.fast import nine, solver
from solvers.sudoku.fast.bulk import solve_lines

_SETS = ("kaggle_10k", "top1465", "hardest1106")
_ROUNDS = 3
_LINES = 1_000_000


def rows(args: argparse.Namespace) -> Iterator[Row]:
    for name in _SETS:
        with tempfile.TemporaryDirectory() as scratch:
            yield from _million_rows(name, read_set(args.data, name), Path(scratch))


def _kernel_loop(memory: Any, lines: Any) -> int:
    solved = 0
    for index in range(len(lines)):
        nine.begin(memory[0], lines[index], 0)
        solved += nine.find_next(memory[0], solver.LARGEST_NUMBER)
    return solved


_count_solved = numba.njit(_kernel_loop, error_model="numpy")


def _kernel_seconds(text: bytes) -> float:
    memory, lines = nine.allocate(), as_array(text)
    _count_solved(memory, lines[:1])
    start = time.process_time()
    require(_count_solved(memory, lines) == len(lines), "the kernel missed a solution")
    return time.process_time() - start


def _checked_solutions(puzzles: list[bytes]) -> list[bytes]:
    solutions = (solve_lines(b"\n".join(puzzles), None) or b"").split()
    for puzzle, solution in zip(puzzles, solutions, strict=True):
        sudoku = from_line(puzzle.decode())
        require(not check(sudoku, solution.decode()).fault, "fast gave a wrong solution")
    return solutions


class _Command:
    """`compare solve sudoku` on a file of so many lines."""

    def __init__(self, puzzles: list[bytes], solutions: list[bytes], count: int, scratch: Path):
        self.input, self._expected, self._output = (
            scratch / f"{name}-{count}.txt" for name in ("puzzles", "expected", "output")
        )
        self.input.write_bytes(as_text(puzzles, count))
        self._expected.write_bytes(as_text(solutions, count))

    def _run(self, jobs: int, wait: Callable[[Any], float]) -> float:
        command = [*COMPARE, "solve", "sudoku", str(self.input)]
        with (
            self._output.open("wb") as output,
            subprocess.Popen([*command, "--jobs", str(jobs)], stdout=output) as process,
        ):
            figure = wait(process)
        require(process.returncode == 0, "compare solve failed")
        filecmp.clear_cache()
        require(filecmp.cmp(self._output, self._expected, shallow=False), "wrong answers")
        return figure

    def seconds(self, jobs: int = 1) -> float:
        def wait(process: Any) -> float:
            return seconds_of(process.communicate, time.perf_counter)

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
