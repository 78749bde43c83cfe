"""Keeps the nodes that a search visits on disk, and spells them as the steps of a tree."""

from collections.abc import Iterator, Sequence
from functools import cache
from tempfile import SpooledTemporaryFile
from weakref import finalize

import numpy as np
from numpy.typing import NDArray

from puzzles.solving import Cell
from solvers.crossword.fast.index import Index
from solvers.crossword.fast.lanes import LETTERS
from solvers.crossword.fast.state import LEAF

NODE = np.dtype(np.int32)
_IN_MEMORY = 2**20
"""Bytes, beyond which the nodes go to a file."""
_READ_AT_ONCE = 2**16


class Recorder:
    """Its file has no name, so nothing is left behind if the process is killed."""

    def __init__(self, index: Index, digits: Sequence[tuple[Cell, int]]) -> None:
        """`digits` has, for each cell of the kernels, its place in the grid and its shift."""
        self._index, self._digits = index, digits
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        finalize(self, self._file.close)
        self._size = 0
        self._next: Recorder | None = None

    def sequel(self) -> "Recorder":
        """For a branch that was split off: its nodes come straight after all of this one's."""
        sequel = Recorder(self._index, self._digits)
        sequel._next, self._next = self._next, sequel
        return sequel

    def write(self, nodes: NDArray[np.int32], at: int) -> None:
        """They replace all nodes from `at` on, which a restart has abandoned."""
        self._file.seek(at * NODE.itemsize)
        self._file.write(nodes.tobytes())
        self._size = at + len(nodes)

    def __iter__(self) -> Iterator[str]:
        spell = cache(self._spell)
        part: Recorder | None = self
        while part:
            yield from map(spell, part._nodes())
            part = part._next

    def _nodes(self) -> Iterator[int]:
        self._file.seek(0)
        for first in range(0, self._size, _READ_AT_ONCE):
            chunk = self._file.read(min(_READ_AT_ONCE, self._size - first) * NODE.itemsize)
            yield from np.frombuffer(chunk, NODE).tolist()

    def _spell(self, node: int) -> str:
        if node == LEAF:
            return "."
        cell, digit = divmod(node, LETTERS)
        (row, column), shift = self._digits[cell]
        ranks = self._index.ranks
        letters = "".join(it for it in ranks if (ranks[it] >> shift) % LETTERS == digit)
        return f"{row + 1} {column + 1} {letters}".rstrip()
