"""Designing grids until one fills."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import count, islice

from puzzles.crossword.instance import find_slots
from puzzles.crossword.styles import Style
from puzzles.record import stream
from solvers.crossword.construct.draft import Draft
from solvers.crossword.construct.monitor import OutOfTime
from solvers.crossword.construct.task import Filled, FillTask, Unfilled
from solvers.crossword.fast.vocabulary import Vocabulary

PATIENCE = 60
"""Decisions for each slot, after which a new grid is changed rather than searched further."""
MARGIN = 0.85
"""The estimate that a new grid climbs to. Each one that fails asks `MARGIN_STEP` more."""
MARGIN_STEP = 0.05
NEAR_ENOUGH = 0.15
RIVALS = 3
"""Where the estimate falls short, the best of this many drafts is taken, unless they are large."""
LARGE = 300
"""Cells. A larger grid takes seconds to draft and to fill, so it gets no second tries."""
MORE_BLOCKS = Fraction(1, 120)
MOST_BLOCKS_ADDED = Fraction(1, 8)
SPLITS = 5
"""Changes to one draft before the next is begun."""
DRAFTS = 14
"""With `DRAFTS_PER_EFFORT`, how many are tried before giving up."""
DRAFTS_PER_EFFORT = 1
HASTY_DRAFTS = 8
MOST_FILLS = 3
"""Of so many fills in which words still clash, the least bad is taken."""


def most_drafts(task: FillTask) -> int:
    return HASTY_DRAFTS if task.hasty else DRAFTS + DRAFTS_PER_EFFORT * task.effort


def drafts(
    task: FillTask, style: Style, size: tuple[int, int], share: Fraction | None
) -> Iterator[Draft | str]:
    """Ever easier ones. In place of one that has no room for a theme word comes that word."""
    random = stream(task.seed, "drafts")
    longest_first = sorted(task.theme, key=len, reverse=True)
    for number in count():
        margin = MARGIN + number * MARGIN_STEP
        rivals, homeless = [], ""
        for _ in range(RIVALS if size[0] * size[1] <= LARGE else 1):
            draft = Draft(style, size, task.words, random, task.monitor.pulse)
            homeless = next((word for word in longest_first if not draft.place(word)), "")
            if homeless:
                continue
            draft.scatter(share, min(number * MORE_BLOCKS, MOST_BLOCKS_ADDED))
            draft.climb(margin)
            rivals.append(draft)
            if draft.margin >= margin - NEAR_ENOUGH:
                break
        yield max(rivals, key=lambda draft: draft.margin) if rivals else homeless


def fill_new_grid(
    task: FillTask,
    vocabulary: Vocabulary,
    style: Style,
    size: tuple[int, int],
    share: Fraction | None,
) -> Filled | Unfilled:
    large = size[0] * size[1] > LARGE
    if large and task.hasty:
        return Unfilled()
    most = most_drafts(task)
    homeless: list[str] = []
    fills: list[Filled] = []
    try:
        for number, draft in enumerate(islice(drafts(task, style, size, share), most)):
            task.monitor.report("finding a grid that fills", number / most)
            if isinstance(draft, str):
                homeless.append(draft)
            elif filled := _fill_draft(task, vocabulary, draft):
                fills.append(filled)
                if large or not filled.clashing or len(fills) == MOST_FILLS:
                    break
    except OutOfTime:
        if not fills:
            raise
        fills = [replace(filled, cut_short=True) for filled in fills]
    if fills:
        return min(fills, key=lambda filled: filled.clashing)
    return Unfilled(homeless=tuple(sorted(set(homeless))) if len(homeless) == most else ())


def _fill_draft(task: FillTask, vocabulary: Vocabulary, draft: Draft) -> Filled | None:
    """After each failure, a block moves to where the search struggled."""
    for _ in range(SPLITS):
        rows = draft.rows
        if not task.spells_only_words(rows):
            break
        result = task.fill(rows, vocabulary, PATIENCE * len(find_slots(rows)))
        if isinstance(result, Filled):
            return result
        if not draft.split(result.troubled):
            break
    return None
