"""Filling a dense grid from a pool of words. Importing this loads the compiled search."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial

from compare.make import no_fill
from compare.make.finish import blank, finish, verify
from compare.make.manuscript import Manuscript, start_of
from compare.make.order import Order
from compare.make.puzzle import MadeCrossword
from compare.make.words.limits import ClueKind
from compare.make.words.pool import WordPool, some
from puzzles.crossword.instance import find_slots
from puzzles.crossword.styles import Style, broken_rule
from puzzles.errors import option
from solvers.crossword.construct.monitor import OutOfTime
from solvers.crossword.construct.new_grid import drafts, fill_new_grid
from solvers.crossword.construct.own_grid import fill_own_grid
from solvers.crossword.construct.task import Filled, FillTask, Rows, Unfilled
from solvers.crossword.fast.vocabulary import Vocabulary

SHORT_LIST = 200
"""A list of so few words was probably meant to go into the grid, not merely to be drawn on."""

_Search = Callable[[FillTask, Vocabulary], Filled | Unfilled]
_CUT_SHORT = (
    "time ran out while the fill was being improved, so this seed may give another fill "
    "next time; raise " + option("timeout") + " or lower " + option("effort")
)
_NOT_ALL_CLUED = "no fill turned up among the words that have a clue, so others were let in"


def design(order: Order, style: Style, size: tuple[int, int], share: Fraction | None) -> Rows:
    """For a fill in which every word has a clue."""
    pool = [order.pool, *order.pool.narrower()][-1]
    draft = next(drafts(_task(replace(order, pool=pool)), style, size, share))
    assert not isinstance(draft, str)
    return draft.rows


def make_new(
    order: Order, style: Style, size: tuple[int, int], share: Fraction | None
) -> MadeCrossword:
    result = _clued_first(order, partial(fill_new_grid, style=style, size=size, share=share))
    if not isinstance(result, Filled):
        raise no_fill.of_new_grids(_task(order), order.pool, result, style, share)
    if broken := broken_rule(style, result.rows):
        raise RuntimeError(f"the new grid breaks the rule that {broken}")
    return _finish(order, Manuscript(blank(result.rows), style.name), result)


def complete(order: Order, draft: Manuscript) -> MadeCrossword:
    """Two forms of a word are avoided if they can be, but never the cause of a failure."""
    draft = draft.ready_to_fill()
    slots = {start_of(slot): slot for slot in find_slots(draft.rows)}
    clued = {slots[start].pattern: clue for start, clue in draft.clues.items()}
    result = _clued_first(order, partial(fill_own_grid, rows=draft.rows), clued)
    if not isinstance(result, Filled):
        result = fill_own_grid(_task(order, clued), Vocabulary(order.pool.usable), draft.rows)
    if not isinstance(result, Filled):
        raise no_fill.of_own_grid(_task(order), order.pool, result, draft.rows)
    return _finish(order, draft, result)


def _clued_first(
    order: Order, search: _Search, draft_clues: dict[str, str] | None = None
) -> Filled | Unfilled:
    """Each narrower pool gets half of the time that is left, so that the whole has its turn."""
    for pool in order.pool.narrower():
        task = _task(replace(order, pool=pool, deadline=order.deadline.halved()), draft_clues)
        with suppress(OutOfTime):
            result = search(task, pool.vocabulary)
            if isinstance(result, Filled) and not (task.hasty and result.clashing):
                return result
    return search(_task(order, draft_clues), order.pool.vocabulary)


def _task(order: Order, draft_clues: dict[str, str] | None = None) -> FillTask:
    pool = order.pool
    clued = pool.limits.prefer_clued or pool.limits.clued_only
    clues = {**pool.clues, **(draft_clues or {})} if clued else {}
    traits_of = cache(partial(pool.relations().of_entry, clues))
    return FillTask(
        pool.usable,
        order.theme,
        order.seed,
        order.effort,
        order.polish,
        order.deadline,
        traits_of,
        hasty=pool.limits.least_clue is ClueKind.WRITTEN,
    )


def _finish(order: Order, draft: Manuscript, filled: Filled) -> MadeCrossword:
    pool = order.pool
    verify(draft.rows, filled.rows, pool.usable, order.theme)
    notes = [*_of_own_words(pool, order.theme, filled.rows), *[_CUT_SHORT] * filled.cut_short]
    given = {*order.theme, *pool.own_words, *(slot.pattern for slot in find_slots(draft.rows))}
    chosen = {slot.pattern for slot in find_slots(filled.rows)} - given
    if pool.limits.prefer_clued and chosen - pool.clues.keys():
        notes.append(_NOT_ALL_CLUED)
    return finish(replace(draft, rows=filled.rows), pool, notes)


def _of_own_words(pool: WordPool, theme: Sequence[str], rows: Rows) -> Iterator[str]:
    if rude := [word for word in pool.own_offensive if word not in theme]:
        left_out = f"left out of your list as offensive: {some(rude)}; "
        yield left_out + option("allow-offensive") + " keeps them"
    own = pool.own_words
    used = len({slot.pattern for slot in find_slots(rows)}.intersection(own))
    if len(pool.layers) > 1 and used < len(own) <= SHORT_LIST:
        count = f"the grid has {used} of your {len(own)} words; "
        yield count + option("include") + " insists on a word"
