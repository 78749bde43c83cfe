"""How a long search is followed and stopped."""

from typing import Protocol


class OutOfTime(Exception):
    """The wall clock stopped the work, which proves nothing."""


class Monitor(Protocol):
    """Hears from a search often. Either call may raise, to stop it."""

    def pulse(self) -> None: ...

    def report(self, doing: str, share: float) -> None: ...
