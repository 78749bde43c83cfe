"""Ways to mix a solved board. Each takes the board with every tile at home."""

from dataclasses import replace
from random import Random

from puzzles.errors import InputError, option
from puzzles.record import Oracle
from puzzles.sliding.distances import distances
from puzzles.sliding.instance import Sliding
from puzzles.sliding.parity import is_solvable
from puzzles.sliding.play import play, swapped
from puzzles.solving import Request

_ORACLE_BUDGET = 200_000_000
"""Nodes that the oracle may spend on finding one board of a given depth."""
_MOST_TRIES = 400


def is_line(solved: Sliding) -> bool:
    return 1 in (solved.rows, solved.columns)


def can_be_unsolvable(solved: Sliding) -> bool:
    return len(solved.goal) > 2


def walk(start: Sliding, length: int, random: Random) -> Sliding:
    """After random moves, none undoing the last unless there is no other."""
    board = list(start.board)
    blank, previous = board.index(0), None
    moves = start.moves
    for _ in range(length if len(board) > 1 else 0):
        cells = [cell for _, cell in moves[blank]]
        # The pocket is a dead end: entering it on the way would only waste two moves.
        onward = [it for it in cells if it != previous and len(moves[it]) > 1]
        target = random.choice(onward or [it for it in cells if it != previous] or cells)
        board[blank], board[target] = board[target], 0
        blank, previous = target, blank
    return replace(start, board=tuple(board))


def shuffled(solved: Sliding, random: Random) -> Sliding:
    """Uniform over the solvable boards. A hole that belongs in the pocket starts there."""
    if is_line(solved):
        boards = _line_boards(solved)
        return random.choice([board for layer in boards for board in layer])
    cells = list(range(solved.rows * solved.columns))
    if solved.pocket and solved.goal[-1] == 0:
        cells.remove(0)
    board = list(solved.goal)
    for cell, source in zip(cells, random.sample(cells, len(cells)), strict=True):
        board[cell] = solved.goal[source]
    mixed = replace(solved, board=tuple(board))
    return mixed if is_solvable(mixed) else swapped(mixed, *[it for it in cells if board[it]][-2:])


def spoiled(solvable: Sliding, random: Random) -> Sliding:
    """With two tiles exchanged, which makes a solvable board of any shape unsolvable."""
    if not can_be_unsolvable(solvable):
        raise InputError("a board with fewer than two tiles is never unsolvable")
    cells = [cell for cell, tile in enumerate(solvable.board) if tile]
    return swapped(solvable, *random.sample(cells, 2))


def deepest(solved: Sliding) -> int | None:
    """The most moves that a board needs, where every board can be listed."""
    if is_line(solved):
        return len(_line_boards(solved)) - 1
    table = distances(solved)
    return table.deepest if table else None


def at_depth(solved: Sliding, depth: int, random: Random, oracle: Oracle[Sliding]) -> Sliding:
    """A board whose shortest path has exactly this many moves."""
    most = deepest(solved)
    if most is not None and depth > most:
        raise InputError(f"no such board needs more than {most} moves", option("depth", depth))
    if is_line(solved):
        return random.choice(_line_boards(solved)[depth])
    if table := distances(solved):
        return table.board(depth, random.randrange(table.count(depth)))
    return _searched_depth(solved, depth, random, oracle)


def _line_boards(solved: Sliding) -> list[list[Sliding]]:
    """The solvable boards of a single row or column, by their distance from the goal."""
    layers, seen = [[solved]], {solved}
    while layers[-1]:
        reached = [play(board, letter)[0] for board in layers[-1] for letter in "URDL"]
        layers.append([board for board in reached if board not in seen])
        seen.update(reached)
    return layers[:-1]


def _searched_depth(
    solved: Sliding, depth: int, random: Random, oracle: Oracle[Sliding]
) -> Sliding:
    """Walk away until the oracle's path is long enough, then go back along that path."""
    board, distance, budget = solved, 0, _ORACLE_BUDGET
    for _ in range(_MOST_TRIES):
        if distance == depth:
            return board
        farther = walk(board, min(depth - distance + 2, 20), random)
        outcome = oracle(farther, Request(budget=budget))
        budget -= outcome.work or 0
        if outcome.answer is None or not outcome.optimal or budget <= 0:
            break
        path = outcome.answer.strip("-")
        if len(path) >= distance:
            board, _ = play(farther, path[: max(len(path) - depth, 0)])
            distance = min(len(path), depth)
    cause = f"the search for such a board gave up at {distance} moves"
    advice = "use a smaller depth or " + option("scramble", "walk")
    raise InputError(cause, option("depth", depth), advice)
