"""The words that each slot can hold, and shortlists of those that are likeliest to cross well.

Building a model costs more than solving it, and grows with the words in it. So a few words a slot
are tried first, then more. A fill from shortlists is a fill; their having none means nothing.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from puzzles.crossword.instance import EMPTY, Crossword, Slot
from puzzles.crossword.wordlist import WordList
from puzzles.record import stream
from puzzles.solving import Cell

Table = NDArray[np.uint32]
"""A row of code points for each word, in alphabetical order."""
Tables = dict[Slot, Table]

FIRST_SHORTLIST = 80
GROWTH = 3
PATIENCE = 5_000
"""The conflicts after which a search leaves its shortlists for longer ones."""
ROUNDS = 4
"""Of ranking. Each looks at least one crossing further."""
NOISE = 0.3
"""The spread, in natural logarithms, of the seed's change to a word's weight."""


@lru_cache(4)
def tables_by_length(words: WordList) -> dict[int, Table]:
    return {length: _table("".join(words.of_length(length)), length) for length in words.lengths}


def _table(text: str, length: int) -> Table:
    return np.frombuffer(text.encode("utf-32-le"), "<u4").reshape(-1, length)


def candidates(crossword: Crossword) -> Tables:
    """Every word that each slot can hold. If some slot can hold none, then none can hold any."""
    by_pattern: dict[str, Table] = {}
    for slot in crossword.slots:
        if slot.pattern not in by_pattern:
            by_pattern[slot.pattern] = _fitting(crossword.words, slot)
    kept = slice(None if all(map(len, by_pattern.values())) else 0)
    return {slot: by_pattern[slot.pattern][kept] for slot in crossword.slots}


def _fitting(words: WordList, slot: Slot) -> Table:
    length = len(slot.cells)
    if slot.given:
        return _table(slot.pattern, length)
    table = tables_by_length(words).get(length, _table("", length))
    for position, letter in enumerate(slot.pattern):
        if letter != EMPTY:
            table = table[table[:, position] == ord(letter)]
    return table


def stages(crossword: Crossword, seed: int) -> Iterator[tuple[Tables, int | None]]:
    """Ever longer shortlists, each with a budget of conflicts. Last, every word and no budget."""
    tables = candidates(crossword)
    # With a spare word for each rival, slots of one length cannot run out of different words.
    rivals = Counter(len(slot.cells) for slot in tables)
    size, rankings = FIRST_SHORTLIST, None
    while True:
        sizes = {slot: min(size + rivals[len(slot.cells)], len(tables[slot])) for slot in tables}
        if 2 * sum(sizes.values()) >= sum(map(len, tables.values())):
            break
        rankings = rankings or _rankings(tables, seed)
        yield {it: tables[it][np.sort(rankings[it][: sizes[it]])] for it in tables}, PATIENCE
        size *= GROWTH
    yield tables, None


def _rankings(tables: Tables, seed: int) -> dict[Slot, NDArray[np.intp]]:
    """Each slot's rows by falling weight. A word's weight is the product, over its cells, of the
    share of the crossing slot's weight that has the same letter there (belief propagation)."""
    codes = max(int(table.max()) for table in tables.values()) + 1
    log_shares: dict[tuple[Cell, bool], NDArray[np.float64]] = {}
    log_weights = {}
    for _ in range(ROUNDS):
        for slot, table in tables.items():
            columns = table.T.astype(np.intp, order="C")
            offers = [log_shares.get((it, not slot.across), np.zeros(codes)) for it in slot.cells]
            logs = log_weights[slot] = np.zeros(len(table))
            for offer, letters in zip(offers, columns, strict=True):
                logs += offer[letters]
            weights = np.exp(logs - logs.max())
            for cell, offer, letters in zip(slot.cells, offers, columns, strict=True):
                # What the crossing slot offered is taken out again, or it would count twice.
                shares = np.bincount(letters, weights, codes) / np.exp(offer)
                log_shares[cell, slot.across] = np.log(shares / shares.sum() + 1e-9)
    noise = np.random.default_rng(stream(seed, "shortlists").getrandbits(64)).normal
    return {slot: np.argsort(noise(0, NOISE, len(it)) - it) for slot, it in log_weights.items()}
