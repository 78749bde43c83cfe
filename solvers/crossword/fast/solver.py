"""The `fast` crossword solver."""

from functools import cache

from puzzles.crossword.instance import Crossword
from puzzles.crossword.wordlist import WordList
from puzzles.solving import Outcome, Request
from solvers.crossword.fast.index import index_of
from solvers.crossword.fast.search import Search
from solvers.crossword.fast.vocabulary import Vocabulary


@cache
def _load_kernels() -> None:
    solve(Crossword(("..",), WordList.of(["AB"])), Request())


def prepare(instance: Crossword, request: Request) -> None:
    _load_kernels()
    index_of(instance.words)


def solve(instance: Crossword, request: Request) -> Outcome:
    search = Search(Vocabulary(instance.words), instance.slots, request.seed)
    counting = request.limit is not None
    answer, count = None, 0
    for count, entries in enumerate(search.fills(request.budget), 1):
        answer = answer or instance.answer(entries)
        if request.emit:
            request.emit(instance.answer(entries))
        if count >= (request.limit or 1):
            break
    else:
        if not search.exhausted:
            # A fill stands even if the budget ran out before the count was reached.
            return Outcome("solved" if count else "gave-up", answer, work=search.work)
    return Outcome(
        "solved" if count else "unsolvable", answer, count if counting else None, work=search.work
    )
