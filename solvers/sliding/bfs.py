"""Breadth-first search by networkx. It knows nothing of parity: it says no by exhaustion."""

from collections.abc import Iterator
from math import factorial

import networkx as nx

from puzzles.sliding.instance import Sliding
from puzzles.solving import Outcome, Request
from solvers.sliding.states import Parents, Space, path_to, solved

_MOST_CELLS = 9

_Node = tuple[int, int]
"""A state and its blank's cell."""


def solve(instance: Sliding, request: Request) -> Outcome:
    size = instance.rows * instance.columns
    if size > _MOST_CELLS and 1 not in (instance.rows, instance.columns):
        cause = f"it keeps every board, so it takes at most {_MOST_CELLS} cells, not {size}"
        return Outcome("gave-up", message=cause)
    space = Space(instance)
    if space.start == space.goal:
        return solved("", optimal=True, work=1)

    def neighbours(node: _Node) -> Iterator[_Node]:
        return ((after, cell) for _, after, cell in space.successors(*node))

    letters = [{cell: letter for letter, cell in options} for options in instance.moves]
    parents: Parents = {space.start: (space.start, "")}
    for (before, blank), (state, cell) in nx.generic_bfs_edges(
        _Boards(), (space.start, space.blank), neighbours
    ):
        parents[state] = (before, letters[blank][cell])
        if state == space.goal:
            return solved(path_to(state, parents), optimal=True, work=len(parents))
    reason = f"the goal is not among the {len(parents):,} boards that can be reached"
    return Outcome("unsolvable", work=len(parents), message=reason)


class _Boards(nx.Graph):  # type: ignore[type-arg]
    """A graph whose edges are made as they are needed.

    networkx takes a graph's size for the most nodes and levels that a search can meet.
    """

    def __len__(self) -> int:
        return factorial(_MOST_CELLS + 1)
