"""The lines of a sudoku file, told apart: cells, or the titles, comments and rules around them."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from math import isqrt
from typing import Literal, NamedTuple

from puzzles.errors import InputError
from puzzles.reading.lines import uncommented
from puzzles.reading.skipped import SkippedLines, log
from puzzles.source import SEPARATOR, Line, Source
from puzzles.sudoku.cells import box_width, cells_in, givens
from puzzles.sudoku.instance import LARGEST_SIZE


class Row(NamedTuple):
    """A line of cells: one row of a grid, or a whole puzzle."""

    number: int
    symbols: Sequence[str]
    after: Literal["row", "gap", "break"]
    """A gap (blank line, rule, comment) may lie inside a grid. A break (title, `---`) may not."""
    box_width: int | None = None


_PLAIN = re.compile(r"[0-9.]+")
_RULE = re.compile(r"[-=+|!*.:'_ \t\u2500-\u257f]+")
_STROKE = re.compile(r"- ?-|==|[─━═]")
_MOVE = re.compile(r"[IE][0-9]{2,6}")
"""A move that Simple Sudoku saves below the grid: a value inserted or excluded."""
_OTHER_RULES = re.compile(
    r"(?i)\b(?:x[- ]?sudoku|sudoku[- ]?x|diagonals?(?! ?symm)|killer|cages?|jigsaw|windoku|hyper"
    r"|anti[- ]?k(?:night|ing)|non[- ]?consecutive|thermo|kropki)\b"
)
_SECTION = re.compile(r"\[([A-Za-z]{3,})\]")


def scan(lines: Iterable[Line], source: Source, skipped: SkippedLines) -> Iterator[Row]:
    """A line of dashes is a rule, unless a row as long beside it marks empty cells with dashes."""
    held: deque[Row] = deque(maxlen=LARGEST_SIZE)
    previous = None
    for row in _rows(_without_progress(lines, source, skipped), source, skipped):
        if row.symbols[0] == "-" and set(row.symbols) == {"-"}:
            held.append(row)
            continue
        if held:
            kept = _rows_among(held, previous, row)
            if len(kept) < len(held):
                broken = any(line.after == "break" for line in (*held, row))
                row = row._replace(after="break" if broken else "gap")
            yield from kept
            held.clear()
        yield (previous := row)
    yield from _rows_among(held, previous)


def _rows_among(dashes: Iterable[Row], *neighbours: Row | None) -> list[Row]:
    widths = {len(row.symbols) for row in neighbours if row and "-" in row.symbols}
    return [row for row in dashes if len(row.symbols) in widths]


def _without_progress(
    lines: Iterable[Line], source: Source, skipped: SkippedLines
) -> Iterator[Line]:
    """A player's progress: an .sdk file's sections after [Puzzle], or an .ss file's moves."""
    after_puzzle = in_progress = False
    has_moves = source.suffix == ".ss"
    for line in lines:
        text = line.text.strip()
        if section := text[:1] == "[" and _SECTION.fullmatch(uncommented(text).strip()):
            is_puzzle = section[1].lower() == "puzzle"
            in_progress, after_puzzle = after_puzzle and not is_puzzle, after_puzzle or is_puzzle
        in_progress = in_progress and text != SEPARATOR
        is_move = has_moves and _MOVE.fullmatch(text)
        if text and (in_progress or is_move or (section and not is_puzzle)):
            skipped.add(line)
        yield Line(line.number, SEPARATOR) if in_progress or is_move or section else line


def _rows(lines: Iterable[Line], source: Source, skipped: SkippedLines) -> Iterator[Row]:
    after: Literal["row", "gap", "break"] = "break"
    for line in lines:
        symbols: Sequence[str] | None
        try:
            if _PLAIN.fullmatch(line.text):
                symbols, width = givens(line.text), None
            else:
                text = uncommented(line.text).replace("…", "...").replace("\ufeff", "")
                if text.strip() == SEPARATOR:
                    after = "break"
                    continue
                symbols, width = "" if _is_rule(text) else cells_in(text), box_width(text)
                if symbols and (named := _OTHER_RULES.search(line.text)):
                    note = "%s: it says %r, but only rows, columns and boxes are checked"
                    log.warning(note, source.place(line.number), named[0])
        except InputError as error:
            raise error.within(source.place(line.number)) from None
        if symbols is None:
            skipped.add(line)
            after = "break"
        elif symbols:
            yield Row(line.number, symbols, after, width)
            after = "row"
        elif after == "row":
            after = "gap"


def _is_rule(line: str) -> bool:
    """Dashes alone are for `scan` to judge. Underscores alone are empty cells, if they could be."""
    strokes = line.strip()
    if set(strokes) == {"_"}:
        return len(strokes) > 9 and isqrt(len(strokes)) ** 2 != len(strokes)
    return bool(_RULE.fullmatch(line) and _STROKE.search(line) and strokes.strip("- "))
