"""How each original is called and judged. It imports nothing of Crosscheck's, so the truth about
a mutant owes nothing to the hunt's generators, readers or checkers."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from math import isqrt
from random import Random
from typing import Any, NamedTuple

Tiles = tuple[int, ...]
Names = dict[str, Any]
_STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


class Original(NamedTuple):
    puzzle: str
    instances: Callable[[Random], Iterator[Any]]
    """The easiest first."""
    answer: Callable[[Names, Any], Any]
    """Call it, given the names that its file defines. None is "no solution"."""
    is_right: Callable[[Any, Any, Any], bool]
    """From the instance, an answer and the original's answer."""


def sudokus(most_empty: int, number: int) -> Callable[[Random], Iterator[Tiles]]:
    """Shuffled grids with ever more cells emptied. In half of them, one cell is then changed."""

    def make(random: Random) -> Iterator[Tiles]:
        for index in range(number):
            digits = random.sample(range(1, 10), 9)
            places = product(_order(random), _order(random))
            cells = [digits[(3 * r + r // 3 + c) % 9] for r, c in places]
            for cell in random.sample(range(81), index * most_empty // number):
                cells[cell] = 0
            if index % 2:
                cells[random.randrange(81)] = random.randint(1, 9)
            yield tuple(cells)
        yield (0,) * 81

    return make


def _with_deep_searches(random: Random) -> Iterator[Tiles]:
    """Then Arto Inkala's puzzle of 2012, with its digits, bands and stacks shuffled."""
    yield from sudokus(60, 300)(random)
    hard = "800000000003600000070090200050007000000045700000100030001000068008500010090000400"
    for _ in range(40):
        digits = [0, *random.sample(range(1, 10), 9)]
        places = product(_order(random), _order(random))
        yield tuple(digits[int(hard[9 * r + c])] for r, c in places)


def _order(random: Random) -> list[int]:
    """Of the rows or the columns, keeping each band together."""
    return [3 * a + b for a in random.sample(range(3), 3) for b in random.sample(range(3), 3)]


def _is_filled(givens: Tiles, cells: Any, expected: object) -> bool:
    seen = {
        (family, place, value)
        for cell, value in enumerate(cells)
        for family, place in enumerate((cell // 9, cell % 9, (cell // 27, cell % 9 // 3)))
        if value in range(1, 10)
    }
    kept = all(given in (0, value) for given, value in zip(givens, cells, strict=True))
    return kept and len(seen) == 3 * 81


def _in_place(names: Names, cells: Tiles) -> list[int] | None:
    board = [list(cells[start : start + 9]) for start in range(0, 81, 9)]
    return [value for row in board for value in row] if names["solve"](board) else None


def _as_line(names: Names, cells: Tiles) -> list[int] | None:
    line = names["solve"]("".join(map(str, cells)))
    return list(map(int, line)) if line else None


def _moved(tiles: Tiles, move: str) -> Tiles | None:
    side, blank = isqrt(len(tiles)), tiles.index(0)
    row, column = blank // side + _STEPS[move][0], blank % side + _STEPS[move][1]
    if not (0 <= row < side and 0 <= column < side):
        return None
    moving = tiles[row * side + column]
    return tuple({0: moving, moving: 0}.get(tile, tile) for tile in tiles)


def _walked(tiles: Tiles, length: int, random: Random) -> Tiles:
    trail = [tiles]
    while len(trail) <= length:
        if (after := _moved(trail[-1], random.choice("UDLR"))) and after not in trail[-2:]:
            trail.append(after)
    return trail[-1]


def _boards(
    goal: Tiles, longest: int, number: int, random: Random
) -> Iterator[tuple[Tiles, Tiles]]:
    for index in range(number):
        yield _walked(goal, index * longest // number, random), goal


def _unsolvable(goal: Tiles, random: Random) -> Iterator[tuple[Tiles, Tiles]]:
    for start, _ in _boards(goal, 40, 20, random):
        yield tuple({1: 2, 2: 1}.get(tile, tile) for tile in start), goal


def _to_any_goal(random: Random) -> Iterator[tuple[Tiles, Tiles]]:
    for goal in [(*range(1, 9), 0), *(tuple(random.sample(range(9), 9)) for _ in range(6))]:
        yield from _boards(goal, 14, 28, random)
    yield from _boards(goal, 60, 4, random)
    yield from _unsolvable(goal, random)


def _of_two_sizes(random: Random) -> Iterator[tuple[Tiles, Tiles]]:
    yield from _boards((*range(1, 9), 0), 28, 300, random)
    yield from _boards((*range(1, 16), 0), 16, 60, random)
    yield from _unsolvable((*range(1, 9), 0), random)


def _from_moves(names: Names, instance: tuple[Tiles, Tiles]) -> list[Any] | None:
    if (moves := names["bfs"](*instance)) is None:
        return None
    boards: list[Any] = [instance[0]]
    for move in moves:
        boards.append(_moved(boards[-1], move))
    return boards


def _from_boards(names: Names, instance: tuple[Tiles, Tiles]) -> list[Tiles] | None:
    start, side = instance[0], isqrt(len(instance[0]))
    boards = names["solve"]([list(start[at : at + side]) for at in range(0, side**2, side)])
    if boards is None:
        return None
    assert all(list(map(len, board)) == [side] * side for board in boards)
    return [tuple(tile for row in board for tile in row) for board in boards]


def _is_shortest(instance: tuple[Tiles, Tiles], boards: list[Tiles], expected: Any) -> bool:
    legal = all(after in [_moved(one, move) for move in _STEPS] for one, after in pairwise(boards))
    return legal and (boards[0], boards[-1]) == instance and len(boards) == len(expected or ())


def _lines(rows: list[str]) -> str:
    return "#".join([*rows, *map("".join, zip(*rows, strict=True))])


def _crosswords(random: Random) -> Iterator[tuple[list[str], list[str]]]:
    """Grids of random letters, mostly hidden, with most of their own words and some others."""
    for index in range(1500):
        height, width = (random.randint(1, 2 + index // 500) for _ in range(2))
        filled = ["".join(random.choices("ABCDE#", k=width)) for _ in range(height)]
        words = [it for it in re.findall("[A-Z]{2,}", _lines(filled)) if random.random() < 0.95]
        words += ["".join(random.choices("ABCDE", k=random.randint(2, 4))) for _ in range(12)]
        shown = random.choice((0, 0.2, 0.7))
        grid = [
            "".join(mark if mark == "#" or random.random() < shown else "." for mark in row)
            for row in filled
        ]
        yield grid, random.sample(sorted(set(words)), len(set(words)))


def _is_fill(instance: tuple[list[str], list[str]], rows: list[str], expected: object) -> bool:
    grid, words = instance
    if not re.fullmatch("/".join(grid).replace(".", "[A-Z]"), "/".join(rows)):
        return False
    patterns, entries = (re.findall("[^#]{2,}", _lines(each)) for each in (grid, rows))
    listed = all(it in words or it == given for it, given in zip(entries, patterns, strict=True))
    return listed and len(set(entries)) == len(entries)


ORIGINALS = {
    "sudoku_in_place": Original("sudoku", sudokus(50, 300), _in_place, _is_filled),
    "sudoku_propagation": Original("sudoku", _with_deep_searches, _as_line, _is_filled),
    "sliding_bfs": Original("sliding", _to_any_goal, _from_moves, _is_shortest),
    "sliding_astar": Original("sliding", _of_two_sizes, _from_boards, _is_shortest),
    "crossword_slots": Original(
        "crossword", _crosswords, lambda names, instance: names["solve"](*instance), _is_fill
    ),
}
