"""Depth-first search: always go on from the newest board, and never to one already seen."""

from puzzles.sliding.instance import Sliding
from puzzles.solving import Outcome, Request, Step
from solvers.sliding.invariant import refutation
from solvers.sliding.states import Parents, Space, found, path_to, solved

_MOST_CELLS_KEPT = 20_000_000
"""Enough for every board of ten cells. On larger ones the search seldom comes back."""


def solve(instance: Sliding, request: Request) -> Outcome:
    if refuted := refutation(instance):
        return refuted
    space, trace = Space(instance), request.trace
    parents: Parents = {space.start: (space.start, "")}
    stack = [(space.start, space.blank, 0)]
    most_boards = _MOST_CELLS_KEPT // len(instance.board)
    nodes = 0
    while len(parents) <= most_boards and nodes != request.budget:
        state, blank, depth = stack.pop()
        nodes += 1
        if trace:
            trace(space.arrival(state, depth, parents[state][1]))
        fresh = [move for move in space.successors(state, blank) if move[1] not in parents]
        for letter, after, cell in reversed(fresh):
            parents[after] = (state, letter)
            stack.append((after, cell, depth + 1))
        if space.goal in parents:
            path = path_to(space.goal, parents)
            if trace:
                if path:
                    trace(space.arrival(space.goal, len(path), path[-1]))
                trace(found(path))
            return solved(path, optimal=False, work=nodes)
        if trace and not fresh:
            trace(Step("fail", depth, "every neighbour has been seen"))
    return Outcome("gave-up", work=nodes, message=f"no path after {len(parents):,} boards")
