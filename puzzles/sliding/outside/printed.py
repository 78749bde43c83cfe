"""What each line of an outside solver's output holds: moves, a row of tiles, or a length."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from puzzles.captions import WORD, after_label, wording
from puzzles.sliding.instance import Sliding

Board = tuple[int, ...]

_WORDS = {
    "U": "up north ↑ haut oben hoch arriba cima acima sopra atas yukari вверх πάνω",
    "D": "down south ↓ bas unten runter abajo baixo abaixo sotto bawah asagi вниз κάτω",
    "L": "left west ← gauche links izquierda esquerda sinistra kiri влево αριστερά",
    "R": "right east → droite rechts derecha direita destra kanan вправо δεξιά",
}
_DIRECTIONS = {word: letter for letter, words in _WORDS.items() for word in words.split()}
_COMPASS = str.maketrans("NSWE", "UDLR")
_FILLER = re.compile(
    "mov(?:es?|ed|ing)|steps?|go(?:es)?|slides?|swap|shift|action|direction|the|a|to|then|and|with"
    "|blank|empty|space|cell|tile|hole|zero|start|none|goal"
)
"""Words that may stand beside a direction. Any other makes it prose, as in `3 nodes left`."""
_ASIDE = re.compile(
    r"\([a-z ]{1,20}[=:]? ?[0-9][^()]{0,40}\)|\b[a-z] ?[:=]|\b(?:action|dir|mov)\w*\.(?=[a-z])"
)
"""A figure in brackets, or the name of a value or of its enum."""
_TOKEN = re.compile(r"[^\W\d_]+|[↑↓←→]")
_CELL = re.compile(r"(?<![\w-])-1\b|[0-9]+(?:\.0*(?![0-9]))?|[^\W\d_]+|[_*.#□]+|(?<!\S)-(?![^\s|])")
_NUMPY = re.compile(r"\b(?:np|numpy)\.\w+|\barray\b")
_LENGTH = re.compile(
    r"\b(?P<number>[0-9]{1,9}) (?P<unit>moves?|steps?)\b"
    r"|\b(?P<label>moves|steps|length|cost|depth)\b(?P<between>[^0-9]{0,50}?)"
    r"(?:[:=]|\bis|\bare|\bof|(?<=[sht]))\s*"
    r"(?P<value>[0-9]{1,9})(?:\.0)?\s*(?:[.!)]?$|[,;|] *[a-z])"
)
_EFFORT = re.compile(
    "expl|expan|tried|gener|visit|consider|evalu|max|limit|search|avail|possible"
    "|queue|fron|frin|open|clos|remain"
)
"""Words that make a number of moves or a length a figure of the search."""
_EXPANDING = re.compile(r"(?i)\b(?:(?:expand|explor|visit)ing|to (?:expand|explore|visit))\b")


def expansions_in(lines: list[str]) -> int:
    """How often it says that a board is one that its search has come to."""
    return sum(bool(_EXPANDING.search(line)) for line in lines)


def move_lines(lines: list[str]) -> Iterator[tuple[str, str]]:
    """The label and the moves of each line that holds some."""
    rests = [_after_label(line) for line in lines]
    moves = [_moves_in(rest) for rest in rests]
    for at, line in enumerate(lines):
        label = wording(line[: len(line) - len(rests[at])])
        if moves[at]:
            yield label, moves[at]
        elif at and moves[at - 1] and (word := line.strip()).isalpha():
            # In a column of moves, one more word is meant as a move.
            is_inside = any(moves[at + 1 : at + 2]) and lines[at + 1].strip().isalpha()
            yield from [("", word)] * (len(word) == 1 or is_inside)


def _after_label(line: str) -> str:
    rest = after_label(line.rstrip())
    if rest == line.rstrip() and (bracket := re.search(r"\[|=(?!>)", line)):
        return line[bracket.end() :].rstrip()
    return rest if _moves_in(rest) or not _moves_in(line) else line


def _moves_in(text: str) -> str:
    if re.fullmatch(r"[\W_]*(?:[NSWE][\W_]*)+", text):
        text = text.translate(_COMPASS)
    moves = []
    for token in _TOKEN.findall(_ASIDE.sub("", text.lower())):
        if token in _DIRECTIONS or not token.strip("udlr"):
            moves.append(_DIRECTIONS.get(token, token.upper()))
        elif not _FILLER.fullmatch(token):
            return ""
    return "".join(moves)


def boards_in(instance: Sliding, lines: list[str]) -> Iterator[Board]:
    """The grids among the lines, each on a line of its own or in rows."""
    size, width = instance.rows * instance.columns, instance.columns
    rows = [(line, _cells(instance, line)) for line in lines]
    rows = [(line, cells) for line, cells in rows if cells or WORD.search(line)]
    for is_row, group in groupby(rows, lambda row: 0 < len(row[1]) <= width < size):
        if is_row:
            yield from _stacked(instance, list(group))
            continue
        for _, cells in group:
            if len(cells) % size == 0:
                yield from (tuple(cells[at : at + size]) for at in range(0, len(cells), size))


def _cells(instance: Sliding, line: str) -> list[int]:
    """Whatever is no tile is the blank."""
    size = instance.rows * instance.columns
    text = re.sub(r"\bNone\b|\bnull\b", "_", _NUMPY.sub("", line))
    text = after_label(text)
    items = _CELL.findall(WORD.split(text)[-1] or WORD.split(text)[0])
    if WORD.search(text) and len(items) < size:
        return []
    # Below eleven cells, tiles may have nothing between them.
    digits = "".join(items)
    is_run = all(len(item) in (instance.columns, size) for item in items)
    is_run |= len(digits) in (instance.columns, size) and len(text.split()) == 1
    if size <= 10 and is_run and not re.search(r"-1|[0-9]\.0", " ".join(items)):
        items = list(digits)
        if len(items) == size and sum(it not in "123456789" for it in items) != 1:
            return []  # a figure, such as a timing
    tiles = [int(float(item)) if item[0] in "0123456789" and len(item) < 9 else 0 for item in items]
    if not any(tiles) and (instance.columns > 2 or len(tiles) != 1):
        return []
    return [0 if tile == len(instance.goal) else tile for tile in tiles]


def _stacked(instance: Sliding, rows: list[tuple[str, list[int]]]) -> Iterator[Board]:
    """A line that starts no board is passed over: Princeton's size, or a count such as 123."""
    height, size = instance.rows, instance.rows * instance.columns
    windows = [_window(instance, rows, at) for at in range(len(rows) - height + 1)]
    is_board = [len(set(tiles) & set(instance.goal)) == len(tiles) == size for tiles in windows]
    at = 0
    while at < len(windows):
        tiles = windows[at]
        is_broken = len(tiles) == size and len(set(tiles)) >= size - 1
        is_taken = is_board[at] or (is_broken and not any(is_board[at : at + height]))
        yield from [tuple(tiles)] * is_taken
        at += height if is_taken else 1


