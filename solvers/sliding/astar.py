"""A*: always go on from the board with the least sum of moves made and moves estimated.

A board is expanded once. That is safe as long as a move changes the estimate by at most one.
"""

from heapq import heappop, heappush

from puzzles.sliding.instance import Sliding
from puzzles.solving import Outcome, Request
from solvers.sliding.heuristics import HEURISTICS
from solvers.sliding.invariant import refutation
from solvers.sliding.states import Parents, Space, found, path_to, solved


def solve(
    instance: Sliding, request: Request, heuristic: str = "manhattan", blank: str = "ignored"
) -> Outcome:
    """With `blank=counted` it still calls its path shortest, as the programs that do so would."""
    if refuted := refutation(instance):
        return refuted
    space, trace = Space(instance), request.trace
    estimate = HEURISTICS[heuristic](instance, blank == "counted")
    parents: Parents = {space.start: (space.start, "")}
    fewest = {space.start: 0}
    closed: set[int] = set()
    left = estimate(instance.board)
    # Among equal sums, the board that seems nearest to the goal comes first.
    frontier = [(left, left, space.start, space.blank)]
    while len(closed) != request.budget:
        total, left, state, cell = heappop(frontier)
        depth = total - left
        if state in closed:
            continue
        closed.add(state)
        if trace:
            remark = f" ({depth} made + {left} estimated = {total}, the least)"
            trace(space.arrival(state, depth, parents[state][1], remark))
        if state == space.goal:
            path = path_to(state, parents)
            if trace:
                trace(found(path))
            return solved(path, optimal=True, work=len(closed))
        for letter, after, target in space.successors(state, cell):
            if after not in closed and depth + 1 < fewest.get(after, depth + 2):
                fewest[after], parents[after] = depth + 1, (state, letter)
                left = estimate(space.board(after))
                heappush(frontier, (depth + 1 + left, left, after, target))
    return Outcome("gave-up", work=len(closed), message="the budget is spent")
