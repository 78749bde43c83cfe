"""Which column of a word file holds the words, the scores and the clues."""

import re
from collections import Counter
from typing import NamedTuple

from puzzles.crossword.letters import fold
from puzzles.reading.lines import has_word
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
    """The line below any title and header."""
    header: Row | None = None
    """If it names the columns."""


def is_comment(row: Row, columns: Columns) -> bool:
    """No word starts with `#`, but a clue may."""
    marked = row.cells[0].startswith("# " if row.filled > 1 else "#")
    return marked and not (columns.word and row.cell(columns.word))


def find_table(top: list[Row], spreadsheet: bool) -> Table:
    """From the first rows of a file."""
    rows = [row for row in top if not is_comment(row, Columns())]
    titles = 0
    while titles < len(rows) - 1 and _is_title(rows[titles], rows[titles + 1 :], spreadsheet):
        titles += 1
    for at, row in enumerate(rows):
        roles = [_ROLES.get(fold(cell).rstrip(":")) for cell in row.cells]
        named = {role: roles.index(role) for role in roles if role}
        if "word" in named and len(named) > 1:
            return Table(Columns(**named), row.number + 1, row)
        # WORD is also a word, so by itself it is a heading only where one is to be expected.
        opens_table = all(it.filled == 1 for it in rows[:at]) if row.filled > 1 else at <= titles
        if named and spreadsheet and opens_table and "number" not in map(_kind, row.cells):
            return Table(guess_columns(rows[at + 1 :], named.get("word")), row.number + 1)
    columns = guess_columns(rows[titles:])
    if columns.score is not None and _kind(rows[titles].cell(columns.score)) == "text":
        titles += 1  # A header in words that are not known as headings.
    return Table(columns, rows[titles - 1].number + 1 if titles else 0)


def _is_title(row: Row, below: list[Row], spreadsheet: bool) -> bool:
    """A lone cell that is written unlike the entries below it. Any other just lacks its clue."""
    text, gaps = "".join(row.cells), [it.number - row.number for it in below[:2]]
    unlike = gaps[0] > 1 and gaps[-1] - gaps[0] == 1  # An empty row follows it alone.
    in_table = 2 * sum(it.filled > 1 for it in below) > len(below)
    unlike |= in_table and text[0].isupper() and all(it.cells[0].islower() for it in below)
    return row.filled == 1 and ((in_table and " " in text) or (spreadsheet and unlike))


def may_be_heading(row: Row, below: list[Row], columns: Columns) -> bool:
    """Whether the first entry could as well be a title, or a header in words that are not known."""
    word, clue = (fold(row.cell(column)).split() for column in (columns.word, columns.clue))
    if row.filled == 1 and below:
        phrase = len(word) > 1 and not row.cell(columns.word).islower()
        return all(it.cell(columns.clue) or (phrase and it.cells[0].islower()) for it in below)
    if not clue or _kind(row.cell(columns.score)) == "number" or _kind(clue[0]) == "number":
        return False
    return len(clue) == 1 or (len(clue) <= 3 and not _ROLES.keys().isdisjoint(word + clue))


def unnamed_numbers(rows: list[Row], table: Table) -> int | None:
    """The column of numbers that may be clues, as 12 is for DOZEN. A running count is not."""
    if table.header or table.columns.clue is not None or not rows:
        return None
    if table.columns.score is not None or not table.columns.word:
        return table.columns.score
    counts = all(row.cells[0] == str(at) for at, row in enumerate(rows, 1))
    return 0 if _column_kind(rows, 0) == "number" and not counts else None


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
    """Scores may have a heading above them and a slip among them, but no words."""
    kinds = Counter(_kind(row.cell(column)) for row in rows)
    worded = any(has_word(row.cell(column)) for row in rows[1:])
    if kinds["number"] and kinds["number"] >= kinds["text"] and not worded:
        return "number"
    return "text" if kinds["text"] else None


def _kind(cell: str) -> str | None:
    if not cell:
        return None
    return "number" if _NUMBER.fullmatch(cell) else "text"
