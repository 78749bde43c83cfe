"""The `fast` crossword filler on two threads, against one.

The grids are blank squares, with a seeded sample of the English words of that length: a refutation
and a count that take some seconds. Times are by the wall clock, without `prepare`, and the best of
three alternating passes.
"""

import argparse
import time
from collections.abc import Iterator
from random import Random

from puzzles.crossword.instance import EMPTY, Crossword
from puzzles.crossword.lists import load_words
from puzzles.crossword.wordlist import WordList
from puzzles.solving import Request
from scripts.benchmarks.row import Row, require
from solvers.crossword.fast import solver

_PASSES = 3
_SQUARES = (("refuted", 7, 9000, Request()), ("counted", 6, 6000, Request(limit=10**9)))


def rows(args: argparse.Namespace) -> Iterator[Row]:
    words = load_words(args.data / "crossword/words-en.txt")
    for verb, size, count, request in _SQUARES:
        sample = Random(1).sample(words.of_length(size), count)
        grid = Crossword(
            (EMPTY * size,) * size, WordList({word: words.scores[word] for word in sample})
        )
        yield _row(f"Blank {size}×{size} with {count:,} words, {verb}", grid, request)


def _row(work: str, grid: Crossword, request: Request) -> Row:
    claims = set()

    def seconds(threads: int) -> float:
        solver.prepare(grid, request, threads)
        start = time.perf_counter()
        outcome = solver.solve(grid, request, threads)
        claims.add((outcome.status, outcome.count))
        return time.perf_counter() - start

    one, two = map(min, zip(*[(seconds(1), seconds(2)) for _ in range(_PASSES)], strict=True))
    require(len(claims) == 1, f"{work}: the threads changed the answer")
    figures = f"{two:.2f} s", f"one thread {one:.2f} s", f"{one / two:.2f}×"
    return Row(f"{work} on two threads", *figures, "1.7×")
