"""The rows of a word file: plain lines, delimited text, a hunspell dictionary or a workbook."""

import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse, islice, tee

from puzzles.reading.formats import TEXT, WORKBOOK, recognised
from puzzles.reading.sheets import Row, delimited_rows, workbook_rows
from puzzles.source import Line, Source

DELIMITERS = "\t;,|"
SAMPLE_LINES = 200

_AFTER_WORD = re.compile(rf"[{DELIMITERS}]|: | [-–—=] | (?=-?[0-9]+$)")
_FIRST_CELL = re.compile(rf'(?:"[^"]*"|(?!: | [-–—=] )[^{DELIMITERS}])*+([{DELIMITERS}])')


def read_rows(source: Source) -> Iterator[Row]:
    found, source = recognised(source, "a word list", (TEXT, WORKBOOK))
    if found == WORKBOOK:
        return workbook_rows(source, formatted=True)
    if source.suffix == ".dic":
        return _hunspell_rows(source.lines())
    return text_rows(source.lines(), source)


def text_rows(lines: Iterable[Line], source: Source) -> Iterator[Row]:
    lines, ahead = tee(lines)
    top = list(islice(filterfalse(_says_nothing, ahead), SAMPLE_LINES))
    if top and re.fullmatch("sep=.", top[0].text):  # Excel's own hint
        return delimited_rows((it for it in lines if it is not top[0]), top[0].text[-1], source)
    if delimiter := _delimiter([line.text for line in top]):
        return delimited_rows(lines, delimiter, source)
    return map(_plain_row, filterfalse(_says_nothing, lines))


def _says_nothing(line: Line) -> bool:
    return line.text.lstrip()[:1] in ("", "#")


def _delimiter(sample: list[str]) -> str | None:
    """The one that most often ends a line's first cell: clues are full of the others."""
    found = [match[1] for text in sample if (match := _FIRST_CELL.match(text.strip(" ")))]
    return max(DELIMITERS, key=found.count) if found else None


def _plain_row(line: Line) -> Row:
    """A word alone, `word 50`, `word: clue` or `word - clue`."""
    text = line.text.strip()
    if text.isalpha():
        return Row(line.number, [text])
    return Row(line.number, [cell.strip('" ') for cell in _AFTER_WORD.split(text, maxsplit=1)])


def _hunspell_rows(lines: Iterable[Line]) -> Iterator[Row]:
    """The stems, without the count on line 1, affix flags and morphological fields."""
    for line in lines:
        stem = re.split(r"/|\t| [a-z]{2}:", line.text, maxsplit=1)[0].strip()
        if stem and not _says_nothing(line) and not (line.number == 1 and stem.isdecimal()):
            yield Row(line.number, [stem])
