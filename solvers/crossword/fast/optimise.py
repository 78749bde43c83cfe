"""Fill a grid with words that score as highly as a budget allows.

Any fill comes first. Then, again and again, the cells around a poor word are emptied and filled by
branch and bound, which only ever returns something better. Fewer clashes between words are better
than any score.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from puzzles.crossword.instance import EMPTY, Crossword, Slot
from puzzles.record import stream
from puzzles.solving import Cell
from solvers.crossword.construct.clashes import Clashes, Traits, TraitsOf
from solvers.crossword.fast.search import Pulse, Search
from solvers.crossword.fast.vocabulary import Vocabulary

FIRST_GREED = 1.0
GREED = 2.5
"""The log of how much likelier a word is to be tried, per standard deviation of its score."""
PATCH_SLOTS = (4, 24)
PATCH_WORK = 300
PATCH_SETUP = 30
"""Laying out a patch takes about as long as this many decisions."""
MENDING = 0.5
"""While words clash, this share of the patches is laid over one of them."""
MENDING_GROWTH = 4
"""Such a patch is up to this many times as large, with as much more work."""


@dataclass(frozen=True)
class Filling:
    status: Literal["solved", "unsolvable", "gave-up"]
    """`unsolvable` is proved; `gave-up` says nothing about whether there is a fill."""
    work: int
    entries: tuple[str, ...] = ()
    """A word for each of the crossword's slots, as `Crossword.answer` takes them."""
    troubled: tuple[Slot, ...] = ()
    """Without a fill, the slots that ran out of words, the most frequent first."""
    clashing: int = 0
    """How many of the words that were chosen clash with another."""


def best_fill(
    crossword: Crossword,
    vocabulary: Vocabulary | None = None,
    *,
    seed: int = 0,
    budget: int = 100_000,
    patience: int | None = None,
) -> Filling:
    """The fill with the greatest total score that `budget` decisions turn up.

    `vocabulary` stands in for the crossword's own list. With `patience`, it gives up if the first
    fill takes more work than that. The same arguments always give the same result.
    """
    *_, last = better_fills(crossword, vocabulary, seed=seed, budget=budget, patience=patience)
    return last


def better_fills(
    crossword: Crossword,
    vocabulary: Vocabulary | None = None,
    *,
    seed: int = 0,
    budget: int = 100_000,
    patience: int | None = None,
    pulse: Pulse = lambda: None,
    traits_of: TraitsOf = lambda word: Traits(),
) -> Iterator[Filling]:
    """As `best_fill`, but the best so far after every step, so that a caller can stop early."""
    vocabulary = vocabulary or Vocabulary(crossword.words)
    search = Search(vocabulary, crossword.slots, seed, _appeal(vocabulary, FIRST_GREED))
    first_budget = budget if patience is None else min(patience, budget)
    entries = next(search.fills(first_budget, pulse), None)
    if entries is None:
        yield Filling(
            "unsolvable" if search.exhausted else "gave-up", search.work, (), search.troubled
        )
        return
    fill, work = _Fill(vocabulary, crossword.slots, entries, traits_of), search.work
    random = stream(seed, "patches")
    yield Filling("solved", work, tuple(entries), clashing=len(fill.clashing))
    while work < budget and (fill.clashing or any(fill.shortfalls)):
        work += PATCH_SETUP + fill.improve(random, budget - work)
        yield Filling("solved", work, tuple(entries), clashing=len(fill.clashing))


def _appeal(vocabulary: Vocabulary, greed: float) -> NDArray[np.float32]:
    scores = vocabulary.scores
    if not len(scores):
        return vocabulary.index.even_appeal
    # The second term keeps a few outliers from rounding the appeal of the rest to nothing.
    unit = max(scores.std(), np.ptp(scores) / 10) or 1
    appeal: NDArray[np.float32] = np.exp((scores - scores.max()) * greed / unit).astype(np.float32)
    return appeal


