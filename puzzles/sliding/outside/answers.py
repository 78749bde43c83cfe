"""Every path in an outside solver's output: as moves, boards, tiles, or the blank's places."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from puzzles.captions import denies, gives_up, lines_of, wording
from puzzles.dialect import Found, Reading
from puzzles.sliding.instance import NO_MOVES, Sliding
from puzzles.sliding.outside import printed
from puzzles.sliding.outside.printed import Board
from puzzles.sliding.play import play
from puzzles.wording import plural

_ANSWER_LABEL = re.compile("^$|sol|answer|path|move|tile")
_OPPOSITE = str.maketrans("UDLR", "DURL")
_LONG_LOG = 90
"""Boards, which is more than any shortest path of the 15-puzzle has."""
_END_OF_A_LOG = 20_000
"""Characters, which is room for any shortest path."""


class Path(NamedTuple):
    moves: str
    fault: str | None = None
    """Why it breaks off, where a board or a tile cannot follow from the one before."""
    is_log: bool = False
    """Each board follows from some earlier one, or is said to be expanded; or they break off and
    none is the goal. Then they are those of a search."""


def find(instance: Sliding, output: str, reading: Reading) -> Found:
    if reading.name == "after-log":
        return _after_log(instance, output[-_END_OF_A_LOG:])
    lines = [line for line in lines_of(output) if line.strip()]
    shown = [] if reading.name == "length" else list(_paths(instance, lines, reading))
    paths = [path for path in shown if not (path.is_log and reading.printed)]
    lengths = [] if reading.name == "path-alone" else list(printed.lengths_in(lines))
    if paths:
        return _with_lengths(paths, lengths)
    if reading.name == "length" or shown:
        found = _length_alone(lines, lengths, bool(shown), instance)
        is_reached = found.doubt and instance.goal in printed.boards_in(instance, lines[-200:])
        return replace(found, is_log=bool(is_reached))
    return _no_path(instance, lines, lengths, reading)


def _after_log(instance: Sliding, output: str) -> Found:
    """The last line of moves, or the fewest boards at the end, that lead to the goal."""
    lines = [line for line in lines_of(output) if line.strip()]
    boards = list(printed.boards_in(instance, lines))
    if any(map(denies, lines[-2:])) or not lines:
        return Found()
    if instance.board == instance.goal:
        return Found([NO_MOVES])
    for _, moves in list(printed.move_lines(lines))[-1:]:
        if _after(instance, moves) == instance.goal:
            return Found([moves])
    for first in reversed(range(len(boards) if boards[-1:] == [instance.goal] else 0)):
        if not (path := _walk(instance, boards[first:])).fault:
            return Found([path.moves])
    return Found(doubt="no path follows the log of its search")


def _paths(instance: Sliding, lines: list[str], reading: Reading) -> Iterator[Path]:
    if reading.name in ("tiles", "places"):
        yield from _by_numbers(instance, lines, reading.name)
        return
    boards = list(printed.boards_in(instance, lines))
    if reading.name == "backwards":
        has_moves = any(printed.move_lines(lines))  # which this reading would leave unchecked
        yield from _by_boards(instance, [] if has_moves else boards[::-1])
        return
    if reading.printed and boards and instance.goal not in boards:
        turned = [_by_columns(instance, it) for it in boards]
        boards = turned if instance.goal in turned else boards
    by_boards = list(_by_boards(instance, boards))
    is_astray = instance.goal not in boards and any(it.fault for it in by_boards)
    is_said = by_boards and printed.expansions_in(lines) >= max(len(set(boards)) - 1, 1)
    if is_said or (is_astray and not reading.is_text_form):
        by_boards = [it._replace(is_log=not _solves(instance, it)) for it in by_boards]
    by_moves = list(_by_moves(instance, printed.move_lines(lines), reading.name == "tile-moves"))
    if reading.printed and any(path.is_log for path in by_boards):
        # The moves among the boards of a log are those that the search tried.
        by_moves = [it for it in by_moves if _after(instance, it) == instance.goal][-1:]
    yield from [*by_boards, *map(Path, by_moves)]


def _by_columns(instance: Sliding, cells: Board) -> Board:
    """Some courses have a board written out column by column."""
    return tuple(it for row in range(instance.rows) for it in cells[row :: instance.rows])


def _with_lengths(paths: list[Path], lengths: list[tuple[str, int]]) -> Found:
    """A length may count the boards. More steps than that may be a count of the search's."""
    answers = list(dict.fromkeys(path.moves or NO_MOVES for path in paths))
    found = Found(answers, fault=next((path.fault for path in paths if path.fault), None))
    made = len(paths[0].moves)
    for unit, number in lengths if not found.fault else ():
        if number == made or (number == made + 1 and unit != "move"):
            continue
        said = f"it says {plural(number, unit) if unit in ('move', 'step') else f'{unit} {number}'}"
        clash = f"{said}, but its path has {plural(made, 'move')}"
        if unit in ("move", "length") or (unit == "step" and number < made):
            return replace(found, fault=clash)
        if unit == "step":
            found = replace(found, doubt=f"{clash}; if those are its search's, read `path-alone`")
    return found


