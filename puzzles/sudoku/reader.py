"""Sudoku files."""

from collections.abc import Iterator

from puzzles.errors import InputError
from puzzles.record import Case, Options
from puzzles.source import SEPARATOR, Source
from puzzles.sudoku.instance import Sudoku, from_line


def read(source: Source, options: Options) -> Iterator[Case[Sudoku]]:
    for number, text in source.lines():
        if (line := text.partition(":")[0].strip()) not in ("", SEPARATOR):
            try:
                yield Case(source.place(number), from_line(line))
            except InputError as error:
                raise InputError(error.cause, source.place(number)) from None
