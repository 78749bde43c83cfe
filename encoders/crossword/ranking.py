"""Which words are likeliest to cross well, by belief propagation.

A word's weight is the product, over its cells, of the share of the crossing slot's weight that has
the same letter there. Nothing here can make a model wrong: it only chooses shortlists.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from encoders.crossword.words import Tables
from puzzles.crossword.instance import Slot
from puzzles.solving import Cell

Logs = NDArray[np.float64]

ROUNDS = 4
"""Of ranking. Each looks at least one crossing further."""
NOISE = 0.3
"""The spread, in natural logarithms, of the seed's change to a word's weight."""
KEPT = 0.65
"""The share of the longest list that survives a round of narrowing."""
_TINY = 1e-9


class _Beliefs:
    """What each slot makes of each of its cells."""

    def __init__(self, tables: Tables) -> None:
        self._even = np.zeros(max(int(table.max()) for table in tables.values()) + 1)
        self._log_shares: dict[tuple[Cell, bool], Logs] = {}
        self.columns = {slot: table.T.astype(np.intp, order="C") for slot, table in tables.items()}

    def _offer(self, slot: Slot, cell: Cell) -> Logs:
        return self._log_shares.get((cell, not slot.across), self._even)

    def weigh(self, slot: Slot) -> Logs:
        logs = np.zeros(self.columns[slot].shape[1])
        for cell, letters in zip(slot.cells, self.columns[slot], strict=True):
            logs += self._offer(slot, cell)[letters]
        return logs

    def publish(self, slot: Slot, weights: NDArray[np.float64]) -> None:
        for cell, letters in zip(slot.cells, self.columns[slot], strict=True):
            # What the crossing slot offered is taken out again, or it would count twice.
            shares = np.bincount(letters, weights, len(self._even)) / np.exp(
                self._offer(slot, cell)
            )
            self._log_shares[cell, slot.across] = np.log(shares / shares.sum() + _TINY)


def rankings(tables: Tables, random: np.random.Generator) -> dict[Slot, NDArray[np.intp]]:
    """Each slot's rows by falling weight."""
    beliefs, log_weights = _Beliefs(tables), {}
    for _ in range(ROUNDS):
        for slot in tables:
            logs = log_weights[slot] = beliefs.weigh(slot)
            beliefs.publish(slot, np.exp(logs - logs.max()))
    return {
        it: np.argsort(random.normal(0, NOISE, len(logs)) - logs)
        for it, logs in log_weights.items()
    }


def narrowed(
    tables: Tables, sizes: dict[Slot, int], spread: float, random: np.random.Generator
) -> Tables:
    """Shortlists that suit each other: each round drops the lightest words and weighs the rest.

    It costs more than one ranking, but commits to a neighbourhood of fills, as a large grid needs.
    """
    beliefs, rivals = _Beliefs(tables), _Rivals(tables)
    rows = {slot: np.arange(len(table)) for slot, table in tables.items()}
    luck = {slot: random.normal(0, spread, len(table)) for slot, table in tables.items()}
    longest = max(map(len, tables.values())) / KEPT
    while any(len(rows[slot]) > sizes[slot] for slot in tables):
        for slot in tables:
            crowding = rivals.withdraw(slot, rows[slot])
            logs = beliefs.weigh(slot) + luck[slot][rows[slot]] - np.log(crowding)
            if (size := max(sizes[slot], int(longest))) < len(logs):
                kept = np.sort(np.argpartition(-logs, size)[:size])
                rows[slot], logs, crowding = rows[slot][kept], logs[kept], crowding[kept]
                beliefs.columns[slot] = beliefs.columns[slot].take(kept, axis=1)
            weights = np.exp(logs - logs.max())
            beliefs.publish(slot, weights)
            rivals.claim(slot, rows[slot], crowding * weights / (weights.sum() - weights + _TINY))
        longest *= KEPT
    return {slot: table[rows[slot]] for slot, table in tables.items()}


class _Rivals:
    """The odds that slots want each word, so that they do not all settle on the same one."""

    def __init__(self, tables: Tables) -> None:
        self._totals = {slot.pattern: np.zeros(len(table)) for slot, table in tables.items()}
        """Slots with one pattern have one table. Other rivals are left to the spare words."""
        self._claims: dict[Slot, Any] = dict.fromkeys(tables, 0.0)

    def withdraw(self, slot: Slot, rows: NDArray[np.intp]) -> NDArray[np.float64]:
        """Take back the slot's own claims, and say by what factor the others' lower each weight."""
        totals = self._totals[slot.pattern]
        totals[rows] -= self._claims[slot]
        return 1 + np.maximum(totals[rows], 0)

    def claim(self, slot: Slot, rows: NDArray[np.intp], odds: NDArray[np.float64]) -> None:
        self._claims[slot] = np.minimum(odds, 1e6)
        self._totals[slot.pattern][rows] += self._claims[slot]
