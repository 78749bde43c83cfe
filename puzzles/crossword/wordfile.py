"""Words, scores and clues from the rows of a file."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from puzzles.crossword.letters import fold
from puzzles.crossword.sheets import Row, read_rows
from puzzles.crossword.wordlist import DEFAULT_SCORE, WordList
from puzzles.errors import InputError, excerpt
from puzzles.source import Source

MOST_ENTRIES = 5_000_000
TOP_ROWS = 20
"""How far down a header is looked for."""

_HEADINGS = {
    "word": "WORD WORDS ANSWER ANSWERS ENTRY ENTRIES TERM SOLUTION "
    "ΛΕΞΗ ΛΕΞΕΙΣ ΑΠΑΝΤΗΣΗ ΑΠΑΝΤΗΣΕΙΣ ΛΥΣΗ ΛΗΜΜΑ",
    "score": "SCORE SCORES WEIGHT FREQUENCY FREQ RATING POINTS ΒΑΘΜΟΣ ΒΑΘΜΟΛΟΓΙΑ ΣΥΧΝΟΤΗΤΑ",
    "clue": "CLUE CLUES HINT HINTS DEFINITION DEFINITIONS QUESTION MEANING DESCRIPTION "
    "ΟΡΙΣΜΟΣ ΟΡΙΣΜΟΙ ΕΡΩΤΗΣΗ ΠΕΡΙΓΡΑΦΗ ΕΡΜΗΝΕΙΑ ΣΗΜΑΣΙΑ",
}
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
_JOINERS = re.compile(r"[\s\-\u2010-\u2015\u00ad\u200b\ufeff]+")
_NUMBER = re.compile(r"[+-]?[0-9]+(?:[.,][0-9]+)?")
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,18})(?:[.,]00?)?")
_LATIN = re.compile("[A-Z]")
_GREEK = re.compile("[Α-Ω]")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class WordFile:
    words: WordList
    clues: dict[str, str]


@dataclass(frozen=True)
class _Columns:
    word: int = 0
    score: int | None = None
    clue: int | None = None


@dataclass
class _Tally:
    """How often each thing happened, with the first example."""

    counts: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)

    def add(self, what: str, row: Row, text: str) -> None:
        self.counts[what] += 1
        if what not in self.examples:
            self.examples[what] = f"line {row.number}: {excerpt(text)}"

    def lines(self) -> list[str]:
        return [f"{n:,} {what} ({self.examples[what]})" for what, n in self.counts.items()]


def read_word_file(source: Source) -> WordFile:
    return collect_words(read_rows(source), source)


def collect_words(rows: Iterable[Row], source: Source) -> WordFile:
    """Warns of all that it leaves out. A repeated word keeps its best score and its first clue."""
    scores: dict[str, int] = {}
    clues: dict[str, str] = {}
    skipped, doubtful = _Tally(), _Tally()
    columns, body = _find_columns(iter(rows), source, skipped)
    for count, row in enumerate(body, 1):
        if count > MOST_ENTRIES:
            cause = f"a word list may have at most {MOST_ENTRIES:,} entries"
            raise InputError(cause, source.place(row.number))
        entry = row.cell(columns.word)
        word = fold(entry if entry.isalpha() else _JOINERS.sub("", entry))
        if reason := _why_unusable(word):
            skipped.add(reason, row, entry)
            continue
        score = _score(row, columns, source)
        if word in scores:
            skipped.add("repeated", row, entry)
            score = max(score, scores[word])
        elif not word.isascii() and _LATIN.search(word) and _GREEK.search(word):
            doubtful.add("with Latin look-alikes among Greek letters, kept as typed", row, entry)
        elif "ß" in entry:
            doubtful.add("with ß, which takes two cells as SS", row, entry)
        scores[word] = score
        if clue := row.cell(columns.clue):
            clues.setdefault(word, clue)
    _report(source, len(scores), skipped, doubtful)
    return WordFile(WordList(scores, source.name), clues)


def _why_unusable(word: str) -> str | None:
    if not word:
        return "without a word"
    if not word.isalpha():
        return "with characters other than letters"
    return "of one letter" if len(word) == 1 else None


def _score(row: Row, columns: _Columns, source: Source) -> int:
    text = row.cell(columns.score)
    if not text:
        return DEFAULT_SCORE
    if match := _WHOLE_NUMBER.fullmatch(text):
        return int(match[1])
    raise InputError(f"a score is a whole number, not {excerpt(text)}", source.place(row.number))


def _report(source: Source, kept: int, skipped: _Tally, doubtful: _Tally) -> None:
    total = skipped.counts.total()
    summary = f"skipped {total:,} of {total + kept:,} entries: {'; '.join(skipped.lines())}"
    if not kept:
        raise InputError(
            "there are no words in it" + (f"; {summary}" if total else ""), source.name
        )
    if total:
        log.warning("%s: %s", source.name, summary)
    for line in doubtful.lines():
        log.warning("%s: entries: %s", source.name, line)


def _find_columns(
    rows: Iterator[Row], source: Source, skipped: _Tally
) -> tuple[_Columns, Iterator[Row]]:
    """What each column holds, and the rows below any title and header."""
    top = list(islice(rows, TOP_ROWS))
    columns, titles, body = _by_header(top, source) or _by_content(top)
    for row in titles:
        skipped.add("taken for a title or header", row, " ".join(row.cells).strip())
    return columns, chain(body, rows)


_Split = tuple[_Columns, list[Row], list[Row]]
"""The columns, the rows to report as skipped, and the entries."""


def _by_header(top: list[Row], source: Source) -> _Split | None:
    for at, row in enumerate(top):
        roles = [_ROLES.get(fold(cell).rstrip(":")) for cell in row.cells]
        named = {role: roles.index(role) for role in roles if role}
        if "word" in named and len(named) > 1:
            return _Columns(**named), top[:at], top[at + 1 :]
        # WORD is also a word. Alone, it is a heading only at the top of a spreadsheet's column.
        if at == 0 and roles == ["word"] and source.suffix in (".csv", ".tsv", ".xlsx"):
            return _by_content(top[1:])[0], top[:1], top[1:]
        if row.filled > 1 and "word" in named and not any(map(_NUMBER.fullmatch, row.cells)):
            below = top[at + 1 :]
            if named["word"] > 0:  # Under other headings; in column one it could be an entry.
                return _guess_columns(below, named["word"]), top[: at + 1], below
    return None


def _by_content(top: list[Row]) -> _Split:
    titles = 0
    if 2 * sum(row.filled > 1 for row in top) >= len(top):
        # Above a table, a lone cell of several words is a title. A lone word just lacks its clue.
        while titles < len(top) and top[titles].filled == 1 and " " in "".join(top[titles].cells):
            titles += 1
    columns = _guess_columns(top[titles:])
    if columns.score is not None and _kind(top[titles].cell(columns.score)) == "text":
        titles += 1  # A header that is not in the table of headings.
    return columns, top[:titles], top[titles:]


def _guess_columns(rows: list[Row], word: int | None = None) -> _Columns:
    """Words are the first column of text, unless another one has far shorter entries."""
    width = max((len(row.cells) for row in rows), default=0)
    kinds = [_column_kind(rows, column) for column in range(width)]
    texts = [column for column in range(width) if kinds[column] == "text"]
    if word is None:
        spaces = [sum(" " in row.cell(column) for row in rows) for column in texts[:2]]
        clue_first = len(spaces) == 2 and spaces[1] * 4 < spaces[0] > len(rows) / 2
        word = texts[clue_first] if texts else 0
    numbers = (column for column in range(word + 1, width) if kinds[column] == "number")
    return _Columns(word, next(numbers, None), next((c for c in texts if c != word), None))


def _column_kind(rows: list[Row], column: int) -> str | None:
    kinds = Counter(_kind(row.cell(column)) for row in rows)
    if kinds["number"] and kinds["number"] >= kinds["text"]:
        return "number"
    return "text" if kinds["text"] else None


def _kind(cell: str) -> str | None:
    if not cell:
        return None
    return "number" if _NUMBER.fullmatch(cell.removesuffix(".")) else "text"
