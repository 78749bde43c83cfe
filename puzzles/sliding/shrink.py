"""Boards of the same shape, goal and solvability that are nearer to the goal."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from puzzles.sliding.distances import distances
from puzzles.sliding.instance import Sliding
from puzzles.sliding.parity import is_solvable
from puzzles.sliding.play import play, swapped

_STEPWISE = 32
"""The last moves of a path, each of which is a place to cut it."""


def measure(instance: Sliding) -> int:
    """The moves needed where a table has them, and else how far the tiles are from home."""
    table = distances(instance)
    if table and (distance := table.distance(instance)) is not None:
        return distance
    home = dict(zip(instance.goal, instance.places, strict=True))
    return sum(
        abs(row - home[tile][0]) + abs(column - home[tile][1])
        for tile, (row, column) in zip(instance.board, instance.places, strict=True)
        if tile
    )


def nearer(instance: Sliding, solution: str | None) -> Iterator[Sliding]:
    table = distances(instance)
    path = table.shortest_path(instance) if table else solution
    solvable, size = is_solvable(instance), measure(instance)
    seen = set()
    for variant in chain(_along(instance, path or ""), _tidied(instance)):
        if variant not in seen and is_solvable(variant) == solvable and measure(variant) < size:
            seen.add(variant)
            yield variant


def _along(instance: Sliding, path: str) -> Iterator[Sliding]:
    """The boards on the way to the goal, the last first."""
    left = 0
    while left < len(path):
        yield play(instance, path[: len(path) - left])[0]
        left += 1 if left < _STEPWISE else left // 2


def _tidied(instance: Sliding) -> Iterator[Sliding]:
    """The goal with one pair exchanged; then one move made, or one or two tiles sent home."""
    solved = replace(instance, board=instance.goal)
    tiles = [cell for cell, tile in enumerate(instance.goal) if tile]
    if len(tiles) > 1:
        yield swapped(solved, *tiles[-2:])
    for first in _one_sent_home(instance):
        yield first
        yield next(_one_sent_home(first), first)
    yield from (play(instance, letter)[0] for letter in "URDL")


def _one_sent_home(instance: Sliding) -> Iterator[Sliding]:
    for cell, tile in enumerate(instance.goal):
        if instance.board[cell] != tile:
            yield swapped(instance, cell, instance.board.index(tile))
