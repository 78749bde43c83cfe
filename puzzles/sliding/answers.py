"""Paths as outside solvers print them: moves, the boards passed through, or the tiles moved.

Where a board or a tile cannot follow from the one before, the path ends with the reason in
brackets, which the checker then quotes.
"""

import re
from dataclasses import replace

from puzzles.captions import after_label, grid_lines, has_word, refuses
from puzzles.errors import InputError, excerpt
from puzzles.record import Options
from puzzles.sliding.checker import check
from puzzles.sliding.goals import GOAL_NAMES, named_goal
from puzzles.sliding.instance import NO_MOVES, Sliding
from puzzles.sliding.notation import items, rows_in
from puzzles.sliding.parity import is_solvable

_MOVERS = ("blank", "tile")
_LETTERS = {"UP": "U", "DOWN": "D", "LEFT": "L", "RIGHT": "R"}
_OPPOSITE = str.maketrans("UDLR", "DURL")
_ARROWS = str.maketrans("↑↓←→", "UDLR")
_MOVES = re.compile("[UDLR↑↓←→]+")
_JOINER = re.compile(r"->|=>|(?<=\w)[-.:)]")
_LENGTH_LINE = re.compile(
    r"(?:(?:minimum |total )?(?:number of )?(?:moves|steps|length|cost) ?[=:] ?([0-9]{1,9})"
    r"|(?:[a-z ]+ in )?([0-9]{1,9}) (?:moves?|steps?))[.:]?",
    re.IGNORECASE,
)
_LABEL = re.compile(r"(?:solution|path|moves|answer) ?[=:]", re.IGNORECASE)
_ALREADY = re.compile(r"already (?:solved|at|in|the)|is solved|no moves", re.IGNORECASE)
_NUMBERING = re.compile(r"^\s*[0-9]+[.:)]? ")
_FILLER = re.compile(r"\b(?:move|step|go|the|blank)\b", re.IGNORECASE)


def mover(options: Options) -> str:
    """Whose direction a move names."""
    choice: str = options.get("moves", "blank")
    if choice not in _MOVERS:
        raise InputError(f"--moves is blank or tile, not {excerpt(choice)}")
    return choice


def read_answer(instance: Sliding, output: str, tile_moves: bool) -> str | None:
    output = output.strip()
    lines, length = _without_labels(output)
    if lines == ["-1"]:
        return None
    path = _read_path(instance, lines, tile_moves)
    if path is None:
        path = _moves_among_captions(lines, tile_moves)
    if refuses(lines):
        return output if path else None
    if path is None and (length == 0 or _ALREADY.search(output)):
        path = ""
    if path is None or (length and not path):
        return output
    return path or NO_MOVES


def _read_path(instance: Sliding, lines: list[str], tile_moves: bool) -> str | None:
    path = _from_moves(lines, tile_moves)
    if path is not None:
        return path
    widths = (instance.columns, instance.rows * instance.columns)
    layouts = grid_lines(lines, lambda text: len(_tiles_in(text)) in widths)
    boards = next(filter(None, (_boards(instance, texts) for texts in layouts)), [])
    # With a pocket a board need show no blank, and then it looks like a list of tiles.
    readings = [_from_boards(instance, boards), _from_tiles(instance, lines)]
    paths = [reading for reading in readings if reading is not None]
    return min(paths, key=lambda it: check(instance, it).fault is not None, default=None)


def _moves_among_captions(lines: list[str], tile_moves: bool) -> str | None:
    """The moves on lines that hold nothing else, if every other line is a caption."""
    path = []
    for line in lines:
        text = _FILLER.sub(" ", after_label(line))
        moves = _from_moves([_NUMBERING.sub("", text)], tile_moves)
        is_caption = (has_word(line) and re.search(r"[ :=!]", line)) or refuses([line])
        if moves is None and not is_caption:
            return None
        if moves or text.strip() in (NO_MOVES, "[]"):
            path.append(moves or "")
    return "".join(path) if path else None


