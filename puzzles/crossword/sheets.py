"""The rows of a word file: plain lines, delimited text, a hunspell dictionary or a workbook."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice
from typing import NamedTuple

from puzzles.errors import InputError
from puzzles.source import Line, Source

DELIMITERS = "\t;,|"
SAMPLE_LINES = 200

_AFTER_WORD = re.compile(rf"[{DELIMITERS}]|: | [-–—=] | (?=-?[0-9]+$)")


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


def read_rows(source: Source) -> Iterator[Row]:
    """The rows that hold anything, each cell stripped."""
    if source.suffix == ".xlsx":
        return _workbook_rows(source)
    if source.suffix in (".xls", ".ods", ".numbers"):
        raise InputError("save this spreadsheet as .xlsx or CSV", source.name)
    if source.suffix == ".dic":
        return _hunspell_rows(source.lines())
    return text_rows(source.lines(), source)


def text_rows(lines: Iterable[Line], source: Source) -> Iterator[Row]:
    rest = dropwhile(_says_nothing, lines)
    top = list(islice(rest, SAMPLE_LINES))
    if top and re.fullmatch("sep=.", top[0].text):  # Excel's own hint
        return _delimited_rows(chain(top[1:], rest), top[0].text[-1], source)
    sample = [line.text for line in top if not _says_nothing(line)]
    if delimiter := _delimiter(sample):
        return _delimited_rows(chain(top, rest), delimiter, source)
    return (_plain_row(line) for line in chain(top, rest) if not _says_nothing(line))


def _says_nothing(line: Line) -> bool:
    return line.text.lstrip()[:1] in ("", "#")


def _delimiter(sample: list[str]) -> str | None:
    """The one that most often ends a line's first cell: clues are full of the others."""
    first = re.compile(rf'(?:"[^"]*"|(?!: | [-–—=] )[^{DELIMITERS}])*+([{DELIMITERS}])')
    found = [match[1] for text in sample if (match := first.match(text.strip(" ")))]
    return max(DELIMITERS, key=found.count) if found else None


def _plain_row(line: Line) -> Row:
    """A word alone, `word 50`, `word: clue` or `word - clue`."""
    text = line.text.strip()
    if text.isalpha():
        return Row(line.number, [text])
    return Row(line.number, [cell.strip('" ') for cell in _AFTER_WORD.split(text, maxsplit=1)])


def _delimited_rows(lines: Iterable[Line], delimiter: str, source: Source) -> Iterator[Row]:
    numbers: list[int] = []
    """The lines of the row that is being read: a quoted cell may span several."""

    def texts() -> Iterator[str]:
        for line in lines:
            if numbers or not line.text.startswith("# "):
                numbers.append(line.number)
                yield line.text + "\n"

    try:
        for cells in csv.reader(texts(), delimiter=delimiter, skipinitialspace=True, strict=True):
            row = Row(numbers[0], [cell.strip() for cell in cells])
            numbers.clear()
            if any(row.cells):
                yield row
    except csv.Error as error:
        cause = f'{error}; a cell that starts with " must end with one, and double any inside it'
        raise InputError(cause, source.place(numbers[0])) from None


def _hunspell_rows(lines: Iterable[Line]) -> Iterator[Row]:
    """The stems, without the count on line 1, affix flags and morphological fields."""
    for line in lines:
        stem = re.split(r"/|\t| [a-z]{2}:", line.text, maxsplit=1)[0].strip()
        if stem and not _says_nothing(line) and not (line.number == 1 and stem.isdecimal()):
            yield Row(line.number, [stem])


def _workbook_rows(source: Source) -> Iterator[Row]:
    """The first sheet that holds anything."""
    import openpyxl

    with source.open() as stream:
        content = io.BytesIO(stream.read())
    try:
        for sheet in openpyxl.load_workbook(content, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # Some programs record a wrong size, which would hide rows.
            empty = True
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                cells = ["" if value is None else str(value).strip() for value in values]
                if any(cells):
                    empty = False
                    yield Row(number, cells)
            if not empty:
                return
    except Exception as error:  # openpyxl lets the errors of zipfile, zlib and XML through.
        raise InputError(f"this is not an .xlsx workbook ({error})", source.name) from None
