"""Words, scores and clues from the rows of a file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise

from puzzles.crossword.columns import (
    Columns,
    Table,
    find_table,
    guess_columns,
    is_comment,
    may_be_heading,
    unnamed_numbers,
)
from puzzles.crossword.letters import spelt
from puzzles.crossword.sheets import read_rows
from puzzles.crossword.wordlist import DEFAULT_SCORE, WordList
from puzzles.errors import InputError, Message, excerpt, option
from puzzles.reading.sheets import Row
from puzzles.reading.skipped import FEW, Skipped, by_reason, log
from puzzles.source import Source

MOST_ENTRIES = 5_000_000
TOO_MANY = f"a word list may have at most {MOST_ENTRIES:,} entries"
_SHEETS = (".csv", ".tsv", ".xlsx")
_TOP_ROWS = 20
"""How far down a header is looked for."""

_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,9})(?:[.,]00?)?")
_THOUSANDS = re.compile(r"[,.\s](?=\d{3})")
_TOTAL = re.compile("(?:GRAND|ΓΕΝΙΚΟ|ОБЩИЙ)?(?:TOTALS?|SUM|COUNT|ΣΥΝΟΛΟ|ΑΘΡΟΙΣΜΑ|ИТОГО?|ВСЕГО)")
_LATIN = re.compile("[A-Z]")
_GREEK = re.compile("[Α-Ω]")
_END = Row(0, [])
_IF_CLUES = "if the numbers are clues, head the columns word and clue"
_MOST_OF_A_CLASS = 200
"""A longer list with a number for each word is a scored one."""


@dataclass(frozen=True)
class WordFile:
    words: WordList
    clues: dict[str, str]
    phrases: dict[str, str] = field(default_factory=dict)
    """The lengths of the parts of each entry that has several, such as `3,5` or `1-3`."""
    left_out: tuple[Skipped, ...] = ()
    doubts: tuple[Skipped, ...] = ()
    """Entries that were kept, but may not be what was meant."""


def read_word_file(
    source: Source, language: str | None = None, for_clues: bool = False
) -> WordFile:
    """A file `for_clues` has no use for scores, so numbers that stand alone are its clues."""
    return collect_words(read_rows(source), source, language, for_clues)


def collect_words(
    rows: Iterator[Row], source: Source, language: str | None = None, for_clues: bool = False
) -> WordFile:
    """Warns of all that it leaves out. A repeated word keeps its best score and its first clue."""
    top, table = _top(rows, source)
    top = [row for row in top if not is_comment(row, table.columns)]
    body = [row for row in top if row.number >= table.start]
    numbers = unnamed_numbers(body, table)
    if for_clues and numbers is not None:
        table, numbers = table._replace(columns=Columns(table.columns.word, None, numbers)), None
    found = _Collection(source, table, language)
    titles = (row for row in top if row.number < table.start and row is not table.header)
    found.left_out += [_whole(row, "taken for a title or header") for row in titles]
    if body and not table.header and may_be_heading(body[0], body[1:], table.columns):
        doubt = "read as an entry; if it is a header or a title, put a row of word, clue below it"
        found.doubts.append(_whole(body[0], doubt))
    rest = (row for row in rows if not is_comment(row, table.columns))
    for above, (row, following) in enumerate(pairwise(chain(body, rest, [_END]))):
        if above == MOST_ENTRIES:
            raise InputError(TOO_MANY, source.place(row.number))
        if table.header and source.suffix != ".xlsx":
            _fit_header(row, table.header, source)
        found.add(row, above if following is _END else 0)
    if numbers is not None and source.suffix in _SHEETS and len(found.scores) <= _MOST_OF_A_CLASS:
        found.doubts.append(_whole(body[0], f"read with no clue, like those below; {_IF_CLUES}"))
    found.report()
    words = WordList(found.scores, source.name)
    return WordFile(words, found.clues, found.phrases, tuple(found.left_out), tuple(found.doubts))


@dataclass
class _Collection:
    source: Source
    table: Table
    language: str | None
    scores: dict[str, int] = field(default_factory=dict)
    clues: dict[str, str] = field(default_factory=dict)
    phrases: dict[str, str] = field(default_factory=dict)
    left_out: list[Skipped] = field(default_factory=list)
    doubts: list[Skipped] = field(default_factory=list)
    score_sum: int = 0

    def add(self, row: Row, last_after: int) -> None:
        """`last_after` is the number of entries above the last row, and 0 for any other."""
        entry, score_text, clue = self._fields(row)
        word, lengths = spelt(entry, self.language)
        if reason := _why_unusable(word):
            self.left_out.append(Skipped(row.number, entry, reason))
            return
        if last_after and len(row.cells) > 1 and _TOTAL.fullmatch(word):
            if _adds_up(row, last_after, self.score_sum):
                self.left_out.append(_whole(row, "taken for a row of totals"))
                return
            self.doubts.append(_whole(row, "read as a word; remove it if it is a row of totals"))
        score = _score(score_text, self.source, row) if score_text else DEFAULT_SCORE
        self.score_sum += score if score_text else 0
        if word in self.scores:
            self.left_out.append(Skipped(row.number, entry, "repeated"))
            score = max(score, self.scores[word])
        elif reason := _why_doubtful(entry, word):
            self.doubts.append(Skipped(row.number, entry, reason))
        if lengths and word not in self.scores:
            self.phrases[word] = lengths
        self.scores[word] = score
        if clue:
            self.clues.setdefault(word, " ".join(clue.split()))

    def _fields(self, row: Row) -> tuple[str, str, str]:
        """The entry, its score and its clue, as typed."""
        columns = self.table.columns
        if len(row.cells) == 1:
            return row.cell(columns.word), "", ""
        if columns.score is None and columns.clue is None:  # The top rows had only words.
            columns = guess_columns([row], columns.word)
        if not self.table.header:
            reason = "in a further cell, which is not read; put one word on a line"
            self.left_out += [
                Skipped(row.number, cell, reason)
                for at, cell in enumerate(row.cells)
                if at not in columns and any(map(str.isalpha, cell))
            ]
        return row.cell(columns.word), row.cell(columns.score), row.cell(columns.clue)

    def report(self) -> None:
        name, count = self.source.name, len(self.left_out)
        summary = f"skipped {count:,} of {count + len(self.scores):,} entries: "
        summary += "; ".join(by_reason(self.left_out))
        if not self.scores:
            raise InputError("there are no words in it" + f"; {summary}" * bool(count), name)
        if count > FEW:
            log.warning(Message(f"{name}: {summary}; `words` lists all with ", option("left-out")))
        elif count:
            log.warning("%s: %s", name, summary)
        for doubt in by_reason(self.doubts):
            log.warning("%s: check its entries: %s", name, doubt)


def _whole(row: Row, reason: str) -> Skipped:
    return Skipped(row.number, " ".join(row.cells).strip(), reason)


def first_entry_line(source: Source) -> int:
    """The number of the first line below any title and header."""
    top, table = _top(read_rows(source), source)
    return next((row.number for row in top if row.number >= table.start), max(table.start, 1))


def _top(rows: Iterator[Row], source: Source) -> tuple[list[Row], Table]:
    top, wanted = [], _TOP_ROWS
    while wanted and (row := next(rows, None)):
        top.append(row)
        wanted -= not is_comment(row, Columns())
    return top, find_table(top, source.suffix in _SHEETS)


def _fit_header(row: Row, header: Row, source: Source) -> None:
    """A spare cell is either the rest of a clue or a note, and nothing tells which."""
    if spare := next(filter(None, row.cells[len(header.cells) :]), None):
        cause = (
            f"{excerpt(spare)} has no column in the header; "
            'put a clue that holds the separator in "quotes"'
        )
        raise InputError(cause, source.place(row.number))


def _adds_up(row: Row, count: int, score_sum: int) -> bool:
    """Whether a cell holds the number of entries above it, or the sum of their scores."""
    numbers = (_WHOLE_NUMBER.fullmatch(_THOUSANDS.sub("", cell)) for cell in row.cells)
    totals = {count, score_sum} - {0}
    return count > 1 and any(int(number[1]) in totals for number in numbers if number)


def _why_unusable(word: str) -> str | None:
    if not word:
        return "without a word"
    if not word.isalpha():
        return "with characters other than letters"
    return "of one letter" if len(word) == 1 else None


def _why_doubtful(entry: str, word: str) -> str | None:
    if not word.isascii() and _LATIN.search(word) and _GREEK.search(word):
        return "with Latin look-alikes among Greek letters, kept as typed"
    if "ß" in entry or "ẞ" in entry:
        return "with ß, which takes two cells as SS"
    return "of three or more words, joined into one" if entry.count(" ") > 1 else None


def _score(text: str, source: Source, row: Row) -> int:
    if match := _WHOLE_NUMBER.fullmatch(
        text.replace(",", "") if source.suffix == ".xlsx" else text
    ):
        return int(match[1])
    cause = f"a score is a whole number of up to nine digits, not {excerpt(text)}"
    raise InputError(cause, source.place(row.number), _IF_CLUES)
