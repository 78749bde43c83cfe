"""The word lists with which a model is tried, one after another.

Building a model costs more than solving it, and grows with the words in it. So a few words a slot
are tried first, then more. A fill from shortlists is a fill; their having none means nothing.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from encoders.crossword.ranking import narrowed, rankings
from encoders.crossword.words import Tables, candidates
from puzzles.crossword.instance import Crossword, Slot
from puzzles.record import stream

Stage = tuple[Tables, int | None]
"""Words for each slot, and the conflicts after which a search leaves them."""

FIRST_SHORTLIST = 80
GROWTH = 3
PATIENCE = 5_000
LARGE_GRID = 60
"""With more slots, longer shortlists are so costly that narrowed ones are tried before them."""
NARROWINGS = ((80, 0.3), (160, 0.5), (160, 1.0), (240, 1.0), (400, 1.0), (400, 1.0))
"""Each one's size and noise. More noise leads away from a neighbourhood that has failed."""
NARROW_PATIENCE = 2_000


def stages(crossword: Crossword, seed: int, shortlist: str) -> Iterator[Stage]:
    """The last has every word and no budget."""
    tables = candidates(crossword)
    if shortlist == "on":
        yield from _shortlists(tables, seed)
    yield tables, None


def _shortlists(tables: Tables, seed: int) -> Iterator[Stage]:
    random = np.random.default_rng(stream(seed, "shortlists").getrandbits(64))
    size, ranked = FIRST_SHORTLIST, None
    while sizes := _sizes(tables, size):
        ranked = ranked or rankings(tables, random)
        yield {it: tables[it][np.sort(ranked[it][: sizes[it]])] for it in tables}, PATIENCE
        if size == FIRST_SHORTLIST and len(tables) > LARGE_GRID:
            yield from _narrowings(tables, random)
        size *= GROWTH


def _narrowings(tables: Tables, random: np.random.Generator) -> Iterator[Stage]:
    for size, noise in NARROWINGS:
        if sizes := _sizes(tables, size):
            yield narrowed(tables, sizes, noise, random), NARROW_PATIENCE


def _sizes(tables: Tables, size: int) -> dict[Slot, int] | None:
    """None if the shortlists would hold half of all the words."""
    # With a spare word for each rival, slots of one length cannot run out of different words.
    rivals = Counter(len(slot.cells) for slot in tables)
    sizes = {slot: min(size + rivals[len(slot.cells)], len(tables[slot])) for slot in tables}
    return sizes if 2 * sum(sizes.values()) < sum(map(len, tables.values())) else None
