"""Depth-first branch and bound.

Try up, right, down and left within a bound on the length. Lower the bound at each solution, and
skip a board that was already reached in no more moves. The first bound is a guess, so running out
of it only means that the search starts again with a larger one.
"""

from puzzles.sliding.instance import Sliding
from puzzles.solving import Outcome, Request, Step
from solvers.sliding.heuristics import manhattan
from solvers.sliding.invariant import refutation
from solvers.sliding.states import Space, found, solved


def solve(
    instance: Sliding,
    request: Request,
    stop: str = "shortest",
    bound: int = 4,
    estimate: str = "none",
) -> Outcome:
    if refuted := refutation(instance):
        return refuted
    first = stop == "first" or request.any_length
    search = _Search(instance, request, first, estimate == "manhattan")
    while (path := search.within(bound)) is None:
        if search.spent:
            break
        bound = _larger(bound)
    if path is None:
        return Outcome("gave-up", work=search.nodes, message="the budget is spent")
    return solved(path, optimal=not (first or search.spent), work=search.nodes)


def _larger(bound: int) -> int:
    """4, 8, 12, 16, 24, 32, 48: a loose bound is dear, and so are many rounds."""
    return bound + max(4, (1 << bound.bit_length()) // 4)


class _Search:
    def __init__(self, instance: Sliding, request: Request, first: bool, estimates: bool) -> None:
        self.space = Space(instance)
        self.request = request
        self.first = first
        self.estimate = manhattan(instance) if estimates else None
        self.nodes = 0

    @property
    def spent(self) -> bool:
        return self.request.budget is not None and self.nodes >= self.request.budget

    def within(self, bound: int) -> str | None:
        """The shortest path of at most `bound` moves, or the first if that will do."""
        space, trace, estimate = self.space, self.request.trace, self.estimate
        if trace:
            trace(Step("choose", 0, f"look for a path of at most {bound} moves"))
        # The stack gives back last what it took first, so the moves go on in reverse.
        moves = [options[::-1] for options in space.moves]
        goal, mask, budget = space.goal, space.mask, self.request.budget
        best = None
        fewest: dict[int, int] = {}
        stack = [(space.start, space.blank, -1, "")]
        while stack and self.nodes != budget:
            state, blank, previous, path = stack.pop()
            depth = len(path)
            if depth > bound:
                continue
            if trace:
                trace(space.arrival(state, depth, path[-1:]))
            if fewest.get(state, depth + 1) <= depth:
                if trace:
                    trace(Step("prune", depth, f"already reached at depth {fewest[state]}"))
                continue
            fewest[state] = depth
            self.nodes += 1
            if state == goal:
                best, bound = path, depth - 1
                if trace:
                    trace(found(path))
                if self.first:
                    break
            elif depth == bound or (estimate and depth + estimate(space.board(state)) > bound):
                if trace:
                    trace(Step("fail", depth, f"the goal is out of reach within {bound} moves"))
            else:
                for letter, cell, shift, gain in moves[blank]:
                    if cell != previous:
                        after = state + (state >> shift & mask) * gain
                        stack.append((after, cell, blank, path + letter))
        return best
