"""A search over some slots of a grid, which can be paused and taken up again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy

import numpy as np
from numpy.typing import NDArray

from puzzles.crossword.instance import Slot
from solvers.crossword.fast.descent import PROOF_PATIENCE, SHALLOW, advance
from solvers.crossword.fast.initial import digits, initial_state, mirrors, plainly_unfillable
from solvers.crossword.fast.lanes import LETTERS
from solvers.crossword.fast.recorder import NODE, Recorder
from solvers.crossword.fast.state import EXHAUSTED, FILLED, LEAF, MUTABLE, POOL_FULL
from solvers.crossword.fast.vocabulary import Vocabulary

Pulse = Callable[[], None]
"""Called between slices of a search, which it can stop by raising."""

SLICE = 5000
"""The most decisions between returns to Python, where Ctrl-C is noticed."""
_ROUNDING = 1e-4


class Search:
    """The fills of these slots alone: any other slot of their grid is ignored."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        slots: Sequence[Slot],
        seed: int,
        appeal: NDArray[np.float32] | None = None,
    ) -> None:
        self._index = vocabulary.index
        self._slots = slots
        self._unfillable = plainly_unfillable(self._index, slots)
        self.exhausted = bool(self._unfillable)
        """Every fill has been found."""
        self._open = [] if self.exhausted else [slot for slot in slots if not slot.given]
        self._state = initial_state(vocabulary, self._open, seed, appeal)
        self._recorder: Recorder | None = None
        self.exclude(vocabulary.group_of(slot.pattern) for slot in slots if slot.given)

    def record(self) -> Iterable[str]:
        """Call it before the search starts. Once that is exhausted, these are its tree's steps."""
        self._recorder = Recorder(self._index, digits(self._index, self._open))
        if self.exhausted:
            self._recorder.write(np.array([LEAF], NODE), 0)
        # A slice may run on through the other letters of each open level, a leaf to a decision.
        nodes = 2 * (SLICE + LETTERS * len(self._state.levels))
        self._state = self._state._replace(log=np.empty(nodes, NODE))
        return self._recorder

    def skip_transposes(self) -> None:
        """Before a search for any one fill: do not refute the transpose of what is refuted."""
        if self._open and (squares := mirrors(self._index, self._slots)):
            self._state.squares["mirror"] = squares
            self._state.status["symmetric"] = True

    def exclude(self, groups: Iterable[int | None]) -> None:
        """Before the search starts, rule out the words of these groups."""
        self._state.taken[[group for group in groups if group is not None]] = True

    def outdo(self, words: Sequence[str]) -> None:
        """From now on, find only fills whose product of appeals is greater than these words'."""
        appeals = self._state.appeal[[self._index.number(word) for word in words]]
        self._state.status["floor"] = np.log(appeals, dtype=np.float64).sum() + _ROUNDING

    @property
    def troubled(self) -> tuple[Slot, ...]:
        """The slots that have run out of words, the most frequent first."""
        failures = self._state.slots["failures"]
        worst = np.argsort(-failures, kind="stable")[: np.count_nonzero(failures)]
        return (*self._unfillable, *(self._open[number] for number in worst))

    @property
    def work(self) -> int:
        """Decisions so far."""
        return int(self._state.status["nodes"][0])

    @property
    def found(self) -> int:
        """Fills so far."""
        return int(self._state.status["fills"][0])

    def fills(self, budget: int | None, pulse: Pulse = lambda: None) -> Iterator[list[str]]:
        """A word for each slot, until there are no more fills or `work` reaches the budget."""
        while not self.exhausted:
            pulse()
            entries = self.go_on(SLICE if budget is None else budget - self.work)
            if entries is not None:
                yield entries
            elif budget is not None and self.work >= budget:
                return

    def go_on(self, decisions: int, fills: int = 1) -> list[str] | None:
        """Search for one slice at most. If it finds this many more fills, it returns the last."""
        until, wanted = self.work + min(decisions, SLICE), self.found + fills
        while (result := advance(tuple(self._state), until, wanted)) == POOL_FULL:
            pool = self._state.pool
            self._state = self._state._replace(pool=np.concatenate((pool, pool)))
        self.exhausted = result == EXHAUSTED
        if self._recorder:
            status = self._state.status[0]
            self._recorder.write(
                self._state.log[: status["logged"] - status["saved"]], status["saved"]
            )
            status["saved"] = status["logged"]
        return self._entries() if result == FILLED else None

    def split(self) -> "Search | None":
        """Commit to the first open decision, and return a search of its alternative.

        None if there is none, or if a restart is still likely to find a better first decision.
        """
        state = self._state
        status = state.status[0]
        status["shared"] = True
        runs_deep = status["patience"] > PROOF_PATIENCE and status["record"] > SHALLOW
        if self.exhausted or status["depth"] == 0 or (status["patience"] and not runs_deep):
            return None
        other = copy(self)
        other._state = state._replace(**{name: getattr(state, name).copy() for name in MUTABLE})
        other._recorder = self._recorder and self._recorder.sequel()
        theirs = other._state.status[0]
        for name in ("nodes", "fills", "logged", "saved", "conflicts"):
            theirs[name] = 0
        theirs["depth"], theirs["retreat"] = 1, True
        square = state.squares[state.levels[1]["square"]]
        status["symmetric"] &= state.squares[square["mirror"]]["cell"] == square["cell"]
        state.levels[:-1] = state.levels[1:].copy()
        status["depth"] -= 1
        return other

    def _entries(self) -> list[str]:
        numbers = iter(self._state.pool[self._state.slots["start"]].tolist())
        words = self._index.words
        return [slot.pattern if slot.given else words[next(numbers)] for slot in self._slots]
