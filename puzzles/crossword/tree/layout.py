"""A crossword as the arrays that `replay` works on, from the checker's own slots."""

from collections import Counter
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from puzzles.crossword.checker import Run, pattern, runs
from puzzles.crossword.instance import BLOCK, EMPTY, Crossword
from puzzles.crossword.tree.replay import BLOCK_BITS, NO_SLOT, Case, Grid, index_words

_NO_BLOCKS = np.zeros(0, np.uint64)


class Layout:
    def __init__(self, crossword: Crossword) -> None:
        self._rows = rows = crossword.rows
        self._slots = list(runs(rows))
        in_slots = sorted({cell for slot in self._slots for cell in slot})
        self.cells = {cell: number for number, cell in enumerate(in_slots)}
        alphabet = sorted({*crossword.words.alphabet, *"".join(rows)} - {BLOCK, EMPTY})
        self.letters = {letter: number for number, letter in enumerate(alphabet)}

        demand = Counter(map(len, self._slots))
        words = {length: list(crossword.words.of_length(length)) for length in demand}
        # A word that is given whole joins the list. It may not repeat, so no other slot gains it.
        for word in {pattern(rows, slot) for slot in self._slots}:
            if EMPTY not in word and word not in crossword.words:
                words[len(word)].append(word)
        self.short_of_words = any(len(words[length]) < demand[length] for length in demand)
        """Some length has more slots than words, which splits would take for ever to show."""
        self._having = {length: self._index(words[length], length) for length in demand}

    def _index(self, words: list[str], length: int) -> NDArray[np.uint64]:
        """For each position and letter, the blocks of the words that have it there."""
        points = [ord(letter) for letter in self.letters]
        numbers = np.zeros(max(points, default=0) + 1, np.int32)
        numbers[points] = range(len(points))
        text = np.frombuffer("".join(words).encode("utf-32-le"), "<u4")
        having = np.zeros((length, len(points), -(-len(words) // BLOCK_BITS)), np.uint64)
        index_words(numbers[text].reshape(-1, length), having)
        return having

    def grid(self) -> Grid:
        lengths = [len(slot) for slot in self._slots]
        longest = max(lengths, default=0)
        cells = np.zeros((len(lengths), longest), np.int64)
        places = np.full((len(self.cells), 2, 2), NO_SLOT)
        for number, slot in enumerate(self._slots):
            direction = slot[1][0] - slot[0][0]
            for position, cell in enumerate(slot):
                cells[number, position] = self.cells[cell]
                places[self.cells[cell], direction] = number, position
        starts, start = np.zeros((longest + 1, longest, len(self.letters)), np.int64), 0
        for length, having in self._having.items():
            rows = np.arange(length * len(self.letters)).reshape(having.shape[:2])
            starts[length, :length] = start + rows * having.shape[2]
            start += having.size
        blocks = [self._having[length].shape[2] for length in lengths]
        return Grid(
            lengths=np.array(lengths, np.int64),
            cells=cells,
            places=places,
            bounds=np.array([0, *accumulate(blocks)]),
            having=np.concatenate([_NO_BLOCKS, *map(np.ravel, self._having.values())]),
            starts=starts,
            occupied=np.zeros(max(blocks, default=0), np.uint64),
        )

    def root(self) -> Case:
        """A stack of one case, which holds every fill. Revising will see to the givens' cells."""
        words = [self._fitting(slot) for slot in self._slots]
        return Case(
            letters=np.ones((1, len(self.cells), len(self.letters)), np.bool_),
            words=np.concatenate([_NO_BLOCKS, *words])[np.newaxis],
            urgency=np.array([[np.count_nonzero(blocks) for blocks in words]], np.int64),
        )

    def _fitting(self, slot: Run) -> NDArray[np.uint64]:
        having = self._having[len(slot)]
        words: NDArray[np.uint64] = np.bitwise_or.reduce(having[0])
        for position, given in enumerate(pattern(self._rows, slot)):
            if given != EMPTY:
                words &= having[position, self.letters[given]]
        return words
