"""From rows of numbers to a board: its shape, and each tile exactly once."""

from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from puzzles.errors import InputError, excerpt, option
from puzzles.record import Options, parse_size
from puzzles.sliding.goals import GOAL_NAMES, goal_name, named_goal
from puzzles.sliding.instance import LARGEST_SIDE, Sliding
from puzzles.sliding.notation import rows_in
from puzzles.wording import plural

Size = tuple[int, int]
TOO_LARGE = f"a sliding board may be at most {LARGEST_SIDE}x{LARGEST_SIDE}"
_DEFAULT_SIZE = (3, 3)


class Row(NamedTuple):
    place: str
    tiles: list[int]
    filled: Sequence[bool] = ()
    """Which cells hold a tile, if the row is in a spreadsheet or between bars."""


class Board(NamedTuple):
    size: Size
    tiles: tuple[int, ...]


def board_size(text: str, place: str | None = None) -> Size:
    try:
        size = parse_size(text)
    except InputError as error:
        raise InputError(error.cause, place, error.advice) from None
    return _within_limit(size, place)


def size_option(options: Options) -> Size | None:
    return board_size(options["size"]) if options.get("size") else None


def board_from(rows: Sequence[Row], size: Size | None, pocket: bool) -> Board:
    """The board that these rows spell. It must have the size, if one is given."""
    if not pocket:
        rows = _with_empty_cell_as_blank(rows)
    first = rows[0]
    width = len(first.tiles)
    for row in rows:
        if len(row.tiles) != width:
            cause = f"this row has {plural(len(row.tiles), 'cell')}, but the first row has {width}"
            if not pocket and all(0 not in row.tiles for row in rows):
                cause += "; write the blank as 0"
            raise InputError(cause, row.place)
    found = _one_line_size(first, size) if len(rows) == 1 else (len(rows), width)
    _within_limit(found, first.place)
    if size and found != size:
        cause = f"this is {found[0]}x{found[1]}, but the size is {size[0]}x{size[1]}"
        raise InputError(cause, first.place)
    return Board(found, _each_tile_once(rows, found, pocket))


def _with_empty_cell_as_blank(rows: Sequence[Row]) -> Sequence[Row]:
    """A table that shows no blank, and has exactly one empty cell among its tiles."""
    width = len(rows[0].filled)
    for row in rows:
        if len(row.filled) != width or sum(row.filled) != len(row.tiles) or 0 in row.tiles:
            return rows
    used = [column for row in rows for column in range(width) if row.filled[column]]
    left, right = min(used), max(used) + 1
    if len(rows) * (right - left) != len(used) + 1:
        return rows
    tiles = (tile for row in rows for tile in row.tiles)
    return [
        Row(row.place, [next(tiles) if filled else 0 for filled in row.filled[left:right]])
        for row in rows
    ]


def goal_option(options: Options, size: Size, pocket: bool) -> tuple[int, ...]:
    goal = options.get("goal", "last")
    if name := goal_name(goal):
        return named_goal(name, *size, pocket)
    return _goal_board(goal, size, pocket).tiles


def solved_board(options: Options) -> Sliding:
    """The shape and goal that the options ask for, with every tile at home."""
    size, pocket = size_option(options), bool(options.get("pocket"))
    if size is None and not goal_name(options.get("goal", "last")):
        size = _goal_board(options["goal"], None, pocket).size
    size = size or _DEFAULT_SIZE
    goal = goal_option(options, size, pocket)
    return Sliding(*size, goal, goal, pocket)


def _goal_board(text: str, size: Size | None, pocket: bool) -> Board:
    place = option("goal")
    try:
        rows = [Row(place, tiles) for line in text.splitlines() for tiles in rows_in(line)]
    except InputError:
        rows = []
    if not rows:
        cause = f"give {', '.join(GOAL_NAMES)} or a board such as '1 2 3/8 0 4/7 6 5'"
        raise InputError(f"{cause}, not {excerpt(text)}", place)
    return board_from(rows, size, pocket)


def _within_limit(size: Size, place: str | None) -> Size:
    if max(size) > LARGEST_SIDE:
        raise InputError(f"{TOO_LARGE}, not {size[0]}x{size[1]}", place)
    return size


def _one_line_size(row: Row, size: Size | None) -> Size:
    count = len(row.tiles)
    if size:
        if count != size[0] * size[1]:
            cause = f"{count} cells do not make a {size[0]}x{size[1]} board"
            raise InputError(f"{cause}, which has {size[0] * size[1]}", row.place)
        return size
    side = isqrt(count)
    if side * side == count:
        return side, side
    height = next(height for height in range(side, 0, -1) if count % height == 0)
    if height > 1:
        cause = (
            f"{count} cells on one line are not a square board; if none is missing, give the "
            f"shape in a first line such as 'size {height}x{count // height}' or 'size 1x{count}'"
        )
        raise InputError(cause, row.place)
    return 1, count


def _each_tile_once(rows: Sequence[Row], size: Size, pocket: bool) -> tuple[int, ...]:
    tiles = [tile for row in rows for tile in row.tiles]
    every = range(len(tiles) + pocket)
    absent = sorted(set(every).difference(tiles))
    seen: set[int] = set()
    for row in rows:
        for tile in row.tiles:
            if tile in seen or tile not in every:
                fault = "appears twice" if tile in seen else f"is past the last tile, {every[-1]}"
                board = f"{size[0]}x{size[1]} board"
                cause = f"{_name(tile)} {fault}, and this {board} lacks {_name(absent[pocket])}"
                raise InputError(cause, row.place)
            seen.add(tile)
    return (*tiles, *absent)  # Whatever the grid does not show is in the pocket.


def _name(tile: int) -> str:
    return f"tile {tile}" if tile else "the blank (0)"
