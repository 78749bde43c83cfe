"""A "no fill" that does not rest on the search's word."""

from collections.abc import Iterable, Iterator

from puzzles.crossword.instance import Crossword
from puzzles.crossword.tree.check import check_tree
from solvers.crossword.fast.search import Pulse, Search
from solvers.crossword.fast.vocabulary import Vocabulary

_STEPS_TO_A_PULSE = 1000


def proves_no_fill(
    crossword: Crossword, *, seed: int = 0, budget: int | None = None, pulse: Pulse = lambda: None
) -> bool:
    """Whether a search of `budget` decisions refutes the grid, in a tree that checks."""
    search = Search(Vocabulary(crossword.words), crossword.slots, seed)
    steps = search.record()
    if next(search.fills(budget, pulse), None) is not None or not search.exhausted:
        return False
    if fault := check_tree(crossword, _pulsing(steps, pulse), 0):
        raise RuntimeError(f"the search found no fill, but its tree was rejected: {fault}")
    return True


def _pulsing(steps: Iterable[str], pulse: Pulse) -> Iterator[str]:
    for number, step in enumerate(steps):
        if number % _STEPS_TO_A_PULSE == 0:
            pulse()
        yield step
