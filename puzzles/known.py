"""Published costs and counts: a CSV file with a row for each instance, by its name."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from puzzles.errors import InputError, excerpt
from puzzles.reading.sheets import Row, delimited_rows
from puzzles.record import Case, Known, Question
from puzzles.source import Source
from puzzles.wording import plural

_DELIMITERS = "\t;,"
"""The first of these that the last line holds: beside a semicolon, a comma may be a decimal."""
_NUMBER = re.compile(r"[-+]?([0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})([eE][-+]?[0-9]{1,2})?")
_NOTHING = ("", "-", "–", "?", "na", "n/a")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}\.[0-9]{3}")

_log = logging.getLogger(__name__)


def with_known(cases: Sequence[Case[Any]], source: Source, question: Question) -> list[Case[Any]]:
    """The cases, each with the row that names it. Rows for other instances are passed over."""
    table = _table(source, "cost" if question in ("shortest", "cheapest") else "count")
    files = Counter(_file_and_part(case)[0] for case in cases)
    taken: dict[str, Case[Any]] = {}
    matched = []
    for case in cases:
        names = _names(case, files[_file_and_part(case)[0]] == 1)
        name = next((name.casefold() for name in names if name.casefold() in table), None)
        if name and (other := taken.setdefault(name, case)).name != case.name:
            cause = f"this row could mean {other.name} or {case.name}"
            raise InputError(cause, table[name].source, "name each of them in full")
        matched.append(replace(case, known=table[name]) if name else case)
    missing = [case.name for case in matched if case.known is None]
    if missing and not taken:
        advice = f"begin a row with its name, such as {excerpt(missing[0])}"
        raise InputError("it has a value for none of these instances", source.name, advice)
    if missing:
        others = f" and {plural(len(missing) - 1, 'other')}" if missing[1:] else ""
        _log.warning(f"{source.name} has no value for {missing[0]}{others}")
    return matched


def _file_and_part(case: Case[Any]) -> tuple[str, str]:
    """`boards.txt:3` is the part `3` of its file."""
    file, colon, part = case.name.rpartition(":")
    return (file, part) if colon else (case.name, "")


def _names(case: Case[Any], is_alone_in_file: bool) -> Iterator[str]:
    """What a row may call it, the most exact first."""
    file, part = _file_and_part(case)
    files = file, PurePath(file).name, PurePath(file).stem
    if part:
        yield from (f"{each}:{part}" for each in files)
    if part and not part.isdigit():
        yield part
    if is_alone_in_file or not part:
        yield from files


def _table(source: Source, wanted: str) -> dict[str, Known]:
    lines = [line for line in source.lines() if line.text.strip() and line.text[0] != "#"]
    delimiter = next((each for each in _DELIMITERS if lines and each in lines[-1].text), ",")
    rows = list(delimited_rows(lines, delimiter, source))
    rows, names, values = _columns(rows, wanted, source)
    table: dict[str, Known] = {}
    for row in rows:
        text, place = row.cell(values), source.place(row.number)
        if delimiter == ";" and _THOUSANDS.fullmatch(text):
            advice = f"write {text.replace('.', '')} or {text}0"
            raise InputError(f"the point in {text} may or may not mark thousands", place, advice)
        if text.casefold() not in _NOTHING:
            if not row.cell(names):
                raise InputError("this row has no name", place)
            known = _known(text, wanted, place)
            first = table.setdefault(row.cell(names).casefold(), known)
            if (first.cost, first.count) != (known.cost, known.count):
                cause = f"{excerpt(row.cell(names))} has another {wanted} at {first.source}"
                raise InputError(cause, known.source)
    return table


def _columns(rows: list[Row], wanted: str, source: Source) -> tuple[list[Row], int, int]:
    """The rows below any heading, and which columns hold the names and the values."""
    for at, row in enumerate(rows):
        heads = [cell.casefold() for cell in row.cells]
        if wanted in heads:
            values = heads.index(wanted)
            others = [column for column, head in enumerate(heads) if head and column != values]
            named = [column for column in others if heads[column] in ("name", "instance")]
            return rows[at + 1 :], next(iter(named + others), 0), values
    advice = f"write NAME,{wanted.upper()} on each line, or head the columns name and {wanted}"
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    if len(used) != 2:
        raise InputError(f"it is not clear which column holds the {wanted}", source.name, advice)
    names, values = used
    while rows and not any(map(str.isdigit, head := rows[0].cell(values))):
        if head.casefold() in ("cost", "count"):
            cause = f"this puzzle's instances have a {wanted}, and no {head.casefold()}"
            raise InputError(cause, source.place(rows[0].number))
        rows = rows[1:]
    return rows, names, values


def _known(text: str, wanted: str, place: str) -> Known:
    if not _NUMBER.fullmatch(text):
        advice = "write it like 7542 or 12.5, with no commas or spaces"
        raise InputError(f"the {wanted} {excerpt(text)} is not a plain number", place, advice)
    number = int(text) if text.lstrip("+-").isdigit() else float(text)
    number = int(number) if number == int(number) else number
    if wanted == "cost":
        return Known(place, cost=number)
    if not isinstance(number, int) or number < 0:
        raise InputError(f"a count is a whole number from 0 up, not {excerpt(text)}", place)
    return Known(place, count=number)
