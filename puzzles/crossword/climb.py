"""Placing blocks, and moving them to raise the estimate, within the rules of a style."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

from puzzles.crossword.estimate import Layout

TOURNAMENT = 4
"""A block leaves the easiest of this many random places, for the hardest of as many."""


@dataclass(frozen=True)
class Rules:
    """What a style demands of a layout. The white cells always stay connected."""

    symmetric: bool = True
    longest: int = 0
    """Some slot has at least this many cells."""
    allows: Callable[[Layout], bool] = lambda layout: True
    """Any further rule. It is asked only about changes that would otherwise be kept."""

    def hold(self, layout: Layout) -> bool:
        return layout.longest >= self.longest and self.allows(layout) and layout.connected()

    def together(self, layout: Layout, cell: int) -> tuple[int, ...]:
        """The cells that change when this one does."""
        opposite = layout.opposite(cell)
        return (cell, opposite) if self.symmetric and opposite != cell else (cell,)


def _toggle(layout: Layout, cells: Iterable[int]) -> None:
    for cell in cells:
        layout.toggle(cell)


def scatter(layout: Layout, count: int, rules: Rules, random: Random) -> None:
    """Add this many blocks at random to a layout that keeps the rules, or as many as they allow."""
    placed = True
    while placed:
        placed = False
        candidates = [cell for cell in layout.cells if layout.white[cell]]
        random.shuffle(candidates)
        for cell in candidates:
            group = rules.together(layout, cell)
            # The centre of a symmetric grid has no partner, so it must not leave one block over.
            spoils_pairs = rules.symmetric and len(group) == 1 and count % 2 == 0
            if len(group) > count or spoils_pairs or not layout.white[cell]:
                continue
            _toggle(layout, group)
            if rules.hold(layout):
                count -= len(group)
                placed = True
            else:
                _toggle(layout, group)


def climb(layout: Layout, rules: Rules, random: Random, margin: float, tries: int) -> int:
    """Move blocks until the layout has this margin or the tries run out. Returns the moves made.

    The number of blocks stays the same, and so does a symmetric grid's centre.
    """
    movable = [cell for cell in layout.cells if not rules.symmetric or cell < layout.opposite(cell)]
    blocks = [cell for cell in movable if not layout.white[cell]]
    whites = [cell for cell in movable if layout.white[cell]]
    moves = 0
    for _ in range(tries if blocks and whites else 0):
        if layout.margin >= margin:
            break
        source = min(_some(blocks, random), key=lambda at: layout.joined_at(blocks[at]))
        target = min(_some(whites, random), key=lambda at: layout.share_at(whites[at]))
        changed = rules.together(layout, blocks[source]) + rules.together(layout, whites[target])
        before = layout.score
        _toggle(layout, changed)
        if layout.score >= before and rules.hold(layout):
            blocks[source], whites[target] = whites[target], blocks[source]
            moves += 1
        else:
            _toggle(layout, changed)
    return moves


def _some(cells: list[int], random: Random) -> list[int]:
    return random.choices(range(len(cells)), k=TOURNAMENT)
