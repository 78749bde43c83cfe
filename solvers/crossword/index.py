"""A word list as bitsets, and the thesis's letter values."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzles.crossword.wordlist import WordList

GREEK_TIERS = {10: "ΑΙΟΣ", 8: "ΕΚΝΡΤΥ", 4: "ΒΓΔΗΘΛΜΠΦΧΩ", 1: "ΖΞΨ"}
GREEK_VALUES = {letter: value for value, letters in GREEK_TIERS.items() for letter in letters}
LISTS_REMEMBERED = 4


def letter_values(words: WordList) -> Mapping[str, int]:
    """The thesis's for Greek. Other alphabets fall by frequency into tiers of the same shares."""
    if GREEK_VALUES.keys() >= set(words.alphabet):
        return GREEK_VALUES
    counts = Counter("".join(words.scores))
    ranked = sorted(counts, key=lambda letter: (-counts[letter], letter))
    scale = list(GREEK_VALUES.values())
    return {letter: scale[rank * len(scale) // len(ranked)] for rank, letter in enumerate(ranked)}


@dataclass(frozen=True)
class Shelf:
    """The words of one length. Bit i of a set stands for `words[i]`."""

    words: Sequence[str]
    letters: Sequence[Mapping[str, int]]
    """For each position and letter, the words that have it there."""
    favourites: Sequence[int]
    """The words of each sum of letter values, highest first."""

    def matching(self, pattern: str, blank: str) -> int:
        found = (1 << len(self.words)) - 1
        for letters, letter in zip(self.letters, pattern, strict=True):
            if letter != blank:
                found &= letters.get(letter, 0)
        return found


class Index:
    def __init__(self, words: WordList) -> None:
        self._words = words
        self._values = letter_values(words)
        self._shelves: dict[int, Shelf] = {}

    def shelf(self, length: int) -> Shelf:
        if length not in self._shelves:
            self._shelves[length] = self._build(length)
        return self._shelves[length]

    def _build(self, length: int) -> Shelf:
        words = self._words.of_length(length)
        codes = np.frombuffer("".join(words).encode("utf-32-le"), "<u4").reshape(-1, length)
        worth = np.zeros(ord(max(self._values)) + 1, np.uint8)
        worth[list(map(ord, self._values))] = list(self._values.values())
        return Shelf(
            words,
            [{chr(code): found for code, found in _sets(column).items()} for column in codes.T],
            list(_sets(worth[codes].sum(axis=1)).values())[::-1],
        )


def _sets(keys: NDArray[Any]) -> dict[int, int]:
    """For each key in rising order, the places that hold it."""
    keys = np.ascontiguousarray(keys)
    return {
        int(key): int.from_bytes(np.packbits(keys == key, bitorder="little").tobytes(), "little")
        for key in np.flatnonzero(np.bincount(keys.astype(np.intp)))
    }


@lru_cache(LISTS_REMEMBERED)
def index_of(words: WordList) -> Index:
    return Index(words)
