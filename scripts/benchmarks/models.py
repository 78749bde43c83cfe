"""`cpsat` and `sat` on the default generated Greek 12x12 crosswords.

The grids are the first of each seed from 0 up. Each solver gets a process of its own. A time is the
CPU time of `solve`, model building included; `prepare` is left out. Every fill is checked. With
`--before`, the encoders of another checkout of this project fill the same grids in the same way.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from statistics import mean

from compare.harness.registry import puzzle_named
from puzzles.crossword.instance import Crossword
from puzzles.crossword.wordlist import WordList
from puzzles.solving import Request
from scripts.benchmarks.row import Row

ROOT = Path(__file__).resolve().parents[2]
GRIDS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--before", type=Path, help="another checkout, to compare the models with")


def rows(args: argparse.Namespace) -> Iterator[Row]:
    generate = puzzle_named("crossword").generate
    oracle = import_module("encoders.crossword.sat").solve
    grids = [next(generate({"size": "12x12"}, seed, 1, oracle)).instance for seed in range(GRIDS)]
    for solver in ("cpsat", "sat"):
        ours = _seconds(ROOT, solver, grids)
        row = Row(f"`{solver}`, mean of {GRIDS} default 12×12 grids", _figure(ours), target="2×")
        if args.before:
            before = _seconds(args.before.resolve(), solver, grids)
            ratio = f"{mean(before) / mean(ours):.1f}×"
            row = row._replace(peer=f"earlier model: {_figure(before)}", ratio=ratio)
        yield row


def _figure(seconds: list[float]) -> str:
    return f"{mean(seconds):.2f} s (worst {max(seconds):.2f} s)"


def _seconds(checkout: Path, solver: str, grids: list[Crossword]) -> list[float]:
    """Run this file as a script, with the checkout's packages in place of ours."""
    if not (checkout / "encoders" / "crossword" / f"{solver}.py").is_file():
        raise SystemExit(f"{checkout} is not a checkout with a crossword model for {solver}")
    job = {"scores": dict(grids[0].words.scores), "grids": [grid.rows for grid in grids]}
    output = subprocess.check_output(
        [sys.executable, "-P", __file__, solver],
        input=json.dumps(job).encode(),
        env={**os.environ, "PYTHONPATH": str(checkout)},
    )
    runs = [json.loads(line) for line in output.splitlines()]
    for grid, (_, answer) in zip(grids, runs, strict=True):
        if fault := puzzle_named("crossword").check(grid, answer or "").fault:
            raise SystemExit(f"{solver} in {checkout} did not fill a grid: {fault}")
    return [seconds for seconds, _ in runs]


def _fill_grids(solver: str) -> None:
    job, module = json.load(sys.stdin), import_module(f"encoders.crossword.{solver}")
    words = WordList(job["scores"])
    for grid in job["grids"]:
        instance = Crossword(tuple(grid), words)
        module.prepare(instance, Request())
        start = time.process_time()
        answer = module.solve(instance, Request()).answer
        print(json.dumps([time.process_time() - start, answer]))


if __name__ == "__main__":
    _fill_grids(sys.argv[1])
