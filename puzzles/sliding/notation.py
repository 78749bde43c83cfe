"""A line of tiles as people and programs write it."""

import re

from puzzles.errors import InputError, excerpt
from puzzles.reading.lines import fields

_BLANKS = "_hHxX.*-·□"
_ROW_BREAK = re.compile(r"/|[\])}]\s*+[,;]?\s*+[\[({]")
_ITEM = re.compile(r"""[^\s,;|\[\](){}"'\u200b\ufeff\u2500-\u257f]+""")
_NUMBER = re.compile(r"([0-9]{1,9})(?:\.0*)?")
_RULE = re.compile(r"[\s|+]*+(?:[-=]{2,}+[\s|+]*+)++")
_RUN = re.compile(f"[0-9{re.escape(_BLANKS)}]{{3,10}}")
"""Tiles with nothing between them, as in 283164705. Two digits are one tile."""


def items(text: str) -> list[str]:
    """The words of a line, without the commas, brackets, bars and quotes around them."""
    return _ITEM.findall(text)


def rows_in(text: str) -> list[list[int]]:
    """The tiles of a line: several rows if slashes or brackets divide it, none if it is a rule."""
    if _RULE.fullmatch(text):
        return []
    return [_tiles(words) for part in _ROW_BREAK.split(text) if (words := items(part))]


def fields_in(text: str) -> list[str]:
    """The cells of a table's row, if none holds more than a tile."""
    cells = fields(text)
    return cells if all(not cell or items(cell) == [cell] for cell in cells) else []


def has_tiles(words: list[str]) -> bool:
    """A title may have a number, but neither several nor a whole board such as 283164705."""
    boards = (word for word in words if _RUN.fullmatch(word) and len(set(word)) == len(word) >= 9)
    return sum(map(str.isdigit, words)) > 1 or any(boards)


def _tiles(words: list[str]) -> list[int]:
    if len(words) == 1 and _RUN.fullmatch(words[0]):
        words = list(words[0])
    elif len(words) == 2 and len(words[1]) == 9 and _RUN.fullmatch(words[1]):  # a numbered board
        words = [words[0], *words[1]]
    return [_tile(word) for word in words]


def _tile(word: str) -> int:
    if number := _NUMBER.fullmatch(word):
        return int(number[1])
    if word in ("__", "None", "null") or (len(word) == 1 and word in _BLANKS):
        return 0
    raise InputError(f"{excerpt(word)} is not a tile; write numbers, with 0 or _ for the blank")
