"""Going back from a dead end. Each rule gives the depths that it blames; the latest is retried."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from solvers.backtracking.state import OPEN, State


@dataclass(slots=True)
class Choice:
    """A variable on the search's stack."""

    variable: int
    depth: int
    untried: int
    tiers: Iterator[int]
    tier: int = 0
    conflicts: int = 0
    """The cause of the failures of the values tried so far."""
    descended: bool = False
    """Some value got as far as the next depth."""

    @property
    def earlier(self) -> int:
        return (1 << self.depth) - 1


Jump = Callable[[State, list[Choice], Choice], int]
"""From the state, the choices that are still assigned, and the one that has no value left."""


def chronological(state: State, stack: list[Choice], failed: Choice) -> int:
    return failed.earlier


def conflict_directed(state: State, stack: list[Choice], failed: Choice) -> int:
    """Prosser's rule: whatever took a candidate away, or made one fail further down."""
    return (failed.conflicts | state.explain(failed.variable)) & failed.earlier


def backjump(state: State, stack: list[Choice], failed: Choice) -> int:
    """Gaschnig's rule: jump only from a variable whose every value failed on the spot."""
    return failed.earlier if failed.descended else conflict_directed(state, stack, failed)


def latest_crossing(state: State, stack: list[Choice], failed: Choice) -> int:
    """The thesis's rule as written: ban the shared letter in the latest slot that crosses.

    Unsound. The dead end may be due to a slot that does not cross, or to a word used elsewhere.
    """
    crossings = state.variables[failed.variable].crossings
    filled = [crossing for crossing in crossings if state.values[crossing.other] != OPEN]
    if not filled:
        return 0
    other, _, position = max(filled, key=lambda crossing: state.depths[crossing.other])
    slot = state.variables[other]
    letter = slot.labels[state.values[other]][position]
    stack[state.depths[other]].untried &= ~slot.letters[position][letter]
    return 1 << state.depths[other]


JUMPS: dict[str, Jump] = {
    "chronological": chronological,
    "backjump": backjump,
    "conflict": conflict_directed,
    "crossing": latest_crossing,
}
