"""The `fast` crossword solver."""

from functools import cache
from threading import Lock

from puzzles.crossword.instance import Crossword
from puzzles.crossword.wordlist import WordList
from puzzles.solving import Outcome, Request, Tree
from solvers.crossword.fast.index import index_of
from solvers.crossword.fast.search import SLICE, Search
from solvers.crossword.fast.sharing import share
from solvers.crossword.fast.vocabulary import Vocabulary

_SHARED_SLICE = 250
"""Decisions between a thread's looks for another that is idle."""


@cache
def _load_kernels() -> None:
    solve(Crossword(("..",), WordList.of(["AB"])), Request())


def prepare(instance: Crossword, request: Request, threads: int = 1) -> None:
    _load_kernels()
    index_of(instance.words)


def solve(instance: Crossword, request: Request, threads: int = 1) -> Outcome:
    search = Search(Vocabulary(instance.words), instance.slots, request.seed)
    steps = search.record() if request.certify else None
    if not request.certify and (request.limit or 1) == 1:
        search.skip_transposes()
    tally = _Tally(instance, request, SLICE if threads <= 1 else _SHARED_SLICE)
    exhausted = share(search, tally.advance, threads)
    # Which thread gets which branch is a matter of timing, and the work depends on it.
    work = tally.work if threads <= 1 else None
    if not (exhausted or tally.full):
        # A fill stands even if the budget ran out before the count was reached.
        return Outcome("solved" if tally.answer else "gave-up", tally.answer, work=work)
    proofs = (Tree("count" if tally.count else "truth", steps),) if steps and not tally.full else ()
    count = None if request.limit is None else tally.count
    return Outcome(
        "solved" if tally.count else "unsolvable", tally.answer, count, work=work, proofs=proofs
    )


class _Tally:
    """What the branches of one search have found between them."""

    def __init__(self, instance: Crossword, request: Request, decisions: int) -> None:
        self._instance, self._request, self._decisions = instance, request, decisions
        self._limit = request.limit or 1
        self._lock = Lock()
        self.answer: str | None = None
        self.count = self.work = 0

    @property
    def full(self) -> bool:
        return self.count == self._limit

    def advance(self, search: Search) -> bool:
        """Take the search a slice further, and say whether the whole should go on."""
        budget, emit = self._request.budget, self._request.emit
        decisions = self._decisions if budget is None else min(self._decisions, budget - self.work)
        # Fills that nobody will look at are counted without leaving the kernel.
        wanted = 1 if emit or self.answer is None else self._limit - self.count
        work, found = search.work, search.found
        entries = search.go_on(decisions, wanted)
        with self._lock:
            if entries is not None and not self.full:
                answer = self._instance.answer(entries)
                self.answer = self.answer or answer
                if emit:
                    emit(answer)
            self.count = min(self.count + search.found - found, self._limit)
            self.work += search.work - work
        paused = entries is None and not search.exhausted
        return not (self.full or (paused and budget is not None and self.work >= budget))
