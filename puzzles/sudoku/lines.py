"""The lines of a sudoku file, told apart: cells, or the titles, comments and rules around them."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from math import isqrt
from string import ascii_uppercase
from typing import Literal, NamedTuple

from puzzles.errors import InputError
from puzzles.source import SEPARATOR, Source
from puzzles.sudoku.instance import LARGEST_SIZE, SMALLEST_SIZE

EMPTY_MARKS = "._*?·•-"
LETTERS_FROM = 10
"""The smallest size at which letters are values."""


class Row(NamedTuple):
    """A line of cells: one row of a grid, or a whole puzzle."""

    number: int
    symbols: Sequence[str]
    """One for each cell. An empty field of a spreadsheet is an empty string."""
    after: Literal["row", "gap", "break"]
    """A gap (blank line, rule, comment) may lie inside a grid. A break (title, `---`) may not."""
    box_width: int | None = None
    """What its bars show, if they are evenly spaced."""


_CELL = rf"[0-9{EMPTY_MARKS}]"
_PLAIN = re.compile(r"[0-9.]+")
_COMMENT = re.compile(r"(?:^|\s)(?:#|//).*|^\s*(?:%|```).*")
_RULE = re.compile(r"[-=+|!*.:'_ \t\u2500-\u257f]+")
_STROKE = re.compile(r"- ?-|==|[─━═]")
_BARS = re.compile(r"[|!│┃║¦/]+")
_WRAPPING = str.maketrans("", "", "[](){}\"'“”‘’")
_DELIMITER = re.compile(r"[,;\t]")
_FIELD = re.compile(r"[^\s,;:|]+")
_COUNT = re.compile(r"(?<=\S):[0-9]+(?::.*)?$")
_WORD = re.compile(rf"(?<![\w{EMPTY_MARKS}])(?![xXoO]+(?![^\W\d_]))[^\W\d_]{{2}}")
_DATE = re.compile(r"\b[0-9]{4}-[0-9]{2}-[0-9]{2}\b")
_ROUNDED = re.compile(r"[0-9][.,][0-9]+[Ee]\+[0-9]{2}")
_MOVE = re.compile(r"[IE][0-9]{2,6}")
"""A move that Simple Sudoku saves below the grid: a value inserted or excluded."""
_SECTION = re.compile(r"\[([A-Za-z]{3,})\]")


def scan(source: Source) -> Iterator[Row]:
    """A line of dashes is a rule, unless a row as long beside it marks empty cells with dashes."""
    held: deque[Row] = deque(maxlen=LARGEST_SIZE)
    previous = None
    for row in _rows(source):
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


def _rows(source: Source) -> Iterator[Row]:
    after: Literal["row", "gap", "break"] = "break"
    in_sections = skipping = False
    has_moves = source.suffix == ".ss"
    for number, line in source.lines():
        if _PLAIN.fullmatch(line) and not skipping:
            yield Row(number, line, after)
            after = "row"
            continue
        line = _COMMENT.sub("", line).replace("…", "...").replace("\ufeff", "")
        if section := _SECTION.fullmatch(line.strip()):
            # After [Puzzle], an .sdk file's other sections hold the player's progress.
            is_puzzle = section[1].lower() == "puzzle"
            skipping = in_sections and not is_puzzle
            in_sections = in_sections or is_puzzle
        skipping = skipping and line.strip() != SEPARATOR
        is_move = has_moves and _MOVE.fullmatch(line.strip())
        if skipping or section or is_move or line.strip() == SEPARATOR or _is_title(line):
            after = "break"
        elif _is_rule(line) or not (symbols := _symbols(line, source.place(number))):
            after = "gap" if after == "row" else after
        else:
            yield Row(number, symbols, after, _box_width(line))
            after = "row"


def _is_rule(line: str) -> bool:
    """Dashes alone are for `scan` to judge. Underscores alone are empty cells, if they could be."""
    strokes = line.strip()
    if set(strokes) == {"_"}:
        return len(strokes) > 9 and isqrt(len(strokes)) ** 2 != len(strokes)
    return bool(_RULE.fullmatch(line) and _STROKE.search(line) and strokes.strip("- "))


def _is_title(line: str) -> bool:
    """A title has a word and few cells, so that a damaged puzzle is reported and not skipped."""
    if _DATE.fullmatch(line.strip(' \t,;"')) or _names_columns(line):
        return True
    if not _WORD.search(line):
        return False
    cells = len(re.findall(rf"{_CELL}|(?<![^\W\d_])[xXoO]+(?![^\W\d_])", _DATE.sub("", line)))
    letters = sum(map(str.isalpha, line))
    framed = re.fullmatch(r"\s*([-*_.])\1.*\1\1\s*", line) and re.search(r"\s\w+\s", line)
    if cells >= 12 and cells > 3 * letters and not framed:
        return False
    if any(map(_is_long_run, _FIELD.findall(line.translate(_WRAPPING)))):
        return False
    if sum(field.isdigit() for field in _table_fields(line) or ()) >= 2:
        return False
    return not _is_row_of_letters(line)


def _names_columns(line: str) -> bool:
    """`A,B,C,D` where letters are too few to be values, or `c1,c2,c3,c4`."""
    names = _FIELD.findall(line.translate(_WRAPPING).upper())
    if len(names) < SMALLEST_SIZE or not names[0][0].isalpha():
        return False
    if len(names) < LETTERS_FROM and names == list(ascii_uppercase[: len(names)]):
        # With empty fields beside them, they may be the givens of a larger grid.
        return len(re.findall(r"[,;\t|]", line)) < LETTERS_FROM - 1
    stem = names[0].rstrip("01")
    return any(names == [f"{stem}{at + first}" for at in range(len(names))] for first in (0, 1))


def _is_long_run(field: str) -> bool:
    """Whether a field is, or was meant to be, a whole puzzle or a long row."""
    if len(field) < 15:
        return False
    cells = len(re.findall(_CELL, field))
    return 4 * cells >= 3 * len(field) or (len(field) >= 64 and "/" not in field)


def _is_row_of_letters(line: str) -> bool:
    letters = "".join(filter(str.isalpha, line))
    if not letters.isascii() or not (letters.isupper() or letters.islower()):
        return False
    groups = _BARS.sub(" ", _DELIMITER.sub(" ", line.translate(_WRAPPING))).split()
    size = sum(map(len, groups))
    even = len(set(map(len, groups))) == 1
    plain = re.fullmatch(rf"(?:{_CELL}|[A-Za-z])+", "".join(groups))
    last = ord(max(letters.upper())) - ord("A")
    return bool(even and plain and size >= LETTERS_FROM and last < size)


def _symbols(line: str, place: str) -> Sequence[str]:
    if re.search(r"[\])]\s*,\s*$", line):  # a row of a nested list
        line = line.rstrip()[:-1]
    line = line.translate(_WRAPPING)
    if _ROUNDED.match(line):
        cause = "a spreadsheet took this puzzle for a number and rounded it; save the cells as text"
        raise InputError(cause, place)
    runs: list[str] = [
        field for field in _FIELD.findall(line) if _is_long_run(field) and "/" not in field
    ]
    if 0 < len(runs) <= 3 and isqrt(len(runs[0])) ** 2 == len(runs[0]):
        return _puzzle_among(runs, place)
    line = _COUNT.sub("", line.rstrip(" "))
    fields = _table_fields(line)
    if fields is not None:
        return [re.sub(r"(?<=[0-9])\.0$", "", field) for field in fields]
    if len(runs) in (1, 2) and re.search(r"[,;:\t]", line):
        return runs[0]  # a field of the wrong length, to be reported as such
    words = _BARS.sub(" ", _DELIMITER.sub(" ", line)).split()
    single, double = (sum(len(word) == length for word in words) for length in (1, 2))
    if 2 * single > len(words) or (len(words) >= LETTERS_FROM and single + double >= 10):
        return words
    return "".join(words)


def _puzzle_among(runs: list[str], place: str) -> str:
    """The puzzle of a line that may also hold its solution, on either side."""
    puzzle = max(runs, key=lambda run: len(re.findall(rf"[0{EMPTY_MARKS}]", run)))
    for run in runs:
        if len(run) != len(puzzle):
            cause = f"this line has fields of {len(puzzle)} and of {len(run)} cells"
            raise InputError(f"{cause}; a puzzle and its solution are equally long", place)
        if run is not puzzle and re.search(r"[._*]" if len(run) > 81 else r"[0._*]", run):
            raise InputError("this line holds two puzzles; give each a line of its own", place)
    return puzzle


def _table_fields(line: str) -> list[str] | None:
    """The cells of a spreadsheet's row, or of a table with a bar after every cell."""
    if re.search(r"[,;]", line):
        fields = re.split(r"[,;]", line)
    elif "\t" in line:
        fields = [field for field in line.split("\t") if not _BARS.fullmatch(field)]
    else:
        fields = _BARS.split(line.strip())[1:-1]
    fields = [field.strip() for field in fields]
    filled = [re.sub(r"\.0$", "", field) for field in fields if field]
    long = sum(len(field) > 2 for field in filled)
    return fields if len(fields) >= 4 and 2 * long < max(len(filled), 1) else None


def _box_width(line: str) -> int | None:
    parts = [part.split() for part in _BARS.split(line) if part.strip()]
    widths = {len(words) if len(words) > 1 else len(words[0]) for words in parts}
    grouped = any(len(words) > 1 for words in parts) or len(parts) < 6
    return min(widths) if len(parts) > 1 and len(widths) == 1 and grouped else None
