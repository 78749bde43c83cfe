"""Whether a board can reach its goal, and why.

A move is one swap, and takes the blank one step. So the number of swaps that turn the board into
the goal has the parity of the blank's distance from home. On two or more rows and columns that is
the only obstacle (Johnson and Story, 1879).
"""

from dataclasses import replace

from puzzles.errors import joined, option
from puzzles.record import Certificate
from puzzles.sliding.goals import GOAL_NAMES, named_goal
from puzzles.sliding.instance import Sliding
from puzzles.solving import Cell
from puzzles.wording import plural

_LOOKS = {
    "last": "the tiles in order, then the blank",
    "first": "the blank, then the tiles in order",
    "spiral": "the tiles clockwise from the corner inwards",
}


def parity_certificate(instance: Sliding) -> Certificate:
    """An unsolvable board is often meant for another goal, so the reason speaks of the goals."""
    certificate = by_parity(instance)
    if certificate.solvable:
        return certificate
    shape = instance.rows, instance.columns, instance.pocket
    usual = {named_goal(name, *shape): name for name in reversed(GOAL_NAMES)}
    reached = [name for goal, name in usual.items() if is_solvable(replace(instance, goal=goal))]
    name = usual.get(instance.goal)
    reason = f"{certificate.reason}; the goal here is "
    reason += f"`{name}` ({_LOOKS[name]})" if name else "the one that was given"
    if reached:
        goals = joined(" or ", [option("goal", name) for name in reversed(reached)])
        reason += ", and with " + goals + " the board can be solved"
    return replace(certificate, reason=reason)


def by_parity(instance: Sliding) -> Certificate:
    board, goal = instance.board, instance.goal
    if instance.pocket:
        (board, held), (goal, wanted) = _empty_pocket(board), _empty_pocket(goal)
        if held != wanted:
            reason = (
                f"tile {held} can only move between the pocket and the corner beside it, "
                f"and the goal needs tile {wanted} there"
            )
            return Certificate(False, reason, _places_of(instance, held, wanted))
    if 1 in (instance.rows, instance.columns):
        return _single_file(instance, board, goal)
    swaps = _swaps(board, goal)
    (row, column), (home_row, home_column) = (instance.places[it.index(0)] for it in (board, goal))
    steps = abs(row - home_row) + abs(column - home_column)
    solvable = swaps % 2 == steps % 2
    reason = (
        f"parity: the board is {_counted(swaps, 'swap')} from the goal "
        f"{'and' if solvable else 'but'} the blank is {_counted(steps, 'step')} from home, "
        f"and every move changes both by one"
    )
    return Certificate(solvable, reason)


def is_solvable(instance: Sliding) -> bool:
    return by_parity(instance).solvable


def _empty_pocket(board: tuple[int, ...]) -> tuple[tuple[int, ...], int]:
    """The grid once the hole has left the pocket, and the tile that is then in the pocket."""
    if board[-1] == 0:
        return (0, *board[1:-1]), board[0]
    return board[:-1], board[-1]


def _single_file(instance: Sliding, board: tuple[int, ...], goal: tuple[int, ...]) -> Certificate:
    line = "row" if instance.rows == 1 else "column"
    for found, wanted in zip(filter(None, board), filter(None, goal), strict=True):
        if found != wanted:
            reason = (
                f"tiles cannot pass each other in a single {line}, "
                f"and the goal has {wanted} before {found}"
            )
            return Certificate(False, reason, _places_of(instance, found, wanted))
    return Certificate(True, f"the tiles of this single {line} are in the goal's order")


def _swaps(board: tuple[int, ...], goal: tuple[int, ...]) -> int:
    home = {tile: cell for cell, tile in enumerate(goal)}
    bound_for = [home[tile] for tile in board]
    swaps = 0
    for cell in range(len(board)):
        while (other := bound_for[cell]) != cell:
            bound_for[cell], bound_for[other] = bound_for[other], other
            swaps += 1
    return swaps


def _counted(number: int, noun: str) -> str:
    return f"{plural(number, noun)} ({'odd' if number % 2 else 'even'})"


def _places_of(instance: Sliding, *tiles: int) -> tuple[Cell, ...]:
    return tuple(instance.places[instance.board.index(tile)] for tile in tiles)
