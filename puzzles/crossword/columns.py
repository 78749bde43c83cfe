"""Which column of a word file holds the words, the scores and the clues."""

import re
from collections import Counter
from typing import NamedTuple

from puzzles.crossword.letters import fold
from puzzles.reading.sheets import Row

_HEADINGS = {
    "word": "WORD WORDS ANSWER ANSWERS ENTRY ENTRIES TERM SOLUTION "
    "ΛΕΞΗ ΛΕΞΕΙΣ ΑΠΑΝΤΗΣΗ ΑΠΑΝΤΗΣΕΙΣ ΛΥΣΗ ΛΗΜΜΑ СЛОВО СЛОВА ОТВЕТ",
    "score": "SCORE SCORES WEIGHT FREQUENCY FREQ RATING POINTS "
    "ΒΑΘΜΟΣ ΒΑΘΜΟΛΟΓΙΑ ΣΥΧΝΟΤΗΤΑ ОЦЕНКА ЧАСТОТА",
    "clue": "CLUE CLUES HINT HINTS DEFINITION DEFINITIONS QUESTION MEANING DESCRIPTION "
    "ΟΡΙΣΜΟΣ ΟΡΙΣΜΟΙ ΕΡΩΤΗΣΗ ΠΕΡΙΓΡΑΦΗ ΕΡΜΗΝΕΙΑ ΣΗΜΑΣΙΑ ВОПРОС ОПРЕДЕЛЕНИЕ ПОДСКАЗКА",
}
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
_NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d*)?(?:[eE][+-]?\d+)?")


class Columns(NamedTuple):
    word: int = 0
    score: int | None = None
    clue: int | None = None


class Table(NamedTuple):
    columns: Columns
    start: int
    """The index of the first entry, below any title and header."""
    headed: bool = False
    """The row above it is a header that names the columns."""


def find_table(top: list[Row], spreadsheet: bool) -> Table:
    """From the first rows of a file."""
    return _by_header(top, spreadsheet) or _by_content(top)


def may_be_header(row: Row, columns: Columns) -> bool:
    """Whether a word and its clue could as well be headings, in words that are not known."""
    word, clue = (fold(row.cell(column)).split() for column in (columns.word, columns.clue))
    if not clue or _kind(row.cell(columns.score)) == "number":
        return False
    return len(clue) == 1 or (len(clue) <= 3 and not _ROLES.keys().isdisjoint(word + clue))


def _by_header(top: list[Row], spreadsheet: bool) -> Table | None:
    for at, row in enumerate(top):
        roles = [_ROLES.get(fold(cell).rstrip(":")) for cell in row.cells]
        named = {role: roles.index(role) for role in roles if role}
        if "word" in named and len(named) > 1:
            return Table(Columns(**named), at + 1, headed=True)
        # WORD is also a word, so by itself it is a heading only where one is to be expected.
        opens_table = all(above.filled == 1 for above in top[:at]) if row.filled > 1 else at == 0
        if named and spreadsheet and opens_table and "number" not in map(_kind, row.cells):
            return Table(guess_columns(top[at + 1 :], named.get("word")), at + 1)
    return None


def _by_content(top: list[Row]) -> Table:
    start = 0
    if 2 * sum(row.filled > 1 for row in top) >= len(top):
        # Above a table, a lone cell of several words is a title. A lone word just lacks its clue.
        while start < len(top) and top[start].filled == 1 and " " in "".join(top[start].cells):
            start += 1
    columns = guess_columns(top[start:])
    if columns.score is not None and _kind(top[start].cell(columns.score)) == "text":
        start += 1  # A header in words that are not known as headings.
    return Table(columns, start)


def guess_columns(rows: list[Row], word: int | None = None) -> Columns:
    """Words are the first column of text, unless it holds phrases and the next one does not."""
    width = max((len(row.cells) for row in rows), default=0)
    kinds = [_column_kind(rows, column) for column in range(width)]
    texts = [column for column in range(width) if kinds[column] == "text"]
    if word is None:
        spaces = [sum(row.cell(column).count(" ") for row in rows) for column in texts[:2]]
        clues_first = len(spaces) == 2 and spaces[0] >= max(len(rows), 4 * spaces[1])
        clues_first = clues_first and all(row.cell(texts[1]) for row in rows)
        word = texts[clues_first] if texts else 0
    scores = (column for column in range(word + 1, width) if kinds[column] == "number")
    clues = (column for column in texts if column != word)
    return Columns(word, next(scores, None), next(clues, None))


def _column_kind(rows: list[Row], column: int) -> str | None:
    kinds = Counter(_kind(row.cell(column)) for row in rows)
    if kinds["number"] and kinds["number"] >= kinds["text"]:
        return "number"
    return "text" if kinds["text"] else None


def _kind(cell: str) -> str | None:
    if not cell:
        return None
    return "number" if _NUMBER.fullmatch(cell) else "text"
