"""Grids as people type them."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, islice, takewhile

from puzzles.crossword.instance import BLOCK, EMPTY, LARGEST_SIDE, Crossword, check_size
from puzzles.crossword.letters import fold, script_of
from puzzles.crossword.lists import default_list, recognise, same_words
from puzzles.crossword.published import FORMATS, read_published
from puzzles.crossword.sheets import text_rows
from puzzles.crossword.wordfile import collect_words
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError, excerpt, option
from puzzles.reading.formats import TEXT, recognised
from puzzles.reading.lines import at_least_one, fields, has_word, sections, without_dates
from puzzles.reading.skipped import SkippedLines, log, skipping
from puzzles.record import Case
from puzzles.source import SEPARATOR, Line, Source
from puzzles.wording import plural

NO_WORDS = "-"
"""Stands for an empty list, since a grid with nothing after it takes the default one."""

_GRID_SIGNS = re.compile(r"[#.]{2}|^\.|\w#|^#$")
_CELL_SIGNS = re.compile(r"(?<![^\W\d_]{2})\.|\.\S|#(?![0-9])")
"""A dot or a `#`, other than as in `No. 5` and `#5`."""
_SHEET = re.compile("(?:[-t]*?t-?)??([-r]*r[-r]*?)(?:-?t|$)")
"""Among rows (r), empty rows (-) and text (t). An empty row beside text only keeps them apart."""
SYMBOLS = str.maketrans(
    {"…": EMPTY * 3, "\ufeff": "", "\u200b": ""}
    | dict.fromkeys("_?·", EMPTY)
    | dict.fromkeys("█■", BLOCK)
)


def read_crosswords(
    source: Source, chosen: WordList | None, language: str | None = None
) -> Iterator[Case[Crossword]]:
    """`chosen` is the list that the user named, if any."""
    found, source = recognised(source, "a crossword", FORMATS)
    if found != TEXT and (published := read_published(source, language)):
        words = _settle_words(None, chosen, language, source.name)
        _check_alphabet(published.rows, words, [source.name] * len(published.rows))
        yield Case(source.name, Crossword(published.rows, words))
        return
    with skipping(source) as skipped:
        cases = (
            _read_case(lines, source, chosen, language)
            for section in sections(source.lines())
            if (lines := _from_first_row(_with_open_cells(section, source), skipped))
        )
        yield from at_least_one(cases, "grid", source)


def _is_blank(line: Line) -> bool:
    return not line.text.strip(" \t,;") or line.text.isspace()


def _with_open_cells(lines: Iterator[Line], source: Source) -> Iterator[Line]:
    """A sheet that has no sign for an open cell leaves it empty. Such fields get their dot."""
    top = list(islice(lines, 2 * LARGEST_SIDE))
    cells = [fields(unicodedata.normalize("NFC", it.text).translate(SYMBOLS)) for it in top]
    found = _SHEET.match("".join(map(_kind_of_line, cells)))
    grid = cells[found.start(1) : found.end(1)] if found else []
    columns = list(filter(any, zip(*filter(any, grid), strict=False)))
    is_full = len(columns) > 1 and len(columns[0]) > 1 and all(map(all, columns))
    if (
        not found
        or any(EMPTY in row for row in grid)
        or (is_full and "-" not in found[1].strip("-"))
    ):
        return chain(top, lines)
    for at, row in enumerate(grid, found.start(1)):
        top[at] = Line(top[at].number, " ".join(cell or EMPTY for cell in row))
    if not all(map(any, (grid[0], grid[-1], [it[0] for it in grid], [it[-1] for it in grid]))):
        place, size = source.place(top[found.start(1)].number), f"{len(grid)}x{len(grid[0])}"
        advice = f"if that is a margin, write each open cell as {EMPTY}"
        log.warning("%s: read as %s, with an edge of open cells; %s", place, size, advice)
    return chain(top, lines)


def _kind_of_line(cells: list[str]) -> str:
    if not cells or max(map(len, cells)) > 1:
        return "t"
    return "r" if any(cells) else "-"


def _from_first_row(lines: Iterator[Line], skipped: SkippedLines) -> Iterator[Line] | None:
    """A section without the titles above its grid, or None if it has no grid."""
    line = next(lines, None)
    while line:
        below = next(lines, None)
        if not _is_blank(line):
            if not _is_title(line.text, below.text if below else ""):
                return chain([line], [below] if below else [], lines)
            skipped.add(line)
        line = below
    return None


def _is_title(text: str, below: str) -> bool:
    """Words, where a row cannot be. A row with a note or a slip in it is an error, not a title."""
    groups, width = _groups(without_dates(text)), len("".join(_groups(below)))
    if not has_word(text) or _CELL_SIGNS.search(" ".join(groups)) or len("".join(groups)) == width:
        return False
    if len(groups) == 1 and groups[0].removesuffix(EMPTY).isalpha():
        return groups[0].isalpha() and groups[0].istitle() and width > 0
    starts_as_row = len(groups) > width > 1 and all(len(it) == 1 for it in groups[:width])
    return not starts_as_row and (len(groups[0]) != width or groups[0].istitle())


def _groups(text: str) -> list[str]:
    """What stands between spaces, or between a sheet's separators if no cell is left empty."""
    text = unicodedata.normalize("NFC", text).translate(SYMBOLS)
    filled = fields(text.strip().rstrip(",;"))
    return (" ".join(filled) if filled and all(filled) else text).split()


