"""The clue sheet, and the saved grid from which the same puzzle is rebuilt.

The two are a pair, such as puzzle.clues.csv and puzzle.grid.txt. A sheet that anyone has typed in
is never written again, nor is its grid: the next pair is puzzle-2, and so on. A puzzle that came
with a title, circles or clues of its own is saved whole, as puzzle.grid.ipuz.
"""

import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from compare.make.puzzle import MadeCrossword
from compare.make.render.formats import render_crossword
from compare.make.words.clues import WORD
from compare.text import spreadsheet_cell
from puzzles.crossword.instance import EMPTY, find_slots
from puzzles.crossword.published import read_published
from puzzles.crossword.wordfile import WordFile, read_word_file
from puzzles.errors import InputError, option
from puzzles.source import DEFAULT_ENCODING, Source

HEADER = ("word", "clue", "place")
_SHEET, _GRID, _WHOLE = ".clues.csv", ".grid.txt", ".grid.ipuz"
_UNTOUCHED_ROW = re.compile(r"(\w+),,[0-9]+ (?:across|down)")
_ROW_IN_ONE_CELL = re.compile(rf'^"?{_UNTOUCHED_ROW.pattern}"?(;|$)', re.MULTILINE)
_BARE_CLUE = re.compile(
    r'^(\w+), *+(?!")(.*[^"\n]|(?:[^"\n]*"[^"\n]*")+)(?=,[0-9]+ (?:across|down)$)', re.MULTILINE
)
"""A word and its unquoted clue. A lone closing quote would end a clue of several lines."""


class Pair(NamedTuple):
    sheet: Path
    grid: Path
    contents: dict[Path, bytes]
    """What is to be written: nothing, if the pair is there already."""


def clue_sheet(puzzle: MadeCrossword) -> str:
    """The entries that lack a clue, as CSV."""
    stream = io.StringIO()
    rows = ((entry.word, "", entry.label) for entry in puzzle.unclued)
    csv.writer(stream).writerows(map(spreadsheet_cell, row) for row in [HEADER, *rows])
    return stream.getvalue()


def read_clues(path: Path, encoding: str | None, language: str | None) -> WordFile:
    """Any file of clues, and a sheet as people really fill it in, which may be no proper CSV."""
    source = Source.from_path(str(path), encoding)
    if path.suffix == ".csv" and path.is_file():
        header, _, body = source.text().partition("\n")
        if header.strip('";') == ",".join(HEADER):
            source = Source.from_text(_mended(body), str(path))
    return read_word_file(source, language, for_clues=True)


def _mended(body: str) -> str:
    # Where lists are separated by semicolons, as in Greece, Excel puts each of our rows into one
    # cell, and people type the clue into the next.
    if any(row[2] for row in _ROW_IN_ONE_CELL.finditer(body)):
        return "word;clue\n" + _ROW_IN_ONE_CELL.sub(r"\1;", body)

    def quoted(clue: re.Match[str]) -> str:
        return '{},"{}"'.format(clue[1], clue[2].replace('"', '""'))

    # In a text editor, few think of putting quotes around a clue that has a comma.
    return ",".join(HEADER) + "\n" + _BARE_CLUE.sub(quoted, body)


def grid_source(name: str, encoding: str | None) -> Source:
    """A saved grid stays UTF-8, in whatever encoding a spreadsheet has since saved its sheet."""
    ends = (end for end in (_GRID, _WHOLE) if name.endswith(end))
    saved = any(Path(name.removesuffix(end) + _SHEET).is_file() for end in ends)
    return Source.from_path(name, None if saved else encoding)


def plan_pair(
    puzzle: MadeCrossword, output: Path, in_use: Collection[Path], encoding: str | None
) -> Pair:
    """Beside `output`. `in_use` has the resolved paths that the command reads or writes."""
    whole = puzzle.has_own_details
    saved = render_crossword(puzzle, "ipuz") if whole else "\n".join([*puzzle.rows, ""]).encode()
    places = _places(output, _WHOLE if whole else _GRID)
    while True:
        sheet, grid = next(places)
        lines = _lines(sheet, encoding)
        same_grid = _saved_rows(grid) == puzzle.rows and (not whole or grid.read_bytes() == saved)
        if same_grid and _lists_the_unclued(lines, puzzle):
            return Pair(sheet, grid, {})
        words = _untouched_words(lines)
        sheet_free = not sheet.exists() or bool(words)
        grid_free = same_grid or not grid.exists() or _is_saved_grid(grid, words)
        changed = {sheet} if same_grid else {sheet, grid}
        if sheet_free and grid_free and not any(path.resolve() in in_use for path in changed):
            contents = {sheet: _encoded(clue_sheet(puzzle), encoding)}
            return Pair(sheet, grid, contents if same_grid else {**contents, grid: saved})


def _places(output: Path, grid_ending: str) -> Iterator[tuple[Path, Path]]:
    for number in count(1):
        name = output.stem if number == 1 else f"{output.stem}-{number}"
        yield output.with_name(name + _SHEET), output.with_name(name + grid_ending)


def _lists_the_unclued(lines: Sequence[str], puzzle: MadeCrossword) -> bool:
    return {entry.word for entry in puzzle.unclued} <= set(WORD.findall(" ".join(lines)))


def _encoded(text: str, encoding: str | None) -> bytes:
    """In that of the user's other files, since the rebuilding command reads them all alike."""
    try:
        # Excel takes a sheet for UTF-8 only if it starts with a byte order mark.
        return text.encode(encoding or DEFAULT_ENCODING)
    except (UnicodeError, LookupError):
        cause = option("encoding", encoding) + " cannot hold the clue sheet's letters"
        raise InputError(cause) from None


def _lines(path: Path, encoding: str | None) -> tuple[str, ...]:
    try:
        return tuple(line.text for line in Source.from_path(path, encoding).lines())
    except InputError:
        return ()


def _saved_rows(path: Path) -> tuple[str, ...]:
    try:
        published = read_published(Source.from_path(path))
    except InputError:
        return ()
    return (published.solution or ()) if published else _lines(path, None)


def _untouched_words(lines: Sequence[str]) -> set[str]:
    """A sheet's words if it is just as it was written, and otherwise none."""
    rows = [_UNTOUCHED_ROW.fullmatch(line) for line in lines[1:]]
    untouched = all(rows) and tuple(lines[:1]) == (",".join(HEADER),)
    return {row[1] for row in rows if row and untouched}


def _is_saved_grid(path: Path, words: set[str]) -> bool:
    """It is filled and has all the words of its sheet, so it is no grid of the user's own."""
    rows = _saved_rows(path)
    if not words or len(set(map(len, rows))) != 1 or EMPTY in "".join(rows):
        return False
    return words <= {slot.pattern for slot in find_slots(rows)}