def _length_alone(
    lines: list[str], lengths: list[tuple[str, int]], has_log: bool, instance: Sliding
) -> Found:
    numbers = [number for unit, number in lengths if unit == "move"]
    numbers = numbers or [number for _, number in lengths][-1:]
    alone = [it[0] for _, it in printed.number_lines(lines) if len(it) == 1 and it[0] >= 0]
    if not numbers and not has_log and not any(map(denies, lines)):
        numbers = alone[-1:] if len(lines) == 1 else [int(it) for it in lines if _is_count(it)][-1:]
    if len(set(numbers)) > 1:
        return Found(length=max(numbers), fault=f"it says both {min(numbers)} and {max(numbers)}")
    if has_log and not numbers:
        return Found(doubt="the boards that it prints are a log of its search, and not a path")
    if not numbers and instance.board == instance.goal and lines and not any(map(denies, lines)):
        return Found(length=0)
    return Found(length=numbers[0] if numbers else None)


def _is_count(line: str) -> bool:
    return line.strip().isdecimal() and len(line.strip()) < 10


def _no_path(
    instance: Sliding, lines: list[str], lengths: list[tuple[str, int]], reading: Reading
) -> Found:
    """Only where the board is at its goal is saying nothing an answer."""
    news = [line for line in lines if wording(line) not in reading.usual]
    if any(denies(line) or gives_up(line) for line in news):
        return Found()
    is_empty = "".join(lines).strip() in (NO_MOVES, "", "[]")
    if instance.board == instance.goal or (is_empty and reading.is_text_form):
        return _with_lengths([Path("")], lengths)
    return Found()


def _by_moves(instance: Sliding, lines: Iterable[tuple[str, str]], of_tiles: bool) -> Iterator[str]:
    """Lines with one label make one path, and another begins once that has reached the goal."""
    by_label: dict[str, list[str]] = defaultdict(list)
    for label, moves in lines:
        by_label[label].append(moves.translate(_OPPOSITE) if of_tiles else moves)
    first = next(iter(by_label), "")
    if first and "" in by_label and by_label[first][1:] == []:
        # A prompt that ended in no newline only looks like a label.
        joined = "".join(by_label[first] + by_label[""])
        if play(instance, joined)[0].board == instance.goal != _after(instance, by_label[first][0]):
            by_label[""][:0] = by_label.pop(first)
    for pieces in by_label.values():
        path, board = [], instance
        for piece in pieces:
            path.append(piece)
            board = play(board, piece)[0]
            if board.board == instance.goal:
                yield "".join(path)
                path, board = [], instance
        if path:
            yield "".join(path)


def _after(instance: Sliding, moves: str) -> Board:
    return play(instance, moves)[0].board


def _solves(instance: Sliding, path: Path) -> bool:
    return not path.fault and _after(instance, path.moves) == instance.goal


def _by_boards(instance: Sliding, boards: list[Board]) -> Iterator[Path]:
    """A path begins at each showing of the start. The start and the goal alone are an echo."""
    size = instance.rows * instance.columns
    start, goal = instance.board[:size], instance.goal[:size]
    runs: list[list[Board]] = [[]]
    for board in boards:
        last = runs[-1][-1] if runs[-1] else start
        if board == start and (last == goal or _walk(instance, [last]).fault):
            runs.append([])
        elif board != last:
            runs[-1].append(board)
    runs = [run[run[:1] == [goal] and bool(_walk(instance, run).fault) :] for run in runs]
    paths = [(_walk(instance, run), run) for run in runs if run]
    # A search that forgets where it has been comes to the start again, and goes on from elsewhere.
    seen = {instance.board}
    logs = [_is_log(instance, run, seen) for _, run in paths]
    has_log = any(path.fault and logs[at] for at, (path, _) in enumerate(paths))
    for at, (path, run) in enumerate(paths):
        is_whole = not path.fault and run[-1] == goal
        yield path._replace(is_log=has_log and not is_whole and logs[at])


