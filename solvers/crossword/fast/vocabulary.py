"""A word list, with which of its words are preferred and which exclude each other."""

from collections.abc import Callable, Hashable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from puzzles.crossword.wordlist import WordList
from solvers.crossword.fast.index import index_of


class Vocabulary:
    """Build one and use it for many grids: `stem` is called on every word of the list.

    A fill holds at most one word of each stem, except for words that the grid gives whole.
    """

    def __init__(self, words: WordList, stem: Callable[[str], Hashable] | None = None) -> None:
        self.index = index_of(words)
        self._stem = stem
        self._stems: dict[Hashable, int] = {}
        self.groups = self.index.own_groups
        if stem:
            stems = map(stem, self.index.words)
            numbers = [self._stems.setdefault(key, len(self._stems)) for key in stems]
            self.groups = np.array(numbers, np.uint32)

    def group_of(self, word: str) -> int | None:
        """None if it excludes no word of the list."""
        if word in self.index.source:
            return int(self.groups[self.index.number(word)])
        return self._stems.get(self._stem(word)) if self._stem else None

    @cached_property
    def scores(self) -> NDArray[np.float64]:
        """By word number."""
        return np.fromiter(map(self.index.source.scores.__getitem__, self.index.words), np.float64)
