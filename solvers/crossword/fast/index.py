"""A word list as arrays.

The kernels know 32 letters. A larger alphabet is written in base 32: each letter becomes a few
digits, each cell as many cells, and nothing else changes.
"""

from bisect import bisect_left
from collections import deque
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from puzzles.crossword.wordlist import WordList
from solvers.crossword.fast.lanes import LANES, LETTERS
from solvers.crossword.fast.state import kernel

_DIGIT_BITS = 5


@kernel
def _post(
    text: NDArray[np.uint8],
    shelves: NDArray[np.int64],
    postings: NDArray[np.uint32],
    offsets: NDArray[np.int64],
) -> None:
    """A counting sort of the words, by their letter in each column."""
    first = 0
    for shelf in range(len(shelves)):
        width, column = shelves[shelf, 0], shelves[shelf, 1]
        origin, size = shelves[shelf, 2], shelves[shelf, 3]
        for position in range(width):
            row = (column + position) * LETTERS
            for word in range(first, first + size):
                offsets[row + text[origin + word * width + position]] += 1
            end = origin + first * width + position * size
            for letter in range(LETTERS):
                end += offsets[row + letter]
                offsets[row + letter] = end
            for word in range(first + size - 1, first - 1, -1):
                key = row + text[origin + word * width + position]
                offsets[key] -= 1
                postings[offsets[key]] = word
        first += size


class Index:
    def __init__(self, source: WordList) -> None:
        self.source = source
        self.words = list(chain.from_iterable(map(source.of_length, source.lengths)))
        self.ranks = {letter: rank for rank, letter in enumerate(source.alphabet)}
        self.shifts = range(0, max(len(self.ranks) - 1, 1).bit_length(), _DIGIT_BITS)
        """For each digit of a letter, where it lies in the letter's rank."""
        self.shelves: dict[int, tuple[int, int, int, int]] = {}
        """For each length, the width, column, origin and size of a slot that long."""
        columns = letters = words = 0
        for length in source.lengths:
            width, size = length * len(self.shifts), len(source.of_length(length))
            self.shelves[length] = (width, columns, letters - words * width, size)
            columns, letters, words = columns + width, letters + width * size, words + size
        self.text = self._spell(letters)
        self.postings = np.empty(letters, np.uint32)
        self.offsets = np.zeros(columns * LETTERS + 1, np.int64)
        self.offsets[-1] = letters
        shelves = np.array(list(self.shelves.values()), np.int64).reshape(-1, 4)
        _post(self.text, shelves, self.postings, self.offsets)
        self.even_appeal = np.ones(words, np.float32)
        self.own_groups = np.arange(words, dtype=np.uint32)

    def _spell(self, letters: int) -> NDArray[np.uint8]:
        # A vector read from the last word runs past its end.
        text = np.zeros(letters + LANES, np.uint8)
        points = np.frombuffer("".join(self.words).encode("utf-32-le", "surrogatepass"), "<u4")
        known = [ord(letter) for letter in self.ranks]
        digits = np.zeros(max(known, default=0) + 1, np.uint8)
        for place, shift in enumerate(self.shifts):
            digits[known] = [(rank >> shift) % LETTERS for rank in range(len(known))]
            text[place : letters : len(self.shifts)] = digits[points]
        return text

    def number(self, word: str) -> int:
        """Of a word that is in the list."""
        return bisect_left(self.words, (len(word), word), key=lambda other: (len(other), other))


_recent: deque[Index] = deque(maxlen=4)


def index_of(words: WordList) -> Index:
    # By identity: comparing contents would cost more than indexing them.
    for index in tuple(_recent):
        if index.source is words:
            return index
    _recent.appendleft(index := Index(words))
    return index
