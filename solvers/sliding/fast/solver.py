"""Chooses the method: IDA* for a shortest path, and row by row if any path will do."""

from puzzles.sliding.instance import Sliding
from puzzles.solving import Outcome, Request
from solvers.sliding.constructive import construct
from solvers.sliding.invariant import refutation, without_pocket
from solvers.sliding.states import solved


def prepare(instance: Sliding, request: Request, tables: str = "small", threads: int = 1) -> None:
    grid = without_pocket(instance).instance
    if not (request.any_length or _is_plain(grid) or refutation(instance)):
        from solvers.sliding.fast.search import searcher

        searcher(grid, tables == "large")


def solve(instance: Sliding, request: Request, tables: str = "small", threads: int = 1) -> Outcome:
    if refuted := refutation(instance):
        return refuted
    grid, before, after = without_pocket(instance)
    if _is_plain(grid):
        return solved(before + _straight_path(grid) + after, optimal=True, work=0)
    if request.any_length:
        path = construct(grid)
        return solved(before + path + after, optimal=False, work=len(path))
    # Imported here, since the other methods are done before Numba would have loaded.
    from solvers.sliding.fast.search import searcher

    search = searcher(grid, tables == "large")
    shortest, nodes = search.shortest_path(grid, request.budget, threads)
    if shortest is None:
        return Outcome("gave-up", work=nodes, message="the budget is spent")
    return solved(before + shortest + after, optimal=True, work=nodes)


def _is_plain(grid: Sliding) -> bool:
    """Whether the blank need only go straight home."""
    return 1 in (grid.rows, grid.columns) or grid.board == grid.goal


def _straight_path(grid: Sliding) -> str:
    steps = grid.goal.index(0) - grid.board.index(0)
    forwards, backwards = "RL" if grid.rows == 1 else "DU"
    return forwards * steps + backwards * -steps
