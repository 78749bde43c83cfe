"""What may stop the work, and who hears how it goes."""

import time
from collections.abc import Callable
from threading import Event

from compare.harness.process.child import Cancelled
from solvers.crossword.construct.monitor import OutOfTime

Progress = Callable[[str, float], None]
"""Called with what is being done, and the share of that which is over."""


class Deadline:
    def __init__(self, timeout: float, cancel: Event | None, progress: Progress | None) -> None:
        self._deadline = time.monotonic() + timeout
        self._cancel, self._progress = cancel, progress

    def halved(self) -> "Deadline":
        """One that falls when half of the time that is left has gone."""
        return Deadline((self._deadline - time.monotonic()) / 2, self._cancel, self._progress)

    def pulse(self) -> None:
        if self._cancel and self._cancel.is_set():
            raise Cancelled
        if time.monotonic() > self._deadline:
            raise OutOfTime

    def report(self, doing: str, share: float) -> None:
        if self._progress:
            self._progress(doing, min(share, 1))
        self.pulse()
