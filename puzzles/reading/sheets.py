"""Rows of cells, from a workbook or from delimited text."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from puzzles.errors import InputError, excerpt
from puzzles.reading.skipped import log
from puzzles.source import Line, Source


class Row(NamedTuple):
    number: int
    cells: list[str]
    """Each one stripped."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


def delimited_rows(lines: Iterable[Line], delimiter: str, source: Source) -> Iterator[Row]:
    """The rows that hold anything."""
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


def workbook_rows(source: Source) -> Iterator[Row]:
    """The rows that hold anything, of the first visible sheet that has any."""
    import openpyxl

    with source.open() as stream:
        content = io.BytesIO(stream.read())
    try:
        book = openpyxl.load_workbook(content, read_only=True, data_only=True)
        read = False
        for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
            rows = _sheet_rows(sheet)
            if (first := next(rows, None)) and read:
                log.warning("%s: skipped the sheet %s", source.name, excerpt(sheet.title))
            elif first:
                read = True
                yield first
                yield from rows
    except Exception as error:  # openpyxl lets the errors of zipfile, zlib and XML through.
        raise InputError(f"this is not an .xlsx workbook ({error})", source.name) from None


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # Some programs record a wrong size, which would hide rows.
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = ["" if value is None else unescape(str(value)).strip() for value in values]
        if any(cells):
            yield Row(number, cells)


def as_lines(rows: Iterable[Row]) -> Iterator[Line]:
    """As a spreadsheet would save them in text, with a blank line for any rows that are missing."""
    following = 1
    for number, cells in rows:
        if number > following:
            yield Line(following, "")
        following = number + 1
        yield Line(number, ",".join(" ".join(cell.split()) for cell in cells))
