"""The sudoku record."""

from collections.abc import Iterator, Sequence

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
from puzzles.solving import Cell
from puzzles.source import Source
from puzzles.sudoku import checker, drawing, generator, hunt, plain, reader, shrink
from puzzles.sudoku.instance import Sudoku, as_line, from_line
from puzzles.sudoku.outside.dialect import SudokuDialect


class SudokuPuzzle(Puzzle[Sudoku]):
    name = "sudoku"
    question = "any"
    default_count = 10
    dialect = SudokuDialect()
    one_line = True
    options = (
        Option(
            "difficulty", "easy, medium, hard, expert or mixed (default)", ("generate",), "GRADE"
        ),
        Option("symmetric", "keep the givens symmetric under a half turn", ("generate",)),
        Option("zero", "what 0 stands for, where a file leaves it open", ("read",), "empty|value"),
    )

    def read(self, source: Source, options: Options) -> Iterator[Case[Sudoku]]:
        return reader.read(source, options)

    def text(self, instance: Sudoku) -> str:
        return as_line(instance.size, instance.cells)

    def restore(self, text: str, resource: object) -> Sudoku:
        return from_line(text)

    def check(self, instance: Sudoku, answer: str) -> Checked:
        return checker.check(instance, answer)

    def certificate(self, instance: Sudoku, exhaustive: bool) -> Certificate | None:
        return checker.certificate(instance)

    def generate(
        self, options: Options, seed: int, count: int, oracle: Oracle[Sudoku]
    ) -> Iterator[Case[Sudoku]]:
        return generator.generate(options, seed, count, oracle)

    def hunt(self, options: Options, seed: int, oracle: Oracle[Sudoku]) -> list[Kind[Sudoku]]:
        return hunt.hunt(options, seed, oracle)

    def givens_clash(self, instance: Sudoku) -> bool:
        return plain.givens_clash(instance)

    def is_easy(self, instance: Sudoku, steps: int) -> bool:
        return plain.is_easy(instance, steps)

    def refutation(self, instance: Sudoku) -> Certificate | None:
        return plain.refutation(instance)

    def shrinkers(self, options: Options) -> Sequence[Shrinker[Sudoku]]:
        return shrink.fewer_empty_cells, shrink.fewer_givens

    def measure(self, instance: Sudoku) -> int:
        return shrink.measure(instance)

    def draw(self, instance: Sudoku, answer: str | None = None, marks: Sequence[Cell] = ()) -> str:
        return drawing.draw(instance, answer, marks)


PUZZLE = SudokuPuzzle()
