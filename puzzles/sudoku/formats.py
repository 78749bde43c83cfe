"""Every format of sudoku file, as lines of text for the one reader."""

import re
from collections.abc import Iterable, Iterator
from math import isqrt
from xml.parsers import expat

from puzzles.errors import InputError
from puzzles.reading import formats
from puzzles.reading.lines import has_word
from puzzles.reading.sheets import Row, as_lines, workbook_rows
from puzzles.reading.skipped import SkippedLines
from puzzles.source import SEPARATOR, Line, Source
from puzzles.sudoku.arrays import unpacked
from puzzles.sudoku.cells import cells_in

_PROGRAM = re.compile(r"\.(?:py|java|kt|cs?|cc|cpp|h|hpp|m?js|ts|go|rs|rb|php|swift)")
_ONLY_CELLS = re.compile(r"[\s\d.,|\"'+-]*+")


def lines_of(source: Source, skipped: SkippedLines) -> Iterable[Line]:
    readers = {formats.WORKBOOK: _workbook, formats.IPUZ: _ipuz, formats.OPENSUDOKU: _opensudoku}
    found, source = formats.recognised(source, "a sudoku", (formats.TEXT, *readers))
    if found in readers:
        return readers[found](source)
    lines = unpacked(source.lines())
    return _without_code(lines, skipped) if _PROGRAM.fullmatch(source.suffix) else lines


def _without_code(lines: Iterable[Line], skipped: SkippedLines) -> Iterator[Line]:
    """Of a program, only the lines that are plainly cells, or that hold a whole puzzle."""
    for line in lines:
        cells = len(re.findall("[0-9.]", line.text))
        if cells >= 64 or ((cells >= 4 or not cells) and _ONLY_CELLS.fullmatch(line.text)):
            yield line
        else:
            skipped.add(line)
            yield Line(line.number, SEPARATOR)


def _ipuz(source: Source) -> list[Line]:
    puzzle = formats.ipuz_object(source, "sudoku")
    variant = re.search(r"sudoku/(?!wordoku)(\w+)", str(puzzle["kind"]))
    extra = [name for name in ("cages", "zones") if puzzle.get(name)]
    extra += re.findall("'(lessthan|greaterthan|equal)':", str(puzzle))  # signs between cells
    if variant or extra or puzzle.get("boxes") is False:
        what = variant[1] if variant else extra[0] if extra else "no boxes"
        raise InputError(f"this sudoku has other rules ({what}), which are not read", source.name)
    rows = puzzle.get("puzzle")
    if not isinstance(rows, list) or {type(it) is list and len(it) for it in rows} != {len(rows)}:
        raise InputError("its `puzzle` must be a square of cells", source.name)
    values = {sign: str(value) for value, sign in enumerate(str(puzzle.get("charset", "")), 1)}
    empty = ("None", "", str(puzzle.get("empty", 0)))
    signs = [str(it.get("given") if isinstance(it, dict) else it) for row in rows for it in row]
    return [Line(1, ",".join("." if it in empty else values.get(it, it) for it in signs))]


def _opensudoku(source: Source) -> list[Line]:
    lines = []
    parser = expat.ParserCreate()

    def add_game(tag: str, attributes: dict[str, str]) -> None:
        if tag == "game":
            data = attributes.get("data", "")
            # A game in play has `value|notes|editable|` for each cell. A given is not editable.
            played = re.findall(r"([0-9])\|[-0-9,]*+\|{1,2}([01])\|", data)
            cells = "".join(value if editable == "0" else "0" for value, editable in played)
            if len(cells := cells or data.strip()) != 81:
                cause = f"this game has {len(cells)} cells, not 81"
                raise InputError(cause, source.place(parser.CurrentLineNumber))
            lines.append(Line(parser.CurrentLineNumber, cells))

    parser.StartElementHandler = add_game
    try:
        parser.Parse(formats.in_memory(source).text(), True)
    except expat.ExpatError as error:
        cause = f"this is not XML: {expat.ErrorString(error.code)}"
        raise InputError(cause, source.place(error.lineno)) from None
    return lines


def _workbook(source: Source) -> Iterable[Line]:
    """A sheet has no edges but those of its values, so a grid is cut out along them."""
    rows = list(workbook_rows(source))
    grid = {row.number: row for row in rows if not _is_title(row)}
    used = {at for row in grid.values() for at, cell in enumerate(row.cells) if cell}
    if not grid or any(len(cell) > 2 for row in grid.values() for cell in row.cells[:2]):
        return as_lines(rows)
    top, left = min(grid), min(used)
    height, width = max(grid) + 1 - top, max(used) + 1 - left
    side = max(height, width)
    if height != width and side < 2 * min(height, width) and isqrt(side) ** 2 == side:
        if (height < side and top > 1) or (width < side and left > 0):
            cause = (
                f"this grid has {height} rows and {width} columns, so one of its edges is unclear"
            )
            raise InputError(cause, source.place(top), "put a 0 in each empty corner")
        height = width = side
    cut = {
        number: Row(number, [grid.get(number, Row(0, [])).cell(left + at) for at in range(width)])
        for number in range(top, top + height)
    }
    titles = {row.number: row for row in rows if row.number not in grid}
    return as_lines(row for _, row in sorted((cut | titles).items()))


def _is_title(row: Row) -> bool:
    text = ",".join(row.cells)
    return not re.search(r"[0-9.]{16}", text) and (has_word(text) or cells_in(text) is None)