def _read_case(
    lines: Iterator[Line], source: Source, chosen: WordList | None, language: str | None
) -> Case[Crossword]:
    rows: list[str] = []
    places: list[str] = []
    typed: list[str] = []
    for line in takewhile(lambda line: not _is_blank(line), lines):
        typed.append(line.text.strip(" \t,;"))
        places.append(source.place(line.number))
        rows.append(_read_row(line.text, language, places[-1]))
        check_size(len(rows), len(rows[-1]), places[-1])
        if len(rows[-1]) != len(rows[0]):
            cells = plural(len(rows[-1]), "cell")
            raise InputError(f"this row has {cells}, but the first has {len(rows[0])}", places[-1])
    if typed[0].isalpha() and typed[0].istitle() and not all(map(str.isalpha, typed)):
        note = "%s: %s is read as the first row of the grid; write a title as %s"
        log.warning(note, places[0], excerpt(typed[0]), excerpt(f"Title: {typed[0]}"))
    words = _settle_words(_own_words(lines, source, language), chosen, language, places[0])
    _check_alphabet(tuple(rows), words, places)
    return Case(places[0], Crossword(tuple(rows), words))


def _read_row(text: str, language: str | None, place: str) -> str:
    groups = _groups(text)
    cells = [fold(typed, language) for typed in "".join(groups)]
    if {",", ";"} & set(cells):
        cause = f"give each field one letter or {BLOCK}, and each open cell a dot or else none"
        raise InputError(f"{excerpt(text)}: {cause}", place)
    for column, (typed, cell) in enumerate(zip("".join(groups), cells, strict=True), 1):
        if len(cell) != 1:
            cause = f"{typed!r} in column {column} is {cell} in capitals: write a letter a cell"
            raise InputError(cause, place)
        if cell not in (BLOCK, EMPTY) and not cell.isalpha():
            cause = f"{typed!r} in column {column} is not {BLOCK}, {EMPTY} or a letter"
            raise InputError(cause, place)
    if 1 < len(groups) < len(cells):
        cause = f"put spaces between all cells or none, and write an empty cell as {EMPTY}"
        raise InputError(f"{excerpt(text)}: {cause}", place)
    return "".join(cells)


def _own_words(lines: Iterator[Line], source: Source, language: str | None) -> WordList | None:
    """The words below a grid, or None if nothing follows it."""
    filled = (_not_a_grid_row(line, source) for line in lines if not _is_blank(line))
    first = next(filled, None)
    if first is None:
        return None
    if first.text.strip() == NO_WORDS and (first := next(filled, None)) is None:
        return WordList({})
    words = collect_words(text_rows(chain([first], filled), source), source, language).words
    return recognise(words) if len(set(words.scores.values())) == 1 else words


def _not_a_grid_row(line: Line, source: Source) -> Line:
    cells = line.text.translate(SYMBOLS).replace(" ", "")
    if not cells.isalpha() and re.fullmatch(r"[\w#.]+", cells) and _GRID_SIGNS.search(cells):
        cause = (
            "this looks like a row of a grid, but words come after a blank line; "
            f"separate grids with a line of {SEPARATOR}"
        )
        raise InputError(cause, source.place(line.number))
    return line


def _settle_words(
    own: WordList | None, chosen: WordList | None, language: str | None, place: str
) -> WordList:
    if chosen is None:
        return default_list(language) if own is None else own
    if own is not None and not same_words(own, chosen):
        cause = "this grid has its own words, which differ from " + option("words", chosen.name)
        raise InputError(cause, place)
    return chosen


def _check_alphabet(rows: tuple[str, ...], words: WordList, places: list[str]) -> None:
    if not any(row.strip(BLOCK + EMPTY) for row in rows):
        return
    scripts = {script_of(letter) for letter in words.alphabet}
    for row, place in zip(rows, places, strict=True):
        for column, cell in enumerate(row, 1):
            if scripts and cell.isalpha() and script_of(cell) not in scripts:
                cause = (
                    f"{cell} in column {column} is a {script_of(cell)} letter, but the word list "
                    f"{words.name} is {' and '.join(sorted(scripts))}"
                )
                raise InputError(
                    cause, place, "retype it, or choose a list with " + option("words")
                )


def restore_rows(text: str) -> tuple[str, ...]:
    """The rows of a grid in its exact text form."""
    rows = tuple(text.split("\n"))
    letters = text.replace("\n", "").replace(BLOCK, "").replace(EMPTY, "")
    if (
        {len(row) for row in rows} != {len(rows[0])}
        or not 0 < len(rows[0]) <= LARGEST_SIDE >= len(rows)
        or (letters and not (letters.isalpha() and fold(letters) == letters))
    ):
        raise InputError(f"this is not a crossword grid: {excerpt(text)}")
    return rows
