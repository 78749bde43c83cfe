"""What the symbols of one grid stand for: digits, numbers, letters, and the two meanings of 0."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from string import ascii_uppercase

from puzzles.errors import InputError, excerpt, option
from puzzles.source import Source
from puzzles.sudoku.cells import EMPTY_MARKS, LETTERS_FROM
from puzzles.sudoku.instance import Sudoku
from puzzles.sudoku.lines import Row

log = logging.getLogger(__name__)


class Decoder:
    """Turns the rows of one file into sudokus."""

    def __init__(self, source: Source, zero: str | None) -> None:
        if zero not in (None, "empty", "value"):
            raise InputError(option("zero") + f" is empty or value, not {excerpt(zero or '')}")
        self._source = source
        self._zero = zero
        self._warned = False

    def decode(self, size: int, rows: Sequence[Row]) -> Sudoku:
        symbols = [symbol for row in rows for symbol in row.symbols]
        alphabet = self._alphabet(size, symbols, self._source.place(rows[0].number))
        if alphabet["x"] and symbols.count("x") > size and any(map(str.isupper, symbols)):
            alphabet = alphabet | {
                "x": 0
            }  # X is a value at this size, but so many small ones are not
        with suppress(KeyError):
            return Sudoku(size, tuple(map(alphabet.__getitem__, symbols)))
        index = next(index for index, symbol in enumerate(symbols) if symbol not in alphabet)
        row, column = divmod(index, size)
        raise InputError(
            f"row {row + 1}, column {column + 1} holds {excerpt(symbols[index])}, which is neither "
            f"a value of a {size}x{size} sudoku nor an empty cell",
            self._source.place(rows[row if len(rows) > 1 else 0].number),
        )

    def _alphabet(self, size: int, symbols: list[str], place: str) -> dict[str, int]:
        if size < LETTERS_FROM:
            return _alphabet(size, "numbers", self._zero == "value")
        used = {symbol.upper() for symbol in symbols}
        if used.isdisjoint(ascii_uppercase) or any(len(s) > 1 and s.isdigit() for s in used):
            style = "numbers"
        elif used.isdisjoint("123456789"):
            return _alphabet(size, "letters", False)
        else:
            style = "digits and letters"
        zero_is_value = self._zero == "value" or (
            self._zero is None and _zero_is_value(_alphabet(size, style, False), symbols, place)
        )
        if zero_is_value and not self._warned:
            log.warning("%s: 0 is read as a value, so answers count from 1 to %d", place, size)
            self._warned = True
        return _alphabet(size, style, zero_is_value)


def _zero_is_value(from_one: dict[str, int], symbols: list[str], place: str) -> bool:
    """Yes if the last value of a count from 1 is absent and empty cells have another mark."""
    size, used = max(from_one.values()), set(symbols)
    if "0" not in used or any(from_one.get(symbol) == size for symbol in used):
        return False
    if any(from_one.get(symbol) == 0 for symbol in used - {"0", "00"}):
        return True
    zeros = [divmod(index, size) for index, symbol in enumerate(symbols) if symbol == "0"]
    is_text_form = any(len(symbol) > 1 for symbol in used)
    if is_text_form or len({row for row, _ in zeros}) < size or len(zeros) > size:
        return False
    advice = "say " + option("zero", "value") + " or empty"
    raise InputError("0 may be a value or an empty cell here", place, advice)


@cache
def _alphabet(size: int, style: str, zero_is_value: bool) -> dict[str, int]:
    empty = ["", "0", "00", *EMPTY_MARKS, *(mark * 2 for mark in EMPTY_MARKS)]
    alphabet = dict.fromkeys([*empty, "x", "X"], 0)
    first = 0 if zero_is_value else 1
    if style == "numbers":
        spellings = [(str(number), f"{number:02}") for number in range(first, first + size)]
    else:
        symbols = ascii_uppercase if style == "letters" else "0123456789"[first:] + ascii_uppercase
        spellings = [(symbol, symbol.lower()) for symbol in symbols[:size]]
    for value, names in enumerate(spellings, 1):
        alphabet.update(dict.fromkeys(names, value))
    return alphabet