class _Fill:
    """A full grid that improves in place."""

    def __init__(
        self, vocabulary: Vocabulary, slots: Sequence[Slot], entries: list[str], traits_of: TraitsOf
    ) -> None:
        self._vocabulary, self._slots, self._entries = vocabulary, slots, entries
        self._appeal = _appeal(vocabulary, GREED)
        self._scores = vocabulary.index.source.scores
        self._top = max(self._scores.values(), default=0)
        self._groups = [vocabulary.group_of(word) for word in entries]
        self.shortfalls = [
            0 if slot.given else self._top - self._scores[word]
            for slot, word in zip(slots, entries, strict=True)
        ]
        """For each slot, how far its word is from the top score."""
        self._slots_at: dict[Cell, list[int]] = {}
        for number, slot in enumerate(slots):
            for cell, letter in zip(slot.cells, slot.pattern, strict=True):
                if letter == EMPTY:
                    self._slots_at.setdefault(cell, []).append(number)
        self._clashes = Clashes(traits_of, entries)
        self._known_enemies: defaultdict[str, set[int | None]] = defaultdict(set)
        """For a word, the groups of those that were seen to clash with it."""
        self.clashing = self._clashing(range(len(slots)))

    def _clashing(self, numbers: Iterable[int]) -> list[int]:
        """Those of these slots that are open, and whose words clash with another."""
        open_slots = (number for number in numbers if not self._slots[number].given)
        return [number for number in open_slots if self._clashes.enemies(self._entries[number])]

    def improve(self, random: Random, budget: int) -> int:
        """Try to better one patch, and return the work done."""
        mending = bool(self.clashing) and (not any(self.shortfalls) or random.random() < MENDING)
        start = random.choice(self.clashing) if mending else self._poor_slot(random)
        scale = random.randint(1, MENDING_GROWTH) if mending else 1
        patch = self._patch(start, scale * random.randint(*PATCH_SLOTS), random)
        numbers = sorted({number for cell in patch for number in self._slots_at[cell]})
        search = self._search(numbers, patch, random)
        if mending:
            search.exclude([self._groups[start]])
        else:
            search.outdo([self._entries[number] for number in numbers])
        for words in search.fills(min(budget, scale * PATCH_WORK)):
            if self._replace(numbers, words, fewer_clashes=mending):
                search.outdo(words)
                mending = False
        return search.work

    def _search(self, numbers: Sequence[int], patch: set[Cell], random: Random) -> Search:
        reopened = [self._reopen(number, patch) for number in numbers]
        search = Search(self._vocabulary, reopened, random.getrandbits(32), self._appeal)
        outside = set(range(len(self._slots))).difference(numbers)
        search.exclude(self._groups[at] for at in outside)
        search.exclude(
            group for at in outside for group in self._known_enemies.get(self._entries[at], ())
        )
        return search

    def _replace(self, numbers: Sequence[int], words: Sequence[str], fewer_clashes: bool) -> bool:
        """Put words into these slots, unless they clash more than those that are there."""
        old = [self._entries[number] for number in numbers]
        gone, come = sorted({*old} - {*words}), sorted({*words} - {*old})
        self._clashes.remove(gone)
        pairs, before = self._clashes.if_added(come), self._clashes.if_added(gone)
        for first, second in pairs:
            self._known_enemies[first].add(self._vocabulary.group_of(second))
            self._known_enemies[second].add(self._vocabulary.group_of(first))
        if len(pairs) + fewer_clashes > len(before):
            self._clashes.add(gone)
            return False
        self._clashes.add(come)
        for number, word in zip(numbers, words, strict=True):
            self._entries[number] = word
            self._groups[number] = self._vocabulary.group_of(word)
            self.shortfalls[number] = self._top - self._scores[word]
        self.clashing = self._clashing(range(len(self._slots)) if pairs else self.clashing)
        return True

    def _poor_slot(self, random: Random) -> int:
        weights = [shortfall**2 for shortfall in self.shortfalls]
        return random.choices(range(len(self._slots)), weights)[0]

    def _patch(self, start: int, size: int, random: Random) -> set[Cell]:
        """The open cells of a slot and of a few that are linked to it."""
        nearby = [start]
        patch: set[Cell] = set()
        for _ in range(size):
            for cell in self._slots[random.choice(nearby)].cells:
                if cell in self._slots_at and cell not in patch:
                    patch.add(cell)
                    nearby += self._slots_at[cell]
        return patch

    def _reopen(self, number: int, patch: set[Cell]) -> Slot:
        slot = self._slots[number]
        letters = zip(slot.cells, self._entries[number], strict=True)
        pattern = "".join(EMPTY if cell in patch else letter for cell, letter in letters)
        return Slot(slot.cells, slot.across, pattern)
