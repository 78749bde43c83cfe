"""A round of IDA*, shared between threads by the first moves of its paths.

The parts are searched in the order of one thread, and their results are taken in that order, up to
the first that reaches the goal. So the path and the count of nodes do not depend on timing.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

Route = list[int]
"""The blank's cells, from the start."""

Search = Callable[[Route, int, int], tuple[Route | None, int]]
"""From an opening, a bound and a budget: a route to the goal that begins so, and the nodes made."""

_PARTS = 256
"""About so many keep threads busy to the end, and waste little once the goal is found."""
_LEAST_NODES = 10_000
"""In the round before. A smaller part would take no longer than handing it to a thread."""


class Rounds:
    """The rounds for one board. Each is divided by where the one before spent its nodes."""

    def __init__(
        self, search: Search, blank: int, neighbours: Sequence[Sequence[int]], threads: int
    ) -> None:
        self._search, self._neighbours, self._threads = search, neighbours, threads
        self._openings = [[blank]]

    def run(self, bound: int, budget: int) -> tuple[Route | None, int]:
        """A route of `bound` moves to the goal, if there is one, and the nodes made."""
        if len(self._openings) == 1:
            return self._gather(map, bound, budget)
        pool = ThreadPoolExecutor(self._threads)
        try:
            return self._gather(pool.map, bound, budget)
        finally:
            pool.shutdown(cancel_futures=True)

    def _gather(
        self, each: Callable[..., Iterator[tuple[Route | None, int]]], bound: int, budget: int
    ) -> tuple[Route | None, int]:
        sizes, nodes = [], 0
        for route, made in each(lambda part: self._search(part, bound, budget), self._openings):
            sizes.append(made)
            nodes += made
            if route or nodes >= budget:
                return route, nodes
        if self._threads > 1:
            largest = max(_LEAST_NODES, nodes // _PARTS)
            self._openings = [
                part
                for opening, size in zip(self._openings, sizes, strict=True)
                for part in self._divided(opening, size / largest, bound)
            ]
        return None, nodes

    def _divided(self, opening: Route, parts: float, bound: int) -> Iterator[Route]:
        if parts <= 1 or len(opening) > bound:
            yield opening
            return
        ahead = [cell for cell in self._neighbours[opening[-1]] if [cell] != opening[-2:-1]]
        for cell in ahead:
            yield from self._divided([*opening, cell], parts / len(ahead), bound)
