"""Rows of cells, from a workbook or from delimited text."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from puzzles.errors import InputError, excerpt
from puzzles.reading.number_formats import shown
from puzzles.reading.skipped import log
from puzzles.source import Line, Source

_DIALECT: dict[str, Any] = {"skipinitialspace": True, "strict": True}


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
            if numbers or not line.text.startswith("#") or _is_row(line.text, delimiter):
                numbers.append(line.number)
                yield line.text + "\n"

    try:
        for cells in csv.reader(texts(), delimiter=delimiter, **_DIALECT):
            row = Row(numbers[0], [cell.strip() for cell in cells])
            numbers.clear()
            if any(row.cells):
                yield row
    except csv.Error as error:
        cause = f'{error}; a cell that starts with " must end with one, and double any inside it'
        raise InputError(cause, source.place(numbers[0])) from None


def _is_row(text: str, delimiter: str) -> bool:
    """A comment may use quotes as no row does."""
    try:
        return len(next(csv.reader([text], delimiter=delimiter, **_DIALECT))) > 1
    except csv.Error:
        return False


def workbook_rows(source: Source, formatted: bool = False) -> Iterator[Row]:
    """The rows that hold anything, of the first visible sheet that has any.

    If `formatted`, numbers and dates are as the sheet shows them.
    """
    import openpyxl

    with source.open() as stream:
        content = io.BytesIO(stream.read())
    try:
        book = openpyxl.load_workbook(content, read_only=True, data_only=True)
        read = False
        for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
            rows = _sheet_rows(sheet, formatted)
            if (first := next(rows, None)) and read:
                log.warning("%s: skipped the sheet %s", source.name, excerpt(sheet.title))
            elif first:
                read = True
                yield first
                yield from rows
    except Exception as error:  # openpyxl lets the errors of zipfile, zlib and XML through.
        raise InputError(f"this is not an .xlsx workbook ({error})", source.name) from None


def _sheet_rows(sheet: Any, formatted: bool) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    def text(cell: Any) -> str:
        if formatted and not isinstance(cell.value, str):
            return shown(cell.value, cell.number_format)
        return unescape(str(cell.value))

    sheet.reset_dimensions()  # Some programs record a wrong size, which would hide rows.
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = ["" if cell.value is None else text(cell).strip() for cell in row]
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
