"""Fill a grid with words that score as highly as a budget allows.

Any fill comes first. Then, again and again, the cells around a poor word are emptied and filled by
branch and bound, which only ever returns something better.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from puzzles.crossword.instance import EMPTY, Crossword, Slot
from puzzles.record import stream
from puzzles.solving import Cell
from solvers.crossword.fast.search import Pulse, Search
from solvers.crossword.fast.vocabulary import Vocabulary

FIRST_GREED = 1.0
GREED = 2.5
"""The log of how much likelier a word is to be tried, per standard deviation of its score."""
PATCH_SLOTS = (4, 24)
PATCH_WORK = 300
PATCH_SETUP = 30
"""Laying out a patch takes about as long as this many decisions."""


@dataclass(frozen=True)
class Filling:
    status: Literal["solved", "unsolvable", "gave-up"]
    """`unsolvable` is proved; `gave-up` says nothing about whether there is a fill."""
    work: int
    entries: tuple[str, ...] = ()
    """A word for each of the crossword's slots, as `Crossword.answer` takes them."""
    troubled: tuple[Slot, ...] = ()
    """Without a fill, the slots that ran out of words, the most frequent first."""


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
    fill, work = _Fill(vocabulary, crossword.slots, entries), search.work
    random = stream(seed, "patches")
    yield Filling("solved", work, tuple(entries))
    while work < budget and any(fill.shortfalls):
        work += PATCH_SETUP + fill.improve(random, min(PATCH_WORK, budget - work))
        yield Filling("solved", work, tuple(entries))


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

    def __init__(self, vocabulary: Vocabulary, slots: Sequence[Slot], entries: list[str]) -> None:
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

    def improve(self, random: Random, budget: int) -> int:
        """Try to better one patch, and return the work done."""
        patch = self._patch(random)
        numbers = sorted({number for cell in patch for number in self._slots_at[cell]})
        reopened = [self._reopen(number, patch) for number in numbers]
        search = Search(self._vocabulary, reopened, random.getrandbits(32), self._appeal)
        inside = set(numbers)
        search.exclude(group for at, group in enumerate(self._groups) if at not in inside)
        search.outdo([self._entries[number] for number in numbers])
        for words in search.fills(budget):
            search.outdo(words)
            for number, word in zip(numbers, words, strict=True):
                self._entries[number] = word
                self._groups[number] = self._vocabulary.group_of(word)
                self.shortfalls[number] = self._top - self._scores[word]
        return search.work

    def _patch(self, random: Random) -> set[Cell]:
        """The open cells of a poor word and of a few slots that are linked to it."""
        weights = [shortfall**2 for shortfall in self.shortfalls]
        nearby = random.choices(range(len(self._slots)), weights)
        patch: set[Cell] = set()
        for _ in range(random.randint(*PATCH_SLOTS)):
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
