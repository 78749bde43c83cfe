"""Words, scores and clues from the rows of a file."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise

from puzzles.crossword.columns import Table, find_table, guess_columns, may_be_header
from puzzles.crossword.letters import fold
from puzzles.crossword.sheets import Row, read_rows
from puzzles.crossword.wordlist import DEFAULT_SCORE, WordList
from puzzles.errors import InputError, excerpt
from puzzles.source import Source

MOST_ENTRIES = 5_000_000
TOO_MANY = f"a word list may have at most {MOST_ENTRIES:,} entries"
_TOP_ROWS = 20
"""How far down a header is looked for."""

_JOINERS = re.compile(r"[\s\-\u2010-\u2015\u00ad\u200b\ufeff]+")
_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,9})(?:[.,]00?)?")
_THOUSANDS = re.compile(r"[,.\s](?=\d{3})")
_TOTAL = re.compile("(?:GRAND|ΓΕΝΙΚΟ|ОБЩИЙ)?(?:TOTALS?|SUM|COUNT|ΣΥΝΟΛΟ|ΑΘΡΟΙΣΜΑ|ИТОГО?|ВСЕГО)")
_LATIN = re.compile("[A-Z]")
_GREEK = re.compile("[Α-Ω]")
_END = Row(0, [])

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class WordFile:
    words: WordList
    clues: dict[str, str]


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


def collect_words(rows: Iterator[Row], source: Source) -> WordFile:
    """Warns of all that it leaves out. A repeated word keeps its best score and its first clue."""
    scores: dict[str, int] = {}
    clues: dict[str, str] = {}
    skipped, doubtful = _Tally(), _Tally()
    top, table = _top(rows, source)
    for row in top[: table.start - table.headed]:
        skipped.add("taken for a title or header", row, " ".join(row.cells).strip())
    for row in top[table.start :][:1]:
        if not table.headed and may_be_header(row, table.columns):
            what = "read as a word and its clue; if it is a header, write word and clue instead"
            doubtful.add(what, row, " ".join(row.cells).strip())
    score_sum = 0
    entries = pairwise(chain(top[table.start :], rows, [_END]))
    for count, (row, following) in enumerate(entries, 1):
        if count > MOST_ENTRIES:
            raise InputError(TOO_MANY, source.place(row.number))
        if table.headed and source.suffix != ".xlsx":
            _fit_header(row, top[table.start - 1], source)
        entry, score_text, clue = _fields(row, table, doubtful)
        word = fold(entry if entry.isalpha() else _JOINERS.sub("", entry))
        if reason := _why_unusable(word):
            skipped.add(reason, row, entry)
            continue
        if following is _END and count > 1 and len(row.cells) > 1 and _TOTAL.fullmatch(word):
            if _adds_up(row, count - 1, score_sum):
                skipped.add("taken for a row of totals", row, " ".join(row.cells).strip())
                continue
            doubtful.add("read as a word; remove it if it is a row of totals", row, entry)
        score = _score(score_text, source, row) if score_text else DEFAULT_SCORE
        score_sum += score if score_text else 0
        if word in scores:
            skipped.add("repeated", row, entry)
            score = max(score, scores[word])
        elif reason := _why_doubtful(entry, word):
            doubtful.add(reason, row, entry)
        scores[word] = score
        if clue:
            clues.setdefault(word, " ".join(clue.split()))
    _report(source, len(scores), skipped, doubtful)
    return WordFile(WordList(scores, source.name), clues)


def first_entry_line(source: Source) -> int:
    """The number of the first line below any title and header."""
    top, table = _top(read_rows(source), source)
    return next((row.number for row in top[table.start :]), top[-1].number + 1 if top else 1)


def _top(rows: Iterator[Row], source: Source) -> tuple[list[Row], Table]:
    top = list(islice(rows, _TOP_ROWS))
    return top, find_table(top, source.suffix in (".csv", ".tsv", ".xlsx"))


def _fit_header(row: Row, header: Row, source: Source) -> None:
    """A spare cell is either the rest of a clue or a note, and nothing tells which."""
    if spare := next(filter(None, row.cells[len(header.cells) :]), None):
        cause = (
            f"{excerpt(spare)} has no column in the header; "
            'put a clue that holds the separator in "quotes"'
        )
        raise InputError(cause, source.place(row.number))


def _fields(row: Row, table: Table, doubtful: _Tally) -> tuple[str, str, str]:
    """The entry, its score and its clue, as typed."""
    columns = table.columns
    if len(row.cells) == 1:
        return row.cell(columns.word), "", ""
    if columns.score is None and columns.clue is None:  # The top rows had only words.
        columns = guess_columns([row], columns.word)
    if not table.headed:
        spare = (cell for at, cell in enumerate(row.cells) if at not in columns)
        if unread := next(filter(_has_letter, spare), None):
            doubtful.add(
                "with further cells that were not read; put one word on a line", row, unread
            )
    return row.cell(columns.word), row.cell(columns.score), row.cell(columns.clue)


def _adds_up(row: Row, count: int, score_sum: int) -> bool:
    """Whether a cell holds the number of entries above it, or the sum of their scores."""
    numbers = (_WHOLE_NUMBER.fullmatch(_THOUSANDS.sub("", cell)) for cell in row.cells)
    totals = {count, score_sum} - {0}
    return count > 1 and any(int(number[1]) in totals for number in numbers if number)


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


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
    if match := _WHOLE_NUMBER.fullmatch(text):
        return int(match[1])
    cause = f"a score is a whole number of up to nine digits, not {excerpt(text)}"
    raise InputError(cause, source.place(row.number))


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
        log.warning("%s: check its entries: %s", source.name, line)
