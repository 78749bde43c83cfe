"""Why a grid has no fill: a few of its slots that cannot be filled together."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from puzzles.crossword.instance import Crossword, Slot
from puzzles.solving import Cell
from solvers.crossword.fast.search import Pulse, Search
from solvers.crossword.fast.vocabulary import Vocabulary

LEAST_TRIAL = 2000
"""The work that a trial may always take, however easy the whole grid was to refute."""


@dataclass(frozen=True)
class Core:
    slots: tuple[Slot, ...]
    """Proved to have no fill, even with every other slot ignored. In the grid's order."""
    minimal: bool
    """It is proved, too, that leaving out any one of them lets the rest be filled."""


def find_core(
    crossword: Crossword,
    vocabulary: Vocabulary | None = None,
    *,
    seed: int = 0,
    budget: int = 200_000,
    pulse: Pulse = lambda: None,
) -> Core | None:
    """None if the grid has a fill, or if `budget` decisions cannot prove that it has none.

    Slots are deleted, in ever shorter runs, whenever the rest still have no fill.
    """
    vocabulary = vocabulary or Vocabulary(crossword.words)
    whole = Search(vocabulary, crossword.slots, seed)
    if next(whole.fills(budget, pulse), None) is not None or not whole.exhausted:
        return None
    budget -= whole.work
    core, minimal = _nearest_first(crossword.slots, whole.troubled), True
    for power in reversed(range(len(core).bit_length())):
        run, end = 1 << power, len(core)
        while end > 0 and budget > 0:
            start = max(end - run, 0)
            rest = core[:start] + core[end:]
            trial = Search(vocabulary, rest, seed)
            if next(trial.fills(min(budget, LEAST_TRIAL + 2 * whole.work), pulse), None) is None:
                if trial.exhausted:
                    core = rest
                elif run == 1:
                    minimal = False
            budget, end = budget - trial.work - 1, start
    kept = set(core)
    return Core(tuple(slot for slot in crossword.slots if slot in kept), minimal and end == 0)


def _nearest_first(slots: Sequence[Slot], troubled: Sequence[Slot]) -> list[Slot]:
    """By the number of crossings between each slot and the trouble."""
    slots_at: dict[Cell, list[Slot]] = {}
    for slot in slots:
        for cell in slot.cells:
            slots_at.setdefault(cell, []).append(slot)
    order, waiting = [], deque(troubled)
    while waiting:
        order.append(slot := waiting.popleft())
        waiting.extend(other for cell in slot.cells for other in slots_at.pop(cell, ()))
    return list(dict.fromkeys([*order, *slots]))
