"""The `fast` crossword filler on public grids, blank grids and generated Greek grids.

Our time is the CPU time of `solve`, with `prepare` left out, and every fill is checked. Qxw and
Ingrid run on the public grids, and Qxw and Orca on the blank ones; `crossword_peers` says how they
are timed. A grid that a peer does not fill counts as the time it had used, which favours the peer.
Blank grids are searched in a child process, which is stopped at the limit. The 7×7 is searched
again on two threads, by the wall clock. The Greek times include generating the grid, but not
loading the list.
"""

import argparse
import multiprocessing
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

from puzzles.crossword.instance import Crossword
from puzzles.crossword.lists import load_words
from puzzles.crossword.record import PUZZLE
from puzzles.solving import Request
from scripts.benchmarks.crossword_peers import Ingrid, Orca, Peer, Qxw, Run, checked_status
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
    parser.add_argument("--ingrid", type=Path, help="Ingrid's command, ingrid_core")
    parser.add_argument("--orca", type=Path, help="Orca's command, orca")
    parser.add_argument(
        "--blank-seconds", type=float, default=60, help="the limit for the blank 7x7 crossword"
    )


def rows(args: argparse.Namespace) -> Iterator[Row]:
    folder = args.data / "crossword"
    word_file = folder / "words-en.txt"
    words = load_words(word_file)
    grids = [
        Crossword(tuple(path.read_text().split()), words)
        for path in sorted(folder.glob("grids/[0-9][0-9].[0-9][0-9].txt"))
    ]
    qxw: list[Peer] = [Qxw(args.qxw, word_file)] if args.qxw else []
    ingrid: list[Peer] = [Ingrid(args.ingrid, word_file)] if args.ingrid else []
    orca: list[Peer] = [Orca(args.orca, word_file)] if args.orca else []
    yield from _public_rows(grids, qxw + ingrid)
    for height, limit, target in ((6, 2 * BLANK_SECONDS, "60 s"), (7, args.blank_seconds, "–")):
        yield from _blank_rows(Crossword(("." * 7,) * height, words), limit, target, qxw + orca)
    shared = _decide_within(Crossword(("." * 7,) * 7, words), args.blank_seconds, threads=2)
    yield Row("Blank 7×7 crossword, on two threads", _describe(shared), target="60 s")
    yield _greek_row()


def _solve(grid: Crossword, budget: int | None, threads: int = 1) -> Run:
    clock = time.process_time if threads == 1 else time.perf_counter
    request = Request(budget=budget)
    solver.prepare(grid, request)
    start = clock()
    outcome = solver.solve(grid, request, threads)
    seconds = clock() - start
    if outcome.status == "gave-up":
        return Run(seconds, "undecided")
    return Run(seconds, checked_status(grid, outcome.answer, "fast"))


def _count_filled(runs: list[Run], limit: float) -> str:
    return f"{sum(run.status == 'filled' and run.seconds <= limit for run in runs)} of {len(runs)}"


def _within(runs: list[Run], limit: float) -> str:
    return f"{_count_filled(runs, limit)}; slowest {max(runs).seconds:.2f} s"


def _public_rows(grids: list[Crossword], peers: list[Peer]) -> Iterator[Row]:
    def large_mean(runs: list[Run]) -> float:
        pairs = zip(grids, runs, strict=True)
        return geometric_mean(run.seconds for grid, run in pairs if len(grid.rows) >= 15)

    ours = [_solve(grid, BUDGET) for grid in grids]
    our_mean = large_mean(ours)
    filled = Row(
        f"Van Beek's grids filled within {GRID_SECONDS} s", _within(ours, GRID_SECONDS), target="50"
    )
    speed = Row("Those from 15×15 up, geometric mean", f"{our_mean * 1000:.1f} ms", target="30×")
    if not peers:
        yield from (filled, speed)
    for peer in peers:
        theirs = [peer.fill(grid, GRID_SECONDS) for grid in grids]
        their_mean = large_mean(theirs)
        yield filled._replace(peer=f"{peer.name}: {_count_filled(theirs, GRID_SECONDS)}")
        yield speed._replace(
            peer=f"{peer.name}: {their_mean * 1000:.0f} ms",
            ratio=f"{their_mean / our_mean:.0f}×",
            target=speed.target if isinstance(peer, Qxw) else "–",
        )


def _blank_rows(grid: Crossword, limit: float, target: str, peers: list[Peer]) -> Iterator[Row]:
    ours = _decide_within(grid, limit)
    row = Row(
        f"Blank {len(grid.rows)}×{len(grid.rows[0])} crossword", _describe(ours), target=target
    )
    if not peers:
        yield row
    for peer in peers:
        theirs = peer.fill(grid, limit)
        if {ours.status, theirs.status} == {"filled", "refuted"}:
            raise SystemExit(
                f"{row.work}: fast {ours.status} it, but {peer.name} {theirs.status} it"
            )
        yield row._replace(peer=f"{peer.name}: {_describe(theirs)}", ratio=_ratio(ours, theirs))


def _describe(run: Run) -> str:
    return f"{run.status} {'after' if run.status == 'undecided' else 'in'} {run.seconds:.1f} s"


def _ratio(ours: Run, theirs: Run) -> str:
    if ours.status == "undecided":
        return "–"
    return f"{'over ' if theirs.status == 'undecided' else ''}{theirs.seconds / ours.seconds:.1f}×"


def _decide_within(grid: Crossword, limit: float, threads: int = 1) -> Run:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(_solve, (grid, 0))
        try:
            return pool.apply_async(_solve, (grid, None, threads)).get(limit)
        except multiprocessing.TimeoutError:
            return Run(limit, "undecided")


def _greek_row() -> Row:
    options = {"size": "20x20", "blocks": "1/8", "longest": "12"}
    runs = []
    load_words("el")
    for seed in range(GREEK_SEEDS):
        start = time.process_time()
        grid = next(PUZZLE.generate(options, seed, 1, solver.solve)).instance
        generating = time.process_time() - start
        seconds, status = _solve(grid, BUDGET)
        runs.append(Run(generating + seconds, status))
    return Row(
        f"Greek 20×20, 1/8 blocks, a slot of 12: generated and filled within {GREEK_SECONDS} s",
        _within(runs, GREEK_SECONDS),
        target=str(GREEK_SEEDS),
    )
