"""Files of boards.

Between `---` lines stands a section: headers, then a board and perhaps its goal, or else a
collection with a board on each line. The numbers tell the two apart, since a board holds no tile
twice: four lines of four numbers are a 4x4 board if they run to 15, and four 2x2 boards if to 3.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from math import isqrt, prod

from puzzles.errors import InputError, excerpt, option
from puzzles.reading.formats import TEXT, WORKBOOK, recognised
from puzzles.reading.lines import at_least_one, sections
from puzzles.reading.sheets import as_lines, workbook_rows
from puzzles.reading.skipped import skipping
from puzzles.record import Case, Options
from puzzles.sliding.boards import (
    TOO_LARGE,
    Row,
    Size,
    board_from,
    goal_option,
)
from puzzles.sliding.instance import LARGEST_SIDE, Sliding
from puzzles.sliding.section import Section, TileLine, paragraphs
from puzzles.source import SEPARATOR, Line, Source

_MOST_LINES = 2 * LARGEST_SIDE + 1
"""A size line, a board and a goal."""


def read(source: Source, options: Options) -> Iterator[Case[Sliding]]:
    return at_least_one(_cases(source, options), "board", source)


def _cases(source: Source, options: Options) -> Iterator[Case[Sliding]]:
    found, source = recognised(source, "a sliding board", (TEXT, WORKBOOK))
    lines = source.lines() if found == TEXT else as_lines(workbook_rows(source))
    with skipping(source) as skipped:
        for section in sections(lines):
            yield from _boards(Section(source, options, skipped), section)


def _boards(section: Section, lines: Iterable[Line]) -> Iterator[Case[Sliding]]:
    entries = section.entries(lines)
    head = list(islice(entries, _MOST_LINES + 1))
    if not head:
        if section.header:
            raise InputError("no board follows this line", section.header)
        return
    start = head[0].place
    too_long = len(head) > _MOST_LINES
    head = section.without_size_line(head)
    if _is_numbered(section, head):
        for entry in chain(head, entries):
            yield _member(section, entry._replace(rows=[Row(entry.place, entry.tiles[1:])]))
    elif _is_collection(section, head):
        yield from _collection(section, chain(head, entries))
    elif too_long:
        cause = f"{TOO_LARGE}; put a line of {SEPARATOR} between boards of several lines"
        raise InputError(cause, start)
    else:
        yield Case(start, _instance(section, *_board_and_goal(head, section.size)))


def _is_numbered(section: Section, head: list[TileLine]) -> bool:
    """Whether each line is a number and a whole board, as in Korf's list."""
    lines = [entry.tiles for entry in head[:2]]
    cells = prod(section.size) if section.size else max(isqrt(len(lines[0])), 3) ** 2
    if not _is_each_once(section, lines[0][1:], cells):
        return False
    if not section.size and all(_is_each_once(section, tiles, cells + 1) for tiles in lines):
        return False  # boards of one row
    return lines[0][0] in lines[0][1:] or _is_each_once(section, lines[-1][1:], cells)


def _is_each_once(section: Section, tiles: list[int], cells: int) -> bool:
    return len(tiles) == len(set(tiles)) == cells and max(tiles) < cells + section.pocket


def _is_collection(section: Section, head: list[TileLine]) -> bool:
    if len(head) == 1 or (len(head) == 2 and head[1].after_gap):
        return False
    if not _is_whole_board(section, head[0], head[1]):
        return False
    # A board on one line may still have its goal in rows.
    return not head[1].after_gap or _is_whole_board(section, head[1], head[2])


def _is_whole_board(section: Section, entry: TileLine, following: TileLine) -> bool:
    count = len(entry.tiles)
    if section.size:
        return count == section.size[0] * section.size[1]
    if len(entry.rows) > 1:
        return True
    if count < 4 or (count < 6 and isqrt(count) ** 2 != count):
        return False
    # Two rows of one board have only half their tiles this low. The margin allows for a typo.
    both = entry.tiles + following.tiles
    return sum(tile < count + section.pocket for tile in both) > 0.75 * len(both)


def _collection(section: Section, entries: Iterator[TileLine]) -> Iterator[Case[Sliding]]:
    entry, gaps = next(entries), 0
    for following in entries:
        if following.in_goal:
            advice = "give the goal of several boards as " + option("goal")
            raise InputError("this goal follows several boards", following.place, advice)
        yield _member(section, entry)
        entry = following
        gaps += entry.after_gap
    if entry.after_gap and gaps == 1:
        cause = "this could be one more board or the goal of those above"
        advice = "remove the blank line before it, or give it as " + option("goal")
        raise InputError(cause, entry.place, advice)
    yield _member(section, entry)


def _member(section: Section, entry: TileLine) -> Case[Sliding]:
    try:
        instance = _instance(section, [entry], [])
    except InputError as error:
        if error.place != entry.place:
            raise
        cause = error.cause + " (each line here is read as a whole board)"
        raise InputError(cause, error.place, error.advice) from None
    return Case(entry.place, instance)


def _instance(section: Section, board_lines: list[TileLine], goal_lines: list[TileLine]) -> Sliding:
    size, board = board_from(_rows(board_lines), section.size, section.pocket)
    if size[0] > 1 == size[1] and not section.size and any(it.listed for it in board_lines):
        cause = f"a list with a tile on each line has no shape; write rows, or 'size {size[0]}x1'"
        raise InputError(cause, board_lines[0].place)
    goal = goal_option(section.options, size, section.pocket)
    if goal_lines:
        written = board_from(_rows(goal_lines), size, section.pocket).tiles
        if "goal" in section.options and written != goal:
            cause = (
                "this goal is not the one of "
                + option("goal")
                + f" {excerpt(section.options['goal'])}"
            )
            raise InputError(cause, goal_lines[0].place)
        goal = written
    return Sliding(*size, board, goal, section.pocket)


def _rows(entries: list[TileLine]) -> list[Row]:
    return [row for entry in entries for row in entry.rows]


def _board_and_goal(
    entries: list[TileLine], size: Size | None
) -> tuple[list[TileLine], list[TileLine]]:
    """Split at the blank line. One that is followed by new tiles lies inside a board."""
    parts: list[list[TileLine]] = [[]]
    seen: set[int] = set()
    for lines in paragraphs(entries):
        tiles = [tile for entry in lines for tile in entry.tiles]
        full = size is not None and len(seen) == size[0] * size[1]
        if full or 2 * len(seen.intersection(tiles)) >= len(tiles):
            parts.append([])
            seen.clear()
        parts[-1] += lines
        seen.update(tiles)
    if len(parts) > 2:
        cause = (
            "a third board: after a blank line comes the goal, "
            f"so put a line of {SEPARATOR} between puzzles"
        )
        raise InputError(cause, parts[2][0].place)
    return parts[0], parts[1] if len(parts) == 2 else []
