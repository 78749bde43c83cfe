"""The cells of one line of a sudoku file.

A line without words is all cells. On a line with words, the cells are the stretch between them
that holds a puzzle's worth, and the rest is its label or note. With no such stretch it is a title.
"""

import re
from collections.abc import Sequence
from math import isqrt
from string import ascii_uppercase

from puzzles.errors import InputError
from puzzles.reading.lines import without_dates
from puzzles.sudoku.instance import LARGEST_SIZE, SMALLEST_SIZE

EMPTY_MARKS = "._*?·•-"
LETTERS_FROM = 10
"""The smallest size at which letters are values."""
PUZZLES_WORTH = SMALLEST_SIZE**2
_TOO_MANY_FOR_A_TITLE = 36
"""Cells, however many words stand among them."""

_CELL = re.compile(rf"[0-9{EMPTY_MARKS}]|(?<![^\W\d_])[xXoO]++(?![^\W\d_])")
_WORD = re.compile(rf"(?<![\w{EMPTY_MARKS}])(?![xXoO]++(?![^\W\d_]))[^\W\d_]{{2}}[^\s,;|]*")
_BARS = re.compile(r"[|!│┃║¦/]+")
_FIELD = re.compile(r"[^\s,;:|]+")
_LONG_FIELD = re.compile(r"[^\s,;:|]{15,}")
_WRAPPING = str.maketrans("", "", "[](){}\"'“”‘’")
_FRAME = re.compile(r"\s*+([-*_.=])\1++\s(.*)\s\1++\s*+")
_ROUNDED = re.compile(r"[0-9][.,][0-9]+[Ee]\+[0-9]{2}")
_PENCIL_MARKS = re.compile(f"(?:{''.join(f'[{value}0.]' for value in range(1, 10))}){{81}}")
_CANDIDATES = re.compile("1?2?3?4?5?6?7?8?9?")
_NO_PENCIL_MARKS = "these are pencil marks, which are not read; write only the givens"
_DELETED_CANDIDATES = re.compile(
    r"^\s*+:[^:]*:[^:]*:[0-9.+]{81,}:\s*+[1-9]{3}|[0-9.]{16}:[1-9]{3}(?: [1-9]{3}|::)"
)
"""As HoDoKu writes them after a puzzle: each is a value, a row and a column."""
_MINUS_ONE = re.compile(r"(?<![^\s,;|])-1(?![^\s,;|])")


def cells_in(line: str) -> Sequence[str] | None:
    """A symbol for each cell, or None for a title. An empty field is an empty string."""
    line = re.sub(r"([\])])\s*+,\s*+$", r"\1", line).translate(_WRAPPING)
    if _names_columns(line) or re.fullmatch(r"[\s,;]*+\d{4}-\d\d-\d\d[\s,;]*+", line):
        return None
    if (frame := _FRAME.fullmatch(line)) and _WORD.search(line) and not _worth(frame[2]):
        return None
    if _ROUNDED.match(line):
        cause = "a spreadsheet took this puzzle for a number and rounded it"
        raise InputError(cause, advice="save the cells as text")
    if _DELETED_CANDIDATES.search(line):
        raise InputError(f"candidates are deleted after this puzzle: {_NO_PENCIL_MARKS}")
    line = _without_minus_ones(line)
    runs = [run for field in _LONG_FIELD.findall(line) for run in _long_runs(field)]
    if 0 < len(runs) <= 3 and isqrt(len(runs[0])) ** 2 == len(runs[0]):
        return givens(_puzzle_among(runs))
    if not runs and _WORD.search(line) and not _is_row(line):
        return _beside_words(line)
    line = re.sub(r"(?<=\S):[0-9]++(?::.*)?$", "", line.rstrip(" "))  # a count of solutions
    if (fields := _table_fields(line)) is not None:
        return fields
    if len(runs) in (1, 2) and (re.search(r"[,;:\t]", line) or "//" in line):
        return runs[0]  # a field of the wrong length, to be reported as such
    return _spaced_or_not(line)


def _without_minus_ones(line: str) -> str:
    """Among whole numbers, -1 is an empty cell. Anywhere else it is a dash and a 1."""
    numbers = _FIELD.findall(line) if "-1" in line else []
    if len(numbers) < SMALLEST_SIZE or not all(re.fullmatch("-1|[0-9]{1,2}", it) for it in numbers):
        return line
    if "0" in numbers and len(numbers) in (*range(LETTERS_FROM), 36, 64, 81):
        raise InputError("this line has both -1 and 0", advice="count the values from 1")
    return _MINUS_ONE.sub(".", line)


def givens(run: str) -> str:
    """Pencil marks give each cell nine places. They are a sudoku if they hold only givens."""
    if len(run) != 9**3 or not _PENCIL_MARKS.fullmatch(run):
        return run
    marks = [re.sub("[0.]", "", run[at : at + 9]) for at in range(0, len(run), 9)]
    if sum(map(len, marks)) < len(marks):
        return run  # a sparse 27x27
    if any(len(cell) not in (1, 9) for cell in marks):
        raise InputError(_NO_PENCIL_MARKS)
    return "".join(cell if len(cell) == 1 else "." for cell in marks)


def _count(text: str) -> int:
    return sum(map(len, _CELL.findall(text)))


