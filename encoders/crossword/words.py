"""The words that each slot can hold."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from puzzles.crossword.instance import EMPTY, Crossword, Slot
from puzzles.crossword.wordlist import WordList

Table = NDArray[np.uint32]
"""A row of code points for each word, in alphabetical order."""
Tables = dict[Slot, Table]


@lru_cache(4)
def tables_by_length(words: WordList) -> dict[int, Table]:
    return {length: _table("".join(words.of_length(length)), length) for length in words.lengths}


def _table(text: str, length: int) -> Table:
    return np.frombuffer(text.encode("utf-32-le"), "<u4").reshape(-1, length)


def candidates(crossword: Crossword) -> Tables:
    """Every word that each slot can hold. If some slot can hold none, then none can hold any."""
    by_pattern: dict[str, Table] = {}
    for slot in crossword.slots:
        if slot.pattern not in by_pattern:
            by_pattern[slot.pattern] = _fitting(crossword.words, slot)
    kept = slice(None if all(map(len, by_pattern.values())) else 0)
    return {slot: by_pattern[slot.pattern][kept] for slot in crossword.slots}


def _fitting(words: WordList, slot: Slot) -> Table:
    length = len(slot.cells)
    if slot.given:
        return _table(slot.pattern, length)
    table = tables_by_length(words).get(length, _table("", length))
    for position, letter in enumerate(slot.pattern):
        if letter != EMPTY:
            table = table[table[:, position] == ord(letter)]
    return table
