"""What the harness itself costs.

Overhead is the wall time of a whole `compare run` with `fast`, less the solver's own seconds and
preparation, for each run. It includes reading, checking, judging, the journal and the results
file. Start-up times are the median of five runs of the whole process, with warm caches.
"""

import argparse
import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from scripts.benchmarks.row import Row
from scripts.benchmarks.usage import COMPARE, watch_megabytes


def whole_process(*words: str, stdin: str = "", watched: bool = False) -> tuple[float, float]:
    """Seconds, and if it is watched the peak MB of all its processes together."""
    quiet = subprocess.DEVNULL
    with tempfile.TemporaryFile() as stream:
        stream.write(stdin.encode())
        stream.seek(0)
        began = time.perf_counter()
        process = subprocess.Popen([*COMPARE, *words], stdin=stream, stdout=quiet, stderr=quiet)
        peak = watch_megabytes(process, interval=0.05) if watched else 0
    if process.wait():
        raise SystemExit(f"compare {' '.join(words)} exited with {process.returncode}")
    return time.perf_counter() - began, peak


def overhead(puzzles: list[str], count: int) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        text = "\n".join(puzzles[index % len(puzzles)] for index in range(count))
        path = Path(folder, "results.json")
        seconds, peak = whole_process(
            "run", "sudoku", "-", "-s", "fast", f"--json={path}", stdin=text, watched=True
        )
        results = json.loads(path.read_text())
    own = sum(each["runs"][0]["seconds"] for each in results["instances"])
    each = (seconds - own - results["preparation"]["fast"]) / count
    figure = f"{each * 1000:.2f} ms a run; {seconds:.1f} s, {peak:.0f} MB"
    return Row(f"Harness overhead, {count:,} sudokus", figure, target="under 2 ms")


def start_up(label: str, target: str, *words: str, stdin: str = "") -> Row:
    times = [whole_process(*words, stdin=stdin)[0] for _ in range(6)][1:]
    return Row(label, f"{median(times):.2f} s", target=target)


def rows(args: argparse.Namespace) -> Iterator[Row]:
    puzzles = (args.data / "sudoku/kaggle_10k.txt").read_text().split()
    easy = {
        "crossword": "...#\n....\n....\n#...",
        "command": "возьми меч",
    }
    yield start_up("`compare --help`", "0.3 s", "--help")
    for name, text in easy.items():
        yield start_up(f"`compare solve {name}`, one easy puzzle", "1 s", "solve", name, stdin=text)
    for words in ("sudoku", "8-puzzle"):
        whole_process("run", *words.split())
        seconds, peak = whole_process("run", *words.split(), watched=True)
        yield Row(f"`compare run {words}`", f"{seconds:.1f} s, {peak:.0f} MB", target="30 s, 2 GB")
    yield overhead(puzzles, 10_000)
