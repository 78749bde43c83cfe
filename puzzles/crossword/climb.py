"""Placing blocks, and moving them to raise the estimate, within the rules of a style."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

from puzzles.crossword.estimate import UNIT, BlockPattern

HEAT = 6 * UNIT
"""The mean loss that the first move of a climb may cause."""
STEP_ASIDE = 0.6
"""The share of moves that go to a neighbouring cell."""
TOURNAMENT = 8
"""In the others, a block leaves the easiest of this many places for the hardest of as many."""

_NEIGHBOURS = [(rows, columns) for rows in (-1, 0, 1) for columns in (-1, 0, 1) if rows or columns]


@dataclass(frozen=True)
class Rules:
    """What a style demands of a layout. The white cells always stay connected."""

    symmetric: bool = True
    longest: int = 0
    """Some slot has at least this many cells."""
    allows: Callable[[BlockPattern], bool] = lambda layout: True
    """Any further rule. It is asked only about changes that would otherwise be kept."""
    fixed: frozenset[int] = frozenset()
    """Cells that stay as they are. Under symmetry, each comes with its opposite."""

    def hold(self, layout: BlockPattern) -> bool:
        return layout.longest >= self.longest and self.allows(layout) and layout.connected()

    def together(self, layout: BlockPattern, cell: int) -> tuple[int, ...]:
        """The cells that change when this one does."""
        opposite = layout.opposite(cell)
        return (cell, opposite) if self.symmetric and opposite != cell else (cell,)


def toggle_all(layout: BlockPattern, cells: Iterable[int]) -> None:
    for cell in cells:
        layout.toggle(cell)


def scatter(layout: BlockPattern, count: int, rules: Rules, random: Random) -> None:
    """Add this many blocks at random to a layout that keeps the rules, or as many as they allow."""
    placed = True
    while placed:
        placed = False
        candidates = [
            cell for cell in layout.cells if layout.white[cell] and cell not in rules.fixed
        ]
        random.shuffle(candidates)
        for cell in candidates:
            group = rules.together(layout, cell)
            # The centre of a symmetric grid has no partner, so it must not leave one block over.
            spoils_pairs = rules.symmetric and len(group) == 1 and count % 2 == 0
            if len(group) > count or spoils_pairs or not layout.white[cell]:
                continue
            toggle_all(layout, group)
            if rules.hold(layout):
                count -= len(group)
                placed = True
            else:
                toggle_all(layout, group)


def movable(layout: BlockPattern, rules: Rules) -> list[int]:
    """The blocks that may move: one of each symmetric pair."""
    return [
        cell
        for cell in layout.cells
        if not layout.white[cell]
        and cell not in rules.fixed
        and (not rules.symmetric or cell < layout.opposite(cell))
    ]


def climb(layout: BlockPattern, rules: Rules, random: Random, margin: float, tries: int) -> int:
    """Move blocks until the layout has this margin or the tries run out. Returns the moves made.

    It anneals: a move may lower the score a little, and less as the tries run out. The number of
    blocks stays the same, and so does a symmetric grid's centre.
    """
    blocks = movable(layout, rules)
    moves = 0
    for left in range(tries if blocks else 0, 0, -1):
        if layout.margin >= margin and not layout.crowded:
            break
        at, target = _propose(layout, blocks, random)
        least = layout.score - HEAT * left / tries * random.expovariate(1)
        if layout.white[target] and move(layout, rules, blocks[at], target, least):
            blocks[at] = target
            moves += 1
    return moves


def _propose(layout: BlockPattern, blocks: list[int], random: Random) -> tuple[int, int]:
    """Which block to move, and where: a step aside, or from an easy place to a hard one."""
    if random.random() < STEP_ASIDE:
        at = random.randrange(len(blocks))
        rows, columns = random.choice(_NEIGHBOURS)
        return at, (blocks[at] + rows * layout.stride + columns) % len(layout.white)
    some = random.choices(range(len(blocks)), k=TOURNAMENT)
    return (
        min(some, key=lambda at: layout.joined_at(blocks[at])),
        min(random.choices(layout.cells, k=TOURNAMENT), key=layout.share_at),
    )


def move(layout: BlockPattern, rules: Rules, block: int, target: int, least: float) -> bool:
    """Move a block and its partner, unless that breaks a rule or scores less than `least`."""
    sources, targets = rules.together(layout, block), rules.together(layout, target)
    if len(sources) != len(targets) or target in rules.fixed:
        return False
    changed: list[int] = []
    for pair in zip(sources, targets, strict=True):
        toggle_all(layout, pair)
        changed += pair
        if layout.score < least:  # The partner's move seldom wins back what the first one lost.
            break
    if layout.score >= least and rules.hold(layout):
        return True
    toggle_all(layout, changed)
    return False
