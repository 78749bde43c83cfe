"""Which words a fill may use, and what their clues are worth to it."""

from dataclasses import dataclass
from enum import IntEnum


class ClueKind(IntEnum):
    """The better, the higher."""

    NONE = 0
    DEFINITION = 1
    """From a dictionary."""
    BRIEF_DEFINITION = 2
    WRITTEN = 3
    """Written as a clue, by the user or a model."""


CLUE_BONUS = (0, 45, 55, 105)
"""For each kind of clue, how many points of score a fill gives up to have it."""
SETTERS_BONUS = (0, 5, 5, 5)
"""The same, where the user has scored the words: those scores come first."""


@dataclass(frozen=True)
class Limits:
    exclude: frozenset[str] = frozenset()
    min_score: int | None = None
    allow_offensive: bool = False
    clued_only: bool = False
    prefer_clued: bool = True
    short_clues: bool = False
    least_clue: ClueKind = ClueKind.NONE
    """For a shipped word. Those of the user's own lists stay without one."""
