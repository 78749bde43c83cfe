"""A criss-cross of the user's own words."""

from collections.abc import Sequence
from dataclasses import replace

from compare.make.finish import blank, finish, verify
from compare.make.manuscript import Manuscript
from compare.make.order import Order
from compare.make.puzzle import MadeCrossword
from compare.make.words.pool import some
from puzzles.crossword.instance import find_slots
from puzzles.crossword.styles import FREEFORM
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError, option
from solvers.crossword.construct.freeform import lay_out

WORK = 15_000
"""Places tried for each unit of effort."""


def make_freeform(order: Order, size: tuple[int, int]) -> MadeCrossword:
    words, notes = _chosen(order)
    order.deadline.report("laying out the words", 0)
    rows = lay_out(
        words,
        size,
        needed=frozenset(order.theme),
        seed=order.seed,
        budget=WORK * order.effort,
        pulse=order.deadline.pulse,
    )
    if not rows:
        raise InputError(f"a {size[0]}x{size[1]} grid is too small for any of the words")
    verify(blank(rows), rows, WordList.of(words), ())
    placed = {slot.pattern for slot in find_slots(rows)}
    puzzle = finish(Manuscript(rows, FREEFORM.name), order.pool, notes)
    return replace(puzzle, unplaced=tuple(word for word in words if word not in placed))


def _chosen(order: Order) -> tuple[Sequence[str], list[str]]:
    """The words to lay out, and notes. The user chose each, so the blocklist has no say."""
    offered = list(dict.fromkeys([*order.theme, *order.pool.own_words]))
    if not offered:
        cause = option("style", "freeform") + " lays out your own words"
        raise InputError(cause, advice="give them with " + option("words"))
    usable = order.pool.changed(allow_offensive=True, prefer_clued=False).usable
    dropped = {word: None for word in offered if word not in usable and word not in order.theme}
    causes = option("exclude") + ", " + option("min-score") + " or " + option("clued-only")
    note = "left out by " + causes + f": {some(list(dropped))}"
    if len(dropped) == len(offered):
        raise InputError("no word is left; " + note)
    return [word for word in offered if word not in dropped], [note] if dropped else []
