"""The sliding puzzle's record."""

from collections.abc import Iterator, Sequence
from typing import Any

from puzzles.errors import InputError
from puzzles.record import (
    Case,
    Certificate,
    Checked,
    Kind,
    Option,
    Options,
    Oracle,
    Puzzle,
    Shrinker,
)
from puzzles.sliding import checker, generator, hunt, plain, reader, shrink, writer
from puzzles.sliding.distances import distances
from puzzles.sliding.instance import NO_MOVES, Sliding
from puzzles.sliding.outside.dialect import SlidingDialect, mover
from puzzles.sliding.parity import parity_certificate
from puzzles.solving import Cell
from puzzles.source import Source

MOST_CHECKED_CELLS = 16
"""Without the pocket. On larger boards, a search for a shorter path would seldom end."""


class SlidingPuzzle(Puzzle[Sliding]):
    name = "sliding"
    question = "shortest"
    default_count = 6
    dialect = SlidingDialect()
    options = (
        Option(
            "goal",
            "last, first, spiral, or a board such as '1 2 3/8 0 4/7 6 5' (default: last)",
            ("read", "generate", "hunt"),
            "GOAL",
        ),
        Option(
            "pocket",
            "tiles fill the grid, and the hole is an extra cell left of the top-left one",
            ("read", "generate", "hunt"),
        ),
        Option(
            "scramble",
            f"{', '.join(generator.SCRAMBLES)} (default: mixed)",
            ("generate",),
            "KIND",
        ),
        Option(
            "depth",
            "the exact length of a shortest path, or of a walk",
            ("generate",),
            "N",
        ),
        Option("princeton", "give outside solvers a size line and the board", ("dialect",)),
        Option(
            "moves",
            "whose direction an outside solver's moves name (default: blank)",
            ("dialect",),
            "blank|tile",
        ),
    )

    def read(self, source: Source, options: Options) -> Iterator[Case[Sliding]]:
        return reader.read(source, options)

    def text(self, instance: Sliding) -> str:
        return writer.text(instance)

    def restore(self, text: str, resource: Any) -> Sliding:
        first, *others = reader.read(Source.from_text(text), {})
        if others:
            raise InputError("one board was expected here", others[0].name)
        return first.instance

    def write(self, instance: Sliding, options: Options) -> str:
        mover(options)  # Reading an answer may not raise, so a bad --moves stops here.
        return writer.princeton(instance) if options.get("princeton") else writer.text(instance)

    def check(self, instance: Sliding, answer: str) -> Checked:
        return checker.check(instance, answer)

    def certificate(self, instance: Sliding, exhaustive: bool) -> Certificate:
        parity = parity_certificate(instance)
        table = distances(instance) if exhaustive and parity.solvable else None
        path = table.shortest_path(instance) if table else None
        if path is None:
            return parity
        reason = f"a table of every board's distance from the goal has this one at {len(path)}"
        return Certificate(True, reason, cost=len(path), witness=path or NO_MOVES)

    def checks_paths(self, instance: Sliding) -> bool:
        return instance.rows * instance.columns <= MOST_CHECKED_CELLS

    def shortest_path(self, instance: Sliding, below: int) -> str | None:
        from puzzles.sliding.shortest.search import shortest_path

        return shortest_path(instance, below)

    def generate(
        self, options: Options, seed: int, count: int, oracle: Oracle[Sliding]
    ) -> Iterator[Case[Sliding]]:
        return generator.generate(options, seed, count, oracle)

    def hunt(self, options: Options, seed: int, oracle: Oracle[Sliding]) -> list[Kind[Sliding]]:
        return hunt.kinds(options, seed, oracle)

    def is_easy(self, instance: Sliding, steps: int) -> bool:
        return plain.is_easy(instance, steps)

    def shrinkers(self, options: Options) -> Sequence[Shrinker[Sliding]]:
        return (shrink.nearer,)

    def measure(self, instance: Sliding) -> int:
        return shrink.measure(instance)

    def draw(self, instance: Sliding, answer: str | None = None, marks: Sequence[Cell] = ()) -> str:
        return writer.draw(instance, answer, marks)

    def steps(self, instance: Sliding, answer: str) -> Iterator[str]:
        return writer.steps(instance, answer)


PUZZLE = SlidingPuzzle()
