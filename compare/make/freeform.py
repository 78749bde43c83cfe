"""A criss-cross of the user's own words."""

from collections.abc import Sequence

from compare.make.deadline import Deadline
from compare.make.finish import blank, finish, verify
from compare.make.puzzle import MadeCrossword
from compare.make.words.pool import WordPool, some
from puzzles.crossword.instance import find_slots
from puzzles.crossword.styles import FREEFORM
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError, option
from solvers.crossword.construct.freeform import lay_out

WORK = 15_000
"""Places tried for each unit of effort."""


def make_freeform(
    pool: WordPool,
    theme: Sequence[str],
    size: tuple[int, int],
    seed: int,
    effort: int,
    deadline: Deadline,
) -> MadeCrossword:
    """The user chose each of these words, so the blocklist has no say."""
    offered = list(dict.fromkeys([*theme, *pool.own_words]))
    if not offered:
        cause = option("style", "freeform") + " lays out your own words"
        raise InputError(cause, advice="give them with " + option("words"))
    usable = pool.changed(allow_offensive=True, prefer_clued=False).usable
    words = [word for word in offered if word in usable or word in theme]
    notes = []
    if dropped := [word for word in offered if word not in usable and word not in theme]:
        causes = option("exclude") + ", " + option("min-score") + " or " + option("clued-only")
        notes.append("left out by " + causes + f": {some(dropped)}")
    if not words:
        raise InputError("no word is left; " + notes[0])
    deadline.report("laying out the words", 0)
    budget = WORK * effort
    rows = lay_out(
        words, size, needed=frozenset(theme), seed=seed, budget=budget, pulse=deadline.pulse
    )
    if not rows:
        raise InputError(f"a {size[0]}x{size[1]} grid is too small for any of the words")
    verify(blank(rows), rows, WordList.of(words), ())
    placed = {slot.pattern for slot in find_slots(rows)}
    return finish(rows, pool, FREEFORM.name, notes, [word for word in words if word not in placed])