def _window(instance: Sliding, rows: list[tuple[str, list[int]]], at: int) -> list[int]:
    window = rows[at : at + instance.rows]
    tiles = [tile for _, cells in window for tile in cells]
    shows_blank = any(0 in cells for _, cells in rows[at : at + instance.rows + 1])
    if len(tiles) == len(set(tiles)) == instance.rows * instance.columns - 1 and not shows_blank:
        tiles.insert(_gap(window, instance.columns), 0)
    return tiles


def _gap(window: list[tuple[str, list[int]]], width: int) -> int:
    """The cell of a blank that is shown as a space, from where the other rows' numbers end."""
    ends = [[number.end() for number in re.finditer("[0-9]+", line)] for line, _ in window]
    short = min(range(len(window)), key=lambda row: len(window[row][1]))
    full = ends[short - 1]

    def misfit(gap: int) -> int:
        return sum(
            abs(a - b) for a, b in zip(ends[short], full[:gap] + full[gap + 1 :], strict=False)
        )

    return short * width + min(range(width), key=misfit)


def lengths_in(lines: list[str]) -> Iterator[tuple[str, int]]:
    """Each unit, such as `moves`, and its number. A line whose number changes is a counter."""
    stated: dict[tuple[str, str], set[int]] = defaultdict(set)
    for line in lines:
        said = line[-300:].lower().replace("_", " ").strip()
        for match in _LENGTH.finditer(said):
            around = said[max(match.start() - 12, 0) : match.end() + 12 * bool(match["unit"])]
            if not _EFFORT.search(around):
                unit = (match["unit"] or match["label"]).removesuffix("s")
                unit = "length" if unit == "cost" and "path" in said else unit
                stated[wording(said), unit].add(int(match["number"] or match["value"]))
    yield from ((unit, min(seen)) for (_, unit), seen in stated.items() if len(seen) == 1)


def number_lines(lines: list[str]) -> Iterator[tuple[str, list[int]]]:
    """The label and the numbers of each line that holds nothing else but words of moving."""
    for line in lines:
        rest = re.sub(r"^\s*[0-9]+[.)] ", "", _after_label(_NUMPY.sub("", line)))
        numbers = re.findall("(?:(?<![0-9-])-)?[0-9]+", rest)
        if (
            numbers
            and "." not in rest.rstrip(".")
            and all(map(_FILLER.fullmatch, _TOKEN.findall(rest.lower())))
        ):
            label = wording(line[: max(len(line.rstrip()) - len(rest), 0)])
            yield label, [int(number[:9]) for number in numbers]