def _worth(text: str) -> bool:
    return _count(without_dates(text)) >= PUZZLES_WORTH


def _beside_words(line: str) -> Sequence[str] | None:
    stretches = [part for rest in _WORD.split(without_dates(line)) for part in rest.split(":")]
    best, total = max(stretches, key=_count), sum(map(_count, stretches))
    if not _worth(best) and total < _TOO_MANY_FOR_A_TITLE:
        return None
    if total - _count(best) >= PUZZLES_WORTH:
        raise InputError("this line has words among its cells, or holds two puzzles")
    words = best.strip(" \t,;=").split(" ")
    # A dash or an "a" beside a note belongs to the note, unless the grid uses it too.
    for edge in (0, -1):
        if words[edge] in ("-", "–", "—", "a") and best.count(words[edge]) == 1:
            del words[edge]
    return _table_fields(" ".join(words)) or _spaced_or_not(" ".join(words))


def _is_row(line: str) -> bool:
    """Whether what looks like a word is values of a large grid, or a mistake in a sheet's row."""
    fields = _table_fields(line) or ()
    if len(fields) <= LARGEST_SIZE and sum(map(str.isdigit, fields)) >= 2:
        return True
    groups = _groups(line)
    cells = "".join(groups)
    letters = re.sub(rf"[0-9x{EMPTY_MARKS}]", "", cells)
    if len(cells) < LETTERS_FROM or not re.fullmatch("[A-Z]+|[a-z]+", letters):
        return False
    return len(set(map(len, groups))) == 1 and ord(max(letters.upper())) - ord("A") < len(cells)


def _names_columns(line: str) -> bool:
    """`A,B,C,D` where letters are too few to be values, or `c1,c2,c3,c4`."""
    names = _FIELD.findall(line.upper())
    if len(names) < SMALLEST_SIZE or not names[0][0].isalpha():
        return False
    if len(names) < LETTERS_FROM and names == list(ascii_uppercase[: len(names)]):
        # With empty fields beside them, they may be the givens of a larger grid.
        return len(re.findall(r"[,;\t|]", line)) < LETTERS_FROM - 1
    stem = names[0].rstrip("01")
    return any(all(it == f"{stem}{at}" for at, it in enumerate(names, first)) for first in (0, 1))


def _long_runs(field: str) -> list[str]:
    """What is, or was meant to be, a whole puzzle or a long row. A link may have one in it."""
    if "/" in field:
        return re.findall(r"(?<=[=/#?])[0-9._]{64,}", field)
    cells = len(re.findall(f"[0-9{EMPTY_MARKS}]", field))
    return [field] if len(field) >= 64 or cells >= 0.75 * len(field) else []


def _puzzle_among(runs: list[str]) -> str:
    """The puzzle of a line that may also hold its solution, on either side."""
    puzzle = max(runs, key=lambda run: len(re.findall(rf"[0{EMPTY_MARKS}]", run)))
    for run in runs:
        if len(run) != len(puzzle):
            cause = f"this line has fields of {len(puzzle)} and of {len(run)} cells"
            raise InputError(f"{cause}; a puzzle and its solution are equally long")
        if run is not puzzle and re.search(r"[._*]" if len(run) > 81 else r"[0._*]", run):
            raise InputError("this line holds two puzzles; give each a line of its own")
        if any(
            given != it and given not in f"0xX{EMPTY_MARKS}"
            for given, it in zip(puzzle, run, strict=True)
        ):
            cause = "the field beside this puzzle does not keep its givens, so it is no solution"
            raise InputError(f"{cause}; regions and other rules are not read")
    return puzzle


def _table_fields(line: str) -> list[str] | None:
    """The cells of a spreadsheet's row, or of a table with a bar after every cell."""
    if re.search(r"[,;]", line):
        fields = re.split(r"[,;]", line)
    elif "\t" in line:
        fields = [field for field in line.split("\t") if not _BARS.fullmatch(field)]
    else:
        fields = _BARS.split(line.strip())[1:-1]
    fields = [re.sub(r"(?<=[0-9])\.0$", "", field.strip()) for field in fields]
    long, filled = sum(len(field) > 2 for field in fields), sum(map(bool, fields))
    return fields if len(fields) >= SMALLEST_SIZE and 2 * long < max(filled, 1) else None


def _groups(line: str) -> list[str]:
    return re.sub("[,;]", " ", _BARS.sub(" ", line)).split()


def _spaced_or_not(line: str) -> Sequence[str]:
    groups = _groups(line)
    lengths = list(map(len, groups))
    if len(groups) == 9 < sum(lengths) != 81 and all(map(_CANDIDATES.fullmatch, groups)):
        raise InputError(_NO_PENCIL_MARKS)
    single, double = lengths.count(1), lengths.count(2)
    return groups if 2 * single > len(groups) or single + double >= 10 else "".join(groups)


def box_width(line: str) -> int | None:
    """What its bars show, if they are evenly spaced."""
    parts = [part.split() for part in _BARS.split(line) if part.strip()]
    widths = {len(words) if len(words) > 1 else len(words[0]) for words in parts}
    grouped = any(len(words) > 1 for words in parts) or len(parts) < 6
    return min(widths) if len(parts) > 1 and len(widths) == 1 and grouped else None
