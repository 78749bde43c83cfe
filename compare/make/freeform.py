"""A criss-cross of the user's own words."""

from collections.abc import Sequence

from compare.make.finish import blank, finish, verify
from compare.make.puzzle import MadeCrossword
from compare.make.stock import Stock, some
from compare.make.watch import Watch
from puzzles.crossword.instance import find_slots
from puzzles.crossword.styles import FREEFORM
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError
from solvers.crossword.freeform import lay_out

WORK = 15_000
"""Places tried for each unit of effort."""


def make_freeform(
    stock: Stock, theme: Sequence[str], size: tuple[int, int], seed: int, effort: int, watch: Watch
) -> MadeCrossword:
    """The user chose each of these words, so the blocklist has no say."""
    offered = list(dict.fromkeys([*theme, *stock.own_words]))
    if not offered:
        raise InputError("--style freeform lays out your own words: give them with --words FILE")
    usable = stock.loosened(allow_offensive=True, prefer_clued=False).usable
    words = [word for word in offered if word in usable or word in theme]
    notes = []
    if dropped := [word for word in offered if word not in usable and word not in theme]:
        notes.append(f"left out by --exclude, --min-score or --clued-only: {some(dropped)}")
    if not words:
        raise InputError(f"no word is left; {notes[0]}")
    watch.report("laying out the words", 0)
    budget = WORK * effort
    rows = lay_out(
        words, size, needed=frozenset(theme), seed=seed, budget=budget, pulse=watch.pulse
    )
    if not rows:
        raise InputError(f"a {size[0]}x{size[1]} grid is too small for any of the words")
    verify(blank(rows), rows, WordList.of(words), ())
    placed = {slot.pattern for slot in find_slots(rows)}
    return finish(rows, stock, FREEFORM.name, notes, [word for word in words if word not in placed])
