"""Boards as text, for programs and for people."""

from collections.abc import Iterator, Sequence

from puzzles.errors import InputError, option
from puzzles.sliding.instance import NO_MOVES, Sliding
from puzzles.sliding.play import boards_along, play
from puzzles.solving import Cell
from puzzles.wording import plural

_WORDS = {"U": "up", "R": "right", "D": "down", "L": "left"}
_WIDTH = 80
_GAP = "     "
_MOVES_SHOWN = 60


def text(instance: Sliding) -> str:
    headers = []
    if 1 in (instance.rows, instance.columns):
        headers.append(f"size {instance.rows}x{instance.columns}")
    if instance.pocket:
        headers.append("pocket")
    board, goal = _rows(instance, instance.board), _rows(instance, instance.goal)
    return "\n".join([*headers, *board, "", *goal])


def princeton(instance: Sliding) -> str:
    if instance.rows != instance.columns or instance.pocket:
        raise InputError(option("princeton") + " can only write square boards without a pocket")
    return "\n".join([str(instance.rows), *_rows(instance, instance.board)])


def draw(instance: Sliding, answer: str | None, marks: Sequence[Cell]) -> str:
    """The board beside its goal, and between them where a wrong answer ends."""
    moves = "" if answer in (None, NO_MOVES) else str(answer)
    end, made = play(instance, moves)
    astray = made > 0 and (made < len(moves) or end.board != instance.goal)
    panels = [["board", *_picture(instance, instance.board, () if astray else marks)]]
    if astray:
        panels.append([f"after {plural(made, 'move')}", *_picture(instance, end.board, marks)])
    panels.append(["goal", *_picture(instance, instance.goal)])
    lines = _side_by_side(panels)
    if answer is not None and set(moves) <= set(_WORDS):
        shown = moves if len(moves) <= _MOVES_SHOWN else moves[:_MOVES_SHOWN] + "…"
        lines.append(f"{plural(len(moves), 'move')}: {shown}" if moves else "no moves")
    return "\n".join(lines)


def steps(instance: Sliding, answer: str) -> Iterator[str]:
    moves = "" if answer == NO_MOVES else answer
    for number, board in enumerate(boards_along(instance, moves)):
        title = "start"
        if number:
            title = f"move {number} of {len(moves)}: blank {_WORDS[moves[number - 1]]}"
        yield "\n".join([title, *_picture(instance, board)])


def _rows(instance: Sliding, board: Sequence[int]) -> list[str]:
    width = instance.columns
    starts = range(0, instance.rows * width, width)
    return [" ".join(map(str, board[start : start + width])) for start in starts]


def _picture(instance: Sliding, board: Sequence[int], marks: Sequence[Cell] = ()) -> list[str]:
    width = len(str(len(board) - 1))
    marked = set(marks)
    cells = {}
    for place, tile in zip(instance.places, board, strict=True):
        label = str(tile or "_").rjust(width)
        cells[place] = f"[{label}]" if place in marked else f" {label} "
    columns = range(-instance.pocket, instance.columns)
    return [
        "".join(cells.get((row, column), " " * (width + 2)) for column in columns).rstrip()
        for row in range(instance.rows)
    ]


def _side_by_side(panels: list[list[str]]) -> list[str]:
    """One under another if they would not fit a terminal."""
    widths = [max(map(len, panel)) for panel in panels]
    if sum(widths) + len(_GAP) * (len(panels) - 1) > _WIDTH:
        return [line for panel in panels for line in panel]
    return [
        _GAP.join(map(str.ljust, lines, widths)).rstrip() for lines in zip(*panels, strict=True)
    ]
