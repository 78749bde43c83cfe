import io
from pathlib import Path

import openpyxl
import pytest

from puzzles.source import Source


@pytest.fixture
def given():
    """A sample file, by its name."""
    return lambda name: Source.from_path(Path(__file__).parent / "inputs" / name)


@pytest.fixture
def workbook():
    """A workbook with a sheet for each list of rows. Those in `hidden` are hidden."""

    def save(*sheets, hidden=()):
        book = openpyxl.Workbook()
        for at, rows in enumerate(sheets):
            sheet = book.create_sheet(f"Sheet {at + 1}") if at else book.active
            sheet.sheet_state = "hidden" if at in hidden else "visible"
            for row in rows:
                sheet.append(row)
        book.active = len(sheets) - 1
        book.save(saved := io.BytesIO())
        return Source.from_bytes(saved.getvalue(), "f.xlsx")

    return save