def _walk(instance: Sliding, boards: list[Board]) -> Path:
    size = instance.rows * instance.columns
    board = list(instance.board)
    moves: list[str] = []
    blank = board.index(0)
    for number, shown in enumerate(boards, 1):
        target = shown.index(0) if 0 in shown else size
        letter = next((it for it, cell in instance.moves[blank] if cell == target), None)
        if letter:
            board[blank], board[target] = board[target], 0
        if not letter or list(shown) != board[:size]:
            before = f"board {number - 1}" if number > 1 else "the start"
            return Path("".join(moves), f"board {number} is not one move from {before}")
        moves.append(letter)
        blank = target
    return Path("".join(moves))


def _is_log(instance: Sliding, boards: list[Board], seen: set[Board]) -> bool:
    """Whether each is a move from one that has been `seen`, to which it is then added. In a long
    one, some may be misread, as where a count of three digits looks like a row."""
    strays = len(boards) // 4 if len(boards) > _LONG_LOG else 0
    for board in boards:
        is_whole = len(board) == len(instance.board) and 0 in board
        steps = instance.moves[board.index(0)] if is_whole else ()
        nearby = (_after(replace(instance, board=board), letter) for letter, _ in steps)
        strays -= board not in seen and seen.isdisjoint(nearby)
        if strays < 0:
            return False
        seen.add(board)
    return True


def _by_numbers(instance: Sliding, lines: list[str], name: str) -> Iterator[Path]:
    """Numbers under one label. If they do not reach the goal, they may be some other figures."""
    by_label: dict[str, list[int]] = defaultdict(list)
    for label, numbers in printed.number_lines(lines):
        by_label[label] += numbers
    for label, numbers in by_label.items():
        for echo in map(list, (instance.board, instance.goal)):
            numbers = numbers[len(echo) :] if numbers[: len(echo)] == echo else numbers
        if not numbers:
            continue
        path = _by_tiles(instance, numbers) if name == "tiles" else _by_places(instance, numbers)
        is_meant = len(numbers) > 1 and _ANSWER_LABEL.search(label)
        if path.moves and (is_meant or _solves(instance, path)):
            yield path


def _by_tiles(instance: Sliding, tiles: list[int]) -> Path:
    cell_of = {tile: cell for cell, tile in enumerate(instance.board)}
    cells = []
    for tile in tiles:
        cells.append(cell_of.get(tile, -1))
        if tile in cell_of:
            cell_of[0], cell_of[tile] = cell_of[tile], cell_of[0]
    moves = _through(instance, cells)
    stuck = tiles[len(moves) :]
    return Path(moves, f"tile {stuck[0]} is not beside the blank" if stuck else None)


def _by_places(instance: Sliding, numbers: list[int]) -> Path:
    """Rows and columns, changes in them, or the cells' numbers. It may begin where it stands, or
    give both ends of each move."""
    cell_at: dict[tuple[int, ...], int] = {
        place: cell for cell, place in enumerate(instance.places)
    }
    pairs = list(zip(numbers[::2], numbers[1::2], strict=False)) if len(numbers) % 2 == 0 else []
    ways = [
        [cell_at.get((row - first, column - first)[::order], -1) for row, column in pairs]
        for first in (0, 1)
        for order in (1, -1)
    ]
    blank = instance.places[instance.board.index(0)]
    if all(abs(down) + abs(right) == 1 for down, right in pairs):
        trail = accumulate(pairs, lambda at, by: (at[0] + by[0], at[1] + by[1]), initial=blank)
        ways.insert(0, [cell_at.get(place, -1) for place in trail] if pairs else [])
    paths = []
    for cells in filter(None, [*ways, numbers]):
        is_from_and_to = len(cells) > 2 and cells[1:-1:2] == cells[2::2]
        ahead = cells[1::2] if is_from_and_to else cells[cells[0] == instance.board.index(0) :]
        moves = _through(instance, ahead)
        fault = f"place {len(moves) + 1} is not beside the blank" if ahead[len(moves) :] else None
        paths.append(Path(moves, fault))
    return max(paths, key=lambda it: (_after(instance, it.moves) == instance.goal, not it.fault))


def _through(instance: Sliding, cells: list[int]) -> str:
    """The moves that take the blank through these cells, as far as it can go."""
    blank, moves = instance.board.index(0), []
    for target in cells:
        letter = next((it for it, cell in instance.moves[blank] if cell == target), None)
        if letter is None:
            break
        moves.append(letter)
        blank = target
    return "".join(moves)
