"""What a search for a fill is given, what it returns, and the step that all of them share."""

from collections.abc import Sequence
from dataclasses import dataclass

from puzzles.crossword.instance import Crossword, Slot, find_slots
from puzzles.crossword.wordlist import WordList
from solvers.crossword.construct.clashes import TraitsOf
from solvers.crossword.construct.monitor import Monitor, OutOfTime
from solvers.crossword.fast.optimise import better_fills
from solvers.crossword.fast.vocabulary import Vocabulary

POLISH = 100
"""Decisions spent on improving a fill, for each slot and each unit of effort."""
MENDING = 1500
MOST_MENDING = 120_000
"""Further decisions, for each slot and in all, which are spent only while words clash."""

Rows = tuple[str, ...]


@dataclass(frozen=True)
class Filled:
    rows: Rows
    work: int
    clashing: int
    """How many of the words that were chosen still clash with another."""
    cut_short: bool
    """Time ran out while it was being improved."""


@dataclass(frozen=True)
class Unfilled:
    exhausted: bool = False
    """The search tried everything. Otherwise it gave up."""
    work: int = 0
    troubled: tuple[Slot, ...] = ()
    """The slots that ran out of words, the most frequent first."""
    homeless: tuple[str, ...] = ()
    """The theme words for which no grid had room."""
    dead_ends: tuple[Rows, ...] = ()
    """If it is exhausted, the grid with its theme words in each way that they can lie."""


@dataclass(frozen=True)
class FillTask:
    words: WordList
    theme: tuple[str, ...]
    seed: int
    effort: int
    """For finding a fill."""
    polish: int
    """The effort for improving it."""
    monitor: Monitor
    traits_of: TraitsOf
    hasty: bool = False
    """A longer list is tried if this one fails, so the search gives up early."""

    def fill(self, rows: Rows, vocabulary: Vocabulary, patience: int) -> Filled | Unfilled:
        """The best fill, if the first takes no more work than `patience`."""
        crossword = Crossword(rows, self.words)
        polish = POLISH * self.polish * len(crossword.slots)
        mending = min(MENDING * len(crossword.slots), MOST_MENDING)
        steps = better_fills(
            crossword,
            vocabulary,
            seed=self.seed,
            budget=patience + polish + mending,
            patience=patience,
            pulse=self.monitor.pulse,
            traits_of=self.traits_of,
        )
        first = best = next(steps)
        if first.status != "solved":
            return Unfilled(first.status == "unsolvable", first.work, first.troubled)
        cut_short = False
        try:
            for best in steps:
                self.monitor.report("improving the fill", (best.work - first.work) / polish)
                if best.work - first.work >= polish + mending * bool(best.clashing):
                    break
        except OutOfTime:
            cut_short = True
        return Filled(
            tuple(crossword.answer(list(best.entries)).split("\n")),
            best.work,
            best.clashing,
            cut_short,
        )

    def spells_only_words(self, rows: Rows, given: Sequence[str] = ()) -> bool:
        """Theme words side by side can complete a slot, which no search would then check."""
        allowed = {*self.theme, *given}
        whole = (slot.pattern for slot in find_slots(rows) if slot.given)
        return all(word in allowed or word in self.words for word in whole)
