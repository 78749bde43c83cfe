"""Checks that a tree accounts for every fill of a crossword."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzles.crossword.instance import Crossword
from puzzles.crossword.tree.layout import Layout
from puzzles.crossword.tree.replay import LEAF, Case, replay
from puzzles.errors import excerpt
from puzzles.wording import plural

_BATCH = 4096
"""Steps that are held in memory at once."""
_SPLIT = re.compile(r"([0-9]{1,9})\s+([0-9]{1,9})(?:\s+(\S+))?")


class _Fault(Exception):
    def __init__(self, at: int, cause: str) -> None:
        self.at, self.cause = at, cause


def check_tree(crossword: Crossword, steps: Iterable[str], fills: int) -> str | None:
    """None if the steps show that there are exactly this many fills; otherwise, why they do not."""
    layout = Layout(crossword)
    walk, rest = _Walk(layout, fills), iter(steps)
    while batch := list(islice(rest, _BATCH)):
        try:
            walk.take(batch)
        except _Fault as fault:
            return f"step {walk.steps + fault.at + 1} {fault.cause}"
    if walk.depth >= 0:
        return f"the tree ends after step {walk.steps}, with {plural(walk.depth + 1, 'case')} open"
    if walk.unseen:
        return f"the tree holds {plural(fills - walk.unseen, 'fill')}, and claims {fills}"
    return None


class _Walk:
    def __init__(self, layout: Layout, fills: int) -> None:
        self._layout, self._grid, self._stack = layout, layout.grid(), layout.root()
        if layout.short_of_words:
            self._stack.words[:] = 0
        # Enough to halve every cell's letters down to one. It bounds the memory that a file gets.
        self._deepest = len(layout.cells) * len(layout.letters).bit_length()
        self.steps = self.depth = 0
        self.unseen = fills
        """Fills that are claimed and not yet met."""

    def take(self, batch: list[str]) -> None:
        cells, chosen = self._parse(batch)
        depths = self.depth + np.cumsum(np.append(0, np.where(cells == LEAF, -1, 1)))
        _refuse(depths[:-1] < 0, "comes after the last case was closed")
        _refuse(depths[1:] > self._deepest, "goes deeper than this grid can need")
        self._make_room(depths.max())
        fills = np.zeros(len(batch), np.bool_)
        passed = replay(self._grid, self._stack, self.depth, cells, chosen, fills)
        _refuse(np.cumsum(fills) > self.unseen, "is a fill that the tree does not claim")
        if passed < len(batch):
            raise _Fault(passed, "is a leaf, but every slot still has a word")
        self.steps += len(batch)
        self.depth, self.unseen = int(depths[-1]), self.unseen - int(fills.sum())

    def _parse(self, batch: list[str]) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """Most lines recur, so each is read once."""
        lines = {line: number for number, line in enumerate(dict.fromkeys(batch))}
        cells = np.full(len(lines), LEAF)
        chosen = np.zeros((len(lines), len(self._layout.letters)), np.bool_)
        for line, number in lines.items():
            if line.strip() == ".":
                continue
            split = _SPLIT.fullmatch(line.strip())
            if (
                not split
                or (cell := (int(split[1]) - 1, int(split[2]) - 1)) not in self._layout.cells
            ):
                cause = f"is neither a leaf nor a split of a slot's cell: {excerpt(line.strip())}"
                raise _Fault(batch.index(line), cause)
            cells[number] = self._layout.cells[cell]
            for letter in self._layout.letters.keys() & set(split[3] or ""):
                chosen[number, self._layout.letters[letter]] = True
        order = np.fromiter(map(lines.__getitem__, batch), np.intp)
        return cells[order], chosen[order]

    def _make_room(self, depth: int) -> None:
        if depth >= len(self._stack.words):
            taller: list[Any] = [
                np.resize(it, (depth + 1, *np.shape(it)[1:])) for it in self._stack
            ]
            self._stack = Case(*taller)


def _refuse(faulty: NDArray[np.bool_], cause: str) -> None:
    if faulty.any():
        raise _Fault(int(faulty.argmax()), cause)
