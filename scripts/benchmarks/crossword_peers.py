"""Other crossword fillers, each run through its own command line on one thread.

A peer's time is the CPU time of its process, less the least of three runs that only load the list
and fill one slot of a grid of the same size. It is stopped by the wall clock, at the limit plus
that loading time. Every fill goes through our checker, and a peer that fails stops the benchmark.
"""

import shutil
import subprocess
import tempfile
from abc import ABC, abstractmethod
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from puzzles.crossword.instance import BLOCK, EMPTY, Crossword
from puzzles.crossword.record import PUZZLE
from scripts.benchmarks.usage import children_clock

LOADING_LIMIT = 60
_GRID_FILE = "grid.txt"
_WORDS_FILE = "words.txt"

Process = subprocess.CompletedProcess[str]


class Run(NamedTuple):
    seconds: float
    status: str
    """`filled`, `refuted` or `undecided`."""


def checked_status(grid: Crossword, answer: str | None, name: str) -> str:
    """The status of a search that ran to its end, where no answer means that there is no fill."""
    if answer is None:
        return "refuted"
    if fault := PUZZLE.check(grid, answer).fault:
        raise SystemExit(f"{name} gave a wrong fill: {fault}")
    return "filled"


class Peer(ABC):
    def __init__(self, program: Path, words: Path) -> None:
        self.name = type(self).__name__
        self._program = Path(shutil.which(program) or program).absolute()
        self._words = "".join(f"{self._entry(word)}\n" for word in words.read_text().split())
        self._loading: dict[tuple[int, int], float] = {}

    def fill(self, grid: Crossword, limit: float) -> Run:
        loading = self._loading_seconds(grid)
        seconds, status = self._run(grid, limit + loading)
        return Run(max(seconds - loading, 0), status)

    def _loading_seconds(self, grid: Crossword) -> float:
        # Measured for each size, because Ingrid does not index words longer than the grid.
        size = height, width = len(grid.rows), len(grid.rows[0])
        if size not in self._loading:
            rows = ((EMPTY * 3).ljust(width, BLOCK), *[BLOCK * width] * (height - 1))
            runs = [self._run(replace(grid, rows=rows), LOADING_LIMIT) for _ in range(3)]
            if any(run.status != "filled" for run in runs):
                raise SystemExit(f"{self.name} did not fill a single slot")
            self._loading[size] = min(runs).seconds
        return self._loading[size]

    def _run(self, grid: Crossword, limit: float) -> Run:
        command = [str(self._program), *self._arguments(grid)]
        # Orca leaves a web page of its fills in the working folder.
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, _GRID_FILE).write_text(self._grid_text(grid))
            Path(folder, _WORDS_FILE).write_text(self._words)
            start = children_clock()
            try:
                process = subprocess.run(
                    command, cwd=folder, capture_output=True, text=True, timeout=limit
                )
            except subprocess.TimeoutExpired:
                return Run(children_clock() - start, "undecided")
            seconds = children_clock() - start
        if self._refuted(process):
            return Run(seconds, "refuted")
        if process.returncode:
            raise SystemExit(f"{self.name} failed ({process.returncode}): {process.stderr}")
        return Run(seconds, checked_status(grid, self._answer(grid, process.stdout), self.name))

    def _entry(self, word: str) -> str:
        return word

    @abstractmethod
    def _arguments(self, grid: Crossword) -> list[str]: ...

    @abstractmethod
    def _grid_text(self, grid: Crossword) -> str: ...

    @abstractmethod
    def _refuted(self, process: Process) -> bool: ...

    @abstractmethod
    def _answer(self, grid: Crossword, output: str) -> str: ...


class Qxw(Peer):
    """Takes a deck: a line for each slot, naming its cells."""

    def _arguments(self, grid: Crossword) -> list[str]:
        return ["-b", "-d", _WORDS_FILE, _GRID_FILE]

    def _grid_text(self, grid: Crossword) -> str:
        return "".join(
            " ".join(f"r{row}c{column}" for row, column in slot.cells) + "\n" for slot in grid.slots
        )

    def _refuted(self, process: Process) -> bool:
        return "No fill found" in process.stderr

    def _answer(self, grid: Crossword, output: str) -> str:
        return grid.answer([line.split()[1] for line in output.splitlines() if line[:1] == "W"])


class Ingrid(Peer):
    """The command of rf-/ingrid_core, with its defaults."""

    def _arguments(self, grid: Crossword) -> list[str]:
        return ["--wordlist", _WORDS_FILE, _GRID_FILE]

    def _grid_text(self, grid: Crossword) -> str:
        return "\n".join(grid.rows)

    def _refuted(self, process: Process) -> bool:
        return "Unfillable grid" in process.stderr

    def _answer(self, grid: Crossword, output: str) -> str:
        return output.strip().upper()


class Orca(Peer):
    """The command of rainjacket/orca-solver, under our rules: words may share any substring.

    On a blank square it skips transposed fills, as its interactive mode does by default.
    """

    def _entry(self, word: str) -> str:
        return f"{word};50"

    def _arguments(self, grid: Crossword) -> list[str]:
        options = ["--threads=1", "--max-solutions=1", "--disallow-shared-substring=0"]
        if set(grid.rows) == {EMPTY * len(grid.rows)}:
            options.append("--symmetry-break=0,1,1,0")
        return ["fill", _GRID_FILE, _WORDS_FILE, *options]

    def _grid_text(self, grid: Crossword) -> str:
        return "\n".join([f"{len(grid.rows)} {len(grid.rows[0])}", *grid.rows])

    def _refuted(self, process: Process) -> bool:
        return "Search exhausted. Total solutions: 0" in process.stderr

    def _answer(self, grid: Crossword, output: str) -> str:
        return output.partition("\n")[2].strip()