def other_conventions(instance: Sliding, output: str, options: Options) -> set[str]:
    shape = (instance.rows, instance.columns, instance.pocket)
    goals: dict[tuple[int, ...], str | None] = {instance.goal: None}
    for name in GOAL_NAMES:
        goals.setdefault(named_goal(name, *shape), name)
    advice = set()
    for moves in _MOVERS:
        answer = read_answer(instance, output, moves == "tile")
        other_mover = None if moves == mover(options) else moves
        for goal, other_goal in goals.items():
            if (other_goal or other_mover) and _is_right(replace(instance, goal=goal), answer):
                advice.add(_advice(other_goal, other_mover))
    return advice


def _is_right(instance: Sliding, answer: str | None) -> bool:
    return not is_solvable(instance) if answer is None else check(instance, answer).fault is None


def _advice(goal: str | None, moves: str | None) -> str:
    habits, flags = [], []
    if goal:
        habits.append(f"aims at goal {goal}")
        flags.append(f"--goal {goal}")
    if moves:
        habits.append(f"names the direction of the {moves}")
        flags.append(f"--moves {moves}")
    return f"it {' and '.join(habits)}: pass {' '.join(flags)}"


def _without_labels(output: str) -> tuple[list[str], int | None]:
    """The lines of the path itself, and the length that the output announces, if any."""
    lines, length = [], None
    for line in map(str.strip, output.splitlines()):
        if announced := _LENGTH_LINE.fullmatch(line) or _LENGTH_LINE.fullmatch(after_label(line)):
            length = int(announced[1] or announced[2])
        elif line:
            lines.append(line[label.end() :] if (label := _LABEL.match(line)) else line)
    return lines, length


def _from_moves(lines: list[str], tile_moves: bool) -> str | None:
    words = items(_JOINER.sub(" ", " ".join(lines).upper()))
    if words == [NO_MOVES]:
        return ""
    numbers = [word for word in words if word.isdecimal()]
    path = "".join(_LETTERS.get(word, word) for word in words if not word.isdecimal())
    if words and not _MOVES.fullmatch(path):
        return None
    # Numbers may count the moves, all together or one by one. Others would mean something else.
    if numbers and numbers not in ([str(len(path))], [str(it + 1) for it in range(len(path))]):
        return None
    path = path.translate(_ARROWS)
    return path.translate(_OPPOSITE) if tile_moves else path


def _from_tiles(instance: Sliding, lines: list[str]) -> str | None:
    words = items(_JOINER.sub(" ", " ".join(lines)))
    tile_named = {str(tile): tile for tile in instance.goal if tile}
    if not all(word in tile_named for word in words):
        return None
    cell_of = {tile: cell for cell, tile in enumerate(instance.board)}
    towards = [{cell: letter for letter, cell in options} for options in instance.moves]
    path = []
    for tile in map(tile_named.__getitem__, words):
        letter = towards[cell_of[0]].get(cell_of[tile])
        if letter is None:
            path.append(f"(tile {tile} is not beside the blank)")
            break
        path.append(letter)
        cell_of[0], cell_of[tile] = cell_of[tile], cell_of[0]
    return "".join(path)


def _from_boards(instance: Sliding, boards: list[list[int]]) -> str | None:
    if not boards:
        return None
    size = instance.rows * instance.columns
    board = list(instance.board)
    blank = board.index(0)
    path = []
    for number, shown in enumerate(boards, 1):
        if number == 1 and shown == board[:size]:
            continue
        target = shown.index(0) if 0 in shown else size
        letter = next((it for it, cell in instance.moves[blank] if cell == target), None)
        if letter:
            board[blank], board[target] = board[target], 0
        if not letter or shown != board[:size]:
            before = f"board {number - 1}" if number > 1 else "the start"
            path.append(f"(board {number} is not one move from {before})")
            break
        path.append(letter)
        blank = target
    return "".join(path)


def _boards(instance: Sliding, lines: list[str]) -> list[list[int]]:
    """The grids in the output, without the captions and size lines between them."""
    tiles: list[int] = []
    for found in map(_tiles_in, lines):
        if len(found) > 1 or instance.columns == 1:
            tiles += found
    size = instance.rows * instance.columns
    if len(tiles) % size or not (instance.pocket or 0 in tiles):
        return []
    return [tiles[start : start + size] for start in range(0, len(tiles), size)]


def _tiles_in(line: str) -> list[int]:
    try:
        return [tile for row in rows_in(line) for tile in row]
    except InputError:
        return []
