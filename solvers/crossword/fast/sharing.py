"""One search on several threads: a busy one gives its largest waiting branch to an idle one."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Condition

from solvers.crossword.fast.search import Search

MOST_THREADS = 64

Advance = Callable[[Search], bool]
"""Takes a search a little further, and says whether the whole should go on."""


def share(search: Search, advance: Advance, threads: int) -> bool:
    """True if every branch was exhausted."""
    if threads <= 1:
        while not search.exhausted:
            if not advance(search):
                return False
        return True
    threads = min(threads, MOST_THREADS)
    branches = _Branches(search, advance)
    with ThreadPoolExecutor(threads) as pool:
        try:
            for worker in [pool.submit(branches.work) for _ in range(threads)]:
                worker.result()
        finally:
            branches.stop()
    return not branches.unfinished


class _Branches:
    def __init__(self, search: Search, advance: Advance) -> None:
        self._advance = advance
        self._waiting = [search]
        self._changed = Condition()
        self._idle = 0
        self._stopped = False
        self.unfinished = 1

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify_all()

    def work(self) -> None:
        """Whatever makes one thread leave, the end of the search or an error, ends them all."""
        try:
            while (search := self._take()) and self._exhaust(search):
                with self._changed:
                    self.unfinished -= 1
        finally:
            self.stop()

    def _take(self) -> Search | None:
        with self._changed:
            self._idle += 1
            self._changed.wait_for(lambda: self._waiting or self._stopped or not self.unfinished)
            self._idle -= 1
            return self._waiting.pop() if self._waiting else None

    def _exhaust(self, search: Search) -> bool:
        while not search.exhausted:
            if self._stopped or not self._advance(search):
                return False
            with self._changed:
                if self._idle > len(self._waiting) and (branch := search.split()):
                    self._waiting.append(branch)
                    self.unfinished += 1
                    self._changed.notify()
        return True
